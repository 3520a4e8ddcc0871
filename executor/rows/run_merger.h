#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "executor/rows/ordering.h"
#include "executor/runtime/resources.h"

namespace planstep::engine {

/// Sorted rows on disk.
using SortedRun = std::vector<SpillFile::Extent>;

/// Merges runs with one chunk of each in memory. Of equal rows, those of an earlier run come first.
///
/// It has no heap to pay for each row. Instead it takes from every run the rows up to the earliest of the
/// chunks' last rows, which no later row can precede, and sorts those by column.
class RunMerger {
public:
    RunMerger(Resources& resources, Collation keys, std::vector<SortedRun> runs);

    /// Nothing at the end.
    std::optional<Chunk> next();

private:
    struct Reader {
        SortedRun run;
        std::size_t nextExtent = 0;
        Chunk unread;
    };

    void refill();

    Resources& resources_;
    Collation keys_;
    std::vector<Reader> readers_;
    Reservation memory_;
};

}  // namespace planstep::engine
