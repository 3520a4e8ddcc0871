#include "executor/rows/key_table.h"

#include <algorithm>
#include <bit>
#include <utility>

#include <atomic>
#include "executor/rows/chunks.h"
#include "executor/rows/elements.h"
#include "executor/rows/key_hash.h"

namespace planstep::engine {
namespace {

constexpr std::size_t prefetchDistance = 16;
/// A grid may take about twice the memory of slots, or else what stays in the cache and is soon cleared.
constexpr std::size_t cellsPerKey = 16;
constexpr std::size_t cellsPerRowOfBatch = 128;

/// Of flat columns.
std::vector<KeyElements> elementsOf(const Chunk& keys) {
    std::vector<KeyElements> elements;
    elements.reserve(keys.columns.size());
    for (const Column& column : keys.columns) {
        elements.push_back({column.layout(), column.values<void>(), column.validity(), keys.rows});
    }
    return elements;
}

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

std::size_t KeyTable::claimSlots(Search& search, RowIndex first) {
    const std::uint64_t mask = slots_.size() - 1;
    std::size_t claimed = 0;
    Selection& pending = search.pending;
    for (std::size_t i = 0; i < pending.size(); ++i) {
        if (i + prefetchDistance < pending.size()) {
            __builtin_prefetch(&slots_[(search.cursors[pending[i + prefetchDistance]] >> 32U) & mask]);
        }
        const RowIndex row = pending[i];
        const Slot own{static_cast<std::uint32_t>(search.cursors[row]), first + row};
        for (std::uint64_t place = (search.cursors[row] >> 32U) & mask;; place = (place + 1) & mask) {
            const std::atomic_ref slot(slots_[place]);
            Slot held = slot.load(std::memory_order_relaxed);
            if (held.id == noRow && slot.compare_exchange_strong(held, own, std::memory_order_relaxed)) {
                search.ids[row] = own.id;
                ++claimed;
                break;
            }
            if (held.tag == own.tag) {
                search.ids[row] = held.id;
                search.cursors[row] = (place + 1) << 32U | own.tag;
                pending[i - claimed] = row;
                break;
            }
        }
    }
    pending.resize(pending.size() - claimed);
    return claimed;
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
            const RowIndex mask = column.isConstant() ? 0 : noRow;
            for (const RowIndex row : search.pending) {
                const bool isNull = validity != nullptr && validity[row & mask] == 0;
                const bool storedIsNull = storedValidity != nullptr && storedValidity[ids[row]] == 0;
                if (isNull != storedIsNull || (!isNull && !sameElement(values[row & mask], stored[ids[row]]))) {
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
    if (keys.rows == 0) {
        return {};
    }
    const bool areSlotsFull = (size_ + keys.rows) * 2 > slots_.size();
    if (areSlotsFull && KeyGrid::suits(keys)) {
        const Chunk flat = flattened(keys);
        std::optional<Insertion> insertion = grid_ ? insertInGrid(flat) : std::nullopt;
        if (!insertion && tryNewGrid(flat)) {
            insertion = insertInGrid(flat);
        }
        if (insertion) {
            return *std::move(insertion);
        }
    }
    if (areSlotsFull) {
        makeSlots(size_ + keys.rows);
    }
    return insertInSlots(keys);
}

std::vector<RowIndex> KeyTable::fill(const Chunk& keys, const Selection& rows, const Resources& resources) {
    std::vector<RowIndex> ids(keys.rows, noRow);
    if (KeyGrid::suits(keys) && tryNewGrid(keys)) {
        inBatches(rows.size(), [&](std::size_t first, std::size_t count) {
            resources.checkStop();
            const std::span some = std::span(rows).subspan(first, count);
            const std::vector<RowIndex> found = insert(gather(keys, some)).ids;
            for (std::size_t i = 0; i < count; ++i) {
                ids[some[i]] = found[i];
            }
        });
        return ids;
    }
    makeSlots(rows.size());
    allKeys_ = keys;
    for (const Column& column : keys.columns) {
        StoredColumn& stored = columns_.emplace_back(column.type());
        stored.values = column.values<void>();
        stored.validity = column.validity();
    }
    std::atomic<std::size_t> claimed = 0;
    resources.parallelStretches(keys.rows, [&](std::size_t start, std::size_t length) {
        inBatches(length, [&](std::size_t offset, std::size_t count) {
            const auto first = static_cast<RowIndex>(start + offset);
            const Chunk some = slice(keys, first, count);
            Search search(some);
            search.pending.assign(std::ranges::lower_bound(rows, first), std::ranges::lower_bound(rows, first + count));
            std::ranges::for_each(search.pending, [first](RowIndex& row) { row -= first; });
            std::ranges::fill(search.ids, noRow);
            while (!search.pending.empty()) {
                claimed += claimSlots(search, first);
                checkKeys(search, some);
            }
            std::ranges::copy(search.ids, ids.begin() + first);
        });
    });
    size_ = claimed;
    return ids;
}

std::optional<KeyTable::Insertion> KeyTable::insertInGrid(const Chunk& keys) {
    Insertion insertion{grid_->cellsOf(elementsOf(keys))};
    if (std::ranges::count(insertion.ids, grid_->outside()) > 0) {
        return std::nullopt;
    }
    insertion.newRows.resize(keys.rows);
    RowIndex* const cells = grid_->cells().data();
    RowIndex* const ids = insertion.ids.data();
    RowIndex* const newRows = insertion.newRows.data();
    const auto known = static_cast<RowIndex>(size_);
    RowIndex added = 0;
    for (RowIndex row = 0; row < keys.rows; ++row) {
        // An empty cell holds the highest number, so this takes no branch.
        const RowIndex id = std::min(cells[ids[row]], known + added);
        cells[ids[row]] = id;
        ids[row] = id;
        newRows[added] = row;
        added += id == known + added ? 1 : 0;
    }
    insertion.newRows.resize(added);
    size_ += added;
    storeKeys(keys, insertion.newRows);
    return insertion;
}

bool KeyTable::tryNewGrid(const Chunk& keys) {
    std::vector<KeyElements> known;
    known.reserve(columns_.size());
    for (const StoredColumn& column : columns_) {
        known.push_back({layoutOf(column.builder.type()), column.values, column.validity, size_});
    }
    const std::size_t mostCells =
        std::max(cellsPerKey * (size_ + keys.rows), cellsPerRowOfBatch * std::min(keys.rows, batchRows));
    grid_.reset();
    grid_ = KeyGrid::around(known, elementsOf(keys), mostCells);
    if (!grid_) {
        return false;
    }
    slots_ = std::vector<Slot>();
    RowIndex id = 0;
    for (const RowIndex cell : size_ > 0 ? grid_->cellsOf(known) : std::vector<RowIndex>()) {
        grid_->cells()[cell] = id++;
    }
    return true;
}

KeyTable::Insertion KeyTable::insertInSlots(const Chunk& givenKeys) {
    Search search(givenKeys);
    const Chunk keys = dense({givenKeys});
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
    if (grid_) {
        std::vector<RowIndex> ids = grid_->cellsOf(elementsOf(flattened(keys)));
        std::ranges::transform(ids, ids.begin(), [cells = grid_->cells()](RowIndex cell) { return cells[cell]; });
        return ids;
    }
    Search search(keys);
    const Chunk decoded = dense({keys});
    while (!search.pending.empty()) {
        seekTags(search, [](RowIndex /*row*/, std::size_t /*place*/, std::uint32_t /*tag*/) { return noRow; });
        checkKeys(search, decoded);
    }
    return std::move(search.ids);
}

void KeyTable::makeSlots(std::size_t keys) {
    std::vector<Slot> taken = std::exchange(slots_, std::vector<Slot>(std::bit_ceil(keys * 2)));
    if (taken.empty() && size_ > 0) {
        // The grid had no hashes.
        Chunk known{.rows = size_};
        for (StoredColumn& column : columns_) {
            column.builder.appendColumn(known.columns.emplace_back(column.builder.finish()));
            column.refresh();
        }
        for (const std::uint64_t hash : hashKeys(known)) {
            taken.push_back({static_cast<std::uint32_t>(hash), static_cast<RowIndex>(taken.size())});
        }
    } else {
        // Half are empty, and a branch on that could not be guessed.
        std::size_t kept = 0;
        for (const Slot slot : taken) {
            taken[kept] = slot;
            kept += slot.id != noRow ? 1 : 0;
        }
        taken.resize(kept);
    }
    const std::size_t mask = slots_.size() - 1;
    for (const Slot& slot : taken) {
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
        const std::size_t first = builder.size();
        const RowIndex mask = column.isConstant() ? 0 : noRow;
        builder.resize(size_);
        withElementType(column.layout(), [&]<class T>() {
            const T* from = column.values<T>();
            T* to = builder.values<T>() + first;
            for (const RowIndex row : rows) {
                if constexpr (std::is_same_v<T, std::string_view>) {
                    *to = column.isNull(row) ? T() : builder.store(from[row & mask]);
                    keyBytes_ += to++->size();
                } else {
                    *to++ = from[row & mask];
                }
            }
            keyBytes_ += rows.size() * sizeof(T);
        });
        if (const std::uint8_t* valid = column.validity()) {
            stored.mayHaveNulls = true;
            std::ranges::transform(rows, builder.validity() + first, [=](RowIndex row) { return valid[row & mask]; });
        }
        stored.refresh();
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
