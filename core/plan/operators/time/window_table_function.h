#pragma once

#include "core/plan/operators/operator.h"
#include "core/plan/operators/time/windowing.h"

namespace planstep {

/// Delivers each row once for each window that its time falls into, and that window's start, end and time after it.
struct WindowTableFunction {
    static constexpr NodeKind nodeKind = NodeKind::WindowTableFunction;
    static constexpr std::string_view operatorName = "WindowTableFunction";

    /// It has a `time`.
    Windowing windowing;

    static constexpr auto members = std::tuple{member("windowing", &WindowTableFunction::windowing)};

    Fields deriveFields(const Plans& inputs) const;
    static NodeText notation(const NodeOf<WindowTableFunction>& node);
    static Summary summary(const NodeOf<WindowTableFunction>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<WindowTableFunction>& node);
};

}  // namespace planstep
