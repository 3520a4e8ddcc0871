#include "executor/aggregates/call_state.h"

#include <algorithm>
#include <utility>

#include "executor/rows/chunks.h"

namespace planstep::engine {

Chunk inputsOf(const AggregateCall& call, const Batch& batch) {
    Chunk inputs{.rows = batch.size()};
    for (const Expr& argument : call.arguments) {
        const Column column = argument.isColumn() ? batch.column(argument.index())
                                                  : Column::constant(argument.value(), argument.type(), batch.size());
        inputs.columns.push_back(column.flattened());
    }
    if (call.filter) {
        inputs.columns.push_back(batch.column(*call.filter).flattened());
    }
    return inputs;
}

CallState::CallState(const AggregateCall& call)
    : hasFilter_(call.filter.has_value()), isDistinct_(call.distinct), accumulator_(makeAccumulator(call)) {}

void CallState::add(Groups groups, Chunk inputs) {
    std::vector<RowIndex> keptGroups;
    const auto keep = [&](std::vector<RowIndex> rows) {
        inputs = gather(inputs, rows);
        std::ranges::transform(rows, rows.begin(), [&](RowIndex row) { return groups[row]; });
        keptGroups = std::move(rows);
        groups = keptGroups;
    };
    if (hasFilter_) {
        const Column filter = std::move(inputs.columns.back());
        inputs.columns.pop_back();
        Selection rows = rowRange(0, inputs.rows);
        std::erase_if(rows,
                      [&](RowIndex row) { return filter.isNull(row) || filter.values<std::uint8_t>()[row] == 0; });
        keep(std::move(rows));
    }
    if (isDistinct_) {
        keep(seen_.insert(beside(inputs, {{indexColumn(groups)}})).newRows);
    }
    accumulator_->add(groups, inputs.columns);
}

}  // namespace planstep::engine
