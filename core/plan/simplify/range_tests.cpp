#include "core/plan/simplify/range_tests.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/simplify/simplify.h"
#include "core/types/type_rules.h"

namespace planstep {
namespace {

/// Whether the engine orders these two as `Value` does.
bool comparesByValue(const DataType& operand, const Expr& literal) {
    const DataType& type = literal.type();
    if (type.isApproximate()) {
        const bool fitsDouble = operand.isApproximate() || (operand.isInteger() && operand.id != TypeId::BigInt);
        return fitsDouble && !std::isnan(literal.value().real());
    }
    return (operand.isNumber() && type.isNumber()) || (operand.isString() && type.isString()) ||
           (operand.id == type.id && (type.isDateTime() || type.isInterval()));
}

RangeSet valuesPassing(Op comparison, const Value& value) {
    if (comparison == Op::Equals) {
        return RangeSet::point(value);
    }
    if (comparison == Op::NotEquals) {
        return RangeSet::point(value).complement();
    }
    const Bound bound{value, comparison == Op::LessOrEqual || comparison == Op::GreaterOrEqual};
    const bool isUpper = comparison == Op::Less || comparison == Op::LessOrEqual;
    return RangeSet(std::vector{isUpper ? Range{{}, bound} : Range{bound, {}}});
}

bool isColumnLike(const Expr& expr) {
    return expr.isColumn() || expr.kind() == ExprKind::OuterColumn ||
           ((expr.is(Op::Cast) || expr.is(Op::FieldAccess)) && isColumnLike(expr.operand(0)));
}

NullAs combineNullAnswers(Op connective, const std::vector<const RangeTest*>& tests) {
    const auto anyGives = [&](NullAs answer) {
        return std::ranges::any_of(tests, [&](const RangeTest* test) { return test->sarg.nullAs == answer; });
    };
    const NullAs decisive = connective == Op::And ? NullAs::False : NullAs::True;
    if (anyGives(decisive)) {
        return decisive;
    }
    return anyGives(NullAs::Unknown) ? NullAs::Unknown : tests.front()->sarg.nullAs;
}

/// A literal to compare with an operand of `type`: of that type where the value is one of its own.
Expr literalFor(const Value& value, const DataType& type) {
    if (value.isInteger() && type.isNumber()) {
        const bool isWide = type.id == TypeId::BigInt || !std::in_range<std::int32_t>(value.integer());
        return integerLiteral(value.integer(), isWide ? TypeId::BigInt : TypeId::Int);
    }
    if (value.isDecimal()) {
        const Decimal& number = value.decimal();
        const int ownDigits = type.id == TypeId::Decimal && type.scale == number.scale ? type.precision : 0;
        const int digits = std::max({ownDigits, number.digits(), number.scale + 1});
        return Expr::literal(value, DataType::decimal(std::min(digits, DataType::maxDecimalPrecision), number.scale));
    }
    if (value.isReal()) {
        return Expr::literal(value, DataType::of(TypeId::Double));
    }
    if (value.isString() && std::cmp_greater(value.string().size(), type.precision)) {
        return Expr::literal(value, DataType::of(TypeId::Varchar));
    }
    return Expr::literal(value, type);
}

Expr compare(Op comparison, const Expr& operand, const Value& value) {
    return makeCall(comparison, {operand, literalFor(value, operand.type())});
}

Expr spellRange(const Expr& operand, const Range& range) {
    if (range.isPoint()) {
        return compare(Op::Equals, operand, range.low.value);
    }
    Exprs bounds;
    if (!range.low.isInfinite()) {
        bounds.push_back(compare(range.low.included ? Op::GreaterOrEqual : Op::Greater, operand, range.low.value));
    }
    if (!range.high.isInfinite()) {
        bounds.push_back(compare(range.high.included ? Op::LessOrEqual : Op::Less, operand, range.high.value));
    }
    return allOf(bounds);
}

/// For a set that is neither empty nor everything.
Expr spellValues(const Expr& operand, const RangeSet& values) {
    Exprs terms;
    if (values.isAllButPoints()) {
        const RangeSet excluded = values.complement();
        for (const Range& point : excluded.ranges()) {
            terms.push_back(compare(Op::NotEquals, operand, point.low.value));
        }
        return allOf(terms);
    }
    for (const Range& range : values.ranges()) {
        terms.push_back(spellRange(operand, range));
    }
    return anyOf(terms);
}

/// For a test that gives `answer` for every value but NULL.
Expr spellConstant(const Expr& operand, bool answer, NullAs nullAs) {
    if (!operand.type().nullable || nullAs == (answer ? NullAs::True : NullAs::False)) {
        return booleanLiteral(answer);
    }
    Expr nullTest = makeCall(answer ? Op::IsNotNull : Op::IsNull, {operand});
    if (nullAs != NullAs::Unknown) {
        return nullTest;
    }
    return makeCall(answer ? Op::Or : Op::And, {nullLiteral(DataType::of(TypeId::Boolean)), nullTest});
}

Expr spellOut(const Expr& operand, const Sarg& sarg) {
    if (sarg.values.isEmpty() || sarg.values.isAll()) {
        return spellConstant(operand, sarg.values.isAll(), sarg.nullAs);
    }
    Expr values = spellValues(operand, sarg.values);
    switch (sarg.nullAs) {
        case NullAs::True: return anyOf({makeCall(Op::IsNull, {operand}), values});
        case NullAs::False: return allOf({makeCall(Op::IsNotNull, {operand}), values});
        case NullAs::Unknown: break;
    }
    return values;
}

}  // namespace

std::optional<RangeTest> asRangeTest(const Expr& condition) {
    if (condition.kind() == ExprKind::Search) {
        return RangeTest{condition.operand(0), condition.sarg()};
    }
    const Op op = condition.op();
    if (op == Op::IsNull) {
        return RangeTest{condition.operand(0), {{}, NullAs::True}};
    }
    if (op == Op::IsNotNull) {
        return RangeTest{condition.operand(0), {RangeSet::all(), NullAs::False}};
    }
    if (!isComparison(op)) {
        return std::nullopt;
    }
    const bool literalFirst = condition.operand(0).isLiteral();
    const Expr& operand = condition.operand(literalFirst ? 1 : 0);
    const Expr& literal = condition.operand(literalFirst ? 0 : 1);
    if (operand.isLiteral() || !literal.isLiteral() || literal.isNullLiteral() ||
        !comparesByValue(operand.type(), literal)) {
        return std::nullopt;
    }
    return RangeTest{
        operand, {valuesPassing(literalFirst ? mirrored(op) : op, literal.value()), NullAs::Unknown, literal.type()}};
}

std::optional<RangeTest> asColumnTest(const Expr& condition) {
    if (condition.operands().size() > 2 || std::ranges::none_of(condition.operands(), isColumnLike)) {
        return std::nullopt;
    }
    return asRangeTest(condition);
}

std::optional<Sarg> combineTests(Op connective, const std::vector<const RangeTest*>& tests) {
    if (tests.size() == 1) {
        return tests.front()->sarg;
    }
    // An intersection is the complement of a union, so that both take one sort.
    const bool isAnd = connective == Op::And;
    std::vector<Range> ranges;
    for (const RangeTest* test : tests) {
        const RangeSet values = isAnd ? test->sarg.values.complement() : test->sarg.values;
        ranges.insert(ranges.end(), values.ranges().begin(), values.ranges().end());
    }
    RangeSet values(std::move(ranges));
    Sarg sarg{isAnd ? values.complement() : std::move(values), combineNullAnswers(connective, tests)};

    for (const RangeTest* test : tests) {
        sarg.type = sarg.type && test->sarg.type ? commonType(*sarg.type, *test->sarg.type)
                    : sarg.type                  ? sarg.type
                                                 : test->sarg.type;
    }
    const auto takesNaN = [](const RangeTest* test) { return test->sarg.values.isAllButPoints(); };
    const bool answerForNaN = isAnd ? std::ranges::all_of(tests, takesNaN) : std::ranges::any_of(tests, takesNaN);
    if (tests.front()->operand.type().isApproximate() && answerForNaN != sarg.values.isAllButPoints()) {
        return std::nullopt;
    }
    return sarg;
}

std::optional<Sarg> negatedTest(const RangeTest& test) {
    Sarg sarg{test.sarg.values.complement(), opposite(test.sarg.nullAs), test.sarg.type};
    if (test.operand.type().isApproximate() && sarg.values.isAllButPoints() == test.sarg.values.isAllButPoints()) {
        return std::nullopt;
    }
    return sarg;
}

bool isOneComparison(const RangeSet& values) {
    const std::vector<Range>& ranges = values.ranges();
    if (ranges.size() == 1) {
        return ranges.front().isPoint() || ranges.front().low.isInfinite() != ranges.front().high.isInfinite();
    }
    return ranges.size() == 2 && values.isAllButPoints();
}

Expr conditionFor(const RangeTest& test, NullAs unknownAs) {
    const RangeSet& values = test.sarg.values;
    const NullAs nullAs = test.operand.type().nullable ? test.sarg.nullAs : NullAs::Unknown;
    if (values.isEmpty() || values.isAll()) {
        return spellConstant(test.operand, values.isAll(), nullAs == NullAs::Unknown ? unknownAs : nullAs);
    }
    if (isOneComparison(values) && (nullAs == NullAs::Unknown || nullAs == unknownAs)) {
        return spellValues(test.operand, values);
    }
    return Expr::search(test.operand, {values, nullAs, test.sarg.type});
}

Expr expandSearch(const Expr& expr) {
    if (!expr || !expr.contains(ExprKind::Search)) {
        return expr;
    }
    return rewriteBottomUp(expr, [](const Expr& part) {
        return part.kind() == ExprKind::Search ? spellOut(part.operand(0), part.sarg()).at(part.span()) : part;
    });
}

}  // namespace planstep
