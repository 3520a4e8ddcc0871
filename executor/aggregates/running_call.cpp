#include "executor/aggregates/running_call.h"

#include <algorithm>

#include "core/storage/columns/column_builder.h"
#include "core/types/nested/elements.h"
#include "executor/aggregates/call_state.h"
#include "executor/rows/chunks.h"

namespace planstep::engine {

RunningCall::RunningCall(const AggregateCall& call, bool retracts)
    : call_(call), retracts_(retracts), accumulator_(makeAccumulator(call)) {}

Column RunningCall::follow(std::vector<Move> moves, const Chunk& rows, std::size_t groups) {
    Chunk arguments = inputsOf(call_, {rows});
    const Column filter = call_.filter ? arguments.columns.back() : Column();
    arguments.columns.resize(call_.arguments.size());
    for (std::size_t row = 0; row < moves.size(); ++row) {
        const bool isFiltered = call_.filter && (filter.isNull(row) || filter.values<std::uint8_t>()[row] == 0);
        if (isFiltered || (moves[row].sign < 0 && !retracts_)) {
            moves[row].sign = 0;
        }
    }
    using enum Accumulator::Following;
    const bool follows = accumulator_->following() >= (retracts_ ? Retractions : Additions);
    groups_.resize(follows && !call_.distinct ? 0 : groups);
    if (!follows && (call_.function == AggregateFunction::Min || call_.function == AggregateFunction::Max)) {
        return followExtreme(moves, arguments);
    }
    if (call_.distinct) {
        const EncodedRows values(arguments);
        for (std::size_t row = 0; row < moves.size(); ++row) {
            count(moves[row], values[row]);
        }
    }
    if (!follows) {
        return recompute(moves, arguments);
    }
    const std::unique_ptr<Accumulator> copies = makeAccumulator(call_);
    copies->resize(moves.size());
    accumulator_->resize(groups);
    accumulator_->follow(moves, arguments.columns, *copies);
    return copies->results(0, moves.size());
}

const RunningCall::Counts& RunningCall::count(Move& move, std::string_view arguments) {
    Counts& counts = groups_[move.group].counts;
    if (move.startsAnew) {
        counts.clear();
    }
    const auto found = counts.find(arguments);
    if (move.sign > 0 && found == counts.end()) {
        counts.emplace(arguments, 1);
    } else if (move.sign < 0 && found != counts.end() && found->second == 1) {
        counts.erase(found);
    } else if (found != counts.end()) {
        found->second += std::exchange(move.sign, 0);
    } else {
        move.sign = 0;
    }
    return counts;
}

Column RunningCall::followExtreme(std::vector<Move>& moves, const Chunk& arguments) {
    const EncodedRows values(arguments);
    EncodedRows results;
    for (std::size_t row = 0; row < moves.size(); ++row) {
        if (nested::isNull(values[row])) {
            moves[row].sign = 0;
        }
        const Counts& counts = count(moves[row], values[row]);
        results.add(counts.empty()
                        ? nested::nullElement
                        : std::string_view(call_.function == AggregateFunction::Min ? counts.begin()->first
                                                                                    : counts.rbegin()->first));
    }
    return results.decoded({{"", call_.type}}).columns.front();
}

Column RunningCall::recompute(Moves moves, const Chunk& arguments) {
    const EncodedRows values = retracts_ ? EncodedRows(arguments) : EncodedRows();
    Fields fields;
    std::ranges::transform(arguments.columns, std::back_inserter(fields),
                           [](const Column& column) { return Field{"", column.type()}; });
    ColumnBuilder results(call_.type);
    for (std::size_t row = 0; row < moves.size(); ++row) {
        const Move& move = moves[row];
        Group& group = groups_[move.group];
        if (move.startsAnew) {
            group.history.clear();
        }
        if (const auto gone = move.sign < 0 ? std::ranges::find(group.history, values[row]) : group.history.end();
            gone != group.history.end()) {
            group.history.erase(gone);
        }
        if (move.startsAnew || move.sign < 0) {
            EncodedRows remaining;
            std::ranges::for_each(group.history, [&](const std::string& each) { remaining.add(each); });
            group.accumulator = makeAccumulator(call_);
            group.accumulator->resize(1);
            group.accumulator->add(std::vector<RowIndex>(remaining.size()), remaining.decoded(fields).columns);
        }
        if (move.sign > 0) {
            group.accumulator->add(std::array<RowIndex, 1>{}, slice(arguments, row, 1).columns);
        }
        if (move.sign > 0 && retracts_) {
            group.history.emplace_back(values[row]);
        }
        results.appendValue(group.accumulator->results(0, 1).valueAt(0));
    }
    return results.finish();
}

}  // namespace planstep::engine
