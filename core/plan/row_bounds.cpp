#include "core/plan/row_bounds.h"

#include <algorithm>

#include "core/plan/operators/operators.h"

namespace planstep {
namespace {

RowBounds boundsOfSort(const NodeOf<Sort>& sort) {
    const auto cut = [&](std::int64_t rows) {
        const std::int64_t left =
            rows == RowBounds::unbounded ? rows : std::max<std::int64_t>(rows - sort.offset.value_or(0), 0);
        return std::min(left, sort.fetch.value_or(left));
    };
    const RowBounds input = rowBounds(*sort.input());
    return {cut(input.least), cut(input.most)};
}

RowBounds boundsOfAggregate(const NodeOf<Aggregate>& aggregate) {
    if (!aggregate.groupingSets.empty() || !aggregate.groupsIfEmpty.empty()) {
        return {};
    }
    if (aggregate.keys.empty()) {
        return {1, 1};
    }
    const RowBounds input = rowBounds(*aggregate.input());
    return {std::min<std::int64_t>(input.least, 1), input.most};
}

RowBounds boundsOfUnion(const NodeOf<SetOperation>& operation) {
    RowBounds total{0, 0};
    for (const Plan& input : operation.inputs()) {
        const RowBounds each = rowBounds(*input);
        total = {std::min(total.least + each.least, operation.all ? RowBounds::unbounded - 1 : 1),
                 std::min(total.most + each.most, RowBounds::unbounded)};
    }
    return total;
}

}  // namespace

RowBounds rowBounds(const Node& node) {
    if (const auto* values = node.as<Values>()) {
        return {std::ssize(values->rows), std::ssize(values->rows)};
    }
    if (const auto* filter = node.as<Filter>()) {
        return {0, filter->condition.isFalse() ? 0 : rowBounds(*node.input()).most};
    }
    if (const auto* sort = node.as<Sort>()) {
        return boundsOfSort(*sort);
    }
    if (const auto* aggregate = node.as<Aggregate>()) {
        return boundsOfAggregate(*aggregate);
    }
    if (const auto* operation = node.as<SetOperation>();
        operation != nullptr && operation->operation == SetOperation::Kind::Union) {
        return boundsOfUnion(*operation);
    }
    return node.kind() == NodeKind::Project ? rowBounds(*node.input()) : RowBounds{};
}

}  // namespace planstep
