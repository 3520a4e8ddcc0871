#include "app/services/notices/query_notices.h"

#include <algorithm>

#include "core/catalog/unmodelled_options.h"
#include "core/plan/operators/tables/statement_set.h"
#include "core/plan/plan_tables.h"

namespace planstep {
namespace {

bool isStream(const TablePtr& table) { return table->watermark || table->connector().ends_with("kafka"); }

trace::Notice noticeOf(const UnmodelledOption& option, const Settings& settings) {
    const auto key = arg::code(option.key);
    if (option.isFlinks) {
        return {.message = {"planstep does not model the option %1. With it, Flink's plan or rows may differ.", {key}},
                .ignoresSetting = true};
    }
    if (option.nearestKey.empty()) {
        return {.message = {"Flink 1.20 has no option %1, and planstep ignores it.", {key}}, .ignoresSetting = true};
    }
    return {.message = {"Flink 1.20 has no option %1, and planstep ignores it. Did you mean %2?",
                        {key, arg::code(option.nearestKey)}},
            .remedy = setStatement(option.nearestKey, settings.entries().at(option.key)),
            .ignoresSetting = true};
}

}  // namespace

std::vector<trace::Notice> noticesFor(const Plan& plan, const Catalog& catalog, const Settings& settings) {
    std::vector<trace::Notice> notices;
    const std::vector<TablePtr> tables = tablesReadBy(plan);
    const auto stream = std::ranges::find_if(tables, isStream);
    if (stream != tables.end() && !settings.entries().contains(Settings::runtimeModeKey)) {
        notices.push_back({{"%1 looks like a stream. planstep plans in batch mode unless told otherwise, and Flink in "
                            "streaming mode.",
                            {arg::table((*stream)->name.name)}},
                           setStatement(Settings::runtimeModeKey, "streaming")});
    }
    if (const Node& top = *shownStatement(plan); top.kind() == NodeKind::Sink && !tableOf(top)->connector().empty()) {
        notices.push_back({{"Nothing is written to %1: running this statement shows the rows that it would get.",
                            {arg::table(tableOf(top)->name.name)}}});
    }
    for (const UnmodelledOption& option : unmodelledOptions(settings)) {
        notices.push_back(noticeOf(option, settings));
    }
    for (const auto& [key, value] : settings.entries()) {
        const auto isAbout = [&](const TablePtr& table) {
            return std::string_view(key).substr(Settings::statisticsPrefix.size()).starts_with(table->name.name + ".");
        };
        if (key.starts_with(Settings::statisticsPrefix) && std::ranges::none_of(catalog.tables(), isAbout)) {
            notices.push_back({{"The setting %1 names no table, and has no effect.", {arg::code(key)}}});
            break;
        }
    }
    return notices;
}

}  // namespace planstep
