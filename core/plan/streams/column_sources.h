#pragma once

#include <optional>
#include <vector>

#include "core/plan/operators/node.h"
#include "core/plan/operators/streams/stream_aggregation.h"

namespace planstep {

/// A column of one of a node's inputs.
struct ColumnSource {
    int input = 0;
    int column = 0;

    bool operator==(const ColumnSource&) const = default;
};

/// The input column that the node passes on as its `column`. For a union, that of its first input.
std::optional<ColumnSource> sourceOf(const Node& node, int column);
/// The node's columns that pass on any of `columns` of that input, ascending.
std::vector<int> columnsFrom(const Node& node, int input, const std::vector<int>& columns);

/// Null unless the node is a Project or a Calc.
const Exprs* outputsOf(const Node& node);
/// Null unless the node is one of the three aggregates of streams.
const StreamAggregation* aggregationOf(const Node& node);
/// What an Exchange reads; any other node itself.
Plan beforeExchange(const Plan& plan);

}  // namespace planstep
