#include <utility>

#include "core/plan/plan_walk.h"
#include "core/types/error.h"
#include "optimizer/phases/phases.h"
#include "optimizer/rules/heuristic_rules.h"
#include "optimizer/rules/optional_rules.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/subquery/subquery_rules.h"
#include "optimizer/rules/wording.h"
#include "optimizer/subqueries/decorrelator.h"

namespace planstep {
namespace {

RuleSet walked(std::vector<const Rule*> rules, RuleSet::Walk walk = RuleSet::Walk::BottomUp) {
    return {.mode = RuleSet::Mode::Sequence, .rules = std::move(rules), .walk = walk};
}

/// Throws for a `FOR SYSTEM_TIME AS OF` that has not become the right input of a join.
Plan refuseUnplannedLookups(const Plan& plan, PlanningContext& context) {
    refuseTemporalJoinsLeftBy(correlateToTemporalJoinRule(), plan, context);
    forEachNode(plan, [&](const Plan& node, const Path& path) {
        const auto* snapshot = node->as<Snapshot>();
        if (snapshot == nullptr) {
            return;
        }
        if (path.empty() || path.back() != 1 ||
            nodeAt(plan, {path.begin(), path.end() - 1})->kind() != NodeKind::Join) {
            const Message refusal{
                "the lookup in %1 cannot be planned: its ON condition holds a subquery, or %2 is disabled",
                {arg::tables(*node), arg::rule(correlateToLookupJoinRule().description.name)}};
            throw Error(refusal, snapshot->period.span());
        }
    });
    return plan;
}

std::vector<const Rule*> preparatoryPushDowns() {
    return {&filterJoinBeforeDecorrelationRule(), &filterProjectTransposeRule(), &filterCorrelateRule()};
}

std::vector<const Rule*> closingPushDowns() {
    return {&filterIntoJoinAfterDecorrelationRule(), &joinConditionPushAfterDecorrelationRule()};
}

Plan decorrelate(const Plan& input, PlanningContext& context) {
    if (correlatesInnermostFirst(input).empty()) {
        return input;
    }
    Plan plan = applyRules(input, walked({&removeSingleAggregateRule()}, RuleSet::Walk::DepthFirst), context);
    for (const Path& path : correlatesInnermostFirst(plan)) {
        plan = applyRuleAt(plan, path, adjustProjectForCountAggregateRule(), context);
    }
    plan = applyRules(plan, walked(preparatoryPushDowns(), RuleSet::Walk::DepthFirst), context);
    if (correlateToJoinStep().isActive(context.options)) {
        plan = replaceCorrelates(plan, context);
    }
    if (mergeProjectsStep().isActive(context.options)) {
        plan = mergeStackedProjects(plan, context);
    }
    return applyRules(plan, walked(closingPushDowns(), RuleSet::Walk::DepthFirst), context);
}

}  // namespace

Phase subqueryRewritePhase() {
    const RuleSet toSemiJoins =
        walked({&simplifyFilterConditionInSubqueriesRule(), &rewriteSubqueryRule(), &subqueryToSemiJoinRule(),
                &faultyNotInAntiJoinRule(), &joinConditionTypeCoerceRule(), &flinkJoinPushExpressionsRule()});
    const RuleSet toOtherJoins{
        .mode = RuleSet::Mode::Collection,
        .rules = {&subqueryRemoveFromFilterRule(), &subqueryRemoveFromProjectRule(), &subqueryRemoveFromJoinRule()}};
    return {.name = "subquery_rewrite", .parts = {toSemiJoins, toOtherJoins}};
}

Phase temporalJoinRewritePhase(RuntimeMode mode) {
    RuleSet rules = walked({&correlateToLookupJoinRule()});
    if (mode == RuntimeMode::Streaming) {
        rules.rules.push_back(&correlateToTemporalJoinRule());
    }
    return {.name = "temporal_join_rewrite",
            .parts = {rules, Pass{.run = refuseUnplannedLookups, .rules = {}, .otherSteps = {}}}};
}

Phase decorrelatePhase() {
    Pass pass{.run = decorrelate,
              .rules = {&removeSingleAggregateRule(), &adjustProjectForCountAggregateRule()},
              .otherSteps = {&correlateToJoinStep(), &mergeProjectsStep()}};
    for (const auto& rules : {preparatoryPushDowns(), closingPushDowns()}) {
        pass.rules.insert(pass.rules.end(), rules.begin(), rules.end());
    }
    return {.name = "decorrelate", .parts = {walked({&faultyCountDecorrelationRule()}), pass}};
}

}  // namespace planstep
