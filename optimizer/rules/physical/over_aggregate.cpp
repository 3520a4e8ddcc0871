#include <algorithm>

#include "optimizer/rules/physical/physical_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

PhysicalOutcome offerOverAggregate(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    const Window& window = node.to<Window>();
    const Traits needed = traitsForPartitions(window.partition, window.order);
    const std::string demand = traitsText(needed, node.input()->fields());
    notes.record("partition", window.partition);
    notes.record("requiredTrait", demand);
    Implementation implementation{node.withInputs(node.inputs(), Convention::Physical, std::nullopt), {needed}};
    return Alternatives{{"window", {std::move(implementation)}, [demand] {
                             return Message{
                                 "The window functions run over one partition after another, which demands %1 "
                                 "of the input.",
                                 {arg::code(demand)}};
                         }}};
}

}  // namespace

const PhysicalRule& overAggregateRule() {
    static const PhysicalRule rule{
        {.name = "BatchPhysicalOverAggregateRule",
         .formerNames = {"BatchExecOverAggregateRule"},
         .className = "org.apache.flink.table.planner.plan.rules.physical.batch.BatchPhysicalOverAggregateRule",
         .pattern = {NodeKind::Window},
         .summary = "Computes window functions over an input that is hashed on the partition keys, and sorted by "
                    "those and the window's order.",
         .whySafe = "All rows of a partition reach one worker, together and in order.",
         .declines = "Never.",
         .variables = {{"partition", "the PARTITION BY keys"},
                       {"requiredTrait", "the distribution and order demanded of the input"}},
         .example = "SELECT name, RANK() OVER (PARTITION BY category ORDER BY price) FROM products;"},
        offerOverAggregate};
    return rule;
}

}  // namespace planstep
