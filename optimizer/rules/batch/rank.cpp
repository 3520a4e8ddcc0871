#include "core/plan/notation/flink_notation.h"
#include "core/plan/operators/operators.h"
#include "optimizer/rules/physical/physical_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

/// A Rank that decides, over `input`.
Implementation globalRank(const NodeOf<Rank>& rank, const Plan& input, Notes& notes) {
    const Traits needed = traitsForPartitions(rank.partition, rank.order);
    notes.record("requiredTrait", traitsText(needed, input->fields()));
    return {makePhysical(rank.op(), {input}), {needed}};
}

PhysicalOutcome offerTwoRanks(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    const auto& rank = node.to<Rank>();
    const Plan local = makePhysical(Rank{.function = rank.function,
                                         .partition = rank.partition,
                                         .order = rank.order,
                                         .last = rank.last,
                                         .isLocal = true},
                                    node.inputs());
    Implementation global = globalRank(rank, local, notes);
    global.added = std::make_shared<Implementation>(Implementation{local, {{.order = global.demands.front().order}}});
    return Alternatives{
        {"two-phase rank", {std::move(global)}, [last = rank.last] {
             return say("Each worker keeps its rows up to the rank %1, and only those are shuffled and ranked again.",
                        last);
         }}};
}

PhysicalOutcome offerOneRank(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    return Alternatives{
        {"one-phase rank", {globalRank(node.to<Rank>(), node.input(), notes)}, [] {
             return say("If each partition lies on one worker before the local Rank, one Rank does the work of both.");
         }}};
}

}  // namespace

const PhysicalRule& batchRankRule() {
    static const PhysicalRule rule{
        {.name = "BatchPhysicalRankRule",
         .className = "org.apache.flink.table.planner.plan.rules.physical.batch.BatchPhysicalRankRule",
         .pattern = {NodeKind::Rank},
         .summary = "Ranks each worker's sorted rows, shuffles those that may be in the range by the partition keys, "
                    "and ranks them again.",
         .whySafe = "A row's rank among all rows is no lower than among its own worker's.",
         .declines = "Never.",
         .variables = {{"requiredTrait", "the distribution and order demanded for the final ranks"}},
         .example = "SELECT name FROM (SELECT name, RANK() OVER (PARTITION BY category ORDER BY price) AS place FROM "
                    "products)\n"
                    "WHERE place <= 2;"},
        offerTwoRanks};
    return rule;
}

const PhysicalRule& removeRedundantLocalRankRule() {
    static const PhysicalRule rule{
        {.name = "RemoveRedundantLocalRankRule",
         .className = "org.apache.flink.table.planner.plan.rules.physical.batch.RemoveRedundantLocalRankRule",
         .pattern = {NodeKind::Rank},
         .summary = "Replaces a Rank that reads its local one without a shuffle by a single Rank.",
         .whySafe = "Each partition lies on one worker already, so its local ranks are final.",
         .declines = "Never.",
         .variables = {{"requiredTrait", "the distribution and order demanded for the final ranks"}},
         .example = "SELECT category FROM (\n"
                    "    SELECT category, RANK() OVER (PARTITION BY category ORDER BY MAX(price)) AS place\n"
                    "    FROM products GROUP BY category)\n"
                    "WHERE place <= 2;"},
        offerOneRank};
    return rule;
}

}  // namespace planstep
