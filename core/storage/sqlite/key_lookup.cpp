#include "core/storage/sqlite/key_lookup.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/storage/sqlite/table_reader.h"
#include "core/types/text/strings.h"
#include "core/types/value_text.h"

namespace planstep::sqlite {
namespace {

/// A key is asked for in each way that SQLite can store it: as text, as a number and as a blob.
constexpr std::string_view storedForms = " IN (?, ?, ?)";

/// The number that reads as `text`, or NULL.
Value numberSpelled(const std::string& text) {
    for (const TypeId id : {TypeId::BigInt, TypeId::Double}) {
        if (const std::optional<Value> number = parseValue(text, DataType::of(id)); number && textOf(*number) == text) {
            return *number;
        }
    }
    return {};
}

/// A condition on `column` for the cells that `storedForms` may miss; nothing if that is any cell.
std::optional<std::string> otherSpellings(const std::string& column, const DataType& type) {
    // Text and blobs, which sort after all numbers, and the numbers that differ as an integer and as a real.
    // An index on the column answers this without a scan.
    const std::string unusual = fmt::format("({0} >= '' OR {0} > 9e15 OR {0} < -9e15)", column);
    if (type.isInteger()) {
        return fmt::format("{0} AND +{1} IS NOT CAST(CAST({1} AS INTEGER) AS TEXT)", unusual, column);
    }
    if (type.id == TypeId::Double) {
        return fmt::format("{} AND typeof({}) <> 'real'", unusual, column);
    }
    return type.id == TypeId::Date ? std::optional(fmt::format("{0} IS NOT date({0})", column)) : std::nullopt;
}

/// A view would be computed again for each key, and SQLite does not say how a compound one compares its values.
bool isView(const Database& database, const std::string& name) {
    Statement views(database, "SELECT 1 FROM sqlite_schema WHERE type = 'view' AND name = ?1 COLLATE NOCASE");
    views.bind(1, Value::ofString(name));
    return views.next();
}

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
                const Value value = key.valueAt(row);
                const std::string text = formatValue(value, key.type());
                statement_.bind(++parameter, Value::ofString(text));
                statement_.bind(++parameter, key.type().isNumber() ? value : numberSpelled(text));
                statement_.bindBlob(++parameter, text);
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

}  // namespace

bool isSearchable(const Database& database, const std::string& table, const Field& key) {
    if (isView(database, table)) {
        return false;
    }
    if (key.type.isString()) {
        return true;
    }
    const std::optional<std::string> condition = otherSpellings(quotedName(key.name), key.type);
    return condition && !Statement(database, selectFrom(table, {}) + " WHERE " + *condition).next();
}

bool leadsIndex(const Database& database, const std::string& table, const std::string& column) {
    Statement found(database,
                    "SELECT 1 FROM pragma_index_list(?1) AS i, pragma_index_info(i.name) AS c "
                    "WHERE NOT i.partial AND c.seqno = 0 AND c.name = ?2 COLLATE NOCASE");
    found.bind(1, Value::ofString(table));
    found.bind(2, Value::ofString(column));
    return found.next();
}

std::unique_ptr<KeyLookup> prepareLookup(const Database& database, const std::string& table, const Fields& keys,
                                         Fields columns, FoundOrder order, ColumnNotices& notices) {
    const auto isAskedFor = [](const Field& key) { return quotedName(key.name).append(storedForms); };
    Statement statement(database, selectFrom(table, columns) + " WHERE " + joined(keys, " AND ", isAskedFor) +
                                      (order == FoundOrder::OfRowIds ? " ORDER BY _rowid_" : ""));
    if (!database.foreignCollations().empty()) {
        return nullptr;
    }
    return std::make_unique<PreparedLookup>(std::move(statement), ChunkBuilder(table, std::move(columns), notices));
}

}  // namespace planstep::sqlite
