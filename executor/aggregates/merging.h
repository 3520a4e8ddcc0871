#pragma once

#include <cstddef>

#include "executor/aggregates/aggregation.h"
#include "executor/rows/partitions.h"

/// Completing groups that were aggregated in parts.
namespace planstep::engine {

/// Up to this many partial groups are merged on one thread, which keeps them in order.
inline constexpr std::size_t fewGroups = 32'768;

/// So many rows are divided at once, which leaves each partition a chunk of a useful size.
inline constexpr std::size_t rowsToDivide = Partitions::count * batchRows / 2;

/// Completes the groups of each partition on one thread.
void aggregatePartitions(Task& task, const Aggregation& aggregation, Partitions& partitions, const Consumer& consumer);

/// The buffers of a local aggregate hold each group about once for each thread. Tables for the threads
/// would merge next to nothing, so many rows go straight to partitions.
void mergeBuffers(Task& task, const Aggregation& aggregation, const Feed& feed, const Consumer& consumer);

}  // namespace planstep::engine
