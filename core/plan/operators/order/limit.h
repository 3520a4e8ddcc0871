#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>

#include "core/plan/operators/operator.h"
#include "core/plan/operators/order/collation.h"
#include "core/plan/operators/order/rank_strategy.h"

namespace planstep {

/// Flink's Limit or, with keys, SortLimit.
struct Limit {
    static constexpr NodeKind nodeKind = NodeKind::Limit;
    static constexpr std::string_view operatorName = "Limit";

    Collation keys;
    std::int64_t offset = 0;
    std::optional<std::int64_t> fetch;
    bool global = true;
    /// Of a SortLimit that streams.
    RankStrategy strategy;

    static constexpr auto members =
        std::tuple{member("keys", &Limit::keys), member("offset", &Limit::offset), member("fetch", &Limit::fetch),
                   member("global", &Limit::global), member("strategy", &Limit::strategy)};

    static Fields deriveFields(const Plans& inputs);
    static NodeText notation(const NodeOf<Limit>& node);
    static Summary summary(const NodeOf<Limit>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<Limit>& node);
};

}  // namespace planstep
