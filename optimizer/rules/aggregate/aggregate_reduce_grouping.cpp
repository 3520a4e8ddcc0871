#include <algorithm>
#include <map>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/join_keys.h"
#include "core/plan/plan_builders.h"
#include "core/plan/unique_keys.h"
#include "optimizer/rules/aggregate_rewriting.h"
#include "optimizer/rules/logical_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

using Columns = std::vector<int>;

/// A subset of `columns` (ascending) that determines the others: rows that agree in it agree in all of them.
Columns determinants(const Node& node, const Columns& columns);

Columns determinantsOfOutputs(const Exprs& outputs, const Node& input, const Columns& columns) {
    std::map<int, int> firstCopies;
    Columns found;
    for (const int column : columns) {
        if (outputs[column].isColumn()) {
            firstCopies.emplace(outputs[column].index(), column);
        } else if (!outputs[column].isLiteral()) {
            found.push_back(column);
        }
    }
    Columns sources;
    for (const auto& [source, copy] : firstCopies) {
        sources.push_back(source);
    }
    for (const int source : determinants(input, sources)) {
        found.push_back(firstCopies.at(source));
    }
    return found.empty() ? Columns{columns.front()} : sortedSet(std::move(found));
}

Columns determinantsOfAggregate(const NodeOf<Aggregate>& aggregate, const Columns& columns) {
    Columns sources;
    Columns results;
    for (const int column : columns) {
        if (column < std::ssize(aggregate.keys)) {
            sources.push_back(aggregate.keys[column]);
        } else {
            results.push_back(column);
        }
    }
    if (sources.empty() || !isPlainGroupBy(aggregate)) {
        return columns;
    }
    Columns found = sources == aggregate.keys ? Columns() : results;
    for (const int source : determinants(*aggregate.input(), sources)) {
        found.push_back(positionIn(aggregate.keys, source));
    }
    return sortedSet(std::move(found));
}

/// On a side that the join pads, a row of NULLs must not agree with a real row in the determinants alone.
Columns determinantsOfSide(const Node& side, const Columns& columns, bool isPadded) {
    Columns found = determinants(side, columns);
    const auto isNullable = [&](int column) { return side.fields()[column].type.nullable; };
    return isPadded && std::ranges::all_of(found, isNullable) ? columns : found;
}

Columns determinantsOfJoin(const NodeOf<Join>& join, const Columns& columns) {
    const int leftWidth = join.left()->width();
    const auto firstRight = std::ranges::lower_bound(columns, leftWidth);
    Columns rightColumns;
    std::transform(firstRight, columns.end(), std::back_inserter(rightColumns),
                   [&](int column) { return column - leftWidth; });
    Columns left = determinantsOfSide(*join.left(), {columns.begin(), firstRight}, padsLeftWithNulls(join.type));
    Columns right = determinantsOfSide(*join.right(), rightColumns, padsRightWithNulls(join.type));

    // One side's join keys determine the whole other side if they find one row there. In an outer join, a
    // further conjunct could give two rows with the same keys different fates.
    const JoinKeys keys = splitJoinCondition(join.condition, leftWidth);
    if (keys.isEquiJoin() && (join.type == JoinType::Inner || keys.remainder.empty())) {
        if (!padsLeftWithNulls(join.type) && std::ranges::includes(left, sortedSet(keys.leftKeys())) &&
            areColumnsUnique(*join.right(), keys.rightKeys()) == true) {
            right.clear();
        } else if (!padsRightWithNulls(join.type) && std::ranges::includes(right, sortedSet(keys.rightKeys())) &&
                   areColumnsUnique(*join.left(), keys.leftKeys()) == true) {
            left.clear();
        }
    }
    for (const int column : right) {
        left.push_back(column + leftWidth);
    }
    return left;
}

Columns determinants(const Node& node, const Columns& columns) {
    if (columns.size() < 2) {
        return columns;
    }
    switch (node.kind()) {
        case NodeKind::Filter:
        case NodeKind::Sort: return determinants(*node.input(), columns);
        case NodeKind::Project: return determinantsOfOutputs(node.to<Project>().outputs, *node.input(), columns);
        case NodeKind::Calc: return determinantsOfOutputs(node.to<Calc>().outputs, *node.input(), columns);
        case NodeKind::Aggregate: return determinantsOfAggregate(node.to<Aggregate>(), columns);
        case NodeKind::Join: return determinantsOfJoin(node.to<Join>(), columns);
        case NodeKind::Scan:
        case NodeKind::Values:
        case NodeKind::MultiJoin:
        case NodeKind::Correlate:
        case NodeKind::Snapshot:
        case NodeKind::Expand:
        case NodeKind::Window:
        case NodeKind::SetOperation:
        case NodeKind::TableFunction:
        case NodeKind::Recursion:
        case NodeKind::WorkTable:
        case NodeKind::Rank:
        case NodeKind::StatementSet:
        case NodeKind::WatermarkAssigner:
        case NodeKind::WindowTableFunction:
        case NodeKind::GroupWindowAggregate:
        case NodeKind::IntervalJoin:
        case NodeKind::TemporalJoin:
        case NodeKind::WindowJoin:
        case NodeKind::GroupAggregate:
        case NodeKind::WindowAggregate:
        case NodeKind::Deduplicate:
        case NodeKind::ChangelogNormalize:
        case NodeKind::DropUpdateBefore:
        case NodeKind::MiniBatchAssigner:
        case NodeKind::Opaque:
        case NodeKind::Spool:
        case NodeKind::Sink:
        case NodeKind::Exchange:
        case NodeKind::HashJoin:
        case NodeKind::SortMergeJoin:
        case NodeKind::NestedLoopJoin:
        case NodeKind::LookupJoin:
        case NodeKind::StreamingJoin:
        case NodeKind::PhysicalAggregate:
        case NodeKind::Limit: break;
    }
    for (const Columns& key : uniqueKeys(node)) {
        if (!key.empty() && std::ranges::includes(columns, key)) {
            return key;
        }
    }
    return columns;
}

RuleOutcome reduceGrouping(const Node& node, Notes& notes, const PlanningContext& context) {
    const auto& aggregate = node.to<Aggregate>();
    const Fields& input = node.input()->fields();
    if (context.options.mode == RuntimeMode::Streaming) {
        return Declined{{"only batch aggregates have auxiliary keys"}};
    }
    if (!isPlainGroupBy(aggregate) || hasDistinctCall(aggregate)) {
        return Declined{{"the Aggregate has grouping sets or a DISTINCT call"}};
    }
    Aggregate reduced{.keys = determinants(*node.input(), aggregate.keys)};
    notes.record("groupSet", aggregate.keys);
    notes.record("uniqueGroups", reduced.keys);
    if (reduced.keys == aggregate.keys) {
        return Declined{{"no key is known to be determined by the others"}};
    }

    Columns dependent;
    std::ranges::set_difference(aggregate.keys, reduced.keys, std::back_inserter(dependent));
    for (const int column : dependent) {
        reduced.calls.push_back({.function = AggregateFunction::AuxiliaryGroup,
                                 .arguments = {columnOf(input, column)},
                                 .type = input[column].type,
                                 .name = input[column].name});
    }
    reduced.calls.insert(reduced.calls.end(), aggregate.calls.begin(), aggregate.calls.end());
    Message sentence{"Grouped by %1 alone, which determines %2.",
                     {arg::columns(reduced.keys, input), arg::columns(dependent, input)}};

    Columns columns = indexRange(0, node.width());
    std::ranges::transform(aggregate.keys, columns.begin(), [&](int key) {
        return std::ranges::binary_search(reduced.keys, key)
                   ? positionIn(reduced.keys, key)
                   : static_cast<int>(reduced.keys.size()) + positionIn(dependent, key);
    });
    const Plan plan = makeNode(std::move(reduced), node.inputs());
    return Rewritten{deliverAs(plan, columnsOf(plan->fields(), columns), node.fields()), std::move(sentence)};
}

}  // namespace

const Rule& aggregateReduceGroupingRule() {
    static const Rule rule{
        {.name = "AggregateReduceGroupingRule",
         .className = "org.apache.flink.table.planner.plan.rules.logical.AggregateReduceGroupingRule",
         .pattern = {NodeKind::Aggregate},
         .summary = "Drops the group keys that other keys determine, as a primary key does its table's columns, and "
                    "carries them along as AUXILIARY_GROUP calls. Only in batch mode.",
         .whySafe = "Rows that agree in the remaining keys agree in the dropped ones, so the groups are the same.",
         .declines = "No key is known to be determined by the others, the Aggregate has grouping sets or a DISTINCT "
                     "call, or the mode is streaming.",
         .variables = {{"groupSet", "the group keys"}, {"uniqueGroups", "those of them that determine the rest"}},
         .example = "SELECT s.id, s.name, COUNT(p.id)\n"
                    "FROM suppliers s LEFT JOIN products p ON p.supplier_id = s.id\n"
                    "GROUP BY s.id, s.name;"},
        reduceGrouping};
    return rule;
}

}  // namespace planstep
