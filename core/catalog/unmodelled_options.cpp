#include "core/catalog/unmodelled_options.h"

#include <algorithm>
#include <array>

#include "core/types/error.h"
#include "core/types/text/strings.h"

namespace planstep {
namespace {

struct Option {
    std::string_view key;
    /// The value with which Flink does as planstep does, if there is one.
    std::string_view modelledValue;
};

/// Those that can change Flink's optimized plan, or its rows.
constexpr auto significantOptions = std::to_array<Option>({
    {"table.builtin-catalog-name", "default_catalog"},
    {"table.builtin-database-name", "default_database"},
    {"table.column-expansion-strategy"},
    {"table.dynamic-table-options.enabled", "true"},
    {"table.exec.async-lookup.buffer-capacity", "100"},
    {"table.exec.async-lookup.output-mode", "ORDERED"},
    {"table.exec.async-lookup.timeout"},
    {"table.exec.deduplicate.insert-update-after-sensitive-enabled", "true"},
    {"table.exec.deduplicate.mini-batch.compact-changes-enabled", "false"},
    {"table.exec.emit.allow-lateness"},
    {"table.exec.emit.early-fire.delay"},
    {"table.exec.emit.early-fire.enabled", "false"},
    {"table.exec.emit.late-fire.delay"},
    {"table.exec.emit.late-fire.enabled", "false"},
    {"table.exec.legacy-cast-behaviour", "DISABLED"},
    {"table.exec.sink.not-null-enforcer", "ERROR"},
    {"table.exec.sink.type-length-enforcer", "IGNORE"},
    {"table.exec.source.idle-timeout"},
    {"table.optimizer.dynamic-filtering.enabled", "false"},
    {"table.optimizer.reuse-optimize-block-with-digest-enabled", "false"},
    {"table.optimizer.runtime-filter.enabled", "false"},
    {"table.optimizer.runtime-filter.max-build-data-size"},
    {"table.optimizer.runtime-filter.min-filter-ratio", "0.5"},
    {"table.optimizer.runtime-filter.min-probe-data-size"},
    {"table.optimizer.source.aggregate-pushdown-enabled", "false"},
    {"table.optimizer.source.predicate-pushdown-enabled", "true"},
    {"table.optimizer.source.report-statistics-enabled", "false"},
    {"table.optimizer.sql2rel.project-merge.enabled", "false"},
    {"table.optimizer.union-all-as-breakpoint-enabled", "true"},
    {"table.sql-dialect", "default"},
});

/// Those that only tune how a job is built and run. One that ends in a dot stands for all that begin so.
constexpr auto tuningOptions = std::to_array<std::string_view>({
    "table.catalog-modification.listeners",
    "table.catalog-store.",
    "table.display.max-column-width",
    "table.dml-sync",
    "table.exec.async-scalar.",
    "table.exec.dynamic-filtering.threshold",
    "table.exec.interval-join.min-cleanup-interval",
    "table.exec.legacy-transformation-uids",
    "table.exec.local-hash-agg.adaptive.",
    "table.exec.operator-fusion-codegen.enabled",
    "table.exec.rank.topn-cache-size",
    "table.exec.resource.default-parallelism",
    "table.exec.resource.external-buffer-memory",
    "table.exec.resource.hash-agg.memory",
    "table.exec.resource.hash-join.memory",
    "table.exec.resource.sort.memory",
    "table.exec.shuffle-mode",
    "table.exec.simplify-operator-name-enabled",
    "table.exec.sink.keyed-shuffle",
    "table.exec.sink.rowtime-inserter",
    "table.exec.sort.async-merge-enabled",
    "table.exec.sort.max-num-file-handles",
    "table.exec.spill-compression.block-size",
    "table.exec.spill-compression.enabled",
    "table.exec.uid.format",
    "table.exec.uid.generation",
    "table.exec.window-agg.buffer-size-limit",
    "table.generated-code.max-length",
    "table.generated-code.max-members",
    "table.optimizer.multiple-input-enabled",
    "table.plan.compile.catalog-objects",
    "table.plan.force-recompile",
    "table.plan.restore.catalog-objects",
    "table.resources.download-dir",
    "table.rtas-ctas.atomicity-enabled",
});

bool isTuning(std::string_view key) {
    return std::ranges::any_of(tuningOptions, [&](std::string_view option) {
        return option.ends_with('.') ? key.starts_with(option) : key == option;
    });
}

std::vector<std::string> modelledKeys() {
    std::vector<std::string> keys;
    std::ranges::transform(knownSettings(), std::back_inserter(keys),
                           [](const SettingInfo& setting) { return std::string(setting.key); });
    return keys;
}

std::vector<std::string> allKeys() {
    std::vector<std::string> keys = modelledKeys();
    keys.insert(keys.end(), tuningOptions.begin(), tuningOptions.end());
    for (const Option& option : significantOptions) {
        keys.emplace_back(option.key);
    }
    return keys;
}

}  // namespace

std::vector<UnmodelledOption> unmodelledOptions(const Settings& settings) {
    static const std::vector<std::string> modelled = modelledKeys();
    std::vector<UnmodelledOption> found;
    for (const auto& [key, value] : settings.entries()) {
        if (!asciiLower(key).starts_with("table.") || isTuning(key) ||
            std::ranges::find(modelled, key) != modelled.end()) {
            continue;
        }
        const auto* option = std::ranges::find(significantOptions, key, &Option::key);
        if (option == significantOptions.end()) {
            found.push_back({key, false, nearestName(key, allKeys())});
        } else if (!equalsIgnoringCase(trimmed(value), option->modelledValue)) {
            found.push_back({key});
        }
    }
    return found;
}

}  // namespace planstep
