#pragma once

#include <optional>
#include <vector>

#include "executor/runtime/task.h"

namespace planstep::engine {

/// A filter and then a projection. Any number of threads may use it at once.
class Calculator {
public:
    /// `condition` may be a null handle.
    Calculator(const EvaluationContext& context, const Expr& condition, Exprs outputs);
    Calculator(Task& task, const Expr& condition, Exprs outputs)
        : Calculator(task.evaluation(), condition, std::move(outputs)) {}

    Batch filter(const Batch& batch) const;
    /// Bare columns are passed on without a copy, and with them the selection.
    Batch project(const Batch& batch) const;

private:
    std::optional<CompiledExpr> condition_;
    Exprs outputs_;
    /// For each output that is not a bare column.
    std::vector<CompiledExpr> computed_;
    std::vector<int> columnsRead_;
};

}  // namespace planstep::engine
