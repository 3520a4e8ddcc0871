#include "executor/runtime/run_context.h"

#include <algorithm>
#include <chrono>
#include <exception>

#include "core/types/error.h"
#include "executor/runtime/spools.h"

namespace planstep::engine {

std::int64_t startTimeOf(const ExecutionOptions& options) {
    const auto now = std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
    return options.startTime.value_or(std::chrono::microseconds(now.time_since_epoch()).count());
}

RunContext::RunContext(const ExecutionOptions& options)
    : options_(options),
      threads_(std::max(options.threads, 1)),
      startTime_(startTimeOf(options)),
      spools_(std::make_unique<Spools>()) {}

RunContext::~RunContext() = default;

void RunContext::countWork(std::size_t rows) {
    if (options_.workLimit && work_.fetch_add(rows) + rows > *options_.workLimit) {
        throw TooMuchWork();
    }
}

void RunContext::checkStop() const {
    if (pool_.hasFailed() || options_.stop.isStopped()) {
        throw Cancelled();
    }
}

void RunContext::serialFor(std::size_t count, const Job& job) const {
    for (std::size_t index = 0; index < count; ++index) {
        checkStop();
        job(index, 0);
    }
}

void RunContext::parallelFor(std::size_t count, Counters& timed, const Job& job) {
    const std::size_t workers = std::min(count, threads_);
    if (workers <= 1 || workersAreBusy_.exchange(true)) {
        serialFor(count, job);
        return;
    }
    std::atomic<std::size_t> next = 0;
    const auto work = [&](std::size_t worker) {
        const Stopwatch stopwatch(&timed);
        for (std::size_t index = next++; index < count; index = next++) {
            checkStop();
            job(index, worker);
        }
    };
    const Stopwatch waiting(nullptr);
    try {
        pool_.share(workers, work);
    } catch (...) {
        workersAreBusy_ = false;
        throw;
    }
    workersAreBusy_ = false;
}

}  // namespace planstep::engine
