#pragma once

#include <cstdint>
#include <optional>

#include "core/plan/operators/node.h"
#include "core/types/message.h"

namespace planstep {

/// What an operator of a streaming plan remembers.
struct OperatorState {
    /// Sentences: what it keeps, by which key, and what frees it.
    Message description;
    bool growsForEver = false;
};

/// Nothing for an operator without state. `timeToLive` is `table.exec.state.ttl` in milliseconds, and 0 for none.
std::optional<OperatorState> stateOf(const Node& node, std::int64_t timeToLive);

}  // namespace planstep
