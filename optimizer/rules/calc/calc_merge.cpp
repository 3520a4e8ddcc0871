#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/plan_builders.h"
#include "core/plan/simplify/simplify.h"
#include "optimizer/rules/logical_rules.h"
#include "optimizer/rules/rewriting.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

Message mergeSentence(const Calc& merged, const Fields& input) {
    if (!merged.condition) {
        return {"Merged two steps into one Calc, which delivers %1.", {arg::expressions(merged.outputs, input)}};
    }
    return {"Merged two steps into one Calc, which keeps the rows where %1 and delivers %2.",
            {arg::conjuncts(conjunctsOf(merged.condition), input), arg::expressions(merged.outputs, input)}};
}

/// Must leave alone `SELECT r, r FROM (SELECT RAND() AS r FROM t)`, whose two columns are equal.
RuleOutcome mergeIntoCalcBelow(const Calc& upper, const Node& node, Notes& notes, const PlanningContext& context) {
    const auto& lower = node.input()->to<Calc>();
    notes.stage("mergePrograms");
    Exprs upperExpressions = upper.outputs;
    if (upper.condition) {
        upperExpressions.push_back(upper.condition);
    }
    std::optional<Exprs> composed = composeProjects(upperExpressions, lower.outputs);
    if (!composed) {
        return Declined{{"merging would compute a random value twice, or make the expressions much larger"}};
    }
    // The lower conjuncts come first, because the upper ones may fail on the rows that those remove.
    Exprs conjuncts = conjunctsOf(lower.condition);
    if (upper.condition) {
        std::ranges::copy(conjunctsOf(composed->back()), std::back_inserter(conjuncts));
        composed->pop_back();
    }
    const Expr condition = simplifyCondition(allOf(conjuncts), context.evaluator);
    notes.record("projects", *composed, lower);
    notes.record("condition", condition, lower);

    if (condition.isTrue() && isIdentity(*composed, *lower.input())) {
        return Rewritten{lower.input(),
                         {"Removed two steps that together pass the rows of %1 on unchanged.", {arg::tables(node)}}};
    }
    const Calc merged{std::move(*composed), namesOf(node.fields()), condition.isTrue() ? Expr() : condition};
    return Rewritten{lower.with(merged), mergeSentence(merged, lower.input()->fields())};
}

RuleOutcome mergeCalc(const Node& node, Notes& notes, const PlanningContext& context) {
    return mergeIntoCalcBelow(node.to<Calc>(), node, notes, context);
}

RuleOutcome mergeProject(const Node& node, Notes& notes, const PlanningContext& context) {
    return mergeIntoCalcBelow(Calc{node.to<Project>().outputs, {}, {}}, node, notes, context);
}

constexpr const char* whySafe =
    "Each column that the upper operator reads is replaced by the expression that computed it, and a row must pass "
    "both conditions. A Calc computes its outputs only for the rows that it keeps.";

constexpr const char* declines = "Merging would compute a random value twice, or make the expressions much larger.";

RuleVariables mergeVariables() {
    return {{"projects", "the expressions that result"}, {"condition", "the condition that results"}};
}

}  // namespace

const Rule& calcMergeRule() {
    static const Rule rule{{.name = "FlinkCalcMergeRule",
                            .className = "org.apache.flink.table.planner.plan.rules.logical.FlinkCalcMergeRule",
                            .pattern = {NodeKind::Calc, {{NodeKind::Calc}}},
                            .summary = "Merges two Calcs into one, and simplifies its condition.",
                            .whySafe = whySafe,
                            .declines = declines,
                            .variables = mergeVariables(),
                            .example = "SELECT status, COUNT(DISTINCT customer_id), COUNT(*)\n"
                                       "FROM orders GROUP BY status HAVING COUNT(*) > 100;"},
                           mergeCalc};
    return rule;
}

const Rule& projectCalcMergeRule() {
    static const Rule rule{{.name = "FlinkProjectCalcMergeRule",
                            .formerNames = {"ProjectCalcMergeRule"},
                            .className = "org.apache.flink.table.planner.plan.rules.logical.FlinkProjectCalcMergeRule",
                            .pattern = {NodeKind::Project, {{NodeKind::Calc}}},
                            .summary = "Merges a Project into the Calc below it.",
                            .whySafe = whySafe,
                            .declines = declines,
                            .variables = mergeVariables(),
                            .example = "SELECT price * 2 FROM products WHERE category = 'kitchen';"},
                           mergeProject};
    return rule;
}

}  // namespace planstep
