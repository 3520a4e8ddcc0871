#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/plan/operators/groups/aggregate_call.h"
#include "core/plan/operators/operator.h"

namespace planstep {

/// Delivers the keys, the auxiliary keys, then each call's result or, if local, its buffers.
struct PhysicalAggregate {
    static constexpr NodeKind nodeKind = NodeKind::PhysicalAggregate;
    static constexpr std::string_view operatorName = "PhysicalAggregate";
    /// `Sort` needs its input ordered by the keys, and keeps that order.
    enum class Algorithm : std::uint8_t { Hash, Sort };
    enum class Phase : std::uint8_t { Complete, Local, Final };

    Algorithm algorithm = Algorithm::Hash;
    Phase phase = Phase::Complete;
    std::vector<int> keys;
    /// Columns that the keys determine.
    std::vector<int> auxiliaryKeys;
    /// A final aggregate has the local one's calls: it reads their buffers, and of the arguments only the types.
    std::vector<AggregateCall> calls;
    /// Of the key columns, then the auxiliary ones, where they differ from the input's; else empty.
    std::vector<std::string> keyNames;
    /// The keys of the groups that exist even if the input has no row, as the total of a ROLLUP does.
    std::vector<std::vector<Value>> groupsIfEmpty;

    static constexpr auto members = std::tuple{member("algorithm", &PhysicalAggregate::algorithm),
                                               member("phase", &PhysicalAggregate::phase),
                                               member("keys", &PhysicalAggregate::keys),
                                               member("auxiliaryKeys", &PhysicalAggregate::auxiliaryKeys),
                                               member("calls", &PhysicalAggregate::calls),
                                               label("keyNames", &PhysicalAggregate::keyNames),
                                               member("groupsIfEmpty", &PhysicalAggregate::groupsIfEmpty)};

    Fields deriveFields(const Plans& inputs) const;
    static NodeText notation(const NodeOf<PhysicalAggregate>& node);
    static Summary summary(const NodeOf<PhysicalAggregate>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<PhysicalAggregate>& node);
};

}  // namespace planstep
