#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace planstep {

/// Converts between instants and what a zone's clocks show, both in microseconds since 1970.
/// A cheap handle, and UTC by default.
class TimeZone {
public:
    TimeZone() = default;
    /// By its name in the time zone database, such as `Asia/Shanghai`, or as an offset, such as `GMT+08:00`.
    static std::optional<TimeZone> named(std::string_view name);

    bool operator==(const TimeZone&) const = default;
    bool isUtc() const { return rules_ == nullptr; }

    std::int64_t localTimeAt(std::int64_t instant) const;
    /// As in Java, a time that the clocks skip or repeat has the offset from before the change.
    std::int64_t instantAt(std::int64_t localTime) const;

private:
    struct Rules;
    explicit TimeZone(const Rules* rules) : rules_(rules) {}

    const Rules* rules_ = nullptr;
};

}  // namespace planstep
