#pragma once

#include <atomic>
#include <cstddef>
#include <vector>

#include "executor/runtime/task.h"

namespace planstep::engine {

/// Applies to a scan those early filters that are worth their cost. It chooses them on a sample before the
/// scan starts, so a plan's row counts are the same on every run.
class ScanFilter {
public:
    /// `columns` are the table's columns that the scan delivers.
    ScanFilter(Task& task, const ColumnTable& table, const std::vector<int>& columns);

    /// Gives a batch without a selection one, if a filter drops rows. Thread-safe.
    void apply(Batch& batch);
    /// Notes in the scan's counters what was dropped.
    void report() const;

private:
    struct Test {
        int column = 0;
        const KeyFilter* filter = nullptr;
        std::size_t passingSamples = 0;
    };

    Counters& counters_;
    /// The strictest first.
    std::vector<Test> tests_;
    std::atomic<std::size_t> droppedRows_ = 0;
};

}  // namespace planstep::engine
