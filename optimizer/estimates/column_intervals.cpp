#include <algorithm>

#include "optimizer/estimates/metadata.h"
#include "optimizer/estimates/operator_views.h"

namespace planstep {
namespace {

using MaybeInterval = std::optional<Interval>;

Interval between(const Value& low, const Value& high, Provenance provenance) {
    return {RangeSet({Range{{low, !low.isNull()}, {high, !high.isNull()}}}), provenance};
}

MaybeInterval hull(const MaybeInterval& a, const MaybeInterval& b) {
    if (!a || !b) {
        return std::nullopt;
    }
    return Interval::spanning(a->values.unite(b->values), std::max(a->provenance, b->provenance));
}

/// The values of `column` that a condition may let through; nothing if it does not restrict them.
std::optional<RangeSet> valuesAllowed(const Expr& condition, int column) {
    if (condition.is(Op::And)) {
        std::optional<RangeSet> allowed;
        for (const Expr& conjunct : condition.operands()) {
            if (const auto part = valuesAllowed(conjunct, column)) {
                allowed = allowed ? allowed->intersect(*part) : *part;
            }
        }
        return allowed;
    }
    if (condition.is(Op::Or)) {
        std::vector<Range> ranges;
        for (const Expr& disjunct : condition.operands()) {
            const auto part = valuesAllowed(disjunct, column);
            if (!part) {
                return std::nullopt;
            }
            ranges.insert(ranges.end(), part->ranges().begin(), part->ranges().end());
        }
        return RangeSet(std::move(ranges));
    }
    if (condition.kind() == ExprKind::Search) {
        const Sarg& sarg = condition.sarg();
        const bool applies = condition.operand(0).isColumn() && condition.operand(0).index() == column &&
                             sarg.nullAs != NullAs::True && !sarg.values.complement().isPoints();
        return applies ? std::optional(sarg.values) : std::nullopt;
    }
    const auto comparison = ColumnComparison::of(condition);
    if (!comparison || comparison->column.index() != column || comparison->op == Op::NotEquals) {
        return std::nullopt;
    }
    return comparison->accepted();
}

MaybeInterval narrowed(MaybeInterval interval, const Expr& condition, int column) {
    const auto allowed = condition ? valuesAllowed(condition, column) : std::nullopt;
    if (!allowed) {
        return interval;
    }
    Interval result = interval ? Interval::spanning(interval->values.intersect(*allowed), interval->provenance)
                               : Interval::spanning(*allowed);
    return result.values.isAll() ? std::nullopt : MaybeInterval(std::move(result));
}

MaybeInterval arithmetic(Op op, const MaybeInterval& a, const MaybeInterval& b) {
    if (!a || !b || !a->isFinite() || !b->isFinite()) {
        return std::nullopt;
    }
    std::vector<double> corners;
    for (const double x : {a->low().value.toDouble(), a->high().value.toDouble()}) {
        for (const double y : {b->low().value.toDouble(), b->high().value.toDouble()}) {
            corners.push_back(op == Op::Plus ? x + y : op == Op::Minus ? x - y : x * y);
        }
    }
    const auto [low, high] = std::ranges::minmax(corners);
    return between(Value::ofReal(low), Value::ofReal(high), std::max(a->provenance, b->provenance));
}

/// Of an expression over the rows of `input` that meet `condition`.
MaybeInterval ofExpression(Metadata& metadata, const Plan& input, const Expr& condition, const Expr& expr) {
    const auto of = [&](const Expr& operand) { return ofExpression(metadata, input, condition, operand); };
    if (expr.isColumn()) {
        return narrowed(metadata.interval(input, expr.index()), condition, expr.index());
    }
    if (expr.isLiteral()) {
        return Interval{expr.isNullLiteral() ? RangeSet() : RangeSet::point(expr.value())};
    }
    if ((expr.is(Op::Plus) || expr.is(Op::Minus) || expr.is(Op::Times)) && expr.type().isNumber()) {
        return arithmetic(expr.op(), of(expr.operand(0)), of(expr.operand(1)));
    }
    if (expr.is(Op::Case)) {
        MaybeInterval results = of(expr.operands().back());
        for (std::size_t position = 1; position < expr.operands().size(); position += 2) {
            results = hull(results, of(expr.operand(position)));
        }
        return results;
    }
    return std::nullopt;
}

MaybeInterval ofScan(Metadata& metadata, const Node& scan, int column) {
    const ColumnStatistics& statistics = metadata.columnStatistics(scan, column);
    if (statistics.min.isNull() && statistics.max.isNull()) {
        return std::nullopt;
    }
    return between(statistics.min, statistics.max, provenanceOf(statistics.origin));
}

MaybeInterval ofValues(const Values& values, int column) {
    Value low;
    Value high;
    for (const std::vector<Value>& row : values.rows) {
        if (const Value& value = row[column]; !value.isNull()) {
            low = low.isNull() ? value : std::min(low, value);
            high = std::max(high, value);
        }
    }
    return low.isNull() ? Interval{} : between(low, high, Provenance::Derived);
}

/// A final aggregate's columns are those of its local one, which stands somewhere below it.
MaybeInterval ofAggregate(Metadata& metadata, const Node& node, const AggregateView& aggregate, int column) {
    if (aggregate.merges) {
        return metadata.interval(node.input(), column);
    }
    if (column < aggregate.passedCount()) {
        return metadata.interval(node.input(), aggregate.passed[column]);
    }
    const AggregateCall* call = aggregate.callAt(column);
    const Value zero = Value::ofInteger(0);
    if (call != nullptr && call->function == AggregateFunction::Count) {
        return between(zero, {}, Provenance::Derived);
    }
    if (call == nullptr || call->function != AggregateFunction::Sum || !call->arguments.front().isColumn()) {
        return std::nullopt;
    }
    const MaybeInterval summed = metadata.interval(node.input(), call->arguments.front().index());
    if (!summed || summed->isEmpty()) {
        return std::nullopt;
    }
    if (!summed->low().isInfinite() && summed->low().value >= zero) {
        return Interval{RangeSet({Range{summed->low(), {}}}), summed->provenance};
    }
    if (!summed->high().isInfinite() && summed->high().value <= zero) {
        return Interval{RangeSet({Range{{}, summed->high()}}), summed->provenance};
    }
    return std::nullopt;
}

}  // namespace

std::optional<Interval> estimateInterval(Metadata& metadata, const Plan& plan, int column) {
    if (const auto calc = CalcView::of(*plan)) {
        return calc->outputs != nullptr
                   ? ofExpression(metadata, plan->input(), calc->condition, (*calc->outputs)[column])
                   : narrowed(metadata.interval(plan->input(), column), calc->condition, column);
    }
    if (const Join* join = binaryJoinOf(*plan)) {
        const int leftWidth = plan->left()->width();
        return narrowed(column < leftWidth ? metadata.interval(plan->left(), column)
                                           : metadata.interval(plan->right(), column - leftWidth),
                        join->condition, column);
    }
    if (const auto aggregate = AggregateView::of(*plan)) {
        return ofAggregate(metadata, *plan, *aggregate, column);
    }
    MaybeInterval span = Interval{};
    switch (plan->kind()) {
        case NodeKind::Scan: return ofScan(metadata, *plan, column);
        case NodeKind::Values: return ofValues(plan->to<Values>(), column);
        case NodeKind::Limit: return metadata.interval(plan->input(), column);
        case NodeKind::Expand:
            for (const Exprs& projection : plan->to<Expand>().projections) {
                span = hull(span, ofExpression(metadata, plan->input(), {}, projection[column]));
            }
            return span;
        case NodeKind::SetOperation:
            for (const Plan& input : plan->inputs()) {
                span = hull(span, metadata.interval(input, column));
            }
            return span;
        case NodeKind::Filter:
        case NodeKind::Project:
        case NodeKind::Calc:
        case NodeKind::Join:
        case NodeKind::MultiJoin:
        case NodeKind::Correlate:
        case NodeKind::Snapshot:
        case NodeKind::Aggregate:
        case NodeKind::Window:
        case NodeKind::Sort:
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
        case NodeKind::PhysicalAggregate: break;
    }
    return std::nullopt;
}

}  // namespace planstep
