#include "optimizer/memo/memo.h"
#include "optimizer/memo/search.h"
#include "optimizer/phases/phases.h"
#include "optimizer/rules/logical_rules.h"
#include "optimizer/rules/physical/physical_rules.h"
#include "optimizer/rules/stream/stream_rules.h"

namespace planstep {
namespace {

/// In Flink's order, which decides between alternatives of equal cost.
const PhysicalRules& batchRules() {
    using enum RuntimeMode;
    static const PhysicalRules rules{
        &batchScanRule(),
        &valuesRule(Batch),
        &calcRule(Batch),
        &unionRule(Batch),
        &sortRule(),
        &limitRule(),
        &sortLimitRule(),
        &batchRankRule(),
        &removeRedundantLocalRankRule(),
        &expandRule(Batch),
        &hashAggregateRule(),
        &sortAggregateRule(),
        &removeRedundantLocalSortAggregateRule(),
        &removeRedundantLocalHashAggregateRule(),
        &overAggregateRule(),
        &hashJoinRule(),
        &sortMergeJoinRule(),
        &nestedLoopJoinRule(),
        &singleRowJoinRule(),
        &lookupOnScanRule(Batch),
        &lookupOnCalcRule(Batch),
        &tableFunctionRule(Batch),
        &windowFunctionRule(Batch),
        &reevaluatedCorrelateRule(),
        &spoolRule(),
        &recursionRule(),
        &workTableRule(),
        &sinkRule(Batch),
    };
    return rules;
}

const PhysicalRules& streamingRules() {
    using enum RuntimeMode;
    static const PhysicalRules rules{
        &streamScanRule(),
        &watermarkAssignerRule(),
        &valuesRule(Streaming),
        &calcRule(Streaming),
        &unionRule(Streaming),
        &streamSortRule(),
        &temporalSortRule(),
        &streamLimitRule(),
        &streamSortLimitRule(),
        &streamRankRule(),
        &deduplicateRule(),
        &windowRankRule(),
        &windowDeduplicateRule(),
        &expandRule(Streaming),
        &groupAggregateRule(),
        &windowAggregateRule(),
        &groupWindowAggregateRule(),
        &streamOverAggregateRule(),
        &streamingJoinRule(),
        &intervalJoinRule(),
        &temporalJoinRule(),
        &windowJoinRule(),
        &lookupOnScanRule(Streaming),
        &lookupOnCalcRule(Streaming),
        &tableFunctionRule(Streaming),
        &windowFunctionRule(Streaming),
        &spoolRule(),
        &recursionRule(),
        &workTableRule(),
        &sinkRule(Streaming),
        &statementSetRule(),
    };
    return rules;
}

Plan search(const Plan& plan, PlanningContext& context) {
    noticeIgnoredHints(plan, context);
    return findCheapestPlan(plan, physicalRulesFor(context.options.mode), context);
}

}  // namespace

const PhysicalRules& physicalRulesFor(RuntimeMode mode) {
    return mode == RuntimeMode::Batch ? batchRules() : streamingRules();
}

std::vector<Phase> physicalPhases(RuntimeMode mode) {
    Pass searching{.run = search, .otherSteps = {&expandConversionRule()}};
    for (const PhysicalRule* rule : physicalRulesFor(mode)) {
        searching.otherSteps.push_back(&rule->description);
    }
    const Pass mergingScans{.run = mergeScans, .otherSteps = {&scanMergeDescription()}};
    if (mode == RuntimeMode::Batch) {
        return {
            {"physical", {std::move(searching)}},
            {"physical_rewrite",
             {RuleSet{.rules = {&enforceLocalHashAggregateRule(), &enforceLocalSortAggregateRule()}}, mergingScans}}};
    }
    return {
        {"physical",
         {std::move(searching), RuleSet{RuleSet::Mode::Collection, {&calcMergeRule(), &pullUpWindowFunctionRule()}}}},
        {"physical_rewrite",
         {RuleSet{.rules = {&watermarkNormalizeTransposeRule(), &calcMergeRule()}},
          Pass{.run = inferChangelogModes, .otherSteps = {&changelogInferenceDescription()}},
          Pass{.run = assignMiniBatches, .otherSteps = {&miniBatchDescription()}},
          RuleSet{.rules = {&twoStageAggregateRule(), &incrementalAggregateRule(), &twoStageWindowAggregateRule(),
                            &pushCalcPastNormalizeRule()}},
          Pass{.run = expandSharedViews, .otherSteps = {&sharedViewsDescription()}},
          Pass{.run = resolveNonDeterminism, .otherSteps = {&determinismDescription()}}, mergingScans,
          Pass{.run = refuseWhatFlinkCannotRun, .otherSteps = {&supportCheckDescription()}}}}};
}

}  // namespace planstep
