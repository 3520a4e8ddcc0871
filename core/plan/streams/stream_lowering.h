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

/// The last millisecond of a window, which is its time attribute.
Expr windowTimeOf(const Expr& end, const DataType& timeType);
/// Of a WindowAggregate or a GroupWindowAggregate. A group window has sessions for each of its keys.
Windowing windowingOfAggregate(const Node& aggregate);
/// The columns of such an aggregate, from `grouped`: its keys, its results, and the window's start and end.
Exprs outputsOfWindows(const Node& aggregate, const Fields& grouped);
/// Gives those `grouped` columns.
Plan aggregatedByWindow(const Plan& input, const StreamAggregation& aggregation, const Windowing& windowing);

/// These give the final rows, if none is late, in operators that the batch engine has.
Plan toAggregate(const Node& windowAggregate);
Plan toRank(const NodeOf<Deduplicate>& node);

}  // namespace planstep
