#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/catalog/catalog.h"
#include "core/catalog/settings.h"
#include "core/plan/plan_tables.h"
#include "core/types/job_token.h"
#include "executor/execute.h"
#include "optimizer/optimize.h"

namespace planstep {

/// A bound query with the settings in force where it stands: all that planning and running need.
struct Query {
    /// The plan as written.
    Plan plan;
    std::vector<std::string> columnNames;
    Settings settings;
    SourceSpan span;
    /// About this query and its script; planning adds its own.
    std::vector<trace::Notice> notices;
    /// What its names were bound in.
    Catalog catalog;
    /// Whether a run may fall back on a second plan from the built-in planner. Not so for Flink's plans or saved ones.
    bool mayPlanAgain = true;
    std::shared_ptr<const RuleCatalog> rules = builtInRules();
    /// A sentence for each thing in it that Flink lacks.
    std::vector<Message> beyondFlink;
    /// If set, planning measures only these columns of its tables.
    std::optional<ColumnNames> measuredColumns;
};

/// For a query whose estimates nobody will see: measures only the columns that it mentions, and nothing if its plan
/// leaves no choice to make.
void measureSparingly(Query& query, const ColumnNames& mentioned);

/// `planstep 0.1.0`.
std::string programVersion();

PlanningEnvironment planningEnvironment(const Query& query, const JobToken& stop = {});
/// For calling rules again on the plans of a trace, with the statistics that it was made with.
PlanningEnvironment replayEnvironment(const Query& query, const trace::Trace& trace, const JobToken& stop = {});
ExecutionOptions executionOptions(const Settings& settings, const JobToken& stop = {});

/// A failure to plan is in the result, beside the trace up to that point.
Optimized planQuery(const Query& query, Tracing tracing, const JobToken& stop = {});

struct QueryRun : Execution {
    /// Why the rows come from another plan than the one given, if they do. There is then no profile.
    std::optional<trace::Notice> detour;
    /// That plan, if its joins are in another order.
    Plan reordered;
};

/// What a run gives besides its rows.
enum class RunDetail : std::uint8_t { Rows, Changes, Steps };

/// Runs `plan`, which is any step's whole plan for `query`. The rows get the query's column names and time zone.
QueryRun runPlan(const Query& query, const Plan& plan, const JobToken& stop = {}, RunDetail detail = RunDetail::Rows);
/// The same for the final plan, where only the rows matter: it may take the joins in another order.
QueryRun runForRows(const Query& query, const Plan& finalPlan, const JobToken& stop = {});
/// Runs a part of such a plan. The rows keep their own names.
QueryRun runSubtree(const Query& query, const Plan& subtree, const JobToken& stop = {});

}  // namespace planstep
