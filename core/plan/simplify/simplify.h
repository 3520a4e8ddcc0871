#pragma once

#include <vector>

#include "core/plan/expr/constant_evaluator.h"

namespace planstep {

/// An equal expression in the form that Flink's simplifier gives. Its type may lose nullability.
Expr simplify(const Expr& expr, const ConstantEvaluator& evaluator);

/// The same with exactly the original type, through a cast if need be: for a projection.
Expr simplifyKeepingType(const Expr& expr, const ConstantEvaluator& evaluator);

/// For a filter or a join, where UNKNOWN counts as FALSE.
Expr simplifyCondition(const Expr& condition, const ConstantEvaluator& evaluator);

/// The same as Flink does it for a Filter that a rule builds: no conjunct is used to simplify inside another.
Expr simplifyNewFilter(const Expr& condition, const ConstantEvaluator& evaluator);

/// For rows on which all of `predicates` are true. `unknownAs` is what UNKNOWN may be turned into.
Expr simplifyGiven(const Exprs& predicates, const Expr& expr, NullAs unknownAs, const ConstantEvaluator& evaluator);

/// Moves the conjuncts that all branches of an OR share in front of it.
Expr pullCommonFactors(const Expr& condition);

/// Spells each SEARCH out in comparisons and null tests.
Expr expandSearch(const Expr& expr);

/// Conjunctive normal form; the condition itself if that would pass `maxCalls` calls.
/// A negative limit is twice the condition's own number.
Expr toConjunctiveNormalForm(const Expr& condition, int maxCalls = -1);

/// Whether the condition cannot be true when all of `columns` (ascending) are NULL.
bool rejectsNulls(const Expr& condition, const std::vector<int>& columns);

/// Whether it may be evaluated on rows that a CASE would have kept from it.
bool cannotFail(const Expr& expr);

/// The literal that a scalar expression of constants comes to. A null handle if it fails, or Flink leaves it to the
/// run.
Expr computeConstant(const Expr& constant, const ConstantEvaluator& evaluator);

/// The first of each set of equal terms. Two calls of RAND() are not equal.
Exprs withoutRepeats(const Exprs& terms);

/// The operators, functions and SEARCHes in an expression.
int countCalls(const Expr& expr);

}  // namespace planstep
