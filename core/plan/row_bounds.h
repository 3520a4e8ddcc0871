#pragma once

#include <cstdint>
#include <limits>

#include "core/plan/operators/node.h"

namespace planstep {

/// What is certain of the number of a plan's rows, whatever its tables hold.
struct RowBounds {
    static constexpr std::int64_t unbounded = std::numeric_limits<std::int32_t>::max();

    std::int64_t least = 0;
    std::int64_t most = unbounded;
};

RowBounds rowBounds(const Node& node);

}  // namespace planstep
