#pragma once

#include "executor/joins/matcher.h"
#include "executor/runtime/run_log.h"

namespace planstep::engine {

/// Tells a recorded run what a join of the batch engine does. The join calls it where it does each thing.
class JoinReport {
public:
    JoinReport(OperatorLog& log, const JoinSpec& spec);

    /// A row is kept for the probe side to meet.
    void built(const Batch& rows);
    /// `counters` are the join's.
    void buildEnded(const CounterTree* counters, std::size_t rows);
    /// A row goes into that run of its side's sorter.
    void sorted(Side side, const Batch& rows, std::size_t run);
    /// The merge has moved on by so many rows of the build side.
    void blockPassed(std::size_t rows) { buildRowsPassed_ += rows; }
    /// One probe row meets its candidates among `build`.
    void probed(const Batch& probe, const Candidates& candidates, const Chunk& build);
    /// Of those, `tried` were put to the rest of the condition, and the positions `kept` among them passed.
    void tried(const Chunk& build, std::span<const RowIndex> tried, const Selection& kept);
    void requested(const Chunk& key, std::size_t rowsFound);

private:
    std::string noteKey(Side side, const Batch& row);
    /// Replaces all rows of a table that shows only the latest probe row's work.
    void show(int table, std::vector<std::string> rows);

    OperatorLog& log_;
    const JoinSpec& spec_;
    NodeKind algorithm_;
    Fields keyFields_;
    std::map<int, std::vector<std::string>> shown_;
    std::int64_t buildRowsPassed_ = 0;
    std::int64_t probeRows_ = 0;
};

/// If the task is recorded, gives `spec` a report, which must live as long as the join runs.
std::unique_ptr<JoinReport> attachReport(const Task& task, JoinSpec& spec);

}  // namespace planstep::engine
