#pragma once

#include <optional>
#include <string_view>
#include <variant>

#include "app/services/lessons/lesson.h"
#include "core/trace/trace.h"

namespace planstep::lessons {

/// Where in a trace a link leads.
struct Spot {
    /// 0 is the plan as written, 1 the first step, and one past the last step the final plan.
    int step = 0;
    std::optional<int> stage;
    /// The plan as it stands there, and the node to select in it.
    trace::NodeId root = 0;
    std::optional<Path> node;
};

/// The spot, or a sentence on what the trace lacks.
using Sought = std::variant<Spot, Message>;

/// A target that is only a view, such as Verify, is found at the final plan.
Sought seek(const Target& target, const trace::Trace& trace);

/// After the step at that position of `Trace::steps`.
Spot spotOfStep(const trace::Trace& trace, std::size_t step);

}  // namespace planstep::lessons
