#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "core/plan/operators/node.h"
#include "core/plan/operators/time/windowing.h"
#include "core/types/message.h"

namespace planstep {

/// The columns of a node that still hold what a window table function gave them.
struct WindowColumns {
    /// Without a `time`, a `start` or an `end`.
    Windowing windowing;
    std::vector<int> starts;
    std::vector<int> ends;
    std::vector<int> times;

    bool includes(int column) const;
};

std::optional<WindowColumns> windowColumnsOf(const Node& node);

/// The windows that `keys` of `input` tell apart, or a clause that says why they do not.
std::variant<Windowing, Message> windowingBy(const Node& input, const std::vector<int>& keys);
/// `keys` without the columns of the input's windows.
std::vector<int> keysWithinWindow(const Node& input, std::vector<int> keys);
/// The same as `windowingBy` for an aggregate, which takes sessions only as they are assigned.
std::variant<Windowing, Message> windowingOfGroups(const Node& input, const std::vector<int>& keys);

struct JoinedWindows {
    Windowing left;
    Windowing right;
};

/// The windows that a node which joins equates, or a clause that says why it is no window join.
std::variant<JoinedWindows, Message> windowsJoinedBy(const Node& join);

}  // namespace planstep
