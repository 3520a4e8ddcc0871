#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "core/plan/streams/column_sources.h"
#include "core/plan/streams/window_columns.h"
#include "optimizer/rules/aggregate_rewriting.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {

namespace {

/// The rows of some plan, as they are before any window is assigned to them.
struct Unwindowed {
    Plan plan;
    /// The new position of each old column; nothing for those of the window.
    std::vector<std::optional<int>> positions;
    int time = 0;
    /// As the function has it, but for its columns.
    Windowing windowing;

    bool has(const std::vector<int>& columns) const {
        return std::ranges::all_of(columns, [&](int column) { return positions[column].has_value(); });
    }
    int operator()(int column) const { return *positions[column]; }
};

std::string freeTimeName(const std::string& name, const std::vector<std::string>& taken) {
    return std::ranges::count(taken, name) > 0 ? name + "_0" : name;
}

/// A Calc has one projection, and an Expand several.
std::optional<Unwindowed> projectedWithoutWindows(const Node& node, const std::vector<Exprs>& projections,
                                                  const Expr& condition, const Unwindowed& below) {
    Unwindowed result{.windowing = below.windowing};
    std::vector<Exprs> kept(projections.size());
    std::vector<std::string> names;
    for (int column = 0; column < node.width(); ++column) {
        const std::optional<ColumnSource> source = sourceOf(node, column);
        const bool isOfWindow = source && !below.positions[source->column];
        result.positions.push_back(isOfWindow ? std::nullopt : std::optional(static_cast<int>(names.size())));
        for (std::size_t i = 0; i < projections.size() && !isOfWindow; ++i) {
            if (!below.has(columnsRead(projections[i][column]))) {
                return std::nullopt;
            }
            kept[i].push_back(renumber(projections[i][column], below));
        }
        if (!isOfWindow) {
            names.push_back(node.fields()[column].name);
        }
    }
    if (condition && !below.has(columnsRead(condition))) {
        return std::nullopt;
    }
    const Expr time = columnOf(below.plan->fields(), below.time);
    const auto isTime = [&](int column) {
        return std::ranges::all_of(kept, [&](const Exprs& each) { return each[column] == time; });
    };
    const std::vector<int> columns = indexRange(0, static_cast<int>(names.size()));
    result.time = static_cast<int>(std::ranges::find_if(columns, isTime) - columns.begin());
    if (result.time == std::ssize(names)) {
        names.push_back(freeTimeName(below.plan->fields()[below.time].name, names));
        std::ranges::for_each(kept, [&](Exprs& each) { each.push_back(time); });
    }
    if (const auto* expand = node.as<Expand>()) {
        result.plan = makeStreaming(Expand{std::move(kept), std::move(names), result(expand->idColumn)}, {below.plan});
    } else {
        result.plan = !condition && isIdentity(kept.front(), *below.plan)
                          ? below.plan
                          : makeStreaming(Calc{kept.front(), names, renumber(condition, below)}, {below.plan});
    }
    return result;
}

/// Nothing if something below reads the window's columns, or does more than filter, project and copy rows.
std::optional<Unwindowed> withoutWindows(const Plan& plan) {
    if (const auto* function = plan->as<WindowTableFunction>()) {
        Unwindowed result{beforeExchange(plan->input()), {}, *function->windowing.time, function->windowing};
        std::ranges::copy(indexRange(0, plan->input()->width()), std::back_inserter(result.positions));
        result.positions.resize(plan->width());
        return result;
    }
    const auto* calc = plan->as<Calc>();
    const std::optional<Unwindowed> below =
        calc != nullptr || plan->kind() == NodeKind::Expand ? withoutWindows(plan->input()) : std::nullopt;
    if (!below) {
        return std::nullopt;
    }
    return calc != nullptr ? projectedWithoutWindows(*plan, {calc->outputs}, calc->condition, *below)
                           : projectedWithoutWindows(*plan, plan->to<Expand>().projections, {}, *below);
}

RuleOutcome pullUpWindowFunction(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    WindowAggregate aggregate = node.to<WindowAggregate>().op();
    if (aggregate.windowing.time) {
        return Declined{say("the aggregate assigns its windows itself already")};
    }
    const std::optional<Unwindowed> rows = withoutWindows(node.input()->input());
    const auto isComputable = [&](const AggregateCall& call) { return rows->has(columnsReadBy(call)); };
    if (!rows || !std::ranges::all_of(aggregate.aggregation.calls, isComputable)) {
        return Declined{
            say("the aggregate does not read a window table function directly, or a filter or an expression reads the "
                "window's columns")};
    }
    std::vector<int>& keys = aggregate.aggregation.keys;
    std::ranges::transform(keys, keys.begin(), *rows);
    std::ranges::for_each(aggregate.aggregation.calls, [&](AggregateCall& call) { call = renumber(call, *rows); });
    std::vector<int>& partition = aggregate.windowing.partition;
    std::ranges::transform(partition, partition.begin(), *rows);
    aggregate.windowing = {.window = rows->windowing.window,
                           .time = rows->time,
                           .partition = partition,
                           .timeType = rows->windowing.timeType};
    notes.record("timeAttribute", rows->plan->fields()[rows->time].name);
    const Plan shuffled = makeStreaming(Exchange{keyedBy(keys).front().distribution}, {rows->plan});
    return Rewritten{makeStreaming(std::move(aggregate), {shuffled}),
                     say("The aggregate now finds each row's windows itself, so no row of %1 is copied for each window "
                         "that it falls into.",
                         arg::tables(node))};
}

}  // namespace

const Rule& pullUpWindowFunctionRule() {
    static const Rule rule{
        {.name = "PullUpWindowTableFunctionIntoWindowAggregateRule",
         .className = "org.apache.flink.table.planner.plan.rules.physical.stream."
                      "PullUpWindowTableFunctionIntoWindowAggregateRule",
         .pattern = {NodeKind::WindowAggregate, {{NodeKind::Exchange}}},
         .summary = "Merges a window table function into the aggregate above it, past Calcs and an Expand.",
         .whySafe = "Nothing in between reads the window's columns, so each row counts in the same windows.",
         .declines =
             "Another operator lies in between, or a filter, an expression or a call reads the window's columns.",
         .variables = {{"timeAttribute", "the column by which the aggregate assigns windows"}},
         .example = streamExample("SELECT product, window_end, SUM(amount)\n"
                                  "FROM TABLE(TUMBLE(TABLE sales, DESCRIPTOR(ts), INTERVAL '1' MINUTE)) GROUP BY "
                                  "product, window_start, window_end;")},
        pullUpWindowFunction};
    return rule;
}

}  // namespace planstep
