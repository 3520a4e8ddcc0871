#pragma once

#include <string_view>
#include <tuple>
#include <vector>

#include "core/plan/operators/groups/aggregate_call.h"
#include "core/plan/operators/operator.h"

namespace planstep {

/// Which half an aggregate is of a distinct aggregate that was split in two.
enum class SplitPart : std::uint8_t { None, Partial, Final };

/// Delivers the keys, then the calls.
struct Aggregate {
    static constexpr NodeKind nodeKind = NodeKind::Aggregate;
    static constexpr std::string_view operatorName = "Aggregate";

    /// Input columns, ascending.
    std::vector<int> keys;
    std::vector<AggregateCall> calls;
    /// Subsets of `keys`; empty for a plain GROUP BY.
    std::vector<std::vector<int>> groupingSets;
    /// The keys of the groups that exist even if the input has no row, as the total of a ROLLUP does.
    std::vector<std::vector<Value>> groupsIfEmpty;
    SplitPart part = SplitPart::None;
    /// From a STATE_TTL hint, as it writes it.
    std::optional<std::string> stateTtl;

    static constexpr auto members = std::tuple{member("keys", &Aggregate::keys),
                                               member("calls", &Aggregate::calls),
                                               member("groupingSets", &Aggregate::groupingSets),
                                               member("groupsIfEmpty", &Aggregate::groupsIfEmpty),
                                               member("part", &Aggregate::part),
                                               member("stateTtl", &Aggregate::stateTtl)};

    Fields deriveFields(const Plans& inputs) const;
    static NodeText notation(const NodeOf<Aggregate>& node);
    static Summary summary(const NodeOf<Aggregate>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<Aggregate>& node);
};

/// The order of grouping sets in Flink's plans: by the first key that differs, and a set before its own beginning.
bool groupingSetPrecedes(const std::vector<int>& a, const std::vector<int>& b);

}  // namespace planstep
