#include "core/storage/columns/column_table.h"

#include <algorithm>

#include "core/storage/columns/column_builder.h"

namespace planstep {

void appendChunk(std::vector<Chunk>& chunks, Chunk chunk) {
    constexpr std::size_t longEnough = 1024;
    // Only chunks of about one length merge, so a row is copied ten times at most.
    for (; !chunks.empty() && chunk.rows < longEnough && chunks.back().rows <= chunk.rows; chunks.pop_back()) {
        for (std::size_t i = 0; i < chunk.columns.size(); ++i) {
            ColumnBuilder both(chunk.columns[i].type());
            both.appendColumn(chunks.back().columns[i]);
            both.appendColumn(chunk.columns[i]);
            chunk.columns[i] = both.finish();
        }
        chunk.rows += chunks.back().rows;
    }
    chunks.push_back(std::move(chunk));
}

ColumnTable::ColumnTable(Fields fields, std::vector<Chunk> chunks)
    : fields_(std::move(fields)), chunks_(std::move(chunks)) {
    std::erase_if(chunks_, [](const Chunk& chunk) { return chunk.rows == 0; });
    chunkEnds_.reserve(chunks_.size());
    for (const Chunk& chunk : chunks_) {
        chunkEnds_.push_back(rowCount() + chunk.rows);
    }
}

ColumnTable ColumnTable::fromRows(Fields fields, const std::vector<std::vector<Value>>& rows) {
    Chunk chunk{.rows = rows.size()};
    for (std::size_t column = 0; column < fields.size(); ++column) {
        ColumnBuilder builder(fields[column].type);
        builder.reserve(rows.size());
        for (const std::vector<Value>& row : rows) {
            builder.appendValue(row[column]);
        }
        chunk.columns.push_back(builder.finish());
    }
    return ColumnTable(std::move(fields), {std::move(chunk)});
}

Value ColumnTable::valueAt(std::size_t row, std::size_t column) const {
    const auto end = std::ranges::upper_bound(chunkEnds_, row);
    const Chunk& chunk = chunks_[end - chunkEnds_.begin()];
    return chunk.columns[column].valueAt(row - (*end - chunk.rows));
}

std::vector<Value> ColumnTable::rowAt(std::size_t row) const {
    std::vector<Value> values;
    values.reserve(fields_.size());
    for (std::size_t column = 0; column < fields_.size(); ++column) {
        values.push_back(valueAt(row, column));
    }
    return values;
}

}  // namespace planstep
