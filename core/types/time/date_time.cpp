#include "core/types/time/date_time.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace planstep {
namespace {

namespace chrono = std::chrono;

chrono::year_month_day toChrono(const CivilDate& date) { return chrono::year(date.year) / date.month / date.day; }

/// Reads the fields of a date or time from left to right, and remembers whether any was amiss.
class FieldReader {
public:
    explicit FieldReader(std::string_view text) : next_(text.data()), end_(text.data() + text.size()) {}

    bool readAll() const { return ok_ && next_ == end_; }

    bool skip(char wanted) {
        const bool found = next_ != end_ && *next_ == wanted;
        next_ += found ? 1 : 0;
        return found;
    }

    std::int32_t date() {
        const int year = number(4, 4, 9999);
        expect('-');
        const int month = number(1, 2, 12);
        expect('-');
        const CivilDate civil{year, month, number(1, 2, 31)};
        ok_ = ok_ && isValidDate(civil);
        return ok_ ? daysFromCivil(civil) : 0;
    }

    std::int64_t time() {
        std::int64_t micros = number(1, 2, 23) * microsPerHour;
        expect(':');
        micros += number(1, 2, 59) * microsPerMinute;
        if (skip(':')) {
            micros += number(1, 2, 59) * microsPerSecond;
            micros += skip('.') ? fraction() : 0;
        }
        return micros;
    }

private:
    bool atDigit() const { return next_ != end_ && *next_ >= '0' && *next_ <= '9'; }
    void expect(char wanted) { ok_ = skip(wanted) && ok_; }

    int number(int fewestDigits, int mostDigits, int largest) {
        int value = 0;
        int digits = 0;
        for (; digits < mostDigits && atDigit(); ++digits) {
            value = (value * 10) + (*next_++ - '0');
        }
        ok_ = ok_ && digits >= fewestDigits && value <= largest;
        return value;
    }

    std::int64_t fraction() {
        ok_ = ok_ && atDigit();
        std::int64_t micros = 0;
        for (std::int64_t weight = microsPerSecond / 10; atDigit(); weight /= 10) {
            micros += (*next_++ - '0') * weight;
        }
        return micros;
    }

    const char* next_;
    const char* end_;
    bool ok_ = true;
};

}  // namespace

std::int32_t daysFromCivil(const CivilDate& date) {
    return static_cast<std::int32_t>(chrono::sys_days(toChrono(date)).time_since_epoch().count());
}

bool isValidDate(const CivilDate& date) {
    return date.year >= 0 && date.year <= 9999 && date.month <= 12 && date.day <= 31 && toChrono(date).ok();
}

int isoWeekday(std::int32_t days) {
    // 1970-01-01 was a Thursday.
    return static_cast<int>(floorModulo<std::int64_t>(std::int64_t{days} + 3, 7)) + 1;
}

int dayOfYear(std::int32_t days) { return days - daysFromCivil({civilFromDays(days).year, 1, 1}) + 1; }

std::optional<std::int32_t> addMonths(std::int32_t days, std::int64_t months) {
    CivilDate date = civilFromDays(days);
    const std::int64_t start = (date.year * std::int64_t{12}) + date.month - 1;
    if (months < -start || months >= 120'000 - start) {
        return std::nullopt;
    }
    date.year = static_cast<int>((start + months) / 12);
    date.month = static_cast<int>((start + months) % 12) + 1;
    while (!isValidDate(date)) {
        --date.day;
    }
    return daysFromCivil(date);
}

std::int64_t microsPerTick(int precision) {
    std::int64_t micros = 1;
    for (int digit = precision; digit < 6; ++digit) {
        micros *= 10;
    }
    return micros;
}

std::optional<std::int32_t> parseDate(std::string_view text) {
    FieldReader reader(text);
    const std::int32_t days = reader.date();
    return reader.readAll() ? std::optional(days) : std::nullopt;
}

std::optional<std::int64_t> parseTime(std::string_view text) {
    FieldReader reader(text);
    const std::int64_t micros = reader.time();
    return reader.readAll() ? std::optional(micros) : std::nullopt;
}

std::optional<std::int64_t> parseTimestamp(std::string_view text) {
    FieldReader reader(text);
    std::int64_t micros = reader.date() * microsPerDay;
    if (reader.skip(' ') || reader.skip('T')) {
        micros += reader.time();
        reader.skip('Z');
    }
    return reader.readAll() ? std::optional(micros) : std::nullopt;
}

std::string formatDate(std::int32_t days) {
    const CivilDate date = civilFromDays(days);
    return fmt::format("{:04}-{:02}-{:02}", date.year, date.month, date.day);
}

std::string formatTime(std::int64_t micros, int precision) {
    std::string text = fmt::format("{:02}:{:02}:{:02}", micros / microsPerHour, micros / microsPerMinute % 60,
                                   micros / microsPerSecond % 60);
    if (precision > 0) {
        text += fmt::format(".{:06}000", micros % microsPerSecond).substr(0, precision + 1);
    }
    return text;
}

std::string formatTimestamp(std::int64_t micros, int precision) {
    return formatDate(dateOfTimestamp(micros)) + ' ' + formatTime(timeOfTimestamp(micros), precision);
}

}  // namespace planstep
