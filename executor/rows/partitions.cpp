#include "executor/rows/partitions.h"

#include <algorithm>
#include <array>
#include <bit>

#include "executor/rows/key_hash.h"

namespace planstep::engine {

Partitions::Partitions(Resources& resources, int level, std::size_t extraBytesPerRow) : level_(level) {
    for (std::size_t index = 0; index < count; ++index) {
        parts_.emplace_back(resources, extraBytesPerRow);
    }
}

void Partitions::add(const Batch& batch, const Chunk& keys) {
    // From the top, because hash tables use the low half.
    const int shift = 64 - (std::countr_zero(count) * (level_ + 1));
    const std::vector<std::uint64_t> hashes = hashKeys(keys);
    std::array<Selection, count> rows;
    for (Selection& part : rows) {
        part.reserve(hashes.size() / count * 5 / 4);
    }
    for (RowIndex row = 0; row < hashes.size(); ++row) {
        rows[(hashes[row] >> shift) % count].push_back(batch.selection ? (*batch.selection)[row] : row);
    }
    for (std::size_t index = 0; index < count; ++index) {
        if (!rows[index].empty()) {
            parts_[index].add(gather(batch.chunk, rows[index]));
        }
    }
}

void Partitions::keepOnDisk() {
    for (RowBuffer& part : parts_) {
        part.keepOnDisk();
    }
}

bool Partitions::isSpilled() const { return std::ranges::any_of(parts_, &RowBuffer::isSpilled); }

void Partitions::seal() {
    for (RowBuffer& part : parts_) {
        part.seal();
    }
}

}  // namespace planstep::engine
