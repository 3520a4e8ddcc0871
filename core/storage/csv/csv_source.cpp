#include "core/storage/csv/csv_source.h"

#include <fmt/format.h>

#include <mutex>

#include "core/storage/csv/csv_blocks.h"
#include "core/types/error.h"
#include "core/types/unicode.h"

namespace planstep::csv {
namespace {

bool isNullCell(const Cell& cell, const DataType& type, const Format& format) {
    if (cell.text == format.nullLiteral) {
        return true;
    }
    if (!type.isString()) {
        return format.lenient ? spellsMissingValue(trimmedOfSpaces(cell.text)) : cell.text.empty();
    }
    return format.lenient && !cell.isQuoted && (cell.text.empty() || spellsNull(cell.text));
}

Column readColumn(const Block& block, std::size_t column, const Field& field, const Format& format) {
    if (!field.type.isRunnable()) {
        return Column::constant({}, field.type, block.rows());
    }
    ColumnBuilder builder(field.type, block.rows());
    for (std::size_t row = 0; row < block.rows(); ++row) {
        const Cell& cell = block.cell(row, column);
        const bool isNull = isNullCell(cell, field.type, format);
        const std::string_view text = format.lenient && !field.type.isString() ? trimmedOfSpaces(cell.text) : cell.text;
        if (!isNull && readCell(text, format.spelling, builder, row)) {
            continue;
        }
        if (!isNull && !format.ignoreErrors) {
            constexpr std::size_t mostShown = 60;
            throw Error(fmt::format("{}: '{}' is not a value of column {}'s type, {}", block.placeOf(row),
                                    firstCharacters(cell.text, mostShown), field.name, sqlName(field.type)));
        }
        if (!field.type.nullable) {
            throw Error(
                fmt::format("{}: column {} has no value, but is declared NOT NULL", block.placeOf(row), field.name));
        }
        builder.setNull(row);
    }
    return builder.finish().compacted();
}

}  // namespace

ColumnTable CsvSource::load(const LoadOptions& options) const {
    const std::vector<std::string> names = namesOf(fields_);
    std::vector<Chunk> chunks;
    std::mutex mutex;
    for (const std::filesystem::path& file : dataFilesAt(path())) {
        const std::size_t earlierChunks = chunks.size();
        forEachBlock(file, names, format_, options, [&](std::size_t number, const Block& block) {
            Chunk chunk{.rows = block.rows()};
            for (std::size_t column = 0; column < fields_.size(); ++column) {
                chunk.columns.push_back(readColumn(block, column, fields_[column], format_));
            }
            const std::scoped_lock lock(mutex);
            chunks.resize(std::max(chunks.size(), earlierChunks + number + 1));
            chunks[earlierChunks + number] = std::move(chunk);
        });
    }
    return ColumnTable(fields_, std::move(chunks));
}

}  // namespace planstep::csv
