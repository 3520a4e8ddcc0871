#include <utility>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_builders.h"
#include "core/plan/simplify/simplify.h"
#include "optimizer/rules/heuristic_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

/// The OR of what each branch demands of the columns [first, end); nothing if one demands nothing of them.
std::optional<Expr> demandOn(const Expr& disjunction, int first, int end) {
    Exprs demands;
    for (const Expr& branch : disjunction.operands()) {
        Exprs conjuncts = conjunctsOf(branch);
        std::erase_if(conjuncts, [&](const Expr& conjunct) {
            return !conjunct.isDeterministic() || !readsOnly(conjunct, first, end);
        });
        if (conjuncts.empty()) {
            return std::nullopt;
        }
        demands.push_back(allOf(conjuncts));
    }
    return anyOf(demands).at(disjunction.span());
}

RuleOutcome deriveConditions(const Node& node, Notes& notes, const PlanningContext& context) {
    const auto& join = node.to<Join>();
    if (join.type != JoinType::Inner) {
        return Declined{{"the join is %1, and the rule handles only INNER joins", {arg::code(nameOf(join.type))}}};
    }
    notes.stage("deriveConditions");
    const int leftWidth = join.left()->width();
    Exprs conjuncts = conjunctsOf(join.condition);
    Exprs derived;
    for (const Expr& conjunct : conjuncts) {
        for (const auto& [first, end] : {std::pair(0, leftWidth), std::pair(leftWidth, join.width())}) {
            if (const auto demand = conjunct.is(Op::Or) ? demandOn(conjunct, first, end) : std::nullopt) {
                derived.push_back(simplifyCondition(*demand, context.evaluator));
            }
        }
    }
    notes.record("additionalConditions", derived);
    if (derived.empty()) {
        return Declined{{"the condition has no OR whose branches all test the same input"}};
    }
    notes.stage("simplify");
    conjuncts.insert(conjuncts.end(), derived.begin(), derived.end());
    const Expr condition = simplifyCondition(allOf(conjuncts), context.evaluator);
    notes.record("newCondition", condition);
    if (condition == join.condition) {
        return Declined{{"the condition already has all that follows from its ORs"}};
    }
    return Rewritten{
        makeJoin(join.left(), join.right(), join.type, condition, join.hints),
        {"Whichever branch of the OR holds, %1 must hold too. It is added, since it can be tested before the join.",
         {arg::conjuncts(derived, fieldsReadBy(join))}}};
}

}  // namespace

const Rule& joinDependentConditionDerivationRule() {
    static const Rule rule{
        {.name = "JoinDependentConditionDerivationRule",
         .className = "org.apache.flink.table.planner.plan.rules.logical.JoinDependentConditionDerivationRule",
         .pattern = {NodeKind::Join},
         .summary = "From an OR in an inner join's condition that reads both inputs, derives a condition on each input "
                    "alone, which can be pushed below the join.",
         .whySafe = "The OR stays, and the new conditions follow from it, so they reject no row that it accepts.",
         .declines = "The join is not INNER, its condition has no OR whose branches all test the same input, or it "
                     "already has all that follows from its ORs.",
         .variables = {{"additionalConditions", "what each OR demands of one input alone"},
                       {"newCondition", "the condition that results"}},
         .example = "SELECT o.id FROM orders o JOIN customers c ON o.customer_id = c.id\n"
                    "WHERE (c.tier = 'gold' AND o.total > 500) OR (c.country = 'NL' AND o.status <> 'shipped');"},
        deriveConditions};
    return rule;
}

}  // namespace planstep
