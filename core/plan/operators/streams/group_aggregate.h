#pragma once

#include <optional>
#include <string>

#include "core/plan/operators/groups/aggregate.h"
#include "core/plan/operators/operator.h"
#include "core/plan/operators/streams/stream_aggregation.h"

namespace planstep {

/// Keeps each group's running result, and sends an update whenever that changes.
struct GroupAggregate {
    static constexpr NodeKind nodeKind = NodeKind::GroupAggregate;
    static constexpr std::string_view operatorName = "GroupAggregate";

    StreamAggregation aggregation;
    SplitPart part = SplitPart::None;
    /// From a STATE_TTL hint, as it writes it.
    std::optional<std::string> stateTtl;
    /// Of an incremental one: how many of its input's columns are keys.
    int partialKeys = 0;
    /// As an Aggregate's.
    std::vector<std::vector<Value>> groupsIfEmpty;

    static constexpr auto members =
        std::tuple{member("aggregation", &GroupAggregate::aggregation), member("part", &GroupAggregate::part),
                   member("stateTtl", &GroupAggregate::stateTtl), member("partialKeys", &GroupAggregate::partialKeys),
                   member("groupsIfEmpty", &GroupAggregate::groupsIfEmpty)};

    Fields deriveFields(const Plans& inputs) const;
    static NodeText notation(const NodeOf<GroupAggregate>& node);
    static Summary summary(const NodeOf<GroupAggregate>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<GroupAggregate>& node);
};

}  // namespace planstep
