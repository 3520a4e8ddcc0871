#pragma once

#include <string>
#include <string_view>

#include "core/plan/plan_walk.h"
#include "optimizer/physical_rule.h"

/// The rules and passes for streams, and for the windows of time that batch mode has too.
namespace planstep {

// time/
const Rule& correlateToTemporalJoinRule();
const Rule& temporalJoinKeyRule();
/// Throws if one of those two rules has left a temporal join alone, with its reason.
void refuseTemporalJoinsLeftBy(const Rule& rule, const Plan& plan, PlanningContext& context);
const Rule& batchGroupWindowRule();
const Rule& projectWatermarkTransposeRule();
/// The form for a selection of columns that then needs no operator above the watermark assigner.
const Rule& projectWindowFunctionTransposeRule();
const Rule& pushWatermarkAcrossCalcRule();
const Rule& pushWatermarkIntoScanRule();
const RuleDescription& timeIndicatorDescription();
Plan materializeTimeAttributes(const Plan& plan, PlanningContext& context);

// rank/
const Rule& windowToRankRule();
const Rule& constantRankNumberRemoveRule();
const Rule& calcRankTransposeRule();

// aggregate/
const Rule& splitAggregateRule();

// The phase physical
const PhysicalRule& streamScanRule();
const PhysicalRule& groupAggregateRule();
const PhysicalRule& windowAggregateRule();
const PhysicalRule& groupWindowAggregateRule();
const PhysicalRule& streamingJoinRule();
const PhysicalRule& intervalJoinRule();
const PhysicalRule& temporalJoinRule();
const PhysicalRule& windowJoinRule();
const PhysicalRule& streamRankRule();
const PhysicalRule& deduplicateRule();
const PhysicalRule& windowRankRule();
const PhysicalRule& windowDeduplicateRule();
const PhysicalRule& streamSortRule();
const PhysicalRule& temporalSortRule();
const PhysicalRule& streamLimitRule();
const PhysicalRule& streamSortLimitRule();
const PhysicalRule& streamOverAggregateRule();
const Rule& pullUpWindowFunctionRule();

// The phase physical_rewrite
const Rule& watermarkNormalizeTransposeRule();
const RuleDescription& changelogInferenceDescription();
Plan inferChangelogModes(const Plan& plan, PlanningContext& context);
const RuleDescription& miniBatchDescription();
Plan assignMiniBatches(const Plan& plan, PlanningContext& context);
const Rule& twoStageAggregateRule();
const Rule& incrementalAggregateRule();
const Rule& twoStageWindowAggregateRule();
const Rule& pushCalcPastNormalizeRule();
const RuleDescription& sharedViewsDescription();
Plan expandSharedViews(const Plan& plan, PlanningContext& context);
const RuleDescription& determinismDescription();
Plan resolveNonDeterminism(const Plan& plan, PlanningContext& context);
const RuleDescription& supportCheckDescription();
Plan refuseWhatFlinkCannotRun(const Plan& plan, PlanningContext& context);

/// A rule's example: streaming mode, those of a few made-up tables that `statements` name, and then these.
std::string streamExample(std::string_view statements);

/// Ends the planning as Flink does, with a last step that marks `places` in `plan`.
[[noreturn]] void refusePlan(const RuleDescription& by, const Plan& plan, std::vector<Path> places,
                             const Message& reason, PlanningContext& context);
/// Flink's own `words`, which are never translated, and then planstep's.
Message inFlinksWords(std::string_view words, const Message& explanation);

/// A hash on the keys, or one worker if there are none.
std::vector<Traits> keyedBy(const std::vector<int>& keys);

}  // namespace planstep
