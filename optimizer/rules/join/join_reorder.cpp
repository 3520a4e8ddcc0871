#include <algorithm>
#include <utility>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/lowering.h"
#include "core/plan/plan_builders.h"
#include "optimizer/estimates/logical_cost.h"
#include "optimizer/join_order/join_search.h"
#include "optimizer/rules/join/join_order_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

/// A longer join order is left to the variables, and the sentence names only the tables.
constexpr std::size_t maxInputsSpelledOut = 8;

trace::TextTable searchTable(const JoinGraph& graph, const std::vector<JoinTree>& trees) {
    trace::TextTable table{.header = {"tables", "best plan", "rows", "cost"}, .rows = {}};
    for (const JoinTree& tree : trees) {
        table.rows.push_back(
            {graph.namesOfInputs(tree), tree.text, formatQuantity(tree.rows), formatQuantity(tree.cost)});
    }
    return table;
}

trace::TextTable lostTable(const JoinGraph& graph, const std::vector<LostOrder>& lost) {
    trace::TextTable table{.header = {"tables", "plan", "rows", "cost"}, .rows = {}};
    for (const auto& [tree, isEstimated] : lost) {
        table.rows.push_back({graph.namesOfInputs(tree), tree.text, isEstimated ? formatQuantity(tree.rows) : "",
                              (isEstimated ? "" : "≥ ") + formatQuantity(tree.cost)});
    }
    return table;
}

Rewritten orderFullJoin(const NodeOf<MultiJoin>& multiJoin, Notes& notes, const PlanningContext& context) {
    notes.stage("compareInputs");
    const Plan& left = multiJoin.left();
    const Plan& right = multiJoin.right();
    const double leftCost = earlyCost(left, context.estimator);
    const double rightCost = earlyCost(right, context.estimator);
    notes.record("leftCost", leftCost);
    notes.record("rightCost", rightCost);
    const auto sentence = [](const Plan& first, const Plan& second) {
        return say("The input from %1 costs no more than that from %2, so it is the left side of the FULL join.",
                   arg::tables(*first), arg::tables(*second));
    };
    if (leftCost <= rightCost) {
        return {toJoinTree(multiJoin), sentence(left, right)};
    }
    const auto swapped = [&](int column) { return (column + right->width()) % multiJoin.width(); };
    std::vector<int> restored = indexRange(0, multiJoin.width());
    std::ranges::transform(restored, restored.begin(), swapped);
    const Plan join = makeJoin(right, left, JoinType::Full, renumber(multiJoin.condition, swapped));
    return {makeProject(join, columnsOf(join->fields(), restored), namesOf(multiJoin.fields())), sentence(right, left)};
}

RuleOutcome reorder(const Node& node, Notes& notes, const PlanningContext& context) {
    if (node.to<MultiJoin>().isFullOuter) {
        return orderFullJoin(node.to<MultiJoin>(), notes, context);
    }
    const JoinGraph graph(node.to<MultiJoin>(), context.estimator);
    notes.stage("chooseSearch");
    notes.record("inputCount", static_cast<double>(node.inputs().size()));
    notes.record("bushyThreshold", static_cast<double>(context.options.bushyJoinReorderThreshold));
    std::optional<std::vector<JoinTree>> trees;
    std::vector<LostOrder> lost;
    if (std::cmp_less_equal(node.inputs().size(), context.options.bushyJoinReorderThreshold)) {
        notes.stage("bushySearch");
        trees = searchAllSubsets(graph, context.recorder != nullptr ? &lost : nullptr, context.stop);
        notes.record("hasTooManySubsets", !trees);
    }
    if (!trees) {
        notes.stage("stepwiseSearch");
        trees = searchStepwise(graph, context.stop);
    }
    const bool isGreedy = !trees;
    if (isGreedy) {
        notes.stage("greedySearch");
        trees = searchGreedily(graph, context.stop);
    }
    notes.record("foundPlans", searchTable(graph, *trees));
    if (!lost.empty()) {
        notes.record("lostPlans", lostTable(graph, lost));
    }

    notes.stage("addOuterAndCrossJoins");
    const JoinTree best = graph.withRemainingInputs(trees->back());
    notes.record("bestPlan", best.text);
    notes.record("cost", best.cost);
    const Message::Argument order =
        best.inputs.size() <= maxInputsSpelledOut ? arg::code(best.text) : arg::tables(node);
    return Rewritten{graph.finish(best),
                     {isGreedy ? "Taking the smallest join at each step orders %1; the joins give about %2 rows in "
                                 "all. Flink grows a tree from each input, which takes too long for so many."
                               : "The cheapest order found is %1, whose joins give about %2 rows in all.",
                      {order, arg::number(best.cost)}}};
}

}  // namespace

const Rule& joinReorderRule() {
    static const Rule rule{
        {.name = "FlinkJoinReorderRule",
         .formerNames = {"FlinkBushyJoinReorderRule", "LoptOptimizeJoinRule", "FlinkJoinReorderRule:fullJoin"},
         .className = "org.apache.flink.table.planner.plan.rules.logical.FlinkJoinReorderRule",
         .pattern = {NodeKind::MultiJoin, {}},
         .summary = "Orders a MultiJoin's inputs so that its joins give as few rows as possible in all. Up to "
                    "`table.optimizer.bushy-join-reorder-threshold` inputs it finds the best plan for every linked "
                    "subset. Above that it grows a tree from each input, one input at a time, and past 24 inputs it "
                    "takes the smallest join at each step. Of a FULL join it puts the cheaper input on the left.",
         .whySafe = "Every condition is tested once its inputs are joined, and an input that is padded with NULLs is "
                    "left-joined after all that its condition reads. A Project restores the order of the columns.",
         .declines = "Never.",
         .variables = {{"inputCount", "the number of the MultiJoin's inputs"},
                       {"bushyThreshold", "table.optimizer.bushy-join-reorder-threshold"},
                       {"hasTooManySubsets", "whether the search of all subsets gave up"},
                       {"foundPlans", "the best plan for each set of inputs that was tried"},
                       {"lostPlans", "for each of those sets, up to three of the next cheapest plans"},
                       {"bestPlan", "the order that was chosen"},
                       {"cost", "the rows that its joins give in all"},
                       {"leftCost", "the rows of all operators in a FULL join's left input"},
                       {"rightCost", "the same for its right input"}},
         .example = "SET 'table.optimizer.join-reorder-enabled' = 'true';\n"
                    "SELECT i.product_id, r.amount\n"
                    "FROM order_items i JOIN orders o ON i.order_id = o.id JOIN refunds r ON r.order_id = o.id;"},
        reorder};
    return rule;
}

}  // namespace planstep
