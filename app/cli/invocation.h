#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/sql/explain_details.h"
#include "core/sql/script_reader.h"

namespace planstep::cli {

enum class ExitStatus : std::uint8_t { Success = 0, Fault = 1, WrongUsage = 2 };

/// What the command line asks for.
struct Invocation {
    enum class Command : std::uint8_t { Run, Explain, Trace, WhyNot, Verify, Rules };

    /// What follows `flink`.
    struct Flink {
        enum class Command : std::uint8_t { Trace, Explain, WhyNot, Verify, Compare, Run, Export, Agent };

        Command command = Command::Trace;
        std::string home;
        std::string address;
        std::vector<std::string> jars;
        /// Rules in those jars, and where all rules in Java go; empty for where each says.
        std::vector<std::string> ruleClasses;
        std::string phase;
        /// Files of EXPLAIN's text, which stand in for Flink.
        std::vector<std::string> explainFiles;
        std::optional<std::size_t> maxChanges;
        bool keepConverters = false;
        bool stackTrace = false;
    };

    Command command = Command::Run;
    /// In place of `command`.
    std::optional<Flink> flink;
    /// One of the command's formats, or empty for its first.
    std::string format;
    /// What `why-not` or `rules` asks about.
    std::string rule;
    ExplainDetails details;
    bool analyze = false;
    /// Whether CSV goes without the formula guard.
    bool raw = false;
    bool changes = false;
    std::vector<std::string> files;
    /// Given with `-e`.
    std::vector<std::string> scripts;
    sql::Defines defines;
};

/// An exit status when the arguments are wrong or ask for help, which has then been printed.
std::variant<Invocation, ExitStatus> parseArguments(int count, const char* const* arguments);

}  // namespace planstep::cli
