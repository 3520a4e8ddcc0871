#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/join_keys.h"
#include "core/plan/plan_builders.h"
#include "core/plan/unique_keys.h"
#include "optimizer/estimates/metadata.h"
#include "optimizer/estimates/operator_views.h"

namespace planstep {
namespace {

MaybeQuantity ofCalc(Metadata& metadata, const Node& node, const CalcView& calc, int column) {
    const std::optional<int> source = calc.sourceOf(column);
    if (!source) {
        const Expr& output = (*calc.outputs)[column];
        return output.isLiteral() && !output.isNullLiteral() ? MaybeQuantity(0) : std::nullopt;
    }
    MaybeQuantity below = estimateNullCount(metadata, node.input(), *source);
    if (!calc.condition || (below && below->value() == 0)) {
        return below;
    }
    const auto removesNulls = [&](const Expr& conjunct) {
        return conjunct.is(Op::IsNotNull) && conjunct.operand(0).isColumn() && conjunct.operand(0).index() == *source;
    };
    return std::ranges::any_of(conjunctsOf(calc.condition), removesNulls) ? MaybeQuantity(0) : std::nullopt;
}

/// Known only for a left or right join that pairs rows one to one.
MaybeQuantity ofJoin(Metadata& metadata, const Node& node, const Join& join, int column) {
    if (join.type != JoinType::Left && join.type != JoinType::Right) {
        return std::nullopt;
    }
    const int leftWidth = node.left()->width();
    const JoinKeys keys = splitJoinCondition(join.condition, leftWidth);
    if (!keys.isEquiJoin() || !areColumnsUnique(*node.left(), asSet(keys.leftKeys())).value_or(false) ||
        !areColumnsUnique(*node.right(), asSet(keys.rightKeys())).value_or(false)) {
        return std::nullopt;
    }
    const bool isLeft = column < leftWidth;
    MaybeQuantity own = isLeft ? estimateNullCount(metadata, node.left(), column)
                               : estimateNullCount(metadata, node.right(), column - leftWidth);
    if (!own || isLeft == (join.type == JoinType::Left)) {
        return own;
    }
    const Quantity matched = metadata.rows(makeJoin(node.left(), node.right(), JoinType::Inner, join.condition));
    return *own + max(metadata.rows(isLeft ? node.right() : node.left()) - matched, 0);
}

}  // namespace

MaybeQuantity estimateNullCount(Metadata& metadata, const Plan& plan, int column) {
    if (const auto calc = CalcView::of(*plan)) {
        return ofCalc(metadata, *plan, *calc, column);
    }
    if (const Join* join = binaryJoinOf(*plan)) {
        return ofJoin(metadata, *plan, *join, column);
    }
    switch (plan->kind()) {
        case NodeKind::Scan: {
            const ColumnStatistics& statistics = metadata.columnStatistics(*plan, column);
            return statistics.nulls ? MaybeQuantity(Quantity(*statistics.nulls, provenanceOf(statistics.origin)))
                                    : std::nullopt;
        }
        case NodeKind::WatermarkAssigner:
        case NodeKind::Exchange:
        case NodeKind::Sort:
        case NodeKind::Limit: return estimateNullCount(metadata, plan->input(), column);
        case NodeKind::Values:
        case NodeKind::Filter:
        case NodeKind::Project:
        case NodeKind::Calc:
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
        case NodeKind::HashJoin:
        case NodeKind::SortMergeJoin:
        case NodeKind::NestedLoopJoin:
        case NodeKind::LookupJoin:
        case NodeKind::StreamingJoin:
        case NodeKind::PhysicalAggregate: break;
    }
    return std::nullopt;
}

}  // namespace planstep
