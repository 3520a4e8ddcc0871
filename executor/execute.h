#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <functional>
#include <optional>

#include "core/catalog/settings.h"
#include "core/catalog/table.h"
#include "core/plan/operators/node.h"
#include "core/storage/changes/changelog.h"
#include "core/trace/run_profile.h"
#include "core/trace/runs/run_record.h"
#include "core/types/job_token.h"

namespace planstep {

struct ExecutionOptions {
    int threads = 1;
    /// For the operators' working memory; past it they spill.
    std::size_t memoryLimit = std::size_t{1} << 30;
    /// Empty for the system's temporary folder.
    std::filesystem::path spillFolder;
    JobToken stop;
    /// If set, gives each table's rows in place of its source, for lookups too.
    std::function<ColumnTablePtr(const Table&)> substituteRows;
    /// If set, gives the sample events of a table, which take the place of its source; or null.
    std::function<RowSourcePtr(const Table&)> eventsOf;
    /// The value of PROCTIME() and CURRENT_TIMESTAMP, as an instant; the clock's when absent.
    std::optional<std::int64_t> startTime;
    TimeZone timeZone;
    /// The run throws `TooMuchWork` once its operators have delivered this many rows in all.
    std::optional<std::uint64_t> workLimit;
    /// A scan of at least this many rows drops those whose key a join above will not find; absent for none.
    /// Smaller tables gain too little to be worth row counts that cannot be compared with their estimates.
    std::optional<std::size_t> earlyFilterRows = 65'536;
    StreamOptions stream;
    /// Whether the result comes as a changelog too.
    bool keepsChanges = false;
    /// Whether to record what each operator does with each row. The run then takes one thread.
    bool recordsSteps = false;
};

class TooMuchWork : public std::exception {};

struct Execution {
    ColumnTablePtr rows;
    RunProfile profile;
    /// These two only if they were asked for.
    std::optional<Changelog> changes;
    std::shared_ptr<trace::RunRecord> record;
};

/// Runs any plan: logical, physical or a mix, with subqueries or without. A physical operator runs
/// the algorithm that it names. Throws `Error` or `Cancelled`, and leaves no spill file behind.
Execution execute(const Plan& plan, const ExecutionOptions& options);

/// Reads what a run of the plan would load, so that the run's times leave that out.
void loadTables(const Plan& plan, const ExecutionOptions& options);

/// Whether the plan is a finished streaming one, and the batch engine might give other rows or cannot give all that is
/// asked for.
bool runsAsStream(const Plan& plan, const ExecutionOptions& options);
/// Runs such a plan one change at a time, as Flink does at parallelism 1. Its state stays in memory.
Execution executeStream(const Plan& plan, const ExecutionOptions& options);

}  // namespace planstep
