#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/plan/operators/node.h"

namespace planstep {

/// How a column's value can move when its row is updated.
enum class Monotonicity : std::uint8_t { Constant, Increasing, Decreasing, Any };

/// For each column of a node whose changelog modes are inferred. Nothing if its rows may also vanish.
std::optional<std::vector<Monotonicity>> monotonicityOf(const Node& node);

}  // namespace planstep
