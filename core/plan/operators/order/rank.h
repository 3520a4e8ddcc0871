#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "core/plan/operators/operator.h"
#include "core/plan/operators/order/collation.h"
#include "core/plan/operators/order/rank_strategy.h"
#include "core/plan/operators/time/windowing.h"

namespace planstep {

/// Keeps the rows whose rank in their partition lies from `first` to `last`.
struct Rank {
    static constexpr NodeKind nodeKind = NodeKind::Rank;
    static constexpr std::string_view operatorName = "Rank";

    /// What `last` is when the query names no end.
    static constexpr std::int64_t endless = std::numeric_limits<std::int64_t>::max();

    /// RowNumber, Rank or DenseRank.
    AggregateFunction function = AggregateFunction::RowNumber;
    std::vector<int> partition;
    Collation order;
    std::int64_t first = 1;
    std::int64_t last = 1;
    /// Of the rank, which follows the input's columns; empty if it is not delivered.
    std::string rankName;
    /// A column that says where the range ends, in place of `last`.
    std::optional<int> lastColumn;
    /// Each of these windows is ranked by itself, once it closes.
    std::optional<Windowing> windowing;
    RankStrategy strategy;
    /// In a batch plan: it ranks only one worker's rows, and a Rank above decides.
    bool isLocal = false;

    static constexpr auto members = std::tuple{member("function", &Rank::function),
                                               member("partition", &Rank::partition),
                                               member("order", &Rank::order),
                                               member("first", &Rank::first),
                                               member("last", &Rank::last),
                                               member("rankName", &Rank::rankName),
                                               member("lastColumn", &Rank::lastColumn),
                                               member("windowing", &Rank::windowing),
                                               member("strategy", &Rank::strategy),
                                               member("isLocal", &Rank::isLocal)};

    Fields deriveFields(const Plans& inputs) const;
    static NodeText notation(const NodeOf<Rank>& node);
    static Summary summary(const NodeOf<Rank>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<Rank>& node);
};

}  // namespace planstep
