#pragma once

#include "core/plan/operators/node.h"
#include "core/plan/operators/streams/deduplicate.h"
#include "core/plan/operators/time/group_window_aggregate.h"
#include "core/plan/operators/time/window_aggregate.h"

/// Spells the operators of streams out in plainer ones.
namespace planstep {

/// A global aggregate, with the local and incremental ones below it, as aggregates of one phase over the same rows.
/// Null if those are not there.
Plan inOnePhase(const Node& global);

/// These give the final rows, if none is late, in operators that the batch engine has.
Plan toAggregate(const NodeOf<GroupWindowAggregate>& node);
Plan toAggregate(const NodeOf<WindowAggregate>& node);
Plan toRank(const NodeOf<Deduplicate>& node);

}  // namespace planstep
