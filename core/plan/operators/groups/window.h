#pragma once

#include <string_view>
#include <tuple>
#include <vector>

#include "core/plan/operators/groups/aggregate_call.h"
#include "core/plan/operators/operator.h"
#include "core/plan/operators/order/collation.h"

namespace planstep {

/// Delivers the input's columns, then each call over its window. It needs no order of its input.
struct Window {
    static constexpr NodeKind nodeKind = NodeKind::Window;
    static constexpr std::string_view operatorName = "Window";

    struct Call {
        AggregateCall aggregate;
        WindowFrame frame;
        /// What Flink's physical plan calls the result in this operator, where that is not its name.
        std::string label;

        bool operator==(const Call&) const = default;
    };

    std::vector<int> partition;
    Collation order;
    std::vector<Call> calls;
    /// Whether the Window above is of the same select list. Flink's logical plan has one operator for them all.
    bool continuesAbove = false;

    static constexpr auto members =
        std::tuple{member("partition", &Window::partition), member("order", &Window::order),
                   member("calls", &Window::calls), member("continuesAbove", &Window::continuesAbove)};

    Fields deriveFields(const Plans& inputs) const;
    static NodeText notation(const NodeOf<Window>& node);
    static Summary summary(const NodeOf<Window>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<Window>& node);
};

}  // namespace planstep
