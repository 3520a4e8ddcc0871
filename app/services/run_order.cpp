#include "app/services/run_order.h"

#include <algorithm>
#include <cmath>

#include "core/plan/operators/operators.h"
#include "core/plan/plan_walk.h"
#include "core/types/text/strings.h"
#include "optimizer/estimates/estimator.h"
#include "optimizer/rules/optional_rules.h"

namespace planstep {
namespace {

/// A smaller one takes no longer than planning again may.
constexpr double hugeCrossJoinRows = 1e6;
constexpr double leastSaving = 10;

Plans crossJoinsIn(const Plan& plan) {
    Plans found;
    forEachNode(plan, [&](const Plan& node, const Path& /*path*/) {
        if (const Join* join = joinOf(*node);
            join != nullptr && join->type == JoinType::Inner && join->condition.isTrue()) {
            found.push_back(node);
        }
    });
    return found;
}

double mostRowsOf(const Plans& joins, Estimator& estimator) {
    double most = 0;
    for (const Plan& join : joins) {
        most = std::max(most, estimator.rows(join));
    }
    return most;
}

}  // namespace

std::optional<ReorderedPlan> reorderedForRun(const Query& query, const Plan& plan, const JobToken& stop) {
    const Options& options = query.settings.options();
    const bool mayReorder = query.mayPlanAgain && options.mode == RuntimeMode::Batch;
    const Plans crossJoins = mayReorder ? crossJoinsIn(plan) : Plans();
    if (crossJoins.empty()) {
        return std::nullopt;
    }
    // What counts is the rows that are there, whatever statistics the plan was made for.
    Query reordered = query;
    reordered.settings.set(std::string(Settings::joinReorderKey), "true");
    for (const TablePtr& table : tablesReadBy(query.plan)) {
        reordered.settings.useMeasuredStatistics(table->name.name);
    }
    const PlanningEnvironment environment = planningEnvironment(reordered, stop);
    Estimator estimator(environment.statistics, environment.options);
    const double rows = mostRowsOf(crossJoins, estimator);
    if (rows < hugeCrossJoinRows) {
        return std::nullopt;
    }
    const auto planIfBetter = [&] {
        const Plan other = optimize(query.plan, planningEnvironment(reordered, stop), Tracing::Off).plan;
        return other && mostRowsOf(crossJoinsIn(other), estimator) * leastSaving <= rows ? other : nullptr;
    };
    std::string remedy = setStatement(Settings::joinReorderKey, "true");
    Plan other = options.joinReorder ? nullptr : planIfBetter();
    if (!other) {
        std::vector<std::string> rules = options.enabledRules;
        rules.push_back(projectBetweenJoinsRule().description.name);
        reordered.settings.set(std::string(Settings::enabledRulesKey), joined(rules));
        remedy += " " + setStatement(Settings::enabledRulesKey, joined(rules));
        other = planIfBetter();
    }
    if (!other) {
        return std::nullopt;
    }
    return ReorderedPlan{
        other,
        {.message = {"Flink's plan has a cross join of about %1 rows. The result comes from the plan that join reorder "
                     "gives, which avoids it.",
                     {arg::text(formatQuantity(std::round(rows)))}},
         .remedy = remedy}};
}

}  // namespace planstep
