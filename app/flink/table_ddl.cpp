#include "app/flink/table_ddl.h"

#include <fmt/format.h>

#include <set>

#include "app/services/sql_text.h"
#include "core/types/strings.h"

namespace planstep::flink {

bool hasLocalRows(const Table& table) {
    if (!table.source || table.connector().empty()) {
        return table.source != nullptr;
    }
    const auto format = table.options.find("format");
    std::error_code ignored;
    return (format == table.options.end() || format->second == "csv" || format->second == "json") &&
           std::filesystem::exists(table.options.at("path"), ignored);
}

std::string createTable(const Definition& definition, const TableOptions& options) {
    const Table& table = *definition.table;
    std::vector<std::string> elements = tableElements(table);
    if (table.watermark) {
        elements.push_back(fmt::format("WATERMARK FOR {} AS {}", backticked(table.watermark->column),
                                       table.watermark->expression.text()));
    }
    const bool isPartitioned = !table.partitionKeys.empty() && options.at("connector") == table.connector();
    const auto optionText = [](const auto& option) {
        return enquoted(option.first, '\'') + " = " + enquoted(option.second, '\'');
    };
    return fmt::format("CREATE TABLE {} (\n    {}\n){} WITH (\n    {}\n)", nameText(table.name, definition.scope),
                       joined(elements, ",\n    "),
                       isPartitioned ? " PARTITIONED BY (" + joined(table.partitionKeys, ", ", backticked) + ")" : "",
                       joined(options, ",\n    ", optionText));
}

TableOptions optionsKnownToFlink(TableOptions options) {
    static const std::set<std::string_view> csvOptions{"csv.field-delimiter",
                                                       "csv.disable-quote-character",
                                                       "csv.quote-character",
                                                       "csv.allow-comments",
                                                       "csv.ignore-parse-errors",
                                                       "csv.array-element-delimiter",
                                                       "csv.escape-character",
                                                       "csv.null-literal",
                                                       "csv.write-bigdecimal-in-scientific-notation"};
    static const std::set<std::string_view> ownJsonOptions{"json.encoding", "json.rows-key", "json.date-order",
                                                           "json.lenient"};
    std::erase_if(options, [](const auto& option) {
        return option.first.starts_with("csv.") ? !csvOptions.contains(option.first)
                                                : ownJsonOptions.contains(option.first);
    });
    options.try_emplace("format", "csv");
    return options;
}

std::string withOwnConnector(const Definition& definition) {
    const TablePtr& table = definition.table;
    if (table && table->connector().empty()) {
        return createTable(definition, {{"connector", "blackhole"}});
    }
    if (table && table->connector() == "filesystem" && hasLocalRows(*table)) {
        return createTable(definition, optionsKnownToFlink(table->options));
    }
    return definition.text.empty() ? createTable(definition, table->options) : definition.text;
}

}  // namespace planstep::flink
