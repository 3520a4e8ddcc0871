#include "executor/operators/calculator.h"

#include <utility>

#include "core/plan/expr/expr_walk.h"

namespace planstep::engine {

Calculator::Calculator(const EvaluationContext& context, const Expr& condition, Exprs outputs)
    : outputs_(std::move(outputs)) {
    if (condition && !condition.isTrue()) {
        condition_ = CompiledExpr(condition, context);
    }
    for (const Expr& output : outputs_) {
        if (!output.isColumn()) {
            computed_.emplace_back(output, context);
        }
    }
    if (!computed_.empty()) {
        columnsRead_ = columnsRead(outputs_);
    }
}

Batch Calculator::filter(const Batch& batch) const {
    if (!condition_) {
        return batch;
    }
    Selection kept = condition_->select(batch);
    return kept.size() == batch.size() ? batch : Batch{batch.chunk, std::move(kept)};
}

Batch Calculator::project(const Batch& batch) const {
    if (batch.selection && !computed_.empty()) {
        // Each column is gathered once, however many outputs read it.
        Chunk gathered{std::vector<Column>(batch.chunk.columns.size()), batch.size()};
        for (const int column : columnsRead_) {
            gathered.columns[column] = batch.storedColumn(column);
        }
        return project({std::move(gathered)});
    }
    Batch result{{.rows = batch.chunk.rows}, batch.selection};
    result.chunk.columns.reserve(outputs_.size());
    auto computed = computed_.begin();
    kernels::Draws draws;
    for (const Expr& output : outputs_) {
        result.chunk.columns.push_back(output.isColumn() ? batch.chunk.columns[output.index()]
                                                         : computed++->evaluate(batch, draws));
    }
    return result;
}

}  // namespace planstep::engine
