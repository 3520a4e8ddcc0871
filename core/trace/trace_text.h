#pragma once

#include <string>
#include <vector>

#include <optional>
#include "core/trace/trace.h"

namespace planstep::trace {

std::string_view nameOf(StepKind kind);

NodeId nodeAt(const Trace& trace, NodeId root, const Path& path);

/// A recorded plan in Flink's notation, a line for each node.
std::vector<std::string> planLines(const Trace& trace, NodeId root);

struct DiffLine {
    enum class Change : std::uint8_t { Kept, Removed, Added, LeftOut };

    Change change = Change::Kept;
    std::string text;
};

/// Two plans in Flink's notation. A node that only moved in or out counts as kept, with its new indent.
/// With a `context`, each run of kept lines that are further than that from a change is one `LeftOut`.
std::vector<DiffLine> diffPlans(const Trace& first, NodeId before, const Trace& second, NodeId after,
                                std::optional<std::size_t> context = std::nullopt);

/// A variable's value on one line, in Flink's notation.
std::string valueText(const Trace& trace, const VariableValue& value);

/// The final plan or, if planning failed, the last one that it reached.
NodeId lastPlanOf(const Trace& trace);

}  // namespace planstep::trace
