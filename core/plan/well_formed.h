#pragma once

#include "core/plan/operators/operators.h"

/// What the planner and the engine take for granted, checked for plans that come from outside.
namespace planstep {

/// Whether a column of one type can be read as one of the other. Lengths, precisions and nullability do not count.
bool holdsSameValues(const DataType& a, const DataType& b);

bool isValueOf(const Value& value, const DataType& type);
bool fitsAggregate(AggregateFunction function, const std::vector<DataType>& arguments, const DataType& type);
/// Whether `function` takes these operands, and can give its result as `type`.
bool fitsCall(const Function& function, const Exprs& operands, const DataType& type);

/// For any expression but a call. Looks at no operand.
bool isWellFormed(const Expr& expr);

/// Whether the operator has the inputs that it needs, and finds in them each column that it reads.
bool isWellFormed(const Scan& op, const Plans& inputs);
bool isWellFormed(const Values& op, const Plans& inputs);
bool isWellFormed(const Filter& op, const Plans& inputs);
bool isWellFormed(const Project& op, const Plans& inputs);
bool isWellFormed(const Calc& op, const Plans& inputs);
bool isWellFormed(const Join& op, const Plans& inputs);
bool isWellFormed(const MultiJoin& op, const Plans& inputs);
bool isWellFormed(const Correlate& op, const Plans& inputs);
bool isWellFormed(const Snapshot& op, const Plans& inputs);
bool isWellFormed(const Aggregate& op, const Plans& inputs);
bool isWellFormed(const Expand& op, const Plans& inputs);
bool isWellFormed(const Window& op, const Plans& inputs);
bool isWellFormed(const Sort& op, const Plans& inputs);
bool isWellFormed(const SetOperation& op, const Plans& inputs);
bool isWellFormed(const TableFunction& op, const Plans& inputs);
bool isWellFormed(const Recursion& op, const Plans& inputs);
bool isWellFormed(const WorkTable& op, const Plans& inputs);
bool isWellFormed(const Spool& op, const Plans& inputs);
bool isWellFormed(const Sink& op, const Plans& inputs);
bool isWellFormed(const Rank& op, const Plans& inputs);
bool isWellFormed(const Opaque& op, const Plans& inputs);
bool isWellFormed(const Exchange& op, const Plans& inputs);
bool isWellFormed(const HashJoin& op, const Plans& inputs);
bool isWellFormed(const SortMergeJoin& op, const Plans& inputs);
bool isWellFormed(const NestedLoopJoin& op, const Plans& inputs);
bool isWellFormed(const LookupJoin& op, const Plans& inputs);
bool isWellFormed(const StreamingJoin& op, const Plans& inputs);
bool isWellFormed(const PhysicalAggregate& op, const Plans& inputs);
bool isWellFormed(const Limit& op, const Plans& inputs);
bool isWellFormed(const StatementSet& op, const Plans& inputs);
bool isWellFormed(const WatermarkAssigner& op, const Plans& inputs);
bool isWellFormed(const WindowTableFunction& op, const Plans& inputs);
bool isWellFormed(const GroupWindowAggregate& op, const Plans& inputs);
bool isWellFormed(const IntervalJoin& op, const Plans& inputs);
bool isWellFormed(const TemporalJoin& op, const Plans& inputs);
bool isWellFormed(const WindowJoin& op, const Plans& inputs);
bool isWellFormed(const GroupAggregate& op, const Plans& inputs);
bool isWellFormed(const WindowAggregate& op, const Plans& inputs);
bool isWellFormed(const Deduplicate& op, const Plans& inputs);
bool isWellFormed(const ChangelogNormalize& op, const Plans& inputs);
bool isWellFormed(const DropUpdateBefore& op, const Plans& inputs);
bool isWellFormed(const MiniBatchAssigner& op, const Plans& inputs);

}  // namespace planstep
