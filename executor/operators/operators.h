#pragma once

#include <cstdint>
#include <optional>

#include "core/plan/operators/operators.h"
#include "core/plan/operators/time/windowing.h"
#include "executor/runtime/task.h"

/// A function for each operator; executor/runtime/task.h has their contract.
namespace planstep::engine {

void runScan(Task& task, const Scan& scan);
void runValues(Task& task, const Values& values);
void runWorkTable(Task& task, const WorkTable& table);

/// `condition` may be a null handle.
void runCalc(Task& task, const Expr& condition, const Exprs& outputs);
void runExpand(Task& task, const Expand& expand);
void runTableFunction(Task& task, const TableFunction& call);
void runRecursion(Task& task, const Recursion& recursion);
void runExchange(Task& task);

void runSort(Task& task, const Collation& keys, std::int64_t offset, std::optional<std::int64_t> fetch);
void runSetOperation(Task& task, const SetOperation& operation);

void runAggregate(Task& task, const PhysicalAggregate& aggregate);
void runWindow(Task& task, const Window& window);
/// A row without a time falls into no window.
void runWindowTableFunction(Task& task, const Windowing& windowing);

/// Without key pairs, this is a nested loop.
void runHashJoin(Task& task, const Join& join, Side build);
void runNestedLoopJoin(Task& task, const Join& join, Side build);
void runSortMergeJoin(Task& task, const Join& join);
void runLookupJoin(Task& task, const NodeOf<LookupJoin>& lookup);
void runCorrelate(Task& task, const Correlate& correlate);

/// Loads the columns that the plan's scans will read.
void loadScans(const Plan& plan, const ExecutionOptions& options);
/// The table's events or its own source; null if it has neither.
RowSourcePtr sourceFor(const Scan& scan, const ExecutionOptions& options);
/// Throws `Error` unless the scan has rows to read, all of types that can be run.
void requireRunnable(const Scan& scan, const ExecutionOptions& options);

/// Delivers each row of a batch as often as `counts` says.
void repeatRows(const Batch& batch, const std::vector<std::int64_t>& counts, const Output& output);

}  // namespace planstep::engine
