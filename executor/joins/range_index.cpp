#include "executor/joins/range_index.h"

#include <algorithm>
#include <utility>

#include "core/types/error.h"
#include "executor/rows/chunks.h"
#include "executor/rows/elements.h"
#include "executor/rows/key_types.h"
#include "executor/rows/radix_sort.h"

namespace planstep::engine {
namespace {

/// At each place the greatest of the values up to it, or else the least of those from it on.
template <class T>
Column runningExtreme(const Column& column, std::vector<RowIndex> order, bool isGreatest) {
    const T* values = column.values<T>();
    for (std::size_t step = 1; step < order.size(); ++step) {
        RowIndex& own = order[isGreatest ? step : order.size() - 1 - step];
        const RowIndex before = order[isGreatest ? step - 1 : order.size() - step];
        if (elementPrecedes(values[own], values[before]) == isGreatest) {
            own = before;
        }
    }
    return column.gather(order);
}

template <class T>
void narrowByBound(std::vector<RowRange>& ranges, const Column& probe, const Column& extremes, bool isLower) {
    const T* values = extremes.values<T>();
    for (std::size_t row = 0; row < ranges.size(); ++row) {
        RowRange& range = ranges[row];
        const T& limit = probe.values<T>()[row];
        if (probe.isNull(row)) {
            range = {};
        } else if (isLower) {
            range.begin = range.firstWhereNot([&](RowIndex place) { return elementPrecedes(values[place], limit); });
        } else {
            range.end = range.firstWhereNot([&](RowIndex place) { return !elementPrecedes(limit, values[place]); });
        }
    }
}

}  // namespace

std::optional<RangeIndex> RangeIndex::of(const JoinSpec& spec, const Chunk& rows, const Resources& resources) {
    constexpr std::size_t fewestRows = 16;
    if (spec.bounds.empty() || rows.rows < fewestRows) {
        return std::nullopt;
    }
    try {
        return RangeIndex(spec, rows, resources);
    } catch (const ValueError&) {
        return std::nullopt;  // Another conjunct may keep the condition from that value.
    }
}

RangeIndex::RangeIndex(const JoinSpec& spec, const Chunk& rows, const Resources& resources) : bounds_(&spec.bounds) {
    std::vector<Chunk> parts;
    inBatches(rows.rows, [&](std::size_t first, std::size_t count) {
        resources.checkStop();
        Chunk& part = parts.emplace_back(Chunk{.rows = count});
        for (const JoinSpec::Bound& bound : spec.bounds) {
            part.columns.push_back(inKeyType(bound.build.evaluate({slice(rows, first, count)}), bound.type));
        }
    });
    const Chunk values = concatenate(std::move(parts), resources);
    order_ = sortedOrder(values, ascendingBy({0}), resources);
    for (const Column& column : values.columns) {
        std::erase_if(order_, [&](RowIndex row) { return column.isNull(row); });
    }
    for (std::size_t i = 0; i < spec.bounds.size(); ++i) {
        withElementType(values.columns[i].layout(), [&]<class T>() {
            extremes_.push_back(runningExtreme<T>(values.columns[i], order_, spec.bounds[i].isLower));
        });
    }
}

Candidates RangeIndex::find(const Batch& probe) const {
    std::vector<RowRange> ranges(probe.size(), {0, static_cast<RowIndex>(order_.size())});
    for (std::size_t i = 0; i < bounds_->size(); ++i) {
        const JoinSpec::Bound& bound = (*bounds_)[i];
        Column limits;
        try {
            limits = inKeyType(bound.probe.evaluate(probe), bound.type);
        } catch (const ValueError&) {
            continue;  // The condition raises it again, if it needs that value.
        }
        withElementType(limits.layout(),
                        [&]<class T>() { narrowByBound<T>(ranges, limits, extremes_[i], bound.isLower); });
    }
    return {std::move(ranges), order_};
}

}  // namespace planstep::engine
