#pragma once

namespace planstep {

/// What EXPLAIN is asked to add to its plans.
struct ExplainDetails {
    /// ESTIMATED_COST.
    bool cost = false;
    /// CHANGELOG_MODE.
    bool changelog = false;
    /// PLAN_ADVICE.
    bool advice = false;

    ExplainDetails operator|(const ExplainDetails& other) const {
        return {cost || other.cost, changelog || other.changelog, advice || other.advice};
    }
};

}  // namespace planstep
