#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/plan/operators/operators.h"
#include "executor/batch.h"

/// Comparing rows that are in memory.
namespace planstep::engine {

/// Ascending with NULLs first, by each of `columns`.
Collation ascendingBy(const std::vector<int>& columns);

/// A row of some chunk.
struct RowRef {
    const Chunk& chunk;
    std::size_t row;
};
inline RowRef lastRowOf(const Chunk& chunk) { return {chunk, chunk.rows - 1}; }

/// Too slow to call for every row.
std::weak_ordering compareRows(RowRef a, RowRef b, const Collation& keys);

enum class Ties : std::uint8_t { Excluded, Included };
/// How many rows of `sorted` come before `bound`.
std::size_t countRowsBefore(const Chunk& sorted, RowRef bound, const Collation& keys, Ties ties);

/// The rows whose keys differ from those of the row before, and row 0.
Selection groupStarts(const Chunk& sorted, const Collation& keys);

}  // namespace planstep::engine
