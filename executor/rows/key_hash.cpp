#include "executor/rows/key_hash.h"

#include <bit>
#include <cmath>
#include <cstring>

namespace planstep::engine {
namespace {

constexpr std::uint64_t seed = 0x243F6A8885A308D3;
constexpr std::uint64_t nullBits = 0xB7E151628AED2A6B;

/// The two halves of a wide product: every input bit reaches every output bit in one multiplication.
std::uint64_t mix(std::uint64_t bits) {
    const UInt128 product = UInt128{bits} * 0x9E3779B97F4A7C15ULL;
    return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
}

template <class Word>
std::uint64_t load(const char* bytes) {
    Word word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

std::uint64_t bitsOf(std::uint8_t value) { return value; }
std::uint64_t bitsOf(std::int32_t value) { return static_cast<std::uint32_t>(value); }
std::uint64_t bitsOf(std::int64_t value) { return value; }
std::uint64_t bitsOf(Int128 value) {
    return static_cast<std::uint64_t>(value) ^ mix(static_cast<std::uint64_t>(value >> 64));
}
std::uint64_t bitsOf(double value) {
    return value == 0 || std::isnan(value) ? 0 : mix(std::bit_cast<std::uint64_t>(value));
}

/// The last load overlaps the one before, so no loop runs over single bytes.
std::uint64_t bitsOf(std::string_view text) {
    const char* bytes = text.data();
    const std::size_t size = text.size();
    if (size == 0) {
        return 0;
    }
    if (size < 4) {
        return load<std::uint8_t>(bytes) | load<std::uint8_t>(bytes + (size / 2)) << 8U |
               load<std::uint8_t>(bytes + size - 1) << 16U | size << 24U;
    }
    if (size < 8) {
        return mix(size) ^ (load<std::uint32_t>(bytes) | load<std::uint32_t>(bytes + size - 4) << 32U);
    }
    std::uint64_t bits = mix(size);
    for (std::size_t offset = 0; offset + 8 < size; offset += 8) {
        bits = mix(bits ^ load<std::uint64_t>(bytes + offset));
    }
    return mix(bits ^ load<std::uint64_t>(bytes + size - 8));
}

}  // namespace

std::vector<std::uint64_t> hashKeys(const Chunk& keys) {
    std::vector<std::uint64_t> hashes(keys.rows, seed);
    for (const Column& column : keys.columns) {
        withElementType(column.layout(), [&]<class T>() {
            const T* values = column.values<T>();
            const std::uint8_t* validity = column.validity();
            std::uint64_t* out = hashes.data();
            for (std::size_t row = 0, rows = keys.rows; row < rows; ++row) {
                out[row] = mix(out[row] ^ (validity == nullptr || validity[row] != 0 ? bitsOf(values[row]) : nullBits));
            }
        });
    }
    return hashes;
}

}  // namespace planstep::engine
