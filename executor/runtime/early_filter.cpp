#include "executor/runtime/early_filter.h"

#include <algorithm>

#include "core/plan/expr/join_keys.h"
#include "core/plan/operators/operators.h"

namespace planstep::engine {
namespace {

using ColumnIndex = std::optional<int>;

/// A window function, or a seeded RAND, gives a row another value once other rows are gone.
bool dependsOnOtherRows(const Expr& expr) { return expr.contains(ExprKind::Over) || !expr.isDeterministic(); }

ColumnIndex throughOutputs(const Exprs& outputs, int column) {
    return outputs[column].isColumn() ? ColumnIndex(outputs[column].index()) : std::nullopt;
}

/// Whole groups go or stay. An aggregate that has groups for an empty input must not be given one.
template <class Grouping>
ColumnIndex throughKeys(const Grouping& aggregate, int column) {
    return column < std::ssize(aggregate.keys) && aggregate.groupsIfEmpty.empty() ? ColumnIndex(aggregate.keys[column])
                                                                                  : std::nullopt;
}

/// To the side that the column is from, and through an equality to the other. Never so that a row loses its
/// partner and is delivered for it.
ColumnIndex throughJoin(const Node& node, const Join& join, bool toLeft, int column) {
    const int leftWidth = node.left()->width();
    const bool isFromLeft = column < leftWidth;
    const int own = isFromLeft ? column : column - leftWidth;
    if (isFromLeft == toLeft) {
        const bool isPadded = toLeft ? padsLeftWithNulls(join.type) : padsRightWithNulls(join.type);
        return isPadded ? std::nullopt : ColumnIndex(own);
    }
    if (join.type != JoinType::Inner && join.type != JoinType::Semi) {
        return std::nullopt;
    }
    for (const KeyPair& pair : splitJoinCondition(join.condition, leftWidth).pairs) {
        if ((isFromLeft ? pair.left : pair.right) == own &&
            node.left()->fields()[pair.left].type.equalsIgnoringNullability(node.right()->fields()[pair.right].type)) {
            return toLeft ? pair.left : pair.right;
        }
    }
    return std::nullopt;
}

ColumnIndex inputColumnOf(const Node& node, std::size_t input, int column) {
    switch (node.kind()) {
        case NodeKind::Filter:
        case NodeKind::Exchange: return column;
        case NodeKind::Sort: {
            const Sort& sort = node.to<Sort>();
            return sort.offset || sort.fetch ? std::nullopt : ColumnIndex(column);
        }
        case NodeKind::Window: {
            // Whole partitions go or stay.
            const std::vector<int>& partition = node.to<Window>().partition;
            return std::ranges::count(partition, column) > 0 ? ColumnIndex(column) : std::nullopt;
        }
        case NodeKind::Project: return throughOutputs(node.to<Project>().outputs, column);
        case NodeKind::Calc: return throughOutputs(node.to<Calc>().outputs, column);
        case NodeKind::PhysicalAggregate: return throughKeys<PhysicalAggregate>(node.to<PhysicalAggregate>(), column);
        case NodeKind::Aggregate: {
            const Aggregate& aggregate = node.to<Aggregate>();
            return aggregate.groupingSets.empty() ? throughKeys(aggregate, column) : std::nullopt;
        }
        case NodeKind::Join:
        case NodeKind::HashJoin:
        case NodeKind::SortMergeJoin:
        case NodeKind::NestedLoopJoin:
        case NodeKind::StreamingJoin: return throughJoin(node, *joinOf(node), input == 0, column);
        case NodeKind::Scan:
        case NodeKind::Values:
        case NodeKind::MultiJoin:
        case NodeKind::Correlate:
        case NodeKind::Snapshot:
        case NodeKind::Expand:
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
        case NodeKind::LookupJoin:
        case NodeKind::Limit: break;
    }
    return std::nullopt;
}

}  // namespace

EarlyFilters filtersForInput(const Node& node, std::size_t input, const EarlyFilters& filters) {
    EarlyFilters implied;
    if (filters.empty() || std::ranges::any_of(node.expressions(), dependsOnOtherRows)) {
        return implied;
    }
    for (const EarlyFilter& filter : filters) {
        if (const ColumnIndex column = inputColumnOf(node, input, filter.column)) {
            implied.push_back({*column, filter.keys, filter.passed});
        }
    }
    return implied;
}

}  // namespace planstep::engine
