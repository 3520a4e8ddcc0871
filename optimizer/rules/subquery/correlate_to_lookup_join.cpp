#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/operators/tables/snapshot.h"
#include "core/plan/plan_builders.h"
#include "optimizer/rules/subquery/subquery_rules.h"
#include "optimizer/rules/wording.h"
#include "optimizer/subqueries/correlation.h"

namespace planstep {
namespace {

/// The binder always puts the ON condition in a Filter, even TRUE, so Flink's twin without one is not needed.
RuleOutcome convertToJoin(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    const auto& correlate = node.to<Correlate>();
    const auto& filter = node.right()->to<Filter>();
    if (filter.condition.contains(ExprKind::Subquery)) {
        return Declined{{"the lookup's condition holds a subquery", {}}};
    }

    if (filter.input()->to<Snapshot>().period.type().timeAttribute == TimeAttribute::Event) {
        return Declined{{"the table is read as of an event time", {}}};
    }
    notes.stage("decorrelateCondition");
    const Plan& left = correlate.left();
    const Expr condition = replaceOuterColumns(shift(filter.condition, left->width()), correlate.variable,
                                               [&](int index) { return columnOf(left->fields(), index); });
    notes.record("joinType", std::string(nameOf(correlate.type)));
    notes.record("joinCondition", condition);
    return Rewritten{makeJoin(left, filter.input(), correlate.type, condition),
                     {"%1 is read as of processing time, so the Correlate becomes an ordinary join with %2 on %3.",
                      {arg::tables(filter), arg::tables(*left), arg::expression(condition, fieldsReadBy(correlate))}}};
}

}  // namespace

const Rule& correlateToLookupJoinRule() {
    static const Rule rule{
        {.name = "LogicalCorrelateToJoinFromLookupTableRuleWithFilter",
         .className =
             "org.apache.flink.table.planner.plan.rules.logical.LogicalCorrelateToJoinFromLookupTableRuleWithFilter",
         .pattern = {NodeKind::Correlate, {Pattern{}, {NodeKind::Filter, {{NodeKind::Snapshot, {}}}}}},
         .summary = "Turns the Correlate of `JOIN … FOR SYSTEM_TIME AS OF` a processing time into an ordinary join "
                    "with the table's Snapshot, so that the rules for joins apply to it.",
         .whySafe = "As of processing time, every left row sees the table as it is now. Only the condition depends "
                    "on the left row, and a join tests it just as well.",
         .declines = "The ON condition holds a subquery, or the time is an event time.",
         .variables = {{"joinType", "the join's type"}, {"joinCondition", "the new join's condition"}},
         .example = "SELECT p.name, s.name\n"
                    "FROM (SELECT *, PROCTIME() AS now FROM products) p\n"
                    "JOIN suppliers FOR SYSTEM_TIME AS OF p.now AS s ON p.supplier_id = s.id;"},
        convertToJoin};
    return rule;
}

}  // namespace planstep
