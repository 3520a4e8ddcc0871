#pragma once

#include "optimizer/physical_rule.h"

namespace planstep {

/// The cheapest physical plan that `rules` allow, with the search recorded in the current phase.
/// Throws `Error` if there is none, naming the operator and why each rule declined it.
Plan findCheapestPlan(const Plan& logical, const PhysicalRules& rules, PlanningContext& context);

}  // namespace planstep
