#pragma once

#include <string_view>
#include <tuple>

#include <optional>
#include <vector>
#include "core/plan/operators/operator.h"

namespace planstep {

/// Joins whose order is open. Conditions read all inputs' columns in sequence.
struct MultiJoin {
    static constexpr NodeKind nodeKind = NodeKind::MultiJoin;
    static constexpr std::string_view operatorName = "MultiJoin";

    /// Holds for each result row; or else it is that of a FULL join.
    Expr condition;
    /// For each input, a null handle, or the condition on which it is left-joined to the others.
    Exprs outerConditions;
    /// Whether it is the FULL join of its two inputs.
    bool isFullOuter = false;
    /// The columns that the plan above reads, once that is known.
    std::optional<std::vector<int>> usedColumns;

    static constexpr auto members = std::tuple{
        evaluated("condition", &MultiJoin::condition), evaluated("outerConditions", &MultiJoin::outerConditions),
        member("isFullOuter", &MultiJoin::isFullOuter), member("usedColumns", &MultiJoin::usedColumns)};

    bool isLeftJoined(std::size_t input) const { return input < outerConditions.size() && outerConditions[input]; }

    Fields deriveFields(const Plans& inputs) const;
    static NodeText notation(const NodeOf<MultiJoin>& node);
    static Summary summary(const NodeOf<MultiJoin>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<MultiJoin>& node);
};

}  // namespace planstep
