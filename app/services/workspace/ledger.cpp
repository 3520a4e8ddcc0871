#include "app/services/workspace/ledger.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/sql/lexer.h"
#include "core/sql/token_stream.h"

namespace planstep {
namespace {

bool createsTemporary(const SourceSpan& statement) {
    sql::TokenStream tokens(statement);
    tokens.accept("CREATE");
    tokens.accept("OR REPLACE");
    return tokens.atOneOf("TEMPORARY TEMP");
}

}  // namespace

bool KeptTable::continues(const KeptTable& earlier) const {
    return statements.size() > earlier.statements.size() &&
           std::equal(earlier.statements.begin(), earlier.statements.end(), statements.begin());
}

const KeptTable* Kept::find(const QualifiedName& name) const {
    const auto found = std::ranges::find_if(tables, [&](const KeptTable& each) { return each.table->name == name; });
    return found != tables.end() ? &*found : nullptr;
}

/// 64-bit FNV-1a of the tokens, each followed by a space.
std::string fingerprintOf(const SourceSpan& statement) {
    std::uint64_t hash = 0xCBF29CE484222325;
    const auto mix = [&](std::string_view bytes) {
        for (const unsigned char byte : bytes) {
            hash = (hash ^ byte) * 0x100000001B3;
        }
    };
    using Kind = sql::Token::Kind;
    sql::Lexer lexer(statement);
    for (sql::Token token = lexer.next(); token.kind != Kind::End; token = lexer.next()) {
        mix(token.kind == Kind::Word ? token.key : token.span.text());
        mix(" ");
    }
    return fmt::format("{:016x}", hash);
}

void Ledger::keep(const QualifiedName& name, const std::vector<std::string>& statements) {
    entries_[keyOf(name)] = {State::Kept, statements, {statements.begin(), statements.end()}};
}

bool Ledger::isKept(const QualifiedName& name) const {
    const auto entry = entries_.find(keyOf(name));
    return entry != entries_.end() && (entry->second.state == State::Kept || entry->second.state == State::Filled);
}

bool Ledger::passesOver(const QualifiedName& name, const SourceSpan& statement) {
    return isKept(name) && entries_[keyOf(name)].toPassOver.extract(fingerprintOf(statement));
}

void Ledger::noteCreation(const QualifiedName& name, const SourceSpan& statement) {
    entries_[keyOf(name)] = {createsTemporary(statement) ? State::Temporary : State::Created,
                             {fingerprintOf(statement)}};
}

void Ledger::noteFilling(const QualifiedName& name, const SourceSpan& statement) {
    Entry& entry = entries_[keyOf(name)];
    entry.statements.push_back(fingerprintOf(statement));
    if (createsTemporary(statement)) {
        entry.state = State::Temporary;
    } else if (entry.state == State::Kept) {
        entry.state = State::Filled;
    }
}

void Ledger::noteDrop(const QualifiedName& name) {
    if (Entry& entry = entries_[keyOf(name)]; entry.state != State::Temporary) {
        entry = {State::Dropped};
    }
}

void Ledger::disownCreations() {
    for (auto& [key, entry] : entries_) {
        if (entry.state != State::Kept) {
            entry.state = State::Temporary;
        }
    }
}

Kept Ledger::made(const Catalog& catalog) const {
    return inStates(catalog, {State::Kept, State::Filled, State::Created});
}

Kept Ledger::changed(const Catalog& catalog) const { return inStates(catalog, {State::Filled, State::Created}); }

std::vector<QualifiedName> Ledger::dropped() const {
    std::vector<QualifiedName> names;
    for (const auto& [key, entry] : entries_) {
        if (entry.state == State::Dropped) {
            names.push_back({key[0], key[1], key[2]});
        }
    }
    return names;
}

Kept Ledger::inStates(const Catalog& catalog, const std::set<State>& states) const {
    const auto entryOf = [&](const QualifiedName& name) {
        const auto entry = entries_.find(keyOf(name));
        return entry != entries_.end() && states.contains(entry->second.state) ? &entry->second : nullptr;
    };
    Kept kept;
    for (const TablePtr& table : catalog.tables()) {
        if (const Entry* entry = entryOf(table->name)) {
            kept.tables.push_back({table, entry->statements});
        }
    }
    std::ranges::copy_if(catalog.views(), std::back_inserter(kept.views),
                         [&](const ViewPtr& view) { return entryOf(view->name) != nullptr; });
    return kept;
}

}  // namespace planstep
