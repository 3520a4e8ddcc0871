#include "executor/rows/key_grid.h"

#include <algorithm>
#include <limits>

namespace planstep::engine {
namespace {

template <class Body>
void withNumbers(const KeyElements& column, const Body& body) {
    if (column.layout == Layout::Int64) {
        body(static_cast<const std::int64_t*>(column.values));
    } else if (column.layout == Layout::Int32) {
        body(static_cast<const std::int32_t*>(column.values));
    } else {
        body(static_cast<const std::uint8_t*>(column.values));
    }
}

struct Reach {
    std::int64_t lowest = std::numeric_limits<std::int64_t>::max();
    std::int64_t highest = std::numeric_limits<std::int64_t>::min();
};

Reach reachOf(const KeyElements& column) {
    Reach reach;
    withNumbers(column, [&](const auto* values) {
        for (std::size_t row = 0; row < column.count; ++row) {
            if (column.validity == nullptr || column.validity[row] != 0) {
                reach = {std::min<std::int64_t>(reach.lowest, values[row]),
                         std::max<std::int64_t>(reach.highest, values[row])};
            }
        }
    });
    return reach;
}

}  // namespace

bool KeyGrid::suits(const Chunk& keys) {
    return !keys.columns.empty() && std::ranges::all_of(keys.columns, [](const Column& column) {
        return column.layout() == Layout::Int32 || column.layout() == Layout::Int64 || column.layout() == Layout::Byte;
    });
}

std::optional<KeyGrid> KeyGrid::around(KeyColumns known, KeyColumns added, std::size_t mostCells) {
    const Int128 limit = std::min<std::size_t>(mostCells, noRow / 2);
    KeyGrid grid;
    Int128 cells = 1;
    for (std::size_t column = 0; column < added.size(); ++column) {
        const Reach now = reachOf(added[column]);
        if (Int128{now.highest} - now.lowest > limit) {
            return std::nullopt;
        }
        const Reach before = known.empty() ? Reach() : reachOf(known[column]);
        Int128 lowest = std::min(before.lowest, now.lowest);
        Int128 highest = std::max(before.highest, now.highest);
        if (lowest > highest) {
            lowest = highest = 0;
        }
        // Keys that go on rising then make the grid anew only a few times.
        const Int128 width = highest - lowest + 1;
        const bool hadKeys = before.lowest <= before.highest;
        lowest -= hadKeys && now.lowest < before.lowest ? width / 2 : width / 16;
        highest += hadKeys && now.highest > before.highest ? width / 2 : width / 16;
        lowest = std::max<Int128>(lowest, std::numeric_limits<std::int64_t>::min());
        highest = std::min<Int128>(highest, std::numeric_limits<std::int64_t>::max());
        cells *= highest - lowest + 2;
        if (cells > limit) {
            return std::nullopt;
        }
        grid.axes_.push_back({static_cast<std::int64_t>(lowest), static_cast<RowIndex>(highest - lowest + 1)});
    }
    grid.cells_.assign(static_cast<std::size_t>(cells) + 1, noRow);
    return grid;
}

std::vector<RowIndex> KeyGrid::cellsOf(KeyColumns keys) const {
    std::vector<RowIndex> cells(keys.front().count);
    for (std::size_t column = 0; column < axes_.size(); ++column) {
        withNumbers(keys[column], [out = std::span(cells), axis = axes_[column], valid = keys[column].validity,
                                   outside = std::uint64_t{outside()}](const auto* values) {
            for (std::size_t row = 0; row < out.size(); ++row) {
                const std::uint64_t offset =
                    static_cast<std::uint64_t>(std::int64_t{values[row]}) - static_cast<std::uint64_t>(axis.lowest);
                const std::uint64_t ofNumber = offset < axis.numbers ? offset : outside;
                const std::uint64_t place = valid == nullptr || valid[row] != 0 ? ofNumber : axis.numbers;
                out[row] =
                    static_cast<RowIndex>(std::min((out[row] * (axis.numbers + std::uint64_t{1})) + place, outside));
            }
        });
    }
    return cells;
}

}  // namespace planstep::engine
