#pragma once

#include <cstdint>
#include <vector>

#include "optimizer/rule.h"

namespace planstep {

/// One run of Flink's heuristic planner over a plan.
struct RuleSet {
    enum class Mode : std::uint8_t {
        Sequence,    ///< each rule to its fixed point, then the next
        Collection,  ///< all rules together to one fixed point
    };
    enum class Walk : std::uint8_t {
        BottomUp,
        DepthFirst,  ///< as in decorrelation, which also keeps equal subtrees apart
    };

    Mode mode = Mode::Sequence;
    std::vector<const Rule*> rules;
    Walk walk = Walk::BottomUp;
};

/// Fires the active rules in Flink's order until none applies, and records each firing in the
/// current phase. Throws `Error`, naming the rules, if they loop.
Plan applyRules(const Plan& plan, const RuleSet& ruleSet, PlanningContext& context);

/// Fires a rule once, at one place, and records that. `root` itself if the rule is off or does not apply there.
Plan applyRuleAt(const Plan& root, const Path& path, const Rule& rule, PlanningContext& context);

/// Records a pass that replaced the whole plan, and returns `after`. No step if nothing changed.
Plan recordRewrite(const RuleDescription& pass, const Plan& before, Plan after, Message sentence, const Notes& notes,
                   PlanningContext& context);

}  // namespace planstep
