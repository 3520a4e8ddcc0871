#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "optimizer/rules/cost_choice.h"
#include "optimizer/rules/heuristic_rules.h"
#include "optimizer/rules/rewriting.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

/// Leaves `GROUP BY GROUPING SETS (a, b) HAVING a IS NULL` alone: the aggregate makes that NULL.
RuleOutcome pushBelowAggregate(const Node& node, Notes& notes, const PlanningContext& context) {
    const auto& aggregate = node.input()->to<Aggregate>();
    const Fields& input = aggregate.input()->fields();
    const auto isKeyOfEveryGroup = [&](int column) {
        return column < std::ssize(aggregate.keys) &&
               std::ranges::all_of(
                   aggregate.groupingSets,
                   [&](const std::vector<int>& set) {
                       return std::ranges::find(set, aggregate.keys[column]) != set.end();
                   });
    };
    if (hasGrandTotal(aggregate) && aggregate.groupsIfEmpty.empty()) {
        return Declined{{"the aggregate has a grand total, which no filter below it could remove"}};
    }

    notes.stage("splitConditions");
    Exprs pushed;
    Exprs remaining;
    for (const Expr& conjunct : conjunctsOf(node.to<Filter>().condition)) {
        const bool canMove =
            conjunct.isDeterministic() && std::ranges::all_of(columnsRead(conjunct), isKeyOfEveryGroup);
        (canMove ? pushed : remaining).push_back(conjunct);
    }
    notes.record("pushedConditions", pushed);
    notes.record("remainingConditions", remaining);
    if (pushed.empty()) {
        return Declined{{"no conjunct reads only columns that every group is grouped by"}};
    }
    const Expr below = substitute(allOf(pushed), columnsOf(input, aggregate.keys));
    Aggregate kept = aggregate.op();
    kept.groupsIfEmpty.clear();
    for (const std::vector<Value>& total : aggregate.groupsIfEmpty) {
        const std::optional<Value> passes = context.evaluator.evaluate(replaceColumns(
            allOf(pushed), [&](const Expr& key) { return Expr::literal(total[key.index()], key.type()); }));
        if (!passes) {
            return Declined{{"it is not known whether the grand total passes the filter"}};
        }
        if (*passes == Value::ofBoolean(true)) {
            kept.groupsIfEmpty.push_back(total);
        }
    }
    const Plan grouped = makeNode(std::move(kept), {filtered(aggregate.input(), {below}, context.evaluator)});
    return Rewritten{filtered(grouped, remaining, context.evaluator),
                     {"%1 reads only group keys, so it now filters the rows before they are grouped.",
                      {arg::conjuncts(pushed, node.fields())}}};
}

}  // namespace

const Rule& filterAggregateTransposeRule() {
    static const Rule rule{
        {.name = "FilterAggregateTransposeRule",
         .className = "org.apache.calcite.rel.rules.FilterAggregateTransposeRule",
         .pattern = {NodeKind::Filter, {{NodeKind::Aggregate}}},
         .summary = "Moves the conjuncts of a filter that read only group keys below the aggregate.",
         .whySafe = "All rows of a group have the same keys, so such a test keeps or removes whole groups.",
         .declines = "The aggregate has a grand total, or no deterministic conjunct reads only columns that every "
                     "group is grouped by. In the phase `logical` it also declines if the result would not cost less.",
         .variables = RuleVariables{{"pushedConditions", "the conjuncts that move below the aggregate"},
                                    {"remainingConditions", "the conjuncts that stay above it"}} +
                      costVariables(),
         .example = "SELECT country, COUNT(*) FROM customers\n"
                    "GROUP BY country HAVING country <> 'NL' AND COUNT(*) > 100;"},
        pushBelowAggregate};
    return rule;
}

}  // namespace planstep
