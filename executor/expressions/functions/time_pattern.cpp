#include "executor/expressions/functions/time_pattern.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "core/types/text/strings.h"
#include "core/types/time/date_time.h"
#include "executor/expressions/row_loops.h"

namespace planstep::kernels {
namespace {

using Part = TimePattern::Part;
using Names = std::span<const std::string_view>;

constexpr std::string_view knownLetters = "yuMdDEQHhmsSa";

constexpr auto monthNames =
    std::to_array<std::string_view>({"January", "February", "March", "April", "May", "June", "July", "August",
                                     "September", "October", "November", "December"});
constexpr auto dayNames =
    std::to_array<std::string_view>({"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"});
constexpr auto halfDayNames = std::to_array<std::string_view>({"AM", "PM"});

/// The names for the values from 1 on; none for a part that is written in digits.
Names namesOf(const Part& part) {
    switch (part.letter) {
        case 'M': return part.width >= 3 ? monthNames : Names();
        case 'E': return dayNames;
        case 'a': return halfDayNames;
        default: return {};
    }
}

std::string_view spelling(std::string_view name, const Part& part) {
    return part.width >= 4 ? name : name.substr(0, 3);
}

bool isShortYear(const Part& part) { return (part.letter == 'y' || part.letter == 'u') && part.width == 2; }

std::int64_t fieldOf(const Part& part, std::int32_t day, const CivilDate& date, std::int64_t time) {
    switch (part.letter) {
        case 'M': return date.month;
        case 'd': return date.day;
        case 'D': return dayOfYear(day);
        case 'E': return isoWeekday(day);
        case 'Q': return (date.month + 2) / 3;
        case 'H': return time / microsPerHour;
        case 'h': return (((time / microsPerHour) + 11) % 12) + 1;
        case 'a': return (time / (12 * microsPerHour)) + 1;
        case 'm': return time / microsPerMinute % 60;
        case 's': return time / microsPerSecond % 60;
        case 'S': return time % microsPerSecond;
        default: return isShortYear(part) ? date.year % 100 : date.year % 10'000;
    }
}

std::optional<int> takeName(const Part& part, std::string_view& text) {
    const Names names = namesOf(part);
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string_view name = spelling(names[i], part);
        if (equalsIgnoringCase(text.substr(0, name.size()), name)) {
            text.remove_prefix(name.size());
            return static_cast<int>(i) + 1;
        }
    }
    return std::nullopt;
}

/// A fraction is given in microseconds.
std::optional<int> takeNumber(const Part& part, std::string_view& text) {
    const bool isYear = part.letter == 'y' || part.letter == 'u';
    const int usualDigits = part.letter == 'D' ? 3 : (isYear && !isShortYear(part) ? 4 : 2);
    const int mostDigits = part.letter == 'S' ? 9 : usualDigits;
    int value = 0;
    int digits = 0;
    for (; digits < mostDigits && !text.empty() && text.front() >= '0' && text.front() <= '9'; ++digits) {
        value = (value * 10) + (text.front() - '0');
        text.remove_prefix(1);
    }
    if (digits == 0) {
        return std::nullopt;
    }
    return part.letter == 'S' ? static_cast<int>(value * powerOfTen(9 - digits) / 1'000) : value;
}

/// The fields of a time as they are read.
struct Reading {
    CivilDate date;
    int daysIntoYear = 0;
    int hour = 0;
    int minute = 0;
    int second = 0;
    int micros = 0;
    bool isAfternoon = false;

    void set(const Part& part, int value) {
        switch (part.letter) {
            case 'y':
            case 'u': date.year = isShortYear(part) ? 2000 + value : value; break;
            case 'M': date.month = value; break;
            case 'd': date.day = value; break;
            case 'D': daysIntoYear = value - 1; break;
            case 'H': hour = value; break;
            case 'h': hour = value == 12 ? 0 : value; break;
            case 'a': isAfternoon = value == 2; break;
            case 'm': minute = value; break;
            case 's': second = value; break;
            case 'S': micros = value; break;
            default: break;
        }
    }

    std::optional<std::int64_t> timestamp() const {
        if (!isValidDate(date) || hour > 23 || minute > 59 || second > 59) {
            return std::nullopt;
        }
        const std::int32_t day = daysFromCivil(date) + daysIntoYear;
        if (civilFromDays(day).year != date.year) {
            return std::nullopt;
        }
        const int hourOfDay = isAfternoon && hour < 12 ? hour + 12 : hour;
        return (day * microsPerDay) + (hourOfDay * microsPerHour) + (minute * microsPerMinute) +
               (second * microsPerSecond) + micros;
    }
};

}  // namespace

TimePattern::TimePattern(std::string_view pattern) {
    bool inQuotes = false;
    while (!pattern.empty()) {
        const char first = pattern.front();
        const bool isLetter = (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z');
        std::size_t length = 1;
        if (pattern.starts_with("''")) {
            parts_.push_back({.text = "'"});
            length = 2;
        } else if (first == '\'') {
            inQuotes = !inQuotes;
        } else if (inQuotes || !isLetter) {
            parts_.push_back({.text = std::string(1, first)});
        } else if (knownLetters.find(first) == std::string_view::npos) {
            throw RowFault(say("the unsupported format letter %1", first));
        } else {
            length = std::min(pattern.find_first_not_of(first), pattern.size());
            parts_.push_back({.letter = first, .width = static_cast<int>(length)});
        }
        pattern.remove_prefix(length);
    }
}

void TimePattern::append(std::string& text, std::int64_t timestamp) const {
    const std::int32_t day = dateOfTimestamp(timestamp);
    const CivilDate date = civilFromDays(day);
    const std::int64_t time = timeOfTimestamp(timestamp);
    for (const Part& part : parts_) {
        if (part.letter == 0) {
            text += part.text.front();
            continue;
        }
        const std::int64_t field = fieldOf(part, day, date, time);
        if (const Names names = namesOf(part); !names.empty()) {
            text += spelling(names[field - 1], part);
        } else if (part.letter == 'S') {
            text += fmt::format("{:06}000", field).substr(0, part.width);
        } else if (part.width == 2 && field >= 0 && field < 100) {
            text += static_cast<char>('0' + (field / 10));
            text += static_cast<char>('0' + (field % 10));
        } else {
            const fmt::format_int digits(field);
            for (auto length = static_cast<int>(digits.size()); length < part.width; ++length) {
                text += '0';
            }
            text.append(digits.data(), digits.size());
        }
    }
}

std::optional<std::int64_t> TimePattern::parse(std::string_view text) const {
    Reading reading;
    for (const Part& part : parts_) {
        if (part.letter == 0 && text.starts_with(part.text)) {
            text.remove_prefix(part.text.size());
            continue;
        }
        const auto value = namesOf(part).empty() ? takeNumber(part, text) : takeName(part, text);
        if (part.letter == 0 || !value) {
            return std::nullopt;
        }
        reading.set(part, *value);
    }
    return text.empty() ? reading.timestamp() : std::nullopt;
}

}  // namespace planstep::kernels
