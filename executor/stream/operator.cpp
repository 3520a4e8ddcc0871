#include "executor/stream/operator.h"

#include "executor/rows/chunks.h"
#include "executor/runtime/counters.h"

namespace planstep::engine::stream {

Changes Changes::madeFrom(std::span<const RowIndex> sources, Chunk made) const {
    Changes result{.rows = std::move(made), .watermarks = watermarks};
    result.kinds.reserve(sources.size());
    result.ticks.reserve(sources.size());
    for (const RowIndex source : sources) {
        result.kinds.push_back(kinds[source]);
        result.ticks.push_back(ticks[source]);
    }
    return result;
}

ExecutionOptions Environment::batchOptions() const {
    ExecutionOptions inner = options;
    inner.startTime = evaluation.startTime;
    inner.recordsSteps = false;
    return inner;
}

Chunk Environment::runInBatch(const Plan& plan) const {
    ExecutionOptions inner = batchOptions();
    inner.threads = 1;
    const ColumnTablePtr rows = execute(plan, inner).rows;
    if (rows->chunks().empty()) {
        return nullRows(plan->fields(), 0);
    }
    RunContext context(inner);
    Counters counters;
    return concatenate(rows->chunks(), Resources(context, counters));
}

void Operator::countLateRow() {
    ++lateRows_;
    if (log_) {
        log_.recorder().step().dropsLateRow = true;
    }
}

Plan planOf(const Fields& fields, Chunk rows) {
    std::vector<Chunk> chunks;
    if (rows.rows > 0) {
        chunks.push_back(std::move(rows));
    }
    return makeNode(
        WorkTable{.columns = fields, .rows = std::make_shared<const ColumnTable>(fields, std::move(chunks))}, {});
}

}  // namespace planstep::engine::stream
