#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// The proleptic Gregorian calendar, without time zones. Dates count days, and times microseconds.
namespace planstep {

inline constexpr std::int64_t microsPerMilli = 1'000;
inline constexpr std::int64_t microsPerSecond = 1'000'000;
inline constexpr std::int64_t microsPerMinute = 60 * microsPerSecond;
inline constexpr std::int64_t microsPerHour = 60 * microsPerMinute;
inline constexpr std::int64_t microsPerDay = 24 * microsPerHour;
inline constexpr std::int64_t millisPerDay = microsPerDay / microsPerMilli;

/// 0000-01-01 and 9999-12-31.
inline constexpr std::int32_t firstDate = -719'528;
inline constexpr std::int32_t lastDate = 2'932'896;

/// These two round toward negative infinity, as times before 1970 need. The divisor is positive.
template <class Integer>
constexpr Integer floorDivide(Integer dividend, Integer divisor) {
    return (dividend / divisor) - (dividend % divisor < 0 ? 1 : 0);
}
template <class Integer>
constexpr Integer floorModulo(Integer dividend, Integer divisor) {
    return (dividend % divisor) + (dividend % divisor < 0 ? divisor : 0);
}

inline std::int32_t dateOfTimestamp(std::int64_t micros) {
    return static_cast<std::int32_t>(floorDivide(micros, microsPerDay));
}
inline std::int64_t timeOfTimestamp(std::int64_t micros) { return floorModulo(micros, microsPerDay); }

struct CivilDate {
    int year = 1970;
    int month = 1;
    int day = 1;
};

inline CivilDate civilFromDays(std::int32_t days) {
    const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(days))};
    return {static_cast<int>(date.year()), static_cast<int>(static_cast<unsigned>(date.month())),
            static_cast<int>(static_cast<unsigned>(date.day()))};
}
std::int32_t daysFromCivil(const CivilDate& date);
bool isValidDate(const CivilDate& date);

/// 1 for Monday to 7 for Sunday.
int isoWeekday(std::int32_t days);
int dayOfYear(std::int32_t days);

/// A day that the month lacks becomes its last. Nothing outside the years 0 to 9999.
std::optional<std::int32_t> addMonths(std::int32_t days, std::int64_t months);

/// The microseconds in the last digit of a time that has `precision` fractional digits.
std::int64_t microsPerTick(int precision);

/// `2024-01-31`. The year has four digits; the other fields here and below have one or two.
std::optional<std::int32_t> parseDate(std::string_view text);
/// `10:15`, `10:15:30` or `10:15:30.25`. Digits past the microsecond are dropped.
std::optional<std::int64_t> parseTime(std::string_view text);
/// A date, and perhaps a space or `T`, a time and `Z`.
std::optional<std::int64_t> parseTimestamp(std::string_view text);

std::string formatDate(std::int32_t days);
/// With `precision` fractional digits.
std::string formatTime(std::int64_t micros, int precision);
std::string formatTimestamp(std::int64_t micros, int precision);

}  // namespace planstep
