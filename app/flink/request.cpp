#include "app/flink/request.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/flink/table_ddl.h"
#include "core/catalog/table_statistics.h"
#include "core/types/json_writer.h"
#include "core/types/strings.h"
#include "core/types/value_text.h"

namespace planstep::flink {
namespace {

namespace fs = std::filesystem;

constexpr const char* debianSqliteDriver = "/usr/share/java/sqlite-jdbc.jar";
constexpr std::size_t bytesPerWrite = std::size_t{1} << 20;

void writeValue(JsonWriter& json, const Value& value, const DataType& type) {
    if (value.isNull()) {
        json.token("null");
    } else if (value.isBoolean()) {
        json.boolean(value.boolean());
    } else if (value.isInteger()) {
        json.token(std::to_string(value.integer()));
    } else {
        json.string(value.isReal() && !type.isApproximate() ? formatDouble(value.real()) : formatValue(value, type));
    }
}

void writeQuantity(JsonWriter& json, std::string_view name, const std::optional<double>& quantity) {
    if (quantity) {
        json.key(name).token(fmt::format("{:.{}f}", *quantity, *quantity == std::floor(*quantity) ? 0 : 17));
    }
}

void writeColumnStatistics(JsonWriter& json, const Field& field, const ColumnStatistics& column) {
    json.key(field.name).beginObject();
    writeQuantity(json, "distinct", column.distinct);
    writeQuantity(json, "nulls", column.nulls);
    writeQuantity(json, "averageLength", column.averageLength);
    writeQuantity(json, "maxLength", column.maxLength);
    for (const auto& [name, bound] : {std::pair{"min", &column.min}, {"max", &column.max}}) {
        if (!bound->isNull()) {
            writeValue(json.key(name), *bound, field.type);
        }
    }
    json.endObject();
}

class RequestWriter {
public:
    RequestWriter(const Task& task, Purpose purpose, const FlinkOptions& options, const ScratchFolder& scratch,
                  const std::stop_token& stop)
        : task_(task), purpose_(purpose), options_(options), scratch_(scratch), stop_(stop), jars_(options.jars) {}

    std::string write() {
        json_.beginObject().key("command").string(purpose_ == Purpose::Trace ? "trace" : "run");
        json_.key("settings").beginObject();
        for (const auto& [key, value] : task_.flinkSettings()) {
            json_.key(key).string(value);
        }
        json_.endObject().key("statements").beginArray();
        for (const Definition& definition : task_.definitions) {
            json_.string(statementFor(definition));
        }
        json_.endArray().key("query").string(task_.queryText()).key("statistics").beginArray();
        for (const Definition& definition : task_.definitions) {
            if (definition.table && !task_.writes(*definition.table)) {
                writeStatistics(*definition.table);
            }
        }
        json_.endArray();
        writeJars();
        json_.key("keepConverters").boolean(options_.keepConverters);
        if (purpose_ == Purpose::Run && !options_.address.empty()) {
            json_.key("address").string(options_.address);
        }
        return json_.endObject().take();
    }

private:
    /// Flink's readers know no header, encoding, decimal comma or JSON array, so it gets the rows that planstep read.
    std::string statementFor(const Definition& definition) {
        const TablePtr& table = definition.table;
        if (!table || !hasLocalRows(*table) || task_.writes(*table) || asksForFileSize(*table)) {
            return withOwnConnector(definition);
        }
        if (table->connector() == "sqlite" && (purpose_ == Purpose::Trace || findSqliteDriver())) {
            TableOptions options = table->options;
            options.try_emplace("table-name", table->name.name);
            return createTable(definition, options);
        }
        const fs::path file = scratch_.append(fmt::format("rows-{}.jsonl", ++rowFiles_), "");
        if (purpose_ == Purpose::Run) {
            writeRows(*table, file);
        }
        TableOptions options{{"connector", "planstep-rows"}, {"path", file.string()}};
        if (!table->acceptsFiltersAndLimits()) {
            options["push-down"] = "projection";
        }
        return createTable(definition, options);
    }

    bool asksForFileSize(const Table& table) const {
        return table.connector() == "filesystem" &&
               equalsIgnoringCase(task_.flinkSettings().at("table.optimizer.source.report-statistics-enabled"), "true");
    }

    bool findSqliteDriver() {
        const auto isDriver = [](const fs::path& jar) {
            return jar.filename().string().find("sqlite-jdbc") != std::string::npos;
        };
        if (std::ranges::none_of(jars_, isDriver) && fs::exists(debianSqliteDriver)) {
            jars_.emplace_back(debianSqliteDriver);
        }
        return std::ranges::any_of(jars_, isDriver);
    }

    void writeRows(const Table& table, const fs::path& file) const {
        const ColumnTablePtr rows =
            table.source->rows({.threads = task_.settings.options().threadCount(), .stop = stop_});
        std::string lines;
        for (std::size_t row = 0; row < rows->rowCount(); ++row) {
            JsonWriter line;
            line.beginArray();
            for (std::size_t column = 0; column < table.fields.size(); ++column) {
                writeValue(line, rows->valueAt(row, column), table.fields[column].type);
            }
            lines += line.endArray().take() + "\n";
            if (lines.size() >= bytesPerWrite || row + 1 == rows->rowCount()) {
                throwIfStopped(stop_);
                scratch_.append(file, std::exchange(lines, {}));
            }
        }
    }

    void writeStatistics(const Table& table) {
        const TableStatistics statistics = statisticsInUse(table, task_.settings, stop_);
        const auto isKnown = [](const ColumnStatistics& column) { return column.origin != StatisticsOrigin::Unknown; };
        if (!statistics.rows && std::ranges::none_of(statistics.columns, isKnown)) {
            return;
        }
        json_.beginObject().key("catalog").string(table.name.catalog).key("database").string(table.name.database);
        writeQuantity(json_.key("table").string(table.name.name), "rows", statistics.rows);
        json_.key("columns").beginObject();
        for (std::size_t i = 0; i < table.fields.size(); ++i) {
            if (isKnown(statistics.columns[i])) {
                writeColumnStatistics(json_, table.fields[i], statistics.columns[i]);
            }
        }
        json_.endObject().endObject();
    }

    void writeJars() {
        json_.key("jars").beginArray();
        for (const std::string& jar : jars_) {
            if (std::error_code ignored; !fs::is_regular_file(jar, ignored)) {
                throw Error(fmt::format("there is no jar '{}'", jar));
            }
            json_.string(fs::absolute(jar).string());
        }
        json_.endArray();
    }

    const Task& task_;
    Purpose purpose_;
    const FlinkOptions& options_;
    const ScratchFolder& scratch_;
    const std::stop_token& stop_;
    std::vector<std::string> jars_;
    JsonWriter json_;
    int rowFiles_ = 0;
};

}  // namespace

std::string requestJson(const Task& task, Purpose purpose, const FlinkOptions& options, const ScratchFolder& scratch,
                        const std::stop_token& stop) {
    return RequestWriter(task, purpose, options, scratch, stop).write();
}

}  // namespace planstep::flink
