#pragma once

#include "core/plan/operators/joins/join.h"
#include "core/plan/operators/operator.h"

namespace planstep {

/// Joins each left row with the version of the right row that held at its event time.
struct TemporalJoin {
    static constexpr NodeKind nodeKind = NodeKind::TemporalJoin;
    static constexpr std::string_view operatorName = "TemporalJoin";

    /// Its condition has a `TemporalCondition`.
    Join join;

    static constexpr auto members = std::tuple{evaluated("join", &TemporalJoin::join)};

    Fields deriveFields(const Plans& inputs) const;
    static NodeText notation(const NodeOf<TemporalJoin>& node);
    static Summary summary(const NodeOf<TemporalJoin>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<TemporalJoin>& node);
};

}  // namespace planstep
