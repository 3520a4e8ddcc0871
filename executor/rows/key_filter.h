#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "executor/batch.h"
#include "executor/rows/key_bitmap.h"

namespace planstep::engine {

/// Tells quickly that a value is not among some keys. It is exact for integers that lie close together,
/// and otherwise a Bloom filter, which lets about one stranger in a hundred pass.
class KeyFilter {
public:
    /// `keys` is flat. The more rows there are to test, the larger a bitmap pays. `known` is their bitmap, which must
    /// outlive this, or null.
    KeyFilter(const Column& keys, const KeyBitmap* known, std::size_t rowsToTest, const Resources& resources);
    KeyFilter(const KeyFilter&) = delete;
    KeyFilter& operator=(const KeyFilter&) = delete;

    /// The rows that may have one of the keys. `values` is flat, and its type casts to the keys' without loss.
    Selection passingRows(const Column& values) const;

private:
    DataType type_;
    std::optional<KeyBitmap> ownBitmap_;
    const KeyBitmap* bitmap_;
    std::vector<std::uint8_t> bytes_;
    std::vector<std::uint64_t> bloomWords_;
};

}  // namespace planstep::engine
