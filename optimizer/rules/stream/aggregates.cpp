#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "core/plan/streams/window_columns.h"
#include "optimizer/rules/batch/aggregation.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {

namespace {

StreamAggregation streamAggregationOf(const NodeOf<Aggregate>& aggregate, std::vector<int> keys) {
    StreamAggregation aggregation{.keys = std::move(keys), .calls = aggregate.calls};
    for (std::size_t i = 0; i < aggregation.calls.size(); ++i) {
        aggregation.calls[i].name = aggregate.fields()[aggregate.keys.size() + i].name;
    }
    return aggregation;
}

PhysicalOutcome offerGroupAggregate(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    const auto& aggregate = node.to<Aggregate>();
    notes.record("groupSet", aggregate.keys);
    if (std::optional<Declined> declined = refuseGroupingSets(aggregate)) {
        return *declined;
    }
    if (std::holds_alternative<Windowing>(windowingOfGroups(*node.input(), aggregate.keys))) {
        return Declined{say("it groups by the start and end of a window, so it is a window aggregate")};
    }
    GroupAggregate groups{streamAggregationOf(aggregate, aggregate.keys), aggregate.part, aggregate.stateTtl};
    groups.groupsIfEmpty = aggregate.groupsIfEmpty;
    return Alternatives{
        {"group aggregate", {{makeStreaming(std::move(groups), node.inputs()), keyedBy(aggregate.keys)}}, [&node] {
             return say("Each group of %1 is kept in state, and every new row updates its result.", arg::tables(node));
         }}};
}

PhysicalOutcome offerWindowAggregate(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    const auto& aggregate = node.to<Aggregate>();
    notes.record("groupSet", aggregate.keys);
    if (std::optional<Declined> declined = refuseGroupingSets(aggregate)) {
        return *declined;
    }
    const std::variant<Windowing, Message> windows = windowingOfGroups(*node.input(), aggregate.keys);
    if (const auto* reason = std::get_if<Message>(&windows)) {
        return Declined{*reason};
    }
    const WindowColumns columns = *windowColumnsOf(*node.input());
    const std::vector<int> keys = keysWithinWindow(*node.input(), aggregate.keys);
    notes.record("newGrouping", keys);
    WindowAggregate windowed{streamAggregationOf(aggregate, keys), std::get<Windowing>(windows),
                             std::ranges::find_first_of(aggregate.keys, columns.times) != aggregate.keys.end()};
    for (std::size_t i = 0; i < windowed.aggregation.calls.size() && aggregate.part != SplitPart::None; ++i) {
        windowed.aggregation.calls[i].name.clear();
    }
    const Plan plan = makeStreaming(std::move(windowed), node.inputs());

    // The aggregate's own order of columns.
    const auto start = static_cast<int>(keys.size() + aggregate.calls.size());
    std::vector<int> order;
    order.reserve(aggregate.fields().size());
    for (const int key : aggregate.keys) {
        order.push_back(!columns.includes(key) ? static_cast<int>(std::ranges::find(keys, key) - keys.begin())
                        : std::ranges::count(columns.starts, key) > 0 ? start
                        : std::ranges::count(columns.ends, key) > 0   ? start + 1
                                                                      : start + 2);
    }
    std::ranges::copy(indexRange(static_cast<int>(keys.size()), start), std::back_inserter(order));
    Implementation implementation{plan, keyedBy(keys)};
    if (const Exprs outputs = columnsOf(plan->fields(), order); !isIdentity(outputs, *plan)) {
        implementation = {.plan = makeStreaming(Calc{outputs, namesOf(node.fields())}, {plan}),
                          .demands = {{}},
                          .added = std::make_shared<Implementation>(implementation)};
    }
    return Alternatives{{"window aggregate", {std::move(implementation)}, [&node] {
                             return say(
                                 "The groups of %1 have a window's start and end among their keys, so each is sent "
                                 "once, when its window closes.",
                                 arg::tables(node));
                         }}};
}

PhysicalOutcome offerGroupWindowAggregate(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    const std::vector<int>& keys = node.to<GroupWindowAggregate>().aggregation.keys;
    notes.record("groupSet", keys);
    return Alternatives{
        {"group window aggregate", {{node.streaming(node.inputs()), keyedBy(keys)}}, [&node] {
             return say("Each row of %1 is added to its windows, and each group is sent once, when its window closes.",
                        arg::tables(node));
         }}};
}

}  // namespace

const PhysicalRule& groupAggregateRule() {
    static const PhysicalRule rule{
        {.name = "StreamPhysicalGroupAggregateRule",
         .formerNames = {"StreamExecGroupAggregateRule"},
         .className = "org.apache.flink.table.planner.plan.rules.physical.stream.StreamPhysicalGroupAggregateRule",
         .pattern = {NodeKind::Aggregate},
         .summary = "Keeps each group's running result in state, and delivers an update for every input row.",
         .whySafe = "All rows of a group reach one worker, and its last update is the group's result.",
         .declines = "Grouping sets are left, or it groups by a window's start and end.",
         .variables = {{"groupSet", "the group keys"}},
         .example = streamExample("SELECT status, SUM(total) FROM orders GROUP BY status;")},
        offerGroupAggregate};
    return rule;
}

const PhysicalRule& windowAggregateRule() {
    static const PhysicalRule rule{
        {.name = "StreamPhysicalWindowAggregateRule",
         .className = "org.apache.flink.table.planner.plan.rules.physical.stream.StreamPhysicalWindowAggregateRule",
         .pattern = {NodeKind::Aggregate},
         .summary = "Aggregates the rows of a window table function window by window. Each result is sent once, and "
                    "its state is then freed.",
         .whySafe = "No row of a window comes after the watermark has passed its end, unless it is late.",
         .declines =
             "The keys lack window_start or window_end, or those do not come straight from a window table function.",
         .variables = {{"groupSet", "the group keys"}, {"newGrouping", "the keys apart from the window's columns"}},
         .example = streamExample("SELECT product, window_end, SUM(amount)\n"
                                  "FROM TABLE(TUMBLE(TABLE sales, DESCRIPTOR(ts), INTERVAL '1' MINUTE)) GROUP BY "
                                  "product, window_start, window_end;")},
        offerWindowAggregate};
    return rule;
}

const PhysicalRule& groupWindowAggregateRule() {
    static const PhysicalRule rule{
        {.name = "StreamPhysicalGroupWindowAggregateRule",
         .className =
             "org.apache.flink.table.planner.plan.rules.physical.stream.StreamPhysicalGroupWindowAggregateRule",
         .pattern = {NodeKind::GroupWindowAggregate},
         .summary = "Computes `GROUP BY TUMBLE(…)`, HOP or SESSION window by window.",
         .whySafe = "No row of a window comes after the watermark has passed its end, unless it is late.",
         .declines = "Never.",
         .variables = {{"groupSet", "the group keys"}},
         .example = streamExample("SELECT TUMBLE_END(ts, INTERVAL '1' MINUTE), SUM(amount) FROM sales GROUP BY "
                                  "TUMBLE(ts, INTERVAL '1' MINUTE);")},
        offerGroupWindowAggregate};
    return rule;
}

}  // namespace planstep
