#pragma once

#include "executor/expressions/compiled_expr.h"
#include "executor/expressions/kernel.h"

namespace planstep::kernels {

/// Parts that read no column are computed here, once, unless they fail.
KernelPtr compile(const Expr& expr, const EvaluationContext& context);

bool hasKernel(const Function& function);
/// Whether it is meant to have none, as it works on rows, arrays or maps.
bool isPlanOnly(const Function& function);

}  // namespace planstep::kernels
