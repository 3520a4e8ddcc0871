#pragma once

#include <vector>

#include "core/plan/plan_walk.h"
#include "optimizer/rule.h"

namespace planstep {

/// The names under which decorrelation records its own steps.
const RuleDescription& correlateToJoinStep();
const RuleDescription& mergeProjectsStep();

/// In this order, replacing one leaves the places of those after it as they are.
std::vector<Path> correlatesInnermostFirst(const Plan& plan);

/// Replaces each Correlate with a join, one step each and the innermost first. One that cannot safely
/// be replaced stays, with a notice.
Plan replaceCorrelates(const Plan& plan, PlanningContext& context);

/// Merges the Projects that the removal of subqueries has stacked up.
Plan mergeStackedProjects(const Plan& plan, PlanningContext& context);

}  // namespace planstep
