#include "core/storage/sqlite/table_reader.h"

#include <utility>

#include <fmt/format.h>

#include "core/storage/json/nested_json.h"
#include "core/storage/text/cell_text.h"
#include "core/types/text/strings.h"
#include "core/types/value_text.h"

namespace planstep::sqlite {
namespace {

bool wouldBeRounded(std::string_view number, const DataType& type) {
    const std::optional<Decimal> exact = Decimal::parse(trimmed(number));
    return !exact || exact->rescaled(type.scale) != exact;
}

}  // namespace

Database openWhole(const std::filesystem::path& file, const JobToken& stop) {
    Database database = Database::openReadOnly(file, stop);
    Statement pageSize(database, "PRAGMA page_size");
    std::error_code unknown;
    if (const std::uintmax_t size = std::filesystem::file_size(file, unknown);
        !unknown && pageSize.next() && size % pageSize.value(0).integer() != 0) {
        throw Error(say("the SQLite database '%1' is damaged: it ends in the middle of a page", file.string()));
    }
    return database;
}

std::string selectFrom(const std::string& table, const Fields& fields) {
    const std::string columns = joined(fields, ", ", [](const Field& field) { return quotedName(field.name); });
    return fmt::format("SELECT {} FROM {}", fields.empty() ? "1" : columns, quotedName(table));
}

void requireNoForeignSearch(const Database& database, const std::string& table) {
    for (const auto& [collation, hasCompared] : database.foreignCollations()) {
        Statement indexes(database,
                          "SELECT 1 FROM sqlite_schema AS s, pragma_index_xinfo(s.name) AS i "
                          "WHERE i.coll = ?1 COLLATE NOCASE");
        indexes.bind(1, Value::ofString(collation));
        if (hasCompared && indexes.next()) {
            throw Error(
                say("the view %1 compares text by the collation %2, which only the application that made the database "
                    "has; query its tables instead",
                    table, collation));
        }
    }
}

std::string textOf(const Value& stored) {
    if (stored.isString()) {
        return stored.string();
    }
    return stored.isInteger() ? std::to_string(stored.integer()) : formatDouble(stored.real());
}

std::string blobNotice(const std::string& column, const std::string& table) {
    return fmt::format("in column {} of table {}, BLOBs were read as hexadecimal text", column, table);
}

ChunkBuilder::ChunkBuilder(std::string table, Fields fields, ColumnNotices& notices)
    : table_(std::move(table)), fields_(std::move(fields)), notices_(notices) {
    for (const Field& field : fields_) {
        columns_.emplace_back(field.type);
    }
}

void ChunkBuilder::appendRow(const Statement& statement) {
    for (std::size_t i = 0; i < fields_.size(); ++i) {
        const Stored stored = statement.stored(static_cast<int>(i));
        const DataType& type = fields_[i].type;
        ColumnBuilder& column = columns_[i];
        if (stored.kind == Stored::Kind::Integer && type.id == TypeId::BigInt) {
            column.append(stored.integer);
        } else if (stored.kind == Stored::Kind::Real && type.id == TypeId::Double) {
            column.append(stored.real);
        } else if (stored.kind == Stored::Kind::Text && type.isString()) {
            column.append(column.store(stored.bytes));
        } else {
            appendWithCare(stored, fields_[i], column);
        }
    }
    ++rows_;
}

Chunk ChunkBuilder::finish() {
    Chunk chunk{.rows = std::exchange(rows_, 0)};
    for (ColumnBuilder& column : columns_) {
        chunk.columns.push_back(column.finish().compacted());
    }
    return chunk;
}

void ChunkBuilder::appendWithCare(const Stored& stored, const Field& field, ColumnBuilder& column) {
    const bool isBlob = stored.kind == Stored::Kind::Blob;
    const Value value = stored.value();
    if (value.isNull() && !field.type.nullable) {
        throw Error(say("column %1 of the SQLite table %2 has a NULL, but is declared NOT NULL", field.name, table_));
    }
    if (value.isNull() || !field.type.isRunnable()) {
        column.appendNull();
        return;
    }
    if (field.type.isBinary()) {
        column.appendValue(Value::ofBytes(isBlob ? std::string(stored.bytes) : textOf(value)));
        return;
    }
    if (isBlob && field.type.isString()) {
        if (std::exchange(noted_, &field) != &field) {
            notices_.add(field.name, blobNotice(field.name, table_));
        }
        column.appendValue(value);
        return;
    }
    const std::string text = textOf(value);
    const auto misfit = [&](const Message& remedy) {
        return Error(say("'%1' in column %2 of the SQLite table %3 is not a value of type %4%5", text, field.name,
                         table_, sqlName(field.type), remedy));
    };
    if (field.type.isNested()) {
        json::NestedReader reader(field.type);
        const std::optional<std::string_view> whole = reader.readJson(text);
        column.append(column.store(whole ? *whole : throw misfit({})));
        return;
    }
    column.resize(rows_ + 1);
    if (!readCell(text, {}, column, rows_)) {
        throw misfit({});
    }
    if (field.type.id == TypeId::Decimal && wouldBeRounded(text, field.type)) {
        throw misfit(say("; declare more digits after the point, or DOUBLE, and round with CAST"));
    }
}

}  // namespace planstep::sqlite
