#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <algorithm>
#include <array>
#include "core/storage/columns/column_table.h"

namespace planstep {

inline constexpr std::size_t batchRows = 4096;

/// Ascending positions of rows.
using Selection = std::vector<RowIndex>;

/// The rows that an operator works on at once. Its columns may be constant or encoded.
struct Batch {
    Chunk chunk;
    /// The rows of `chunk` that count, when a filter left only some: they are copied when first read.
    std::optional<Selection> selection;

    std::size_t size() const { return selection ? selection->size() : chunk.rows; }

    /// A column with just the rows that count, not encoded.
    Column column(std::size_t index) const { return storedColumn(index).decoded(); }
    /// The same, but encoded if it is so in the chunk.
    Column storedColumn(std::size_t index) const {
        return selection ? chunk.columns[index].gather(*selection) : chunk.columns[index];
    }
};

/// The rows below `count` for which `holds` gives true or 1. It takes no branch, as the processor could not guess the
/// outcome.
template <class Holds>
Selection rowsWhere(std::size_t count, const Holds& holds) {
    Selection rows;
    // Few rows may be kept of many, so the room for all is on the stack.
    std::array<RowIndex, batchRows> kept;
    for (std::size_t first = 0; first < count; first += batchRows) {
        RowIndex* next = kept.data();
        const auto end = static_cast<RowIndex>(std::min(count, first + batchRows));
#pragma GCC unroll 4
        for (auto row = static_cast<RowIndex>(first); row < end; ++row) {
            *next = row;
            next += holds(row);
        }
        rows.insert(rows.end(), kept.data(), next);
    }
    return rows;
}

}  // namespace planstep
