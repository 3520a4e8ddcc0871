#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <vector>

#include "executor/rows/sorter.h"
#include "executor/runtime/task.h"

namespace planstep::engine {

/// Sorts many rows that have few different keys: it cuts each batch into pieces of equal keys, and sorts only the
/// pieces. It hands all its rows to a `Sorter` once the pieces are short, or memory is.
class PieceSorter {
public:
    PieceSorter(Task& task, Collation keys, Sorter& fallback);

    /// From any thread.
    void add(const Batch& batch, Lane lane);
    /// Emits the rows in order, unless the fallback has them.
    bool tryEmit();

private:
    /// What one thread has seen.
    struct Share {
        explicit Share(Resources& resources) : memory(resources) {}

        Reservation memory;
        std::vector<MorselChunk> pieces;
        std::size_t rows = 0;
    };

    bool tryCutting(const Batch& batch, std::uint64_t morsel, Share& share) const;
    void handOver(Share& share);

    Task& task_;
    Collation keys_;
    Sorter& fallback_;
    std::deque<Share> shares_;
    std::atomic<bool> hasGivenUp_ = false;
};

}  // namespace planstep::engine
