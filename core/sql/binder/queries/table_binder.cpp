#include "core/sql/binder/queries/table_binder.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <limits>
#include "core/plan/determinism.h"
#include "core/plan/expr/expr_builders.h"
#include "core/plan/operators/operators.h"
#include "core/plan/operators/tables/scan.h"
#include "core/plan/plan_builders.h"
#include "core/plan/simplify/simplify.h"
#include "core/sql/binder/expressions/expression_binder.h"
#include "core/sql/binder/queries/join_hints.h"
#include "core/sql/binder/queries/query_binder.h"
#include "core/sql/binder/queries/recursion_binder.h"
#include "core/sql/binder/statements/table_options.h"
#include "core/sql/parser/parser.h"
#include "core/storage/files/file_options.h"
#include "core/types/text/strings.h"

namespace planstep::sql {
namespace {

std::vector<std::string> pathOf(const QualifiedName& name) { return {name.catalog, name.database, name.name}; }

/// Counts a use of the WITH table at `position`. One inside a subquery counts twice, since it may run for each row.
Plan useOf(const WithClause& with, std::size_t position, const Plan& plan, const Environment& user) {
    WithClause::Uses& uses = with.uses[position];
    const int before = std::exchange(uses.count, uses.count + (user.outer == with.enclosing.outer ? 1 : 2));
    if (!uses.spool && before < 2 && uses.count >= 2 && findIndeterminacy(*plan, KnownOrder::OfTables)) {
        uses.spool = user.context.nextSpool++;
    }
    return uses.spool ? makeSpool(plan, with.tables[position].name.text, *uses.spool) : plan;
}

/// Bound anew at each use, where only the tables before it can be named.
std::optional<NamedTable> bindCommonTable(const ast::Name& name, const Environment& environment, bool exactCase) {
    for (const Environment* level = &environment; level->with != nullptr; level = &level->with->enclosing) {
        for (std::size_t i = 0; i < level->visibleTables; ++i) {
            const ast::CommonTable& table = level->with->tables[i];
            if (exactCase ? table.name.text != name.parts[0] : !equalsIgnoringCase(table.name.text, name.parts[0])) {
                continue;
            }
            const Nesting nesting(environment.context.depth, name.span);
            environment.context.countExpansion(name.span);
            if (WithClause::Uses& uses = level->with->uses[i]; uses.workTable) {
                ++uses.workReads;
                environment.context.countTable(name.span);
                return NamedTable{uses.workTable, Scope::columnsNamed(uses.workNames), {table.name.text}};
            }
            const Environment own{environment.context, level->home, level->with, i, level->with->enclosing.outer};
            std::optional<Relation> recursive = level->with->isRecursive ? bindRecursive(table, own) : std::nullopt;
            Relation relation = recursive ? *std::move(recursive) : bindInnerQuery(*table.query, own);
            renameColumns(relation.names, table.columns);
            const Plan plan = useOf(*level->with, i, relation.plan, environment);
            return NamedTable{plan, Scope::columnsNamed(relation.names), {table.name.text}};
        }
    }
    return std::nullopt;
}

NamedTable bindViewUse(const View& view, const SourceSpan& span, const Environment& environment) {
    BindingContext& context = environment.context;
    const bool marksViews = context.marksViews;
    context.marksViews = marksViews && environment.outer == nullptr;
    const Nesting nesting(context.depth, span);
    context.countExpansion(span);
    Relation relation = bindView(view, context);
    if (std::exchange(context.marksViews, marksViews)) {
        const auto position = std::ranges::find(context.markedViews, &view) - context.markedViews.begin();
        if (position == std::ssize(context.markedViews)) {
            context.markedViews.push_back(&view);
        }
        // The numbers of other spools count up from 0.
        const int number = std::numeric_limits<int>::max() - static_cast<int>(position);
        relation.plan =
            makeNode(Spool{.name = view.name.name, .number = number, .isSharedView = true}, {relation.plan});
    }
    return {relation.plan, Scope::columnsNamed(relation.names), pathOf(view.name)};
}

/// `rows` itself if it lacks the column, which is then unsupported.
Plan withWatermarks(const Plan& rows, const Watermark& watermark, BindingContext& context) {
    const std::optional<int> column = findName(namesOf(rows->fields()), watermark.column);
    if (!column) {
        return rows;
    }
    const DataType& type = rows->fields()[*column].type;
    if (asciiUpper(watermark.expression.text()).starts_with("SOURCE_WATERMARK")) {
        return makeNode(WatermarkAssigner{*column, Expr::call(opaqueFunction("SOURCE_WATERMARK"), {}, type)}, {rows});
    }
    const Expr value = bindComputedColumn(watermark.expression, rows->fields(), context);
    if (value.type().id != TypeId::Timestamp && value.type().id != TypeId::TimestampLtz) {
        throw Error(say("a watermark must be a timestamp, but this is %1", sqlName(value.type())),
                    watermark.expression);
    }
    return makeNode(WatermarkAssigner{*column, value}, {rows});
}

/// A computed column that is unsupported is left out, and refused if a query names it.
NamedTable bindStoredTable(const TablePtr& table, const std::optional<ast::Identifier>& alias, const SourceSpan& span,
                           BindingContext& context) {
    context.countTable(span);
    Scan scan{table};
    if (alias && alias->text != table->name.name) {
        scan.alias = alias->text;
    }
    NamedTable result{makeNode(std::move(scan), {}), {}, pathOf(table->name), table};
    const Fields& fields = result.plan->fields();
    Exprs outputs;
    std::vector<std::string> names;
    int nextField = 0;
    for (const DeclaredColumn& declared : table->columns) {
        Scope::Column& column =
            result.columns.emplace_back(Scope::Column{declared.name, {static_cast<int>(outputs.size())}});
        // Only a watermark assigner makes an event time.
        const DataType type = declared.type.timeAttribute == TimeAttribute::Event
                                  ? declared.type.withTimeAttribute(TimeAttribute::None)
                                  : declared.type;
        try {
            if (declared.kind != DeclaredColumn::Kind::Computed) {
                const Expr field = columnOf(fields, nextField++);
                outputs.push_back(declared.isMetadata() ? castTo(field, type).withType(type) : field);
            } else {
                const Expr value = bindComputedColumn(declared.expression, fields, context);
                outputs.push_back(simplifyKeepingType(value, context.evaluator).withType(type));
            }
            names.push_back(declared.name);
        } catch (const Unsupported& refusal) {
            column.refusal = std::make_shared<const Unsupported>(refusal);
        }
    }
    if (!isIdentity(outputs, *result.plan)) {
        result.plan = makeProject(result.plan, std::move(outputs), std::move(names));
    }
    if (context.streams && table->watermark) {
        result.plan = withWatermarks(result.plan, *table->watermark, context);
    }
    return result;
}

}  // namespace

NamedTable bindNamedTable(const ast::TableReference& reference, const Environment& environment) {
    const auto& name = std::get<ast::Name>(reference.source);
    const std::vector<ast::Hint>& hints = reference.hints;
    BindingContext& context = environment.context;
    const QualifiedName full = environment.qualify(name);
    const ViewPtr view = context.catalog.findView(full);
    const TablePtr table = context.catalog.findTable(full);
    const auto ignoreHints = [&] {
        std::ranges::for_each(hints, [&](const ast::Hint& hint) { ignoreTableHint(hint, context); });
    };
    for (const bool exactCase : {true, false}) {
        if (auto common = name.parts.size() == 1 ? bindCommonTable(name, environment, exactCase) : std::nullopt) {
            ignoreHints();
            return *std::move(common);
        }
        if (view && (!exactCase || view->name == full)) {
            if (const auto options = std::ranges::find_if(hints, isOptionsHint); options != hints.end()) {
                throw Error(say("the hint OPTIONS needs a table, and '%1' is a view", view->name.name),
                            options->name.span);
            }
            ignoreHints();
            return bindViewUse(*view, name.span, environment);
        }
        if (table && (!exactCase || table->name == full)) {
            context.mentions.tables.insert(table);
            return bindStoredTable(withHints(table, hints, context), reference.alias, name.span, context);
        }
    }
    failUnknownTable(name, environment);
}

NamedTable bindFileTable(const ast::TableCall& call, const std::optional<ast::Identifier>& alias,
                         BindingContext& context) {
    const auto* path = call.arguments.size() == 1 ? call.arguments.front()->as<ast::Literal>() : nullptr;
    const SourceSpan& span = call.arguments.front()->span;
    if (path == nullptr || !path->value.value().isString()) {
        throw Error(say("%1 takes only a file's path; for options, declare the table with CREATE TABLE",
                        asciiUpper(call.function.text)),
                    span);
    }
    if (!context.openFile) {
        refuse(say("a file's path in FROM"), span);
    }
    context.extensions.note(fmt::format("FROM {}", span.text()),
                            say("open the file beside the script, and name its table"));
    TablePtr table;
    try {
        table = context.openFile(resolvedPath(path->value.value().string(), span.source->folder));
    } catch (const Error& error) {
        throw error.at(span);
    }
    return bindStoredTable(table, alias, span, context);
}

Expr bindComputedColumn(const SourceSpan& expression, const Fields& fields, BindingContext& context) {
    Parser parser(expression);
    const Environment environment = Environment::topLevel(context);
    const Scope scope({}, Scope::columnsNamed(namesOf(fields)));
    Expr value =
        ExpressionBinder(environment, scope, fields, {say("a computed column")}).bind(parser.wholeExpression());
    if (value.contains(ExprKind::Subquery)) {
        throw Error(say("a subquery is not allowed in a computed column"), expression);
    }
    return value;
}

}  // namespace planstep::sql
