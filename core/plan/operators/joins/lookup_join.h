#pragma once

#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/plan/operators/joins/join.h"
#include "core/plan/operators/operator.h"
#include "core/plan/operators/rows/calc.h"
#include "core/plan/operators/tables/scan.h"

namespace planstep {

/// Asks a table for the rows of each input row's key. Its one input is the join's left side.
struct LookupJoin {
    static constexpr NodeKind nodeKind = NodeKind::LookupJoin;
    static constexpr std::string_view operatorName = "LookupJoin";

    struct Key {
        /// An output column of `scan`.
        int column = 0;
        /// A column of the input, or a literal.
        Expr value;

        bool operator==(const Key&) const = default;
    };

    /// Inner or Left. Its condition is whole: keys only narrow the rows that it is tried on.
    Join join;
    Scan scan;
    /// Between the scan and the join.
    std::optional<Calc> calc;
    std::vector<Key> keys;
    /// The part of the condition that the keys do not ensure, which plans show.
    Exprs preFilter;
    Exprs remainingCondition;
    /// It keeps what it found, so that a retraction takes back the very rows that were sent.
    bool materializes = false;

    /// The join's right side as a plan of its own.
    Plan rightSide() const;

    static constexpr auto members = std::tuple{evaluated("join", &LookupJoin::join),
                                               member("scan", &LookupJoin::scan),
                                               member("calc", &LookupJoin::calc),
                                               member("keys", &LookupJoin::keys),
                                               member("preFilter", &LookupJoin::preFilter),
                                               member("remainingCondition", &LookupJoin::remainingCondition),
                                               member("materializes", &LookupJoin::materializes)};

    Fields deriveFields(const Plans& inputs) const;
    static NodeText notation(const NodeOf<LookupJoin>& node);
    static Summary summary(const NodeOf<LookupJoin>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<LookupJoin>& node);
};

}  // namespace planstep
