#include "executor/rows/key_hash.h"

#include <bit>
#include <cmath>

#include <algorithm>
#include <span>
#include "core/storage/columns/text_hash.h"

namespace planstep::engine {
namespace {

constexpr std::uint64_t seed = 0x243F6A8885A308D3;
constexpr std::uint64_t nullBits = 0xB7E151628AED2A6B;

std::uint64_t bitsOf(std::uint8_t value) { return value; }
std::uint64_t bitsOf(std::int32_t value) { return static_cast<std::uint32_t>(value); }
std::uint64_t bitsOf(std::int64_t value) { return value; }
std::uint64_t bitsOf(Int128 value) {
    return static_cast<std::uint64_t>(value) ^ mixBits(static_cast<std::uint64_t>(value >> 64));
}
std::uint64_t bitsOf(double value) {
    return value == 0 || std::isnan(value) ? 0 : mixBits(std::bit_cast<std::uint64_t>(value));
}
std::uint64_t bitsOf(std::string_view text) { return hashText(text); }

/// Adds the hash of each of the first elements, times `weight`.
void addHashes(const Column& column, std::uint64_t weight, std::span<std::uint64_t> out) {
    withElementType(column.layout(), [&]<class T>() {
        const T* values = column.values<T>();
        const std::uint8_t* validity = column.validity();
        for (std::size_t row = 0; row < out.size(); ++row) {
            out[row] +=
                weight * mixBits(seed ^ (validity == nullptr || validity[row] != 0 ? bitsOf(values[row]) : nullBits));
        }
    });
}

}  // namespace

/// A weighted sum, so that a constant or an entry of a dictionary is hashed only once.
std::vector<std::uint64_t> hashKeys(const Chunk& keys) {
    std::vector<std::uint64_t> hashes(keys.rows);
    std::uint64_t ofConstants = 0;
    std::uint64_t weight = 1;
    for (const Column& column : keys.columns) {
        if (column.isConstant() && keys.rows > 0) {
            addHashes(column, weight, {&ofConstants, 1});
        } else if (column.isEncoded()) {
            std::vector<std::uint64_t> entries(column.dictionary().size());
            addHashes(column.dictionary(), weight, entries);
            std::ranges::transform(hashes, std::span(column.codes(), keys.rows), hashes.begin(),
                                   [&](std::uint64_t hash, std::uint8_t code) { return hash + entries[code]; });
        } else {
            addHashes(column, weight, hashes);
        }
        weight *= 0xD6E8FEB86659FD93;
    }
    if (ofConstants != 0) {
        std::ranges::for_each(hashes, [=](std::uint64_t& hash) { hash += ofConstants; });
    }
    return hashes;
}

}  // namespace planstep::engine
