#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "optimizer/rules/aggregate/aggregate_project_merge.h"
#include "optimizer/rules/aggregate_rewriting.h"
#include "optimizer/rules/cost_choice.h"
#include "optimizer/rules/logical_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

RuleDescription describe(Pattern pattern) {
    return {.name = "FlinkAggregateProjectMergeRule",
            .className = "org.apache.flink.table.planner.plan.rules.logical.FlinkAggregateProjectMergeRule",
            .pattern = std::move(pattern),
            .summary =
                "Lets an Aggregate read the input of a Project that only picks columns, unless the narrower "
                "rows are worth the Project's cost.",
            .whySafe = "The Aggregate reads the same values from other positions.",
            .declines =
                "The Aggregate has grouping sets over two copies of a column, or reads a value that the Project "
                "computes, or the result would cost "
                "more. At equal cost it declines if the Project drops columns, or there are grouping sets or a call "
                "has DISTINCT.",
            .variables =
                RuleVariables{{"newGroupSet", "the group keys, as columns of the Project's input"}} + costVariables(),
            .example = "SELECT quantity, MAX(order_id), MAX(product_id) FROM order_items GROUP BY quantity;"};
}

/// Flink settles on the merged form only where the Project drops nothing, and no DISTINCT is left to expand.
Tie tieFor(const Node& node) {
    const bool narrows = node.input()->width() < node.input()->input()->width();
    return narrows || hasDistinctCall(node.to<Aggregate>()) || !isPlainGroupBy(node.to<Aggregate>()) ? Tie::Decline
                                                                                                     : Tie::Fire;
}

RuleOutcome mergePermutation(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    RuleOutcome outcome = mergeProjectIntoAggregate(node, notes);
    const auto* merged = std::get_if<Rewritten>(&outcome);
    const bool readsAll = std::ssize(columnsRead(node.input()->expressions())) == node.input()->input()->width();
    if (merged != nullptr &&
        (!readsAll || tieFor(node) == Tie::Decline || merged->plan->kind() != NodeKind::Aggregate)) {
        return Declined{{"the Project does more than move columns, or the result would need one of its own"}};
    }
    return outcome;
}

Pattern aggregateOverProject() { return {NodeKind::Aggregate, {{NodeKind::Project}}}; }

}  // namespace

RuleOutcome mergeProjectIntoAggregate(const Node& node, Notes& notes) {
    const auto& aggregate = node.to<Aggregate>();
    const auto& project = node.input()->to<Project>();
    const Fields& input = project.input()->fields();
    std::vector<int> read = aggregate.keys;
    for (const AggregateCall& call : aggregate.calls) {
        std::ranges::copy(columnsReadBy(call), std::back_inserter(read));
    }
    for (const int column : read) {
        if (!project.outputs[column].isColumn()) {
            return Declined{{"the Aggregate needs %1, which the Project computes",
                             {arg::expression(project.outputs[column], input)}}};
        }
    }

    const auto source = [&](int column) { return project.outputs[column].index(); };
    std::vector<int> sources;
    std::ranges::transform(aggregate.keys, std::back_inserter(sources), source);
    Aggregate merged{.keys = sortedSet(sources)};
    if (!aggregate.groupsIfEmpty.empty() || (!aggregate.groupingSets.empty() && merged.keys.size() < sources.size())) {
        return Declined{
            {"the Aggregate's grouping sets tell apart columns that the Project makes, or have been expanded"}};
    }
    for (std::vector<int> set : aggregate.groupingSets) {
        std::ranges::transform(set, set.begin(), source);
        merged.groupingSets.push_back(sortedSet(std::move(set)));
    }
    std::ranges::sort(merged.groupingSets, groupingSetPrecedes);
    notes.record("newGroupSet", merged.keys, project);
    std::vector<int> columns;
    columns.reserve(node.fields().size());
    for (const int key : sources) {
        columns.push_back(positionIn(merged.keys, key));
    }
    for (const AggregateCall& call : aggregate.calls) {
        columns.push_back(static_cast<int>(merged.keys.size() + merged.calls.size()));
        merged.calls.push_back(renumber(call, source));
    }
    const Plan plan = makeNode(std::move(merged), project.inputs());
    return Rewritten{deliverAs(plan, columnsOf(plan->fields(), columns), node.fields()),
                     {"Removed the projection of %1; the Aggregate reads what it needs directly.",
                      {arg::expressions(project.outputs, input)}}};
}

const Rule& aggregateProjectMergeRule() {
    static const Rule rule{
        describe(aggregateOverProject()), [](const Node& node, Notes& notes, const PlanningContext& context) {
            return keepIfCheaper(mergeProjectIntoAggregate(node, notes), node, tieFor(node), notes, context);
        }};
    return rule;
}

const Rule& aggregatePermutationMergeRule() {
    static const Rule rule{describe(aggregateOverProject()), mergePermutation};
    return rule;
}

const Rule& aggregateProjectMergeBelowCalcRule() {
    static const Rule rule{describe({std::nullopt, {aggregateOverProject()}}),
                           [](const Node& node, Notes& notes, const PlanningContext& context) {
                               return rewriteBelowCalc(node, mergeProjectIntoAggregate, Tie::Decline, notes, context);
                           }};
    return rule;
}

}  // namespace planstep
