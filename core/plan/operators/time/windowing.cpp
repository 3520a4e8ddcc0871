#include "core/plan/operators/time/windowing.h"

#include <fmt/format.h>
#include <utility>

#include "core/plan/notation/flink_notation.h"

namespace planstep {

std::string TimeWindow::inWords() const {
    switch (kind) {
        case Kind::Tumble: return "tumbling windows of " + durationText(size);
        case Kind::Hop: return fmt::format("windows of {}, every {}", durationText(size), durationText(step));
        case Kind::Cumulate:
            return fmt::format("windows that grow by {} to {}", durationText(step), durationText(size));
        case Kind::Session: break;
    }
    return "sessions with a gap of " + durationText(size);
}

std::string_view nameOf(TimeWindow::Kind kind) {
    static constexpr std::string_view names[] = {"TUMBLE", "HOP", "CUMULATE", "SESSION"};
    return names[static_cast<std::size_t>(kind)];
}

Fields windowFields(const DataType& timeType) {
    const DataType bound = DataType::of(TypeId::Timestamp, 3).notNull();
    return {{"window_start", bound}, {"window_end", bound}, {"window_time", timeType.notNull()}};
}

std::string durationText(std::int64_t milliseconds) {
    static constexpr std::pair<std::int64_t, const char*> units[] = {
        {86'400'000, "d"}, {3'600'000, "h"}, {60'000, "min"}, {1'000, "s"}};
    for (const auto& [length, unit] : units) {
        if (milliseconds != 0 && milliseconds % length == 0) {
            return fmt::format("{} {}", milliseconds / length, unit);
        }
    }
    return fmt::format("{} ms", milliseconds);
}

std::string windowingText(const Windowing& windowing, const Fields& input, std::string source) {
    using enum TimeWindow::Kind;
    static constexpr const char* sizeNames[] = {"size", "size", "max_size", "gap"};
    const TimeWindow& window = windowing.window;
    std::string text = std::move(source);
    if (text.empty()) {
        text = windowing.time ? fmt::format("time_col=[{}]", input[*windowing.time].name)
                              : fmt::format("win_start=[{}], win_end=[{}]", input[windowing.start].name,
                                            input[windowing.end].name);
    }
    text += fmt::format(", {}=[{}]", sizeNames[static_cast<std::size_t>(window.kind)], durationText(window.size));
    if (window.kind == Hop || window.kind == Cumulate) {
        text += fmt::format(", {}=[{}]", window.kind == Hop ? "slide" : "step", durationText(window.step));
    }
    if (window.offset != Duration()) {
        text += fmt::format(", offset=[{}]", durationText(window.offset.milliseconds));
    }
    if (!windowing.partition.empty()) {
        text += fmt::format(", partition keys=[{}]", someNames(input, windowing.partition));
    }
    return fmt::format("{}({})", nameOf(window.kind), text);
}

}  // namespace planstep
