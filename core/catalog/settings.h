#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <optional>
#include "core/types/time/time_zone.h"

namespace planstep {

enum class RuntimeMode : std::uint8_t { Batch, Streaming };
enum class AggregatePhases : std::uint8_t { Auto, OnePhase, TwoPhase };

enum class UpsertMaterialize : std::uint8_t { Auto, None, Force };

/// The words of `table.exec.disabled-operators`; `HashJoin` stands for the first two.
enum class OperatorType : std::uint8_t {
    ShuffleHashJoin,
    BroadcastHashJoin,
    SortMergeJoin,
    NestedLoopJoin,
    HashAgg,
    SortAgg,
};

/// In which order the events of different tables arrive.
struct ArrivalOrder {
    enum class Kind : std::uint8_t { EventTime, InTurn, Random };

    Kind kind = Kind::EventTime;
    std::uint64_t seed = 0;
    /// Tables that arrive whole, one after another, before the rest.
    std::vector<std::string> first;
};

/// How a stream is run. Lengths of time are in milliseconds.
struct StreamOptions {
    ArrivalOrder arrival;
    /// As an instant in microseconds; when the run begins if absent.
    std::optional<std::int64_t> clockStart;
    /// With each event.
    std::int64_t clockStep = 1;
    /// 0 for none.
    std::int64_t stateTtl = 0;
};

/// The settings that planstep acts on, with Flink's defaults. settings.cpp has their keys.
struct Options {
    RuntimeMode mode = RuntimeMode::Batch;
    std::vector<OperatorType> disabledOperators;
    std::int64_t broadcastThreshold = 1'048'576;
    bool shuffleByPartialKey = false;
    bool sortMergeJoinRemovesSort = false;
    double buildDistinctRatio = 0.8;
    AggregatePhases aggregatePhases = AggregatePhases::Auto;
    std::int64_t rowsPerLocalAggregate = 1'000'000;
    std::int64_t cnfNodesLimit = -1;
    std::int64_t sortDefaultLimit = -1;
    bool rangeSort = false;
    bool reuseSubplans = true;
    bool reuseSources = true;
    bool joinReorder = false;
    std::int64_t bushyJoinReorderThreshold = 12;
    std::int64_t nullFilterThreshold = 2'000'000;
    TimeZone timeZone;

    bool miniBatch = false;
    /// In milliseconds, as is `stateTtl`; 0 for none.
    std::int64_t miniBatchLatency = 0;
    std::int64_t miniBatchSize = -1;
    std::int64_t stateTtl = 0;
    bool splitsDistinct = false;
    std::int64_t distinctBuckets = 1'024;
    bool incrementalAggregate = true;
    bool cdcEventsRepeat = false;
    UpsertMaterialize upsertMaterialize = UpsertMaterialize::Auto;
    bool resolvesNonDeterminism = false;

    bool measureStatistics = true;
    std::vector<std::string> disabledRules;
    std::vector<std::string> enabledRules;
    /// In bytes; 0 for half of the machine's memory.
    std::size_t memoryLimit = 0;
    /// 0 for all cores.
    int threads = 0;
    bool earlyFilters = true;
    ArrivalOrder arrival;
    /// In local time.
    std::optional<std::int64_t> clockStart;
    std::int64_t clockStep = 1;
    /// Whether to check the plan after every firing, and name the rule that broke it.
    bool checkPlans = false;

    bool allows(OperatorType type) const;
    int threadCount() const;
    std::size_t memoryBudget() const;
};

/// What SET statements have set. Keys that are not planstep's to judge are kept, for real Flink.
class Settings {
public:
    static constexpr std::string_view runtimeModeKey = "execution.runtime-mode";
    static constexpr std::string_view measureStatisticsKey = "planstep.measure-statistics";
    static constexpr std::string_view joinReorderKey = "table.optimizer.join-reorder-enabled";
    static constexpr std::string_view timeZoneKey = "table.local-time-zone";
    static constexpr std::string_view disabledRulesKey = "planstep.rules.disabled";
    static constexpr std::string_view enabledRulesKey = "planstep.rules.enabled";
    static constexpr std::string_view checkPlansKey = "planstep.check-plans";
    static constexpr std::string_view arrivalKey = "planstep.stream.arrival";
    static constexpr std::string_view eventsPrefix = "planstep.events.";
    static constexpr std::string_view statisticsPrefix = "planstep.stats.";

    /// Throws `Error`, and changes nothing, for a bad value or an unknown key under `planstep.`.
    void set(const std::string& key, const std::string& value);
    void reset(const std::string& key);

    /// For ANALYZE TABLE: forgets the statistics set for the table, and has it measured in any case.
    void useMeasuredStatistics(const std::string& table);
    bool measures(const std::string& table) const;

    const Options& options() const { return options_; }
    const std::map<std::string, std::string, std::less<>>& entries() const { return entries_; }

private:
    std::map<std::string, std::string, std::less<>> entries_;
    Options options_;
    std::vector<std::string> analyzedTables_;
};

/// A setting that planstep acts on, other than a statistic.
struct SettingInfo {
    std::string_view key;
    std::string_view defaultValue;
    /// The words that it takes, if they are few.
    std::vector<std::string> choices;
};
std::vector<SettingInfo> knownSettings();

/// The milliseconds in `5 s`, `20min` or `1 d`, as Flink's options write them. Nothing for other text.
std::optional<std::int64_t> parseDuration(std::string_view text);

/// `SET 'key' = 'value';`, with both quoted.
std::string setStatement(std::string_view key, std::string_view value);

}  // namespace planstep
