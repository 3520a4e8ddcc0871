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

    /// How many batches of rows leave about one, so that the operators above get no trickle of tiny ones.
    std::size_t batchesAtOnce() const;
    /// Emits the rows that pass. Thread-safe.
    void emit(Batch rows, Lane lane);
    /// Notes in the scan's counters what was dropped.
    void report() const;

private:
    struct Test {
        int column = 0;
        const KeyFilter* filter = nullptr;
        /// The share of the sample.
        double passing = 0;
    };

    Task& task_;
    /// The strictest first.
    std::vector<Test> tests_;
    std::atomic<std::size_t> droppedRows_ = 0;
};

}  // namespace planstep::engine
