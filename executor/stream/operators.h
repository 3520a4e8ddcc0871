#pragma once

#include "executor/stream/operator.h"

namespace planstep::engine::stream {

/// Its input is the events of its table, with all the table's fields.
OperatorPtr makeSource(Setup setup);
/// For a node that changes nothing at parallelism 1.
OperatorPtr makePassThrough(Setup setup);
OperatorPtr makeWatermarkAssigner(Setup setup);
OperatorPtr makeDropUpdateBefore(Setup setup);
OperatorPtr makeCalc(Setup setup);
/// For an Expand, a table function, or a window table function without sessions.
OperatorPtr makeRowExpansion(Setup setup);
OperatorPtr makeUnion(Setup setup);

using Projection = std::function<Changes(const Changes&)>;
/// Over `width` columns.
Projection projectionOf(const Environment& environment, int width, const Exprs& outputs);

/// For a ChangelogNormalize, or a Deduplicate without windows.
OperatorPtr makeKeepOneRow(Setup setup);
OperatorPtr makeMaterializer(Setup setup);
/// For a Limit, or a Rank without windows.
OperatorPtr makeTopN(Setup setup);
OperatorPtr makeGroupAggregate(Setup setup);

/// For a regular join or a lookup join.
OperatorPtr makeRegularJoin(const Setup& setup);
OperatorPtr makeIntervalJoin(const Setup& setup);
OperatorPtr makeTemporalJoin(const Setup& setup);

OperatorPtr makeTemporalSort(const Setup& setup);
/// Whether the results for a row follow from the rows up to its time.
bool looksOnlyBack(const NodeOf<Window>& node);
OperatorPtr makeOverAggregate(const Setup& setup);
/// For an aggregate over inserts and windows that are no sessions.
OperatorPtr makeWindowAggregate(const Setup& setup);
/// For all else that waits for a window to close.
OperatorPtr makeWindowBuffer(const Setup& setup);

}  // namespace planstep::engine::stream
