#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <optional>
#include <span>
#include "core/storage/columns/column_builder.h"
#include "executor/batch.h"
#include "executor/rows/key_grid.h"
#include "executor/runtime/resources.h"

namespace planstep::engine {

/// The hash table behind joins, aggregates and DISTINCT: it numbers distinct keys from 0. NULL equals NULL.
///
/// It works a batch at a time. One loop finds each row a slot with its hash tag, and then one typed loop for
/// each column checks the keys; the few rows that met another key go round again. While the keys are
/// whole numbers that lie close together, a `KeyGrid` takes the place of the slots.
class KeyTable {
public:
    struct Insertion {
        /// For each row, the number of its key.
        std::vector<RowIndex> ids;
        /// The rows that brought a new key, in the order of the keys' numbers.
        std::vector<RowIndex> newRows;
    };

    std::size_t size() const { return size_; }
    std::size_t bytes() const {
        return (slots_.size() * sizeof(Slot)) + (grid_ ? grid_->cells().size_bytes() : 0) + keyBytes_;
    }

    /// All numbers are below this.
    std::size_t idLimit() const { return allKeys_.rows > 0 ? allKeys_.rows : size_; }

    Insertion insert(const Chunk& keys);
    /// Fills an empty table, on all threads, with the keys of these rows of flat columns. After that it can only be
    /// searched. Gives the keys' numbers, which may have gaps, and `noRow` for the other rows.
    std::vector<RowIndex> fill(const Chunk& keys, const Selection& rows, const Resources& resources);
    /// For each row, the number of its key or `noRow`. Any number of threads may call it at once.
    std::vector<RowIndex> find(const Chunk& keys) const;

    /// The keys by number. Leaves the table empty.
    Chunk takeKeys();

private:
    struct alignas(std::uint64_t) Slot {
        /// The low half of the hash. It also gives the slot's place, so growing needs no key.
        std::uint32_t tag = 0;
        RowIndex id = noRow;
    };
    struct StoredColumn {
        explicit StoredColumn(const DataType& type) : builder(type) {}

        void refresh() {
            values = builder.values<void>();
            validity = mayHaveNulls ? builder.validity() : nullptr;
        }

        ColumnBuilder builder;
        bool mayHaveNulls = false;
        /// The builder's, for those who only read.
        const void* values = nullptr;
        const std::uint8_t* validity = nullptr;
    };
    struct Search;

    /// Nothing if a key lies outside the grid.
    std::optional<Insertion> insertInGrid(const Chunk& keys);
    bool tryNewGrid(const Chunk& keys);
    Insertion insertInSlots(const Chunk& givenKeys);
    void makeSlots(std::size_t keys);
    template <class OnEmptySlot>
    void seekTags(Search& search, const OnEmptySlot& onEmptySlot) const;
    /// As `seekTags`, while other threads do the same. `first` is the number of the first row. Counts the new keys.
    std::size_t claimSlots(Search& search, RowIndex first);
    void checkKeys(Search& search, const Chunk& keys) const;
    void storeKeys(const Chunk& keys, std::span<const RowIndex> rows);

    /// Only one of these is in use.
    std::vector<Slot> slots_;
    std::optional<KeyGrid> grid_;
    /// After `fill`, a key may be numbered by one of the rows here that have it, and is then not stored again.
    Chunk allKeys_;
    std::vector<StoredColumn> columns_;
    std::size_t size_ = 0;
    std::size_t keyBytes_ = 0;
};

}  // namespace planstep::engine
