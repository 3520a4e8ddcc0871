#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <set>
#include <utility>
#include "core/catalog/named_entries.h"
#include "core/catalog/table.h"

namespace planstep {

/// The tables and views that SQL can name. A copy is cheap and independent, and shares loaded rows.
/// A name is looked up as written, then in any letter case.
class Catalog {
public:
    static constexpr std::string_view defaultCatalog = "default_catalog";
    static constexpr std::string_view defaultDatabase = "default_database";

    /// Completes a name of one to three parts with the current catalog and database.
    QualifiedName qualify(const std::vector<std::string>& parts) const;

    /// Null when there is none.
    TablePtr findTable(const QualifiedName& name) const;
    ViewPtr findView(const QualifiedName& name) const;

    /// In order of creation.
    const std::vector<TablePtr>& tables() const { return tables_.all(); }
    const std::vector<ViewPtr>& views() const { return views_.all(); }
    /// The tables and views of the current database, sorted.
    std::vector<std::string> visibleNames() const;

    /// Replaces whatever has exactly that name.
    void put(TablePtr table);
    void put(ViewPtr view);
    void remove(const QualifiedName& name);

    /// Of a user's function only the name is kept, in upper case, so that a call can be pointed to Flink.
    void putFunction(std::string name) { functions_.insert(std::move(name)); }
    bool hasFunction(const std::string& name) const { return functions_.contains(name); }

    const std::string& currentCatalog() const { return currentCatalog_; }
    const std::string& currentDatabase() const { return currentDatabase_; }
    /// Catalogs and databases are only parts of names, so any may be used: a pasted job's are elsewhere.
    void use(std::string catalog, std::string database);

private:
    NamedEntries<TablePtr> tables_;
    NamedEntries<ViewPtr> views_;
    std::set<std::string> functions_;
    std::string currentCatalog_{defaultCatalog};
    std::string currentDatabase_{defaultDatabase};
};

}  // namespace planstep
