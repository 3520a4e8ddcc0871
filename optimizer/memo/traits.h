#pragma once

#include <string>
#include <vector>

#include "core/plan/operators/operators.h"

namespace planstep {

/// How rows are spread and ordered: what an operator delivers, or what it demands of an input.
struct Traits {
    Distribution distribution;
    Collation order;

    bool satisfies(const Traits& demand) const;
    bool operator==(const Traits&) const = default;
};

bool satisfies(const Distribution& delivered, const Distribution& demand);
/// An order satisfies each prefix of itself.
bool satisfies(const Collation& delivered, const Collation& demand);

inline Distribution single() { return {Distribution::Kind::Single}; }
inline Distribution broadcast() { return {Distribution::Kind::Broadcast}; }
inline Distribution hashOn(std::vector<int> keys, bool strict = true) {
    return {Distribution::Kind::Hash, std::move(keys), strict};
}

/// Ascending, with NULLs first.
Collation ascending(const std::vector<int>& columns);

/// What puts each partition's rows on one worker, together and in `order`.
Traits traitsForPartitions(const std::vector<int>& partition, const Collation& order);

/// The order that Flink's logical operator carries. Many rules go on demanding it of that operator,
/// whether or not they need it.
Collation inheritedOrder(const Node& logical);

/// `any`, `broadcast`, `hash[id]`, `single, ordered by id ASC`.
std::string traitsText(const Traits& traits, const Fields& fields);

}  // namespace planstep
