#pragma once

#include "optimizer/physical_rule.h"

namespace planstep {

// Operators that are the same in both kinds of plan
const PhysicalRule& batchScanRule();
const PhysicalRule& valuesRule(RuntimeMode mode);
const PhysicalRule& calcRule(RuntimeMode mode);
const PhysicalRule& unionRule(RuntimeMode mode);
const PhysicalRule& expandRule(RuntimeMode mode);
const PhysicalRule& tableFunctionRule(RuntimeMode mode);
const PhysicalRule& windowFunctionRule(RuntimeMode mode);
const PhysicalRule& watermarkAssignerRule();
const PhysicalRule& sinkRule(RuntimeMode mode);
const PhysicalRule& statementSetRule();
const PhysicalRule& reevaluatedCorrelateRule();
const PhysicalRule& spoolRule();
const PhysicalRule& recursionRule();
const PhysicalRule& workTableRule();

// Order
const PhysicalRule& sortRule();
const PhysicalRule& limitRule();
const PhysicalRule& sortLimitRule();
const PhysicalRule& batchRankRule();
const PhysicalRule& removeRedundantLocalRankRule();

// Aggregates
const PhysicalRule& hashAggregateRule();
const PhysicalRule& sortAggregateRule();
const PhysicalRule& removeRedundantLocalHashAggregateRule();
const PhysicalRule& removeRedundantLocalSortAggregateRule();
const PhysicalRule& overAggregateRule();

// Joins
const PhysicalRule& hashJoinRule();
const PhysicalRule& sortMergeJoinRule();
const PhysicalRule& nestedLoopJoinRule();
const PhysicalRule& singleRowJoinRule();
const PhysicalRule& lookupOnScanRule(RuntimeMode mode);
const PhysicalRule& lookupOnCalcRule(RuntimeMode mode);

// Before the search
/// Tells the user of each join hint that will have no effect, and why.
void noticeIgnoredHints(const Plan& plan, PlanningContext& context);

// After the search
const Rule& enforceLocalHashAggregateRule();
const Rule& enforceLocalSortAggregateRule();
const RuleDescription& scanMergeDescription();
Plan mergeScans(const Plan& plan, PlanningContext& context);

}  // namespace planstep
