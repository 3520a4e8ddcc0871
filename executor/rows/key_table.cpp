#include "executor/rows/key_table.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "executor/rows/chunks.h"
#include "executor/rows/elements.h"
#include "executor/rows/key_hash.h"

namespace planstep::engine {
namespace {

constexpr std::size_t prefetchDistance = 16;

}  // namespace

struct KeyTable::Search {
    explicit Search(const Chunk& keys) : cursors(hashKeys(keys)), ids(keys.rows), pending(rowRange(0, keys.rows)) {
        for (std::uint64_t& cursor : cursors) {
            cursor = cursor << 32U | static_cast<std::uint32_t>(cursor);
        }
    }

    /// For each row, the next slot to try in the high half, and its tag in the low half.
    std::vector<std::uint64_t> cursors;
    std::vector<RowIndex> ids;
    Selection pending;
};

/// Leaves pending the rows that met their tag.
template <class OnEmptySlot>
void KeyTable::seekTags(Search& search, const OnEmptySlot& onEmptySlot) const {
    const Slot* slots = slots_.data();
    const std::uint64_t mask = slots_.size() - 1;
    std::uint64_t* cursors = search.cursors.data();
    RowIndex* ids = search.ids.data();
    RowIndex* pending = search.pending.data();
    std::size_t candidates = 0;
    for (std::size_t i = 0, count = search.pending.size(); i < count; ++i) {
        if (i + prefetchDistance < count) {
            __builtin_prefetch(slots + ((cursors[pending[i + prefetchDistance]] >> 32U) & mask));
        }
        const RowIndex row = pending[i];
        const auto tag = static_cast<std::uint32_t>(cursors[row]);
        std::uint64_t place = (cursors[row] >> 32U) & mask;
        while (slots[place].id != noRow && slots[place].tag != tag) {
            place = (place + 1) & mask;
        }
        if (slots[place].id == noRow) {
            ids[row] = onEmptySlot(row, place, tag);
        } else {
            ids[row] = slots[place].id;
            cursors[row] = (place + 1) << 32U | tag;
            pending[candidates++] = row;
        }
    }
    search.pending.resize(candidates);
}

/// Leaves pending the rows whose key is not the one that their tag led to.
void KeyTable::checkKeys(Search& search, const Chunk& keys) const {
    Selection wrong;
    const RowIndex* ids = search.ids.data();
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        const Column& column = keys.columns[index];
        const std::uint8_t* validity = column.validity();
        const std::uint8_t* storedValidity = columns_[index].validity;
        withElementType(column.layout(), [&]<class T>() {
            const T* values = column.values<T>();
            const T* stored = static_cast<const T*>(columns_[index].values);
            for (const RowIndex row : search.pending) {
                const bool isNull = validity != nullptr && validity[row] == 0;
                const bool storedIsNull = storedValidity != nullptr && storedValidity[ids[row]] == 0;
                if (isNull != storedIsNull || (!isNull && !sameElement(values[row], stored[ids[row]]))) {
                    wrong.push_back(row);
                }
            }
        });
    }
    std::ranges::sort(wrong);
    wrong.erase(std::ranges::unique(wrong).begin(), wrong.end());
    search.pending = std::move(wrong);
}

KeyTable::Insertion KeyTable::insert(const Chunk& keys) {
    reserve(size_ + keys.rows);
    Search search(keys);
    std::vector<RowIndex> newRows;
    while (!search.pending.empty()) {
        const std::size_t known = newRows.size();
        seekTags(search, [&](RowIndex row, std::size_t place, std::uint32_t tag) {
            slots_[place] = {tag, static_cast<RowIndex>(size_++)};
            newRows.push_back(row);
            return slots_[place].id;
        });
        if (newRows.size() > known) {
            storeKeys(keys, std::span(newRows).subspan(known));
        }
        checkKeys(search, keys);
    }
    return {std::move(search.ids), std::move(newRows)};
}

std::vector<RowIndex> KeyTable::find(const Chunk& keys) const {
    if (size_ == 0) {
        return std::vector<RowIndex>(keys.rows, noRow);
    }
    Search search(keys);
    while (!search.pending.empty()) {
        seekTags(search, [](RowIndex /*row*/, std::size_t /*place*/, std::uint32_t /*tag*/) { return noRow; });
        checkKeys(search, keys);
    }
    return std::move(search.ids);
}

void KeyTable::reserve(std::size_t keys) {
    if (keys * 2 <= slots_.size()) {
        return;
    }
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(std::bit_ceil(keys * 2)));
    const std::size_t mask = slots_.size() - 1;
    for (const Slot& slot : old) {
        if (slot.id == noRow) {
            continue;
        }
        std::size_t place = slot.tag & mask;
        while (slots_[place].id != noRow) {
            place = (place + 1) & mask;
        }
        slots_[place] = slot;
    }
}

void KeyTable::storeKeys(const Chunk& keys, std::span<const RowIndex> rows) {
    for (std::size_t index = 0; index < keys.columns.size(); ++index) {
        const Column& column = keys.columns[index];
        StoredColumn& stored = index < columns_.size() ? columns_[index] : columns_.emplace_back(column.type());
        ColumnBuilder& builder = stored.builder;
        bool hasNulls = stored.validity != nullptr;
        std::size_t id = builder.size();
        builder.resize(size_);
        withElementType(column.layout(), [&]<class T>() {
            T* values = builder.values<T>();
            for (const RowIndex row : rows) {
                if (column.isNull(row)) {
                    builder.setNull(id);
                    hasNulls = true;
                } else if constexpr (std::is_same_v<T, std::string_view>) {
                    values[id] = builder.store(column.values<T>()[row]);
                    keyBytes_ += values[id].size();
                } else {
                    values[id] = column.values<T>()[row];
                }
                ++id;
            }
            keyBytes_ += rows.size() * sizeof(T);
        });
        stored.values = builder.values<void>();
        stored.validity = hasNulls ? builder.validity() : nullptr;
    }
}

Chunk KeyTable::takeKeys() {
    Chunk keys{.rows = size_};
    for (StoredColumn& column : columns_) {
        keys.columns.push_back(column.builder.finish());
    }
    *this = {};
    return keys;
}

}  // namespace planstep::engine
