#pragma once

#include <cstdint>

#include "core/plan/operators/time/windowing.h"

namespace planstep::engine {

/// From `start` up to but without `end`, in milliseconds of local time.
struct TimeSpan {
    std::int64_t start = 0;
    std::int64_t end = 0;

    auto operator<=>(const TimeSpan&) const = default;
};

inline std::int64_t floorTo(std::int64_t value, std::int64_t unit) { return value - (((value % unit) + unit) % unit); }
inline std::int64_t millisecondsOf(std::int64_t microseconds) { return floorTo(microseconds, 1'000) / 1'000; }

/// Calls `use` for each window that `time` falls into, in Flink's order. A session is that of this row alone.
template <class Use>
void forEachWindow(const TimeWindow& window, std::int64_t time, const Use& use) {
    const auto lastMultiple = [&](std::int64_t unit) {
        return floorTo(time - window.offset.milliseconds, unit) + window.offset.milliseconds;
    };
    switch (window.kind) {
        case TimeWindow::Kind::Tumble:
        case TimeWindow::Kind::Hop:
            for (std::int64_t start = lastMultiple(window.step); start > time - window.size; start -= window.step) {
                use(TimeSpan{start, start + window.size});
            }
            break;
        case TimeWindow::Kind::Cumulate:
            for (std::int64_t start = lastMultiple(window.size), end = lastMultiple(window.step) + window.step;
                 end <= start + window.size; end += window.step) {
                use(TimeSpan{start, end});
            }
            break;
        case TimeWindow::Kind::Session: use(TimeSpan{time, time + window.size}); break;
    }
}

}  // namespace planstep::engine
