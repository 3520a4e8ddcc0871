#pragma once

#include "core/plan/operators/joins/join.h"
#include "core/plan/operators/operator.h"
#include "core/plan/operators/time/windowing.h"

namespace planstep {

/// Joins the rows of each window, once it closes.
struct WindowJoin {
    static constexpr NodeKind nodeKind = NodeKind::WindowJoin;
    static constexpr std::string_view operatorName = "WindowJoin";

    /// Its condition includes the equalities of the windows' starts and ends.
    Join join;
    Windowing leftWindows;
    Windowing rightWindows;

    static constexpr auto members =
        std::tuple{evaluated("join", &WindowJoin::join), member("leftWindows", &WindowJoin::leftWindows),
                   member("rightWindows", &WindowJoin::rightWindows)};

    /// The join without those equalities.
    Join withinWindow(int leftWidth) const;

    Fields deriveFields(const Plans& inputs) const;
    static NodeText notation(const NodeOf<WindowJoin>& node);
    static Summary summary(const NodeOf<WindowJoin>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<WindowJoin>& node);
};

}  // namespace planstep
