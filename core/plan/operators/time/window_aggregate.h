#pragma once

#include "core/plan/operators/operator.h"
#include "core/plan/operators/streams/stream_aggregation.h"
#include "core/plan/operators/time/windowing.h"

namespace planstep {

/// Aggregates each window's groups, and sends them once, when the window closes. The window's own columns come last.
struct WindowAggregate {
    static constexpr NodeKind nodeKind = NodeKind::WindowAggregate;
    static constexpr std::string_view operatorName = "WindowAggregate";

    StreamAggregation aggregation;
    /// A global one has that of its local one.
    Windowing windowing;
    bool deliversTime = false;

    static constexpr auto members = std::tuple{member("aggregation", &WindowAggregate::aggregation),
                                               member("windowing", &WindowAggregate::windowing),
                                               member("deliversTime", &WindowAggregate::deliversTime)};

    Fields deriveFields(const Plans& inputs) const;
    static NodeText notation(const NodeOf<WindowAggregate>& node);
    static Summary summary(const NodeOf<WindowAggregate>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<WindowAggregate>& node);
};

}  // namespace planstep
