#include "executor/runtime/counters.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace planstep::engine {
namespace {

using Clock = std::chrono::steady_clock;

/// Books the time since the last switch, and returns who had it.
Counters* switchTimeTo(Counters* next) {
    thread_local Counters* current = nullptr;
    thread_local Clock::time_point since;
    if (next != current) {
        const auto elapsed = Clock::now() - since;
        since += elapsed;
        if (current != nullptr) {
            current->nanoseconds += std::chrono::nanoseconds(elapsed).count();
        }
    }
    return std::exchange(current, next);
}

void addToProfile(const CounterTree& place, bool isReused, Path& path, RunProfile& profile) {
    const CounterTree& ran = place.sameAs != nullptr ? *place.sameAs : place;
    isReused = isReused || place.sameAs != nullptr;
    NodeCounters counters = ran.counters.snapshot();
    if (isReused) {
        counters = {.rows = counters.rows,
                    .exchangedBytes = counters.exchangedBytes,
                    .isFilteredEarly = counters.isFilteredEarly};
    }
    if (place.sameAs != nullptr) {
        counters.remarks.emplace_back().pattern = "reused the rows of an equal subtree, which ran once";
    }
    profile.emplace_hint(profile.end(), path, std::move(counters));
    for (std::size_t input = 0; input < ran.inputs.size(); ++input) {
        path.push_back(static_cast<int>(input));
        addToProfile(ran.inputs[input], isReused, path, profile);
        path.pop_back();
    }
}

}  // namespace

void Counters::changeMemory(std::uint64_t oldBytes, std::uint64_t newBytes) {
    const std::scoped_lock lock(mutex_);
    memoryBytes_ += newBytes - oldBytes;
    peakMemoryBytes_ = std::max(peakMemoryBytes_, memoryBytes_);
}

void Counters::remark(Message message) {
    const std::scoped_lock lock(mutex_);
    if (std::ranges::find(remarks_, message.pattern, &Message::pattern) == remarks_.end()) {
        remarks_.push_back(std::move(message));
    }
}

NodeCounters Counters::snapshot() const {
    const std::scoped_lock lock(mutex_);
    return {.rows = rows,
            .milliseconds = static_cast<double>(nanoseconds) / 1e6,
            .peakMemoryBytes = peakMemoryBytes_,
            .spilledBytes = spilledBytes,
            .exchangedBytes = exchangedBytes,
            .isFilteredEarly = isFilteredEarly,
            .remarks = remarks_};
}

Stopwatch::Stopwatch(Counters* counters) : previous_(switchTimeTo(counters)) {}

Stopwatch::~Stopwatch() { switchTimeTo(previous_); }

void CounterTree::growTo(const Node& node) {
    inputs = std::vector<CounterTree>(node.inputs().size());
    for (std::size_t input = 0; input < inputs.size(); ++input) {
        inputs[input].growTo(*node.inputs()[input]);
    }
}

RunProfile CounterTree::toProfile() const {
    RunProfile profile;
    Path path;
    addToProfile(*this, false, path, profile);
    return profile;
}

}  // namespace planstep::engine
