#include "optimizer/rules/logical/heuristic_rules.h"
#include "optimizer/rules/logical/join_pushdown.h"
#include "optimizer/rules/logical/subquery_rules.h"

namespace planstep {
namespace {

RuleOutcome pushWithoutCopies(const Node& node, Notes& notes, const PlanningContext& context) {
    return pushConjunctsAtJoin(node, KeyCopies::Skip, notes, context);
}

/// Decorrelation runs Calcite's forms of Flink's rules, which differ in one respect.
Rule calcitesFormOf(const Rule& flinksRule, std::string_view name) {
    return {{.name = name,
             .formerNames = {},
             .pattern = flinksRule.description.pattern,
             .summary = "Moves conjuncts at a join as far down as is safe, during decorrelation. Unlike the rules of "
                        "predicate_pushdown, it does not copy a condition on one side's keys to the other side.",
             .whySafe = flinksRule.description.whySafe},
            pushWithoutCopies};
}

}  // namespace

const Rule& filterJoinBeforeDecorrelationRule() {
    static const Rule rule = calcitesFormOf(filterIntoJoinRule(), "FilterJoinRule:filter");
    return rule;
}

const Rule& filterIntoJoinAfterDecorrelationRule() {
    static const Rule rule = calcitesFormOf(filterIntoJoinRule(), "FilterIntoJoinRule");
    return rule;
}

const Rule& joinConditionPushAfterDecorrelationRule() {
    static const Rule rule = calcitesFormOf(joinConditionPushRule(), "JoinConditionPushRule");
    return rule;
}

}  // namespace planstep
