#include "core/catalog/table_statistics.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/types/error.h"
#include "core/types/text/strings.h"
#include "core/types/value_text.h"

namespace planstep {
namespace {

const std::vector<std::string> columnStatisticNames = {"ndv", "nulls", "min", "max", "avg-len", "max-len"};

bool isUnknown(std::string_view value) { return equalsIgnoringCase(trimmed(value), "unknown"); }

std::optional<double> quantity(std::string_view key, std::string_view value) {
    if (isUnknown(value)) {
        return std::nullopt;
    }
    const std::optional<Value> number = parseValue(value, DataType::of(TypeId::Double));
    if (!number || !std::isfinite(number->real()) || number->real() < 0) {
        throw Error(say("'%1' must be a number that is not negative, or 'unknown', not '%2'", key, value));
    }
    return number->real();
}

Value bound(std::string_view key, std::string_view value, const DataType& type) {
    if (isUnknown(value) || type.isString()) {
        return {};
    }
    std::optional<Value> parsed = parseValue(value, type);
    if (!parsed && type.isNumber()) {
        parsed = parseValue(value, DataType::of(TypeId::Double));
    }
    if (!parsed) {
        throw Error(say("'%1' must be a value of type %2, not '%3'", key, sqlName(type), value));
    }
    return *parsed;
}

void setColumnStatistic(const Table& table, std::string_view key, std::string_view columnAndName,
                        std::string_view value, TableStatistics& statistics) {
    const std::size_t dot = columnAndName.rfind('.');
    const std::string_view columnName = columnAndName.substr(0, dot);
    const std::string_view name = columnAndName.substr(dot + 1);
    auto field = std::ranges::find(table.fields, columnName, &Field::name);
    if (field == table.fields.end()) {
        field = std::ranges::find_if(table.fields,
                                     [&](const Field& each) { return equalsIgnoringCase(each.name, columnName); });
    }
    if (field == table.fields.end()) {
        throw Error(say("the setting '%1' names a column that table '%2' lacks%3", key, table.name.name,
                        didYouMean(columnName, namesOf(table.fields))));
    }
    ColumnStatistics& column = statistics.columns[field - table.fields.begin()];
    column.origin = StatisticsOrigin::SetByUser;
    if (name == "ndv") {
        column.distinct = quantity(key, value);
    } else if (name == "nulls") {
        column.nulls = quantity(key, value);
    } else if (name == "avg-len") {
        column.averageLength = quantity(key, value);
    } else if (name == "max-len") {
        column.maxLength = quantity(key, value);
    } else {
        (name == "min" ? column.min : column.max) = bound(key, value, field->type);
    }
}

}  // namespace

TableStatistics statisticsInUse(const Table& table, const Settings& settings, const JobToken& stop,
                                const std::optional<ColumnNames>& columns) {
    const std::string prefix = fmt::format("{}{}.", Settings::statisticsPrefix, table.name.name);
    const auto& entries = settings.entries();

    TableStatistics statistics;
    if (const auto rows = entries.find(prefix + "rows"); rows != entries.end()) {
        statistics.rows = quantity(rows->first, rows->second);
        statistics.origin = statistics.rows ? StatisticsOrigin::SetByUser : StatisticsOrigin::Unknown;
    } else if (settings.measures(table.name.name) && table.source) {
        const LoadOptions options{.threads = settings.options().threadCount(), .stop = stop};
        statistics = columns ? table.source->statisticsWith(*columns, options) : table.source->statistics(options);
    }
    statistics.columns.resize(table.fields.size());

    for (auto entry = entries.lower_bound(prefix); entry != entries.end() && entry->first.starts_with(prefix);
         ++entry) {
        const std::string_view rest = std::string_view(entry->first).substr(prefix.size());
        if (rest != "rows" && !rest.ends_with(".rows") && rest.find('.') != std::string_view::npos) {
            setColumnStatistic(table, entry->first, rest, entry->second, statistics);
        }
    }
    return statistics;
}

void checkStatisticSetting(std::string_view key, std::string_view value) {
    const std::vector<std::string> parts = splitList(key.substr(Settings::statisticsPrefix.size()), '.');
    const bool isRowCount = parts.size() >= 2 && parts.back() == "rows";
    const bool isOfColumn = parts.size() >= 3 && std::ranges::count(columnStatisticNames, parts.back()) > 0;
    if (!isRowCount && !isOfColumn) {
        throw Error(say("unknown setting '%1': a statistic is %2TABLE.rows, or %2TABLE.COLUMN. and one of %3", key,
                        Settings::statisticsPrefix, joined(columnStatisticNames)));
    }
    if (parts.back() != "min" && parts.back() != "max") {
        quantity(key, value);
    }
}

}  // namespace planstep
