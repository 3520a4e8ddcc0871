#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "executor/rows/chunks.h"
#include "executor/rows/run_merger.h"

namespace planstep::engine {

/// The external sorter: it sorts in memory, and past the budget writes sorted runs and merges them.
/// Equal rows keep their order, unless they came from several threads and were spilled.
///
/// Many threads may `add`. After `finish`, one thread takes the rows; no column of them is constant.
class Sorter {
public:
    using Take = std::function<void(Chunk)>;

    Sorter(Resources& resources, Collation keys);

    void add(Chunk chunk, std::uint64_t morsel = 0);
    /// Sorts the rows so far, and writes them to disk. `add` does so when memory runs out.
    void writeRun();
    std::size_t runCount() const { return runs_.size(); }
    void finish();

    bool atEnd();
    /// At most a batch. Must not be at the end.
    Chunk next();
    /// Takes the rows that come before `bound` by `prefix`, the leading keys.
    void takeBefore(RowRef bound, const Collation& prefix, Ties ties, const Take& take);
    /// Takes at least a row, and with each row all that equal it in `prefix`. When that makes more than one
    /// chunk, they are all equal in `prefix`. Must not be at the end.
    void takeWholeGroups(const Collation& prefix, const Take& take);

private:
    void sortPending();
    Chunk nextSortedInMemory();
    void mergeRuns(std::size_t fanIn);
    Chunk takeUnread(std::size_t rows);

    Resources& resources_;
    Collation keys_;
    std::mutex mutex_;
    Reservation memory_;
    std::vector<MorselChunk> pending_;
    std::vector<SortedRun> runs_;

    Chunk inMemory_;
    std::vector<RowIndex> order_;
    std::size_t nextInOrder_ = 0;
    /// The batches before `nextInOrder_` that are still to come, the next one last.
    std::vector<Chunk> gathered_;
    std::optional<RunMerger> merger_;
    Chunk unread_;
};

}  // namespace planstep::engine
