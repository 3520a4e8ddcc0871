#pragma once

#include <span>

#include "optimizer/rule.h"

/// The rules of the phases logical and logical_rewrite. Those that are not always worth firing compare costs.
namespace planstep {

/// These two belong to default_rewrite, so that later phases see Window nodes and no window function.
const Rule& projectToWindowRule();
const Rule& projectWindowTransposeRule();
const Rule& windowGroupReorderRule();

const Rule& unionToDistinctRule();
const Rule& aggregateUnionAggregateRule();
const Rule& replaceIntersectWithSemiJoinRule();
const Rule& replaceMinusWithAntiJoinRule();
const Rule& rewriteIntersectAllRule();
const Rule& rewriteMinusAllRule();

const Rule& pruneAggregateCallRule();
const Rule& aggregateRemoveRule();
const Rule& aggregateReduceFunctionsRule();
const Rule& aggregateJoinTransposeRule();
const Rule& aggregateReduceGroupingRule();
const Rule& aggregateProjectMergeRule();
/// The same, only where that is sure to save a Project.
const Rule& aggregatePermutationMergeRule();
/// The form that also counts the Project or Filter above the Aggregate in its costs.
const Rule& aggregateProjectMergeBelowCalcRule();
const Rule& aggregateExpandDistinctRule();
const Rule& decomposeGroupingSetsRule();

/// Past a Project, a Filter and an inner join; each also in a form that counts the Project above in its costs.
std::span<const Rule> semiAntiJoinTransposeRules();

const Rule& windowToConstantRankRule();
const Rule& redundantRankNumberRemoveRule();
const Rule& sortRemoveRule();
const Rule& sortProjectTransposeRule();
/// The form that also counts the Project or Filter above the Sort in its costs.
const Rule& sortProjectTransposeBelowCalcRule();
const Rule& projectSnapshotTransposeRule();
const Rule& calcSnapshotTransposeRule();
const Rule& pushProjectIntoTableSourceScanRule();
const Rule& pushLimitIntoTableSourceScanRule();

/// FlinkProjectMergeRule without simplifying: Flink's plans keep a flag of an expanded DISTINCT as `=(0, 0) AS $g_0`.
const Rule& projectMergeAsWrittenRule();
const Rule& filterToCalcRule();
const Rule& projectToCalcRule();
const Rule& projectCalcMergeRule();
const Rule& calcMergeRule();

}  // namespace planstep
