#pragma once

#include <optional>
#include <vector>

#include <span>
#include "executor/joins/matcher.h"

namespace planstep::engine {

/// Narrows a probe row's candidates by the comparisons in the join's condition, such as `lo <= x AND x < hi`.
///
/// The build rows are sorted by one of their compared values. For `hi > x`, it keeps the greatest `hi` up to each
/// row, which never falls, so a binary search passes over the rows before the first that can hold. For `lo <= x` it
/// keeps the least `lo` from each row on. The condition itself still decides among the rows between.
///
/// One long interval would keep the greatest `hi` high for all rows after it. So the rows lie in layers, by how far
/// their place in the order of another value is from their own. Each branch of an OR has its own layers. If the
/// join has keys too, all this holds among the rows of each key.
class RangeIndex {
public:
    /// The number of each build row's key, or `noRow`. All are 0 for a join without keys.
    struct Keys {
        std::span<const RowIndex> ids;
        std::size_t idLimit = 1;
    };

    /// Nothing if the condition has no such comparisons, the rows are few, or a value of theirs cannot be computed.
    static std::optional<RangeIndex> of(const JoinSpec& spec, const Chunk& rows, const Keys& keys,
                                        const Resources& resources);

    /// For each layer, of which there is at least one.
    std::vector<Candidates> find(const Batch& probe, std::span<const RowIndex> keyIds) const;

private:
    RangeIndex(const JoinSpec& spec, const Chunk& rows, const Keys& keys, const Resources& resources);

    struct Layer {
        std::vector<RowIndex> order;
        /// Where the rows of each key begin in that order, and at last where all end.
        std::vector<RowIndex> keyStarts;
        /// For each bound, its running extreme in that order.
        std::vector<Column> extremes;
        /// For each build row, its place in that order or `noRow`. Only for the sake of later branches.
        std::vector<RowIndex> places;
    };
    using Layers = std::vector<Layer>;

    /// Without the rows that have a NULL to compare.
    static Layers layersFor(const JoinSpec::Bounds& bounds, const Chunk& rows, const Keys& keys,
                            const Resources& resources);

    const std::vector<JoinSpec::Bounds>* branches_;
    /// By branch.
    std::vector<Layers> layers_;
};

}  // namespace planstep::engine
