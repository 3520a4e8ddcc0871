#pragma once

#include <optional>
#include <variant>

#include "core/plan/operators/order/rank.h"
#include "core/plan/operators/time/interval_join.h"
#include "core/types/message.h"

/// What an operator may do because a column is a time attribute.
namespace planstep {

/// A clause that says why a column is no time attribute, and where it ceased to be one if it was.
Message whyNoTimeAttribute(const Node& node, int column);

/// How a node that joins bounds its inputs' times, or a clause that says why it is no interval join.
std::variant<IntervalJoin::Bounds, Message> intervalBoundsOf(const Node& join);
/// Whether its condition compares a timestamp of one input with one of the other, as if an interval join was meant.
bool comparesTimes(const Node& join);

/// A clause that says why a rank is no deduplication; nothing if it is one.
std::optional<Message> whyNoDeduplication(const NodeOf<Rank>& rank);

/// The join of an interval join without the conjuncts that its bounds stand for.
Join withoutTimeBounds(const NodeOf<IntervalJoin>& node);

}  // namespace planstep
