#include <utility>

#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_builders.h"
#include "core/plan/plan_walk.h"
#include "core/plan/simplify/simplify.h"
#include "optimizer/rules/heuristic_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

Expr simplifyAndFactor(const Expr& condition, Notes& notes, const ConstantEvaluator& evaluator) {
    // Flink takes this for a constant already, and leaves it to ReduceExpressionsRule.
    if ((condition.is(Op::IsNull) || condition.is(Op::IsNotNull)) && !condition.operand(0).type().nullable) {
        return condition;
    }
    notes.stage("simplify");
    const Expr simplified = simplifyCondition(condition, evaluator);
    notes.record("simplifiedCondition", simplified);
    notes.stage("pullFactors");
    Expr factored = pullCommonFactors(simplified);
    notes.record("newCondition", factored);
    return factored;
}

Expr simplifySubqueries(const Expr& condition, const ConstantEvaluator& evaluator);

/// Like Flink, it does not look below a Filter.
Plan simplifyTopFilters(const Plan& node, const ConstantEvaluator& evaluator) {
    if (const auto* filter = node->as<Filter>()) {
        const Expr simple =
            pullCommonFactors(simplifyCondition(simplifySubqueries(filter->condition, evaluator), evaluator));
        return simple == filter->condition ? node : makeFilter(node->input(), simple);
    }
    Plans inputs = node->inputs();
    for (Plan& input : inputs) {
        input = simplifyTopFilters(input, evaluator);
    }
    return inputs == node->inputs() ? node : node->withInputs(std::move(inputs));
}

Expr simplifySubqueries(const Expr& condition, const ConstantEvaluator& evaluator) {
    if (!condition.contains(ExprKind::Subquery)) {
        return condition;
    }
    return rewriteBottomUp(condition, [&](const Expr& part) {
        if (part.kind() != ExprKind::Subquery) {
            return part;
        }
        Subquery subquery = part.asSubquery();
        subquery.plan = simplifyTopFilters(subquery.plan, evaluator);
        return Expr::subquery(std::move(subquery), part.operands(), part.type()).at(part.span());
    });
}

bool equatesNullableWithItself(const Expr& expr) {
    const bool allowsEquality = expr.is(Op::Equals) || expr.is(Op::LessOrEqual) || expr.is(Op::GreaterOrEqual);
    return allowsEquality ? expr.operand(0) == expr.operand(1) && expr.operand(0).type().nullable
                          : std::ranges::any_of(expr.operands(), equatesNullableWithItself);
}

RuleOutcome replaceCondition(const Node& node, const Expr& before, const Expr& after) {
    if (before == after) {
        return Declined{{"the condition is already in its simplest form"}};
    }
    const Fields input = fieldsReadBy(node);
    Message sentence{"The condition %1 is simplified to %2.",
                     {arg::expression(before, input), arg::expression(after, input)}};
    if (sentence.arguments[0] == sentence.arguments[1]) {
        sentence = {"A part of the condition %1 is simplified.", {sentence.arguments[0]}};
    } else if (equatesNullableWithItself(before) && !equatesNullableWithItself(after)) {
        sentence =
            say("The condition %1 is simplified to %2. Flink takes a value to equal itself even where it is NULL, and "
                "so keeps too many rows.",
                sentence.arguments[0], sentence.arguments[1]);
    }
    return Rewritten{node.withExpressions([&](const Expr&) { return after; }), std::move(sentence)};
}

template <class Operator>
RuleOutcome simplifyOwnCondition(const Node& node, Notes& notes, const PlanningContext& context) {
    const Expr& condition = node.to<Operator>().condition;
    return replaceCondition(node, condition, simplifyAndFactor(condition, notes, context.evaluator));
}

RuleOutcome applyWithSubqueries(const Node& node, Notes& notes, const PlanningContext& context) {
    const Expr& condition = node.to<Filter>().condition;
    const Expr inner = simplifySubqueries(condition, context.evaluator);
    return replaceCondition(node, condition, simplifyAndFactor(inner, notes, context.evaluator));
}

constexpr const char* whySafe =
    "The new condition is true for exactly the same rows. It may be FALSE where the old one was UNKNOWN, "
    "and both reject the row.";

constexpr const char* declines = "The condition is already in its simplest form.";

RuleVariables variables() {
    return {{"simplifiedCondition", "the condition, simplified"},
            {"newCondition", "the same, with what all branches of an OR share moved in front"}};
}

}  // namespace

const Rule& simplifyFilterConditionRule() {
    static const Rule rule{
        {.name = "SimplifyFilterConditionRule",
         .className = "org.apache.flink.table.planner.plan.rules.logical.SimplifyFilterConditionRule",
         .pattern = {NodeKind::Filter},
         .summary = "Brings a filter's condition into its simplest form: pushes NOT inwards, drops "
                    "repeats and weaker bounds, gathers the tests of one column into a SEARCH, and "
                    "moves what all branches of an OR share in front of it.",
         .whySafe = whySafe,
         .declines = declines,
         .variables = variables(),
         .example = "SELECT * FROM (SELECT id, total > 100 AS large FROM orders) WHERE NOT large;"},
        simplifyOwnCondition<Filter>};
    return rule;
}

const Rule& simplifyFilterConditionInSubqueriesRule() {
    static const Rule rule{
        {.name = "SimplifyFilterConditionRule:simplifySubQuery",
         .className = "org.apache.flink.table.planner.plan.rules.logical.SimplifyFilterConditionRule",
         .pattern = {NodeKind::Filter},
         .summary = "Brings a filter's condition into its simplest form, and with it those of the "
                    "filters inside its subqueries.",
         .whySafe = whySafe,
         .declines = declines,
         .variables = variables(),
         .example = "SELECT id FROM orders WHERE id IN (SELECT order_id FROM refunds WHERE NOT (amount > 100));"},
        applyWithSubqueries};
    return rule;
}

const Rule& simplifyJoinConditionRule() {
    static const Rule rule{
        {.name = "SimplifyJoinConditionRule",
         .className = "org.apache.flink.table.planner.plan.rules.logical.SimplifyJoinConditionRule",
         .pattern = {NodeKind::Join},
         .summary = "Brings a join's condition into its simplest form, and moves what all branches "
                    "of an OR share in front of it, where it can serve as a join key.",
         .whySafe = whySafe,
         .declines = declines,
         .variables = variables(),
         .example = "SELECT o.id FROM orders o JOIN customers c\n"
                    "    ON (o.customer_id = c.id AND c.tier = 'gold') OR (o.customer_id = c.id AND o.total > 500);"},
        simplifyOwnCondition<Join>};
    return rule;
}

}  // namespace planstep
