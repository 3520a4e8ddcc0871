#pragma once

#include <optional>
#include <vector>

#include "executor/joins/matcher.h"

namespace planstep::engine {

/// Narrows a probe row's candidates by the comparisons in the join's condition, such as `lo <= x AND x < hi`.
///
/// The build rows are sorted by one of their compared values. For `hi > x`, it keeps the greatest `hi` up to each
/// row, which never falls, so a binary search passes over the rows before the first that can hold. For `lo <= x` it
/// keeps the least `lo` from each row on. The condition itself still decides among the rows between.
class RangeIndex {
public:
    /// Nothing if the condition has no such comparison, the rows are few, or a value of theirs cannot be computed.
    static std::optional<RangeIndex> of(const JoinSpec& spec, const Chunk& rows, const Resources& resources);

    Candidates find(const Batch& probe) const;

private:
    RangeIndex(const JoinSpec& spec, const Chunk& rows, const Resources& resources);

    const std::vector<JoinSpec::Bound>* bounds_;
    /// Without the rows that have a NULL to compare.
    std::vector<RowIndex> order_;
    /// For each bound, its running extreme in that order.
    std::vector<Column> extremes_;
};

}  // namespace planstep::engine
