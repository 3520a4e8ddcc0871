#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <map>
#include "app/services/query.h"
#include "app/services/workspace/ledger.h"
#include "core/catalog/catalog.h"
#include "core/sql/explain_details.h"
#include "core/sql/script_reader.h"
#include "core/types/job_token.h"

namespace planstep {

class SourceCache;

/// Reads a script file. Throws `Error` if it is unreadable or past the size limit.
SourcePtr readScript(const std::filesystem::path& file);

Message passedOverMessage(const QualifiedName& table);

/// What a script's statements do besides changing the session.
struct ScriptListener {
    /// For each SELECT, SHOW and DESCRIBE, and each INSERT that does not take effect.
    std::function<void(const Query&)> onQuery;
    /// For each INSERT … SELECT and CREATE TABLE AS that filled a table of planstep's own.
    std::function<void(const Query&)> onStored;
    /// For each query under EXPLAIN.
    std::function<void(const Query&, ExplainDetails)> onExplain;
    std::function<void(const trace::Notice&)> onNotice;
};

/// A data file that was opened without DDL.
struct OpenedFile {
    /// Absolute.
    std::filesystem::path path;
    TableOptions overrides;
    /// Those of its tables that are still in the catalog; never empty.
    std::vector<TablePtr> tables;
};

/// The tables whose file has changed on disk, or is gone, since it was opened. Reads no file's contents.
std::vector<TablePtr> changedTables(const Catalog& catalog);

/// The tables, views and settings that files and statements have built up.
/// A copy goes its own way and shares the rows already read, so a worker can take one.
class Session {
public:
    Session();

    const Catalog& catalog() const { return catalog_; }
    Settings& settings() { return settings_; }
    const Settings& settings() const { return settings_; }
    /// For Flink, which has rules that planstep lacks. Otherwise a SET that names an unknown rule is an error.
    void acceptAnyRuleName() { checksRuleNames_ = false; }
    /// For a program that only wants rows: its queries inspect, measure and load only the columns that they mention.
    /// Until `settleTypes`, the catalog may have wrong types for the others.
    void readSparingly() { readsSparingly_ = true; }
    /// Makes sure of the types of what is mentioned, or of all if that is null. Says whether the catalog changed.
    bool settleTypes(const sql::Mentions* mentions, const ScriptListener& listener, const JobToken& stop = {});
    sql::Defines& defines() { return defines_; }

    const std::shared_ptr<const RuleCatalog>& rules() const { return rules_; }
    /// Gives later queries the rule of a Lua file. Throws `Error`, with the line, for a fault in it.
    const RuleDescription& addRule(const SourcePtr& file);

    /// Adds the tables of a data file or a SQLite database, or nothing if it throws. Of two tables with one name the
    /// later counts, with a notice; but a table that DDL declares on this very file counts in either order.
    void openDataFile(const std::filesystem::path& file, const ScriptListener& listener, const JobToken& stop = {});
    /// `overrides` replace what would be detected; see `core/sql/data_file.h`.
    void openDataFile(const std::filesystem::path& file, const TableOptions& overrides, const ScriptListener& listener,
                      const JobToken& stop);
    /// In the order of opening.
    std::vector<OpenedFile> openedFiles() const;

    /// Gives each of the `changedTables` its file's present contents, with a notice. A file that can no longer
    /// be read leaves its tables as they were, also with a notice. Every script begins with this.
    void reopenChangedFiles(const ScriptListener& listener, const JobToken& stop = {});

    /// Adds what an earlier run made, in place of whatever has those names. See `Ledger` for what scripts do with it.
    void keep(const Kept& kept);
    /// All that statements made, here or in an earlier run.
    Kept kept() const { return ledger_.made(catalog_); }
    Ledger& ledger() { return ledger_; }
    const Ledger& ledger() const { return ledger_; }

    /// Or a view.
    void removeTable(const QualifiedName& name);

    /// Carries out each statement in turn, up to the first that throws. An INSERT into a table that
    /// planstep holds takes effect; planstep writes to no other table.
    void runScript(const SourcePtr& script, const ScriptListener& listener, const JobToken& stop = {});

private:
    class Statements;

    struct Guesses {
        ColumnNames columns;
        /// Whether they have become STRING, which holds any value, so that the table can be read.
        bool areText = false;
    };

    LoadOptions loadOptions(const JobToken& stop) const;
    bool comesFromOpenedFile(const Table& table) const;
    /// For a query that names a file by its path. The table is not in the catalog.
    TablePtr tableInFile(const std::filesystem::path& file, const ScriptListener& listener, const JobToken& stop) const;
    void reopen(OpenedFile& file, const ScriptListener& listener, const JobToken& stop);

    Catalog catalog_;
    Settings settings_;
    sql::Defines defines_;
    std::vector<OpenedFile> files_;
    bool readsSparingly_ = false;
    std::map<TablePtr, Guesses> guesses_;
    std::shared_ptr<const RuleCatalog> rules_ = builtInRules();
    bool checksRuleNames_ = true;
    Ledger ledger_;
    std::shared_ptr<SourceCache> sources_;
};

}  // namespace planstep
