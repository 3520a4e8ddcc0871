#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/storage/column_table.h"

namespace planstep {

inline constexpr std::size_t batchRows = 2048;

/// Ascending positions of rows.
using Selection = std::vector<RowIndex>;

/// The rows that an operator works on at once.
struct Batch {
    Chunk chunk;
    /// The rows of `chunk` that count, when a filter left only some: they are copied when first read.
    std::optional<Selection> selection;

    std::size_t size() const { return selection ? selection->size() : chunk.rows; }

    /// A column with just the rows that count.
    Column column(std::size_t index) const {
        return selection ? chunk.columns[index].gather(*selection) : chunk.columns[index];
    }
};

}  // namespace planstep
