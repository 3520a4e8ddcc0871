#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "executor/batch.h"
#include "executor/runtime/resources.h"

/// Cutting, copying and joining up chunks.
namespace planstep::engine {

/// The rows that count, copied only if some do not. No column is encoded.
Chunk dense(const Batch& batch);
/// Those columns of the rows that count, none of them constant.
Chunk flatColumns(const Batch& batch, const std::vector<int>& columns);
/// Keeps `positions` among the rows that count, without a copy.
Batch narrowed(Batch batch, Selection positions);

Chunk slice(const Chunk& chunk, std::size_t first, std::size_t rows);
Chunk gather(const Chunk& chunk, std::span<const RowIndex> rows);
/// `rows` times the row at `row`, as constant columns.
Chunk repeat(const Chunk& chunk, std::size_t row, std::size_t rows);
Chunk flattened(const Chunk& chunk);
Chunk nullRows(const Fields& fields, std::size_t rows);
/// The columns of `left`, then those of `right`.
Chunk beside(Chunk left, const Chunk& right);

/// There must be a chunk. No column of the result is constant.
Chunk concatenate(std::vector<Chunk> chunks, const Resources& resources);
/// Copies the text, so that a few rows do not keep alive all that they came from.
Chunk withOwnText(const Chunk& chunk);

std::size_t bytesOf(const Chunk& chunk);

/// `first`, `first + 1` and so on.
Selection rowRange(std::size_t first, std::size_t count);
/// Row numbers or group numbers as an INT column, to serve as a key.
Column indexColumn(std::span<const RowIndex> indexes);

/// Calls `body(first, count)` for each batch's worth of `rows` rows.
template <class Body>
void inBatches(std::size_t rows, const Body& body) {
    for (std::size_t first = 0; first < rows; first += batchRows) {
        body(first, std::min(batchRows, rows - first));
    }
}

struct MorselChunk {
    std::uint64_t morsel = 0;
    Chunk chunk;
};
/// Puts chunks that arrived from many threads back in order.
std::vector<Chunk> inMorselOrder(std::vector<MorselChunk> pieces);

}  // namespace planstep::engine
