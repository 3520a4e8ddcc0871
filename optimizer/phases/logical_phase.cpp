#include "optimizer/phases/phases.h"
#include "optimizer/rules/cost_choice.h"
#include "optimizer/rules/heuristic_rules.h"
#include "optimizer/rules/logical_rules.h"
#include "optimizer/rules/stream/stream_rules.h"

namespace planstep {
namespace {

RuleSet together(std::vector<const Rule*> rules) { return {RuleSet::Mode::Collection, std::move(rules)}; }

/// A rule of the heuristic phases that fires here only where it lowers the cost.
template <const Rule& (*source)(), NextSteps nextSteps = nullptr>
const Rule* whereCheaper() {
    static const Rule rule{source().description, [](const Node& node, Notes& notes, const PlanningContext& context) {
                               return keepIfCheaper(source().apply(node, notes, context), node, Tie::Decline, notes,
                                                    context, nextSteps);
                           }};
    return &rule;
}

Plan sinkFilters(const Plan& plan, const PlanningContext& context) {
    return applySilently(plan, filterRules(), context);
}

RuleSet setOperationRules() {
    return together({&unionToDistinctRule(), &aggregateUnionAggregateRule(), &replaceIntersectWithSemiJoinRule(),
                     &replaceMinusWithAntiJoinRule(), &rewriteIntersectAllRule(), &rewriteMinusAllRule()});
}

RuleSet aggregateRules() {
    return together({&projectMergeRule(), &projectRemoveRule(), &pruneAggregateCallRule(), &aggregateRemoveRule(),
                     &aggregateReduceFunctionsRule(), &aggregateJoinTransposeRule()});
}

RuleSet filterSinkingRules() {
    return together({whereCheaper<filterIntoJoinRule, sinkFilters>(),
                     whereCheaper<filterAggregateTransposeRule, sinkFilters>(),
                     whereCheaper<filterProjectTransposeRule, sinkFilters>(),
                     whereCheaper<filterSetOpTransposeRule, sinkFilters>(), &filterMergeRule(), &projectMergeRule()});
}

/// Apart from the filters: a semi join and a filter can each pass the other, so together they have no fixed point.
RuleSet semiJoinSinkingRules() {
    RuleSet set = together({&filterMergeRule(), &projectMergeRule()});
    for (const Rule& rule : semiAntiJoinTransposeRules()) {
        set.rules.push_back(&rule);
    }
    return set;
}

RuleSet narrowingRules() {
    return together({&projectMergeRule(), &projectRemoveRule(), &projectFilterTransposeRule(),
                     &pruneAggregateCallRule(), whereCheaper<projectJoinTransposeRule>(),
                     whereCheaper<projectSemiAntiJoinTransposeRule>(), whereCheaper<projectSetOpTransposeRule>(),
                     &projectSnapshotTransposeRule(), &projectWindowFunctionTransposeRule()});
}

/// A filter on the keys can pass the Aggregate once an Expand makes their NULLs.
RuleSet groupingSetRules() {
    return together({&aggregateProjectMergeRule(), &decomposeGroupingSetsRule(),
                     whereCheaper<filterProjectTransposeRule, sinkFilters>(),
                     whereCheaper<filterAggregateTransposeRule, sinkFilters>(), &projectMergeAsWrittenRule()});
}

RuleSet aggregateLoweringRules() {
    return together({&aggregateProjectMergeRule(), &decomposeGroupingSetsRule(), &aggregateExpandDistinctRule(),
                     &aggregateReduceFunctionsRule(), &aggregateRemoveRule(), &aggregateJoinTransposeRule(),
                     &aggregateReduceGroupingRule(), &pruneAggregateCallRule(), &projectMergeAsWrittenRule()});
}

RuleSet projectionPlacingRules() {
    return together({&filterToCalcRule(), &projectRemoveRule(), &projectMergeAsWrittenRule(),
                     &pushProjectIntoTableSourceScanRule(), &pushLimitIntoTableSourceScanRule(),
                     &sortProjectTransposeRule(), &sortProjectTransposeBelowCalcRule(), &aggregateProjectMergeRule(),
                     &aggregateProjectMergeBelowCalcRule()});
}

RuleSet calcRules() {
    return together({&projectRemoveRule(), &projectCalcMergeRule(), &projectToCalcRule(), &calcMergeRule()});
}

Plan refuseUnkeyedTemporalJoins(const Plan& plan, PlanningContext& context) {
    refuseTemporalJoinsLeftBy(temporalJoinKeyRule(), plan, context);
    return plan;
}

}  // namespace

// The scans absorb their Projects late: an operator keeps the column names that it is made with, and in Flink's
// plans those are the query's aliases.
Phase logicalPhase(RuntimeMode mode) {
    Phase phase{
        "logical",
        {together(pruneRules()), setOperationRules(), aggregateRules(), together({&aggregatePermutationMergeRule()}),
         filterSinkingRules(), semiJoinSinkingRules(), filterSinkingRules(), narrowingRules(), groupingSetRules()}};
    if (mode == RuntimeMode::Streaming) {
        phase.parts.emplace_back(
            together({&projectMergeRule(), &projectRemoveRule(), &projectWatermarkTransposeRule()}));
    }
    phase.parts.insert(phase.parts.end(), {together({&filterToCalcRule()}), aggregateLoweringRules(),
                                           semiJoinSinkingRules(), projectionPlacingRules(), calcRules()});
    if (mode == RuntimeMode::Batch) {
        phase.parts.emplace_back(
            together({&windowToConstantRankRule(), &calcRankTransposeRule(), &calcMergeRule(), &sortRemoveRule()}));
    }
    return phase;
}

Phase logicalRewritePhase(RuntimeMode mode) {
    if (mode == RuntimeMode::Batch) {
        return {"logical_rewrite",
                {RuleSet{.rules = {&calcSnapshotTransposeRule(), &redundantRankNumberRemoveRule(), &calcMergeRule()}}}};
    }
    return {"logical_rewrite",
            {RuleSet{.rules = {&pushWatermarkAcrossCalcRule(), &pushWatermarkIntoScanRule(), &windowToRankRule(),
                               &constantRankNumberRemoveRule(), &calcMergeRule(), &calcRankTransposeRule(),
                               &splitAggregateRule(), &calcSnapshotTransposeRule(), &calcMergeRule(),
                               &temporalJoinKeyRule()}},
             Pass{.run = refuseUnkeyedTemporalJoins}}};
}

}  // namespace planstep
