#include "executor/windows/frames.h"

#include <algorithm>
#include <utility>

#include "core/types/error.h"
#include "core/types/time/date_time.h"
#include "executor/rows/elements.h"
#include "executor/rows/ordering.h"

namespace planstep::engine {
namespace {

using Edge = WindowFrame::Edge;

enum class Boundary : std::uint8_t { Start, End };

struct RowInWindow {
    RowIndex row = 0;
    RowRange partition;
    RowRange peers;
};

std::vector<RowRange> groupsOf(const Chunk& rows, const Collation& keys) {
    // Sorted rows that end as they begin are all alike.
    const bool isOneGroup = std::is_eq(compareRows({rows, 0}, lastRowOf(rows), keys));
    const Selection starts = isOneGroup ? Selection{0} : groupStarts(rows, keys);
    std::vector<RowRange> groups(starts.size());
    for (std::size_t i = 0; i < starts.size(); ++i) {
        groups[i] = {starts[i], i + 1 < starts.size() ? starts[i + 1] : static_cast<RowIndex>(rows.rows)};
    }
    return groups;
}

std::vector<RowRange> groupOfEachRow(std::span<const RowRange> groups) {
    std::vector<RowRange> ofRows(groups.back().end);
    for (const RowRange group : groups) {
        std::fill_n(ofRows.begin() + group.begin, group.size(), group);
    }
    return ofRows;
}

/// A RANGE frame's distance in the elements of its exact order key, rounded into the frame.
Int128 distanceInElements(const Decimal& distance, const DataType& key, Boundary boundary) {
    const int shift = (key.isDateTime() ? 3 : key.scale) - distance.scale;
    const Int128 divisor = key.id == TypeId::Date ? microsPerDay : powerOfTen(std::max(-shift, 0));
    Int128 scaled = 0;
    if (__builtin_mul_overflow(distance.unscaled, powerOfTen(std::max(shift, 0)), &scaled)) {
        throw ValueError(say("the distance of a RANGE frame is out of range for %1", sqlName(key)));
    }
    return boundary == Boundary::Start ? -floorDivide(-scaled, divisor) : floorDivide(scaled, divisor);
}

/// Where the rows end whose key comes before `row`'s moved by `distance`; for an end, also those at it.
template <class T>
RowIndex findByKey(const WindowRows& input, const RowInWindow& at, const Decimal& distance, Boundary boundary) {
    using Wide = std::conditional_t<std::is_same_v<T, double>, double, Int128>;
    const SortOrder order = input.order().front().order;
    const Column& key = input.rows().columns[input.order().front().column];
    const Wide step = key.type().isApproximate()
                          ? static_cast<Wide>(distance.toDouble())
                          : static_cast<Wide>(distanceInElements(distance, key.type(), boundary));
    const Wide target = Wide{key.values<T>()[at.row]} + (order.descending ? -step : step);
    return at.partition.firstWhereNot([&](RowIndex other) {
        if (key.isNull(other)) {
            return order.nullsFirst;
        }
        const Wide value = key.values<T>()[other];
        return sameElement(value, target) ? boundary == Boundary::End
                                          : elementPrecedes(value, target) != order.descending;
    });
}

RowIndex findBoundary(const WindowRows& input, const RowInWindow& at, const WindowFrame& frame, Boundary boundary) {
    const WindowFrame::End& end = boundary == Boundary::Start ? frame.start : frame.end;
    const auto [row, partition, peers] = at;
    if (end.edge == Edge::UnboundedPreceding || end.edge == Edge::UnboundedFollowing) {
        return end.edge == Edge::UnboundedPreceding ? partition.begin : partition.end;
    }
    const int direction = end.edge == Edge::CurrentRow ? 0 : end.edge == Edge::Preceding ? -1 : 1;
    const Decimal distance{direction * end.distance.unscaled, end.distance.scale};
    if (frame.countsRows) {
        const Int128 place = row + distance.unscaled + (boundary == Boundary::End ? 1 : 0);
        return static_cast<RowIndex>(std::clamp<Int128>(place, partition.begin, partition.end));
    }
    const Column* key = input.order().empty() ? nullptr : &input.rows().columns[input.order().front().column];
    if (distance.unscaled == 0 || key == nullptr || key->isNull(row)) {
        return boundary == Boundary::Start ? peers.begin : peers.end;
    }
    return withElementType(key->layout(), [&]<class T>() -> RowIndex {
        if constexpr (std::is_same_v<T, std::string_view>) {
            throw Error(say("a RANGE frame with a distance needs a number, date or time to order by, not %1",
                            sqlName(key->type())));
        } else {
            return findByKey<T>(input, at, distance, boundary);
        }
    });
}

}  // namespace

Collation sortKeysOf(const Window& window) {
    Collation keys = ascendingBy(window.partition);
    keys.insert(keys.end(), window.order.begin(), window.order.end());
    return keys;
}

WindowRows::WindowRows(Chunk sorted, const Window& window)
    : rows_(std::move(sorted)), window_(window), partitions_(groupsOf(rows_, ascendingBy(window.partition))) {}

std::span<const RowRange> WindowRows::partitionOfRows() const {
    if (partitionOfRows_.empty()) {
        partitionOfRows_ = groupOfEachRow(partitions_);
    }
    return partitionOfRows_;
}

std::span<const RowRange> WindowRows::peersOfRows() const {
    if (peersOfRows_.empty()) {
        peersOfRows_ = groupOfEachRow(groupsOf(rows_, sortKeysOf(window_)));
    }
    return peersOfRows_;
}

bool isWholePartition(const WindowFrame& frame) {
    return frame.start.edge == Edge::UnboundedPreceding && frame.end.edge == Edge::UnboundedFollowing;
}

std::vector<RowRange> framesOf(const WindowRows& input, const WindowFrame& frame, const Resources& resources) {
    const std::span partitions = input.partitionOfRows();
    const std::span peers = frame.countsRows || isWholePartition(frame) ? partitions : input.peersOfRows();
    std::vector<RowRange> frames(input.rows().rows);
    resources.parallelStretches(frames.size(), [&](std::size_t first, std::size_t count) {
        for (auto row = static_cast<RowIndex>(first); row < first + count; ++row) {
            const RowInWindow at{row, partitions[row], peers[row]};
            const RowIndex begin = findBoundary(input, at, frame, Boundary::Start);
            frames[row] = {begin, std::max(begin, findBoundary(input, at, frame, Boundary::End))};
        }
    });
    return frames;
}

}  // namespace planstep::engine
