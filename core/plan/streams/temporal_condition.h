#pragma once

#include <optional>
#include <vector>

#include "core/plan/expr/expr.h"

namespace planstep {

/// The part of a join's condition that marks it as a temporal join on event time. Flink writes it as a call, so that
/// the rules for joins keep its columns. All columns count as the join's condition does.
struct TemporalCondition {
    int leftTime = 0;
    int rightTime = 0;
    /// Of the right input; empty until a rule has found it.
    std::vector<int> primaryKey;
    std::vector<int> leftKeys;
    std::vector<int> rightKeys;
    /// The other conjuncts.
    Expr rest;

    /// Nothing if the condition has no such mark.
    static std::optional<TemporalCondition> in(const Expr& condition);
    /// The whole condition, over the columns `row`.
    Expr toCondition(const Fields& row) const;
};

}  // namespace planstep
