#include "core/sql/binder/expressions/coercion.h"

#include <fmt/format.h>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/notation/literal_text.h"
#include "core/types/error.h"
#include "core/types/text/strings.h"
#include "core/types/type_rules.h"
#include "core/types/value_text.h"

namespace planstep::sql {
namespace {

bool isOrdering(Op op) { return op >= Op::Less && op <= Op::GreaterOrEqual; }

bool bothNumbersOrStrings(const DataType& a, const DataType& b) {
    return (a.isNumber() && b.isNumber()) || (a.isString() && b.isString());
}

/// Flink compares as BIGINT; a text that is known to be no whole number could only fail there.
DataType typeForTextAgainstNumber(const Expr& text, const DataType& number) {
    const DataType whole = DataType::of(TypeId::BigInt);
    const bool hasFraction =
        text.isLiteral() && !text.isNullLiteral() && text.value().string().find_first_of(".eE") != std::string::npos;
    return number.isInteger() && !hasFraction ? whole : DataType::of(TypeId::Double);
}

/// The type to which both sides are converted; nothing to leave them as they are.
std::optional<DataType> comparisonType(Op op, const Expr& left, const Expr& right) {
    const DataType& a = left.type();
    const DataType& b = right.type();
    if ((bothNumbersOrStrings(a, b) || (a.id == TypeId::Timestamp && b.id == a.id)) && isOrdering(op)) {
        return std::nullopt;
    }
    if (a.id == TypeId::Null && b.id == TypeId::Null) {
        return DataType::of(TypeId::Int);
    }
    if (auto common = commonType(a, b); common || a.isString() == b.isString()) {
        return common;
    }
    const Expr& text = a.isString() ? left : right;
    const DataType& other = a.isString() ? b : a;
    if (other.isNumber() && !isOrdering(op)) {
        const bool spellsNumber = text.isLiteral() && !text.isNullLiteral() && Decimal::parse(text.value().string());
        const Expr& number = a.isString() ? right : left;
        const std::string instead =
            spellsNumber ? text.value().string()
            : number.isLiteral()
                ? enquoted(formatValue(number.value(), other), '\'')
                : fmt::format("TRY_CAST({} AS {})", text.span() ? text.span().text() : "…", sqlName(other));
        throw Error(say("implicit type conversion between %1 and %2 is not supported in a test of equality; use CAST, "
                        "or write %3",
                        sqlName(a), sqlName(b), instead),
                    text.span());
    }
    if (other.isNumber()) {
        return typeForTextAgainstNumber(text, other);
    }
    return other.isDateTime() || other.id == TypeId::Boolean ? std::optional(other) : std::nullopt;
}

}  // namespace

Expr callAt(const Function& function, Exprs operands, const SourceSpan& span) {
    try {
        return makeCall(function, std::move(operands)).at(span);
    } catch (const Error& misfit) {
        throw misfit.at(span);
    }
}

Expr callAt(Op op, Exprs operands, const SourceSpan& span) { return callAt(functionOf(op), std::move(operands), span); }

Expr requireBoolean(const Expr& condition, const Message& owner) {
    if (condition.type().id == TypeId::Null) {
        return nullLiteral(DataType::of(TypeId::Boolean)).at(condition.span());
    }
    if (condition.type().id != TypeId::Boolean) {
        throw Error(say("%1 needs a BOOLEAN condition, but this is %2", owner, sqlName(condition.type())),
                    condition.span());
    }
    return condition;
}

DataType widen(const DataType& soFar, const DataType& next, const Message& what, const SourceSpan& span) {
    const auto common = commonType(soFar, next);
    if (!common) {
        throw Error(
            say("%1 must have a common type, but %2 and %3 have none; use CAST", what, sqlName(soFar), sqlName(next)),
            span);
    }
    return *common;
}

Expr nullUnless(const Expr& condition, const Expr& value, const SourceSpan& span) {
    return condition ? callAt(Op::Case, {condition, value, nullLiteral(value.type())}, span) : value;
}

Expr withShape(const Expr& expr) {
    const DataType* shape = expr.type().jsonShape();
    return shape != nullptr ? convertTo(expr, *shape) : expr;
}

std::optional<Expr> Coercion::retyped(const Expr& expr, const DataType& type) const {
    if (expr.isNullLiteral() || expr.type().id == TypeId::Null) {
        return nullLiteral(type).at(expr.span());
    }
    if (!expr.isLiteral()) {
        return std::nullopt;
    }
    const DataType& from = expr.type();
    if (from.equalsIgnoringNullability(type)) {
        return expr;
    }
    if (!type.isScalar() || (!bothNumbersOrStrings(from, type) && from.id != type.id)) {
        return std::nullopt;
    }
    const bool widens = (from.isInteger() && type.isInteger() && from.id < type.id) ||
                        (type.id == TypeId::Varchar && from.precision <= type.precision);
    const auto value = widens ? expr.value() : evaluator_.evaluate(convertTo(expr, type));
    if (!value || (*value != expr.value() && type.id != TypeId::Double)) {
        return std::nullopt;
    }
    const Expr literal = Expr::literal(*value, type).at(expr.span());
    // Flink changes a number's type, and not its digits.
    const bool showsOtherDigits = type.isNumber() && !type.isInteger();
    return showsOtherDigits ? literal.spelled(literalText(expr.value(), from, LiteralStyle::Untyped, expr.spelling()))
                            : literal;
}

Expr Coercion::convert(const Expr& expr, const DataType& type) const {
    const auto literal = retyped(expr, type);
    return literal ? *literal : convertTo(expr, type);
}

DataType Coercion::unify(Exprs& exprs, const Message& what) const {
    DataType common = exprs.front().type();
    for (const Expr& expr : exprs) {
        common = widen(common, expr.type(), what, expr.span());
    }
    for (Expr& expr : exprs) {
        expr = convert(expr, common);
    }
    return common;
}

Expr Coercion::explicitCast(const Expr& expr, const DataType& type, bool nullOnFailure, const SourceSpan& span) const {
    if (!canCast(expr.type(), type)) {
        throw Error(say("cannot cast %1 to %2", sqlName(expr.type()), sqlName(type)), span);
    }
    if (nullOnFailure) {
        return Expr::call(functionOf(Op::TryCast), {expr}, type.withNullable(true)).at(span);
    }
    if (const auto literal = retyped(expr, type)) {
        return literal->at(span);
    }
    return Expr::call(functionOf(Op::Cast), {expr}, type.withNullable(expr.type().nullable)).at(span);
}

Expr Coercion::compare(Op op, Expr left, Expr right, const SourceSpan& span) const {
    if (const auto type = comparisonType(op, left, right)) {
        left = convert(left, *type);
        right = convert(right, *type);
    }
    return callAt(op, {std::move(left), std::move(right)}, span);
}

Expr Coercion::compareAsWritten(Op op, Exprs sides, const SourceSpan& span) const {
    for (std::size_t side = 0; side < 2 && (op == Op::Equals || op == Op::NotEquals); ++side) {
        Expr& text = sides[side];
        const DataType& other = sides[1 - side].type();
        if (text.isLiteral() && text.value().isString() && other.isDateTime()) {
            const Expr cast = convertTo(text, other);
            if (auto time = evaluator_.evaluate(cast)) {
                text = Expr::literal(*std::move(time), cast.type())
                           .at(text.span())
                           .spelled("'" + text.value().string() + "'");
            }
        }
    }
    return compare(op, sides[0], sides[1], span);
}

Expr Coercion::matchListValue(const Expr& subject, const Expr& value, const SourceSpan& span) const {
    if (subject.type().id == TypeId::Varchar && value.isLiteral() && value.type().isString()) {
        return callAt(Op::Equals, {subject, value}, span);
    }
    const bool mayAdapt = subject.type().isExactNumber() && value.type().isExactNumber();
    const auto adapted = mayAdapt ? retyped(value, subject.type()) : std::nullopt;
    return compare(Op::Equals, subject, adapted.value_or(value), span);
}

Expr Coercion::choose(Exprs parts, const SourceSpan& span) const {
    const auto isResult = [&](std::size_t i) { return i % 2 == 1 || i + 1 == parts.size(); };
    DataType common = parts[1].type();
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (isResult(i)) {
            common = widen(common, parts[i].type(), say("the results of CASE"), parts[i].span());
        }
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (isResult(i)) {
            const auto literal = retyped(parts[i], common);
            parts[i] = literal ? *literal : castTo(parts[i], common);
        }
    }
    return callAt(Op::Case, std::move(parts), span);
}

}  // namespace planstep::sql
