#pragma once

#include <variant>

#include "optimizer/rule.h"
#include "optimizer/subqueries/carried_columns.h"

namespace planstep {

/// A subquery as a plan that reads no outer row, and the conditions that tied it to one.
/// For any outer row, the subquery's rows are those of the plan that pass the conditions.
struct LiftedSubquery {
    Widened query;
    /// Over the columns of `query.plan` and the outer row.
    Exprs conditions;
};

/// Takes the correlated conjuncts out of the Filters of an IN or EXISTS subquery, for a semi or anti join to test.
std::variant<LiftedSubquery, Declined> liftCorrelatedConditions(const Subquery& subquery, bool isNegated);

}  // namespace planstep
