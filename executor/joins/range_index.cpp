#include "executor/joins/range_index.h"

#include <algorithm>
#include <utility>

#include <bit>
#include <numeric>
#include <ranges>
#include "core/types/error.h"
#include "executor/rows/chunks.h"
#include "executor/rows/elements.h"
#include "executor/rows/key_types.h"
#include "executor/rows/radix_sort.h"

namespace planstep::engine {
namespace {

/// At each place the greatest of the values up to it, or else the least of those from it on, within its key.
template <class T>
Column runningExtreme(const Column& column, std::vector<RowIndex> order, std::span<const RowIndex> ids,
                      bool isGreatest) {
    const T* values = column.values<T>();
    for (std::size_t step = 1; step < order.size(); ++step) {
        RowIndex& own = order[isGreatest ? step : order.size() - 1 - step];
        const RowIndex before = order[isGreatest ? step - 1 : order.size() - step];
        if (ids[own] == ids[before] && elementPrecedes(values[own], values[before]) == isGreatest) {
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

std::vector<std::uint8_t> layerAtEachPlace(const JoinSpec::Bounds& bounds, const Chunk& values,
                                           const std::vector<RowIndex>& order, const Resources& resources) {
    std::vector<std::uint8_t> layers(order.size());
    for (std::size_t i = 1; i < bounds.size(); ++i) {
        const std::vector<RowIndex> places =
            sortedOrder(gather({{values.columns.back(), values.columns[i]}}, order), ascendingBy({0, 1}), resources);
        for (RowIndex rank = 0; rank < places.size(); ++rank) {
            const std::int64_t reach = (std::int64_t{rank} - places[rank]) * (bounds[i].isLower ? 1 : -1);
            // The first layer takes those below 32, and each other reaches eight times as far as the last.
            const auto eighths = static_cast<std::uint64_t>(std::max<std::int64_t>(reach / 8, 0));
            layers[places[rank]] = std::max<std::uint8_t>(layers[places[rank]], std::bit_width(eighths) / 3);
        }
    }
    return layers;
}

}  // namespace

std::optional<RangeIndex> RangeIndex::of(const JoinSpec& spec, const Chunk& rows, const Keys& keys,
                                         const Resources& resources) {
    constexpr std::size_t fewestRows = 16;
    if (spec.branches.empty() || rows.rows < fewestRows) {
        return std::nullopt;
    }
    try {
        return RangeIndex(spec, rows, keys, resources);
    } catch (const ValueError&) {
        return std::nullopt;  // Another conjunct may keep the condition from that value.
    }
}

RangeIndex::RangeIndex(const JoinSpec& spec, const Chunk& rows, const Keys& keys, const Resources& resources)
    : branches_(&spec.branches) {
    for (const JoinSpec::Bounds& bounds : spec.branches) {
        layers_.push_back(layersFor(bounds, rows, keys, resources));
    }
    for (Layer& layer : std::views::join(std::span(layers_).first(layers_.size() - 1))) {
        layer.places.assign(rows.rows, noRow);
        for (RowIndex place = 0; place < layer.order.size(); ++place) {
            layer.places[layer.order[place]] = place;
        }
    }
}

RangeIndex::Layers RangeIndex::layersFor(const JoinSpec::Bounds& bounds, const Chunk& rows, const Keys& keys,
                                         const Resources& resources) {
    std::vector<Chunk> parts;
    inBatches(rows.rows, [&](std::size_t first, std::size_t count) {
        resources.checkStop();
        Chunk& part = parts.emplace_back(Chunk{.rows = count});
        for (const JoinSpec::Bound& bound : bounds) {
            part.columns.push_back(inKeyType(bound.build.evaluate({slice(rows, first, count)}), bound.type));
        }
    });
    const Chunk values = beside(concatenate(std::move(parts), resources), {{indexColumn(keys.ids)}});
    std::vector<RowIndex> order = sortedOrder(values, ascendingBy({static_cast<int>(bounds.size()), 0}), resources);
    std::erase_if(order, [&](RowIndex row) { return keys.ids[row] == noRow; });
    for (const Column& column : values.columns) {
        std::erase_if(order, [&](RowIndex row) { return column.isNull(row); });
    }
    const std::vector<std::uint8_t> layerAt = layerAtEachPlace(bounds, values, order, resources);
    Layers layers(layerAt.empty() ? 1 : std::ranges::max(layerAt) + 1);
    for (std::size_t place = 0; place < order.size(); ++place) {
        layers[layerAt[place]].order.push_back(order[place]);
    }
    std::erase_if(layers, [&](const Layer& layer) { return layer.order.empty() && !order.empty(); });
    for (Layer& layer : layers) {
        layer.keyStarts.resize(keys.idLimit + 1);
        for (const RowIndex row : layer.order) {
            ++layer.keyStarts[keys.ids[row] + 1];
        }
        std::partial_sum(layer.keyStarts.begin(), layer.keyStarts.end(), layer.keyStarts.begin());
        for (std::size_t i = 0; i < bounds.size(); ++i) {
            withElementType(values.columns[i].layout(), [&]<class T>() {
                layer.extremes.push_back(
                    runningExtreme<T>(values.columns[i], layer.order, keys.ids, bounds[i].isLower));
            });
        }
    }
    return layers;
}

std::vector<Candidates> RangeIndex::find(const Batch& probe, std::span<const RowIndex> keyIds) const {
    std::vector<Candidates> found;
    // They point at one another.
    found.reserve(std::ranges::distance(std::views::join(layers_)));
    for (std::size_t branch = 0; branch < layers_.size(); ++branch) {
        const std::span<const Candidates> earlier(found);
        for (const Layer& layer : layers_[branch]) {
            found.push_back({.ranges = rangesOfKeys(keyIds, layer.keyStarts),
                             .order = layer.order,
                             .places = layer.places,
                             .earlier = earlier});
        }
        for (std::size_t i = 0; i < (*branches_)[branch].size(); ++i) {
            const JoinSpec::Bound& bound = (*branches_)[branch][i];
            Column limits;
            try {
                limits = inKeyType(bound.probe.evaluate(probe), bound.type);
            } catch (const ValueError&) {
                continue;  // The condition raises it again, if it needs that value.
            }
            for (std::size_t layer = 0; layer < layers_[branch].size(); ++layer) {
                withElementType(limits.layout(), [&]<class T>() {
                    narrowByBound<T>(found[earlier.size() + layer].ranges, limits, layers_[branch][layer].extremes[i],
                                     bound.isLower);
                });
            }
        }
    }
    return found;
}

}  // namespace planstep::engine
