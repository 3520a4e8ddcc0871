#include "core/storage/sqlite/sqlite_source.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/storage/column_measurer.h"
#include "core/storage/sqlite/database.h"
#include "core/storage/type_inference.h"
#include "core/types/error.h"
#include "core/types/strings.h"
#include "core/types/value_text.h"

namespace planstep::sqlite {
namespace {

constexpr std::size_t chunkRows = 16'384;

std::string selectFrom(const std::string& table, const Fields& fields) {
    const std::string columns = joined(fields, ", ", [](const Field& field) { return quotedName(field.name); });
    return fmt::format("SELECT {} FROM {}", fields.empty() ? "1" : columns, quotedName(table));
}

/// SQLite lets any column hold any value, so each goes through its text, as a CSV cell does.
std::string textOf(const Value& value) {
    if (value.isString()) {
        return value.string();
    }
    return value.isInteger() ? std::to_string(value.integer()) : formatDouble(value.real());
}

class ChunkBuilder {
public:
    ChunkBuilder(std::string table, Fields fields) : table_(std::move(table)), fields_(std::move(fields)) {
        for (const Field& field : fields_) {
            columns_.emplace_back(field.type);
        }
    }

    std::size_t rows() const { return rows_; }

    void appendRow(const Statement& statement) {
        for (std::size_t i = 0; i < fields_.size(); ++i) {
            append(statement.value(static_cast<int>(i)), fields_[i], columns_[i]);
        }
        ++rows_;
    }

    Chunk finish() {
        Chunk chunk{.rows = std::exchange(rows_, 0)};
        for (ColumnBuilder& column : columns_) {
            chunk.columns.push_back(column.finish());
        }
        return chunk;
    }

private:
    void append(const Value& value, const Field& field, ColumnBuilder& column) const {
        if (value.isNull() && !field.type.nullable) {
            throw Error(fmt::format("column {} of the SQLite table {} has a NULL, but is declared NOT NULL", field.name,
                                    table_));
        }
        if (value.isNull() || !field.type.isRunnable()) {
            column.appendNull();
            return;
        }
        column.resize(rows_ + 1);
        if (!readCell(textOf(value), {}, column, rows_)) {
            throw Error(fmt::format("'{}' in column {} of the SQLite table {} is not a value of type {}", textOf(value),
                                    field.name, table_, sqlName(field.type)));
        }
    }

    std::string table_;
    Fields fields_;
    std::vector<ColumnBuilder> columns_;
    std::size_t rows_ = 0;
};

class PreparedLookup final : public KeyLookup {
public:
    PreparedLookup(Statement statement, ChunkBuilder rows) : statement_(std::move(statement)), rows_(std::move(rows)) {}

    Matches find(const Chunk& keys) override {
        Matches matches;
        for (RowIndex row = 0; row < keys.rows; ++row) {
            if (std::ranges::any_of(keys.columns, [&](const Column& key) { return key.isNull(row); })) {
                continue;
            }
            statement_.reset();
            int parameter = 0;
            for (const Column& key : keys.columns) {
                // A key may be stored as a number or as text, so both are asked for.
                const Value value = key.valueAt(row);
                const Value text = Value::ofString(formatValue(value, key.type()));
                const Value number =
                    value.isString() ? parseValue(value.string(), DataType::of(TypeId::BigInt)).value_or(value) : value;
                statement_.bind(++parameter, key.type().isDateTime() ? text : number);
                statement_.bind(++parameter, text);
            }
            while (statement_.next()) {
                rows_.appendRow(statement_);
                matches.keyRows.push_back(row);
            }
        }
        matches.rows = rows_.finish();
        return matches;
    }

private:
    Statement statement_;
    ChunkBuilder rows_;
};

/// What one column's stored values allow it to be.
struct StoredKinds {
    bool integers = false;
    bool reals = false;
    bool texts = false;
    bool onlyZeroAndOne = true;
    TypeEvidence evidence;

    void see(const Value& value) {
        integers = integers || value.isInteger();
        reals = reals || value.isReal();
        texts = texts || value.isString();
        onlyZeroAndOne = onlyZeroAndOne && (!value.isInteger() || value.integer() == 0 || value.integer() == 1);
        if (value.isString()) {
            evidence.see(spellsMissingValue(trimmedOfSpaces(value.string())) ? "text" : value.string());
        }
    }

    DataType type(const std::string& declared) const {
        const auto says = [&](const char* word) { return declared.find(word) != std::string::npos; };
        if (texts) {
            const DataType spelled = evidence.type({});
            const bool isDateTime = spelled.isDateTime() && !integers && !reals && (says("DATE") || says("TIME"));
            return isDateTime ? spelled : DataType::of(TypeId::Varchar);
        }
        if (reals || says("REAL") || says("FLOA") || says("DOUB")) {
            return DataType::of(TypeId::Double);
        }
        if (says("BOOL") && onlyZeroAndOne) {
            return DataType::of(TypeId::Boolean);
        }
        return DataType::of(integers || says("INT") ? TypeId::BigInt : TypeId::Varchar);
    }
};

FoundTable inspectTable(const Database& database, const std::filesystem::path& file, const std::string& name) {
    FoundTable table{.name = name, .options = {{"connector", "sqlite"}, {"path", file.string()}, {"table-name", name}}};
    std::vector<std::string> declaredTypes;
    Statement columns(database, "SELECT name, upper(type) FROM pragma_table_xinfo(?1) WHERE hidden <> 1");
    columns.bind(1, Value::ofString(name));
    while (columns.next()) {
        table.fields.push_back({.name = columns.value(0).string()});
        declaredTypes.push_back(columns.value(1).string());
    }

    std::vector<StoredKinds> kinds(table.fields.size());
    std::size_t rowCount = 0;
    for (Statement rows(database, selectFrom(name, table.fields)); rows.next(); ++rowCount) {
        for (std::size_t i = 0; i < kinds.size(); ++i) {
            kinds[i].see(rows.value(static_cast<int>(i)));
        }
    }
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        table.fields[i].type = kinds[i].type(declaredTypes[i]);
    }
    auto source = std::make_shared<SqliteSource>(file, name, table.fields);
    source->rememberRowCount(rowCount);
    table.source = std::move(source);
    return table;
}

}  // namespace

void SqliteSource::forEachChunk(const LoadOptions& options, const std::function<void(Chunk)>& consume) const {
    ChunkBuilder chunk(table_, fields_);
    for (Statement rows(Database::openReadOnly(path(), options.stop), selectFrom(table_, fields_)); rows.next();) {
        chunk.appendRow(rows);
        if (chunk.rows() == chunkRows) {
            consume(chunk.finish());
        }
    }
    consume(chunk.finish());
}

ColumnTable SqliteSource::load(const LoadOptions& options) const {
    std::vector<Chunk> chunks;
    forEachChunk(options, [&](Chunk chunk) { chunks.push_back(std::move(chunk)); });
    return ColumnTable(fields_, std::move(chunks));
}

std::optional<TableStatistics> SqliteSource::measureInPlace(const LoadOptions& options) const {
    TableStatistics statistics{.rows = 0, .origin = StatisticsOrigin::Measured};
    std::vector<ColumnMeasurer> measurers(fields_.size());
    forEachChunk(options, [&](const Chunk& chunk) {
        *statistics.rows += static_cast<double>(chunk.rows);
        for (std::size_t i = 0; i < measurers.size(); ++i) {
            measurers[i].add(chunk.columns[i]);
        }
    });
    for (const ColumnMeasurer& measurer : measurers) {
        statistics.columns.push_back(measurer.finish());
    }
    return statistics;
}

std::unique_ptr<KeyLookup> SqliteSource::openLookup(const std::vector<int>& keyColumns,
                                                    const std::vector<int>& columns) {
    // Other values have several spellings, or are rounded when read, so asking for one would miss rows.
    const auto hasOneSpelling = [&](int column) {
        const DataType& type = fields_[column].type;
        return type.isInteger() || type.isString() || type.id == TypeId::Date || type.id == TypeId::Double;
    };
    if (keyColumns.empty() || !std::ranges::all_of(keyColumns, hasOneSpelling)) {
        return nullptr;
    }
    Fields wanted;
    for (const int column : columns) {
        wanted.push_back(fields_[column]);
    }
    const std::string keys =
        joined(keyColumns, " AND ", [&](int column) { return quotedName(fields_[column].name) + " IN (?, ?)"; });
    Statement statement(Database::openReadOnly(path()), selectFrom(table_, wanted) + " WHERE " + keys);
    return std::make_unique<PreparedLookup>(std::move(statement), ChunkBuilder(table_, std::move(wanted)));
}

std::vector<FoundTable> openSqliteFile(const std::filesystem::path& file, const LoadOptions& options) {
    const Database database = Database::openReadOnly(file, options.stop);
    std::vector<FoundTable> tables;
    std::vector<std::string> leftOut;
    Statement names(database,
                    R"(SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*')");
    while (names.next()) {
        const std::string name = names.value(0).string();
        try {
            tables.push_back(inspectTable(database, file, name));
        } catch (const Error& error) {
            leftOut.push_back(fmt::format("{} was left out: {}", name, error.what()));
        }
    }
    if (tables.empty()) {
        throw Error(leftOut.empty() ? fmt::format("the SQLite database '{}' has no table", file.string())
                                    : leftOut.front());
    }
    tables.front().notices = std::move(leftOut);
    return tables;
}

}  // namespace planstep::sqlite
