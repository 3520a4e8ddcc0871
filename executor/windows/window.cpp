#include <algorithm>
#include <utility>

#include <deque>
#include "core/plan/plan_builders.h"
#include "executor/aggregates/accumulators.h"
#include "executor/operators/operators.h"
#include "executor/rows/row_buffer.h"
#include "executor/rows/sorter.h"
#include "executor/windows/frames.h"

namespace planstep::engine {
namespace {

/// Its partition, peers, frame and results.
constexpr std::size_t workingBytesPerRow = 48;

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
            result.columns.push_back(evaluateCall(input, call, resources_));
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
