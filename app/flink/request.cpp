#include "app/flink/request.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "app/flink/table_ddl.h"
#include "core/catalog/table_statistics.h"
#include "core/plan/plan_tables.h"
#include "core/storage/sqlite/table_reader.h"
#include "core/types/nested/elements.h"
#include "core/types/text/byte_codes.h"
#include "core/types/text/json_writer.h"
#include "core/types/text/strings.h"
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
    } else if (type.isNested()) {
        std::size_t position = 0;
        json.beginArray();
        for (const Value& part : nested::partsOf(value, type)) {
            writeValue(json, part, nested::partType(type, position++));
        }
        json.endArray();
    } else if (value.isBytes()) {
        json.string(base64Of(value.bytes()));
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

/// Its rows have the metadata in the connector's type, and not in the declared one.
bool castsMetadata(const Table& table) {
    return std::ranges::any_of(table.columns, [&](const DeclaredColumn& column) {
        return column.isMetadata() &&
               std::ranges::find(table.fields, column.name, &Field::name)->type.id != column.type.id;
    });
}

/// The driver for Java reads nothing that needs a collation which only the database's own application has.
bool needsForeignCollation(const Table& table) {
    const auto name = table.options.find("table-name");
    const auto database = sqlite::Database::openReadOnly(table.options.at("path"));
    const sqlite::Statement scan(
        database, sqlite::selectFrom(name != table.options.end() ? name->second : table.name.name, table.fields));
    return !database.foreignCollations().empty();
}

class RequestWriter {
public:
    RequestWriter(const Task& task, const Question& question, const FlinkOptions& options, const ScratchFolder& scratch,
                  const JobToken& stop)
        : task_(task),
          question_(question),
          purpose_(question.purpose),
          options_(options),
          scratch_(scratch),
          stop_(stop),
          jars_(options.jars) {}

    std::string write() {
        if (purpose_ == Purpose::Run) {
            task_.requireRows();
        }
        static constexpr std::string_view commands[] = {"trace", "explain", "rules", "run"};
        json_.beginObject().key("command").string(commands[static_cast<std::size_t>(purpose_)]);
        writeTexts("attempts", question_.attempts);
        writeTexts("details", question_.details);
        json_.key("settings").beginObject();
        for (const auto& [key, value] : task_.flinkSettings()) {
            json_.key(key).string(value);
        }
        json_.endObject().key("statements").beginArray();
        std::ranges::for_each(task_.definitions, [this](const Definition& each) { writeDefinition(each); });
        json_.endArray().key("query").beginObject();
        json_.key("sql").string(purpose_ != Purpose::Run ? task_.queryText : task_.text);
        json_.key("transient").boolean(task_.isDeclaredLater).endObject().key("statistics").beginArray();
        for (const Definition& definition : task_.definitions) {
            if (definition.table && !task_.writes(*definition.table) && task_.kind != Task::Kind::Other) {
                writeStatistics(*definition.table);
            }
        }
        std::ranges::for_each(task_.outsideTables, [this](const TablePtr& table) { writeStatistics(*table); });
        json_.endArray().key("script").boolean(task_.isInScript);
        writeDisabledRules();
        writeAddedRules();
        json_.key("keepsChanges").boolean(options_.keepsChanges);
        json_.key("maxChanges").token(std::to_string(options_.maxChanges));
        writeJars();
        json_.key("keepConverters").boolean(options_.keepConverters);
        if (purpose_ == Purpose::Run && !options_.address.empty()) {
            json_.key("address").string(options_.address);
        }
        return json_.endObject().take();
    }

private:
    bool runsQuery() const { return purpose_ == Purpose::Run && task_.kind == Task::Kind::Query; }

    void writeTexts(std::string_view name, const std::vector<std::string>& texts) {
        json_.key(name).beginArray();
        std::ranges::for_each(texts, [this](const std::string& text) { json_.string(text); });
        json_.endArray();
    }

    void writeDisabledRules() {
        std::vector<std::string> names = task_.settings.options().disabledRules;
        for (const std::string& name : task_.settings.options().disabledRules) {
            if (const RuleDescription* modelled = builtInRules()->find(name)) {
                names.push_back(modelled->name);
                names.insert(names.end(), modelled->formerNames.begin(), modelled->formerNames.end());
            }
        }
        writeTexts("disabledRules", names);
    }

    void writeAddedRules() {
        json_.key("rules").beginArray();
        for (const JavaRule& rule : options_.rules) {
            json_.beginObject().key("phase").string(rule.phase);
            if (rule.file) {
                json_.key("file").string(fileNameOf(*rule.file)).key("text").string(rule.file->text);
            } else {
                json_.key("class").string(rule.className);
            }
            json_.endObject();
        }
        json_.endArray();
    }

    void writeDefinition(const Definition& definition) {
        json_.beginObject().key("sql").string(statementFor(definition));
        if (task_.isInScript) {
            json_.key("transient").boolean(!definition.isHandedOver);
            if (definition.scope != task_.scope) {
                json_.key("catalog").string(definition.scope.catalog).key("database").string(definition.scope.database);
            }
        }
        json_.endObject();
    }

    /// Flink's readers know no header, encoding, decimal comma or JSON array, so it gets the rows that planstep read.
    std::string statementFor(const Definition& definition) {
        const TablePtr& table = definition.table;
        if (table && table->connector() == "filesystem" && task_.writes(*table) && runsQuery()) {
            requireWritable(*table);
        }
        if (!table || !hasLocalRows(*table) || needsOwnConnector(definition)) {
            return withOwnConnector(definition);
        }
        if (table->connector() == "sqlite" &&
            (purpose_ != Purpose::Run || (findSqliteDriver() && !needsForeignCollation(*table)))) {
            TableOptions options = table->options;
            options.try_emplace("table-name", table->name.name);
            return createTable(definition, options);
        }
        const fs::path file = scratch_.append(fmt::format("rows-{}.jsonl", ++rowFiles_), "");
        if (runsQuery() || definition.isHandedOver) {
            writeRows(*table, file);
        }
        TableOptions options{{"connector", "planstep-rows"}, {"path", file.string()}};
        if (!table->acceptsFiltersAndLimits()) {
            options["push-down"] = "projection";
        }
        return createTable(definition, options);
    }

    bool needsOwnConnector(const Definition& definition) const {
        const Table& table = *definition.table;
        if (table.connector() == "sqlite" || table.connector().empty()) {
            return task_.writes(table);
        }
        if (task_.kind == Task::Kind::Other) {
            return !definition.isHandedOver || flinkReadsAlike(table);
        }
        const bool isHinted = task_.hinted.contains(asciiLower(table.name.name));
        if (!runsQuery()) {
            // Only that connector shows these in a plan as Flink does.
            return task_.writes(table) || isHinted || !table.partitionKeys.empty() || hasMetadata(table) ||
                   asksForFileSize();
        }
        if (task_.writes(table) && task_.query &&
            std::ranges::count(tablesReadBy(task_.query->plan), table.name, &Table::name) == 0) {
            return true;
        }
        const bool isNeeded = task_.writes(table) || isHinted || castsMetadata(table);
        if (isNeeded && !flinkReadsAlike(table)) {
            throw Error(say("this statement needs Flink's own connector for '%1', which would misread it: it "
                            "knows no header line, and none of planstep's options",
                            table.options.at("path")),
                        task_.span);
        }
        return isNeeded || (asksForFileSize() && flinkReadsAlike(table));
    }

    void requireWritable(const Table& table) const {
        if (const auto path = table.options.find("path");
            path != table.options.end() && fs::is_regular_file(path->second)) {
            throw Error(
                say("table '%1' is the file '%2', and Flink writes only to folders", table.name.name, path->second),
                task_.span);
        }
        if (table.source && !hasOnlyFlinksOptions(table)) {
            throw Error(say("table '%1' has options that only planstep knows, so what Flink writes would be misread",
                            table.name.name),
                        task_.span);
        }
    }

    bool asksForFileSize() const {
        return equalsIgnoringCase(task_.flinkSettings().at("table.optimizer.source.report-statistics-enabled"), "true");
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
        const TableStatistics statistics = statisticsFor(table, task_.settings, stop_);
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
                throw Error(say("there is no jar '%1'", jar));
            }
            json_.string(fs::absolute(jar).string());
        }
        json_.endArray();
    }

    const Task& task_;
    const Question& question_;
    Purpose purpose_;
    const FlinkOptions& options_;
    const ScratchFolder& scratch_;
    const JobToken& stop_;
    std::vector<std::string> jars_;
    JsonWriter json_;
    int rowFiles_ = 0;
};

}  // namespace

TableStatistics statisticsFor(Table table, const Settings& settings, const JobToken& stop) {
    if (!hasLocalRows(table)) {
        // There is nothing to measure, as in a folder that the script has yet to write.
        table.source = nullptr;
    }
    return statisticsInUse(table, settings, stop);
}

std::string requestJson(const Task& task, const Question& question, const FlinkOptions& options,
                        const ScratchFolder& scratch, const JobToken& stop) {
    return RequestWriter(task, question, options, scratch, stop).write();
}

}  // namespace planstep::flink
