#pragma once

#include <string_view>
#include <tuple>
#include <type_traits>

#include "core/plan/operators/groups/aggregate.h"
#include "core/plan/operators/groups/physical_aggregate.h"
#include "core/plan/operators/groups/set_operation.h"
#include "core/plan/operators/groups/window.h"
#include "core/plan/operators/joins/correlate.h"
#include "core/plan/operators/joins/hash_join.h"
#include "core/plan/operators/joins/join.h"
#include "core/plan/operators/joins/lookup_join.h"
#include "core/plan/operators/joins/multi_join.h"
#include "core/plan/operators/joins/nested_loop_join.h"
#include "core/plan/operators/joins/sort_merge_join.h"
#include "core/plan/operators/joins/streaming_join.h"
#include "core/plan/operators/opaque.h"
#include "core/plan/operators/order/limit.h"
#include "core/plan/operators/order/rank.h"
#include "core/plan/operators/order/sort.h"
#include "core/plan/operators/rows/calc.h"
#include "core/plan/operators/rows/exchange.h"
#include "core/plan/operators/rows/expand.h"
#include "core/plan/operators/rows/filter.h"
#include "core/plan/operators/rows/project.h"
#include "core/plan/operators/rows/table_function.h"
#include "core/plan/operators/streams/changelog_normalize.h"
#include "core/plan/operators/streams/deduplicate.h"
#include "core/plan/operators/streams/drop_update_before.h"
#include "core/plan/operators/streams/group_aggregate.h"
#include "core/plan/operators/streams/mini_batch_assigner.h"
#include "core/plan/operators/tables/recursion.h"
#include "core/plan/operators/tables/scan.h"
#include "core/plan/operators/tables/sink.h"
#include "core/plan/operators/tables/snapshot.h"
#include "core/plan/operators/tables/spool.h"
#include "core/plan/operators/tables/statement_set.h"
#include "core/plan/operators/tables/values.h"
#include "core/plan/operators/tables/work_table.h"
#include "core/plan/operators/time/group_window_aggregate.h"
#include "core/plan/operators/time/interval_join.h"
#include "core/plan/operators/time/temporal_join.h"
#include "core/plan/operators/time/watermark_assigner.h"
#include "core/plan/operators/time/window_aggregate.h"
#include "core/plan/operators/time/window_join.h"
#include "core/plan/operators/time/window_table_function.h"

namespace planstep {

using Operators = std::tuple<Scan, Values, Filter, Project, Calc, Join, MultiJoin, Correlate, Snapshot, Aggregate,
                             Expand, Window, Sort, SetOperation, TableFunction, Spool, Recursion, WorkTable, Sink,
                             StatementSet, Rank, WatermarkAssigner, WindowTableFunction, GroupWindowAggregate, Opaque,
                             Exchange, HashJoin, SortMergeJoin, NestedLoopJoin, LookupJoin, PhysicalAggregate, Limit,
                             StreamingJoin, IntervalJoin, TemporalJoin, WindowJoin, GroupAggregate, WindowAggregate,
                             Deduplicate, ChangelogNormalize, DropUpdateBefore, MiniBatchAssigner>;

/// Calls `use.template operator()<Operator>()` for the operator of that kind.
template <class Use>
void withOperatorType(NodeKind kind, const Use& use) {
    [&]<class... Operator>(std::type_identity<std::tuple<Operator...>>) {
        ((Operator::nodeKind == kind ? use.template operator()<Operator>() : void()), ...);
    }(std::type_identity<Operators>());
}

/// `Scan`, `HashJoin`.
std::string_view nameOf(NodeKind kind);

}  // namespace planstep
