#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "core/storage/columns/column.h"

namespace planstep {

/// Consecutive rows of a table. The count stands apart because there may be no column.
struct Chunk {
    std::vector<Column> columns;
    std::size_t rows = 0;
};

/// Merges short chunks as they come, so that a table that grows a row at a time has few.
void appendChunk(std::vector<Chunk>& chunks, Chunk chunk);

/// Rows in memory: a loaded table or a query's result. Its chunks may have any sizes.
class ColumnTable {
public:
    explicit ColumnTable(Fields fields, std::vector<Chunk> chunks = {});
    static ColumnTable fromRows(Fields fields, const std::vector<std::vector<Value>>& rows);

    const Fields& fields() const { return fields_; }
    const std::vector<Chunk>& chunks() const { return chunks_; }
    std::size_t rowCount() const { return chunkEnds_.empty() ? 0 : chunkEnds_.back(); }

    Value valueAt(std::size_t row, std::size_t column) const;
    std::vector<Value> rowAt(std::size_t row) const;

private:
    Fields fields_;
    std::vector<Chunk> chunks_;
    std::vector<std::size_t> chunkEnds_;
};
using ColumnTablePtr = std::shared_ptr<const ColumnTable>;

}  // namespace planstep
