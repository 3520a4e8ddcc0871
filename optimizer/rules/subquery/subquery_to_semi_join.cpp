#include <algorithm>
#include <utility>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_builders.h"
#include "optimizer/rules/rewriting.h"
#include "optimizer/rules/subquery/subquery_rules.h"
#include "optimizer/rules/wording.h"
#include "optimizer/subqueries/condition_lifting.h"
#include "optimizer/subqueries/correlation.h"

namespace planstep {
namespace {

/// A conjunct `[NOT] EXISTS (…)` or `[NOT] x IN (…)`.
struct Membership {
    Expr test;
    bool isNegated = false;

    const Subquery& subquery() const { return test.asSubquery(); }
    bool isExists() const { return subquery().kind == Subquery::Kind::Exists; }
    JoinType joinType() const { return isNegated ? JoinType::Anti : JoinType::Semi; }
    std::string keyword() const { return std::string(isNegated ? "NOT " : "") + (isExists() ? "EXISTS" : "IN"); }
};

bool isInOrExists(const Expr& expr) {
    return expr.kind() == ExprKind::Subquery &&
           (expr.asSubquery().kind == Subquery::Kind::In || expr.asSubquery().kind == Subquery::Kind::Exists);
}

bool holdsInOrExists(const Expr& expr) {
    return expr.contains(ExprKind::Subquery) &&
           (isInOrExists(expr) || std::ranges::any_of(expr.operands(), holdsInOrExists));
}

std::optional<Membership> asMembership(const Expr& conjunct) {
    const bool isNegated = conjunct.is(Op::Not);
    const Expr& test = isNegated ? conjunct.operand(0) : conjunct;
    if (!isInOrExists(test) || std::ranges::any_of(test.operands(), holdsInOrExists)) {
        return std::nullopt;
    }
    return Membership{.test = test, .isNegated = isNegated};
}

/// Makes bare columns of the operands, by appending to `input` those that are not.
Plan withOperandColumns(const Plan& input, Exprs& operands) {
    Exprs outputs = columnsOf(input->fields());
    for (Expr& operand : operands) {
        if (!operand.isColumn()) {
            outputs.push_back(operand);
            operand = Expr::column(static_cast<int>(outputs.size()) - 1, operand.type()).at(operand.span());
        }
    }
    return std::cmp_equal(outputs.size(), input->width()) ? input : makeProject(input, std::move(outputs));
}

/// NOT IN is not true once a comparison is unknown, so its anti join takes a NULL for a match.
Expr equalOrUnknown(const Expr& value, const Expr& candidate) {
    Exprs alternatives;
    for (const Expr& side : {value, candidate}) {
        if (side.type().nullable) {
            alternatives.push_back(makeCall(Op::IsNull, {side}));
        }
    }
    alternatives.push_back(makeCall(Op::Equals, {value, candidate}));
    return anyOf(alternatives);
}

/// One row, whose one column says whether `query` has any.
Plan hasAnyRow(const Plan& query) {
    const Plan marked = makeProject(query, {booleanLiteral(true)}, {"i"});
    Aggregate least;
    least.calls = {makeAggregateCall(AggregateFunction::Min, columnsOf(marked->fields()), true, "m")};
    const Plan oneRow = makeNode(std::move(least), {marked});
    return makeProject(oneRow, {makeCall(Op::IsNotNull, columnsOf(oneRow->fields()))});
}

/// The right input of an EXISTS needs only the columns that the conditions read.
LiftedSubquery narrowedForExists(LiftedSubquery lifted, const ConstantEvaluator& evaluator) {
    Plan& plan = lifted.query.plan;
    if (lifted.conditions.empty()) {
        plan = hasAnyRow(plan);
        lifted.conditions = columnsOf(plan->fields());
        return lifted;
    }
    const std::vector<int> read = columnsRead(lifted.conditions);
    plan = projectedColumns(plan, read, evaluator);
    for (Expr& condition : lifted.conditions) {
        condition = narrowTo(condition, read);
    }
    return lifted;
}

Plan joinWithSubquery(const Plan& input, const Membership& membership, const LiftedSubquery& lifted) {
    Exprs operands = membership.test.operands();
    const Plan left = withOperandColumns(input, operands);
    const Plan& right = lifted.query.plan;

    Exprs conjuncts;
    for (std::size_t i = 0; i < operands.size(); ++i) {
        const Expr candidate = shift(columnOf(right->fields(), lifted.query.columns[i]), left->width());
        const Expr matches = membership.isNegated ? equalOrUnknown(operands[i], candidate)
                                                  : makeCall(Op::Equals, {operands[i], candidate});
        conjuncts.push_back(matches.at(membership.test.span()));
    }
    const std::optional<CorrelationId> variable = membership.subquery().variable;
    const auto leftColumn = [&](int index) { return columnOf(left->fields(), index); };
    for (const Expr& condition : lifted.conditions) {
        const Expr shifted = shift(condition, left->width());
        conjuncts.push_back(variable ? replaceOuterColumns(shifted, *variable, leftColumn) : shifted);
    }
    return makeJoin(left, right, membership.joinType(), allOf(conjuncts));
}

Message describe(const std::vector<Membership>& memberships, const NodeOf<Join>& lastJoin) {
    if (memberships.size() > 1) {
        return {"Each of the %1 IN and EXISTS subqueries becomes a semi or anti join, and so runs only once.",
                {arg::count(memberships.size())}};
    }
    return {memberships.front().isNegated
                ? "%1 becomes an anti join, which keeps the rows of %2 that have no partner in %3 with %4."
                : "%1 becomes a semi join, which keeps the rows of %2 that have a partner in %3 with %4.",
            {arg::code(memberships.front().keyword()), outerTables(*lastJoin.left()), arg::tables(*lastJoin.right()),
             arg::expression(lastJoin.condition, fieldsReadBy(lastJoin))}};
}

/// `EXISTS (SELECT MAX(x) FROM r WHERE r.k = l.k)` is no semi join: it is true even where no row of r matches.
RuleOutcome convertToSemiJoins(const Node& node, Notes& notes, const PlanningContext& context) {
    const Expr& condition = node.to<Filter>().condition;
    if (!holdsInOrExists(condition)) {
        return Declined{{"the condition has no IN or EXISTS subquery", {}}};
    }

    notes.stage("findSubQueries");
    std::vector<Membership> memberships;
    std::optional<Membership> settled;
    Exprs others;
    for (const Expr& conjunct : conjunctsOf(condition)) {
        if (std::optional<Membership> membership = asMembership(conjunct)) {
            if (const std::optional<bool> exists = knownExists(membership->subquery())) {
                others.push_back(booleanLiteral(*exists != membership->isNegated));
                settled = std::move(membership);
            } else {
                memberships.push_back(std::move(*membership));
            }
        } else if (holdsInOrExists(conjunct)) {
            return Declined{{"an IN or EXISTS is only a part of the conjunct %1, so it does not decide a row alone",
                             {arg::expression(conjunct, node.fields())}}};
        } else {
            others.push_back(conjunct);
        }
    }
    notes.record("otherConditions", others);

    if (memberships.empty() && settled) {
        return Rewritten{filtered(node.input(), others, context.evaluator), describeKnownExists(settled->subquery())};
    }
    Plan joined = node.input();
    for (const Membership& membership : memberships) {
        notes.stage("handleSubQuery");
        notes.record("subQuery", membership.test);
        auto lifting = liftCorrelatedConditions(membership.subquery(), membership.isNegated);
        if (const auto* declined = std::get_if<Declined>(&lifting)) {
            return *declined;
        }
        const auto& lifted = std::get<LiftedSubquery>(lifting);
        notes.record("isCorrelated", !lifted.conditions.empty());
        joined = joinWithSubquery(joined, membership,
                                  membership.isExists() ? narrowedForExists(lifted, context.evaluator) : lifted);
        notes.record("joinType", std::string(nameOf(membership.joinType())));
        notes.record("joinCondition", joined->to<Join>().condition, *joined);
    }
    return Rewritten{firstColumns(filtered(joined, others, context.evaluator), node.width()),
                     describe(memberships, joined->to<Join>())};
}

}  // namespace

const Rule& subqueryToSemiJoinRule() {
    static const Rule rule{
        {.name = "FlinkSubQueryRemoveRule:Filter",
         .className = "org.apache.flink.table.planner.plan.rules.logical.FlinkSubQueryRemoveRule",
         .pattern = {NodeKind::Filter, {}},
         .summary =
             "Turns the IN and EXISTS conjuncts of a filter into semi joins, and NOT IN and NOT EXISTS into anti "
             "joins. The conditions that tie a subquery to the outer row become the join's.",
         .whySafe = "A semi join keeps a row once if it has any partner, and an anti join if it has none. For NOT IN a "
                    "NULL on either side counts as a partner, since it makes the test unknown.",
         .declines = "The condition has no IN or EXISTS, or one is only a part of a conjunct. Or a subquery's tie to "
                     "the outer row cannot be lifted out of it, as when it stands inside an OR, in a select list, or "
                     "below a LIMIT, a join or an aggregate without GROUP BY.",
         .variables = {{"otherConditions", "the conjuncts that stay in a filter"},
                       {"subQuery", "the IN or EXISTS in hand"},
                       {"isCorrelated", "whether the subquery reads the outer row"},
                       {"joinType", "SEMI, or ANTI after NOT"},
                       {"joinCondition", "the new join's condition"}},
         .example = "SELECT name FROM customers WHERE id NOT IN (SELECT customer_id FROM orders WHERE total > 500);"},
        convertToSemiJoins};
    return rule;
}

}  // namespace planstep
