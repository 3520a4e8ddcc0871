#pragma once

#include <vector>

#include "executor/rows/ordering.h"
#include "executor/runtime/resources.h"

namespace planstep::engine {

/// The rows of `chunk` in order; equal rows stay as they were.
std::vector<RowIndex> sortedOrder(const Chunk& chunk, const Collation& keys, const Resources& resources);

}  // namespace planstep::engine
