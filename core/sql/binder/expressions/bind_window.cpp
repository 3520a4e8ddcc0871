
#include <algorithm>

#include <fmt/format.h>

#include "core/plan/expr/expr_builders.h"
#include "core/sql/binder/expressions/aggregation.h"
#include "core/sql/binder/expressions/expression_binder.h"
#include "core/types/value_text.h"

namespace planstep::sql {
namespace {

using Edge = WindowFrame::Edge;

/// As Flink judges it: only a frame from the first row through the current one surely has a row.
bool mayBeEmpty(const WindowFrame& frame) {
    return frame.start.edge != Edge::UnboundedPreceding || frame.end.edge < Edge::CurrentRow;
}

/// The parts of one window function, from which others over the same window can be made.
struct WindowCall {
    Over over;
    Exprs arguments;
    Exprs keys;
    SourceSpan span;
    bool readsPaddedKeys = false;
    bool streams = false;

    Expr as(AggregateFunction function) const {
        Over call = over;
        call.function = function;
        Exprs operands = arguments;
        operands.insert(operands.end(), keys.begin(), keys.end());
        const DataType type = aggregateType(function, arguments, readsPaddedKeys || mayBeEmpty(over.frame), span);
        return Expr::over(std::move(call), std::move(operands), type).at(span);
    }

    /// Flink sums with `$SUM0`, and tells by a count where the sum is NULL.
    Expr sum(bool widensIntegers = false) const {
        const auto total = [&](AggregateFunction function) {
            const Expr call = as(function);
            const bool widens = widensIntegers && call.type().isInteger();
            return widens ? call.withType(DataType::of(TypeId::BigInt).withNullable(call.type().nullable)) : call;
        };
        Expr plain = total(AggregateFunction::Sum);
        if (!plain.type().nullable) {
            return plain;
        }
        const Expr hasValues =
            callAt(Op::Greater,
                   {as(AggregateFunction::Count), integerLiteral(0, streams ? TypeId::BigInt : TypeId::Int)}, span);
        return callAt(Op::Case, {hasValues, total(AggregateFunction::Sum0), nullLiteral(plain.type())}, span);
    }

    /// Flink divides the sum by the count. Here small integers add up in a BIGINT, and FLOATs stay with AVG: their sums
    /// could overflow or lose digits where their average does not.
    Expr average() const {
        Expr plain = as(AggregateFunction::Avg);
        if (!plain.type().isExactNumber() && plain.type().id != TypeId::Double) {
            return plain;
        }
        const Expr total = plain.type().id == TypeId::Decimal ? convertTo(sum(), plain.type()) : sum(true);
        return castTo(callAt(Op::Divide, {total, as(AggregateFunction::Count)}, span), plain.type());
    }
};

std::optional<Decimal> asDecimal(const Value& number) {
    return Decimal::parse(formatValue(number, DataType::of(TypeId::Double)));
}

void requireConstantParameters(AggregateFunction function, const Exprs& arguments) {
    const std::size_t position = takesParameter(function) ? 1 : 0;
    if ((position == 0 && function != AggregateFunction::Ntile) || position >= arguments.size()) {
        return;
    }
    const Expr& parameter = arguments[position];
    if (!parameter.isLiteral() || parameter.isNullLiteral()) {
        throw Error(say("this argument of %1 must be a literal", nameOf(function)), parameter.span());
    }
    if (function == AggregateFunction::Ntile && parameter.value() <= Value::ofInteger(0)) {
        throw Error(say("the number of buckets of NTILE must be positive"), parameter.span());
    }
}

}  // namespace

AggregateUse::Window ExpressionBinder::bindWindow(const ast::Window& window, const SourceSpan& span) {
    AggregateUse::Window bound{bindAll(window.partition), bindKeys(window.order)};
    if (window.frame) {
        bound.frame = bindFrame(*window.frame, bound.order.values, span);
    }
    return bound;
}

Expr ExpressionBinder::applyOver(AggregateFunction function, Exprs arguments, const AggregateUse& use,
                                 const SourceSpan& span) {
    const bool keepsNulls = needsOver(function) || function == AggregateFunction::ArrayAgg ||
                            function == AggregateFunction::OrderedArrayAgg;
    if (function == AggregateFunction::Grouping || (use.filter && keepsNulls)) {
        refuse(say("%1 with OVER", use.filter ? fmt::format("{}(…) FILTER", nameOf(function)) : "GROUPING"), span);
    }
    if (use.filter) {
        context_.extensions.noteSpelling("FILTER … OVER", "SUM(CASE WHEN … THEN value END) OVER");
        arguments.resize(std::max<std::size_t>(arguments.size(), 1), integerLiteral(1));
        arguments.front() = nullUnless(use.filter, arguments.front(), span);
    }
    const AggregateUse::Window& window = *use.window;
    WindowCall bound{{function, use.distinct}, std::move(arguments), window.partition, span,
                     clause_.padsKeys(),       context_.streams};
    bound.over.argumentCount = static_cast<int>(bound.arguments.size());
    bound.over.partitionCount = static_cast<int>(bound.keys.size());
    bound.over.order = window.order.order;
    bound.keys.insert(bound.keys.end(), window.order.values.begin(), window.order.values.end());
    const auto hasOver = [](const Expr& operand) { return operand.contains(ExprKind::Over); };
    if (std::ranges::any_of(bound.arguments, hasOver) || std::ranges::any_of(bound.keys, hasOver)) {
        throw Error(say("a window function is not allowed in %1", say("the inside of another window function")), span);
    }

    if (window.frame && ignoresFrame(function)) {
        throw Error(say("%1 takes no ROWS or RANGE", nameOf(function)), span);
    }
    if (window.frame) {
        bound.over.frame = *window.frame;
    } else if (function == AggregateFunction::RowNumber) {
        bound.over.frame.countsRows = true;
    } else if (window.order.values.empty()) {
        bound.over.frame.end.edge = Edge::UnboundedFollowing;
    }

    const Expr plain = bound.as(function);
    requireConstantParameters(function, bound.arguments);
    return function == AggregateFunction::Sum   ? bound.sum()
           : function == AggregateFunction::Avg ? bound.average()
                                                : plain;
}

/// The window with what it inherits. A named one can build only on those declared before it.
ast::Window ExpressionBinder::completed(const ast::Window& window) const {
    std::vector<std::string> names;
    for (const ast::NamedWindow& named : *clause_.windows) {
        names.push_back(named.name.text);
    }
    ast::Window result = window;
    while (result.base) {
        const ast::Identifier name = *result.base;
        const auto position = findName(names, name.text);
        if (!position) {
            throw Error(say("unknown window '%1'%2", name.text, didYouMean(name.text, names)), name.span);
        }
        const ast::Window& base = *(*clause_.windows)[*position].window;
        if (!result.partition.empty() || (!result.order.empty() && !base.order.empty()) ||
            (result.frame && base.frame)) {
            throw Error(say("a window can add an order or a frame to '%1', but not change it", name.text), name.span);
        }
        result = {base.base, base.partition, result.order.empty() ? base.order : result.order,
                  result.frame ? result.frame : base.frame};
        names.resize(*position);
    }
    return result;
}

WindowFrame ExpressionBinder::bindFrame(const ast::Frame& frame, const Exprs& orderKeys, const SourceSpan& span) {
    if (frame.start.edge > frame.end.edge || frame.start.edge == Edge::UnboundedFollowing ||
        frame.end.edge == Edge::UnboundedPreceding) {
        throw Error(say("the window's frame ends before it starts"), span);
    }
    return {frame.countsRows, bindFrameEnd(frame.start, frame.countsRows, orderKeys),
            bindFrameEnd(frame.end, frame.countsRows, orderKeys)};
}

WindowFrame::End ExpressionBinder::bindFrameEnd(const ast::FrameEnd& end, bool countsRows, const Exprs& orderKeys) {
    if (end.distance == nullptr) {
        return {end.edge};
    }
    const SourceSpan& span = end.distance->span;
    if (!countsRows &&
        (orderKeys.size() != 1 || !(orderKeys[0].type().isNumber() || orderKeys[0].type().isDateTime()))) {
        throw Error(say("a distance in RANGE needs ORDER BY with one number, date or time"), span);
    }
    const bool needsInterval = !countsRows && orderKeys[0].type().isDateTime();
    const Expr distance = bind(*end.distance);
    const DataType& type = distance.type();
    const bool fits = needsInterval ? type.id == TypeId::IntervalMillis
                      : countsRows  ? type.isInteger()
                                    : type.isNumber();
    const auto length = fits && distance.isLiteral() ? asDecimal(distance.value()) : std::nullopt;
    if (!length || length->unscaled < 0) {
        throw Error(needsInterval ? say("the frame's distance must be a day-time INTERVAL literal that is not negative")
                    : countsRows  ? say("the frame's distance must be an integer literal that is not negative")
                                  : say("the frame's distance must be a numeric literal that is not negative"),
                    span);
    }
    return {end.edge, *length};
}

}  // namespace planstep::sql
