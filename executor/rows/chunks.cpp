#include "executor/rows/chunks.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/storage/columns/column_builder.h"
#include "core/types/error.h"

namespace planstep::engine {
namespace {

/// Below this, starting threads costs more than the copy.
constexpr std::size_t parallelCopyRows = 65'536;

template <class Change>
Chunk mapColumns(const Chunk& chunk, std::size_t rows, const Change& change) {
    Chunk result{.rows = rows};
    result.columns.reserve(chunk.columns.size());
    for (const Column& column : chunk.columns) {
        result.columns.push_back(change(column));
    }
    return result;
}

Column withOwnText(const Column& column) {
    if (column.layout() != Layout::String) {
        return column;
    }
    const Column flat = column.flattened();
    ColumnBuilder builder(flat.type(), flat.size());
    for (std::size_t row = 0; row < flat.size(); ++row) {
        if (flat.isNull(row)) {
            builder.setNull(row);
        } else {
            builder.values<std::string_view>()[row] = builder.store(flat.values<std::string_view>()[row]);
        }
    }
    return builder.finish();
}

}  // namespace

Chunk dense(const Batch& batch) {
    return mapColumns(batch.chunk, batch.size(), [&](const Column& column) {
        return (batch.selection ? column.gather(*batch.selection) : column).decoded();
    });
}

Chunk flatColumns(const Batch& batch, const std::vector<int>& columns) {
    Chunk result{.rows = batch.size()};
    for (const int column : columns) {
        result.columns.push_back(batch.column(column).flattened());
    }
    return result;
}

Batch narrowed(Batch batch, Selection positions) {
    if (positions.size() == batch.size()) {
        return batch;
    }
    if (batch.selection) {
        for (RowIndex& position : positions) {
            position = (*batch.selection)[position];
        }
    }
    return {std::move(batch.chunk), std::move(positions)};
}

Chunk slice(const Chunk& chunk, std::size_t first, std::size_t rows) {
    return mapColumns(chunk, rows, [&](const Column& column) { return column.slice(first, rows); });
}

Chunk gather(const Chunk& chunk, std::span<const RowIndex> rows) {
    return mapColumns(chunk, rows.size(), [&](const Column& column) { return column.gather(rows); });
}

Chunk repeat(const Chunk& chunk, std::size_t row, std::size_t rows) {
    return mapColumns(chunk, rows, [&](const Column& column) { return column.repeat(row, rows); });
}

Chunk flattened(const Chunk& chunk) {
    return mapColumns(chunk, chunk.rows, [](const Column& column) { return column.flattened(); });
}

Chunk nullRows(const Fields& fields, std::size_t rows) {
    Chunk result{.rows = rows};
    for (const Field& field : fields) {
        result.columns.push_back(Column::constant({}, field.type.withNullable(true), rows));
    }
    return result;
}

Chunk beside(Chunk left, const Chunk& right) {
    left.columns.insert(left.columns.end(), right.columns.begin(), right.columns.end());
    return left;
}

Chunk concatenate(std::vector<Chunk> chunks, const Resources& resources) {
    if (chunks.size() == 1) {
        return flattened(chunks.front());
    }
    Chunk result{.columns = std::vector<Column>(chunks.front().columns.size())};
    for (const Chunk& chunk : chunks) {
        result.rows += chunk.rows;
    }
    if (result.rows >= noRow) {
        throw Error(say("an operator cannot hold more than 4 billion rows in memory; lower 'planstep.memory-limit'"));
    }
    const auto copyColumn = [&](std::size_t column) {
        ColumnBuilder builder(chunks.front().columns[column].type());
        builder.reserve(result.rows);
        for (Chunk& chunk : chunks) {
            resources.checkStop();
            builder.appendColumn(std::exchange(chunk.columns[column], {}));
        }
        result.columns[column] = builder.finish();
    };
    if (result.rows >= parallelCopyRows) {
        resources.parallelFor(result.columns.size(), copyColumn);
        return result;
    }
    for (std::size_t column = 0; column < result.columns.size(); ++column) {
        copyColumn(column);
    }
    return result;
}

Chunk withOwnText(const Chunk& chunk) {
    return mapColumns(chunk, chunk.rows, [](const Column& column) { return withOwnText(column); });
}

std::size_t bytesOf(const Chunk& chunk) {
    std::size_t bytes = 0;
    for (const Column& column : chunk.columns) {
        // A constant takes its full size once it is concatenated.
        bytes += std::max(column.bytes(), chunk.rows * elementSize(column.layout()));
    }
    return bytes;
}

Selection rowRange(std::size_t first, std::size_t count) {
    Selection rows(count);
    std::iota(rows.begin(), rows.end(), static_cast<RowIndex>(first));
    return rows;
}

Column indexColumn(std::span<const RowIndex> indexes) {
    ColumnBuilder builder(DataType::of(TypeId::Int), indexes.size());
    std::ranges::copy(indexes, builder.values<std::int32_t>());
    return builder.finish();
}

std::vector<Chunk> inMorselOrder(std::vector<MorselChunk> pieces) {
    std::ranges::stable_sort(pieces, {}, &MorselChunk::morsel);
    std::vector<Chunk> chunks;
    chunks.reserve(pieces.size());
    for (MorselChunk& piece : pieces) {
        chunks.push_back(std::move(piece.chunk));
    }
    return chunks;
}

}  // namespace planstep::engine
