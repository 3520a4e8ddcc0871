#include "executor/rows/key_bitmap.h"

#include <atomic>
#include <bit>
#include <limits>
#include <mutex>

namespace planstep::engine {
namespace {

/// At two bits for each number in the range, this is the memory that slots would take.
constexpr std::uint64_t widestGap = 128;

/// `std::popcount` is a call on processors that may lack the instruction.
std::uint32_t countBits(std::uint32_t bits) {
    bits -= (bits >> 1U) & 0x5555'5555U;
    bits = (bits & 0x3333'3333U) + ((bits >> 2U) & 0x3333'3333U);
    return (((bits + (bits >> 4U)) & 0x0F0F'0F0FU) * 0x0101'0101U) >> 24U;
}

template <class Body>
void forEachKey(const Column& keys, const Body& body) {
    withIntegers(keys, [&, rows = keys.size(), validity = keys.validity()](const auto* values) {
        for (std::size_t row = 0; row < rows; ++row) {
            if (validity == nullptr || validity[row] != 0) {
                body(values[row]);
            }
        }
    });
}

struct Extent {
    std::int64_t lowest = std::numeric_limits<std::int64_t>::max();
    std::int64_t highest = std::numeric_limits<std::int64_t>::min();

    void include(std::int64_t low, std::int64_t high) {
        lowest = std::min(lowest, low);
        highest = std::max(highest, high);
    }
};

Extent extentOf(const Column& keys, const Resources& resources) {
    Extent whole;
    std::mutex mutex;
    resources.parallelStretches(keys.size(), [&](std::size_t first, std::size_t count) {
        Extent part;
        forEachKey(keys.slice(first, count), [&](std::int64_t key) { part.include(key, key); });
        const std::scoped_lock lock(mutex);
        whole.include(part.lowest, part.highest);
    });
    return whole.lowest <= whole.highest ? whole : Extent{0, 0};
}

}  // namespace

KeyBitmap::KeyBitmap(std::int64_t lowest, std::uint64_t span)
    : lowest_(lowest), end_(((span / wordBits) + 1) * wordBits), words_((end_ / wordBits) + 1) {}

std::optional<KeyBitmap> KeyBitmap::of(const Column& keys, const Resources& resources, std::uint64_t affordableSpan) {
    if (keys.layout() != Layout::Int32 && keys.layout() != Layout::Int64) {
        return std::nullopt;
    }
    const auto [lowest, highest] = extentOf(keys, resources);
    const std::uint64_t span = static_cast<std::uint64_t>(highest) - static_cast<std::uint64_t>(lowest);
    if (span > std::max(affordableSpan, widestGap * keys.size())) {
        return std::nullopt;
    }
    KeyBitmap bitmap(lowest, span);
    resources.parallelStretches(keys.size(),
                                [&](std::size_t first, std::size_t count) { bitmap.insert(keys.slice(first, count)); });
    RowIndex keysBefore = 0;
    for (Word& word : bitmap.words_) {
        word.keysBefore = keysBefore;
        keysBefore += countBits(word.bits);
    }
    return bitmap;
}

/// Neighbouring keys share one atomic write, and keys that are already there need none.
void KeyBitmap::insert(const Column& keys) {
    std::uint64_t word = 0;
    std::uint32_t bits = 0;
    const auto write = [&] {
        const std::atomic_ref stored(words_[word].bits);
        if ((stored.load(std::memory_order_relaxed) & bits) != bits) {
            stored.fetch_or(bits, std::memory_order_relaxed);
        }
    };
    forEachKey(keys, [&](std::int64_t key) {
        const std::uint64_t place = placeOf(key);
        if (place / wordBits != word) {
            write();
            word = place / wordBits;
            bits = 0;
        }
        bits |= 1U << (place % wordBits);
    });
    write();
}

std::vector<std::uint8_t> KeyBitmap::asBytes() const {
    constexpr std::size_t mostBytes = std::size_t{1} << 19U;
    if (end_ >= mostBytes) {
        return {};
    }
    std::vector<std::uint8_t> bytes(end_ + 1);
    for (std::size_t word = 0; word < words_.size(); ++word) {
        for (std::uint32_t rest = words_[word].bits; rest != 0; rest &= rest - 1) {
            bytes[(word * wordBits) + std::countr_zero(rest)] = 1;
        }
    }
    return bytes;
}

Selection KeyBitmap::rowsAmongKeys(const Column& values, std::span<const std::uint8_t> bytes) const {
    Selection rows;
    withIntegers(values, [&](const auto* keys) {
        if (!bytes.empty()) {
            rows = rowsWhere(values.size(), [this, keys, bytes](RowIndex row) { return bytes[placeOf(keys[row])]; });
            return;
        }
        rows = rowsWhere(values.size(), [this, keys, words = words_.data()](RowIndex row) {
            const std::uint64_t place = placeOf(keys[row]);
            return (words[place / wordBits].bits & (1U << (place % wordBits))) != 0;
        });
    });
    return rows;
}

void KeyBitmap::find(const Column& keys, std::span<RowIndex> ids) const {
    withIntegers(keys, [this, ids, words = words_.data()](const auto* values) {
        for (std::size_t row = 0; row < ids.size(); ++row) {
            const std::uint64_t place = placeOf(values[row]);
            const Word word = words[place / wordBits];
            // The key's bit comes to the top, with only those before it below.
            const std::uint32_t upToKey = word.bits << (wordBits - 1 - (place % wordBits));
            const RowIndex allSetIfAbsent = (upToKey >> (wordBits - 1)) - 1;
            ids[row] = (word.keysBefore + countBits(upToKey) - 1) | allSetIfAbsent;
        }
    });
    for (std::size_t row = 0; keys.validity() != nullptr && row < ids.size(); ++row) {
        ids[row] = keys.isNull(row) ? noRow : ids[row];
    }
}

}  // namespace planstep::engine
