#include "app/flink/task.h"

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "app/services/sql_text.h"
#include "core/sql/parser/placeholders.h"
#include "core/types/text/strings.h"

namespace planstep::flink {

void Task::requireRows() const {
    if (lostRows && kind == Kind::Query) {
        throw Error(*lostRows);
    }
}

bool Task::writes(const Table& table) const { return std::ranges::count(targets, table.name) > 0; }

Catalog Task::catalog() const {
    Catalog known;
    known.use(scope.catalog, scope.database);
    std::ranges::for_each(outsideTables, [&](const TablePtr& table) { known.put(table); });
    for (const Definition& definition : definitions) {
        if (definition.table) {
            known.put(definition.table);
        } else if (definition.view) {
            known.put(definition.view);
        }
    }
    return known;
}

std::map<std::string, std::string> Task::flinkSettings() const {
    std::map<std::string, std::string> result{
        {std::string(Settings::runtimeModeKey), "batch"},
        {"table.local-time-zone", "UTC"},
        {"table.optimizer.source.report-statistics-enabled", "false"},
    };
    for (const auto& [key, value] : settings.entries()) {
        if (!key.starts_with("planstep.")) {
            result[key] = value;
        }
    }
    return result;
}

/// What planstep made of one statement.
struct TaskReader::Outcome {
    std::optional<Query> query;
    std::optional<Error> refusal;
    /// Whether planstep has done its part, such as an INSERT into a table that it holds.
    bool tookEffect = false;
};

std::vector<Task> TaskReader::read(const SourcePtr& script, const JobToken& stop) {
    std::vector<Task> tasks;
    for (const Statement& statement : splitStatements(sql::fillPlaceholders(script, session_.defines()))) {
        if (std::optional<Task> task = take(statement, stop); task && task->kind != Task::Kind::Other) {
            tasks.push_back(std::move(*task));
        }
    }
    return tasks;
}

void TaskReader::runThrough(const SourcePtr& script, const std::function<void(const Task&)>& run,
                            const JobToken& stop) {
    isInScript_ = true;
    for (const Statement& statement : splitStatements(sql::fillPlaceholders(script, session_.defines()))) {
        if (const std::optional<Task> task = take(statement, stop)) {
            run(*task);
        }
    }
}

std::optional<Task> TaskReader::take(const Statement& statement, const JobToken& stop) {
    // Flink may have written to a table's folder.
    session_.reopenChangedFiles({}, stop);
    followCatalog({.scope = session_.catalog().qualify({""})});
    if (statement.has(0, "SHOW DESCRIBE DESC")) {
        return isInScript_ ? std::optional(taskFor(statement, {})) : std::nullopt;
    }
    if (statement.has(0, "EXPLAIN") || isQuery(statement)) {
        Outcome outcome = attempt(statement, stop);
        noteLostRows(statement, outcome);
        // An INSERT into a table that planstep holds has taken effect, and leaves Flink nothing to do.
        const bool isDone = !outcome.query && !outcome.refusal;
        return isDone ? std::nullopt : std::optional(taskFor(statement, std::move(outcome)));
    }
    const Name subject = subjectOf(statement);
    if (statement.has(0, "UPDATE DELETE TRUNCATE") && !subject.empty() &&
        !isOutside(session_.catalog().qualify(subject)) && attempt(statement, stop).tookEffect) {
        return std::nullopt;
    }
    const bool analyzesOwnTable = statement.has(0, "ANALYZE") && !subject.empty() &&
                                  session_.catalog().findTable(session_.catalog().qualify(subject));
    if (statement.has(0, "SET RESET") || analyzesOwnTable) {
        if (const Outcome outcome = attempt(statement, stop); outcome.refusal) {
            throw Error(*outcome.refusal);
        }
        return std::nullopt;
    }
    return takeDefinition(statement, stop);
}

std::optional<Task> TaskReader::takeDefinition(const Statement& statement, const JobToken& stop) {
    const Definition written = definitionOf(statement);
    if (written.isOutside) {
        // planstep learns such a table only to plan with it, and never holds its rows.
        if (!isInScript_ && !written.mayWrite) {
            attempt(statement, stop);
            const TablePtr made = session_.catalog().findTable(session_.catalog().qualify(subjectOf(statement)));
            if (statement.has(0, "CREATE") && made && made->connector().empty()) {
                auto stored = std::make_shared<Table>(*made);
                stored->options["connector"] = made->name.catalog;
                stored->source = nullptr;
                session_.keep({.tables = {{stored}}});
            }
            followCatalog(written);
        }
        return passOn(statement,
                      {.refusal = Error(say("only Flink can change a table of an outside catalog"), written.span)});
    }
    Outcome outcome = attempt(statement, stop);
    if (outcome.query) {
        // CREATE TABLE AS: from here on, only the table's declaration counts.
        Task task = taskFor(statement, std::move(outcome));
        task.isDeclaredLater = true;
        return task;
    }
    if (followCatalog(written)) {
        return std::nullopt;
    }
    if (const std::string catalog = createdCatalogOf(statement); !catalog.empty()) {
        catalogsInMemory_.erase(catalog);
        if (std::ranges::count(statement.tokens, "generic_in_memory", &sql::Token::text) > 0) {
            catalogsInMemory_.insert(catalog);
        }
    }
    noteLostRows(statement, outcome);
    return passOn(statement, std::move(outcome));
}

std::optional<Task> TaskReader::passOn(const Statement& statement, Outcome outcome) {
    std::optional<Task> task;
    if (isInScript_ || createsTableFromQuery(statement)) {
        task = taskFor(statement, std::move(outcome));
    }
    Definition written = definitionOf(statement);
    written.isOutside = false;
    const Name subject = subjectOf(statement);
    if (isInScript_ && !subject.empty() && (statement.has(0, "ALTER REPLACE") || statement.has(1, "OR"))) {
        // planstep cannot follow the change, so its own idea of the table would be wrong from here on.
        const QualifiedName name = session_.catalog().qualify(subject);
        for (Definition& definition : task->definitions) {
            definition.isHandedOver = (definition.table && definition.table->name == name) ||
                                      (definition.view && definition.view->name == name);
        }
        session_.removeTable(name);
    }
    definitions_.push_back(std::move(written));
    return task;
}

/// The statement runs as a script of its own, since a reader cannot go on after a fault.
TaskReader::Outcome TaskReader::attempt(const Statement& statement, const JobToken& stop) {
    const SourceSpan span = statement.span();
    const auto alone =
        std::make_shared<const Source>(Source{span.source->name, std::string(span.text()), span.source->folder});
    Outcome outcome;
    int queries = 0;
    const auto keep = [&](const Query& query, ExplainDetails /*details*/ = {}) {
        outcome.query = query;
        if (++queries > 1) {
            outcome.refusal =
                Error(say("planstep plans each INSERT of a statement set by itself, and Flink all together"), span);
        }
    };
    try {
        session_.runScript(alone, {.onQuery = keep, .onExplain = keep}, stop);
        outcome.tookEffect = true;
    } catch (const Error& error) {
        const SourceSpan& place = error.span();
        const SourceSpan inScript{span.source, span.begin + place.begin, span.begin + place.end};
        outcome.refusal = error.at(place.source == alone ? inScript : span);
    }
    return outcome;
}

Task TaskReader::taskFor(const Statement& statement, Outcome outcome) const {
    const Catalog& catalog = session_.catalog();
    const Statement query = withoutExplain(statement);
    Task task{.kind = statement.has(0, "EXPLAIN")                      ? Task::Kind::Explain
                      : isQuery(query) || createsTableFromQuery(query) ? Task::Kind::Query
                                                                       : Task::Kind::Other,
              .span = query.span(),
              .queryText = textForFlink(query),
              .text = definitionOf(statement).text,
              .scope = catalog.qualify({""}),
              .settings = session_.settings(),
              .hinted = hintedTablesIn(query.span()),
              .isInScript = isInScript_,
              .query = std::move(outcome.query),
              .refusal = std::move(outcome.refusal)};
    for (const Name& target : targetsOf(query)) {
        const TablePtr table = catalog.findTable(catalog.qualify(target));
        task.targets.push_back(table ? table->name : catalog.qualify(target));
    }
    Mentions mentions;
    mentions.add(task.span);
    for (const Definition& definition : std::views::reverse(definitions_)) {
        const QualifiedName* name = definition.table  ? &definition.table->name
                                    : definition.view ? &definition.view->name
                                                      : nullptr;
        if (name != nullptr && !mentions.include(*name) && !statement.has(0, "SHOW")) {
            continue;
        }
        // A statement that has run is needed only for what a view of it reads.
        if (!isInScript_ || !definition.mayWrite) {
            mentions.add(definition.span);
            task.hinted.merge(hintedTablesIn(definition.span));
        }
        if (definition.isOutside && definition.table) {
            task.outsideTables.push_back(definition.table);
        } else if (!definition.isOutside && (name != nullptr || !isInScript_)) {
            task.definitions.push_back(definition);
        }
        if (definition.table && definition.table->connector().empty()) {
            task.lostRows = lostRows_;
        }
    }
    std::ranges::reverse(task.definitions);
    return task;
}

void TaskReader::noteLostRows(const Statement& statement, const Outcome& outcome) {
    if (outcome.tookEffect || statement.has(0, "EXPLAIN") || lostRows_) {
        return;
    }
    for (const Name& target : targetsOf(statement)) {
        const TablePtr table = session_.catalog().findTable(session_.catalog().qualify(target));
        if (table && table->connector().empty()) {
            lostRows_ = Error(say("Flink cannot write to '%1', whose rows planstep holds; give the table a "
                                  "connector, such as 'filesystem'. planstep cannot either: %2",
                                  table->name.name, outcome.refusal->message()),
                              outcome.refusal->span());
        }
    }
}

Definition TaskReader::definitionOf(const Statement& statement) const {
    const Name subject = subjectOf(statement);
    Definition definition{.span = statement.span(),
                          .scope = session_.catalog().qualify({""}),
                          .isTemporary = saysTemporary(statement),
                          .mayWrite = !onlyDeclares(statement)};
    definition.isOutside =
        !subject.empty() && !definition.isTemporary && isOutside(session_.catalog().qualify(subject));
    definition.text = definition.isOutside ? std::string(definition.span.text()) : textForFlink(statement);
    return definition;
}

bool TaskReader::isOutside(const QualifiedName& name) const { return !catalogsInMemory_.contains(name.catalog); }

bool TaskReader::followCatalog(const Definition& cause) {
    const Catalog& catalog = session_.catalog();
    const std::unordered_set<TablePtr> tables(catalog.tables().begin(), catalog.tables().end());
    const std::unordered_set<ViewPtr> views(catalog.views().begin(), catalog.views().end());
    std::unordered_set<const void*> known;
    for (Definition& definition : definitions_) {
        // New rows make a new table, which keeps its place before the views that read it.
        if (definition.table && !tables.contains(definition.table) && cause.text.empty()) {
            if (const TablePtr refilled = catalog.findTable(definition.table->name)) {
                definition.table = refilled;
            }
        }
        known.insert({definition.table.get(), definition.view.get()});
    }
    const std::size_t dropped = std::erase_if(definitions_, [&](const Definition& definition) {
        return (definition.table && !tables.contains(definition.table)) ||
               (definition.view && !views.contains(definition.view));
    });
    const std::size_t kept = definitions_.size();
    for (const TablePtr& table : catalog.tables()) {
        if (!known.contains(table.get())) {
            Definition& definition = definitions_.emplace_back(cause);
            definition.table = table;
            definition.isTemporary = cause.isTemporary || isOutside(table->name);
            definition.mayWrite = false;
        }
    }
    for (const ViewPtr& view : catalog.views()) {
        if (!known.contains(view.get())) {
            Definition& definition = definitions_.emplace_back(cause);
            definition.view = view;
            // One that a workspace kept has no statement.
            if (cause.text.empty()) {
                definition.span = view->query;
                definition.text = createView(*view, nameText(view->name, cause.scope));
                if (isOutside(view->name)) {
                    definition.text.replace(0, std::string_view("CREATE").size(), "CREATE TEMPORARY");
                }
            }
        }
    }
    return dropped > 0 || definitions_.size() > kept;
}

trace::Trace ownTrace(const Task& task, const JobToken& stop) {
    if (task.refusal) {
        throw Error(*task.refusal);
    }
    Optimized optimized = planQuery(*task.query, Tracing::On, stop);
    if (optimized.failure) {
        throw optimized.failure->at(task.span);
    }
    return std::move(optimized.trace.value());
}

}  // namespace planstep::flink
