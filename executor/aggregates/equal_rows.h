#pragma once

#include <optional>
#include <vector>

#include "executor/batch.h"

namespace planstep::engine {

/// Sets of a batch's rows that have equal keys. Two sets may have equal keys too.
struct EqualRows {
    /// The first row of each set.
    Selection firsts;
    /// For each row, its set.
    std::vector<RowIndex> sets;
};

/// Finds equal rows more cheaply than by hashing, where that can be done: among dictionary codes, and in runs.
std::optional<EqualRows> findEqualRows(const Chunk& keys);

}  // namespace planstep::engine
