#pragma once

#include <cstdint>
#include <vector>

#include "core/plan/operators/joins/join.h"

namespace planstep {

/// Each ascending.
using UpsertKeys = std::vector<std::vector<int>>;

/// The unique keys whose changes still arrive in order, so that a reader may take each row for the latest of its key.
/// A shuffle by other columns sends one key's changes different ways, and so ends that.
UpsertKeys upsertKeys(const Node& node);

/// Those that hold within each worker of an operator that reads `input`: the Exchange before it does not count.
UpsertKeys upsertKeysInWorker(const Plan& input);

/// Whether one of `keys` lies within `columns`, which are in any order.
bool hasKeyWithin(const UpsertKeys& keys, std::vector<int> columns);

/// How a regular join can keep one side's rows.
enum class InputSpec : std::uint8_t { NoUniqueKey, HasUniqueKey, JoinKeyContainsUniqueKey };
InputSpec inputSpecOf(const Node& join, Side side);

/// That side's columns in the equalities of a node that joins.
std::vector<int> joinKeysOf(const Node& join, Side side);

}  // namespace planstep
