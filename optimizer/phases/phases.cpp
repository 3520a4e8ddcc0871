#include "optimizer/phases/phases.h"

#include <algorithm>
#include <initializer_list>
#include <iterator>
#include <utility>

#include "optimizer/join_order/cross_join_notice.h"
#include "optimizer/rules/heuristic_rules.h"
#include "optimizer/rules/logical_rules.h"
#include "optimizer/rules/optional_rules.h"
#include "optimizer/rules/stream/stream_rules.h"

namespace planstep {
namespace {

using Rules = std::vector<const Rule*>;

Rules concatenated(std::initializer_list<Rules> lists) {
    Rules all;
    for (const Rules& list : lists) {
        all.insert(all.end(), list.begin(), list.end());
    }
    return all;
}

RuleSet sequence(std::initializer_list<Rules> lists) { return {RuleSet::Mode::Sequence, concatenated(lists)}; }
RuleSet collection(std::initializer_list<Rules> lists) { return {RuleSet::Mode::Collection, concatenated(lists)}; }

Phase defaultRewritePhase(RuntimeMode mode) {
    const Rules windows = mode == RuntimeMode::Batch ? Rules{&batchGroupWindowRule(), &projectToWindowRule(),
                                                             &windowGroupReorderRule(), &projectWindowTransposeRule()}
                                                     : Rules{&projectMergeRule(), &projectToWindowRule()};
    return {"default_rewrite",
            {sequence({simplifyRules(),
                       {&removeUnreachableCoalesceArgumentsRule()},
                       reduceRules(),
                       windows,
                       {&coerceUnionInputsRule(), &coerceIntersectInputsRule(), &coerceMinusInputsRule(),
                        &convertToNotInOrInRule(), &limit0RemoveRule(), &filterMergeRule()}})}};
}

const RuleSet& deriveFilters() {
    static const RuleSet rules = sequence({{&joinDependentConditionDerivationRule(), &joinDeriveNullFilterRule()}});
    return rules;
}

const RuleSet& pushFilters() {
    static const RuleSet rules = collection({filterRules(), simplifyRules(), reduceRules()});
    return rules;
}

/// Deriving and pushing have no common fixed point, since a filter that was pushed away is derived again.
Plan deriveAndPushFilters(const Plan& query, PlanningContext& context) {
    constexpr int rounds = 5;
    Plan plan = query;
    for (int round = 0; round < rounds; ++round) {
        const Plan derived = applyRules(plan, deriveFilters(), context);
        if (round > 0 && derived == plan) {
            break;
        }
        plan = applyRules(derived, pushFilters(), context);
    }
    return plan;
}

Phase predicatePushdownPhase() {
    return {"predicate_pushdown",
            {sequence({{&faultyOuterJoinFilterPushRule()}}),
             Pass{deriveAndPushFilters, concatenated({deriveFilters().rules, pushFilters().rules})},
             sequence({{&pushPartitionIntoTableSourceScanRule(), &pushFilterIntoTableSourceScanRule()}}),
             sequence({pruneRules()}), crossJoinNoticePass()}};
}

Phase joinRewritePhase() {
    return {"join_rewrite",
            {collection({{&joinConditionEqualityTransferRule(), &outerJoinConditionEqualityTransferRule(),
                          &faultyLeftJoinEqualityTransferRule()},
                         simplifyRules(),
                         filterRules()}),
             collection({{&joinDeriveNullFilterRule()}})}};
}

Phase projectRewritePhase() { return {"project_rewrite", {collection({projectRules()})}}; }

}  // namespace

Rules simplifyRules() {
    return {&simplifyFilterConditionRule(), &simplifyJoinConditionRule(), &joinConditionTypeCoerceRule(),
            &joinPushExpressionsRule()};
}

Rules reduceRules() {
    return {&reduceFilterExpressionsRule(), &reduceProjectExpressionsRule(), &reduceJoinExpressionsRule()};
}

Rules filterRules() {
    return {&filterIntoJoinRule(),
            &joinConditionPushRule(),
            &filterAggregateTransposeRule(),
            &filterProjectTransposeRule(),
            &filterSetOpTransposeRule(),
            &filterTableFunctionTransposeRule(),
            &filterMergeRule()};
}

Rules pruneRules() {
    return {&pruneEmptyAggregateRule(), &pruneEmptyFilterRule(), &pruneEmptyJoinLeftRule(), &pruneEmptyJoinRightRule(),
            &pruneEmptyProjectRule(),   &pruneEmptySortRule(),   &pruneEmptyUnionRule()};
}

Rules projectRules() {
    return {&projectFilterTransposeRule(), &projectJoinTransposeRule(), &projectSemiAntiJoinTransposeRule(),
            &projectMergeRule(),           &projectRemoveRule(),        &aggregateProjectPullUpConstantsRule(),
            &projectSetOpTransposeRule()};
}

std::vector<Phase> builtInPhases(RuntimeMode mode) {
    std::vector<Phase> phases = {subqueryRewritePhase(),    temporalJoinRewritePhase(mode), decorrelatePhase(),
                                 defaultRewritePhase(mode), predicatePushdownPhase(),       joinReorderPhase()};
    if (mode == RuntimeMode::Batch) {
        phases.push_back(joinRewritePhase());
    }
    phases.push_back(projectRewritePhase());
    phases.push_back(logicalPhase(mode));
    phases.push_back(logicalRewritePhase(mode));
    if (mode == RuntimeMode::Streaming) {
        phases.push_back(
            {"time_indicator", {Pass{.run = materializeTimeAttributes, .otherSteps = {&timeIndicatorDescription()}}}});
    }
    std::ranges::move(physicalPhases(mode), std::back_inserter(phases));
    return phases;
}

}  // namespace planstep
