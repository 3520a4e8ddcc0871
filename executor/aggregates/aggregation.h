#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "executor/aggregates/call_state.h"
#include "executor/runtime/task.h"

namespace planstep::engine {

/// What an aggregate computes. It delivers the keys, then each call's result or buffers.
struct Aggregation {
    std::vector<int> keys;
    std::vector<AggregateCall> calls;
    /// The input has each call's buffers, after as many columns as there are keys.
    bool readsBuffers = false;
    bool deliversBuffers = false;

    /// Whether threads can aggregate apart and merge in any order.
    bool isParallel() const;
    /// The aggregation that completes this one from its keys and buffers.
    Aggregation merging() const;
};

/// The states of all calls, for groups that the caller numbers.
class GroupStates {
public:
    explicit GroupStates(const Aggregation& aggregation);

    void resize(std::size_t groups);
    void add(const Batch& batch, Groups groups);

    Chunk results(std::size_t first, std::size_t count) const;
    Chunk buffers(std::size_t first, std::size_t count) const;
    /// Whichever of the two the aggregation delivers.
    Chunk delivered(std::size_t first, std::size_t count) const;

    std::size_t bytes() const;

private:
    const Aggregation* aggregation_;
    std::vector<CallState> calls_;
};

/// Aggregates rows that come with equal keys together, and keeps their order.
class SortedAggregator {
public:
    explicit SortedAggregator(const Aggregation& aggregation) : aggregation_(aggregation), states_(aggregation) {}

    void add(const Batch& batch, const Output& output);
    void finish(const Output& output);

private:
    const Aggregation& aggregation_;
    GroupStates states_;
    /// The keys of the one group that more rows may join; it has no row at first.
    Chunk openKeys_;
};

/// Runs the input of an aggregate into a consumer.
using Feed = std::function<void(Delivery, const Consumer&)>;

/// Delivers nothing for an empty input, even without keys. Groups that fit in memory come in the order
/// of their first rows, unless they are many and come from several threads.
void aggregateByHash(Task& task, const Aggregation& aggregation, const Feed& feed, const Consumer& consumer);

}  // namespace planstep::engine
