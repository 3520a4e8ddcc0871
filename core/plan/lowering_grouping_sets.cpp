#include <algorithm>
#include <map>
#include <string>

#include <utility>
#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/lowering.h"
#include "core/plan/plan_builders.h"
#include "core/plan/simplify/range_tests.h"

namespace planstep {
namespace {

using Columns = std::vector<int>;

/// Leaves room in `$e` to number a grouping set that is written twice.
constexpr std::size_t maxKeysInMask = 40;

bool has(const Columns& columns, int column) { return std::ranges::find(columns, column) != columns.end(); }

/// A bit for each of `columns`, the first one highest: 1 where `set` lacks it.
std::int64_t absenceMask(const Columns& columns, const Columns& set) {
    std::uint64_t mask = 0;
    for (const int column : columns) {
        mask = (mask << 1U) | (has(set, column) ? 0U : 1U);
    }
    return static_cast<std::int64_t>(mask);
}

/// Each grouping set's value of `$e`.
std::vector<std::int64_t> setIds(const Aggregate& aggregate) {
    std::vector<std::int64_t> ids;
    std::map<std::int64_t, std::int64_t> repeats;
    for (const Columns& set : aggregate.groupingSets) {
        if (aggregate.keys.size() > maxKeysInMask) {
            ids.push_back(std::ssize(ids));
        } else {
            const std::int64_t mask = absenceMask(aggregate.keys, set);
            ids.push_back(mask + (repeats[mask]++ << aggregate.keys.size()));
        }
    }
    return ids;
}

/// The keys that a grouping set nulls although a call reads them, ascending.
Columns keysToCopy(const Aggregate& aggregate) {
    Columns read;
    for (const AggregateCall& call : aggregate.calls) {
        if (call.function != AggregateFunction::Grouping) {
            std::ranges::copy(columnsRead(call.arguments), std::back_inserter(read));
            read.push_back(call.filter.value_or(-1));
        }
    }
    Columns copied;
    std::ranges::copy_if(aggregate.keys, std::back_inserter(copied), [&](int key) {
        return has(read, key) &&
               !std::ranges::all_of(aggregate.groupingSets, [&](const Columns& set) { return has(set, key); });
    });
    return copied;
}

void addUniqueName(std::vector<std::string>& names, const std::string& wanted) {
    std::string name = wanted;
    for (int suffix = 0; std::ranges::find(names, name) != names.end(); ++suffix) {
        name = wanted + "_" + std::to_string(suffix);
    }
    names.push_back(std::move(name));
}

/// Delivers the input's columns, `$e`, and the columns `copied` again, never nulled.
Plan makeExpand(const NodeOf<Aggregate>& aggregate, const std::vector<std::int64_t>& ids, const Columns& copied) {
    const Fields& fields = aggregate.input()->fields();
    Expand expand{{}, namesOf(fields), aggregate.input()->width()};
    addUniqueName(expand.names, "$e");
    for (const int key : copied) {
        addUniqueName(expand.names, fields[key].name);
    }
    for (std::size_t position = 0; position < ids.size(); ++position) {
        Exprs projection = columnsOf(fields);
        for (const int key : aggregate.keys) {
            if (!has(aggregate.groupingSets[position], key)) {
                projection[key] = nullLiteral(fields[key].type);
            }
        }
        projection.push_back(integerLiteral(ids[position], TypeId::BigInt));
        std::ranges::copy(columnsOf(fields, copied), std::back_inserter(projection));
        expand.projections.push_back(std::move(projection));
    }
    // Without a name of its own, a column follows the input's, which later rules may change.
    for (int column = 0; column < expand.idColumn; ++column) {
        if (expand.projections.front()[column].isColumn()) {
            expand.names[column].clear();
        }
    }
    return makeNode(std::move(expand), {aggregate.input()});
}

/// GROUPING as a CASE on `$e`.
Expr groupingValue(const AggregateCall& call, const Aggregate& aggregate, const std::vector<std::int64_t>& ids,
                   const Expr& idColumn) {
    Columns arguments;
    for (const Expr& argument : call.arguments) {
        arguments.push_back(argument.index());
    }
    Exprs values;
    for (const Columns& set : aggregate.groupingSets) {
        values.push_back(integerLiteral(absenceMask(arguments, set), call.type.id));
    }
    const Expr otherwise = values.empty() ? integerLiteral(0, call.type.id) : values.back();
    while (!values.empty() && values.back() == otherwise) {
        values.pop_back();
    }
    Exprs operands;
    std::vector<Range> alike;
    for (std::size_t position = 0; position < values.size(); ++position) {
        const Bound id{Value::ofInteger(ids[position]), true};
        alike.push_back({id, id});
        if (position + 1 == values.size() || values[position + 1] != values[position]) {
            operands.push_back(conditionFor({idColumn, {RangeSet(std::exchange(alike, {}))}}, NullAs::False));
            operands.push_back(values[position]);
        }
    }
    operands.push_back(otherwise);
    return values.empty() ? otherwise : makeCall(Op::Case, std::move(operands));
}

/// The aggregate without GROUPING calls, over an Expand if it has several grouping sets.
Plan plainAggregate(const NodeOf<Aggregate>& aggregate, const std::vector<std::int64_t>& ids) {
    Aggregate plain = aggregate.op();
    plain.groupingSets.clear();
    std::erase_if(plain.calls, [](const AggregateCall& call) { return call.function == AggregateFunction::Grouping; });
    if (aggregate.groupingSets.empty() || aggregate.groupingSets == std::vector<Columns>(1, aggregate.keys)) {
        return makeNode(std::move(plain), {aggregate.input()});
    }

    const Columns copied = keysToCopy(aggregate);
    const int idColumn = aggregate.input()->width();
    const auto intact = [&](int column) {
        const auto copy = std::ranges::find(copied, column);
        return copy == copied.end() ? column : idColumn + 1 + static_cast<int>(copy - copied.begin());
    };
    for (AggregateCall& call : plain.calls) {
        for (Expr& argument : call.arguments) {
            argument = renumber(argument, intact);
        }
        if (call.filter) {
            call.filter = intact(*call.filter);
        }
    }
    plain.keys.push_back(idColumn);
    for (std::size_t position = 0; position < ids.size(); ++position) {
        if (aggregate.groupingSets[position].empty()) {
            plain.groupsIfEmpty.emplace_back(aggregate.keys.size()).push_back(Value::ofInteger(ids[position]));
        }
    }
    return makeNode(std::move(plain), {makeExpand(aggregate, ids, copied)});
}

}  // namespace

Plan expandGroupingSets(const NodeOf<Aggregate>& aggregate) {
    const std::vector<std::int64_t> ids = setIds(aggregate);
    const Plan plain = plainAggregate(aggregate, ids);
    const int keyCount = static_cast<int>(aggregate.keys.size());
    const Expr idColumn = Expr::column(keyCount, DataType::of(TypeId::BigInt).notNull());

    Exprs outputs = columnsOf(plain->fields(), indexRange(0, keyCount));
    int nextResult = static_cast<int>(plain->to<Aggregate>().keys.size());
    for (const AggregateCall& call : aggregate.calls) {
        outputs.push_back(call.function == AggregateFunction::Grouping ? groupingValue(call, aggregate, ids, idColumn)
                                                                       : columnOf(plain->fields(), nextResult++));
    }
    for (int column = 0; column < aggregate.width(); ++column) {
        outputs[column] = castTo(outputs[column], aggregate.fields()[column].type);
    }
    return makeProject(plain, std::move(outputs), namesOf(aggregate.fields()));
}

}  // namespace planstep
