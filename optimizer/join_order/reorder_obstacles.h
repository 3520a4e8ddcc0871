#pragma once

#include <optional>

#include "core/plan/operators/operators.h"
#include "core/types/message.h"

namespace planstep {

/// Why a condition has to be tested where it stands, if it has.
std::optional<Message> obstacleToMoving(const Expr& condition);

/// Why a join has to keep its inputs, if it has.
std::optional<Message> obstacleToReordering(const NodeOf<Join>& join);

}  // namespace planstep
