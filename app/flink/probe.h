#pragma once

#include <functional>
#include <optional>
#include <span>
#include <stop_token>

#include "app/flink/flink_error.h"
#include "app/flink/request.h"

/// Real Flink, through the Java probe. Each call starts a Java process, and has ended it when it returns or throws.
/// They throw `Error` if Flink or Java is missing, `FlinkError` for what fails there, and `Cancelled`.
namespace planstep::flink {

struct Recorded {
    /// Its script is the task's own.
    trace::Trace trace;
    /// Why the trace ends early, if it does.
    std::optional<FlinkError> failure;
};

/// Plans the tasks in one process, and hands over each trace as it arrives.
void record(std::span<const Task> tasks, const FlinkOptions& options,
            const std::function<void(const Task&, Recorded)>& onRecorded, const std::stop_token& stop = {});

/// `onState` gets each of the job's states, such as `RUNNING`. Stopping cancels the job.
ColumnTablePtr run(const Task& task, const FlinkOptions& options,
                   const std::function<void(const std::string&)>& onState, const std::stop_token& stop = {});

}  // namespace planstep::flink
