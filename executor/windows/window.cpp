#include <algorithm>
#include <utility>

#include <deque>
#include <numeric>
#include "core/plan/plan_builders.h"
#include "core/types/error.h"
#include "executor/aggregates/accumulators.h"
#include "executor/aggregates/call_state.h"
#include "executor/operators/operators.h"
#include "executor/rows/row_buffer.h"
#include "executor/rows/sorter.h"
#include "executor/windows/frames.h"

namespace planstep::engine {
namespace {

/// Its partition, peers, frame and results.
constexpr std::size_t workingBytesPerRow = 48;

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

Column evaluate(const WindowRows& input, const Window::Call& call, const Resources& resources) {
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

/// Appends to each row a number that grows in the input's order: its morsel, and its place in that.
void readNumbered(Task& task, Sorter& sorter) {
    std::vector<std::int64_t> nextNumbers(task.workers());
    task.read(0, Delivery::Parallel, [&](const Batch& batch, Lane lane) {
        std::int64_t& next = nextNumbers[lane.worker];
        next = std::max(next, static_cast<std::int64_t>(lane.morsel << 32U));
        const Column numbers =
            makeColumn<std::int64_t>(DataType::of(TypeId::BigInt), batch.size(), [&](std::size_t) { return next++; });
        sorter.add(beside(dense(batch), {{numbers}}), lane.morsel);
    });
    sorter.finish();
}

/// Gathers sorted rows, and appends the results to them once their partitions are whole.
class OpenPartitions {
public:
    OpenPartitions(const Window& window, Resources& resources)
        : window_(window), resources_(resources), memory_(resources) {}

    std::size_t rowCount() const { return rows_; }

    void add(Chunk rows) {
        memory_.resize(memory_.bytes() + bytesOf(rows) + (rows.rows * workingBytesPerRow));
        rows_ += rows.rows;
        chunks_.push_back(std::move(rows));
    }

    Chunk takeEvaluated() {
        const WindowRows input(concatenate(std::exchange(chunks_, {}), resources_), window_);
        Chunk result = input.rows();
        for (const Window::Call& call : window_.calls) {
            resources_.checkStop();
            result.columns.push_back(evaluate(input, call, resources_));
        }
        memory_.resize(0);
        return result;
    }

private:
    const Window& window_;
    Resources& resources_;
    Reservation memory_;
    std::vector<Chunk> chunks_;
    std::size_t rows_ = 0;
};

/// As in most of Flink's plans.
bool isSortedFor(const Window& window, const Node& input) {
    const auto* sort = input.as<Sort>();
    if (sort == nullptr) {
        return false;
    }
    auto next = sort->keys.begin();
    for (const SortKey& key : sortKeysOf(window)) {
        if (next != sort->keys.end() && *next == key) {
            ++next;
        } else if (std::ranges::find(sort->keys.begin(), next, key.column, &SortKey::column) == next) {
            return false;
        }
    }
    return true;
}

/// Cuts sorted rows into blocks of whole partitions, and has the threads evaluate some blocks at a time.
class SortedWindow {
public:
    SortedWindow(Task& task, const Window& window)
        : task_(task),
          window_(window),
          allKeys_(ascendingBy(indexRange(0, static_cast<int>(window.partition.size())))) {
        blocks_.emplace_back(window, task.resources());
    }

    void add(const Batch& batch) {
        const Chunk rows = batch.selection ? dense(batch) : batch.chunk;
        const Chunk keys = flatColumns({rows}, window_.partition);
        const std::size_t whole = countRowsBefore(keys, lastRowOf(keys), allKeys_, Ties::Excluded);
        if (whole > 0) {
            blocks_.back().add(slice(rows, 0, whole));
        }
        if (blocks_.back().rowCount() > 0 &&
            (whole > 0 || std::is_neq(compareRows({lastKey_, 0}, {keys, 0}, allKeys_)))) {
            closeBlock();
        }
        blocks_.back().add(slice(rows, whole, rows.rows - whole));
        lastKey_ = slice(keys, keys.rows - 1, 1);
    }

    void finish() {
        if (blocks_.back().rowCount() == 0) {
            blocks_.pop_back();
        }
        emitBlocks();
    }

private:
    void closeBlock() {
        constexpr std::size_t rowsWorthThreads = 131'072;
        waitingRows_ += blocks_.back().rowCount();
        const bool mayWait = task_.workers() > 1 && task_.delivery() == Delivery::Parallel &&
                             Reservation(task_.resources()).wouldAllow(waitingRows_ * workingBytesPerRow);
        if (!mayWait || (waitingRows_ >= rowsWorthThreads && blocks_.size() >= task_.workers())) {
            emitBlocks();
        }
        blocks_.emplace_back(window_, task_.resources());
    }

    void emitBlocks() {
        if (blocks_.size() == 1) {
            const Chunk rows = blocks_.front().takeEvaluated();
            task_.forEachBatch(rows.rows, [&](std::size_t first, std::size_t count, Lane lane) {
                task_.emit({slice(rows, first, count)}, lane);
            });
        } else {
            task_.forEachMorsel(blocks_.size(), [&](std::size_t block, Lane lane) {
                const Chunk rows = blocks_[block].takeEvaluated();
                inBatches(rows.rows,
                          [&](std::size_t first, std::size_t count) { task_.emit({slice(rows, first, count)}, lane); });
            });
        }
        blocks_.clear();
        waitingRows_ = 0;
    }

    Task& task_;
    const Window& window_;
    Collation allKeys_;
    /// The last is open.
    std::deque<OpenPartitions> blocks_;
    std::size_t waitingRows_ = 0;
    Chunk lastKey_;
};

}  // namespace

void runWindow(Task& task, const Window& window) {
    if (isSortedFor(window, *task.node().input())) {
        SortedWindow sorted(task, window);
        task.read(0, Delivery::InOrder, [&](const Batch& batch, Lane) { sorted.add(batch); });
        sorted.finish();
        return;
    }
    if (sortKeysOf(window).empty()) {
        RowBuffer rows(task.resources());
        task.read(0, Delivery::Parallel, [&](const Batch& batch, Lane lane) { rows.add(dense(batch), lane.morsel); });
        rows.seal();
        SortedWindow whole(task, window);
        for (std::size_t index = 0; index < rows.chunkCount(); ++index) {
            whole.add({rows.chunk(index)});
        }
        rows.clear();
        whole.finish();
        return;
    }
    const int numberColumn = task.node().input()->width();
    Collation keys = sortKeysOf(window);
    keys.push_back({numberColumn});
    // Plans count on the rows leaving in the order in which they came.
    Sorter inputOrder(task.resources(), {{numberColumn}});
    {
        Sorter windowOrder(task.resources(), keys);
        readNumbered(task, windowOrder);
        while (!windowOrder.atEnd()) {
            OpenPartitions next(window, task.resources());
            windowOrder.takeWholeGroups(ascendingBy(window.partition), [&](Chunk rows) { next.add(std::move(rows)); });
            inputOrder.add(next.takeEvaluated());
        }
    }
    inputOrder.finish();
    for (const Lane lane = task.newLane(); !inputOrder.atEnd();) {
        Chunk rows = inputOrder.next();
        rows.columns.erase(rows.columns.begin() + numberColumn);
        task.emit({std::move(rows)}, lane);
    }
}

}  // namespace planstep::engine
