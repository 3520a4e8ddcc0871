#include "executor/expressions/kernel.h"

#include <array>
#include <bit>
#include <cstring>
#include <numeric>

namespace planstep::kernels {
namespace {

constexpr std::size_t stride = sizeof(std::uint64_t);

/// For each value of a byte, the places of its set bits, and then zeros.
constexpr auto setBits = [] {
    std::array<std::array<RowIndex, stride>, 256> places{};
    for (unsigned byte = 0; byte < places.size(); ++byte) {
        for (unsigned rest = byte, count = 0; rest != 0; rest &= rest - 1) {
            places[byte][count++] = std::countr_zero(rest);
        }
    }
    return places;
}();

/// The rows whose bytes are 1 in both arrays. It takes eight rows at a time and no branch, whose outcome the
/// processor could not guess.
Selection rowsSetInBoth(const std::uint8_t* a, const std::uint8_t* b, std::size_t count) {
    static_assert(std::endian::native == std::endian::little);
    Selection rows(count);
    RowIndex* next = rows.data();
    RowIndex row = 0;
    for (; row + stride <= count; row += stride) {
        std::uint64_t inA = 0;
        std::uint64_t inB = 0;
        std::memcpy(&inA, a + row, stride);
        std::memcpy(&inB, b + row, stride);
        // The multiplications gather the lowest bits of the bytes, and add them up.
        const std::uint64_t set = inA & inB & 0x0101'0101'0101'0101;
        const std::array<RowIndex, stride> places = setBits[(set * 0x0102'0408'1020'4080) >> 56U];
        for (std::size_t i = 0; i < stride; ++i) {
            next[i] = places[i] + row;
        }
        next += (set * 0x0101'0101'0101'0101) >> 56U;
    }
    for (; row < count; ++row) {
        *next = row;
        next += a[row] & b[row];
    }
    rows.resize(next - rows.data());
    return rows;
}

}  // namespace

Rows::Rows(const Batch& batch, Draws& draws)
    : chunk_(&batch.chunk),
      draws_(&draws),
      positions_(std::shared_ptr<void>(), batch.selection ? &*batch.selection : nullptr) {}

Column Rows::storedColumn(std::size_t index) const {
    const Column& whole = chunk_->columns[index];
    return size() == chunk_->rows ? whole : whole.gather(*positions_);
}

Rows Rows::subset(const Selection& chosen) const {
    Rows part = *this;
    if (chosen.size() < size()) {
        part.positions_ = std::make_shared<const Selection>(positionsInChunk(chosen));
    }
    return part;
}

Selection Rows::positionsInChunk(Selection chosen) const {
    return positions_ ? picked(*positions_, std::move(chosen)) : std::move(chosen);
}

Selection Kernel::trueRows(const Column& condition) {
    const auto* values = condition.values<std::uint8_t>();
    if (condition.isConstant()) {
        return allRows(!condition.isNull(0) && values[0] != 0 ? condition.size() : 0);
    }
    return rowsSetInBoth(values, condition.validity() != nullptr ? condition.validity() : values, condition.size());
}

Selection allRows(std::size_t count) {
    static constexpr auto ofBatch = [] {
        std::array<RowIndex, batchRows> rows{};
        std::iota(rows.begin(), rows.end(), RowIndex{0});
        return rows;
    }();
    const std::size_t copied = std::min(count, batchRows);
    Selection rows(ofBatch.data(), ofBatch.data() + copied);
    rows.resize(count);
    std::iota(rows.data() + copied, rows.data() + count, static_cast<RowIndex>(copied));
    return rows;
}

Selection picked(const Selection& rows, Selection chosen) {
    const bool isIdentity = rows.empty() || rows.back() + 1 == rows.size();
    if (!isIdentity) {
        for (RowIndex& place : chosen) {
            place = rows[place];
        }
    }
    return chosen;
}

Selection unpicked(const Selection& rows, const Selection& chosen) {
    std::vector<std::uint8_t> stays(rows.size(), 1);
    for (const RowIndex place : chosen) {
        stays[place] = 0;
    }
    return picked(rows, rowsSetInBoth(stays.data(), stays.data(), stays.size()));
}

}  // namespace planstep::kernels
