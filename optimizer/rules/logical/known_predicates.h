#pragma once

#include "core/plan/node.h"

namespace planstep {

/// Conditions that are true of every row that a plan delivers, as far as Flink finds them.
Exprs predicatesOnOutput(const Node& plan);

/// The same for the rows that a node reads: over its inputs' columns in sequence.
Exprs predicatesOnInputs(const Node& node);

}  // namespace planstep
