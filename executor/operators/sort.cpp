#include <algorithm>
#include <limits>
#include <utility>

#include <atomic>
#include "executor/operators/contenders.h"
#include "executor/operators/operators.h"
#include "executor/operators/piece_sorter.h"
#include "executor/rows/elements.h"
#include "executor/rows/radix_sort.h"
#include "executor/rows/sorter.h"

namespace planstep::engine {
namespace {

/// Past this, the best rows so far are too many to keep on every thread, and the sorter takes over.
constexpr std::size_t maxTopRows = 32'768;

/// Applies OFFSET and LIMIT to rows that come in order.
class RowWindow {
public:
    RowWindow(std::int64_t offset, std::optional<std::int64_t> fetch)
        : first_(offset), end_(first_ + fetch.value_or(std::numeric_limits<std::int64_t>::max())) {}

    std::size_t end() const { return end_; }
    bool isFull() const { return seen_ >= end_; }

    Batch take(const Batch& batch) {
        const std::size_t start = std::exchange(seen_, seen_ + batch.size());
        const std::size_t from = std::clamp(first_, start, seen_);
        const std::size_t to = std::clamp(end_, start, seen_);
        return to - from == batch.size() ? batch : narrowed(batch, rowRange(from - start, to - from));
    }

private:
    std::size_t first_;
    std::size_t end_;
    std::size_t seen_ = 0;
};

/// The first `count` of the rows that one thread sees. It appends each row's morsel number as a last
/// column, so that the threads' rows can be put together with ties in their first order.
class TopRows {
public:
    TopRows(Resources& resources, const Collation& keys, std::size_t count)
        : resources_(resources), keys_(keys), count_(count), memory_(resources) {}

    void add(const Batch& batch, std::uint64_t morsel) {
        Chunk rows = dense(worst_ ? narrowed(batch, contenders(batch)) : batch);
        if (rows.rows == 0) {
            return;
        }
        const Value number = Value::ofInteger(static_cast<std::int64_t>(morsel));
        rows.columns.push_back(Column::constant(number, DataType::of(TypeId::BigInt), rows.rows));
        memory_.resize(memory_.bytes() + bytesOf(rows));
        rows_ += rows.rows;
        chunks_.push_back(std::move(rows));
        if (rows_ >= std::max(2 * count_, batchRows)) {
            dropLosers();
        }
    }

    std::vector<Chunk> takeRows() {
        memory_.resize(0);
        return std::move(chunks_);
    }

private:
    /// The rows that their first key does not already put after the worst of those kept.
    Selection contenders(const Batch& batch) const {
        const SortOrder order = keys_.front().order;
        const Column column = batch.column(keys_.front().column).flattened();
        const bool worstIsNull = worst_->isNull(0);
        Selection rows;
        withElementType(column.layout(), [&]<class T>() {
            const T worst = worst_->values<T>()[0];
            const T* values = column.values<T>();
            for (RowIndex row = 0; row < column.size(); ++row) {
                bool loses = false;
                if (column.isNull(row) || worstIsNull) {
                    loses = column.isNull(row) != worstIsNull && worstIsNull == order.nullsFirst;
                } else {
                    loses =
                        order.descending ? elementPrecedes(values[row], worst) : elementPrecedes(worst, values[row]);
                }
                if (!loses) {
                    rows.push_back(row);
                }
            }
        });
        return rows;
    }

    void dropLosers() {
        const Chunk all = concatenate(std::move(chunks_), resources_);
        const std::vector<RowIndex> order = sortedOrder(all, keys_, resources_);
        const Chunk best = withOwnText(gather(all, std::span(order).first(count_)));
        worst_ = best.columns[keys_.front().column].slice(count_ - 1, 1);
        memory_.resize(bytesOf(best));
        rows_ = count_;
        chunks_ = {best};
    }

    Resources& resources_;
    const Collation& keys_;
    std::size_t count_;
    Reservation memory_;
    std::vector<Chunk> chunks_;
    std::size_t rows_ = 0;
    std::optional<Column> worst_;
};

void emitSorted(Task& task, Sorter& sorter, RowWindow window) {
    sorter.finish();
    const Lane lane = task.newLane();
    while (!window.isFull() && !sorter.atEnd()) {
        Chunk rows = sorter.next();
        rows.columns.resize(task.node().width());
        task.emit(window.take({std::move(rows)}), lane);
    }
}

void runTopRows(Task& task, const Collation& keys, RowWindow window) {
    std::vector<std::optional<TopRows>> tops(task.workers());
    task.read(0, Delivery::Parallel, [&](const Batch& batch, Lane lane) {
        std::optional<TopRows>& top = tops[lane.worker];
        (top ? *top : top.emplace(task.resources(), keys, window.end())).add(batch, lane.morsel);
    });
    Collation keysThenMorsel = keys;
    keysThenMorsel.push_back({task.node().width()});
    Sorter sorter(task.resources(), keysThenMorsel);
    for (std::optional<TopRows>& top : tops) {
        for (Chunk& rows : top ? top->takeRows() : std::vector<Chunk>()) {
            sorter.add(std::move(rows));
        }
    }
    emitSorted(task, sorter, window);
}

/// Where the rows are many, the limit of a window above is applied as they are read.
void readContenders(Task& task, const Consumer& consumer) {
    const std::optional<std::size_t> leastRows = task.options().earlyFilterRows;
    const bool isLimited = leastRows && task.rankLimit();
    std::vector<std::optional<Contenders>> contenders(task.workers());
    std::atomic<std::size_t> rowsRead = 0;
    task.read(0, Delivery::Parallel, [&](const Batch& batch, Lane lane) {
        std::optional<Contenders>& own = contenders[lane.worker];
        if (isLimited && !own && rowsRead.fetch_add(batch.size()) + batch.size() > *leastRows) {
            own.emplace(*task.rankLimit());
            task.markFilteredEarly();
        }
        if (const Batch rows = own ? own->among(batch) : batch; rows.size() > 0) {
            consumer(rows, lane);
        }
    });
}

void runWholeSort(Task& task, const Collation& keys, RowWindow window) {
    Sorter sorter(task.resources(), keys);
    PieceSorter pieces(task, keys, sorter);
    readContenders(task, [&](const Batch& batch, Lane lane) { pieces.add(batch, lane); });
    if (!pieces.tryEmit()) {
        emitSorted(task, sorter, window);
    }
}

void runLimit(Task& task, RowWindow window) {
    struct Satisfied {
        const Task* limit;
    };
    try {
        task.read(0, Delivery::InOrder, [&](const Batch& batch, Lane lane) {
            task.emit(window.take(batch), lane);
            if (window.isFull()) {
                throw Satisfied{&task};
            }
        });
    } catch (const Satisfied& satisfied) {
        if (satisfied.limit != &task) {
            throw;
        }
    }
}

}  // namespace

void runSort(Task& task, const Collation& keys, std::int64_t offset, std::optional<std::int64_t> fetch) {
    const RowWindow window(offset, fetch);
    if (fetch == 0) {
        return;
    }
    if (keys.empty()) {
        runLimit(task, window);
    } else if (window.end() <= maxTopRows) {
        runTopRows(task, keys, window);
    } else if (offset == 0 && !fetch) {
        runWholeSort(task, keys, window);
    } else {
        Sorter sorter(task.resources(), keys);
        task.read(0, Delivery::Parallel, [&](const Batch& batch, Lane lane) { sorter.add(dense(batch), lane.morsel); });
        emitSorted(task, sorter, window);
    }
}

}  // namespace planstep::engine
