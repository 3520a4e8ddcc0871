#include "core/plan/well_formed.h"

#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/input_row.h"
#include "core/plan/plan_builders.h"
#include "core/plan/plan_walk.h"
#include "core/types/nested/elements.h"
#include "core/types/type_rules.h"

namespace planstep {
namespace {

bool isBoundFor(const Bound& bound, const DataType& type) {
    const Value& value = bound.value;
    return (type.isNumber() && (value.isInteger() || value.isDecimal() || value.isReal())) || isValueOf(value, type);
}

bool isWellFormedOver(const Expr& expr) {
    const Over& over = expr.asOver();
    if (std::ssize(expr.operands()) != std::ssize(over.order) + over.argumentCount + over.partitionCount) {
        return false;
    }
    const AggregateCall call{.arguments = {expr.operands().begin(), expr.operands().begin() + over.argumentCount}};
    return fitsAggregate(over.function, call.argumentTypes(), expr.type());
}

bool isWellFormedSubquery(const Expr& expr) {
    const Subquery& subquery = expr.asSubquery();
    const Fields& fields = subquery.plan->fields();
    if (subquery.kind == Subquery::Kind::Scalar) {
        return fields.size() == 1 && holdsSameValues(fields[0].type, expr.type());
    }
    const auto compares = [](const Expr& left, const Field& right) {
        return commonType(left.type(), right.type).has_value();
    };
    return expr.type().id == TypeId::Boolean &&
           (subquery.kind == Subquery::Kind::Exists || std::ranges::equal(expr.operands(), fields, compares));
}

bool fitsTableFunction(const TableFunction& op) {
    const Exprs& arguments = op.arguments;
    const DataType& first = arguments.front().type();
    switch (op.function) {
        case TableFunction::Kind::Replicate: return first.id == TypeId::BigInt;
        case TableFunction::Kind::Unnest:
            return std::ranges::all_of(
                arguments, [](const Expr& each) { return each.type().id == TypeId::Array || each.type().hasKeys(); });
        case TableFunction::Kind::Series:
        case TableFunction::Kind::Range: break;
    }
    return arguments.size() == 3 && arguments[1].type().id == first.id &&
           (first.id == TypeId::BigInt ? arguments[2].type().id == TypeId::BigInt
                                       : first.id == TypeId::Timestamp && arguments[2].type().isInterval());
}

/// Whether the columns after the keys are the buffers of the calls.
bool mergesBuffers(const PhysicalAggregate& op, const InputRow& row) {
    auto column = static_cast<int>(op.keys.size() + op.auxiliaryKeys.size());
    return std::ranges::all_of(op.calls, [&](const AggregateCall& call) {
        return std::ranges::all_of(call.arguments, [](const Expr& argument) { return static_cast<bool>(argument); }) &&
               fitsAggregate(call.function, call.argumentTypes(), call.type) &&
               std::ranges::all_of(aggregateBuffers(call.function, call.argumentTypes()),
                                   [&](const Field& buffer) { return row.has(column++, buffer.type); });
    });
}

}  // namespace

bool isValueOf(const Value& value, const DataType& type) {
    if (value.isNull()) {
        return true;
    }
    if (value.isInteger()) {
        return (type.isInteger() || type.isDateTime() || type.isInterval()) && rangeOf(type).contains(value.integer());
    }
    if (value.isBytes()) {
        return type.isBinary() || (type.isNested() && nested::isWellFormed(value.bytes(), type));
    }
    if (value.isDecimal()) {
        return type.id == TypeId::Decimal && value.decimal().scale == type.scale;
    }
    return value.isBoolean() ? type.id == TypeId::Boolean
           : value.isReal()  ? type.isApproximate()
                             : type.isString() || type.id == TypeId::Symbol;
}

bool fitsAggregate(AggregateFunction function, const std::vector<DataType>& arguments, const DataType& type) {
    const std::optional<DataType> derived = aggregateResultType(function, arguments, true);
    return derived && (holdsSameValues(*derived, type) || (derived->isInteger() && type.isInteger()));
}

bool holdsSameValues(const DataType& a, const DataType& b) {
    if (a.isNested() || a.isBinary()) {
        return storedAlike(a, b);
    }
    return (a.id == b.id && (a.id != TypeId::Decimal || a.scale == b.scale)) || (a.isString() && b.isString());
}

bool fitsCall(const Function& function, const Exprs& operands, const DataType& type) {
    if (function.op == Op::Cast || function.op == Op::TryCast) {
        return operands.size() == 1 && canCast(operands.front().type(), type);
    }
    const std::optional<DataType> derived = resultTypeOf(function, operands);
    if (!derived) {
        return false;
    }
    // These convert whichever operand they pick.
    const bool picks = function.op == Op::Case || function.op == Op::Coalesce;
    return (derived->id == type.id && !type.isNested()) || holdsSameValues(*derived, type) ||
           (picks && commonType(*derived, type));
}

bool isWellFormed(const Expr& expr) {
    switch (expr.kind()) {
        case ExprKind::Literal: return isValueOf(expr.value(), expr.type());
        case ExprKind::Search:
            return std::ranges::all_of(expr.sarg().values.ranges(), [&](const Range& range) {
                return isBoundFor(range.low, expr.operand(0).type()) && isBoundFor(range.high, expr.operand(0).type());
            });
        case ExprKind::Subquery: return isWellFormedSubquery(expr);
        case ExprKind::Over: return isWellFormedOver(expr);
        case ExprKind::Column:
        case ExprKind::Call:
        case ExprKind::OuterColumn: break;
    }
    return true;
}

bool isWellFormed(const Scan& op, const Plans& inputs) {
    if (!inputs.empty() || !op.table) {
        return false;
    }
    const Plans whole{makeNode(Scan{op.table}, {})};
    const InputRow row(whole);
    const std::vector<Partition>* listed = op.partitions && op.table->source ? op.table->source->partitions() : nullptr;
    const auto isListed = [&](int partition) { return std::cmp_less(partition, listed->size()); };
    return row.has(op.tableColumns()) && (!op.watermark || row.computes(op.watermark)) &&
           (!op.rowtime || row.hasTime(*op.rowtime)) &&
           std::ranges::all_of(op.offeredFilters.value_or(Exprs()),
                               [&](const Expr& each) { return row.decides(each); }) &&
           (!op.partitions || (listed != nullptr && std::ranges::all_of(*op.partitions, isListed)));
}

bool isWellFormed(const Values& op, const Plans& inputs) {
    return inputs.empty() && std::ranges::all_of(op.rows, [&](const std::vector<Value>& row) {
               return std::ranges::equal(row, op.columns, isValueOf, {}, &Field::type);
           });
}

bool isWellFormed(const Filter& op, const Plans& inputs) {
    return inputs.size() == 1 && InputRow(inputs).decides(op.condition);
}

bool isWellFormed(const Project& op, const Plans& inputs) {
    return inputs.size() == 1 && InputRow(inputs).computes(op.outputs);
}

bool isWellFormed(const Calc& op, const Plans& inputs) {
    const InputRow row(inputs);
    return inputs.size() == 1 && row.computes(op.outputs) && (!op.condition || row.decides(op.condition));
}

bool isWellFormed(const Join& op, const Plans& inputs) {
    return inputs.size() == 2 && InputRow(inputs).decides(op.condition);
}

bool isWellFormed(const HashJoin& op, const Plans& inputs) { return isWellFormed(op.join, inputs); }
bool isWellFormed(const SortMergeJoin& op, const Plans& inputs) { return isWellFormed(op.join, inputs); }
bool isWellFormed(const NestedLoopJoin& op, const Plans& inputs) { return isWellFormed(op.join, inputs); }
bool isWellFormed(const StreamingJoin& op, const Plans& inputs) { return isWellFormed(op.join, inputs); }

bool isWellFormed(const MultiJoin& op, const Plans& inputs) {
    const InputRow row(inputs);
    return std::ssize(inputs) >
               std::ranges::count_if(op.outerConditions, [](const Expr& each) { return static_cast<bool>(each); }) &&
           (!op.isFullOuter || inputs.size() == 2) && (!op.usedColumns || row.has(*op.usedColumns)) &&
           row.decides(op.condition) && op.outerConditions.size() <= inputs.size() &&
           std::ranges::all_of(op.outerConditions, [&](const Expr& each) { return !each || row.decides(each); });
}

bool isWellFormed(const Correlate& op, const Plans& inputs) {
    return inputs.size() == 2 && !padsLeftWithNulls(op.type) &&
           InputRow(Plans{inputs.front()}).provides(op.variable, inputs.back());
}

bool isWellFormed(const LookupJoin& op, const Plans& inputs) {
    if (inputs.size() != 1 || !isWellFormed(op.scan, {}) || padsLeftWithNulls(op.join.type) ||
        isSemiOrAnti(op.join.type)) {
        return false;
    }
    const Plans table{makeNode(op.scan, {})};
    if (op.calc && !isWellFormed(*op.calc, table)) {
        return false;
    }
    const Plans both{inputs.front(), op.rightSide()};
    const auto isKey = [&](const LookupJoin::Key& key) {
        return key.column < table.front()->width() && InputRow(inputs).computes(key.value);
    };
    return isWellFormed(op.join, both) && std::ranges::all_of(op.keys, isKey) &&
           InputRow(both).computes(op.preFilter) && InputRow(both).computes(op.remainingCondition);
}

bool isWellFormed(const Snapshot& op, const Plans& inputs) { return inputs.size() == 1 && op.period; }

bool isWellFormed(const Aggregate& op, const Plans& inputs) {
    const InputRow row(inputs);
    const auto isSubset = [&](const std::vector<int>& set) {
        return std::ranges::is_sorted(set) && std::ranges::includes(op.keys, set);
    };
    return inputs.size() == 1 && row.has(op.keys) && std::ranges::is_sorted(op.keys) && row.aggregates(op.calls) &&
           std::ranges::all_of(op.groupingSets, isSubset) && row.holdsGroups(op.groupsIfEmpty, op.keys);
}

bool isWellFormed(const PhysicalAggregate& op, const Plans& inputs) {
    const InputRow row(inputs);
    std::vector<int> keys = op.keys;
    keys.insert(keys.end(), op.auxiliaryKeys.begin(), op.auxiliaryKeys.end());
    const auto canMerge = [](const AggregateCall& call) {
        return !aggregateBuffers(call.function, call.argumentTypes()).empty();
    };
    return inputs.size() == 1 && row.has(keys) && op.keyNames.size() <= keys.size() &&
           (row.holdsGroups(op.groupsIfEmpty, keys) || row.holdsGroups(op.groupsIfEmpty, op.keys)) &&
           (op.phase == PhysicalAggregate::Phase::Final ? mergesBuffers(op, row) : row.aggregates(op.calls)) &&
           (op.phase == PhysicalAggregate::Phase::Complete || std::ranges::all_of(op.calls, canMerge));
}

bool isWellFormed(const Expand& op, const Plans& inputs) {
    const auto isLikeFirst = [&](const Exprs& projection) {
        return InputRow(inputs).computes(projection) &&
               std::ranges::equal(projection, op.projections.front(), holdsSameValues, &Expr::type, &Expr::type);
    };
    return inputs.size() == 1 && !op.projections.empty() && std::ranges::all_of(op.projections, isLikeFirst) &&
           std::cmp_less(op.idColumn, op.projections.front().size());
}

bool isWellFormed(const Window& op, const Plans& inputs) {
    const InputRow row(inputs);
    const auto isComputed = [&](const Window::Call& call) {
        const auto isDistance = [](const WindowFrame::End& end) {
            return end.edge == WindowFrame::Edge::Preceding || end.edge == WindowFrame::Edge::Following;
        };
        const bool measuresKey = !call.frame.countsRows && (isDistance(call.frame.start) || isDistance(call.frame.end));
        return row.computes(call.aggregate) && (!measuresKey || op.order.size() == 1);
    };
    return inputs.size() == 1 && row.has(op.partition) && row.has(op.order) &&
           std::ranges::all_of(op.calls, isComputed);
}

bool isWellFormed(const Rank& op, const Plans& inputs) {
    return inputs.size() == 1 && InputRow(inputs).has(op.partition) && InputRow(inputs).has(op.order) &&
           op.function >= AggregateFunction::RowNumber && op.function <= AggregateFunction::DenseRank &&
           InputRow(inputs).has(op.strategy.key) &&
           (!op.lastColumn || (InputRow(inputs).typeOf(*op.lastColumn) != nullptr &&
                               InputRow(inputs).typeOf(*op.lastColumn)->isInteger())) &&
           (!op.windowing || InputRow(inputs).holdsWindows(*op.windowing));
}

bool isWellFormed(const Sort& op, const Plans& inputs) { return inputs.size() == 1 && InputRow(inputs).has(op.keys); }
bool isWellFormed(const Limit& op, const Plans& inputs) {
    return inputs.size() == 1 && InputRow(inputs).has(op.keys) && InputRow(inputs).has(op.strategy.key);
}

bool isWellFormed(const SetOperation& /*op*/, const Plans& inputs) {
    const auto unites = [](const Field& a, const Field& b) { return commonType(a.type, b.type).has_value(); };
    return !inputs.empty() && std::ranges::all_of(inputs, [&](const Plan& input) {
        return std::ranges::equal(input->fields(), inputs.front()->fields(), unites);
    });
}

bool isWellFormed(const TableFunction& op, const Plans& inputs) {
    return inputs.size() == 1 && (op.type == JoinType::Inner || op.type == JoinType::Left) && !op.arguments.empty() &&
           InputRow(inputs).computes(op.arguments) && fitsTableFunction(op) &&
           (!op.condition || InputRow(Plans{emptyValues(op.deriveFields(inputs))}).decides(op.condition));
}

bool isWellFormed(const Recursion& /*op*/, const Plans& inputs) {
    return inputs.size() == 2 && isWellFormed(SetOperation(), inputs);
}

bool isWellFormed(const WorkTable& /*op*/, const Plans& inputs) { return inputs.empty(); }

bool isWellFormed(const Spool& op, const Plans& inputs) {
    return inputs.size() == 1 && InputRow(inputs).computes(op.outerValues) &&
           (!op.condition || (op.condition.is(Op::Equals) && InputRow(inputs).decides(op.condition)));
}

bool isWellFormed(const Sink& op, const Plans& inputs) { return inputs.size() == 1 && op.table; }

bool isWellFormed(const Exchange& op, const Plans& inputs) {
    return inputs.size() == 1 && InputRow(inputs).has(op.distribution.keys);
}

bool isWellFormed(const Opaque& op, const Plans& inputs) {
    return !op.passesRowsOn || (inputs.size() == 1 && std::ranges::equal(inputs.front()->fields(), op.columns,
                                                                         holdsSameValues, &Field::type, &Field::type));
}

}  // namespace planstep
