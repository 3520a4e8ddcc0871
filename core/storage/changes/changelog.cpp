#include "core/storage/changes/changelog.h"

#include <algorithm>

#include "core/storage/columns/column_builder.h"

namespace planstep {

ColumnTablePtr Changelog::withSigns() const {
    Fields fields = rows->fields();
    fields.insert(fields.begin(), Field{"op", DataType::of(TypeId::Varchar).notNull()});
    std::vector<Chunk> chunks = rows->chunks();
    std::size_t next = 0;
    for (Chunk& chunk : chunks) {
        ColumnBuilder signs(fields.front().type, chunk.rows);
        std::generate_n(signs.values<std::string_view>(), chunk.rows,
                        [&] { return signOf(kinds.empty() ? ChangeKind::Insert : kinds[next++]); });
        chunk.columns.insert(chunk.columns.begin(), signs.finish());
    }
    return std::make_shared<const ColumnTable>(std::move(fields), std::move(chunks));
}

Changelog Changelog::fromSigned(const ColumnTable& table) {
    std::vector<Chunk> chunks = table.chunks();
    std::vector<ChangeKind> kinds;
    for (Chunk& chunk : chunks) {
        for (std::size_t row = 0; row < chunk.rows; ++row) {
            kinds.push_back(static_cast<ChangeKind>(
                std::ranges::find(changeSigns, chunk.columns.front().valueAt(row).string()) - changeSigns.begin()));
        }
        chunk.columns.erase(chunk.columns.begin());
    }
    return {std::make_shared<const ColumnTable>(Fields(table.fields().begin() + 1, table.fields().end()),
                                                std::move(chunks)),
            std::move(kinds)};
}

void ChangeFold::add(const Chunk& rows, std::span<const ChangeKind> kinds) {
    const EncodedRows whole(rows);
    const EncodedRows keys = key_ ? EncodedRows(rows, *key_) : EncodedRows();
    for (std::size_t row = 0; row < rows.rows; ++row) {
        add(key_ ? keys[row] : whole[row], whole[row], kinds.empty() ? ChangeKind::Insert : kinds[row]);
    }
}

void ChangeFold::add(std::string_view key, std::string_view row, ChangeKind kind) {
    auto found = entries_.find(key);
    if (retracts(kind)) {
        if (found != entries_.end() && --found->second.copies == 0) {
            spare_ = entries_.extract(found);
        }
        return;
    }
    if (found == entries_.end() && spare_) {
        spare_.key() = key;
        spare_.mapped().arrival = arrivals_++;
        found = entries_.insert(std::move(spare_)).position;
        spare_ = {};
    } else if (found == entries_.end()) {
        found = entries_.emplace(key, Entry{arrivals_++}).first;
    }
    found->second.copies = key_ ? 1 : found->second.copies + 1;
    found->second.row = key_ ? row : std::string_view();
}

ColumnTablePtr ChangeFold::rows() const {
    constexpr std::size_t rowsInChunk = 65'536;
    std::vector<std::pair<std::size_t, const RowMap<Entry>::value_type*>> inOrder;
    inOrder.reserve(entries_.size());
    for (const auto& entry : entries_) {
        inOrder.emplace_back(entry.second.arrival, &entry);
    }
    std::ranges::sort(inOrder);
    std::vector<Chunk> chunks;
    EncodedRows rows;
    for (const auto& [arrival, entry] : inOrder) {
        for (std::size_t copy = 0; copy < entry->second.copies; ++copy) {
            rows.add(key_ ? entry->second.row : entry->first);
        }
        if (rows.size() >= rowsInChunk || entry == inOrder.back().second) {
            chunks.push_back(std::exchange(rows, {}).decoded(fields_));
        }
    }
    return std::make_shared<const ColumnTable>(fields_, std::move(chunks));
}

ColumnTablePtr folded(const Changelog& changes, std::optional<std::vector<int>> key) {
    if (changes.kinds.empty() && !key) {
        return changes.rows;
    }
    ChangeFold fold(changes.rows->fields(), std::move(key));
    std::span<const ChangeKind> kinds = changes.kinds;
    for (const Chunk& chunk : changes.rows->chunks()) {
        fold.add(chunk, kinds);
        kinds = kinds.subspan(std::min(chunk.rows, kinds.size()));
    }
    return fold.rows();
}

}  // namespace planstep
