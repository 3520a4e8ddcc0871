#include "core/storage/changes/encoded_rows.h"

#include "core/storage/columns/column_builder.h"
#include "core/storage/columns/nested_columns.h"
#include "core/types/nested/elements.h"

namespace planstep {

EncodedRows::EncodedRows(const Chunk& chunk) {
    std::vector<nested::ElementWriter> writers;
    writers.reserve(chunk.columns.size());
    for (const Column& column : chunk.columns) {
        writers.emplace_back(column.decoded());
    }
    starts_.reserve(chunk.rows + 1);
    for (std::size_t row = 0; row < chunk.rows; ++row) {
        for (const nested::ElementWriter& writer : writers) {
            writer.append(row, bytes_);
        }
        starts_.push_back(bytes_.size());
    }
}

EncodedRows::EncodedRows(const Chunk& chunk, const std::vector<int>& columns) {
    Chunk chosen{.rows = chunk.rows};
    for (const int column : columns) {
        chosen.columns.push_back(chunk.columns[column]);
    }
    *this = EncodedRows(chosen);
}

Chunk EncodedRows::decoded(const Fields& fields) const {
    // The parts of a nested value take its children's types in turn, so all rows can pass for one value.
    ColumnBuilder whole(DataType::row(fields));
    whole.append(whole.store(bytes_));
    return {nested::takeApart(whole.finish()).children, size()};
}

std::vector<Value> valuesOf(std::string_view row, const Fields& fields) {
    std::vector<Value> values;
    for (const Field& field : fields) {
        values.push_back(nested::valueOf(nested::takeElement(row, field.type), field.type));
    }
    return values;
}

std::string_view elementOf(std::string_view row, const Fields& fields, int column) {
    for (int earlier = 0; earlier < column; ++earlier) {
        nested::takeElement(row, fields[earlier].type);
    }
    return nested::takeElement(row, fields[column].type);
}

}  // namespace planstep
