#include "core/sql/binder/queries/from_binder.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/catalog/connector.h"
#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/expr/join_keys.h"
#include "core/plan/join_expressions.h"
#include "core/plan/plan_builders.h"
#include "core/plan/plan_walk.h"
#include "core/plan/simplify/simplify.h"
#include "core/plan/streams/time_attributes.h"
#include "core/sql/binder/expressions/expression_binder.h"
#include "core/sql/binder/queries/join_hints.h"
#include "core/sql/binder/queries/query_binder.h"
#include "core/sql/binder/queries/table_binder.h"
#include "core/sql/binder/queries/table_call_binder.h"
#include "core/sql/binder/queries/time_windows.h"
#include "core/types/text/strings.h"

namespace planstep::sql {
namespace {

/// One side of a join.
struct Input : FromClause {
    /// What a hint calls it; empty for a join.
    std::vector<std::string> name;
    TablePtr table;
};

/// Flink gives the aliases of VALUES to the plan itself.
Plan renamedValues(const Plan& plan, const std::vector<std::string>& names) {
    if (plan->as<Values>() == nullptr) {
        return makeProject(plan, columnsOf(plan->fields()), names);
    }
    Values values = plan->to<Values>().op();
    for (std::size_t i = 0; i < names.size(); ++i) {
        values.columns[i].name = names[i];
    }
    return makeNode(std::move(values), {});
}

Input aliased(NamedTable named, const ast::TableReference& reference) {
    if (!reference.columnAliases.empty()) {
        std::vector<std::string> names(named.columns.size());
        renameColumns(names, reference.columnAliases);
        for (std::size_t i = 0; i < names.size(); ++i) {
            named.columns[i].name = names[i];
        }
        const auto* query = std::get_if<const ast::Query*>(&reference.source);
        if (query != nullptr && std::holds_alternative<ast::Values>((*query)->body)) {
            named.plan = renamedValues(named.plan, names);
        }
    }
    const std::vector<std::string> name = reference.alias ? std::vector{reference.alias->text} : named.path;
    const SourceSpan& span = reference.alias ? reference.alias->span : reference.span;
    return {{named.plan, Scope({name, span}, std::move(named.columns))}, name, named.table};
}

/// The columns that a NATURAL join shares, in the left side's order.
ast::Identifiers sharedNames(const Scope& left, const Scope& right, const SourceSpan& span) {
    ast::Identifiers names;
    for (const Scope::Column* column : left.expand({}, span)) {
        if (right.find({{column->name}, span}, true)) {
            names.push_back({column->name, span});
        }
    }
    return names;
}

/// An index into the scope's columns.
int usingColumn(const Scope& side, const ast::Identifier& column, const Message& sideName) {
    for (const bool exactCase : {true, false}) {
        if (const auto match = side.find({{column.text}, column.span}, exactCase)) {
            return static_cast<int>(match->column - side.columns().data());
        }
    }
    throw Error(say("column '%1' of USING was not found on %2", column.text, sideName), column.span);
}

/// For a lookup join on processing time, or a temporal join on event time.
void requireVersions(const ast::JoinStep& step, const Input& right, const Expr& period, const Node& left,
                     bool streams) {
    const SourceSpan& span = step.right.span;
    if (!period.isColumn() || period.index() >= left.width() || !period.type().isDateTime()) {
        throw Error(say("FOR SYSTEM_TIME AS OF needs a time attribute of the join's left side: a PROCTIME() column, or "
                        "one with a WATERMARK"),
                    period.span());
    }
    if (!period.type().isTimeAttribute() && !streams) {
        throw Error(say("a temporal join on event time is not supported in batch mode; a lookup join needs a "
                        "PROCTIME() column"),
                    period.span());
    }
    if (!period.type().isTimeAttribute()) {
        throw Error(say("Temporal table join currently only supports 'FOR SYSTEM_TIME AS OF' left table's time "
                        "attribute field; %1",
                        whyNoTimeAttribute(left, period.index())),
                    period.span());
    }
    if (padsLeftWithNulls(step.type)) {
        refuse(say("a %1 lookup join", nameOf(step.type)), step.span);
    }
    if (period.type().timeAttribute == TimeAttribute::Event) {
        return;
    }
    const Message flinks = streams ? say(". Processing-time temporal join is not supported yet") : Message();
    if (!right.table) {
        throw Unsupported(say("a lookup join with a view or a subquery is not supported%1", flinks), span);
    }
    if (!right.table->supportsLookup() || (streams && !connectorOf(*right.table).offers("lookup"))) {
        throw Error(say("a lookup join cannot read '%1': the %2 connector cannot look rows up by key%3",
                        right.table->name.name, right.table->connector(), flinks),
                    span);
    }
}

/// Null also for a call that only names a file.
const ast::TableCall* functionCallIn(const ast::TableReference& reference) {
    const auto* call = std::get_if<ast::TableCall>(&reference.source);
    return call != nullptr && !asciiUpper(call->function.text).starts_with("READ_") ? call : nullptr;
}

/// Its columns count from `first`.
Scope scopeOfCall(const ast::TableReference& reference, const TableFunction& call, int first) {
    std::vector<Scope::Column> columns = columnsOfCall(reference, call);
    for (Scope::Column& column : columns) {
        column.positions.front() += first;
    }
    return reference.alias ? Scope({{reference.alias->text}, reference.alias->span}, std::move(columns))
                           : Scope({}, std::move(columns));
}

/// A function whose arguments read no column.
Input functionAlone(const ast::TableReference& reference, const TableFunction& call) {
    const bool hasSubquery =
        std::ranges::any_of(call.arguments, [](const Expr& each) { return each.contains(ExprKind::Subquery); });
    const Plan plan = applyTableFunction(hasSubquery ? singleRow() : makeNode(Values{{}, {{}}}, {}), call);
    return {{plan, scopeOfCall(reference, call, plan->input()->width())}};
}

void requireLateralJoin(const ast::JoinStep& step) {
    if ((step.type != JoinType::Inner && step.type != JoinType::Left) || step.natural || !step.usingColumns.empty()) {
        throw Error(say("a table that reads those to its left needs a comma, CROSS JOIN, or JOIN or LEFT JOIN with ON"),
                    step.span);
    }
}

/// An expression over both sides of a Correlate, as its right side reads it.
Expr seenFromRight(const Expr& expr, const Node& left, CorrelationId variable) {
    return replaceColumns(expr, [&](const Expr& column) {
        const int index = column.index();
        const Expr moved = index < left.width()
                               ? Expr::outerColumn({variable, index, left.fields()[index].name}, column.type())
                               : Expr::column(index - left.width(), column.type());
        return moved.at(column.span());
    });
}

class FromBinder {
public:
    FromBinder(const Environment& environment, JoinHints& hints)
        : environment_(environment), context_(environment.context), hints_(hints) {}

    Input bindChain(const ast::JoinChain& chain) {
        if (chain.first.period != nullptr) {
            throw Unsupported(say("FOR SYSTEM_TIME AS OF is supported only on the right side of a join"),
                              chain.first.span);
        }
        Input input = bindReference(chain.first);
        for (const ast::JoinStep& step : chain.steps) {
            if (const ast::TableCall* call = functionCallIn(step.right)) {
                joinFunction(input, *call, step);
            } else if (step.right.isLateral && std::holds_alternative<const ast::Query*>(step.right.source)) {
                joinLateral(input, step);
            } else {
                join(input, bindReference(step.right), step);
            }
        }
        return input;
    }

private:
    Input bindReference(const ast::TableReference& reference) {
        if (std::holds_alternative<ast::Name>(reference.source)) {
            return renamed(bindNamedTable(reference, environment_), reference);
        }
        const Nesting nesting(context_.depth, reference.span);
        if (const ast::TableCall* call = functionCallIn(reference)) {
            Exprs arguments;
            for (const ast::Expression* argument : call->arguments) {
                arguments.push_back(bindWithoutRow(*argument, environment_, say("FROM")));
            }
            return functionAlone(reference, tableFunctionOf(reference, std::move(arguments), context_));
        }
        if (const auto* windows = std::get_if<ast::WindowCall>(&reference.source)) {
            return aliased(windowed(*windows), reference);
        }
        if (const auto* file = std::get_if<ast::TableCall>(&reference.source)) {
            return renamed(bindFileTable(*file, reference.alias, context_), reference);
        }
        if (const auto* query = std::get_if<const ast::Query*>(&reference.source)) {
            const Relation relation = bindInnerQuery(**query, environment_);
            return aliased({relation.plan, Scope::columnsNamed(relation.names)}, reference);
        }
        return bindNestedJoin(*std::get<const ast::JoinChain*>(reference.source), reference);
    }

    /// Columns that get other names count as mentioned, since a use of those names would not tell.
    Input renamed(NamedTable table, const ast::TableReference& reference) {
        if (!reference.columnAliases.empty()) {
            mention(table.columns);
        }
        return aliased(std::move(table), reference);
    }

    void mention(const std::vector<Scope::Column>& columns) {
        for (const Scope::Column& column : columns) {
            context_.mentions.columns.insert(column.name);
        }
    }

    NamedTable windowed(const ast::WindowCall& call) {
        const Input input = bindReference(call.input->first);
        mention(input.scope.columns());
        std::vector<std::string> names(input.plan->width());
        for (const Scope::Column& column : input.scope.columns()) {
            if (!column.refusal) {
                names[column.positions.front()] = column.name;
            }
        }
        return bindWindowCall(call, input.plan, std::move(names), environment_);
    }

    /// An alias hides the tables inside the parentheses.
    Input bindNestedJoin(const ast::JoinChain& chain, const ast::TableReference& reference) {
        Input inner = bindChain(chain);
        if (!reference.alias) {
            return inner;
        }
        NamedTable whole{inner.plan};
        for (const Scope::Column* column : inner.scope.expand({}, reference.span)) {
            whole.columns.push_back({column->name, column->positions, 0, false, column->refusal});
        }
        return renamed(std::move(whole), reference);
    }

    void joinFunction(Input& left, const ast::TableCall& written, const ast::JoinStep& step) {
        ExpressionBinder binder(environment_, left.scope, left.plan->fields(), {say("FROM")});
        TableFunction call = tableFunctionOf(step.right, binder.bindAll(written.arguments), context_);
        if (columnsRead(call.arguments).empty()) {
            join(left, functionAlone(step.right, call), step);
            return;
        }
        requireLateralJoin(step);
        call.type = step.type;
        const Plan plan = applyTableFunction(left.plan, call);
        left.scope.append(scopeOfCall(step.right, call, 0), plan->input()->width());
        const Expr condition = lateralCondition(step, left.scope, plan->fields());
        if (step.type == JoinType::Left && !condition.isTrue()) {
            call = plan->to<TableFunction>().op();
            call.condition = condition;
            left = {{makeNode(std::move(call), plan->inputs()), std::move(left.scope)}};
        } else {
            left = {{condition.isTrue() ? plan : makeFilter(plan, condition), std::move(left.scope)}};
        }
    }

    void joinLateral(Input& left, const ast::JoinStep& step) {
        const Nesting nesting(context_.depth, step.right.span);
        ExpressionBinder binder(environment_, left.scope, left.plan->fields(), {say("FROM")});
        const Relation relation = binder.bindLateral(*std::get<const ast::Query*>(step.right.source));
        const Input right = aliased({relation.plan, Scope::columnsNamed(relation.names)}, step.right);
        const std::optional<CorrelationId> variable = binder.variable();
        if (!variable) {
            join(left, right, step);
            return;
        }
        requireLateralJoin(step);
        left.scope.append(right.scope, left.plan->width());
        const Expr condition = lateralCondition(step, left.scope, joinInputFields(*left.plan, *right.plan));
        const bool filtersRight = step.type == JoinType::Left && !condition.isTrue();
        const Plan plan =
            makeNode(Correlate{step.type, *variable},
                     {left.plan, filtersRight ? makeFilter(right.plan, seenFromRight(condition, *left.plan, *variable))
                                              : right.plan});
        left = {{filtersRight || condition.isTrue() ? plan : makeFilter(plan, condition), std::move(left.scope)}};
    }

    Expr lateralCondition(const ast::JoinStep& step, const Scope& scope, const Fields& row) const {
        Expr condition = step.condition != nullptr
                             ? ExpressionBinder(environment_, scope, row, {say("ON")}).bindCondition(*step.condition)
                             : booleanLiteral(true);
        if (step.type == JoinType::Left && condition.contains(ExprKind::Subquery)) {
            refuse(say("a subquery in the condition of a lateral LEFT JOIN"), condition.span());
        }
        return condition;
    }

    /// Makes `left` the join of both.
    void join(Input& left, const Input& right, const ast::JoinStep& step) {
        std::vector<std::pair<int, int>> merged;
        requireDistinct(step.usingColumns);
        for (const auto& column : step.natural ? sharedNames(left.scope, right.scope, step.span) : step.usingColumns) {
            const int inLeft = usingColumn(left.scope, column, say("the join's left side"));
            merged.emplace_back(
                inLeft, left.scope.columns().size() + usingColumn(right.scope, column, say("the join's right side")));
        }
        std::optional<Scope> leftAlone = isSemiOrAnti(step.type) ? std::optional(left.scope) : std::nullopt;
        left.scope.append(right.scope, left.plan->width());
        const Fields row = joinInputFields(*left.plan, *right.plan);
        ExpressionBinder binder(environment_, left.scope, row, {say("ON")});
        const Expr condition = step.condition != nullptr ? binder.bindJoinCondition(*step.condition)
                                                         : equalities(merged, left.scope, binder, step.span);
        std::vector<JoinHint> hints = hints_.forJoin(left.name, right.name);
        if (leftAlone && (step.right.period != nullptr || condition.contains(ExprKind::Subquery))) {
            refuse(say("a subquery or a lookup in a %1 JOIN", nameOf(step.type)), say("write %1", "WHERE EXISTS (…)"),
                   step.span);
        }
        if (step.right.period != nullptr) {
            const Expr period = binder.bind(*step.right.period);
            requireVersions(step, right, period, *left.plan, context_.streams);
            const bool needsNoWatermarks = period.type().timeAttribute == TimeAttribute::Processing &&
                                           right.plan->kind() == NodeKind::WatermarkAssigner;
            left.plan = lookupJoin(left.plan, needsNoWatermarks ? right.plan->input() : right.plan, step.type,
                                   condition, period);
            for (const JoinHint& hint : hints) {
                context_.notice(
                    fmt::format("the hint {} is ignored for the lookup join with {}, which has one algorithm",
                                nameOf(hint.kind), right.name.back()));
            }
        } else {
            Exprs conjuncts = conjunctsOf(simplifyCondition(condition, context_.evaluator));
            std::ranges::transform(conjuncts, conjuncts.begin(), collapseNullSafeEquality);
            const Plan joined = makeJoin(left.plan, right.plan, step.type, allOf(conjuncts), std::move(hints));
            left.plan = pushDownKeyExpressions(joined->to<Join>());
        }
        if (leftAlone) {
            left.scope = *std::move(leftAlone);
        } else if (!merged.empty()) {
            left.scope.merge(merged);
        }
        left.name.clear();
        left.table = nullptr;
    }

    Expr equalities(const std::vector<std::pair<int, int>>& pairs, const Scope& scope, ExpressionBinder& binder,
                    const SourceSpan& span) const {
        Exprs conjuncts;
        for (const auto& [left, right] : pairs) {
            Exprs sides{binder.valueOf(scope.columns()[left], span), binder.valueOf(scope.columns()[right], span)};
            // Flink adds no cast here, and then fails on keys of different types.
            Coercion(context_.evaluator).unify(sides, say("the columns '%1'", scope.columns()[left].name));
            conjuncts.push_back(callAt(Op::Equals, std::move(sides), span));
        }
        return allOf(conjuncts);
    }

    Plan lookupJoin(const Plan& left, const Plan& right, JoinType type, const Expr& condition, const Expr& period) {
        if (condition.contains(ExprKind::Subquery)) {
            refuse(say("a subquery in the condition of a lookup join"), condition.span());
        }
        const CorrelationId variable = context_.nextVariable++;
        const Plan snapshot = makeNode(Snapshot{seenFromRight(period, *left, variable)}, {right});
        return makeNode(Correlate{type, variable},
                        {left, makeFilter(snapshot, seenFromRight(condition, *left, variable))});
    }

    const Environment& environment_;
    BindingContext& context_;
    JoinHints& hints_;
};

}  // namespace

FromClause bindFrom(const ast::Select& select, const Environment& environment) {
    JoinHints hints(select.hints, environment.context);
    FromClause from;
    if (select.from != nullptr) {
        Input joined = FromBinder(environment, hints).bindChain(*select.from);
        from = {std::move(joined.plan), std::move(joined.scope), hints.stateTtlOf(joined.name)};
    } else {
        from.plan = singleRow();
    }
    hints.finish();
    return from;
}

}  // namespace planstep::sql
