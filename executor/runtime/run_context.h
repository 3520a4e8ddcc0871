#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

#include "core/platform/thread_pool.h"
#include "executor/execute.h"
#include "executor/runtime/counters.h"

namespace planstep::engine {

class Spools;

/// In microseconds, to the millisecond, as PROCTIME() is a TIMESTAMP(3).
std::int64_t startTimeOf(const ExecutionOptions& options);

/// What all operators of one run share, those of its subqueries included.
class RunContext {
public:
    using Job = std::function<void(std::size_t index, std::size_t worker)>;

    explicit RunContext(const ExecutionOptions& options);
    RunContext(const RunContext&) = delete;
    RunContext& operator=(const RunContext&) = delete;
    ~RunContext();

    const ExecutionOptions& options() const { return options_; }
    std::size_t threads() const { return threads_; }
    std::int64_t startTime() const { return startTime_; }
    std::atomic<std::size_t>& reservedBytes() { return reservedBytes_; }
    Spools& spools() { return *spools_; }

    /// Throws `Cancelled` if the user asked to stop or another thread failed.
    void checkStop() const;
    /// Throws `TooMuchWork` past the limit.
    void countWork(std::size_t rows);

    /// The first of `count` consecutive numbers, all greater than any given before.
    std::uint64_t takeMorselNumbers(std::size_t count) { return nextMorsel_.fetch_add(count); }

    /// Runs `job` for each index below `count`, starting them in order, and rethrows the first failure.
    /// A single job, and the jobs of a nested call, run on the calling thread as worker 0.
    void parallelFor(std::size_t count, Counters& timed, const Job& job);
    void serialFor(std::size_t count, const Job& job) const;

private:
    const ExecutionOptions& options_;
    std::size_t threads_;
    std::int64_t startTime_;
    std::atomic<std::size_t> reservedBytes_ = 0;
    std::atomic<std::uint64_t> nextMorsel_ = 0;
    std::atomic<bool> workersAreBusy_ = false;
    std::atomic<std::uint64_t> work_ = 0;
    std::unique_ptr<Spools> spools_;
    ThreadPool pool_;
};

}  // namespace planstep::engine
