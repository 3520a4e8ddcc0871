#include "core/plan/operators/operators.h"
#include "core/plan/streams/stream_lowering.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {

namespace {

RuleOutcome lowerGroupWindow(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    const auto& aggregate = node.to<GroupWindowAggregate>();
    notes.record("window", aggregate.windowing.window.inWords());
    return Rewritten{toAggregate(aggregate), say("The group windows over %1 become a window table function, and an "
                                                 "aggregate that groups by their starts and ends.",
                                                 arg::tables(node))};
}

}  // namespace

const Rule& batchGroupWindowRule() {
    static const Rule rule{
        {.name = "BatchLogicalWindowAggregateRule",
         .className = "org.apache.flink.table.planner.plan.rules.logical.BatchLogicalWindowAggregateRule",
         .pattern = {NodeKind::GroupWindowAggregate},
         .summary = "Spells `GROUP BY TUMBLE(…)` and its kind out as a window table function and a plain aggregate. "
                    "Flink has operators of their own for them, such as HashWindowAggregate.",
         .whySafe = "Each row falls into the same windows either way.",
         .declines = "Never.",
         .variables = {{"window", "the windows"}},
         .example = "SELECT TUMBLE_START(CAST(placed AS TIMESTAMP(3)), INTERVAL '7' DAY), SUM(total)\n"
                    "FROM orders GROUP BY TUMBLE(CAST(placed AS TIMESTAMP(3)), INTERVAL '7' DAY);"},
        lowerGroupWindow};
    return rule;
}

}  // namespace planstep
