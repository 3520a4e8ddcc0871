#include "optimizer/memo/traits.h"

#include <algorithm>

#include "core/plan/operators/operators.h"
#include "optimizer/estimates/operator_views.h"

namespace planstep {
namespace {

Collation orderOfCalc(const NodeOf<Calc>& calc) {
    Collation order = inheritedOrder(*calc.input());
    for (SortKey& key : order) {
        const auto copy = std::ranges::find_if(
            calc.outputs, [&](const Expr& output) { return output.isColumn() && output.index() == key.column; });
        if (copy == calc.outputs.end()) {
            return {};
        }
        key.column = static_cast<int>(copy - calc.outputs.begin());
    }
    return order;
}

/// Flink notices an order only if exactly one column starts one.
Collation orderOfValues(const NodeOf<Values>& values) {
    const auto isOrderedBy = [&](const Collation& order) {
        return std::ranges::is_sorted(values.rows, [&](const std::vector<Value>& a, const std::vector<Value>& b) {
            for (const SortKey& key : order) {
                if (const Value &x = a[key.column], &y = b[key.column]; x != y) {
                    return y.isNull() || (!x.isNull() && x < y);
                }
            }
            return false;
        });
    };
    constexpr SortOrder nullsLast{.nullsFirst = false};
    Collation order;
    for (int column = 0; column < values.width() && !values.rows.empty(); ++column) {
        if (isOrderedBy({{column, nullsLast}})) {
            if (!order.empty()) {
                return {};
            }
            order.push_back({column, nullsLast});
        } else if (!order.empty()) {
            order.push_back({column, nullsLast});
            if (!isOrderedBy(order)) {
                order.pop_back();
            }
        }
    }
    return order;
}

}  // namespace

bool Traits::satisfies(const Traits& demand) const {
    return planstep::satisfies(distribution, demand.distribution) && planstep::satisfies(order, demand.order);
}

bool satisfies(const Distribution& delivered, const Distribution& demand) {
    if (demand.kind == Distribution::Kind::Any) {
        return true;
    }
    if (delivered.kind != Distribution::Kind::Hash || demand.kind != Distribution::Kind::Hash || demand.strict) {
        return delivered == demand;
    }
    return delivered.keys == demand.keys || std::ranges::includes(asSet(demand.keys), asSet(delivered.keys));
}

bool satisfies(const Collation& delivered, const Collation& demand) {
    return demand.size() <= delivered.size() && std::equal(demand.begin(), demand.end(), delivered.begin());
}

Collation ascending(const std::vector<int>& columns) {
    Collation order;
    order.reserve(columns.size());
    for (const int column : columns) {
        order.push_back({column});
    }
    return order;
}

Traits traitsForPartitions(const std::vector<int>& partition, const Collation& order) {
    Traits traits{partition.empty() ? single() : hashOn(partition, false), ascending(partition)};
    for (const SortKey& key : order) {
        if (std::ranges::find(traits.order, key.column, &SortKey::column) == traits.order.end()) {
            traits.order.push_back(key);
        }
    }
    return traits;
}

Collation inheritedOrder(const Node& logical) {
    switch (logical.kind()) {
        case NodeKind::Sort: return logical.to<Sort>().keys;
        case NodeKind::Calc: return orderOfCalc(logical.to<Calc>());
        case NodeKind::Values: return orderOfValues(logical.to<Values>());
        case NodeKind::Scan:
        case NodeKind::Filter:
        case NodeKind::Project:
        case NodeKind::Join:
        case NodeKind::MultiJoin:
        case NodeKind::Correlate:
        case NodeKind::Snapshot:
        case NodeKind::Aggregate:
        case NodeKind::Expand:
        case NodeKind::Window:
        case NodeKind::SetOperation:
        case NodeKind::TableFunction:
        case NodeKind::Recursion:
        case NodeKind::WorkTable:
        case NodeKind::Rank:
        case NodeKind::StatementSet:
        case NodeKind::WatermarkAssigner:
        case NodeKind::WindowTableFunction:
        case NodeKind::GroupWindowAggregate:
        case NodeKind::IntervalJoin:
        case NodeKind::TemporalJoin:
        case NodeKind::WindowJoin:
        case NodeKind::GroupAggregate:
        case NodeKind::WindowAggregate:
        case NodeKind::Deduplicate:
        case NodeKind::ChangelogNormalize:
        case NodeKind::DropUpdateBefore:
        case NodeKind::MiniBatchAssigner:
        case NodeKind::Opaque:
        case NodeKind::Spool:
        case NodeKind::Sink:
        case NodeKind::Exchange:
        case NodeKind::HashJoin:
        case NodeKind::SortMergeJoin:
        case NodeKind::NestedLoopJoin:
        case NodeKind::LookupJoin:
        case NodeKind::StreamingJoin:
        case NodeKind::PhysicalAggregate:
        case NodeKind::Limit: break;
    }
    return {};
}

std::string traitsText(const Traits& traits, const Fields& fields) {
    std::string text = distributionText(traits.distribution, fields);
    if (!traits.distribution.strict && traits.distribution.keys.size() > 1) {
        text += " or fewer keys";
    }
    return traits.order.empty() ? text : text + ", ordered by " + orderText(traits.order, fields);
}

}  // namespace planstep
