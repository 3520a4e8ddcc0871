#include "app/flink/task.h"

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "app/services/sql_text.h"
#include "core/sql/placeholders.h"
#include "core/types/strings.h"

namespace planstep::flink {

std::string Task::queryText() const {
    const std::string_view text = span.text();
    if (equalsIgnoringCase(text.substr(0, std::string_view("BEGIN").size()), "BEGIN")) {
        return "EXECUTE STATEMENT SET BEGIN" + std::string(text.substr(text.find(';') + 1));
    }
    return std::string(text);
}

bool Task::writes(const Table& table) const { return std::ranges::count(targets, table.name.name) > 0; }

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
};

std::vector<Task> TaskReader::read(const SourcePtr& script, const std::stop_token& stop) {
    followCatalog({.scope = session_.catalog().qualify({""})});
    std::vector<Task> tasks;
    for (const Statement& statement : splitStatements(sql::fillPlaceholders(script, session_.defines()))) {
        if (statement.has(0, "SHOW DESCRIBE DESC")) {
            continue;
        }
        Definition written{.span = statement.span(), .scope = session_.catalog().qualify({""})};
        Outcome outcome = attempt(statement, stop);
        if (statement.has(0, "SET RESET ANALYZE")) {
            if (outcome.refusal) {
                throw Error(*outcome.refusal);
            }
        } else if (const SourceSpan query = queryIn(statement)) {
            // An INSERT into a table that planstep holds has taken effect, and leaves Flink nothing to do.
            if (outcome.query || outcome.refusal) {
                tasks.push_back(taskFor(query, statement, std::move(outcome)));
            }
            followCatalog(written);
        } else if (outcome.query) {
            // CREATE TABLE AS: from here on, only the table's declaration counts.
            tasks.push_back(taskFor(written.span, statement, std::move(outcome)));
            followCatalog({.scope = written.scope});
        } else {
            written.text = definitionText(statement);
            if (!followCatalog(written)) {
                definitions_.push_back(std::move(written));
            }
        }
    }
    return tasks;
}

/// The statement runs as a script of its own, since a reader cannot go on after a fault.
TaskReader::Outcome TaskReader::attempt(const Statement& statement, const std::stop_token& stop) {
    const SourceSpan span = statement.span();
    const auto alone =
        std::make_shared<const Source>(Source{span.source->name, std::string(span.text()), span.source->folder});
    Outcome outcome;
    int queries = 0;
    const auto keep = [&](const Query& query, bool /*withCost*/ = false) {
        outcome.query = query;
        if (++queries > 1) {
            outcome.refusal =
                Error("planstep plans each INSERT of a statement set by itself, and Flink all together", span);
        }
    };
    try {
        session_.runScript(alone, {.onQuery = keep, .onExplain = keep}, stop);
    } catch (const Error& error) {
        const SourceSpan& place = error.span();
        const SourceSpan inScript{span.source, span.begin + place.begin, span.begin + place.end};
        outcome.refusal = Error(error.what(), place.source == alone ? inScript : span);
    }
    return outcome;
}

Task TaskReader::taskFor(const SourceSpan& query, const Statement& statement, Outcome outcome) const {
    Task task{
        query, {}, session_.settings(), targetsOf(statement), std::move(outcome.query), std::move(outcome.refusal)};
    Mentions mentions;
    mentions.add(query);
    for (const Definition& definition : std::views::reverse(definitions_)) {
        const bool isNeeded = definition.table  ? mentions.include(definition.table->name)
                              : definition.view ? mentions.include(definition.view->name)
                                                : true;
        if (isNeeded) {
            mentions.add(definition.span);
            task.definitions.push_back(definition);
        }
    }
    std::ranges::reverse(task.definitions);
    return task;
}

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
            definitions_.emplace_back(cause).table = table;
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
            }
        }
    }
    return dropped > 0 || definitions_.size() > kept;
}

trace::Trace ownTrace(const Task& task, const std::stop_token& stop) {
    if (task.refusal) {
        throw Error(*task.refusal);
    }
    Optimized optimized = planQuery(*task.query, Tracing::On, stop);
    if (optimized.failure) {
        throw Error(optimized.failure->what(), task.span);
    }
    return std::move(optimized.recording->trace);
}

}  // namespace planstep::flink
