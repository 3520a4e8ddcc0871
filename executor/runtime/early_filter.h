#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "core/plan/operators/node.h"
#include "executor/rows/key_filter.h"

namespace planstep::engine {

/// One key column of a join's build side. Its filter is made only if a scan turns out to want it.
class BuildKeys {
public:
    /// `bitmap` is the join's own of these keys, or null.
    BuildKeys(Column keys, const KeyBitmap* bitmap) : keys_(std::move(keys)), bitmap_(bitmap) {}

    std::size_t size() const { return keys_.size(); }
    /// Called before the scan's threads start.
    const KeyFilter& filter(std::size_t rowsToTest, const Resources& resources) {
        return filter_ ? *filter_ : filter_.emplace(keys_, bitmap_, rowsToTest, resources);
    }

private:
    Column keys_;
    const KeyBitmap* bitmap_;
    std::optional<KeyFilter> filter_;
};

/// A join's word that a row is of no use to it unless `column` has one of these keys. It travels down the
/// probe side as far as the column does, and the scan that it reaches may drop the other rows.
struct EarlyFilter {
    int column = 0;
    std::shared_ptr<BuildKeys> keys;
    /// Of the nodes that it has passed, all of which get fewer rows if it is applied.
    std::vector<Counters*> passed;
};
using EarlyFilters = std::vector<EarlyFilter>;

/// What filters on the rows of `node` imply for the rows of one of its inputs.
EarlyFilters filtersForInput(const Node& node, std::size_t input, const EarlyFilters& filters);

}  // namespace planstep::engine
