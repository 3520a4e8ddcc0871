#include "core/storage/sqlite/sqlite_source.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/storage/column_measurer.h"
#include "core/storage/sqlite/database.h"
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

/// SQLite reads the missing end of a last page as zeros, and so a file that was cut off as rows of NULL.
Database openWhole(const std::filesystem::path& file, const std::stop_token& stop = {}) {
    Database database = Database::openReadOnly(file, stop);
    Statement pageSize(database, "PRAGMA page_size");
    std::error_code unknown;
    if (const std::uintmax_t size = std::filesystem::file_size(file, unknown);
        !unknown && pageSize.next() && size % pageSize.value(0).integer() != 0) {
        throw Error(fmt::format("the SQLite database '{}' is damaged: it ends in the middle of a page", file.string()));
    }
    return database;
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
    bool longIntegers = false;
    bool reals = false;
    bool texts = false;
    bool onlyZeroAndOne = true;
    TypeEvidence evidence;

    void see(const Value& value) {
        integers = integers || value.isInteger();
        constexpr std::int64_t exactInDouble = std::int64_t{1} << 53;
        longIntegers = longIntegers ||
                       (value.isInteger() && (value.integer() > exactInDouble || value.integer() < -exactInDouble));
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
            return DataType::of(longIntegers ? TypeId::Varchar : TypeId::Double);
        }
        if (says("BOOL") && onlyZeroAndOne) {
            return DataType::of(TypeId::Boolean);
        }
        return DataType::of(integers || says("INT") ? TypeId::BigInt : TypeId::Varchar);
    }
};

Inspection inspectTable(const Database& database, const std::filesystem::path& file, const std::string& name,
                        const std::stop_token& stop) {
    const ProgressMeter meter(stop, Progress::Stage::Inspecting, name, 0);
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
        if (table.fields[i].type.isString() && (kinds[i].integers || kinds[i].reals)) {
            table.notices.push_back(fmt::format(
                "column {} stays text in table {}, because {}; TRY_CAST reads the numbers", table.fields[i].name, name,
                kinds[i].texts ? "it holds both numbers and text" : "DOUBLE would lose digits of its whole numbers"));
        }
    }
    return {std::move(table), rowCount};
}

}  // namespace

void SqliteSource::forEachChunk(Progress::Stage stage, const std::stop_token& stop, const ChunkSink& sink) const {
    ProgressMeter meter(stop, stage, table_, knownRowCount().value_or(0));
    ChunkBuilder chunk(table_, fields());
    std::size_t number = 0;
    for (Statement rows(openWhole(path(), stop), selectFrom(table_, fields())); rows.next();) {
        chunk.appendRow(rows);
        if (chunk.rows() == chunkRows) {
            meter.advance(chunkRows);
            if (!sink(number++, chunk.finish())) {
                return;
            }
        }
    }
    sink(number, chunk.finish());
}

void SqliteSource::read(const std::filesystem::path& /*file*/, const LoadOptions& options,
                        const ChunkSink& sink) const {
    forEachChunk(Progress::Stage::Loading, options.stop, sink);
}

std::optional<TableStatistics> SqliteSource::measureInPlace(const LoadOptions& options) const {
    TableStatistics statistics{.rows = 0, .origin = StatisticsOrigin::Measured};
    std::vector<ColumnMeasurer> measurers(fields().size());
    forEachChunk(Progress::Stage::Measuring, options.stop, [&](std::size_t /*number*/, const Chunk& chunk) {
        *statistics.rows += static_cast<double>(chunk.rows);
        for (std::size_t i = 0; i < measurers.size(); ++i) {
            measurers[i].add(chunk.columns[i]);
        }
        return true;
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
        const DataType& type = fields()[column].type;
        return type.isInteger() || type.isString() || type.id == TypeId::Date || type.id == TypeId::Double;
    };
    if (keyColumns.empty() || !std::ranges::all_of(keyColumns, hasOneSpelling)) {
        return nullptr;
    }
    Fields wanted;
    for (const int column : columns) {
        wanted.push_back(fields()[column]);
    }
    const std::string keys =
        joined(keyColumns, " AND ", [&](int column) { return quotedName(fields()[column].name) + " IN (?, ?)"; });
    Statement statement(openWhole(path()), selectFrom(table_, wanted) + " WHERE " + keys);
    return std::make_unique<PreparedLookup>(std::move(statement), ChunkBuilder(table_, std::move(wanted)));
}

std::vector<Inspection> inspect(const std::filesystem::path& file, const std::string& onlyTable,
                                const LoadOptions& options) {
    const Database database = openWhole(file, options.stop);
    std::vector<Inspection> tables;
    std::vector<std::string> leftOut;
    Statement names(database,
                    R"(SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*')");
    while (names.next()) {
        const std::string name = names.value(0).string();
        try {
            if (onlyTable.empty() || equalsIgnoringCase(name, onlyTable)) {
                tables.push_back(inspectTable(database, file, name, options.stop));
            }
        } catch (const Error& error) {
            leftOut.push_back(fmt::format("{} was left out: {}", name, error.what()));
        }
    }
    if (tables.empty()) {
        throw Error(leftOut.empty() ? fmt::format("the SQLite database '{}' has no table{}", file.string(),
                                                  onlyTable.empty() ? "" : fmt::format(" named '{}'", onlyTable))
                                    : leftOut.front());
    }
    std::ranges::move(leftOut, std::back_inserter(tables.front().table.notices));
    return tables;
}

}  // namespace planstep::sqlite
