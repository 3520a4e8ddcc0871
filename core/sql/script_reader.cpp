#include "core/sql/script_reader.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/sql/binder/queries/query_binder.h"
#include "core/sql/binder/statements/statement_binders.h"
#include "core/sql/parser/parser.h"
#include "core/sql/parser/placeholders.h"
#include "core/types/text/strings.h"

namespace planstep::sql {
namespace {

using Action = decltype(Statement::action);

/// Binds each form of statement.
struct StatementBinder {
    const Environment& environment;
    const Settings& settings;
    const ScriptReader::GivesWay& givesWay;

    Action operator()(const ast::Ignored& /*ignored*/) const { return Nothing{}; }
    Action operator()(const ast::Query* query) const { return bindResult(*query, environment); }
    Action operator()(const ast::Change& change) const { return bindChange(change, environment); }
    Action operator()(const ast::Set& set) const { return Set{set.key, set.value}; }
    Action operator()(const ast::Reset& reset) const { return Reset{reset.key}; }
    Action operator()(const ast::Show& show) const { return bindShow(show, settings, environment); }
    Action operator()(const ast::Describe& describe) const { return bindDescribe(describe, environment); }

    Action operator()(const ast::Inserts& inserts) const {
        if (inserts.empty()) {
            return Nothing{};
        }
        for (const ast::Insert& insert : inserts) {
            if (insert.overwrite != inserts.front().overwrite && isHeld(insert.table)) {
                refuse(say("mixing INSERT INTO and INSERT OVERWRITE in a statement set"), insert.table.span);
            }
        }
        return Insert{bindAll(inserts), inserts.front().overwrite};
    }

    Action operator()(const ast::Explain& explain) const {
        if (const auto* inserts = std::get_if<ast::Inserts>(&explain.subject)) {
            return Explain{bindAll(*inserts), explain.details};
        }
        return Explain{{bindResult(*std::get<const ast::Query*>(explain.subject), environment)}, explain.details};
    }

    Action operator()(const ast::CreateTable& definition) const {
        if (!mayCreate(definition.name, definition.onConflict)) {
            return Nothing{};
        }
        return bindTableDefinition(definition, environment);
    }

    Action operator()(const ast::CreateView& definition) const {
        if (!mayCreate(definition.name, definition.onConflict)) {
            return Nothing{};
        }
        requireDistinct(definition.columns);
        View view{environment.qualify(definition.name), {}, definition.query, environment.home};
        std::ranges::transform(definition.columns, std::back_inserter(view.columnNames), &ast::Identifier::text);
        BindingContext& context = environment.context;
        try {
            bindView(view, context);
            context.notices.clear();
        } catch (const Unsupported& refusal) {
            context.notices = {
                fmt::format("a query that uses the view '{}' will be refused: {}", view.name.name, refusal.what())};
        }
        return CreateView{std::move(view)};
    }

    Action operator()(const ast::CreateFunction& function) const {
        return CreateFunction{asciiUpper(function.name.parts.back())};
    }

    Action operator()(const ast::Drop& drop) const {
        const QualifiedName name = environment.qualify(drop.name);
        const TablePtr table = environment.context.catalog.findTable(name);
        const ViewPtr view = environment.context.catalog.findView(name);
        if (drop.isView ? view != nullptr : table != nullptr) {
            return Drop{drop.isView ? view->name : table->name};
        }
        if (drop.ifExists || (!table && !view && isYielding(name))) {
            return Nothing{};
        }
        if (table || view) {
            throw Error(view ? say("'%1' is a view; use DROP VIEW", name.name)
                             : say("'%1' is a table; use DROP TABLE", name.name),
                        drop.name.span);
        }
        failUnknownTable(drop.name, environment);
    }

    Action operator()(const ast::Use& use) const {
        const std::vector<std::string>& parts = use.name.parts;
        if (parts.size() > (use.isCatalog ? 1U : 2U)) {
            throw Error(say("expected USE CATALOG catalog, USE database or USE catalog.database"), use.name.span);
        }
        if (use.isCatalog) {
            return Use{parts.front(), std::string(Catalog::defaultDatabase)};
        }
        return Use{parts.size() == 2 ? parts.front() : environment.home.catalog, parts.back()};
    }

    Action operator()(const ast::Analyze& analyze) const {
        const TablePtr table = storedTable(analyze.table, "ANALYZE", environment);
        const std::vector<std::string> names = namesOf(table->fields);
        for (const ast::Identifier& column : analyze.columns) {
            columnPosition(names, column);
        }
        return Analyze{table};
    }

    std::vector<Query> bindAll(const ast::Inserts& inserts) const {
        const auto fillsOwnTable = [&](const ast::Insert& insert) { return isHeld(insert.table); };
        const bool isOneJob =
            environment.context.streams && inserts.size() > 1 && std::ranges::none_of(inserts, fillsOwnTable);
        environment.context.marksViews = isOneJob;
        std::vector<Query> queries;
        for (const ast::Insert& insert : inserts) {
            environment.context.tables = 0;
            queries.push_back(bindInsert(insert, environment));
        }
        return isOneJob ? asOneJob(std::move(queries)) : queries;
    }

    bool isHeld(const ast::Name& name) const { return storedTable(name, "INSERT", environment)->connector().empty(); }

    bool isYielding(const QualifiedName& name) const { return givesWay && givesWay(name); }

    bool mayCreate(const ast::Name& written, ast::OnConflict onConflict) const {
        const QualifiedName name = environment.qualify(written);
        const TablePtr table = environment.context.catalog.findTable(name);
        const ViewPtr view = environment.context.catalog.findView(name);
        const bool isView = view && view->name == name;
        if (!isView && !(table && table->name == name)) {
            return true;
        }
        if (onConflict == ast::OnConflict::Fail && !isYielding(name)) {
            throw Error(isView ? say("a view named '%1' already exists", name.name)
                               : say("a table named '%1' already exists", name.name),
                        written.span);
        }
        return onConflict != ast::OnConflict::Keep;
    }
};

Statement bindSettled(const ast::Statement& written, const std::function<Statement()>& bind,
                      const ScriptReader::SettleTypes& settle) {
    if (std::holds_alternative<ast::Set>(written.form) || std::holds_alternative<ast::Reset>(written.form)) {
        return bind();
    }
    std::optional<Statement> tentative;
    if (std::holds_alternative<const ast::Query*>(written.form)) {
        try {
            tentative = bind();
        } catch (const Error&) {
            // A guessed type may be the cause.
            if (!settle(nullptr)) {
                throw;
            }
        }
    }
    const bool hasChanged = settle(tentative ? &tentative->mentions : nullptr);
    return tentative && !hasChanged ? *std::move(tentative) : bind();
}

SourceSpan wholeOf(const SourcePtr& source) {
    if (source->text.size() > limits::scriptBytes) {
        throw Error(say("%1 is larger than the limit of %2 MB for a script", source->name, limits::scriptBytes >> 20U));
    }
    return {source, 0, source->text.size()};
}

}  // namespace

Query bindResult(const ast::Query& query, const Environment& environment) {
    const Relation relation = bindQuery(query, environment, RowOrder::Kept);
    return {relation.plan, uniqueNames(relation.names)};
}

TablePtr storedTable(const ast::Name& name, std::string_view statement, const Environment& environment) {
    const QualifiedName full = environment.qualify(name);
    if (TablePtr table = environment.context.catalog.findTable(full)) {
        return table;
    }
    if (environment.context.catalog.findView(full)) {
        throw Error(say("%1 needs a table, but '%2' is a view", statement, full.name), name.span);
    }
    failUnknownTable(name, environment);
}

struct ScriptReader::State {
    Parser parser;
    GivesWay givesWay;
    OpenFile openFile;
    SettleTypes settleTypes;
};

ScriptReader::ScriptReader(SourcePtr source, const Defines& defines, GivesWay givesWay, OpenFile openFile,
                           SettleTypes settleTypes)
    : state_(std::make_unique<State>(State{Parser(wholeOf(fillPlaceholders(std::move(source), defines))),
                                           std::move(givesWay), std::move(openFile), std::move(settleTypes)})) {}

ScriptReader::~ScriptReader() = default;

std::optional<Statement> ScriptReader::next(const Catalog& catalog, const Settings& settings,
                                            const ConstantEvaluator& evaluator) {
    const std::optional<ast::Statement> written = state_->parser.nextStatement();
    if (!written) {
        return std::nullopt;
    }
    const auto bind = [&] {
        BindingContext context{catalog, evaluator, state_->openFile, state_->parser.extensions()};
        context.streams = settings.options().mode == RuntimeMode::Streaming;
        const Environment environment = Environment::topLevel(context);
        Action action = std::visit(StatementBinder{environment, settings, state_->givesWay}, written->form);
        return Statement{std::move(action), written->span, std::move(context.notices), context.extensions.sentences(),
                         std::move(context.mentions)};
    };
    Statement statement = state_->settleTypes ? bindSettled(*written, bind, state_->settleTypes) : bind();
    state_->parser.forgetTrees();
    return statement;
}

}  // namespace planstep::sql
