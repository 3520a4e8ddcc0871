#include <algorithm>
#include <numeric>
#include <utility>

#include "core/types/error.h"
#include "executor/aggregates/accumulators.h"
#include "executor/aggregates/call_state.h"
#include "executor/expressions/compiled_expr.h"
#include "executor/windows/frames.h"

namespace planstep::engine {
namespace {

Column asBigInts(const Column& column) { return castColumn(column, DataType::of(TypeId::BigInt)).flattened(); }

/// The first `rows % tiles` tiles have one row more than the others.
std::int64_t tileOf(std::int64_t position, std::int64_t rows, std::int64_t tiles) {
    if (tiles <= 0) {
        throw ValueError(say("NTILE needs a positive number of tiles"));
    }
    const std::int64_t smallSize = rows / tiles;
    const std::int64_t inLargeTiles = (rows % tiles) * (smallSize + 1);
    return 1 + (position < inLargeTiles ? position / (smallSize + 1)
                                        : (rows % tiles) + ((position - inLargeTiles) / smallSize));
}

Column wholeRanks(const WindowRows& input, const AggregateCall& call) {
    const Column tiles = call.arguments.empty() ? Column() : asBigInts(inputsOf(call, {input.rows()}).columns.front());
    const bool needsPeers = call.function == AggregateFunction::Rank || call.function == AggregateFunction::DenseRank;
    const std::span partitions = input.partitionOfRows();
    const std::span peers = needsPeers ? input.peersOfRows() : partitions;
    std::int64_t denseRank = 0;
    return makeColumn<std::int64_t>(
        DataType::of(TypeId::BigInt), input.rows().rows, [&](std::size_t row) -> std::int64_t {
            const RowRange partition = partitions[row];
            const auto position = static_cast<std::int64_t>(row - partition.begin);
            switch (call.function) {
                case AggregateFunction::Rank: return peers[row].begin - partition.begin + 1;
                case AggregateFunction::DenseRank:
                    return denseRank = (position == 0 ? 0 : denseRank) + (peers[row].begin == row ? 1 : 0);
                case AggregateFunction::Ntile:
                    return tileOf(position, partition.size(),
                                  tiles.isNull(row) ? 0 : tiles.values<std::int64_t>()[row]);
                default: return position + 1;
            }
        });
}

Column fractionalRanks(const WindowRows& input, AggregateFunction function) {
    const std::span partitions = input.partitionOfRows();
    const std::span peers = input.peersOfRows();
    return makeColumn<double>(DataType::of(TypeId::Double), input.rows().rows, [&](std::size_t row) {
        const RowRange partition = partitions[row];
        const double rows = partition.size();
        return function == AggregateFunction::CumeDist ? (peers[row].end - partition.begin) / rows
                                                       : (peers[row].begin - partition.begin) / std::max(rows - 1, 1.0);
    });
}

/// For each row, the one that is so many rows ahead in its partition, or `noRow`.
std::vector<RowIndex> rowsAhead(const WindowRows& input, Int128 offset) {
    std::vector<RowIndex> picks(input.rows().rows, noRow);
    for (const RowRange partition : input.partitions()) {
        const auto within = [&](Int128 row) {
            return static_cast<RowIndex>(std::clamp<Int128>(row, partition.begin, partition.end));
        };
        std::iota(picks.begin() + within(partition.begin - offset), picks.begin() + within(partition.end - offset),
                  within(partition.begin + offset));
    }
    return picks;
}

/// The same where each row has its own offset, or only the rows with a value count.
std::vector<RowIndex> rowsAhead(const WindowRows& input, const Column& offsets, int direction, const Column* values) {
    const std::size_t rows = input.rows().rows;
    const std::span partitions = input.partitionOfRows();
    const auto counts = [&](std::size_t row) { return values == nullptr || !values->isNull(row); };
    const Selection counted = rowsWhere(rows, counts);
    // How many of those stand before the row.
    std::size_t before = 0;
    std::vector<RowIndex> picks(rows, noRow);
    for (std::size_t row = 0; row < rows; before += counts(row++) ? 1 : 0) {
        const Int128 offset = Int128{offsets.values<std::int64_t>()[row]} * direction;
        const Int128 place = before + offset - (offset > 0 && !counts(row) ? 1 : 0);
        const RowIndex other = offset == 0                                 ? static_cast<RowIndex>(row)
                               : place >= 0 && place < std::ssize(counted) ? counted[static_cast<std::size_t>(place)]
                                                                           : noRow;
        if (!offsets.isNull(row) && other >= partitions[row].begin && other < partitions[row].end) {
            picks[row] = other;
        }
    }
    return picks;
}

/// LAG or LEAD, whose arguments are a value, perhaps an offset, and perhaps a default.
Column neighbours(const WindowRows& input, const AggregateCall& call, TimeZone zone) {
    using enum AggregateFunction;
    const std::vector<Column> arguments = inputsOf(call, {input.rows()}).columns;
    const std::size_t rows = input.rows().rows;
    const Column offsets = arguments.size() > 1
                               ? asBigInts(arguments[1])
                               : Column::constant(Value::ofInteger(1), DataType::of(TypeId::BigInt), rows);
    const bool skipsNulls = call.function == LagIgnoringNulls || call.function == LeadIgnoringNulls;
    const int direction = call.function == Lag || call.function == LagIgnoringNulls ? -1 : 1;
    const bool hasOneOffset = (arguments.size() == 1 || call.arguments[1].isLiteral()) && !offsets.isNull(0);
    std::vector<RowIndex> picks =
        hasOneOffset && !skipsNulls
            ? rowsAhead(input, Int128{offsets.values<std::int64_t>()[0]} * direction)
            : rowsAhead(input, offsets.flattened(), direction, skipsNulls ? arguments.data() : nullptr);
    if (arguments.size() <= 2) {
        return arguments[0].gatherOrNull(picks);
    }
    ColumnBuilder valuesThenDefaults(arguments[0].type());
    valuesThenDefaults.appendColumn(arguments[0]);
    valuesThenDefaults.appendColumn(call.type.isString() && arguments[2].type().isString()
                                        ? arguments[2]
                                        : castColumn(arguments[2], call.type.withNullable(true), zone));
    for (std::size_t row = 0; row < rows; ++row) {
        if (picks[row] == noRow && !offsets.isNull(row)) {
            picks[row] = static_cast<RowIndex>(rows + row);
        }
    }
    return valuesThenDefaults.finish().gatherOrNull(picks);
}

Column nthValues(const WindowRows& input, const Window::Call& call, const Resources& resources) {
    const std::int64_t number = call.aggregate.arguments[1].value().integer();
    std::vector<RowIndex> picks;
    picks.reserve(input.rows().rows);
    for (const RowRange frame : framesOf(input, call.frame, resources)) {
        picks.push_back(number >= 1 && std::cmp_less_equal(number, frame.size())
                            ? frame.begin + static_cast<RowIndex>(number - 1)
                            : noRow);
    }
    return inputsOf(call.aggregate, {input.rows()}).columns.front().gatherOrNull(picks);
}

}  // namespace

Column evaluateCall(const WindowRows& input, const Window::Call& call, const Resources& resources) {
    using enum AggregateFunction;
    switch (call.aggregate.function) {
        case RowNumber:
        case Rank:
        case DenseRank:
        case Ntile: return castColumn(wholeRanks(input, call.aggregate), call.aggregate.type);
        case PercentRank:
        case CumeDist: return fractionalRanks(input, call.aggregate.function);
        case NthValue: return nthValues(input, call, resources);
        case LagIgnoringNulls:
        case LeadIgnoringNulls:
        case Lag:
        case Lead: return neighbours(input, call.aggregate, resources.context().options().timeZone);
        default: return aggregateFrames(input, call, resources);
    }
}

}  // namespace planstep::engine
