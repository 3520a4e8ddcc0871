#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/catalog/catalog.h"
#include "core/catalog/settings.h"
#include "core/trace/nodes.h"
#include "core/types/message.h"

/// The record of one query's planning, by either planner.
namespace planstep::trace {

struct Script {
    std::string name;
    std::string text;

    bool operator==(const Script&) const = default;
};

struct ByteSize {
    double bytes = 0;

    bool operator==(const ByteSize&) const = default;
};
struct NodeRef {
    NodeId id = 0;

    bool operator==(const NodeRef&) const = default;
};
struct TextTable {
    std::vector<std::string> header;
    std::vector<std::vector<std::string>> rows;

    bool operator==(const TextTable&) const = default;
};
using Expressions = std::vector<Expression>;
using ColumnList = std::vector<ColumnRef>;
/// Sets of columns that must be equal, each in the order that the rule walks it.
using ColumnGroups = std::vector<ColumnList>;

using VariableValue = std::variant<bool, double, ByteSize, std::string, Expression, Expressions, ColumnList,
                                   ColumnGroups, Formula, NodeRef, TextTable>;

/// A stage begins, or a variable gets a value.
struct Event {
    std::string name;
    /// Absent for a stage.
    std::optional<VariableValue> value;

    bool isStage() const { return !value; }
    bool operator==(const Event&) const = default;
};

/// A line of its source that a rule reached.
struct CodeLine {
    /// A position in `Trace::sourceFiles`.
    int file = 0;
    int line = 0;
    /// How many calls lie between it and the rule's entry.
    int depth = 0;
    /// The number of the step's events before it. Those from there up to the next line's are its work.
    int eventsBefore = 0;

    bool operator==(const CodeLine&) const = default;
};

enum class StepKind : std::uint8_t {
    Firing,       ///< a rule replaced a subtree
    Rewrite,      ///< a pass over the whole plan
    Alternative,  ///< a rule offered a physical form of a node
    Choice,       ///< cost picked among a node's alternatives
    Declined,     ///< a rule left a node alone
    Failure,      ///< a rule threw
};

/// Why a rule that did not decline still took no step.
enum class Miss : std::uint8_t {
    Operands,  ///< they did not match, so it was never called
    NoChange,  ///< its result equals what it was given
    Unshown,   ///< its result is of a kind that the trace leaves out
};

/// What the physical search adds to a step.
struct Search {
    /// The logical node in question; steps with the same one belong together.
    NodeId subject = 0;
    /// What its parent demands of it: `any`, `hash[id]`.
    std::string demand;
    /// Of an alternative, or of a choice's winner. The total is absent if no plan was found for the inputs.
    std::optional<Cost> ownCost;
    std::optional<Cost> totalCost;
    bool chosen = false;
    /// The first part in which this alternative and the winner differ, or a choice's winner and runner-up:
    /// `cpu`, `memory, network and io`, `rows`, or `order` on a tie.
    std::string decidedBy;

    bool operator==(const Search&) const = default;
};

struct Step {
    StepKind kind = StepKind::Firing;
    std::string phase;
    std::string rule;
    /// Whole plans, both runnable. For an alternative, `after` has it in place of the subject.
    NodeId before = 0;
    NodeId after = 0;
    /// The places of the nodes that the rule matched, in `before`; the first is the top of its pattern.
    std::vector<Path> matched;
    /// The places of the new subtrees' roots, in `after`.
    std::vector<Path> produced;
    /// What it did to this query, or why it declined.
    Message sentence;
    std::vector<Event> events;
    std::optional<Search> search;
    /// In the order in which they were reached; none if the planner does not record them.
    std::vector<CodeLine> lines;
    /// Flink turns to another part of the job, so `before` and `after` need not give the same rows.
    bool changesSubject = false;
    /// Of a declined step, unless it was the rule's own code that declined.
    std::optional<Miss> miss;

    bool operator==(const Step&) const = default;
};

/// What the reader of a trace needs to know of a rule that appears in it.
struct RuleInfo {
    std::string name;
    std::vector<std::string> formerNames;
    std::string summary;
    /// False for planstep's own rules.
    bool isFlinks = true;
    /// From a file of the user's. Like Flink's, it is on unless a setting turns it off.
    bool isUsers = false;

    bool isOnByDefault() const { return isFlinks || isUsers; }
    /// By its name or a former one, in any letter case.
    bool isCalled(std::string_view word) const;
    bool isActive(const Options& options) const;
    bool operator==(const RuleInfo&) const = default;
};

struct Notice {
    Message message;
    /// A SET statement that acts on it, or empty.
    std::string remedy;
    /// Whether it names a setting that the plan was made without.
    bool ignoresSetting = false;

    bool operator==(const Notice&) const = default;
};

struct ScanStatistics {
    TablePtr table;
    /// As those of a `Scan`.
    std::optional<std::vector<int>> partitions;
    TableStatistics statistics;

    bool operator==(const ScanStatistics& other) const;
};

/// What the planning rested on, besides the query.
struct Basis {
    /// The tables and views that the query may name. They hold no rows once the trace is saved.
    Catalog catalog;
    std::map<std::string, std::string> settings;
    std::vector<ScanStatistics> statistics;

    /// What the settings come to. One that this version does not take is left out.
    Options options() const;

    /// Tables and views count by their names.
    bool operator==(const Basis& other) const;
};

/// Flink's last phase, which goes on from the final plan to the operators that it runs.
inline constexpr std::string_view executionPlanPhase = "execution_plan";

struct Trace {
    /// The planner that was recorded: `planstep 0.1.0`.
    std::string planner;
    std::vector<Script> scripts;
    std::optional<Place> query;
    std::vector<std::string> columnNames;
    bool streaming = false;
    /// All phases that ran, in order, also those that changed nothing.
    std::vector<std::string> phases;
    std::vector<RuleInfo> rules;
    Nodes nodes;
    NodeId firstPlan = 0;
    std::vector<Step> steps;
    /// Absent when planning failed.
    std::optional<NodeId> finalPlan;
    std::string failure;
    std::vector<Notice> notices;
    Basis basis;
    /// Of the rules, by their package: `org/apache/calcite/rel/rules/FilterJoinRule.java`.
    std::vector<std::string> sourceFiles;
    /// The texts of those that are the user's, under the same names.
    std::vector<Script> ruleSources;

    bool isOfUsersRule(const Step& step) const;
    bool isFromFlink() const { return planner.starts_with("Flink"); }
    bool operator==(const Trace&) const = default;
};

}  // namespace planstep::trace
