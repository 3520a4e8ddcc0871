#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>

#include "executor/runtime/run_context.h"
#include "executor/runtime/spill_file.h"

namespace planstep::engine {

/// What an operator and its data structures draw on: threads, memory and disk, all booked to its node.
/// Thread-safe.
class Resources {
public:
    Resources(RunContext& context, Counters& counters) : context_(context), counters_(counters) {}

    RunContext& context() const { return context_; }
    Counters& counters() const { return counters_; }
    std::size_t memoryLimit() const { return context_.options().memoryLimit; }

    void checkStop() const { context_.checkStop(); }
    void parallelFor(std::size_t count, const std::function<void(std::size_t index)>& job) const;

    /// Divides rows among the threads, in stretches long enough to be worth one.
    void parallelStretches(std::size_t rows,
                           const std::function<void(std::size_t first, std::size_t count)>& job) const;

    /// Says that the memory limit was reached and what was done about it; `%1` stands for the limit.
    void remarkOnLimit(const char* pattern) const;

    /// The file is made at the first call, and goes with this object.
    SpillFile::Extent spill(const Chunk& chunk);
    Chunk readSpilled(const SpillFile::Extent& extent) const { return spillFile_->read(extent); }

private:
    RunContext& context_;
    Counters& counters_;
    std::mutex mutex_;
    std::unique_ptr<SpillFile> spillFile_;
};

/// A share of the memory budget, given back at the end. One thread uses it at a time.
class Reservation {
public:
    explicit Reservation(Resources& resources) : resources_(resources) {}
    Reservation(const Reservation&) = delete;
    Reservation& operator=(const Reservation&) = delete;
    ~Reservation() { resize(0); }

    std::size_t bytes() const { return bytes_; }

    /// Refuses, and so tells the caller to spill, past half of what the others leave. The other half is
    /// for the copy that sorting or indexing makes, and for operators that start later. A small share
    /// is never refused, so that every operator makes progress.
    bool tryResize(std::size_t bytes);
    bool wouldAllow(std::size_t bytes) const;
    /// For memory that cannot be spilled.
    void resize(std::size_t bytes);

private:
    Resources& resources_;
    std::size_t bytes_ = 0;
};

}  // namespace planstep::engine
