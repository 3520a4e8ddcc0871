#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/storage/columns/column.h"
#include "executor/batch.h"
#include "executor/runtime/resources.h"

namespace planstep::engine {

/// Calls `body(values)` with the elements of a flat column of 32 or 64 bits.
template <class Body>
void withIntegers(const Column& column, const Body& body) {
    column.layout() == Layout::Int32 ? body(column.values<std::int32_t>()) : body(column.values<std::int64_t>());
}

/// A perfect hash of integers that lie close together: a bit for each number in their range, and a key's
/// number is how many bits are set before its own. It stays in the cache where a table of slots would not.
class KeyBitmap {
public:
    /// Of the values in a flat column. Nothing for other layouts than integers, or for keys too far apart.
    /// A range of `affordableSpan` numbers is never too far.
    static std::optional<KeyBitmap> of(const Column& keys, const Resources& resources,
                                       std::uint64_t affordableSpan = 1U << 16U);

    std::size_t size() const { return words_.back().keysBefore; }

    /// For each number in the range a byte, which is quicker to test than a bit; none if they would not fit the cache.
    std::vector<std::uint8_t> asBytes() const;
    /// The rows of a flat column whose element is a key, whether NULL or not. `bytes` are from `asBytes`.
    Selection rowsAmongKeys(const Column& values, std::span<const std::uint8_t> bytes) const;

    /// For each row, the number of its key or `noRow`. NULL is not found.
    void find(const Column& keys, std::span<RowIndex> ids) const;

private:
    static constexpr std::uint64_t wordBits = 32;

    struct Word {
        std::uint32_t bits = 0;
        RowIndex keysBefore = 0;
    };

    KeyBitmap(std::int64_t lowest, std::uint64_t span);

    /// Every key out of range has the one place past the end, whose bit is clear.
    std::uint64_t placeOf(std::int64_t key) const {
        return std::min(static_cast<std::uint64_t>(key) - static_cast<std::uint64_t>(lowest_), end_);
    }
    void insert(const Column& keys);

    std::int64_t lowest_;
    std::uint64_t end_;
    std::vector<Word> words_;
};

}  // namespace planstep::engine
