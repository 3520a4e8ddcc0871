#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "optimizer/join_order/reorder_obstacles.h"
#include "optimizer/rules/join/join_order_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

RuleOutcome mergeFilter(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    MultiJoin multiJoin = node.input()->to<MultiJoin>().op();
    if (multiJoin.isFullOuter) {
        return Declined{{"the MultiJoin is a FULL join, which keeps the rows that fail its condition", {}}};
    }
    const Expr& condition = node.to<Filter>().condition;
    if (std::optional<Message> obstacle = obstacleToMoving(condition)) {
        return Declined{*obstacle};
    }

    notes.stage("mergeFilter");
    notes.record("postJoinFilter", condition);
    multiJoin.condition = allOf({multiJoin.condition, condition});
    return Rewritten{makeNode(std::move(multiJoin), node.input()->inputs()),
                     {"%1 becomes a condition of the MultiJoin of %2, so that the joins above can merge with it too.",
                      {arg::expression(condition, node.fields()), arg::tables(node)}}};
}

}  // namespace

const Rule& filterMultiJoinMergeRule() {
    static const Rule rule{
        {.name = "FilterMultiJoinMergeRule",
         .className = "org.apache.calcite.rel.rules.FilterMultiJoinMergeRule",
         .pattern = {NodeKind::Filter, {{NodeKind::MultiJoin}}},
         .summary = "Merges a filter into the MultiJoin below it.",
         .whySafe = "A MultiJoin's condition holds for each of its result rows, padded ones included.",
         .declines =
             "The MultiJoin is a FULL join, or the filter's condition is not deterministic or holds a subquery.",
         .variables = {{"postJoinFilter", "the filter's condition, which the MultiJoin takes over"}},
         .example = "SET 'table.optimizer.join-reorder-enabled' = 'true';\n"
                    "SELECT c.name, o.total\n"
                    "FROM orders o\n"
                    "LEFT JOIN refunds r ON r.order_id = o.id\n"
                    "JOIN customers c ON o.customer_id = c.id\n"
                    "WHERE r.id IS NULL;"},
        mergeFilter};
    return rule;
}

}  // namespace planstep
