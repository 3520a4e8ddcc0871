
#include <set>

#include <fmt/format.h>

#include <map>
#include "core/plan/expr/expr_builders.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "core/plan/plan_walk.h"
#include "core/sql/binder/expressions/expression_binder.h"
#include "core/sql/binder/queries/from_binder.h"
#include "core/sql/binder/statements/statement_binders.h"
#include "core/sql/binder/statements/table_options.h"
#include "core/types/type_rules.h"

namespace planstep::sql {
namespace {

/// Computed and virtual columns are only read.
Fields writtenFields(const Table& table) {
    Fields fields;
    for (const DeclaredColumn& column : table.columns) {
        if (column.kind == DeclaredColumn::Kind::Physical || column.kind == DeclaredColumn::Kind::Metadata) {
            fields.push_back({column.name, column.type});
        }
    }
    return fields;
}

bool canAssign(const DataType& from, const DataType& to) {
    const bool isNested = to.isNested() && (from.id == to.id || from.jsonShape() != nullptr);
    const bool readsText = from.isString() && to.isDateTime();
    return commonType(from, to) ||
           ((isNested || readsText || (from.isDateTime() && to.isDateTime())) && canCast(from, to));
}

Expr assigned(const Expr& value, const Field& field, const Environment& environment, const SourceSpan& span) {
    if (!canAssign(value.type(), field.type)) {
        throw Error(say("column '%1' is %2, but the query gives it %3; use CAST", field.name, sqlName(field.type),
                        sqlName(value.type())),
                    span);
    }
    return Coercion(environment.context.evaluator).convert(value, field.type);
}

/// For each field, a null handle or the value that the statement gives it.
Exprs givenValues(const ast::Insert& insert, const Fields& fields, const Node& rows, const Environment& environment) {
    const std::vector<std::string> names = namesOf(fields);
    Exprs values(fields.size());
    for (const auto& [column, value] : insert.partition) {
        const int position = columnPosition(names, column);
        values[position] = Coercion(environment.context.evaluator)
                               .explicitCast(bindWithoutRow(*value, environment, say("PARTITION")),
                                             fields[position].type, false, value->span);
    }
    std::vector<int> targets;
    for (const ast::Identifier& column : insert.columns) {
        targets.push_back(columnPosition(names, column));
    }
    if (targets.empty()) {
        targets = indexRange(0, static_cast<int>(fields.size()));
        std::erase_if(targets, [&](int position) { return static_cast<bool>(values[position]); });
    }
    if (targets.size() != rows.fields().size()) {
        throw Error(say("INSERT fills %1 of '%2', but the query has %3", countedColumns(targets.size()),
                        insert.table.parts.back(), rows.width()),
                    insert.query->span);
    }
    for (int i = 0; i < rows.width(); ++i) {
        if (values[targets[i]]) {
            throw Error(say("column '%1' is given twice", names[targets[i]]), insert.columns[i].span);
        }
        values[targets[i]] = columnOf(rows.fields(), i);
    }
    return values;
}

/// Flink hands a sink the rows as they are if it can: a shorter string needs no cast. Otherwise it casts every column
/// to the sink's type, as one that may be NULL and is no time attribute.
Exprs castAsFlinkDoes(Exprs values, const Node& rows) {
    Exprs uncast = values;
    for (Expr& value : uncast) {
        const bool widensText = value.is(Op::Cast) && value.type().isString() && value.operand(0).type().isString() &&
                                isLosslessCast(value.operand(0).type(), value.type());
        value = widensText ? Expr(value.operand(0)) : value;
    }
    if (isIdentity(uncast, rows)) {
        return uncast;
    }
    for (Expr& value : values) {
        const DataType type = value.type().withNullable(true).withTimeAttribute(TimeAttribute::None);
        if (!value.type().nullable || value.type().isTimeAttribute()) {
            value = value.is(Op::Cast) ? value.withType(type) : Expr::call(functionOf(Op::Cast), {value}, type);
        }
    }
    return values;
}

/// Counts the readers of each marked view. What a view reads counts once, however often that view is read.
void countViewReaders(const Node& node, std::map<int, int>& readers) {
    const auto* view = node.as<Spool>();
    if (view == nullptr || !view->isSharedView || ++readers[view->number] == 1) {
        std::ranges::for_each(node.inputs(), [&](const Plan& input) { countViewReaders(*input, readers); });
    }
}

}  // namespace

std::vector<Query> asOneJob(std::vector<Query> statements) {
    Plans sinks;
    std::ranges::transform(statements, std::back_inserter(sinks), &Query::plan);
    const Plan marked = makeNode(StatementSet{}, std::move(sinks));
    std::map<int, int> readers;
    countViewReaders(*marked, readers);
    const Plan job = rewriteBottomUp(marked, [&](const Plan& node) {
        const auto* view = node->as<Spool>();
        return view != nullptr && view->isSharedView && readers[view->number] == 1 ? node->input() : node;
    });
    for (int position = 0; position < std::ssize(statements); ++position) {
        statements[position].plan = makeNode(StatementSet{position}, job->inputs());
    }
    return statements;
}

Query bindInsert(const ast::Insert& insert, const Environment& environment) {
    const TablePtr table =
        withHints(storedTable(insert.table, "INSERT", environment), insert.hints, environment.context);
    const Fields fields = writtenFields(*table);
    Plan rows = bindResult(*insert.query, environment).plan;
    Exprs values = givenValues(insert, fields, *rows, environment);
    std::map<std::string, Expr> partition;
    for (const auto& [column, value] : insert.partition) {
        const int position = columnPosition(namesOf(fields), column);
        partition[fields[position].name] = values[position];
    }
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const Field& field = fields[i];
        if (!values[i] && !field.type.nullable) {
            throw Error(say("column '%1' is NOT NULL, so INSERT must fill it", field.name), insert.table.span);
        }
        values[i] = values[i] ? assigned(values[i], field, environment, insert.query->span) : nullLiteral(field.type);
    }
    if (!table->connector().empty()) {
        values = castAsFlinkDoes(std::move(values), *rows);
    }
    if (!isIdentity(values, *rows)) {
        rows = makeProject(rows, std::move(values), namesOf(fields));
    }
    return {makeNode(Sink{table}, {rows}), namesOf(fields), std::move(partition)};
}

Change bindChange(const ast::Change& change, const Environment& environment) {
    const auto& name = std::get<ast::Name>(change.table.source);
    const bool deletes = change.assignments.empty();
    const TablePtr table = storedTable(name, deletes ? "DELETE" : "UPDATE", environment);
    if (!table->connector().empty()) {
        throw Unsupported(say("planstep changes only the tables that it holds, and '%1' is read through the connector "
                              "'%2'; make a copy with %3",
                              table->name.name, table->connector(),
                              fmt::format("CREATE TABLE copy AS SELECT * FROM {}", name.span.text())),
                          name.span);
    }
    const ast::JoinChain chain{change.table};
    const FromClause from = bindFrom({.from = &chain}, environment);
    ExpressionBinder binder(environment, from.scope, from.plan->fields(), {say("WHERE")});
    const Expr condition = change.where != nullptr ? binder.bindCondition(*change.where) : booleanLiteral(true);

    // The condition is computed once, however many columns are set.
    Exprs columns = columnsOf(from.plan->fields());
    columns.push_back(makeCall(deletes ? Op::IsNotTrue : Op::IsTrue, {condition}));
    const Plan rows = deletes ? makeFilter(from.plan, columns.back()) : makeProject(from.plan, columns);
    const Fields fields = writtenFields(*table);
    Exprs values;
    for (const Field& field : fields) {
        values.push_back(binder.valueOf(*from.scope.find({{field.name}, name.span}, true)->column, name.span));
    }
    binder.enter({say("SET")});
    std::set<int> changed;
    for (const auto& [column, written] : change.assignments) {
        const int position = columnPosition(namesOf(fields), column);
        if (!changed.insert(position).second) {
            throw Error(say("column '%1' is given twice", column.text), column.span);
        }
        const Expr value = assigned(binder.bind(*written), fields[position], environment, written->span);
        values[position] = makeCall(Op::Case, {columnOf(rows->fields(), from.plan->width()), value, values[position]});
    }
    return {{makeNode(Sink{table}, {makeProject(rows, std::move(values), namesOf(fields))}), namesOf(fields)}, deletes};
}

}  // namespace planstep::sql
