#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "core/plan/plan_walk.h"
#include "core/types/message.h"

namespace planstep {

/// What one node did in a run.
struct NodeCounters {
    std::uint64_t rows = 0;
    /// In the node itself, summed over threads.
    double milliseconds = 0;
    std::uint64_t peakMemoryBytes = 0;
    std::uint64_t spilledBytes = 0;
    /// What a cluster would send through an Exchange.
    std::uint64_t exchangedBytes = 0;
    /// A join above had rows dropped early, so `rows` is fewer than the node stands for, and says nothing of its
    /// estimate.
    bool isFilteredEarly = false;
    /// Rows of a stream that it dropped for coming after the watermark.
    std::uint64_t lateRows = 0;
    /// What it did beyond its name, such as spilling or filtering a scan early.
    std::vector<Message> remarks;
};

/// By each node's place in the plan that ran.
using RunProfile = std::map<Path, NodeCounters>;

inline std::uint64_t lateRowsIn(const RunProfile& profile) {
    std::uint64_t rows = 0;
    for (const auto& [path, counters] : profile) {
        rows += counters.lateRows;
    }
    return rows;
}

/// How many times the estimate was too high or too low; at least 1.
double misestimateFactor(double estimatedRows, double actualRows);
inline constexpr double largeMisestimate = 10;

}  // namespace planstep
