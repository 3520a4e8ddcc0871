#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "app/flink/statements.h"
#include "app/services/session.h"

namespace planstep::flink {

/// A statement that Flink needs before a query, or a table that was opened from a file.
struct Definition {
    /// Where it was written, and that text for Flink; false and empty for an opened table.
    SourceSpan span;
    std::string text;
    /// What it makes, if planstep understood it.
    TablePtr table;
    ViewPtr view;
    /// The current catalog and database.
    QualifiedName scope;
};

/// One query, with all that Flink needs to plan or run it.
struct Task {
    SourceSpan span;
    /// In order, and without the tables and views that the query cannot need.
    std::vector<Definition> definitions;
    Settings settings;
    /// The tables that it inserts into.
    std::vector<std::string> targets;
    /// As planstep bound it, or else why it did not.
    std::optional<Query> query;
    std::optional<Error> refusal;

    /// As written, except that the SQL client's `BEGIN STATEMENT SET;` is put as Flink's parser takes it.
    std::string queryText() const;
    bool writes(const Table& table) const;
    /// Flink's own settings, with planstep's defaults where the two differ.
    std::map<std::string, std::string> flinkSettings() const;
};

/// Reads scripts for Flink. A statement takes effect in the session if it can; one that planstep refuses is kept
/// as written, for Flink to judge.
class TaskReader {
public:
    explicit TaskReader(Session session) : session_(std::move(session)) {}

    /// Tables that are opened here, and settings, count for the scripts that follow.
    Session& session() { return session_; }
    /// A task for each query.
    std::vector<Task> read(const SourcePtr& script, const std::stop_token& stop = {});

private:
    struct Outcome;

    Outcome attempt(const Statement& statement, const std::stop_token& stop);
    Task taskFor(const SourceSpan& query, const Statement& statement, Outcome outcome) const;
    /// Brings the definitions up to date with the catalog, after `cause`. False if nothing had changed.
    bool followCatalog(const Definition& cause);

    Session session_;
    std::vector<Definition> definitions_;
};

/// The trace of planstep's own optimizer, for a comparison. Throws `Error` if it refuses the query.
trace::Trace ownTrace(const Task& task, const std::stop_token& stop = {});

}  // namespace planstep::flink
