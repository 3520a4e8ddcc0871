#include <limits>
#include <utility>

#include "core/plan/determinism.h"
#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_builders.h"
#include "optimizer/rules/rewriting.h"
#include "optimizer/rules/subquery/subquery_rules.h"
#include "optimizer/rules/wording.h"
#include "optimizer/subqueries/correlation.h"
#include "optimizer/subqueries/subquery_joiner.h"

namespace planstep {
namespace {

using Use = SubqueryJoiner::Use;

Message describeJoined(const SubqueryJoiner& joiner, const Node& input) {
    const Exprs& joined = joiner.joined();
    if (joiner.summaries() > 1) {
        return say(
            "The %1 subqueries are joined to %2, each with its own counts. Flink reads the first one's for all of "
            "them, and so can lose rows.",
            arg::count(joined.size()), outerTables(input));
    }
    if (joined.size() > 1) {
        return {"The %1 subqueries are joined to %2, and expressions over the joined columns replace them.",
                {arg::count(joined.size()), outerTables(input)}};
    }
    const Subquery& subquery = joined.front().asSubquery();
    if (knownExists(subquery).has_value()) {
        return describeKnownExists(subquery);
    }
    if (readsOwnRow(subquery)) {
        return {"The subquery on %1 reads each row of %2, so a Correlate runs it per row and appends its answer.",
                {arg::tables(*subquery.plan), outerTables(input)}};
    }
    return {"The subquery on %1 does not depend on the rows of %2, so it runs once and a join appends its answer.",
            {arg::tables(*subquery.plan), outerTables(input)}};
}

Expr replacePart(const Expr& expr, const Expr& part, const Expr& replacement) {
    return rewriteBottomUp(expr, [&](const Expr& each) { return each == part ? replacement : each; });
}

RuleOutcome removeFromFilter(const Node& node, Notes& notes, const PlanningContext& context) {
    const Expr& condition = node.to<Filter>().condition;
    if (!condition.contains(ExprKind::Subquery)) {
        return Declined{{"the condition has no subquery", {}}};
    }
    SubqueryJoiner joiner(node, node.input(), notes);
    const Expr replaced = joiner.replaceSubqueries(condition, Use::Requirement);
    return Rewritten{firstColumns(filtered(joiner.plan(), conjunctsOf(replaced), context.evaluator), node.width()),
                     describeJoined(joiner, *node.input())};
}

RuleOutcome removeFromProject(const Node& node, Notes& notes, const PlanningContext& context) {
    Exprs outputs = node.to<Project>().outputs;
    const Expr subquery = firstSubquery(outputs);
    if (!subquery) {
        return Declined{{"the select list has no subquery", {}}};
    }
    SubqueryJoiner joiner(node, node.input(), notes);
    // ALL is the negation of a SOME, and has a replacement of its own.
    const bool isSome = subquery.asSubquery().kind == Subquery::Kind::Some;
    for (const Expr& part : isSome ? Exprs{makeCall(Op::Not, {subquery}), subquery} : Exprs{subquery}) {
        bool occurs = false;
        for (const Expr& output : outputs) {
            forEachPart(output, [&](const Expr& each) { occurs = occurs || each == part; });
        }
        const Expr replacement = occurs ? joiner.replaceSubqueries(part, Use::Value) : part;
        std::ranges::transform(outputs, outputs.begin(),
                               [&](const Expr& output) { return replacePart(output, part, replacement); });
    }
    return Rewritten{projected(joiner.plan(), std::move(outputs), namesOf(node.fields()), context.evaluator),
                     describeJoined(joiner, *node.input())};
}

/// Joins a subquery that reads only one input of `join` to that input.
Rewritten joinToInput(const NodeOf<Join>& join, const Expr& subquery, Side side, Notes& notes) {
    const int leftWidth = join.left()->width();
    const int width = leftWidth + join.right()->width();
    const bool toLeft = side == Side::Left;
    const Plan& input = toLeft ? join.left() : join.right();
    const int offset = toLeft ? 0 : leftWidth;

    SubqueryJoiner joiner(join, input, notes);
    // A row for which a conjunct is not true finds no partner, so it can be dropped unless the join keeps such rows.
    const bool keepsUnmatched =
        join.type == JoinType::Anti || (toLeft ? padsRightWithNulls(join.type) : padsLeftWithNulls(join.type));
    const bool isRequired = !keepsUnmatched && std::ranges::count(conjunctsOf(join.condition), subquery) > 0;
    const Expr replacement =
        shift(joiner.replaceSubqueries(shift(subquery, -offset), isRequired ? Use::Requirement : Use::Value), offset);
    const Plan& left = toLeft ? joiner.plan() : join.left();
    const Plan& right = toLeft ? join.right() : joiner.plan();

    const int gap = left->width() - leftWidth;
    const auto moved = [&](int column) { return column < leftWidth ? column : column + gap; };
    const Expr condition = replacePart(renumber(join.condition, moved), renumber(subquery, moved), replacement);
    std::vector<int> restored = indexRange(0, width);
    restored.resize(join.width());
    for (int& column : restored) {
        column = moved(column);
    }
    return {selectColumns(makeJoin(left, right, join.type, condition, join.hints), restored),
            describeJoined(joiner, *input)};
}

/// A plan of which two copies give the same rows.
Plan repeatable(const Plan& plan, std::string name) {
    return drawsAtRandom(*plan) ? makeSpool(plan, std::move(name),
                                            static_cast<int>(plan->digestHash() % std::numeric_limits<int>::max()))
                                : plan;
}

/// For each row of the input `outerSide`, runs the other input under the join's condition.
Plan correlateFrom(const NodeOf<Join>& join, Side outerSide, JoinType type) {
    const CorrelationId variable = unusedVariable(join);
    const bool leftIsOuter = outerSide == Side::Left;
    const Plan& outer = leftIsOuter ? join.left() : join.right();
    const Plan inner = leftIsOuter ? repeatable(join.right(), "right input") : repeatable(join.left(), "left input");
    const int leftWidth = join.left()->width();
    const Expr condition = replaceColumns(join.condition, [&](const Expr& column) {
        const bool isLeft = column.index() < leftWidth;
        const int index = isLeft ? column.index() : column.index() - leftWidth;
        return isLeft == leftIsOuter ? outerColumnOf(outer->fields(), index, variable)
                                     : columnOf(inner->fields(), index);
    });
    return makeNode(Correlate{.type = type, .variable = variable}, {outer, makeFilter(inner, condition)});
}

/// The same rows, with the join's condition in a Filter, where a subquery can read both inputs.
Plan withConditionInFilter(const NodeOf<Join>& join) {
    const int leftWidth = join.left()->width();
    const int rightWidth = join.right()->width();
    if (join.type == JoinType::Inner) {
        Exprs plain;
        Exprs withSubqueries;
        for (const Expr& conjunct : conjunctsOf(join.condition)) {
            (conjunct.contains(ExprKind::Subquery) ? withSubqueries : plain).push_back(conjunct);
        }
        return makeFilter(makeJoin(join.left(), join.right(), join.type, allOf(plain), join.hints),
                          allOf(withSubqueries));
    }
    if (join.type == JoinType::Right) {
        std::vector<int> restored = indexRange(rightWidth, join.width());
        for (int column = 0; column < rightWidth; ++column) {
            restored.push_back(column);
        }
        return selectColumns(correlateFrom(join, Side::Right, JoinType::Left), restored);
    }
    if (join.type != JoinType::Full) {
        return correlateFrom(join, Side::Left, join.type);
    }
    Exprs padded;
    for (int column = 0; column < join.width(); ++column) {
        const DataType& type = join.fields()[column].type;
        padded.push_back(column < leftWidth ? nullLiteral(type)
                                            : castTo(columnOf(join.right()->fields(), column - leftWidth), type));
    }
    const Plan readTwice =
        join.withInputs({repeatable(join.left(), "left input"), repeatable(join.right(), "right input")});
    return makeNode(
        SetOperation{.operation = SetOperation::Kind::Union, .all = true},
        {correlateFrom(readTwice->to<Join>(), Side::Left, JoinType::Left),
         makeProject(correlateFrom(readTwice->to<Join>(), Side::Right, JoinType::Anti), std::move(padded))});
}

RuleOutcome removeFromJoin(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    const auto& join = node.to<Join>();
    const Expr subquery = firstSubquery({join.condition});
    if (!subquery) {
        return Declined{{"the join's condition has no subquery", {}}};
    }
    notes.stage("chooseInput");
    notes.record("columnsRead", columnsRead(subquery));
    const int leftWidth = join.left()->width();
    if (readsOnly(subquery, leftWidth, leftWidth + join.right()->width())) {
        return joinToInput(join, subquery, Side::Right, notes);
    }
    if (readsOnly(subquery, 0, leftWidth)) {
        return joinToInput(join, subquery, Side::Left, notes);
    }
    return Rewritten{
        withConditionInFilter(join),
        {"The subquery on %1 reads both %2 and %3, so its condition moves to a filter that sees both.",
         {arg::tables(*subquery.asSubquery().plan), arg::tables(*join.left()), arg::tables(*join.right())}}};
}

Rule variant(RuleDescription own, decltype(Rule::apply) apply) {
    own.className = "org.apache.calcite.rel.rules.SubQueryRemoveRule";
    own.summary =
        "Joins a subquery to the rows that it is evaluated on, and puts an expression over the joined columns in its "
        "place. A correlated subquery gets a Correlate instead of a join.";
    own.whySafe =
        "The joined plan is aggregated or made distinct, so no row is repeated. Counts of the subquery's rows and of "
        "its NULLs tell FALSE from UNKNOWN wherever the difference can be seen.";
    own.declines = "The operator has no subquery.";
    own.variables =
        own.variables + RuleVariables{{"subQuery", "the subquery's plan"},
                                      {"isCorrelated", "whether the subquery reads the outer row"},
                                      {"hasExactlyOneRow", "whether a scalar subquery is sure to give one row"},
                                      {"mayBeUnknown", "whether a NULL could make the comparison unknown"},
                                      {"joinType", "the join's type"},
                                      {"replacement", "the expression that takes the subquery's place"}};
    return {std::move(own), std::move(apply)};
}

}  // namespace

const Rule& subqueryRemoveFromFilterRule() {
    static const Rule rule =
        variant({.name = "SubQueryRemoveRule:Filter",
                 .pattern = {NodeKind::Filter},
                 .example = "SELECT name FROM products WHERE price > (SELECT AVG(price) FROM products);"},
                removeFromFilter);
    return rule;
}

const Rule& subqueryRemoveFromProjectRule() {
    static const Rule rule = variant({.name = "SubQueryRemoveRule:Project",
                                      .pattern = {NodeKind::Project},
                                      .example = "SELECT name, id IN (SELECT customer_id FROM orders) FROM customers;"},
                                     removeFromProject);
    return rule;
}

const Rule& subqueryRemoveFromJoinRule() {
    static const Rule rule =
        variant({.name = "SubQueryRemoveRule:Join",
                 .pattern = {NodeKind::Join},
                 .variables = {{"columnsRead", "the join's columns that the subquery reads"}},
                 .example = "SELECT o.id, r.amount FROM orders o LEFT JOIN refunds r\n"
                            "    ON r.order_id = o.id AND r.amount > (SELECT AVG(price) FROM products);"},
                removeFromJoin);
    return rule;
}

}  // namespace planstep
