#pragma once

#include <cstdint>
#include <unordered_map>

#include "core/plan/operators/operators.h"
#include "core/trace/notes.h"

namespace planstep {

/// Joins subqueries to a plan, and gives the expressions over the joined columns that replace them.
/// The plan's own columns keep their positions. A correlated subquery gets a Correlate in place of a join.
class SubqueryJoiner {
public:
    /// What is asked of an expression.
    enum class Use : std::uint8_t {
        Value,        ///< its exact value
        Condition,    ///< only whether it is true
        Requirement,  ///< the same, and rows for which it is not true may be dropped
    };

    /// `owner` is the node whose expressions hold the subqueries, and `input` the plan that they read.
    SubqueryJoiner(const Node& owner, Plan input, Notes& notes);

    /// `expr` with all its subqueries replaced.
    Expr replaceSubqueries(const Expr& expr, Use use);

    const Plan& plan() const { return plan_; }
    /// The subqueries that were joined, in order.
    const Exprs& joined() const { return joined_; }

    /// How many of them needed their rows counted.
    int summaries() const { return summaries_; }

private:
    /// The three answers of IN or SOME, each as a condition that is true exactly when that answer holds.
    struct Answers {
        Expr isTrue;
        Expr isFalse;
        Expr value;
        /// NOT `value`, where Flink spells that in its own way.
        Expr negatedValue;
    };

    Expr replaceSubquery(const Expr& expr, Use use, bool isNegated);
    Expr withReplacedOperands(const Expr& expr, Use use);
    Expr joinScalar(const Subquery& subquery);
    Expr joinExists(const Subquery& subquery, Use use);
    Expr requireIn(const Subquery& subquery, const Exprs& operands);
    Answers joinIn(const Subquery& subquery, const Exprs& operands, bool onlyTrueMatters);
    Answers joinComparisons(const Subquery& subquery, const Exprs& operands);
    Answers joinSome(Subquery subquery, const Expr& operand);

    Expr joinMatchMarker(const Subquery& subquery, const Exprs& operands);
    Exprs joinSummary(const Subquery& subquery, const std::vector<AggregateCall>& calls, bool isMarked = false);
    Exprs attach(const Subquery& subquery, const Plan& right, JoinType type, const Exprs& operands = {});
    Expr evaluatedOnce(const Expr& operand);

    const Node& owner_;
    Plan plan_;
    Notes& notes_;
    Exprs joined_;
    int summaries_ = 0;
    std::unordered_map<Expr, Expr, ExprHash> values_;
};

/// The first subquery in `exprs` that has none among its operands; a null handle if there is none.
Expr firstSubquery(const Exprs& exprs);

}  // namespace planstep
