#pragma once

#include <optional>
#include <vector>

#include "core/plan/operators/node.h"

namespace planstep {

/// Whether no two rows agree in all of `columns`. Nothing when that is unknown, which Flink's
/// estimates tell apart from false. Only `true` is a promise.
std::optional<bool> areColumnsUnique(const Node& node, const std::vector<int>& columns);

/// The same for some of the `outputs` that are computed from `input`.
std::optional<bool> areOutputsUnique(const Exprs& outputs, const Node& input, const std::vector<int>& columns);

/// Whether no two rows are the same, as far as is known.
bool hasUniqueRows(const Node& node);

/// Sets of columns, each ascending, that are known to be unique.
std::vector<std::vector<int>> uniqueKeys(const Node& node);

}  // namespace planstep
