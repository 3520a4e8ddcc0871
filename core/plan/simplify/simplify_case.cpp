#include <algorithm>
#include <utility>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/simplify/simplifier.h"
#include "core/plan/simplify/simplify.h"
#include "core/types/type_rules.h"

namespace planstep {

bool cannotFail(const Expr& expr) {
    const Op op = expr.op();
    const bool isSafe = expr.kind() == ExprKind::Call
                            ? op <= Op::IsNotFalse || op == Op::Case || op == Op::Coalesce || op == Op::Like ||
                                  (op == Op::Cast && isLosslessCast(expr.operand(0).type(), expr.type()))
                            : expr.kind() != ExprKind::Subquery;
    return isSafe && std::ranges::all_of(expr.operands(), cannotFail);
}

namespace simplification {
namespace {

/// Neighbouring WHENs with one result.
struct Branch {
    Exprs conditions;
    Expr result;
};

/// Spelling a CASE out repeats each condition in all later branches, so only a small one is worth it.
bool canSpellOut(const Expr& expr) {
    constexpr std::size_t mostOperands = 17;
    constexpr int mostCalls = 64;
    return expr.type().id == TypeId::Boolean && expr.operands().size() <= mostOperands &&
           countCalls(expr) <= mostCalls && cannotFail(expr);
}

/// `CASE WHEN c THEN x ELSE y END` as `(c IS TRUE AND x) OR (y AND c IS NOT TRUE)`.
Expr asConnectives(const Exprs& operands) {
    Exprs alternatives;
    Exprs passedOver;
    for (std::size_t i = 0; i < operands.size(); i += 2) {
        const bool isElse = i + 1 == operands.size();
        Exprs terms = isElse ? Exprs{operands[i]} : Exprs{makeCall(Op::IsTrue, {operands[i]}), operands[i + 1]};
        terms.insert(terms.end(), passedOver.begin(), passedOver.end());
        alternatives.push_back(allOf(terms));
        passedOver.push_back(makeCall(Op::IsNotTrue, {operands[i]}));
    }
    return anyOf(alternatives);
}

}  // namespace

Expr Simplifier::caseExpression(const Expr& expr, NullAs unknownAs) const {
    const Facts none;
    const Simplifier unaided(evaluator_, none, siblings_);
    std::vector<Branch> branches;
    Expr otherwise = expr.operands().back();
    for (std::size_t i = 0; i + 1 < expr.operands().size(); i += 2) {
        Expr condition = unaided.run(expr.operand(i), NullAs::False);
        if (condition.isTrue()) {
            otherwise = expr.operand(i + 1);
            break;
        }
        if (condition.isFalse() || condition.isNullLiteral()) {
            continue;
        }
        Expr result = run(expr.operand(i + 1), unknownAs);
        if (branches.empty() || branches.back().result != result) {
            branches.push_back({{}, std::move(result)});
        }
        branches.back().conditions.push_back(std::move(condition));
    }
    otherwise = run(otherwise, unknownAs);
    if (!branches.empty() && branches.back().result == otherwise) {
        branches.pop_back();
    }
    if (branches.empty()) {
        return otherwise.type().equalsIgnoringNullability(expr.type())
                   ? otherwise
                   : run(convertTo(otherwise, expr.type()), unknownAs);
    }

    Exprs operands;
    bool mayBeNull = otherwise.type().nullable;
    for (const auto& [conditions, result] : branches) {
        mayBeNull = mayBeNull || result.type().nullable;
        operands.push_back(conditions.size() == 1 ? conditions.front() : unaided.run(anyOf(conditions), NullAs::False));
        operands.push_back(result);
    }
    operands.push_back(otherwise);
    Expr simple = expr;
    if (operands != expr.operands()) {
        simple = expr.withOperands(operands).withType(expr.type().withNullable(mayBeNull));
    }
    return canSpellOut(simple) ? run(asConnectives(operands), unknownAs) : simple;
}

}  // namespace simplification
}  // namespace planstep
