#pragma once

#include <string_view>
#include <variant>
#include <vector>

#include "optimizer/heuristic/heuristic_driver.h"

namespace planstep {

/// Work on the whole plan that is more than a set of rules, such as decorrelation. It records its own steps.
struct Pass {
    Plan (*run)(const Plan& plan, PlanningContext& context) = nullptr;
    /// The rules that it applies, and the names under which it records rewrites and alternatives.
    std::vector<const Rule*> rules;
    std::vector<const RuleDescription*> otherSteps;
};

struct Phase {
    std::string_view name;
    std::vector<std::variant<RuleSet, Pass>> parts;
};

/// Flink's phases in order, from the first logical one to the last physical one. A planning gets them from a
/// `RuleCatalog`.
std::vector<Phase> builtInPhases(RuntimeMode mode);

// Each of these has a file to itself.
Phase subqueryRewritePhase();
Phase temporalJoinRewritePhase(RuntimeMode mode);
Phase decorrelatePhase();
Phase joinReorderPhase();
Phase logicalPhase(RuntimeMode mode);
Phase logicalRewritePhase(RuntimeMode mode);
std::vector<Phase> physicalPhases(RuntimeMode mode);

}  // namespace planstep
