#include "core/plan/simplify/simplify.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/notation/literal_text.h"
#include "core/plan/simplify/simplifier.h"
#include "core/types/type_rules.h"

namespace planstep {
namespace simplification {
namespace {

Expr nullOf(const DataType& type, NullAs unknownAs) {
    const bool decided = type.id == TypeId::Boolean && unknownAs != NullAs::Unknown;
    return decided ? booleanLiteral(unknownAs == NullAs::True) : nullLiteral(type);
}

bool hasNullOperand(const Expr& expr) { return std::ranges::any_of(expr.operands(), &Expr::isNullLiteral); }

bool mayMeetNaN(const Expr& comparison) {
    return std::ranges::any_of(comparison.operands(), [](const Expr& operand) {
        return operand.type().isApproximate() &&
               (!operand.isLiteral() || (operand.value().isReal() && std::isnan(operand.value().real())));
    });
}

/// Whether the result is NULL if an operand is, and only then.
bool propagatesNulls(Op op) {
    return isComparison(op) || op == Op::Not || op == Op::Like || op == Op::Extract ||
           (op >= Op::Plus && op <= Op::Negate);
}

bool isNumber(const Expr& expr, std::int64_t number) {
    return expr.isLiteral() && expr.type().isNumber() && expr.value() == Value::ofInteger(number);
}

/// `x` for `x + 0`, `x * 1` and the like.
std::optional<Expr> withoutNeutralOperand(const Expr& expr) {
    const Op op = expr.op();
    // -0.0 + 0 is 0.0.
    if (op < Op::Plus || op > Op::Divide || !expr.type().isNumber() ||
        (op == Op::Plus && expr.type().isApproximate())) {
        return std::nullopt;
    }
    const std::int64_t neutral = op == Op::Plus || op == Op::Minus ? 0 : 1;
    if (isNumber(expr.operand(1), neutral)) {
        return convertTo(expr.operand(0), expr.type());
    }
    if ((op == Op::Plus || op == Op::Times) && isNumber(expr.operand(0), neutral)) {
        return convertTo(expr.operand(1), expr.type());
    }
    return std::nullopt;
}

/// `x = x` holds for every value but NULL and NaN.
std::optional<Expr> selfComparison(const Expr& expr, NullAs unknownAs) {
    const Op op = expr.op();
    const bool isStrictOrder = op == Op::Less || op == Op::Greater;
    if (expr.operand(0) != expr.operand(1) || !expr.isDeterministic() || (mayMeetNaN(expr) && !isStrictOrder)) {
        return std::nullopt;
    }
    const bool holds = !isStrictOrder && op != Op::NotEquals;
    return conditionFor({expr.operand(0), {holds ? RangeSet::all() : RangeSet()}}, unknownAs);
}

/// `x` or `NOT x` for `x = TRUE` and the like.
std::optional<Expr> withoutBooleanLiteral(const Expr& expr) {
    if (!expr.is(Op::Equals) && !expr.is(Op::NotEquals)) {
        return std::nullopt;
    }
    for (const int side : {0, 1}) {
        const Expr& literal = expr.operand(side);
        const Expr& other = expr.operand(1 - side);
        if ((literal.isTrue() || literal.isFalse()) && other.type().id == TypeId::Boolean) {
            return literal.isTrue() == expr.is(Op::Equals) ? other : makeCall(Op::Not, {other});
        }
    }
    return std::nullopt;
}

Expr negate(const Expr& condition) { return makeCall(Op::Not, {condition}).at(condition.span()); }

}  // namespace

void Facts::assume(const Expr& predicate) {
    // Bounds the cost of a long row of `<>`.
    constexpr std::size_t mostRanges = 8;
    if (predicate.is(Op::IsNotNull) && predicate.isDeterministic()) {
        notNull_.insert(predicate.operand(0));
    } else if (const auto test = isComparison(predicate.op()) ? asColumnTest(predicate) : std::nullopt) {
        const RangeSet* known = valuesOf(test->operand);
        if (!test->operand.type().isApproximate() && (known == nullptr || known->ranges().size() < mostRanges)) {
            RangeSet values = known == nullptr ? test->sarg.values : known->intersect(test->sarg.values);
            values_.insert_or_assign(test->operand, std::move(values));
        }
    }
}

bool Facts::isNotNull(const Expr& operand) const {
    return notNull_.contains(operand) || (outer_ != nullptr && outer_->isNotNull(operand));
}

const RangeSet* Facts::valuesOf(const Expr& operand) const {
    if (const auto found = values_.find(operand); found != values_.end()) {
        return &found->second;
    }
    return outer_ == nullptr ? nullptr : outer_->valuesOf(operand);
}

std::optional<Expr> pushNot(const Expr& condition) {
    const Op op = condition.op();
    if (condition.isLiteral()) {
        return condition.isNullLiteral() ? nullLiteral(DataType::of(TypeId::Boolean))
                                         : booleanLiteral(!condition.isTrue());
    }
    if (op == Op::Not) {
        return condition.operand(0);
    }
    if (condition.kind() == ExprKind::Search) {
        auto sarg = negatedTest({condition.operand(0), condition.sarg()});
        return sarg ? std::optional(Expr::search(condition.operand(0), std::move(*sarg))) : std::nullopt;
    }
    if (op == Op::And || op == Op::Or || op == Op::Case) {
        Exprs operands = condition.operands();
        for (std::size_t i = 0; i < operands.size(); ++i) {
            if (op != Op::Case || i % 2 == 1 || i + 1 == operands.size()) {
                operands[i] = negate(operands[i]);
            }
        }
        return op == Op::Case ? condition.withOperands(operands) : (op == Op::And ? anyOf(operands) : allOf(operands));
    }
    // NaN is neither less than 1 nor at least 1.
    const bool isOrdering = isComparison(op) && op != Op::Equals && op != Op::NotEquals;
    if (const auto contrary = negated(op); contrary && !(isOrdering && mayMeetNaN(condition))) {
        return Expr::call(functionOf(*contrary), condition.operands(), condition.type());
    }
    return std::nullopt;
}

Expr Simplifier::run(const Expr& expr, NullAs unknownAs) const {
    Expr result = dispatch(expr, unknownAs);
    return result.span() || !expr.span() ? result : result.at(expr.span());
}

Expr Simplifier::dispatch(const Expr& expr, NullAs unknownAs) const {
    switch (expr.kind()) {
        case ExprKind::Literal: return expr.isNullLiteral() ? nullOf(expr.type(), unknownAs) : expr;
        case ExprKind::Search: return search(expr, unknownAs);
        case ExprKind::Over: return expr;
        case ExprKind::Call: break;
        default: return withSimpleOperands(expr);
    }
    switch (expr.op()) {
        case Op::And: return conjunction(expr, unknownAs);
        case Op::Or: return disjunction(expr, unknownAs);
        case Op::Not: return negation(expr, unknownAs);
        case Op::IsNull:
        case Op::IsNotNull: return nullTest(expr);
        case Op::IsTrue:
        case Op::IsNotTrue:
        case Op::IsFalse:
        case Op::IsNotFalse: return truthTest(expr, unknownAs);
        case Op::Cast: return cast(expr, unknownAs);
        case Op::Case: return caseExpression(expr, unknownAs);
        default: return isComparison(expr.op()) ? comparison(expr, unknownAs) : call(expr, unknownAs);
    }
}

Expr Simplifier::withSimpleOperands(const Expr& expr, NullAs unknownAs) const {
    Exprs operands;
    bool changed = false;
    for (std::size_t i = 0; i < expr.operands().size(); ++i) {
        const Expr& operand = expr.operand(i);
        Expr simple = operand.operands().empty() ? operand : run(operand, unknownAs);
        if (!changed && !simple.isSameObject(operand)) {
            changed = true;
            operands = expr.operands();
        }
        if (changed) {
            operands[i] = std::move(simple);
        }
    }
    if (!changed) {
        return expr;
    }
    const bool lostNullability = expr.type().id == TypeId::Boolean && propagatesNulls(expr.op()) &&
                                 std::ranges::none_of(operands, [](const Expr& e) { return e.type().nullable; });
    Expr result = expr.withOperands(std::move(operands));
    return lostNullability ? result.withType(expr.type().notNull()) : result;
}

Expr Simplifier::folded(const Expr& constant) const {
    const bool canRun = constant.type().isScalar() && constant.type().timeAttribute == TimeAttribute::None;
    const Expr literal = canRun ? computeConstant(constant, evaluator_) : Expr();
    return literal ? literal : constant;
}

Expr Simplifier::call(const Expr& expr, NullAs unknownAs) const {
    Expr simple = withSimpleOperands(expr);
    if (propagatesNulls(simple.op()) && hasNullOperand(simple)) {
        return nullOf(simple.type(), unknownAs);
    }
    const auto operand = withoutNeutralOperand(simple);
    return operand ? run(*operand, unknownAs) : simple;
}

Expr Simplifier::comparison(const Expr& expr, NullAs unknownAs) const {
    const Expr simple = withSimpleOperands(expr);
    if (hasNullOperand(simple)) {
        return nullOf(simple.type(), unknownAs);
    }
    if (simple.operand(0).isLiteral() && simple.operand(1).isLiteral()) {
        return folded(simple);
    }
    if (const auto shorter = selfComparison(simple, unknownAs)) {
        return run(*shorter, unknownAs);
    }
    if (const auto shorter = withoutBooleanLiteral(simple)) {
        return run(*shorter, unknownAs);
    }
    return comparisonUnderFacts(simple);
}

Expr Simplifier::comparisonUnderFacts(const Expr& comparison) const {
    const RangeSet* possible = facts_.valuesOf(comparison.operand(comparison.operand(0).isLiteral() ? 1 : 0));
    const auto test = possible == nullptr ? std::nullopt : asColumnTest(comparison);
    if (!test) {
        return comparison;
    }
    const RangeSet passing = possible->intersect(test->sarg.values);
    if (passing.isEmpty()) {
        return booleanLiteral(false);
    }
    // TRUE would do, but Flink's plans show the null test.
    return passing == *possible ? nullTest(makeCall(Op::IsNotNull, {test->operand})) : comparison;
}

Expr Simplifier::search(const Expr& expr, NullAs unknownAs) const {
    const Expr operand = run(expr.operand(0), NullAs::Unknown);
    const Sarg& sarg = expr.sarg();
    if (operand.isNullLiteral()) {
        return nullOf(DataType::of(TypeId::Boolean), sarg.nullAs == NullAs::Unknown ? unknownAs : sarg.nullAs);
    }
    if (operand.isLiteral()) {
        return booleanLiteral(sarg.values.contains(operand.value()));
    }
    Expr shortest = conditionFor({operand, sarg}, unknownAs);
    if (shortest.kind() != ExprKind::Search) {
        return run(shortest, unknownAs);
    }
    return shortest == expr ? expr : shortest;
}

Expr Simplifier::negation(const Expr& expr, NullAs unknownAs) const {
    auto pushed = pushNot(expr.operand(0));
    if (!pushed) {
        Expr simple = withSimpleOperands(expr, opposite(unknownAs));
        pushed = pushNot(simple.operand(0));
        if (!pushed) {
            return simple;
        }
    }
    return run(*pushed, unknownAs);
}

Expr Simplifier::nullTest(const Expr& expr) const {
    const bool wantsNull = expr.is(Op::IsNull);
    Expr simple = withSimpleOperands(expr);
    const Expr& operand = simple.operand(0);
    if (!operand.type().nullable || (!wantsNull && facts_.isNotNull(operand))) {
        return booleanLiteral(!wantsNull);
    }
    if (operand.isNullLiteral()) {
        return booleanLiteral(wantsNull);
    }
    if (!propagatesNulls(operand.op())) {
        return simple;
    }
    Exprs tests;
    for (const Expr& part : operand.operands()) {
        if (part.type().nullable) {
            tests.push_back(makeCall(expr.op(), {part}).at(expr.span()));
        }
    }
    return run(wantsNull ? anyOf(tests) : allOf(tests), NullAs::Unknown);
}

Expr Simplifier::truthTest(const Expr& expr, NullAs unknownAs) const {
    const bool asksForTrue = expr.is(Op::IsTrue) || expr.is(Op::IsNotTrue);
    const bool answerForUnknown = expr.is(Op::IsNotTrue) || expr.is(Op::IsNotFalse);
    Expr simple = withSimpleOperands(expr, asksForTrue ? NullAs::False : NullAs::True);
    const Expr& operand = simple.operand(0);
    if (operand.isNullLiteral()) {
        return booleanLiteral(answerForUnknown);
    }
    if (!operand.type().nullable || unknownAs == (answerForUnknown ? NullAs::True : NullAs::False)) {
        return asksForTrue != answerForUnknown ? operand : run(negate(operand), unknownAs);
    }
    if (operand.is(Op::Not)) {
        const Op forTrue = answerForUnknown ? Op::IsNotTrue : Op::IsTrue;
        const Op forFalse = answerForUnknown ? Op::IsNotFalse : Op::IsFalse;
        return makeCall(asksForTrue ? forFalse : forTrue, {operand.operand(0)});
    }
    return simple;
}

Expr Simplifier::cast(const Expr& expr, NullAs unknownAs) const {
    const DataType& type = expr.type();
    const bool keepsTruth = type.id == TypeId::Boolean && type.nullable && expr.operand(0).type().id == TypeId::Boolean;
    Expr simple = withSimpleOperands(expr, keepsTruth ? unknownAs : NullAs::Unknown);
    const Expr& operand = simple.operand(0);
    if (operand.isNullLiteral()) {
        return type.nullable ? nullOf(type, unknownAs) : simple;
    }
    const auto needsNoCast = [&](const Expr& source) {
        // A cast is how a query makes a time attribute a plain timestamp.
        return (source.type() == type || source.type().withNullable(true) == type) &&
               (!source.type().isTimeAttribute() || type.isTimeAttribute());
    };
    if (needsNoCast(operand)) {
        return operand;
    }
    if (operand.isLiteral()) {
        return folded(simple);
    }
    // A number that is widened on the way might as well go directly.
    if (operand.is(Op::Cast) && operand.type().isInteger() && operand.operand(0).type().isInteger() &&
        type.isNumber() && isLosslessCast(operand.operand(0).type(), operand.type())) {
        return needsNoCast(operand.operand(0)) ? operand.operand(0) : simple.withOperands(operand.operands());
    }
    return simple;
}

}  // namespace simplification

namespace {

/// Writes `b = a` as `a = b` where that came earlier.
Expr alignComparisons(const Expr& condition) {
    std::unordered_set<Expr, ExprHash> seen;
    return rewriteBottomUp(condition, [&](const Expr& part) {
        if (!isComparison(part.op())) {
            return part;
        }
        const Expr& first = *seen.insert(part).first;
        return first.operand(0) == part.operand(0) ? part : first.at(part.span());
    });
}

}  // namespace

Expr computeConstant(const Expr& constant, const ConstantEvaluator& evaluator) {
    const bool needsDate = constant.is(Op::Cast) && constant.operand(0).type().id == TypeId::Time &&
                           constant.type().isDateTime() && constant.type().id != TypeId::Time;
    const std::optional<Value> value = needsDate ? std::nullopt : evaluator.evaluate(constant);
    if (!value) {
        return {};
    }
    const Expr literal = Expr::literal(*value, constant.type());
    return value->isReal() || value->isDecimal() ? literal.spelled(spellingOfComputed(*value)) : literal;
}

Expr simplifyGiven(const Exprs& predicates, const Expr& expr, NullAs unknownAs, const ConstantEvaluator& evaluator) {
    simplification::Facts facts;
    for (const Expr& predicate : predicates) {
        facts.assume(predicate);
    }
    Expr simple = simplification::Simplifier(evaluator, facts, simplification::Siblings::Consult).run(expr, unknownAs);
    return simple == expr ? expr : simple;
}

Expr simplify(const Expr& expr, const ConstantEvaluator& evaluator) {
    return expr.operands().empty() ? expr : simplifyGiven({}, expr, NullAs::Unknown, evaluator);
}

Expr simplifyKeepingType(const Expr& expr, const ConstantEvaluator& evaluator) {
    Expr simple = castTo(simplify(expr, evaluator), expr.type());
    return simple == expr ? expr : simple;
}

Expr simplifyNewFilter(const Expr& condition, const ConstantEvaluator& evaluator) {
    const simplification::Facts none;
    return simplification::Simplifier(evaluator, none, simplification::Siblings::Ignore).run(condition, NullAs::False);
}

Expr simplifyCondition(const Expr& condition, const ConstantEvaluator& evaluator) {
    const Expr simple = simplifyGiven({}, condition, NullAs::False, evaluator);
    return simple.isSameObject(condition) ? condition : alignComparisons(simple);
}

}  // namespace planstep
