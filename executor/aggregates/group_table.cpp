#include "executor/aggregates/group_table.h"

#include <utility>

#include <algorithm>
#include "executor/aggregates/equal_rows.h"
#include "executor/aggregates/merging.h"

namespace planstep::engine {

GroupTable::GroupTable(const Aggregation& aggregation, Resources& resources)
    : aggregation_(aggregation), memory_(resources), states_(aggregation) {}

std::vector<RowIndex> GroupTable::numberGroups(const Batch& batch) {
    Chunk keys{.rows = batch.size()};
    for (const int key : aggregation_.keys) {
        keys.columns.push_back(batch.storedColumn(key));
    }
    std::optional<EqualRows> equal = findEqualRows(keys);
    if (!equal) {
        return keys_.insert(keys).ids;
    }
    const std::vector<RowIndex> groups = keys_.insert(gather(keys, equal->firsts)).ids;
    for (RowIndex& set : equal->sets) {
        set = groups[set];
    }
    return std::move(equal->sets);
}

bool GroupTable::add(const Batch& batch) {
    const bool hasKeys = !aggregation_.keys.empty();
    const std::vector<RowIndex> groups = hasKeys ? numberGroups(batch) : std::vector<RowIndex>(batch.size());
    size_ = hasKeys ? keys_.size() : 1;
    oldestGroupMet_ = size_ > fewGroups && !groups.empty() ? std::ranges::min(groups) : 0;
    states_.resize(size_);
    states_.add(batch, groups);
    const std::size_t bytes = keys_.bytes() + states_.bytes();
    const bool fits = !hasKeys || memory_.wouldAllow(bytes);
    memory_.resize(bytes);
    return fits;
}

Batch GroupTable::addToKnownGroups(const Batch& batch) {
    std::vector<RowIndex> groups = keys_.find(flatColumns(batch, aggregation_.keys));
    Selection known;
    Selection unknown;
    for (RowIndex row = 0; row < groups.size(); ++row) {
        (groups[row] == noRow ? unknown : known).push_back(row);
    }
    std::erase(groups, noRow);
    states_.add(narrowed(batch, std::move(known)), groups);
    memory_.resize(keys_.bytes() + states_.bytes());
    return narrowed(batch, std::move(unknown));
}

Chunk GroupTable::withBuffers(std::size_t first, std::size_t count) const {
    return beside(slice(sealedKeys_, first, count), states_.buffers(first, count));
}

Chunk GroupTable::delivered(std::size_t first, std::size_t count) const {
    return beside(slice(sealedKeys_, first, count), states_.delivered(first, count));
}

BoundedAggregator::BoundedAggregator(const Aggregation& aggregation, Resources& resources)
    : aggregation_(aggregation), resources_(resources), table_(std::in_place, aggregation, resources) {}

void BoundedAggregator::add(const Batch& batch) {
    if (!isFull_) {
        isFull_ = !table_->add(batch);
        return;
    }
    const Batch rest = table_->addToKnownGroups(batch);
    if (rest.size() == 0) {
        return;
    }
    if (!overflow_) {
        resources_.remarkOnLimit(
            "the hash table passed its share of the memory limit of %1, so further groups were found by sorting");
        overflow_.emplace(resources_, ascendingBy(aggregation_.keys));
    }
    overflow_->add(dense(rest));
}

void BoundedAggregator::finish(const Output& output) {
    table_->seal();
    inBatches(table_->size(), [&](std::size_t first, std::size_t count) { output({table_->delivered(first, count)}); });
    table_.reset();
    if (overflow_) {
        SortedAggregator sorted(aggregation_);
        for (overflow_->finish(); !overflow_->atEnd();) {
            sorted.add({overflow_->next()}, output);
        }
        sorted.finish(output);
    }
}

}  // namespace planstep::engine
