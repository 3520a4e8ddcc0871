#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/catalog/catalog.h"

namespace planstep {

/// A table that outlives the script that made it.
struct KeptTable {
    TablePtr table;
    /// The `fingerprintOf` its CREATE TABLE, then of each statement that has filled it.
    std::vector<std::string> statements;

    /// Whether it is `earlier` with more statements run on it.
    bool continues(const KeptTable& earlier) const;
    bool operator==(const KeptTable&) const = default;
};

struct Kept {
    std::vector<KeptTable> tables;
    std::vector<ViewPtr> views;

    bool isEmpty() const { return tables.empty() && views.empty(); }
    /// Null when there is none.
    const KeptTable* find(const QualifiedName& name) const;
    bool operator==(const Kept&) const = default;
};

/// The same for statements that differ only in spaces, comments and the case of unquoted words.
/// Workspaces store it, so it must never change.
std::string fingerprintOf(const SourceSpan& statement);

/// Which statements made a session's tables and views. It lets a script run again on top of what it made before:
/// CREATE starts a kept table afresh, and an INSERT that a kept table has already had is passed over.
class Ledger {
public:
    void keep(const QualifiedName& name, const std::vector<std::string>& statements = {});
    /// Whether it comes from an earlier run, and no statement has created it in this one.
    bool isKept(const QualifiedName& name) const;
    /// Whether the kept table has had `statement`. Each time that it had it answers for one call.
    bool passesOver(const QualifiedName& name, const SourceSpan& statement);

    void noteCreation(const QualifiedName& name, const SourceSpan& statement);
    void noteFilling(const QualifiedName& name, const SourceSpan& statement);
    void noteDrop(const QualifiedName& name);
    /// For a name that now stands for something that no statement made.
    void forget(const QualifiedName& name) { entries_.erase(keyOf(name)); }
    /// As if all that was created so far had been TEMPORARY.
    void disownCreations();

    /// What statements made of `catalog`, in this run or before, other than the TEMPORARY.
    Kept made(const Catalog& catalog) const;
    /// The part of that which this run has created or filled.
    Kept changed(const Catalog& catalog) const;
    std::vector<QualifiedName> dropped() const;

private:
    enum class State : std::uint8_t { Kept, Filled, Created, Temporary, Dropped };
    struct Entry {
        State state = State::Kept;
        std::vector<std::string> statements;
        std::multiset<std::string> toPassOver;
    };
    using Key = std::vector<std::string>;

    static Key keyOf(const QualifiedName& name) { return {name.catalog, name.database, name.name}; }
    Kept inStates(const Catalog& catalog, const std::set<State>& states) const;

    std::map<Key, Entry> entries_;
};

}  // namespace planstep
