#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/expr/join_keys.h"
#include "core/plan/join_expressions.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "core/plan/simplify/simplify.h"
#include "core/plan/streams/stream_wording.h"
#include "core/plan/streams/temporal_condition.h"
#include "core/plan/streams/upsert_keys.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"
#include "optimizer/subqueries/correlation.h"

namespace planstep {

namespace {

RuleOutcome convertToTemporalJoin(const Node& node, Notes& notes, const PlanningContext& context) {
    const auto& correlate = node.to<Correlate>();
    const auto& filter = node.right()->to<Filter>();
    const Plan& left = node.left();
    const Plan& snapshot = filter.input();
    const Expr& period = snapshot->to<Snapshot>().period;
    if (period.type().timeAttribute != TimeAttribute::Event || period.kind() != ExprKind::OuterColumn) {
        return Declined{say("the table is read as of processing time")};
    }
    const auto rowtime = std::ranges::find(snapshot->fields(), TimeAttribute::Event,
                                           [](const Field& field) { return field.type.timeAttribute; });
    if (rowtime == snapshot->fields().end()) {
        return Declined{
            inFlinksWords("Event-Time Temporal Table Join requires both primary key and row time attribute in "
                          "versioned table, but no row time attribute can be found.",
                          say("Give %1 a WATERMARK.", arg::tables(*snapshot)))};
    }
    const Expr written = replaceOuterColumns(shift(filter.condition, left->width()), correlate.variable,
                                             [&](int index) { return columnOf(left->fields(), index); });
    const JoinKeys keys = splitJoinCondition(written, left->width());
    if (!keys.isEquiJoin()) {
        return Declined{inFlinksWords(
            "Currently the join key in Temporal Table Join can not be empty.",
            say("The condition must equate a left column with the primary key of %1.", arg::tables(*snapshot)))};
    }
    TemporalCondition condition{.leftTime = period.asOuterColumn().index,
                                .rightTime = left->width() + static_cast<int>(rowtime - snapshot->fields().begin()),
                                .leftKeys = keys.leftKeys(),
                                .rightKeys = keys.rightKeys(),
                                .rest = simplifyCondition(written, context.evaluator)};
    std::ranges::for_each(condition.rightKeys, [&](int& column) { column += left->width(); });
    const Fields row = fieldsReadBy(correlate);
    notes.record("timeAttributes", std::vector{condition.leftTime, condition.rightTime});
    return Rewritten{
        makeJoin(left, snapshot, correlate.type, condition.toCondition(row)),
        say("%1 is read as of the event time %2. The Correlate becomes a join, whose condition marks it as temporal.",
            arg::tables(*snapshot), arg::columns({condition.leftTime}, row))};
}

RuleOutcome addPrimaryKey(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    const auto& join = node.to<Join>();
    std::optional<TemporalCondition> condition = TemporalCondition::in(join.condition);
    if (!condition) {
        return Declined{say("the table is read as of processing time")};
    }
    const Plan& versions = node.right()->input();
    const UpsertKeys keys = upsertKeys(*versions);
    const auto key = std::ranges::find_if(
        keys, [&](const std::vector<int>& each) { return hasKeyWithin({each}, joinKeysOf(node, Side::Right)); });
    if (keys.empty()) {
        return Declined{inFlinksWords(
            "Temporal Table Join requires primary key in versioned table, but no primary key can be found.",
            say("Give %1 a PRIMARY KEY, or keep the last row of each key in a view. The condition must equate that "
                "key.",
                arg::tables(*versions)))};
    }
    if (key == keys.end()) {
        return Declined{inFlinksWords(
            "Temporal table's primary key must be included in the equivalence condition of temporal join.",
            say("That key is %1.", keyText(versions->fields(), keys.front())))};
    }
    std::ranges::transform(*key, std::back_inserter(condition->primaryKey),
                           [&](int column) { return column + node.left()->width(); });
    notes.record("primaryKey", condition->primaryKey);
    return Rewritten{makeJoin(node.left(), versions, join.type, condition->toCondition(fieldsReadBy(node))),
                     say("The key %1 tells which rows of %2 are versions of one another.",
                         keyText(versions->fields(), *key), arg::tables(*versions))};
}

}  // namespace

void refuseTemporalJoinsLeftBy(const Rule& rule, const Plan& plan, PlanningContext& context) {
    forEachNode(plan, [&](const Plan& node, const Path& path) {
        if (!rule.description.pattern.matches(*node)) {
            return;
        }
        const Plan& snapshot = node->kind() == NodeKind::Join ? node->right() : node->right()->input();
        if (snapshot->to<Snapshot>().period.type().timeAttribute == TimeAttribute::Event) {
            Notes notes(node);
            const RuleOutcome outcome = rule.apply(*node, notes, context);
            const auto* declined = std::get_if<Declined>(&outcome);
            refusePlan(rule.description, plan, {path},
                       declined != nullptr ? declined->reason
                                           : say("a temporal join cannot be planned while %1 is switched off",
                                                 arg::rule(rule.description.name)),
                       context);
        }
    });
}

const Rule& correlateToTemporalJoinRule() {
    static const Rule rule{
        {.name = "LogicalCorrelateToJoinFromTemporalTableRuleWithFilter",
         .className =
             "org.apache.flink.table.planner.plan.rules.logical.LogicalCorrelateToJoinFromTemporalTableRuleWithFilter",
         .pattern = {NodeKind::Correlate, {Pattern{}, {NodeKind::Filter, {{NodeKind::Snapshot}}}}},
         .summary = "Turns the Correlate of `JOIN … FOR SYSTEM_TIME AS OF` an event time into a join, with a mark in "
                    "its condition that names the two times and the keys.",
         .whySafe = "The mark stands for the Correlate, and no rule moves a filter through such a join.",
         .declines = "The time is a processing time. If the table has no event time, or the condition no equality, the "
                     "query is refused.",
         .variables = {{"timeAttributes", "the event times of the two inputs"}},
         .example = streamExample("SELECT s.amount * p.price FROM sales s JOIN prices FOR SYSTEM_TIME AS OF s.ts AS p "
                                  "ON s.product = p.product;")},
        convertToTemporalJoin};
    return rule;
}

const Rule& temporalJoinKeyRule() {
    static const Rule rule{
        {.name = "TemporalJoinRewriteWithUniqueKeyRule",
         .className = "org.apache.flink.table.planner.plan.rules.logical.TemporalJoinRewriteWithUniqueKeyRule",
         .pattern = {NodeKind::Join, {{}, {NodeKind::Snapshot}}},
         .summary = "Finds the primary key of a temporal join's table, and adds it to the mark in the condition. The "
                    "Snapshot is then needless.",
         .whySafe = "The rows of one key are the versions of one row.",
         .declines = "The join is a lookup. If the table has no key, or the condition does not equate it, the query is "
                     "refused.",
         .variables = {{"primaryKey", "the key of the versioned table"}},
         .example = streamExample("SELECT s.amount * p.price FROM sales s JOIN prices FOR SYSTEM_TIME AS OF s.ts AS p "
                                  "ON s.product = p.product;")},
        addPrimaryKey};
    return rule;
}

}  // namespace planstep
