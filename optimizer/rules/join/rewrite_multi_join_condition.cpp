#include <algorithm>
#include <unordered_set>
#include <utility>

#include "core/plan/expr/expr_builders.h"
#include "optimizer/join_order/join_graph.h"
#include "optimizer/rules/join/join_order_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

/// For each column that is equated with several others, those others, in the order of the conjuncts.
Notes::Groups partnersOfColumns(const Exprs& conjuncts, int width) {
    Notes::Groups partners(width);
    for (const Expr& conjunct : conjuncts) {
        if (equatesLikeColumns(conjunct)) {
            partners[conjunct.operand(0).index()].push_back(conjunct.operand(1).index());
            partners[conjunct.operand(1).index()].push_back(conjunct.operand(0).index());
        }
    }
    std::erase_if(partners, [](const std::vector<int>& columns) { return columns.size() < 2; });
    return partners;
}

RuleOutcome addTransitiveEqualities(const Node& node, Notes& notes, const PlanningContext& context) {
    const auto& multiJoin = node.to<MultiJoin>();
    if (std::cmp_less_equal(node.inputs().size(), context.options.bushyJoinReorderThreshold)) {
        return Declined{{"the MultiJoin has only %1 inputs, so the bushy search takes it as it is written",
                         {arg::count(node.inputs().size())}}};
    }
    if (multiJoin.isFullOuter ||
        std::ranges::any_of(multiJoin.outerConditions, [](const Expr& outer) { return static_cast<bool>(outer); })) {
        return Declined{{"not all of the joins are inner", {}}};
    }

    notes.stage("groupEqualColumns");
    Exprs conjuncts = conjunctsOf(multiJoin.condition);
    std::unordered_set<Expr, ExprHash> known(conjuncts.begin(), conjuncts.end());
    const Notes::Groups groups = partnersOfColumns(conjuncts, node.width());
    notes.record("equalColumns", groups);

    notes.stage("addEqualities");
    Exprs added;
    for (const std::vector<int>& group : groups) {
        for (auto first = group.begin(); first != group.end(); ++first) {
            for (auto second = first + 1; second != group.end(); ++second) {
                const Expr equality = makeCall(Op::Equals, columnsOf(node.fields(), {*first, *second}));
                if (*first != *second && known.insert(equality).second) {
                    added.push_back(equality);
                }
            }
        }
    }
    notes.record("newFilters", added);
    if (added.empty()) {
        return Declined{{"no further equality follows from those that are written", {}}};
    }
    conjuncts.insert(conjuncts.end(), added.begin(), added.end());
    MultiJoin enriched = multiJoin.op();
    enriched.condition = allOf(conjuncts);
    return Rewritten{makeNode(std::move(enriched), node.inputs()),
                     {"The written equalities imply %1, which lets more pairs of inputs be joined directly.",
                      {arg::conjuncts(added, node.fields())}}};
}

}  // namespace

const Rule& rewriteMultiJoinConditionRule() {
    static const Rule rule{
        {.name = "RewriteMultiJoinConditionRule",
         .className = "org.apache.flink.table.planner.plan.rules.logical.RewriteMultiJoinConditionRule",
         .pattern = {NodeKind::MultiJoin, {}},
         .summary = "Before the search for many inputs, adds `a = c` to a MultiJoin that has `a = b` and `b = c`.",
         .whySafe = "Equality between columns of one type is transitive, so every result row already passes the new "
                    "conjuncts.",
         .declines = "The MultiJoin has few enough inputs for the bushy search, not all its joins are inner, or no "
                     "further equality follows.",
         .variables = {{"equalColumns", "the groups of columns that are equated with one and the same"},
                       {"newFilters", "the equalities that are added"}},
         .example = "SET 'table.optimizer.join-reorder-enabled' = 'true';\n"
                    "SET 'table.optimizer.bushy-join-reorder-threshold' = '2';\n"
                    "SELECT i.product_id, r.amount\n"
                    "FROM orders o JOIN order_items i ON i.order_id = o.id JOIN refunds r ON r.order_id = o.id;"},
        addTransitiveEqualities};
    return rule;
}

}  // namespace planstep
