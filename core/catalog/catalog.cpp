#include "core/catalog/catalog.h"

#include <algorithm>

namespace planstep {
namespace {

/// `others` are the entries of the other kind, whose exact name outranks another spelling among `entries`.
template <class Entry, class Other>
Entry find(const NamedEntries<Entry>& entries, const NamedEntries<Other>& others, const QualifiedName& name) {
    if (Entry exact = entries.exactly(name)) {
        return exact;
    }
    return others.exactly(name) ? nullptr : entries.inAnyCase(name);
}

}  // namespace

QualifiedName Catalog::qualify(const std::vector<std::string>& parts) const {
    const std::size_t count = parts.size();
    return {count > 2 ? parts[count - 3] : currentCatalog_, count > 1 ? parts[count - 2] : currentDatabase_,
            parts.back()};
}

TablePtr Catalog::findTable(const QualifiedName& name) const { return find(tables_, views_, name); }

ViewPtr Catalog::findView(const QualifiedName& name) const { return find(views_, tables_, name); }

std::vector<std::string> Catalog::visibleNames() const {
    std::vector<std::string> names;
    const auto collect = [&](const auto& entries) {
        for (const auto& entry : entries) {
            if (entry->name.catalog == currentCatalog_ && entry->name.database == currentDatabase_) {
                names.push_back(entry->name.name);
            }
        }
    };
    collect(tables());
    collect(views());
    std::ranges::sort(names);
    return names;
}

void Catalog::put(TablePtr table) {
    views_.remove(table->name);
    tables_.put(std::move(table));
}

void Catalog::put(ViewPtr view) {
    remove(view->name);
    views_.put(std::move(view));
}

void Catalog::remove(const QualifiedName& name) {
    if (!tables_.remove(name)) {
        views_.remove(name);
    }
}

void Catalog::use(std::string catalog, std::string database) {
    currentCatalog_ = std::move(catalog);
    currentDatabase_ = std::move(database);
}

}  // namespace planstep
