#include <algorithm>
#include <utility>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/plan_builders.h"
#include "core/plan/unique_keys.h"
#include "optimizer/rules/heuristic_rules.h"
#include "optimizer/rules/rewriting.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

Declined notEmpty() { return {{"its input is a list of values that has rows"}}; }

RuleOutcome becomeEmpty(const Node& node, std::string sentence) {
    if (!isEmptyValues(*node.input())) {
        return notEmpty();
    }
    return Rewritten{emptyValues(node.fields()), {std::move(sentence)}};
}

/// Leaves `SELECT COUNT(*) FROM t WHERE FALSE` alone: it has one row.
RuleOutcome pruneAggregate(const Node& node, Notes& /*notes*/, const PlanningContext& /*context*/) {
    if (hasGrandTotal(node.to<Aggregate>())) {
        return Declined{{"a grand total has one row even when its input has none"}};
    }
    return becomeEmpty(node, "There are no rows to group, so the aggregate is removed.");
}

RuleOutcome pruneFilter(const Node& node, Notes& /*notes*/, const PlanningContext& /*context*/) {
    return becomeEmpty(node, "There are no rows to test, so the filter is removed.");
}

RuleOutcome pruneProject(const Node& node, Notes& /*notes*/, const PlanningContext& /*context*/) {
    return becomeEmpty(node, "There are no rows to compute columns for, so the projection is removed.");
}

RuleOutcome pruneSort(const Node& node, Notes& /*notes*/, const PlanningContext& /*context*/) {
    return becomeEmpty(node, "There are no rows to order or limit, so the sort is removed.");
}

template <Side Empty>
RuleOutcome pruneJoin(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    const JoinType type = node.to<Join>().type;
    const bool isLeft = Empty == Side::Left;
    notes.record("joinType", std::string(nameOf(type)));
    if (!isEmptyValues(isLeft ? *node.left() : *node.right())) {
        return notEmpty();
    }
    const auto otherSide = arg::tables(isLeft ? *node.right() : *node.left());
    if (isLeft ? padsLeftWithNulls(type) : padsRightWithNulls(type)) {
        return Declined{
            {"the %1 join keeps the rows of %2 that find no partner", {arg::code(nameOf(type)), otherSide}}};
    }
    if (!isLeft && type == JoinType::Anti) {
        return Rewritten{
            node.left(),
            {"The right input is empty, so the anti join keeps every row of %1 and is removed.", {otherSide}}};
    }
    return Rewritten{emptyValues(node.fields()),
                     {"One input is empty, so the join has no rows and %1 need not be read.", {otherSide}}};
}

RuleOutcome pruneUnion(const Node& node, Notes& notes, const PlanningContext& context) {
    const auto& setOperation = node.to<SetOperation>();
    Plans kept = node.inputs();
    const std::size_t dropped = std::erase_if(kept, [](const Plan& input) { return isEmptyValues(*input); });
    if (setOperation.operation != SetOperation::Kind::Union || dropped == 0) {
        return Declined{{"it is not a UNION with an empty input"}};
    }
    notes.record("emptyInputs", static_cast<double>(dropped));
    if (kept.empty()) {
        return Rewritten{emptyValues(node.fields()), {"All inputs of the UNION are empty, and so is its result."}};
    }
    for (Plan& input : kept) {
        input = castColumnsTo(input, node.fields(), context.evaluator);
    }
    Plan plan = kept.size() > 1 ? node.withInputs(kept) : kept.front();
    const bool mayRepeat = kept.size() == 1 && !setOperation.all && !hasUniqueRows(*plan);
    if (mayRepeat) {
        plan = makeNode(Aggregate{indexRange(0, node.width())}, {plan});
    }
    if (namesOf(plan->fields()) != namesOf(node.fields())) {
        plan = makeProject(plan, columnsOf(plan->fields()), namesOf(node.fields()));
    }
    if (mayRepeat) {
        return Rewritten{plan, say("An empty input adds nothing to a UNION, so the distinct rows from %1 remain. Flink "
                                   "keeps their duplicates.",
                                   arg::tables(*plan))};
    }
    return Rewritten{
        plan, {"An empty input adds nothing to a UNION, so only the rows from %1 remain.", {arg::tables(*plan)}}};
}

constexpr const char* noRowsInNoRowsOut = "It delivers no row unless it is given one.";
constexpr const char* hasRows = "Its input is a list of values that has rows.";
constexpr const char* noPartner = "No row finds a partner in an empty input.";

}  // namespace

const Rule& pruneEmptyAggregateRule() {
    static const Rule rule{
        {.name = "PruneEmptyAggregate",
         .className = "org.apache.calcite.rel.rules.PruneEmptyRules$RemoveEmptySingleRule",
         .pattern = {NodeKind::Aggregate, {{NodeKind::Values}}},
         .summary = "Replaces a GROUP BY over an empty input with an empty input.",
         .whySafe = noRowsInNoRowsOut,
         .declines = "Its input has rows, or the aggregate has a grand total, which is one row even for no input.",
         .example = "SELECT status, COUNT(*) FROM orders WHERE 1 = 0 GROUP BY status;"},
        pruneAggregate};
    return rule;
}

const Rule& pruneEmptyFilterRule() {
    static const Rule rule{{.name = "PruneEmptyFilter",
                            .className = "org.apache.calcite.rel.rules.PruneEmptyRules$RemoveEmptySingleRule",
                            .pattern = {NodeKind::Filter, {{NodeKind::Values}}},
                            .summary = "Removes a filter over an empty input.",
                            .whySafe = noRowsInNoRowsOut,
                            .declines = hasRows,
                            .example = "SELECT id FROM (SELECT * FROM orders LIMIT 0) WHERE total > 100;"},
                           pruneFilter};
    return rule;
}

const Rule& pruneEmptyJoinLeftRule() {
    static const Rule rule{
        {.name = "PruneEmptyJoin(left)",
         .className = "org.apache.calcite.rel.rules.PruneEmptyRules",
         .pattern = {NodeKind::Join, {{NodeKind::Values}}},
         .summary =
             "Replaces a join whose left input is empty with an empty input, unless it pads that side with NULLs.",
         .whySafe = noPartner,
         .declines = "The left input has rows, or the join keeps the right rows that find no partner.",
         .variables = {{"joinType", "the join's type"}},
         .example = "SELECT o.id FROM (SELECT * FROM orders LIMIT 0) o LEFT JOIN refunds r ON o.id = r.order_id;"},
        pruneJoin<Side::Left>};
    return rule;
}

const Rule& pruneEmptyJoinRightRule() {
    static const Rule rule{
        {.name = "FlinkPruneEmptyRules(right)",
         .className = "org.apache.flink.table.planner.plan.rules.logical.FlinkPruneEmptyRules",
         .pattern = {NodeKind::Join, {{}, {NodeKind::Values}}},
         .summary = "Replaces a join whose right input is empty with an empty input, unless it pads "
                    "that side with NULLs. An anti join becomes its left input.",
         .whySafe = noPartner,
         .declines = "The right input has rows, or the join pads the left rows that find no partner.",
         .variables = {{"joinType", "the join's type"}},
         .example = "SELECT o.id FROM orders o JOIN (SELECT * FROM refunds LIMIT 0) r ON o.id = r.order_id;"},
        pruneJoin<Side::Right>};
    return rule;
}

const Rule& pruneEmptyProjectRule() {
    static const Rule rule{{.name = "PruneEmptyProject",
                            .className = "org.apache.calcite.rel.rules.PruneEmptyRules$RemoveEmptySingleRule",
                            .pattern = {NodeKind::Project, {{NodeKind::Values}}},
                            .summary = "Replaces a projection over an empty input with an empty input.",
                            .whySafe = noRowsInNoRowsOut,
                            .declines = hasRows,
                            .example = "SELECT total * 2 FROM orders WHERE 1 = 0;"},
                           pruneProject};
    return rule;
}

const Rule& pruneEmptySortRule() {
    static const Rule rule{{.name = "PruneEmptySort",
                            .className = "org.apache.calcite.rel.rules.PruneEmptyRules$RemoveEmptySingleRule",
                            .pattern = {NodeKind::Sort, {{NodeKind::Values}}},
                            .summary = "Removes a sort or a limit over an empty input.",
                            .whySafe = noRowsInNoRowsOut,
                            .declines = hasRows,
                            .example = "SELECT * FROM orders WHERE 1 = 0 ORDER BY total;"},
                           pruneSort};
    return rule;
}

const Rule& pruneEmptyUnionRule() {
    static const Rule rule{
        {.name = "Union",
         .className = "org.apache.calcite.rel.rules.PruneEmptyRules",
         .pattern = {NodeKind::SetOperation},
         .summary = "Drops the empty inputs of a UNION.",
         .whySafe = "They add no rows. If one input remains of a UNION without ALL, its duplicates are still removed.",
         .declines = "It is not a UNION with an empty input.",
         .variables = {{"emptyInputs", "the number of inputs that are dropped"}},
         .example = "SELECT id FROM orders UNION SELECT order_id FROM refunds WHERE 1 = 0;"},
        pruneUnion};
    return rule;
}

}  // namespace planstep
