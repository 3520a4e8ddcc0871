#include "core/sql/binder/expressions/expression_binder.h"

#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/plan_builders.h"
#include "core/plan/plan_walk.h"
#include "core/sql/binder/expressions/aggregation.h"
#include "core/sql/binder/queries/query_binder.h"

namespace planstep::sql {
namespace {

using SubqueryKind = Subquery::Kind;

void requireSameWidth(std::size_t expected, std::size_t given, const SourceSpan& span) {
    if (expected != given) {
        throw Error(say("expected %1 here, but found %2", countedColumns(expected), given), span);
    }
}

/// EXISTS looks neither at the columns nor at the order.
Plan withoutPresentation(Plan plan) {
    while (plan->as<Project>() != nullptr || (plan->as<Sort>() != nullptr && !plan->to<Sort>().limits())) {
        plan = plan->input();
    }
    return plan;
}

DataType subqueryType(const Subquery& subquery, const Exprs& subject) {
    const Fields& fields = subquery.plan->fields();
    if (subquery.kind == SubqueryKind::Scalar) {
        return fields.front().type.withNullable(true);
    }
    const bool nullable = subquery.kind != SubqueryKind::Exists &&
                          (std::ranges::any_of(subject, [](const Expr& each) { return each.type().nullable; }) ||
                           std::ranges::any_of(fields, [](const Field& each) { return each.type.nullable; }));
    return DataType::of(TypeId::Boolean).withNullable(nullable);
}

}  // namespace

bool Clause::padsKeys() const { return aggregation != nullptr && aggregation->padsKeys(); }

ExpressionBinder::ExpressionBinder(const Environment& environment, const Scope& scope, const Fields& row, Clause clause)
    : environment_(environment),
      context_(environment.context),
      scope_(scope),
      row_(row),
      clause_(std::move(clause)),
      coercion_(environment.context.evaluator) {}

Expr ExpressionBinder::bind(const ast::Expression& expression) {
    const bool isLeaf = expression.as<ast::Literal>() != nullptr || expression.as<ast::Name>() != nullptr;
    const Nesting nesting(context_.depth, expression.span, isLeaf ? 0 : 1);
    ++context_.expressionParts;
    const SourceSpan& span = expansion_ != nullptr ? expansion_->span : expression.span;
    return std::visit([&](const auto& form) { return this->bindForm(form, span); }, expression.form);
}

Expr ExpressionBinder::bindCondition(const ast::Expression& expression) {
    return requireBoolean(bind(expression), clause_.name);
}

Expr ExpressionBinder::bindJoinCondition(const ast::Expression& expression) {
    const auto* operation = expression.as<ast::Operation>();
    if (operation != nullptr && operation->op == Op::And) {
        const Nesting nesting(context_.depth, expression.span);
        Exprs conjuncts;
        for (const ast::Expression* operand : operation->operands) {
            conjuncts.push_back(bindJoinCondition(*operand));
        }
        return allOf(conjuncts);
    }
    if (operation != nullptr && operation->op == Op::IsNotDistinctFrom) {
        const Exprs sides = bindAll(operation->operands);
        const bool bothMayBeNull = sides[0].type().nullable && sides[1].type().nullable;
        return coercion_.compare(bothMayBeNull ? Op::IsNotDistinctFrom : Op::Equals, sides[0], sides[1],
                                 expression.span);
    }
    return bindCondition(expression);
}

Exprs ExpressionBinder::bindAll(const ast::Expressions& expressions) {
    Exprs bound;
    bound.reserve(expressions.size());
    for (const ast::Expression* expression : expressions) {
        bound.push_back(bind(*expression));
    }
    return bound;
}

Expr ExpressionBinder::bindRepeated(const ast::Expression& expression, std::size_t copies) {
    const std::size_t before = context_.expressionParts;
    Expr bound = bind(expression);
    const std::size_t partsBelow = context_.expressionParts - before - 1;
    context_.countRepeatedParts(partsBelow * (copies - 1), expression.span);
    return bound;
}

Exprs ExpressionBinder::bindRow(const ast::Expression& expression, std::size_t copies) {
    const auto* row = expression.as<ast::Row>();
    Exprs fields;
    for (const ast::Expression* field : row != nullptr ? row->fields : ast::Expressions{&expression}) {
        fields.push_back(bindRepeated(*field, copies));
    }
    return fields;
}

Expr ExpressionBinder::bindForm(const ast::Literal& literal, const SourceSpan& span) { return literal.value.at(span); }

Expr ExpressionBinder::bindForm(const ast::Operation& operation, const SourceSpan& span) {
    const Op op = operation.op;
    if (op == Op::And || op == Op::Or || op == Op::Not) {
        return bindLogic(operation, span);
    }
    if (isComparison(op)) {
        return bindComparison(operation, span);
    }
    if (op == Op::IsDistinctFrom || op == Op::IsNotDistinctFrom) {
        return bindDistinctness(operation, span);
    }
    if (op == Op::Plus || op == Op::Minus) {
        const std::string name(functionOf(op).name);
        return applyFunction(name, bindArguments(name, operation.operands), span);
    }
    return callAt(op, bindAll(operation.operands), span);
}

Expr ExpressionBinder::bindLogic(const ast::Operation& operation, const SourceSpan& span) {
    Exprs operands = bindAll(operation.operands);
    for (Expr& operand : operands) {
        operand = requireBoolean(operand, say("%1", functionOf(operation.op).name));
    }
    if (operation.op == Op::Not) {
        return callAt(Op::Not, std::move(operands), span);
    }
    // Unlike `allOf` and `anyOf`, this keeps a written TRUE or FALSE for a rule to remove.
    Exprs terms;
    for (const Expr& operand : operands) {
        if (operand.is(operation.op)) {
            std::ranges::copy(operand.operands(), std::back_inserter(terms));
        } else {
            terms.push_back(operand);
        }
    }
    return callAt(operation.op, std::move(terms), span);
}

/// Two rows are equal when all fields are, and ordered by the first that differs.
Expr ExpressionBinder::bindComparison(const ast::Operation& operation, const SourceSpan& span) {
    const Op op = operation.op;
    const auto* leftRow = operation.operands[0]->as<ast::Row>();
    if (leftRow == nullptr || operation.operands[1]->as<ast::Row>() == nullptr) {
        return coercion_.compareAsWritten(op, bindAll(operation.operands), span);
    }
    const std::size_t width = leftRow->fields.size();
    const bool isOrdering = op != Op::Equals && op != Op::NotEquals;
    const Exprs left = bindRow(*operation.operands[0], isOrdering ? width : 1);
    const Exprs right = bindRow(*operation.operands[1], isOrdering ? width : 1);
    requireSameWidth(width, right.size(), operation.operands[1]->span);
    context_.countRepeatedParts(isOrdering ? width * width : 0, span);
    const Op strict = op == Op::LessOrEqual ? Op::Less : op == Op::GreaterOrEqual ? Op::Greater : op;
    Exprs equalSoFar;
    Exprs terms;
    for (std::size_t i = 0; i < width; ++i) {
        const Expr term = coercion_.compare(i + 1 == width ? op : strict, left[i], right[i], span);
        terms.push_back(isOrdering ? allOf({allOf(equalSoFar), term}) : term);
        equalSoFar.push_back(coercion_.compare(Op::Equals, left[i], right[i], span));
    }
    return (op == Op::Equals ? allOf(terms) : anyOf(terms)).at(span);
}

Expr ExpressionBinder::bindDistinctness(const ast::Operation& operation, const SourceSpan& span) {
    Expr left = bindRepeated(*operation.operands[0], 2);
    Expr right = bindRepeated(*operation.operands[1], 2);
    if (!left.type().isNumber() || !right.type().isNumber()) {
        const Expr coerced = coercion_.compare(Op::Equals, left, right, span);
        left = coerced.operand(0);
        right = coerced.operand(1);
    }
    const Expr equal = callAt(Op::Equals, {left, right}, span);
    const auto test = [&](Op op, const Expr& operand) { return callAt(op, {operand}, span); };
    if (operation.op == Op::IsNotDistinctFrom) {
        return anyOf({allOf({test(Op::IsNull, left), test(Op::IsNull, right)}), test(Op::IsTrue, equal)}).at(span);
    }
    const Expr eitherKnown = anyOf({test(Op::IsNotNull, left), test(Op::IsNotNull, right)}).at(span);
    return allOf({eitherKnown, test(Op::IsNotTrue, equal)}).at(span);
}

Expr ExpressionBinder::bindForm(const ast::Cast& cast, const SourceSpan& span) {
    return coercion_.explicitCast(bind(*cast.operand), cast.type, cast.nullOnFailure, span);
}

Expr ExpressionBinder::bindForm(const ast::Case& choice, const SourceSpan& span) {
    const Expr subject = choice.subject != nullptr ? bindRepeated(*choice.subject, choice.branches.size()) : Expr();
    Exprs parts;
    for (const ast::Case::Branch& branch : choice.branches) {
        if (subject) {
            Exprs matches = bindRow(*branch.when);
            for (Expr& match : matches) {
                match = coercion_.compare(Op::Equals, subject, match, branch.when->span);
            }
            parts.push_back(anyOf(matches));
        } else {
            parts.push_back(requireBoolean(bind(*branch.when), say("WHEN")));
        }
        parts.push_back(bind(*branch.then));
    }
    parts.push_back(choice.otherwise != nullptr ? bind(*choice.otherwise) : nullLiteral({}).at(span));
    return coercion_.choose(std::move(parts), span);
}

Expr ExpressionBinder::bindForm(const ast::Between& between, const SourceSpan& span) {
    const std::size_t directions = between.symmetric ? 2 : 1;
    const Expr subject = bindRepeated(*between.subject, 2 * directions);
    const Expr low = bindRepeated(*between.low, directions);
    const Expr high = bindRepeated(*between.high, directions);
    const auto within = [&](const Expr& from, const Expr& to) {
        return allOf({coercion_.compare(Op::GreaterOrEqual, subject, from, span),
                      coercion_.compare(Op::LessOrEqual, subject, to, span)});
    };
    return (between.symmetric ? anyOf({within(low, high), within(high, low)}) : within(low, high)).at(span);
}

Expr ExpressionBinder::bindForm(const ast::InList& list, const SourceSpan& span) {
    const Exprs subject = bindRow(*list.subject, list.values.size());
    Exprs matches;
    matches.reserve(list.values.size());
    for (const ast::Expression* value : list.values) {
        matches.push_back(matchRow(subject, *value, span));
    }
    return anyOf(matches).at(span);
}

Expr ExpressionBinder::matchRow(const Exprs& subject, const ast::Expression& value, const SourceSpan& span) {
    Exprs fields = bindRow(value);
    requireSameWidth(subject.size(), fields.size(), value.span);
    for (std::size_t i = 0; i < fields.size(); ++i) {
        fields[i] = coercion_.matchListValue(subject[i], fields[i], span);
    }
    return allOf(fields);
}

Expr ExpressionBinder::bindForm(const ast::Row& row, const SourceSpan& span) {
    Expr value = callAt(*findFunction("ROW"), bindAll(row.fields), span);
    if (row.names.empty()) {
        return value;
    }
    requireDistinct(row.names);
    Fields fields = *value.type().children;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        fields[i].name = row.names[i].text;
    }
    return convertTo(value, DataType::row(std::move(fields)));
}

Relation ExpressionBinder::bindLateral(const ast::Query& query) {
    Environment inner = environment_;
    inner.outer = this;
    return bindInnerQuery(query, inner);
}

Expr ExpressionBinder::bindForm(const ast::Subquery& subquery, const SourceSpan& span) {
    Subquery bound{subquery.kind, bindLateral(*subquery.query).plan, subquery.comparison};
    Exprs subject;
    if (bound.kind == SubqueryKind::Exists) {
        bound.plan = withoutPresentation(bound.plan);
    } else if (bound.kind == SubqueryKind::Scalar) {
        requireSameWidth(1, bound.plan->fields().size(), subquery.query->span);
    } else {
        subject = subjectOf(subquery, bound.plan);
        bound.holdsWithNaN = subquery.refutesAll && bound.kind == SubqueryKind::Some &&
                             bound.comparison != Op::NotEquals &&
                             (subject[0].type().isApproximate() || bound.plan->fields()[0].type.isApproximate());
    }
    if (variable_ && !outerColumnsRead(bound.plan, *variable_).empty()) {
        bound.variable = variable_;
    }
    const DataType type = subqueryType(bound, subject);
    return Expr::subquery(std::move(bound), std::move(subject), type).at(span);
}

/// The left side of IN or SOME. Numbers meet numbers, and strings strings, as they are; other types
/// are converted on whichever side needs it.
Exprs ExpressionBinder::subjectOf(const ast::Subquery& subquery, Plan& plan) {
    const SourceSpan& span = subquery.subject->span;
    Exprs subject = bindRow(*subquery.subject);
    requireSameWidth(subject.size(), plan->fields().size(), subquery.query->span);
    if (subquery.kind == SubqueryKind::Some && subject.size() > 1) {
        refuse(say("comparing a row with ALL or SOME"), span);
    }
    Exprs columns = columnsOf(plan->fields());
    for (std::size_t i = 0; i < subject.size(); ++i) {
        const DataType& left = subject[i].type();
        const DataType& right = columns[i].type();
        if (!(left.isNumber() && right.isNumber()) && !(left.isString() && right.isString())) {
            const Expr coerced = coercion_.compare(subquery.comparison, subject[i], columns[i].at(span), span);
            subject[i] = coerced.operand(0);
            columns[i] = coerced.operand(1);
        }
    }
    if (!isIdentity(columns, *plan)) {
        plan = makeProject(plan, columns, namesOf(plan->fields()));
    }
    return subject;
}

Expr bindWithoutRow(const ast::Expression& expression, const Environment& environment, const Message& clause) {
    const Scope noNames;
    const Fields noColumns;
    return ExpressionBinder(environment, noNames, noColumns, {clause}).bind(expression);
}

}  // namespace planstep::sql
