#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "app/flink/java_rule.h"
#include "app/flink/task.h"
#include "core/platform/scratch_folder.h"
#include "core/types/job_token.h"

namespace planstep::flink {

/// What the user has chosen about Flink.
struct FlinkOptions {
    /// Empty for FLINK_HOME.
    std::filesystem::path home;
    /// `host:port` of a session cluster; empty for a Flink inside the probe.
    std::string address;
    /// With connectors, formats and functions.
    std::vector<std::string> jars;
    bool keepConverters = false;
    /// A query without an end is stopped after this many.
    std::size_t maxChanges = 100'000;
    /// Whether a query with an end gives its changelog too.
    bool keepsChanges = false;
    std::vector<JavaRule> rules;
};

enum class Purpose : std::uint8_t { Trace, Explain, Rules, Run };

struct Question {
    Purpose purpose = Purpose::Trace;
    /// For a trace: the rules whose every attempt becomes a step. `*` asks for the declines of all.
    std::vector<std::string> attempts;
    /// For an EXPLAIN: Flink's words, such as `ESTIMATED_COST`.
    std::vector<std::string> details;
};

/// Those that Flink is given for a table.
TableStatistics statisticsFor(Table table, const Settings& settings, const JobToken& stop);

/// The task in the probe's protocol, with a statement for each definition. A run's rows are written to `scratch`.
std::string requestJson(const Task& task, const Question& question, const FlinkOptions& options,
                        const ScratchFolder& scratch, const JobToken& stop);

}  // namespace planstep::flink
