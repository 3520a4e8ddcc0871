#pragma once

#include "core/plan/constant_evaluator.h"

namespace planstep {

/// Folds constants for the binder and the optimizer with the engine's kernels.
class EngineEvaluator final : public ConstantEvaluator {
public:
    std::optional<Value> evaluate(const Expr& constant) const override;
};

}  // namespace planstep
