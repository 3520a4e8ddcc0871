#pragma once

#include "core/plan/operators/operator.h"

namespace planstep {

/// The sinks of one job, which are planned together. Running it gives the rows of one of them.
struct StatementSet {
    static constexpr NodeKind nodeKind = NodeKind::StatementSet;
    static constexpr std::string_view operatorName = "StatementSet";

    int shown = 0;

    static constexpr auto members = std::tuple{member("shown", &StatementSet::shown)};

    Fields deriveFields(const Plans& inputs) const;
    static NodeText notation(const NodeOf<StatementSet>& node);
    static Summary summary(const NodeOf<StatementSet>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<StatementSet>& node);
};

/// The statement whose rows a plan gives: the plan itself, unless it is a statement set.
inline Plan shownStatement(const Plan& plan) {
    const auto* set = plan->as<StatementSet>();
    return set != nullptr ? plan->inputs()[set->shown] : plan;
}

}  // namespace planstep
