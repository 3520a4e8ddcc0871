#include "app/services/events.h"

#include <algorithm>

#include "core/catalog/connector.h"
#include "core/sql/data_file.h"
#include "core/storage/changes/change_sources.h"
#include "core/storage/csv/record_splitter.h"
#include "core/types/error.h"
#include "core/types/limits.h"
#include "core/types/text/strings.h"
#include "core/types/value_text.h"

namespace planstep {
namespace {

const Field* fieldCalled(const Fields& fields, std::string_view name) {
    const auto found =
        std::ranges::find_if(fields, [&](const Field& field) { return equalsIgnoringCase(field.name, name); });
    return found != fields.end() ? &*found : nullptr;
}

/// The columns that events have, each with the type that the table declares for it.
Fields typedAsIn(const Table& table, Fields given) {
    std::optional<std::string> unknown;
    for (Field& field : given) {
        if (const Field* declared = fieldCalled(table.fields, field.name)) {
            field.type = declared->type;
        } else if (equalsIgnoringCase(field.name, kindColumn)) {
            field.type = DataType::of(TypeId::Varchar);
        } else {
            unknown = unknown.value_or(field.name);
        }
    }
    for (const Field& field : table.fields) {
        if (fieldCalled(given, field.name) == nullptr && (unknown || !field.type.nullable)) {
            throw Error(say("the events of table '%1' lack its column '%2'%3", table.name.name, field.name,
                            unknown ? say(", and have a column '%1' that it has not", *unknown) : Message()));
        }
    }
    return given;
}

RowSourcePtr asEventsOf(const Table& table, RowSourcePtr rows) {
    const bool areUpserts = connectorOf(table).gives == Connector::Changes::Upserts;
    return eventSource(table.name.name, table.fields, std::move(rows),
                       areUpserts ? std::optional(table.primaryKey) : std::nullopt);
}

RowSourcePtr eventsInFile(const std::string& path, const Table& table, const LoadOptions& options) {
    const std::vector<FoundTable> found = openDataFile(path, options);
    if (found.size() != 1) {
        throw Error(say("'%1' has several tables, and events need a file of one", path));
    }
    const auto isEnvelope = [&](std::string_view name) {
        return fieldCalled(found.front().fields, name) != nullptr && fieldCalled(table.fields, name) == nullptr;
    };
    const bool hasPayload = isEnvelope("schema") && isEnvelope("payload");
    if (hasPayload || (isEnvelope("after") && isEnvelope(kindColumn))) {
        TableOptions asDebezium{{"path", path}, {"debezium-json.schema-include", hasPayload ? "true" : "false"}};
        return debeziumSource(table.name.name, table.fields, asDebezium);
    }
    return asEventsOf(table,
                      openSource(found.front().name, typedAsIn(table, found.front().fields), found.front().options));
}

}  // namespace

EventGrid EventGrid::parse(std::string_view text) {
    const csv::Format format;
    csv::RecordSplitter splitter(text, format);
    EventGrid grid;
    for (std::vector<Cell> cells; splitter.appendRecord(cells, limits::columnsInTable + 1); cells.clear()) {
        std::vector<std::optional<std::string>> row;
        for (const Cell& cell : cells) {
            const std::string_view value = cell.kind == Cell::Kind::Quoted ? cell.text : trimmed(cell.text);
            row.push_back(value.empty() && cell.kind != Cell::Kind::Quoted ? std::nullopt
                                                                           : std::optional<std::string>(value));
        }
        if (row.size() == 1 && !row.front()) {
            continue;
        }
        if (grid.header.empty()) {
            std::ranges::transform(row, std::back_inserter(grid.header),
                                   [](const auto& name) { return name.value_or(""); });
        } else if (row.size() != grid.header.size() || splitter.lastRecord().leavesQuoteOpen) {
            throw Error(say("event %1 has %2 values, and the header has %3", grid.rows.size() + 1, row.size(),
                            grid.header.size()));
        } else {
            grid.rows.push_back(std::move(row));
        }
    }
    return grid;
}

std::string EventGrid::toText() const {
    const auto cellText = [](const std::optional<std::string>& cell) {
        const bool isPlain =
            !cell || (!cell->empty() && trimmed(*cell) == *cell && cell->find_first_of(",\"\r\n") == std::string::npos);
        return isPlain ? cell.value_or("") : enquoted(*cell, '"');
    };
    std::string text = "\n" + joined(header, ",", cellText) + "\n";
    for (const auto& row : rows) {
        text += joined(row, ",", cellText) + "\n";
    }
    return text;
}

std::string eventsKey(const Table& table, const Settings& settings) {
    std::string key = std::string(Settings::eventsPrefix) + table.name.name;
    const auto inAnyCase = std::ranges::find_if(
        settings.entries(), [&](const auto& entry) { return equalsIgnoringCase(entry.first, key); });
    return settings.entries().contains(key) || inAnyCase == settings.entries().end() ? key : inAnyCase->first;
}

RowSourcePtr eventsIn(const EventGrid& grid, const Table& table) {
    Fields fields;
    for (const std::string& name : grid.header) {
        fields.push_back({name, DataType::of(TypeId::Varchar)});
    }
    fields = typedAsIn(table, std::move(fields));
    std::vector<std::vector<Value>> rows;
    for (const auto& cells : grid.rows) {
        std::vector<Value>& row = rows.emplace_back();
        for (std::size_t column = 0; column < fields.size(); ++column) {
            const std::optional<std::string>& cell = cells[column];
            const DataType& type = fields[column].type;
            const std::optional<Value> value = cell && type.isScalar()  ? parseValue(*cell, type)
                                               : !cell && type.nullable ? std::optional(Value())
                                                                        : std::nullopt;
            if (!value) {
                throw Error(say("event %1 of table '%2' has '%3' in the column %4, which is no %5%6", rows.size(),
                                table.name.name, cell.value_or(""), fields[column].name, sqlName(type),
                                type.isScalar() ? Message() : say("; nested values need a JSON file")));
            }
            row.push_back(*value);
        }
    }
    return asEventsOf(table, sourceOf(std::make_shared<const ColumnTable>(ColumnTable::fromRows(fields, rows))));
}

RowSourcePtr eventsOf(const Table& table, const Settings& settings, const LoadOptions& options) {
    const auto setting = settings.entries().find(eventsKey(table, settings));
    if (setting == settings.entries().end()) {
        return nullptr;
    }
    return holdsEvents(setting->second) ? eventsIn(EventGrid::parse(setting->second), table)
                                        : eventsInFile(setting->second, table, options);
}

}  // namespace planstep
