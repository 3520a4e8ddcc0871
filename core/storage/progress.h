#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>

namespace planstep {

/// How far one stage of long work has come.
struct Progress {
    enum class Stage : std::uint8_t {
        Inspecting,  ///< finding a file's columns and types
        Loading,
        Measuring,
        Sorting,
        Writing,
    };

    Stage stage = Stage::Loading;
    /// The name of a file or a table; may be empty.
    std::string subject;
    /// In any unit. A total of 0 is unknown.
    std::uint64_t done = 0;
    std::uint64_t total = 0;
};

/// The latest stage under way in the work that was given `stop`. Any thread may ask, as often as it likes.
///
/// A stop token already reaches every part of a piece of work and no other, so it serves as the work's name.
std::optional<Progress> progressOf(const std::stop_token& stop);

/// Makes a stage known to `progressOf` for as long as it lives.
class ProgressMeter {
public:
    ProgressMeter(std::stop_token stop, Progress::Stage stage, std::string subject, std::uint64_t total);
    ProgressMeter(const ProgressMeter&) = delete;
    ProgressMeter& operator=(const ProgressMeter&) = delete;
    ~ProgressMeter();

    /// From any thread.
    void advance(std::uint64_t amount) { done_.fetch_add(amount, std::memory_order_relaxed); }

private:
    friend std::optional<Progress> progressOf(const std::stop_token& stop);

    std::stop_token stop_;
    Progress start_;
    std::atomic<std::uint64_t> done_ = 0;
};

}  // namespace planstep
