#pragma once

#include <vector>

#include "core/trace/cost.h"
#include "optimizer/rule.h"

/// How the `logical` phase chooses without a memo: a rule that is not always worth firing finishes both the
/// present plan and its own result on the side, and fires if the second comes out cheaper.
namespace planstep {

/// Applies the active rules from the leaves up until none fires, and records nothing.
Plan applySilently(const Plan& plan, const std::vector<const Rule*>& rules, const PlanningContext& context);

/// The logical cost of a plan once the rules that always fire have made it ready for physical planning.
Cost finishedCost(const Plan& plan, const PlanningContext& context);

/// Who wins at equal cost. In Flink that is whichever alternative its search reaches first.
enum class Tie : std::uint8_t { Decline, Fire };

/// Records both costs as variables, and gives the reason to decline unless `after` wins.
std::optional<Declined> compareCosts(const Cost& before, const Cost& after, Tie tie, Notes& notes);

/// What `compareCosts` records.
RuleVariables costVariables();

/// The steps that a rewrite makes way for, and without which it may not pay.
using NextSteps = Plan (*)(const Plan& plan, const PlanningContext& context);

/// `outcome` itself if it declines or has a cheaper plan than `node`; otherwise a decline with both costs.
RuleOutcome keepIfCheaper(RuleOutcome outcome, const Node& node, Tie tie, Notes& notes, const PlanningContext& context,
                          NextSteps nextSteps = nullptr);

/// Rewrites the input of a Project or Calc, if that is cheaper for the two together. A Project that
/// `rewrite` leaves on top then costs nothing, as it merges with the one that is there.
RuleOutcome rewriteBelowCalc(const Node& node, RuleOutcome (*rewrite)(const Node& input, Notes& notes), Tie tie,
                             Notes& notes, const PlanningContext& context);

}  // namespace planstep
