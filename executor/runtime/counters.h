#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <vector>

#include "core/trace/run_profile.h"

namespace planstep::engine {

class OperatorLog;

/// One node's figures while it runs. Any thread may add to them.
class Counters {
public:
    std::atomic<std::uint64_t> rows = 0;
    std::atomic<std::uint64_t> nanoseconds = 0;
    std::atomic<std::uint64_t> spilledBytes = 0;
    std::atomic<std::uint64_t> exchangedBytes = 0;
    std::atomic<bool> isFilteredEarly = false;

    /// Null unless the run is recorded.
    OperatorLog* log = nullptr;

    void changeMemory(std::uint64_t oldBytes, std::uint64_t newBytes);
    /// Keeps only the first remark of each pattern.
    void remark(Message message);

    NodeCounters snapshot() const;

private:
    mutable std::mutex mutex_;
    std::uint64_t memoryBytes_ = 0;
    std::uint64_t peakMemoryBytes_ = 0;
    std::vector<Message> remarks_;
};

/// While it lives, this thread's time goes to `counters` (to nobody, if null) and not to whoever had it before.
class Stopwatch {
public:
    explicit Stopwatch(Counters* counters);
    Stopwatch(const Stopwatch&) = delete;
    Stopwatch& operator=(const Stopwatch&) = delete;
    ~Stopwatch();

private:
    Counters* previous_;
};

/// The counters of a plan, in the plan's shape.
struct CounterTree {
    Counters counters;
    std::vector<CounterTree> inputs;
    /// Set when this subtree did not run, because an equal one's rows were reused.
    const CounterTree* sameAs = nullptr;

    void growTo(const Node& node);
    RunProfile toProfile() const;
};

}  // namespace planstep::engine
