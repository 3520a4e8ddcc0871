#include "executor/rows/key_filter.h"

#include <bit>

#include "executor/rows/chunks.h"
#include "executor/rows/key_hash.h"
#include "executor/rows/key_types.h"

namespace planstep::engine {
namespace {

constexpr std::size_t bitmapSpanPerRow = 4;
constexpr std::size_t keysPerBloomWord = 4;
constexpr std::size_t leastBloomWords = 512;

/// A key's three bits are in one word, so that a test reads memory once. The hash's low half picks the word.
std::uint64_t bloomBitsOf(std::uint64_t hash) {
    constexpr std::uint64_t one = 1;
    return one << (hash >> 58U) | one << ((hash >> 52U) & 63U) | one << ((hash >> 46U) & 63U);
}

}  // namespace

KeyFilter::KeyFilter(const Column& keys, const KeyBitmap* known, std::size_t rowsToTest, const Resources& resources)
    : type_(keys.type().withNullable(true)),
      ownBitmap_(known != nullptr ? std::nullopt : KeyBitmap::of(keys, resources, bitmapSpanPerRow * rowsToTest)),
      bitmap_(ownBitmap_ ? &*ownBitmap_ : known) {
    if (bitmap_ != nullptr) {
        bytes_ = bitmap_->asBytes();
        return;
    }
    bloomWords_.resize(std::bit_ceil(std::max(leastBloomWords, keys.size() / keysPerBloomWord)));
    inBatches(keys.size(), [&](std::size_t first, std::size_t count) {
        resources.checkStop();
        for (const std::uint64_t hash : hashKeys({{keys.slice(first, count)}, count})) {
            bloomWords_[hash & (bloomWords_.size() - 1)] |= bloomBitsOf(hash);
        }
    });
}

Selection KeyFilter::passingRows(const Column& values) const {
    const Column keys = inKeyType(values, type_);
    Selection rows;
    if (bitmap_ != nullptr) {
        rows = bitmap_->rowsAmongKeys(keys, bytes_);
    } else {
        const std::vector<std::uint64_t> hashes = hashKeys({{keys}, keys.size()});
        rows = rowsWhere(keys.size(), [&, mask = bloomWords_.size() - 1](RowIndex row) {
            return (~bloomWords_[hashes[row] & mask] & bloomBitsOf(hashes[row])) == 0;
        });
    }
    if (keys.validity() != nullptr) {
        std::erase_if(rows, [&](RowIndex row) { return keys.isNull(row); });
    }
    return rows;
}

}  // namespace planstep::engine
