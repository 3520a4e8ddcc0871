#pragma once

#include <algorithm>
#include <vector>

#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_walk.h"
#include "core/plan/well_formed.h"
#include "core/types/limits.h"

namespace planstep {

/// The columns of some inputs, side by side, for the checks of well_formed.h.
class InputRow {
public:
    explicit InputRow(const Plans& inputs) : inputs_(inputs) {}

    /// Null past the last column.
    const DataType* typeOf(int column) const {
        for (const Plan& input : inputs_) {
            if (column < input->width()) {
                return &input->fields()[column].type;
            }
            column -= input->width();
        }
        return nullptr;
    }

    bool has(int column, const DataType& type) const {
        const DataType* actual = typeOf(column);
        return actual != nullptr && holdsSameValues(*actual, type);
    }
    bool has(const std::vector<int>& columns) const {
        return std::ranges::all_of(columns, [this](int column) { return typeOf(column) != nullptr; });
    }
    bool has(const Collation& keys) const {
        return std::ranges::all_of(keys, [this](const SortKey& key) { return typeOf(key.column) != nullptr; });
    }

    /// Whether `reader` finds here what it reads of the outer row `variable`.
    bool provides(CorrelationId variable, const Plan& reader) const {
        return std::ranges::all_of(freeColumns(reader), [&](const Expr& column) {
            return column.asOuterColumn().variable != variable || has(column.asOuterColumn().index, column.type());
        });
    }

    bool computes(const Expr& expr) const {
        bool holds = static_cast<bool>(expr);
        if (holds) {
            forEachPart(expr, [&](const Expr& part) {
                if (part.isColumn()) {
                    holds = holds && has(part.index(), part.type());
                } else if (part.kind() == ExprKind::Subquery && part.asSubquery().variable) {
                    holds = holds && provides(*part.asSubquery().variable, part.asSubquery().plan);
                }
            });
        }
        return holds;
    }
    bool computes(const Exprs& exprs) const {
        return std::ranges::all_of(exprs, [this](const Expr& expr) { return computes(expr); });
    }
    bool decides(const Expr& condition) const {
        return computes(condition) && (condition.type().id == TypeId::Boolean || condition.type().id == TypeId::Null);
    }

    bool computes(const AggregateCall& call) const {
        const auto isPlain = [](const Expr& argument) { return argument.isColumn() || argument.isLiteral(); };
        return computes(call.arguments) && std::ranges::all_of(call.arguments, isPlain) &&
               (isFlinks(call.function) || !takesParameter(call.function) || call.arguments.size() < 2 ||
                (call.arguments[1].isLiteral() && !call.arguments[1].isNullLiteral())) &&
               (!call.filter || has(*call.filter, DataType::of(TypeId::Boolean))) &&
               fitsAggregate(call.function, call.argumentTypes(), call.type);
    }
    bool aggregates(const std::vector<AggregateCall>& calls) const {
        return std::ranges::all_of(
            calls, [this](const AggregateCall& call) { return !needsOver(call.function) && computes(call); });
    }

    /// Whether each of `groups` has a value for each of the keys.
    bool holdsGroups(const std::vector<std::vector<Value>>& groups, const std::vector<int>& keys) const {
        return std::ranges::all_of(groups, [&](const std::vector<Value>& group) {
            return std::ranges::equal(group, keys,
                                      [this](const Value& value, int key) { return isValueOf(value, *typeOf(key)); });
        });
    }

    bool hasTime(int column) const {
        return has(column, DataType::of(TypeId::Timestamp)) || has(column, DataType::of(TypeId::TimestampLtz));
    }

    bool holdsWindows(const Windowing& windowing) const {
        const TimeWindow& window = windowing.window;
        const bool hasLengths = window.size > 0 && window.size <= limits::windowMilliseconds && window.step > 0 &&
                                window.step <= limits::windowMilliseconds &&
                                window.offset >= Duration{-limits::windowMilliseconds} &&
                                window.offset <= Duration{limits::windowMilliseconds};
        const bool isTime = windowing.timeType.id == TypeId::Timestamp || windowing.timeType.id == TypeId::TimestampLtz;
        return hasLengths && isTime && has(windowing.partition) &&
               (windowing.time ? has(*windowing.time, windowing.timeType)
                               : hasTime(windowing.start) && hasTime(windowing.end));
    }

private:
    const Plans& inputs_;
};

}  // namespace planstep
