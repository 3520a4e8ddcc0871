#pragma once

#include "executor/expressions/compiled_expr.h"
#include "executor/expressions/kernel.h"

namespace planstep::kernels {

/// An uncorrelated subquery runs once, when first needed. A correlated one runs for each distinct
/// outer row of a batch. `operands` are the left side of IN or SOME.
KernelPtr subqueryKernel(const Expr& expr, Kernels operands, const EvaluationContext& context);

}  // namespace planstep::kernels
