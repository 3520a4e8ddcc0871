#include "core/catalog/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <thread>

#include <limits>
#include "core/catalog/table_statistics.h"
#include "core/platform/machine.h"
#include "core/types/error.h"
#include "core/types/text/strings.h"
#include "core/types/value_text.h"

namespace planstep {
namespace {

constexpr int maxThreads = 1024;

struct Setting {
    SettingInfo info;
    /// Throws `Error` with what the value must be.
    void (*apply)(Options& options, std::string_view value);
};

std::size_t positionAmong(std::string_view word, const std::vector<std::string>& words) {
    const auto found = std::ranges::find_if(words, [&](const auto& each) { return equalsIgnoringCase(each, word); });
    if (found == words.end()) {
        throw Error(say("one of %1", joined(words)));
    }
    return found - words.begin();
}

std::int64_t wholeNumber(std::string_view text) {
    std::int64_t number = 0;
    const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (status != std::errc() || end != text.data() + text.size()) {
        throw Error(say("a whole number"));
    }
    return number;
}

std::size_t memorySize(std::string_view text) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    std::string unit = asciiLower(trimmed(text.substr(digits)));
    if (unit.ends_with('b')) {
        unit.pop_back();
    }
    const std::size_t power = unit.empty() ? 0 : std::string_view("?kmgt").find(unit, 1);
    constexpr std::size_t mostDigits = 18;
    if (digits > 0 && digits <= mostDigits && unit.size() <= 1 && power != std::string_view::npos) {
        const auto count = static_cast<std::size_t>(wholeNumber(text.substr(0, digits)));
        if (count > 0 && count <= (std::size_t{1} << 62U) >> (10 * power)) {
            return count << (10 * power);
        }
    }
    throw Error(say("a size above zero, such as 64mb or 2gb"));
}

std::vector<OperatorType> operatorTypes(std::string_view list) {
    // In the order of OperatorType, and then the word for both hash joins.
    static const std::vector<std::string> words = {
        "ShuffleHashJoin", "BroadcastHashJoin", "SortMergeJoin", "NestedLoopJoin", "HashAgg", "SortAgg", "HashJoin"};
    std::vector<OperatorType> types;
    for (const std::string& word : splitList(list)) {
        if (const std::size_t position = positionAmong(word, words); position + 1 < words.size()) {
            types.push_back(static_cast<OperatorType>(position));
        } else {
            types.insert(types.end(), {OperatorType::ShuffleHashJoin, OperatorType::BroadcastHashJoin});
        }
    }
    return types;
}

template <bool Options::* Member>
Setting flag(std::string_view key) {
    return {{key, Options{}.*Member ? "true" : "false", {"false", "true"}},
            [](Options& options, std::string_view value) {
                options.*Member = positionAmong(value, {"false", "true"}) == 1;
            }};
}

template <std::int64_t Options::* Member>
Setting count(std::string_view key, std::string_view defaultValue) {
    return {{key, defaultValue},
            [](Options& options, std::string_view value) { options.*Member = wholeNumber(value); }};
}

template <std::int64_t Options::* Member>
Setting duration(std::string_view key) {
    return {{key, "0 ms"}, [](Options& options, std::string_view value) {
                const std::optional<std::int64_t> milliseconds = parseDuration(value);
                options.*Member = milliseconds
                                      ? *milliseconds
                                      : throw Error(say("a length of time, such as 500 ms, 5 s, 10 min, 2 h or 7 d"));
            }};
}

ArrivalOrder arrivalOrderOf(std::string_view text) {
    constexpr std::string_view random = "random ";
    constexpr std::string_view first = "first ";
    if (text == "event-time" || text == "in-turn") {
        return {text == "in-turn" ? ArrivalOrder::Kind::InTurn : ArrivalOrder::Kind::EventTime};
    }
    if (text.starts_with(first)) {
        return {.first = splitList(text.substr(first.size()))};
    }
    const auto seed =
        text.starts_with(random) ? parseValue(text.substr(random.size()), DataType::of(TypeId::BigInt)) : std::nullopt;
    if (!seed) {
        throw Error(say("event-time, in-turn, random and a number, or first and a list of tables"));
    }
    return {ArrivalOrder::Kind::Random, static_cast<std::uint64_t>(seed->integer())};
}

const std::vector<Setting>& settings() {
    static const std::vector<Setting> all = {
        {{Settings::runtimeModeKey, "batch", {"batch", "streaming"}},
         [](Options& options, std::string_view value) {
             const bool streaming = positionAmong(value, {"batch", "streaming", "automatic"}) == 1;
             options.mode = streaming ? RuntimeMode::Streaming : RuntimeMode::Batch;
         }},
        flag<&Options::joinReorder>(Settings::joinReorderKey),
        {{"table.exec.disabled-operators", ""},
         [](Options& options, std::string_view value) { options.disabledOperators = operatorTypes(value); }},
        count<&Options::broadcastThreshold>("table.optimizer.join.broadcast-threshold", "1048576"),
        flag<&Options::shuffleByPartialKey>("table.optimizer.shuffle-by-partial-key-enabled"),
        flag<&Options::sortMergeJoinRemovesSort>("table.optimizer.smj.remove-sort-enabled"),
        {{"table.optimizer.semi-anti-join.build-distinct.ndv-ratio", "0.8"},
         [](Options& options, std::string_view value) {
             const std::optional<Value> ratio = parseValue(value, DataType::of(TypeId::Double));
             options.buildDistinctRatio = ratio ? ratio->real() : throw Error(say("a number"));
         }},
        {{"table.optimizer.agg-phase-strategy", "AUTO", {"AUTO", "ONE_PHASE", "TWO_PHASE"}},
         [](Options& options, std::string_view value) {
             options.aggregatePhases =
                 static_cast<AggregatePhases>(positionAmong(value, {"AUTO", "ONE_PHASE", "TWO_PHASE"}));
         }},
        count<&Options::rowsPerLocalAggregate>("table.optimizer.rows-per-local-agg", "1000000"),
        count<&Options::cnfNodesLimit>("table.optimizer.cnf-nodes-limit", "-1"),
        count<&Options::sortDefaultLimit>("table.exec.sort.default-limit", "-1"),
        flag<&Options::rangeSort>("table.exec.range-sort.enabled"),
        flag<&Options::reuseSubplans>("table.optimizer.reuse-sub-plan-enabled"),
        flag<&Options::reuseSources>("table.optimizer.reuse-source-enabled"),
        count<&Options::bushyJoinReorderThreshold>("table.optimizer.bushy-join-reorder-threshold", "12"),
        count<&Options::nullFilterThreshold>("table.optimizer.join.null-filter-threshold", "2000000"),
        flag<&Options::miniBatch>("table.exec.mini-batch.enabled"),
        duration<&Options::miniBatchLatency>("table.exec.mini-batch.allow-latency"),
        count<&Options::miniBatchSize>("table.exec.mini-batch.size", "-1"),
        duration<&Options::stateTtl>("table.exec.state.ttl"),
        flag<&Options::splitsDistinct>("table.optimizer.distinct-agg.split.enabled"),
        {{"table.optimizer.distinct-agg.split.bucket-num", "1024"},
         [](Options& options, std::string_view value) {
             constexpr std::int64_t most = std::numeric_limits<std::int32_t>::max();
             const std::int64_t buckets = wholeNumber(value);
             options.distinctBuckets =
                 buckets >= 1 && buckets <= most ? buckets : throw Error(say("from 1 to %1", most));
         }},
        flag<&Options::incrementalAggregate>("table.optimizer.incremental-agg-enabled"),
        flag<&Options::cdcEventsRepeat>("table.exec.source.cdc-events-duplicate"),
        {{"table.exec.sink.upsert-materialize", "AUTO", {"AUTO", "NONE", "FORCE"}},
         [](Options& options, std::string_view value) {
             options.upsertMaterialize =
                 static_cast<UpsertMaterialize>(positionAmong(value, {"AUTO", "NONE", "FORCE"}));
         }},
        {{"table.optimizer.non-deterministic-update.strategy", "IGNORE", {"IGNORE", "TRY_RESOLVE"}},
         [](Options& options, std::string_view value) {
             options.resolvesNonDeterminism = positionAmong(value, {"IGNORE", "TRY_RESOLVE"}) == 1;
         }},
        {{Settings::timeZoneKey, "UTC"},
         [](Options& options, std::string_view value) {
             const std::optional<TimeZone> zone = value == "default" ? TimeZone() : TimeZone::named(value);
             options.timeZone = zone ? *zone : throw Error(say("a time zone, such as Asia/Shanghai, GMT+08:00 or UTC"));
         }},
        flag<&Options::measureStatistics>(Settings::measureStatisticsKey),
        flag<&Options::checkPlans>(Settings::checkPlansKey),
        flag<&Options::earlyFilters>("planstep.early-filters"),
        {{Settings::arrivalKey, "event-time"},
         [](Options& options, std::string_view value) { options.arrival = arrivalOrderOf(value); }},
        {{"planstep.stream.clock-start", ""},
         [](Options& options, std::string_view value) {
             const std::optional<Value> time = parseValue(value, DataType::of(TypeId::Timestamp, 3));
             options.clockStart = time ? time->integer() : throw Error(say("a time such as 2025-03-01 10:00:00"));
         }},
        {{"planstep.stream.clock-step", "1 ms"},
         [](Options& options, std::string_view value) {
             constexpr std::int64_t day = 86'400'000;
             const std::int64_t step = parseDuration(value).value_or(0);
             options.clockStep = step > 0 && step <= day ? step : throw Error(say("a duration from 1 ms to 1 d"));
         }},
        {{Settings::disabledRulesKey, ""},
         [](Options& options, std::string_view value) { options.disabledRules = splitList(value); }},
        {{Settings::enabledRulesKey, ""},
         [](Options& options, std::string_view value) { options.enabledRules = splitList(value); }},
        {{"planstep.memory-limit", ""},
         [](Options& options, std::string_view value) { options.memoryLimit = memorySize(value); }},
        {{"planstep.threads", ""},
         [](Options& options, std::string_view value) {
             const std::int64_t threads = wholeNumber(value);
             if (threads < 1 || threads > maxThreads) {
                 throw Error(say("from 1 to %1", maxThreads));
             }
             options.threads = static_cast<int>(threads);
         }},
    };
    return all;
}

const Setting* findSetting(std::string_view key) {
    const auto found = std::ranges::find(settings(), key, [](const Setting& setting) { return setting.info.key; });
    return found != settings().end() ? &*found : nullptr;
}

}  // namespace

bool Options::allows(OperatorType type) const {
    return std::ranges::find(disabledOperators, type) == disabledOperators.end();
}

int Options::threadCount() const {
    static const int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    return threads > 0 ? threads : cores;
}

std::size_t Options::memoryBudget() const { return memoryLimit > 0 ? memoryLimit : usableMemory(); }

void Settings::set(const std::string& key, const std::string& value) {
    if (const Setting* setting = findSetting(key)) {
        try {
            setting->apply(options_, trimmed(value));
        } catch (const Error& expected) {
            throw Error(say("'%1' must be %2, not '%3'", key, expected.message(), value));
        }
    } else if (key.starts_with(statisticsPrefix)) {
        checkStatisticSetting(key, value);
    } else if (key.starts_with("planstep.") && !key.starts_with(eventsPrefix)) {
        std::vector<std::string> keys;
        for (const Setting& known : settings()) {
            keys.emplace_back(known.info.key);
        }
        throw Error(say("unknown setting '%1'%2", key, didYouMean(key, keys)));
    }
    entries_[key] = value;
}

void Settings::reset(const std::string& key) {
    entries_.erase(key);
    options_ = {};
    for (const auto& [name, value] : entries_) {
        if (const Setting* setting = findSetting(name)) {
            setting->apply(options_, trimmed(value));
        }
    }
}

void Settings::useMeasuredStatistics(const std::string& table) {
    const std::string prefix = fmt::format("{}{}.", statisticsPrefix, table);
    std::erase_if(entries_, [&](const auto& entry) { return entry.first.starts_with(prefix); });
    analyzedTables_.push_back(table);
}

bool Settings::measures(const std::string& table) const {
    return options_.measureStatistics || std::ranges::find(analyzedTables_, table) != analyzedTables_.end();
}

std::vector<SettingInfo> knownSettings() {
    std::vector<SettingInfo> infos;
    for (const Setting& setting : settings()) {
        infos.push_back(setting.info);
    }
    return infos;
}

std::optional<std::int64_t> parseDuration(std::string_view text) {
    static constexpr std::pair<std::string_view, std::int64_t> units[] = {
        {",ms,milli,millis,millisecond,milliseconds,,", 1},
        {",s,sec,secs,second,seconds,", 1'000},
        {",m,min,mins,minute,minutes,", 60'000},
        {",h,hour,hours,", 3'600'000},
        {",d,day,days,", 86'400'000}};
    constexpr std::size_t mostDigits = 11;
    text = trimmed(text);
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    const std::string unit = "," + asciiLower(trimmed(text.substr(digits))) + ",";
    for (const auto& [names, milliseconds] : units) {
        if (digits > 0 && digits <= mostDigits && std::ranges::count(unit, ',') == 2 &&
            names.find(unit) != std::string_view::npos) {
            return wholeNumber(text.substr(0, digits)) * milliseconds;
        }
    }
    return std::nullopt;
}

std::string setStatement(std::string_view key, std::string_view value) {
    return fmt::format("SET {} = {};", enquoted(key, '\''), enquoted(value, '\''));
}

}  // namespace planstep
