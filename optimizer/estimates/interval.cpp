#include "optimizer/estimates/interval.h"

namespace planstep {

Interval Interval::spanning(const RangeSet& values, Provenance provenance) {
    if (values.ranges().size() <= 1) {
        return {values, provenance};
    }
    return {RangeSet({Range{values.ranges().front().low, values.ranges().back().high}}), provenance};
}

std::optional<ColumnComparison> ColumnComparison::of(const Expr& expr) {
    if (!isComparison(expr.op())) {
        return std::nullopt;
    }
    const bool isTurned = expr.operand(0).isLiteral();
    const Expr& column = expr.operand(isTurned ? 1 : 0);
    const Expr& literal = expr.operand(isTurned ? 0 : 1);
    if (!column.isColumn() || !literal.isLiteral() || literal.isNullLiteral() ||
        column.type().isString() != literal.type().isString()) {
        return std::nullopt;
    }
    return ColumnComparison{column, isTurned ? mirrored(expr.op()) : expr.op(), literal.value()};
}

RangeSet ColumnComparison::accepted() const {
    switch (op) {
        case Op::Equals: return RangeSet::point(constant);
        case Op::NotEquals: return RangeSet::point(constant).complement();
        case Op::Less:
        case Op::LessOrEqual: return RangeSet({Range{{}, {constant, op == Op::LessOrEqual}}});
        default: return RangeSet({Range{{constant, op == Op::GreaterOrEqual}, {}}});
    }
}

}  // namespace planstep
