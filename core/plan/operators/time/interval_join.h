#pragma once

#include "core/plan/operators/joins/join.h"
#include "core/plan/operators/operator.h"
#include "core/plan/operators/time/windowing.h"

namespace planstep {

/// Joins rows whose times lie close together, and so need keep each row only for a while.
struct IntervalJoin {
    static constexpr NodeKind nodeKind = NodeKind::IntervalJoin;
    static constexpr std::string_view operatorName = "IntervalJoin";

    struct Bounds {
        /// Each in its own input.
        int leftTime = 0;
        int rightTime = 0;
        /// Of the left time minus the right one. Both count.
        Duration lower;
        Duration upper;

        bool operator==(const Bounds&) const = default;
    };

    /// Its condition includes the bounds.
    Join join;
    Bounds bounds;

    static constexpr auto members =
        std::tuple{evaluated("join", &IntervalJoin::join), member("bounds", &IntervalJoin::bounds)};

    Fields deriveFields(const Plans& inputs) const;
    static NodeText notation(const NodeOf<IntervalJoin>& node);
    static Summary summary(const NodeOf<IntervalJoin>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<IntervalJoin>& node);
};

}  // namespace planstep
