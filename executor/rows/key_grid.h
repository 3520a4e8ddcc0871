#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "executor/batch.h"

namespace planstep::engine {

/// Some keys' elements in one column, wherever they are kept.
struct KeyElements {
    Layout layout = Layout::Byte;
    const void* values = nullptr;
    const std::uint8_t* validity = nullptr;
    std::size_t count = 0;
};
using KeyColumns = std::span<const KeyElements>;

/// An array with a cell for each possible key, for keys made of whole numbers that lie close together. Finding a
/// cell takes no hash and no comparison.
class KeyGrid {
public:
    static bool suits(const Chunk& keys);

    /// With empty cells for the keys of both, and for more like those that `added` has beyond `known`. Nothing if that
    /// takes more than `mostCells`.
    static std::optional<KeyGrid> around(KeyColumns known, KeyColumns added, std::size_t mostCells);

    /// For each key, its cell. All that lie outside get `outside()`, whose cell stays empty.
    std::vector<RowIndex> cellsOf(KeyColumns keys) const;
    RowIndex outside() const { return static_cast<RowIndex>(cells_.size() - 1); }

    /// A key's number, or `noRow`.
    std::span<RowIndex> cells() { return cells_; }
    std::span<const RowIndex> cells() const { return cells_; }

private:
    /// NULL has the place after the numbers.
    struct Axis {
        std::int64_t lowest = 0;
        RowIndex numbers = 0;
    };

    std::vector<Axis> axes_;
    std::vector<RowIndex> cells_;
};

}  // namespace planstep::engine
