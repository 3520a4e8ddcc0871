#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/catalog/table.h"
#include "core/types/text/strings.h"

namespace planstep {

/// Tables or views in their order of creation, with an index of their names. The index is flat, so a copy is cheap.
template <class Entry>
class NamedEntries {
public:
    const std::vector<Entry>& all() const { return entries_; }

    /// These give null if there is none.
    Entry exactly(const QualifiedName& name) const { return entryAt(positionOf(name, std::equal_to())); }
    Entry inAnyCase(const QualifiedName& name) const { return entryAt(positionOf(name, equalInAnyCase)); }

    /// In the place of one with exactly that name, or else at the end.
    void put(Entry entry) {
        if (const std::optional<std::size_t> old = positionOf(entry->name, std::equal_to())) {
            entries_[*old] = std::move(entry);
            return;
        }
        const Key key{hashOf(entry->name), entries_.size()};
        index_.insert(std::ranges::upper_bound(index_, key), key);
        entries_.push_back(std::move(entry));
    }

    /// Returns whether there was one.
    bool remove(const QualifiedName& name) {
        const std::optional<std::size_t> gone = positionOf(name, std::equal_to());
        if (!gone) {
            return false;
        }
        std::erase(index_, Key{hashOf(name), *gone});
        for (Key& key : index_) {
            key.position -= key.position > *gone ? 1 : 0;
        }
        entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(*gone));
        return true;
    }

private:
    struct Key {
        std::size_t hash;
        std::size_t position;

        auto operator<=>(const Key&) const = default;
    };

    static std::size_t hashOf(const QualifiedName& name) { return std::hash<std::string>{}(asciiLower(name.name)); }

    static bool equalInAnyCase(const QualifiedName& a, const QualifiedName& b) {
        return equalsIgnoringCase(a.name, b.name) && equalsIgnoringCase(a.database, b.database) &&
               equalsIgnoringCase(a.catalog, b.catalog);
    }

    template <class Equal>
    std::optional<std::size_t> positionOf(const QualifiedName& name, const Equal& equal) const {
        for (const Key& key : std::ranges::equal_range(index_, hashOf(name), {}, &Key::hash)) {
            if (equal(entries_[key.position]->name, name)) {
                return key.position;
            }
        }
        return std::nullopt;
    }

    Entry entryAt(std::optional<std::size_t> position) const { return position ? entries_[*position] : nullptr; }

    std::vector<Entry> entries_;
    std::vector<Key> index_;
};

}  // namespace planstep
