#include "optimizer/subqueries/subquery_joiner.h"

#include <algorithm>
#include <utility>

#include "core/plan/determinism.h"
#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_builders.h"
#include "core/plan/plan_walk.h"
#include "core/plan/unique_keys.h"
#include "optimizer/rules/aggregate_rewriting.h"
#include "optimizer/subqueries/correlation.h"

namespace planstep {
namespace {

using Kind = Subquery::Kind;

Expr isNull(const Expr& expr) { return makeCall(Op::IsNull, {expr}); }
Expr isNotNull(const Expr& expr) { return makeCall(Op::IsNotNull, {expr}); }
Expr negation(const Expr& expr) { return makeCall(Op::Not, {expr}); }
Expr isZero(const Expr& count) { return makeCall(Op::Equals, {count, integerLiteral(0)}); }
Expr isNotZero(const Expr& count) { return makeCall(Op::NotEquals, {count, integerLiteral(0)}); }
Expr unknown() { return nullLiteral(DataType::of(TypeId::Boolean)); }

bool anyNullable(const Exprs& exprs) {
    return std::ranges::any_of(exprs, [](const Expr& expr) { return expr.type().nullable; });
}

bool isQuantified(const Expr& expr) {
    return expr.kind() == ExprKind::Subquery &&
           (expr.asSubquery().kind == Kind::In || expr.asSubquery().kind == Kind::Some);
}

/// Whether the plan has subqueries that lie `levels` deep.
bool nestsSubqueries(const Plan& plan, int levels) {
    const auto below = [](const Plans& plans, int depth) {
        return std::ranges::any_of(plans, [&](const Plan& each) { return nestsSubqueries(each, depth); });
    };
    return levels == 0 || below(subqueriesOf(*plan), levels - 1) || below(plan->inputs(), levels);
}

Plan distinctRows(const Plan& plan) {
    if (hasUniqueRows(*plan)) {
        return plan;
    }
    Aggregate distinct;
    distinct.keys = indexRange(0, plan->width());
    return makeNode(std::move(distinct), {plan});
}

/// The distinct `columns` of `plan` and then `i`, which is NULL only where an outer join finds no partner.
Plan markedDistinct(const Plan& plan, Exprs columns) {
    std::vector<std::string> names(columns.size());
    columns.push_back(booleanLiteral(true));
    names.emplace_back("i");
    return distinctRows(mergedProject(plan, std::move(columns), std::move(names)));
}

AggregateCall summary(AggregateFunction function, Exprs arguments, std::string name) {
    return makeAggregateCall(function, std::move(arguments), true, std::move(name));
}

/// `values[i] = candidates[i]` for each value.
Exprs pairwiseEqual(const Exprs& values, const Exprs& candidates) {
    Exprs equalities;
    for (std::size_t i = 0; i < values.size(); ++i) {
        equalities.push_back(makeCall(Op::Equals, {values[i], candidates[i]}).at(values[i].span()));
    }
    return equalities;
}

/// The expressions over `outer`'s columns, as a subquery on its rows reads them.
Exprs seenFromInside(Exprs exprs, const Node& outer, CorrelationId variable) {
    for (Expr& expr : exprs) {
        expr = replaceColumns(expr, [&](const Expr& column) {
            return outerColumnOf(outer.fields(), column.index(), variable).at(column.span());
        });
    }
    return exprs;
}

}  // namespace

SubqueryJoiner::SubqueryJoiner(const Node& owner, Plan input, Notes& notes)
    : owner_(owner), plan_(std::move(input)), notes_(notes) {}

Expr SubqueryJoiner::replaceSubqueries(const Expr& expr, Use use) {
    if (!expr.contains(ExprKind::Subquery)) {
        return expr;
    }
    if (expr.kind() == ExprKind::Subquery) {
        return replaceSubquery(expr, use, false);
    }
    if (expr.is(Op::Not) && isQuantified(expr.operand(0))) {
        return replaceSubquery(expr.operand(0), use == Use::Value ? use : Use::Condition, true).at(expr.span());
    }
    if (use == Use::Value) {
        return withReplacedOperands(expr, Use::Value);
    }
    if (expr.is(Op::And)) {
        return allOf(withReplacedOperands(expr, use).operands()).at(expr.span());
    }
    if (expr.is(Op::Or)) {
        return anyOf(withReplacedOperands(expr, Use::Condition).operands()).at(expr.span());
    }
    return withReplacedOperands(expr, Use::Value);
}

Expr SubqueryJoiner::withReplacedOperands(const Expr& expr, Use use) {
    Exprs operands;
    for (const Expr& operand : expr.operands()) {
        operands.push_back(replaceSubqueries(operand, use));
    }
    return expr.withOperands(std::move(operands));
}

Expr SubqueryJoiner::replaceSubquery(const Expr& expr, Use use, bool isNegated) {
    if (const auto known = values_.find(expr); known != values_.end()) {
        return isNegated ? negation(known->second) : known->second;
    }
    Exprs operands;
    for (const Expr& operand : expr.operands()) {
        operands.push_back(evaluatedOnce(replaceSubqueries(operand, Use::Value)));
    }

    const Subquery& subquery = expr.asSubquery();
    notes_.stage("rewriteSubQuery");
    notes_.record("subQuery", subquery.plan);
    notes_.record("isCorrelated", readsOwnRow(subquery));
    const bool isIn = subquery.kind == Kind::In || (subquery.kind == Kind::Some && subquery.comparison == Op::Equals);
    Expr replacement;
    Expr negatedValue;
    if (subquery.kind == Kind::Scalar) {
        replacement = joinScalar(subquery);
    } else if (subquery.kind == Kind::Exists) {
        replacement = joinExists(subquery, use);
    } else if (isIn && use == Use::Requirement) {
        replacement = requireIn(subquery, operands);
    } else {
        const Answers answers =
            isIn ? joinIn(subquery, operands, use != Use::Value && !isNegated) : joinSome(subquery, operands.front());
        // Flink does not look into the negation of a SOME that cannot be unknown.
        const bool needsValue = use == Use::Value || (isNegated && !isIn && !expr.type().nullable);
        replacement = needsValue ? answers.value : (isNegated ? answers.isFalse : answers.isTrue);
        use = needsValue ? Use::Value : use;
        negatedValue = expr.type().nullable ? answers.negatedValue : Expr();
    }
    if (use == Use::Value) {
        replacement = castTo(replacement, expr.type());
        values_.emplace(expr, replacement);
        if (isNegated) {
            replacement = negatedValue ? negatedValue : negation(replacement);
        }
    }
    joined_.push_back(expr);
    notes_.record("replacement", replacement, *makeFilter(plan_, booleanLiteral(true)));
    return replacement.at(expr.span());
}

Expr SubqueryJoiner::joinScalar(const Subquery& subquery) {
    Plan oneRow = subquery.plan;
    const bool hasOneRow = asGlobalAggregate(*oneRow) != nullptr;
    notes_.record("hasExactlyOneRow", hasOneRow);
    if (!hasOneRow) {
        Aggregate single;
        single.calls = {summary(AggregateFunction::SingleValue, columnsOf(oneRow->fields()), "")};
        oneRow = makeNode(std::move(single), {oneRow});
    }
    return attach(subquery, oneRow, JoinType::Left).front();
}

Expr SubqueryJoiner::joinExists(const Subquery& subquery, Use use) {
    if (const std::optional<bool> exists = knownExists(subquery)) {
        return booleanLiteral(*exists);
    }
    const Plan marker = markedDistinct(rowsThatDecideExists(subquery.plan), {});
    if (use == Use::Requirement) {
        attach(subquery, marker, JoinType::Inner);
        return booleanLiteral(true);
    }
    return isNotNull(attach(subquery, marker, JoinType::Left).front());
}

Expr SubqueryJoiner::requireIn(const Subquery& subquery, const Exprs& operands) {
    attach(subquery, distinctRows(subquery.plan), JoinType::Inner, operands);
    return booleanLiteral(true);
}

SubqueryJoiner::Answers SubqueryJoiner::joinIn(const Subquery& subquery, const Exprs& operands, bool onlyTrueMatters) {
    const Exprs candidates = columnsOf(subquery.plan->fields());
    const bool mayBeUnknown = anyNullable(operands) || anyNullable(candidates);
    notes_.record("mayBeUnknown", mayBeUnknown);
    // Counting NULLs takes a second copy of the subquery, which would double the plan at each level of nesting,
    // and would draw other random values than the first.
    const bool canCountNulls =
        operands.size() == 1 && !nestsSubqueries(subquery.plan, 2) && !drawsAtRandom(*subquery.plan);
    if (!mayBeUnknown || (!canCountNulls && onlyTrueMatters)) {
        const Expr marker = joinMatchMarker(subquery, operands);
        return {.isTrue = isNotNull(marker), .isFalse = negation(isNotNull(marker)), .value = isNotNull(marker)};
    }
    if (!canCountNulls) {
        return joinComparisons(subquery, operands);
    }

    const Exprs counts = joinSummary(
        subquery, {summary(AggregateFunction::Count, {}, "c"), summary(AggregateFunction::Count, candidates, "ck")});
    const Expr marker = joinMatchMarker(subquery, operands);
    const Expr& value = operands.front();
    const Expr& rows = counts[0];
    const Expr& knownRows = counts[1];
    const Expr hasRows = isNotZero(rows);
    const Expr missesAll = allOf({isNull(marker), makeCall(Op::GreaterOrEqual, {knownRows, rows}), isNotNull(value)});
    return {
        .isTrue = allOf({hasRows, isNotNull(marker), isNotNull(value)}),
        .isFalse = anyOf({isZero(rows), missesAll}),
        .value = anyOf(
            {allOf({isNull(value), unknown(), hasRows}), allOf({isNotNull(marker), hasRows, isNotNull(value)}),
             allOf({makeCall(Op::Less, {knownRows, rows}), unknown(), hasRows, isNotNull(value), isNull(marker)})})};
}

/// Compares the operands with every row. That is slower than counting NULLs, but reads the subquery only
/// once, and settles `(1, 2) IN (SELECT NULL, 3)`, which is false although a NULL takes part.
SubqueryJoiner::Answers SubqueryJoiner::joinComparisons(const Subquery& subquery, const Exprs& operands) {
    Subquery compared = subquery;
    compared.variable = subquery.variable ? *subquery.variable : unusedVariable(owner_);
    const Expr equal =
        allOf(pairwiseEqual(seenFromInside(operands, *plan_, *compared.variable), columnsOf(subquery.plan->fields())));
    compared.plan = makeProject(subquery.plan, {makeCall(Op::IsTrue, {equal}), makeCall(Op::IsNotFalse, {equal})});
    const Exprs tests = columnsOf(compared.plan->fields());
    const Exprs found = joinSummary(compared, {summary(AggregateFunction::Max, {tests[0]}, "matches"),
                                               summary(AggregateFunction::Max, {tests[1]}, "may_match")});

    const Expr matches = makeCall(Op::IsTrue, {found[0]});
    const Expr mayMatch = makeCall(Op::IsTrue, {found[1]});
    return {.isTrue = matches, .isFalse = negation(mayMatch), .value = anyOf({matches, allOf({mayMatch, unknown()})})};
}

/// `x > SOME (…)` needs only the least value, `<` the greatest, and `<>` both.
SubqueryJoiner::Answers SubqueryJoiner::joinSome(Subquery subquery, const Expr& operand) {
    const Op comparison = subquery.comparison;
    const Exprs candidate = columnsOf(subquery.plan->fields());
    const bool needsLeast = comparison == Op::Greater || comparison == Op::GreaterOrEqual;
    // MAX prefers NaN, and MIN avoids it. Where the opposite is needed, the values are negated.
    const bool negates =
        candidate[0].type().isApproximate() && comparison != Op::NotEquals && needsLeast == subquery.holdsWithNaN;
    if (negates) {
        subquery.plan = mergedProject(subquery.plan, {makeCall(Op::Negate, candidate)}, {});
    }
    std::vector<AggregateCall> calls{
        summary(needsLeast != negates ? AggregateFunction::Min : AggregateFunction::Max, candidate, "m"),
        summary(AggregateFunction::Count, {}, "c"), summary(AggregateFunction::Count, candidate, "d")};
    if (comparison == Op::NotEquals) {
        calls.push_back(summary(AggregateFunction::Min, candidate, "n"));
    }
    // As in Flink, a marker tells the outer rows for which a join has found no counts.
    const bool isMarked = readsOwnRow(subquery);
    const Exprs columns = joinSummary(subquery, calls, isMarked);
    const Expr extreme = negates ? makeCall(Op::Negate, {columns[0]}) : columns[0];
    Expr holds = subquery.holdsWithNaN ? negation(makeCall(*negated(comparison), {operand, extreme}))
                                       : makeCall(comparison, {operand, extreme});
    if (comparison == Op::NotEquals) {
        holds = anyOf({holds, makeCall(comparison, {operand, columns[3]})});
    }
    const auto isNotTrue = [](const Expr& condition) { return makeCall(Op::IsNotTrue, {condition}); };
    const Expr notHolds = isNotTrue(holds);
    const Expr isEmpty = isMarked ? anyOf({isNull(columns.back()), isZero(columns[1])}) : isZero(columns[1]);
    const Expr hasRows = isMarked ? isNotTrue(isEmpty) : isNotZero(columns[1]);
    const Expr hasNulls = makeCall(Op::Greater, {columns[1], columns[2]});
    const Expr surelyHasNulls = isMarked ? makeCall(Op::IsTrue, {hasNulls}) : hasNulls;
    const Expr hasNoNulls = isMarked ? isNotTrue(hasNulls) : makeCall(Op::LessOrEqual, {columns[1], columns[2]});
    const Expr withoutNulls = allOf({holds, hasRows, notHolds, hasNoNulls});
    const Expr failsAll = allOf({negation(holds), hasRows, isNotTrue(anyOf({holds, hasNulls}))});
    return {.isTrue = anyOf({allOf({holds, hasRows}), withoutNulls}),
            .isFalse = anyOf({isEmpty, failsAll}),
            .value = anyOf({allOf({makeCall(Op::IsTrue, {holds}), hasRows}),
                            allOf({surelyHasNulls, unknown(), hasRows, notHolds}), withoutNulls}),
            .negatedValue = anyOf({isEmpty, allOf({surelyHasNulls, unknown(), notHolds}),
                                   allOf({negation(holds), notHolds, hasNoNulls})})};
}

/// A column that is NULL unless the subquery has a row equal to `operands`.
Expr SubqueryJoiner::joinMatchMarker(const Subquery& subquery, const Exprs& operands) {
    const Plan marked = markedDistinct(subquery.plan, columnsOf(subquery.plan->fields()));
    return attach(subquery, marked, JoinType::Left, operands).back();
}

/// The columns of aggregates over all of the subquery's rows, and then TRUE if `isMarked`.
Exprs SubqueryJoiner::joinSummary(const Subquery& subquery, const std::vector<AggregateCall>& calls, bool isMarked) {
    ++summaries_;
    CallList distinct;
    std::vector<int> results;
    std::vector<std::string> names;
    for (AggregateCall call : calls) {
        if (call.function == AggregateFunction::Count && !anyNullable(call.arguments)) {
            call.arguments.clear();
        }
        results.push_back(distinct.add(call));
        names.push_back(call.name);
    }
    Plan row = makeNode(Aggregate{.calls = distinct.calls()}, {subquery.plan});
    Exprs outputs = columnsOf(row->fields(), results);
    if (isMarked) {
        outputs.push_back(booleanLiteral(true));
        names.emplace_back("trueLiteral");
    }
    if (!isIdentity(outputs, *row)) {
        row = makeProject(row, std::move(outputs), std::move(names));
    }
    return attach(subquery, row, readsOwnRow(subquery) ? JoinType::Left : JoinType::Inner);
}

/// Joins `right`, a plan over the subquery, where its first columns equal `operands`. Returns its columns.
Exprs SubqueryJoiner::attach(const Subquery& subquery, const Plan& right, JoinType type, const Exprs& operands) {
    const int width = plan_->width();
    Exprs shiftedColumns = columnsOf(right->fields());
    for (Expr& column : shiftedColumns) {
        column = shift(column, width);
    }
    const Expr condition = allOf(pairwiseEqual(operands, shiftedColumns));

    if (!subquery.variable || !readsOuterRow(right, *subquery.variable)) {
        plan_ = makeJoin(plan_, right, type, condition);
    } else {
        const Correlate correlate{.type = type, .variable = *subquery.variable};
        if (operands.empty()) {
            plan_ = makeNode(correlate, {plan_, right});
        } else if (type == JoinType::Inner) {
            plan_ = makeFilter(makeNode(correlate, {plan_, right}), condition);
        } else {
            const Exprs outerOperands = seenFromInside(operands, *plan_, correlate.variable);
            const Plan matches = makeFilter(right, allOf(pairwiseEqual(outerOperands, columnsOf(right->fields()))));
            plan_ = makeNode(correlate, {plan_, matches});
        }
    }
    notes_.record("joinType", std::string(nameOf(type)));
    return columnsOf(plan_->fields(), indexRange(width, plan_->width()));
}

/// A replacement reads its operand several times, so a random one is first computed as a column.
Expr SubqueryJoiner::evaluatedOnce(const Expr& operand) {
    if (operand.isDeterministic() && !operand.contains(ExprKind::Over)) {
        return operand;
    }
    Exprs outputs = columnsOf(plan_->fields());
    outputs.push_back(operand);
    plan_ = makeProject(plan_, std::move(outputs));
    return columnOf(plan_->fields(), plan_->width() - 1).at(operand.span());
}

Expr firstSubquery(const Exprs& exprs) {
    const auto holder = std::ranges::find_if(exprs, [](const Expr& expr) { return expr.contains(ExprKind::Subquery); });
    if (holder == exprs.end()) {
        return {};
    }
    const Expr nested = firstSubquery(holder->operands());
    return nested ? nested : *holder;
}

}  // namespace planstep
