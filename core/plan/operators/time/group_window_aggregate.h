#pragma once

#include "core/plan/operators/operator.h"
#include "core/plan/operators/streams/stream_aggregation.h"
#include "core/plan/operators/time/windowing.h"

namespace planstep {

/// `GROUP BY TUMBLE(…)` and its kind, which came before the window table functions.
struct GroupWindowAggregate {
    static constexpr NodeKind nodeKind = NodeKind::GroupWindowAggregate;
    static constexpr std::string_view operatorName = "GroupWindowAggregate";

    /// In one phase.
    StreamAggregation aggregation;
    /// It has a `time`.
    Windowing windowing;
    /// Whether the window's start, end, event time (if it has one) and processing time follow the results.
    bool deliversWindow = false;

    static constexpr auto members = std::tuple{member("aggregation", &GroupWindowAggregate::aggregation),
                                               member("windowing", &GroupWindowAggregate::windowing),
                                               member("deliversWindow", &GroupWindowAggregate::deliversWindow)};

    Fields deriveFields(const Plans& inputs) const;
    static NodeText notation(const NodeOf<GroupWindowAggregate>& node);
    static Summary summary(const NodeOf<GroupWindowAggregate>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<GroupWindowAggregate>& node);
};

}  // namespace planstep
