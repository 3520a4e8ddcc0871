#include "core/plan/lowering.h"
#include "optimizer/rules/aggregate_rewriting.h"
#include "optimizer/rules/logical_rules.h"
#include "optimizer/rules/rewriting.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

RuleOutcome decompose(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    const auto& aggregate = node.to<Aggregate>();
    const auto& sets = aggregate.groupingSets;
    if (sets.empty() && !hasCall(aggregate, AggregateFunction::Grouping)) {
        return Declined{{"the Aggregate has no grouping sets and no GROUPING call"}};
    }
    notes.record("groupSet", aggregate.keys);
    notes.record("groupSets", sets);
    if (sets.size() < 2) {
        return Rewritten{expandGroupingSets(aggregate),
                         {"Replaced GROUPING by a constant, since there is only one grouping set."}};
    }
    if (hasGrandTotal(aggregate)) {
        return Rewritten{
            expandGroupingSets(aggregate),
            say("Replaced %1 grouping sets over %2 by an Expand, which copies each row once for each set, and one "
                "Aggregate that also groups by the set's number %3. It gives the grand total even of no rows, which "
                "Flink loses.",
                arg::count(sets.size()), arg::columns(aggregate.keys, node.input()->fields()), arg::code("$e"))};
    }
    return Rewritten{
        expandGroupingSets(aggregate),
        {"Replaced %1 grouping sets over %2 by an Expand, which copies each row once for each set, and "
         "one Aggregate that also groups by the set's number %3.",
         {arg::count(sets.size()), arg::columns(aggregate.keys, node.input()->fields()), arg::code("$e")}}};
}

}  // namespace

const Rule& decomposeGroupingSetsRule() {
    static const Rule rule{
        {.name = "DecomposeGroupingSetsRule",
         .className = "org.apache.flink.table.planner.plan.rules.logical.DecomposeGroupingSetsRule",
         .pattern = {NodeKind::Aggregate},
         .summary = "Rewrites GROUPING SETS, ROLLUP and CUBE as an Expand and a plain Aggregate.",
         .whySafe = "Each copy of a row has NULL in the keys that its set lacks, and $e keeps the sets' groups apart. "
                    "Unlike Flink's, the Aggregate delivers the grand total of an empty input too.",
         .declines = "The Aggregate has no grouping sets and no GROUPING call.",
         .variables = {{"groupSet", "the group keys"}, {"groupSets", "the keys of each grouping set"}},
         .example = "SELECT country, tier, COUNT(*) FROM customers GROUP BY ROLLUP (country, tier);"},
        decompose};
    return rule;
}

}  // namespace planstep
