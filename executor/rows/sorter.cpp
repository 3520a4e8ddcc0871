#include "executor/rows/sorter.h"

#include <algorithm>
#include <iterator>
#include <utility>
#include "executor/rows/radix_sort.h"

namespace planstep::engine {
namespace {

/// The row's place in the order, and its two entries while it is sorted.
constexpr std::size_t sortBytesPerRow = 36;
constexpr std::size_t minFanIn = 4;
constexpr std::size_t maxFanIn = 64;

}  // namespace

Sorter::Sorter(Resources& resources, Collation keys)
    : resources_(resources), keys_(std::move(keys)), memory_(resources) {}

void Sorter::add(Chunk chunk, std::uint64_t morsel) {
    const std::size_t bytes = bytesOf(chunk) + (chunk.rows * sortBytesPerRow);
    const std::scoped_lock lock(mutex_);
    pending_.push_back({morsel, std::move(chunk)});
    if (!memory_.tryResize(memory_.bytes() + bytes)) {
        writeRun();
    }
}

void Sorter::sortPending() {
    if (!pending_.empty()) {
        inMemory_ = concatenate(inMorselOrder(std::exchange(pending_, {})), resources_);
        order_ = sortedOrder(inMemory_, keys_, resources_);
        nextInOrder_ = 0;
    }
}

/// Gathering waits for memory at nearly every row, so all threads do it, some batches ahead.
Chunk Sorter::nextSortedInMemory() {
    constexpr std::size_t batchesAhead = 64;
    if (gathered_.empty()) {
        const std::span rows =
            std::span(order_).subspan(nextInOrder_, std::min(batchesAhead * batchRows, order_.size() - nextInOrder_));
        nextInOrder_ += rows.size();
        gathered_.resize((rows.size() + batchRows - 1) / batchRows);
        resources_.parallelFor(gathered_.size(), [&](std::size_t index) {
            const std::span rest = rows.subspan(index * batchRows);
            gathered_[gathered_.size() - 1 - index] = gather(inMemory_, rest.first(std::min(batchRows, rest.size())));
        });
    }
    if (gathered_.empty()) {
        return {};
    }
    Chunk next = std::move(gathered_.back());
    gathered_.pop_back();
    return next;
}

void Sorter::writeRun() {
    sortPending();
    SortedRun run;
    while (nextInOrder_ < order_.size() || !gathered_.empty()) {
        run.push_back(resources_.spill(nextSortedInMemory()));
    }
    if (!run.empty()) {
        runs_.push_back(std::move(run));
    }
    inMemory_ = {};
    order_ = std::vector<RowIndex>();
    nextInOrder_ = 0;
    memory_.resize(0);
}

void Sorter::mergeRuns(std::size_t fanIn) {
    std::vector<SortedRun> merged;
    for (auto first = runs_.begin(); first != runs_.end();) {
        const auto last = first + std::min<std::ptrdiff_t>(fanIn, runs_.end() - first);
        RunMerger merger(resources_, keys_, {std::make_move_iterator(first), std::make_move_iterator(last)});
        SortedRun& run = merged.emplace_back();
        while (const std::optional<Chunk> chunk = merger.next()) {
            inBatches(chunk->rows, [&](std::size_t start, std::size_t rows) {
                run.push_back(resources_.spill(slice(*chunk, start, rows)));
            });
        }
        first = last;
    }
    runs_ = std::move(merged);
}

void Sorter::finish() {
    if (runs_.empty()) {
        sortPending();
        return;
    }
    writeRun();
    resources_.remarkOnLimit("sorted in runs on disk and merged them, to stay within the memory limit of %1");
    const std::size_t chunkBytes = std::max<std::size_t>(runs_.front().front().bytes, 1);
    const std::size_t fanIn = std::clamp(resources_.memoryLimit() / 4 / chunkBytes, minFanIn, maxFanIn);
    while (runs_.size() > fanIn) {
        mergeRuns(fanIn);
    }
    merger_.emplace(resources_, keys_, std::move(runs_));
}

bool Sorter::atEnd() {
    if (unread_.rows == 0) {
        resources_.checkStop();
        unread_ = merger_ ? merger_->next().value_or(Chunk{}) : nextSortedInMemory();
    }
    return unread_.rows == 0;
}

Chunk Sorter::takeUnread(std::size_t rows) {
    rows = std::min(rows, unread_.rows);
    return slice(std::exchange(unread_, slice(unread_, rows, unread_.rows - rows)), 0, rows);
}

Chunk Sorter::next() { return takeUnread(batchRows); }

void Sorter::takeBefore(RowRef bound, const Collation& prefix, Ties ties, const Take& take) {
    while (!atEnd()) {
        const std::size_t rows = countRowsBefore(unread_, bound, prefix, ties);
        if (rows == 0) {
            return;
        }
        take(takeUnread(std::min(rows, batchRows)));
    }
}

void Sorter::takeWholeGroups(const Collation& prefix, const Take& take) {
    const Chunk rows = unread_;
    if (const std::size_t whole = countRowsBefore(rows, lastRowOf(rows), prefix, Ties::Excluded); whole > 0) {
        take(takeUnread(whole));
    } else {
        takeBefore(lastRowOf(rows), prefix, Ties::Included, take);
    }
}

}  // namespace planstep::engine
