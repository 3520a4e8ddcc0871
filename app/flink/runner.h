#pragma once

#include <functional>
#include <string>

#include "app/flink/conversation.h"

namespace planstep::flink {

struct RunListener {
    /// For each of the job's states, such as `RUNNING`.
    std::function<void(const std::string&)> onState;
    std::function<void(const trace::Notice&)> onNotice;
    /// For the changes of a query without an end, as they come. The first column is `op`: `+I`, `-U`, `+U` or `-D`.
    std::function<void(const ColumnTable&)> onChanges;
};

struct RunResult {
    /// Null for a statement without a result, and if the listener got changes instead.
    ColumnTablePtr rows;
    /// The job was cancelled after `FlinkOptions::maxChanges`.
    bool wasCut = false;
    /// With `FlinkOptions::keepsChanges`.
    std::optional<Changelog> changes;
};

/// Runs tasks one after another, in one process that starts with the first. Stopping cancels the job.
/// Throws `Error` if Flink or Java is missing, `FlinkError` for what fails there, and `Cancelled`.
class Runner {
public:
    Runner(FlinkOptions options, JobToken stop);

    RunResult run(const Task& task, const RunListener& listener);

private:
    FlinkOptions options_;
    JobToken stop_;
    Conversation probe_;
};

}  // namespace planstep::flink
