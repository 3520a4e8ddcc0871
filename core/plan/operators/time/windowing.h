#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/types/data_type.h"

namespace planstep {

/// Milliseconds that may be negative, unlike the other numbers in a plan.
struct Duration {
    std::int64_t milliseconds = 0;

    auto operator<=>(const Duration&) const = default;
};

/// A way to cut time into windows. All lengths are in milliseconds.
struct TimeWindow {
    enum class Kind : std::uint8_t { Tumble, Hop, Cumulate, Session };

    Kind kind = Kind::Tumble;
    /// The largest size, if windows cumulate. For sessions, the gap.
    std::int64_t size = 0;
    /// From the end of one window to that of the next.
    std::int64_t step = 0;
    Duration offset;

    /// `tumbling windows of 10 s`.
    std::string inWords() const;
    bool operator==(const TimeWindow&) const = default;
};

/// `TUMBLE`, `HOP` and so on.
std::string_view nameOf(TimeWindow::Kind kind);

/// How an operator finds the windows of an input row.
struct Windowing {
    TimeWindow window;
    /// The column by which it assigns them. Without one, the row has its window in the columns `start` and `end`.
    std::optional<int> time;
    int start = 0;
    int end = 0;
    /// The columns whose values each have sessions of their own.
    std::vector<int> partition;
    /// Of the time that the windows were cut from.
    DataType timeType;

    bool isEventTime() const { return timeType.timeAttribute != TimeAttribute::Processing; }
    bool operator==(const Windowing&) const = default;
};

/// `window_start`, `window_end` and `window_time`.
Fields windowFields(const DataType& timeType);

/// In the largest unit that leaves a whole number: `90 s`, `1 h`.
std::string durationText(std::int64_t milliseconds);
/// `TUMBLE(time_col=[seen], size=[10 s])`. `source`, if given, stands in place of the columns.
std::string windowingText(const Windowing& windowing, const Fields& input, std::string source = {});

}  // namespace planstep
