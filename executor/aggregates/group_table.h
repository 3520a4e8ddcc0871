#pragma once

#include <cstddef>
#include <optional>

#include "executor/aggregates/aggregation.h"
#include "executor/rows/sorter.h"

namespace planstep::engine {

/// Groups in a hash table, numbered in the order of their first rows.
class GroupTable {
public:
    GroupTable(const Aggregation& aggregation, Resources& resources);

    std::size_t size() const { return size_; }

    /// Returns whether the table still fits its share of the budget.
    bool add(const Batch& batch);
    /// The first of the groups that the last batch had a row for; 0 while they are few.
    std::size_t oldestGroupMet() const { return oldestGroupMet_; }
    /// Adds the rows of the groups that it has, and returns the others.
    Batch addToKnownGroups(const Batch& batch);

    /// Ends the adding. After it, any number of threads may read the groups.
    void seal() { sealedKeys_ = keys_.takeKeys(); }
    Chunk withBuffers(std::size_t first, std::size_t count) const;
    Chunk delivered(std::size_t first, std::size_t count) const;

private:
    std::vector<RowIndex> numberGroups(const Batch& batch);

    const Aggregation& aggregation_;
    Reservation memory_;
    KeyTable keys_;
    Chunk sealedKeys_;
    GroupStates states_;
    std::size_t size_ = 0;
    std::size_t oldestGroupMet_ = 0;
};

/// Aggregates on one thread, within the budget: once the table is full, the rows of further groups
/// are sorted instead. Each group sees its rows in their order.
class BoundedAggregator {
public:
    BoundedAggregator(const Aggregation& aggregation, Resources& resources);

    void add(const Batch& batch);
    void finish(const Output& output);

private:
    const Aggregation& aggregation_;
    Resources& resources_;
    std::optional<GroupTable> table_;
    bool isFull_ = false;
    std::optional<Sorter> overflow_;
};

}  // namespace planstep::engine
