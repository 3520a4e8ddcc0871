#include "core/plan/streams/column_sources.h"

#include <algorithm>

#include "core/plan/operators/operators.h"

namespace planstep {

namespace {

std::optional<ColumnSource> sourceAmong(const std::vector<int>& passed, int column) {
    return std::cmp_less(column, passed.size()) ? std::optional(ColumnSource{0, passed[column]}) : std::nullopt;
}

std::optional<ColumnSource> sourceOfOutput(const Expr& output) {
    return output.isColumn() ? std::optional(ColumnSource{0, output.index()}) : std::nullopt;
}

}  // namespace

std::optional<ColumnSource> sourceOf(const Node& node, int column) {
    if (const Exprs* outputs = outputsOf(node)) {
        return sourceOfOutput((*outputs)[column]);
    }
    if (const StreamAggregation* aggregation = aggregationOf(node)) {
        return sourceAmong(aggregation->keys, column);
    }
    if (const auto* aggregate = node.as<Aggregate>()) {
        return sourceAmong(aggregate->keys, column);
    }
    if (const auto* expand = node.as<Expand>()) {
        const Expr& first = expand->projections.front()[column];
        const bool isSameInAll =
            std::ranges::all_of(expand->projections, [&](const Exprs& each) { return each[column] == first; });
        return isSameInAll ? sourceOfOutput(first) : std::nullopt;
    }
    const auto* opaque = node.as<Opaque>();
    if (node.kind() == NodeKind::PhysicalAggregate || node.kind() == NodeKind::StatementSet ||
        (opaque != nullptr && !opaque->passesRowsOn)) {
        return std::nullopt;
    }
    // All others deliver their inputs' columns first.
    for (int input = 0; input < std::ssize(node.inputs()); ++input) {
        if (column < node.inputs()[input]->width()) {
            return ColumnSource{input, column};
        }
        column -= node.inputs()[input]->width();
    }
    return std::nullopt;
}

std::vector<int> columnsFrom(const Node& node, int input, const std::vector<int>& columns) {
    std::vector<int> found;
    for (int column = 0; column < node.width() && !columns.empty(); ++column) {
        const std::optional<ColumnSource> source = sourceOf(node, column);
        if (source && source->input == input && std::ranges::count(columns, source->column) > 0) {
            found.push_back(column);
        }
    }
    return found;
}

const Exprs* outputsOf(const Node& node) {
    if (const auto* project = node.as<Project>()) {
        return &project->outputs;
    }
    return node.kind() == NodeKind::Calc ? &node.to<Calc>().outputs : nullptr;
}

const StreamAggregation* aggregationOf(const Node& node) {
    if (const auto* group = node.as<GroupAggregate>()) {
        return &group->aggregation;
    }
    if (const auto* window = node.as<WindowAggregate>()) {
        return &window->aggregation;
    }
    return node.kind() == NodeKind::GroupWindowAggregate ? &node.to<GroupWindowAggregate>().aggregation : nullptr;
}

Plan beforeExchange(const Plan& plan) { return plan->kind() == NodeKind::Exchange ? plan->input() : plan; }

}  // namespace planstep
