#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>

/// The forms that nearly all numbers and dates in files have, read without a call or an allocation.
/// They give nothing for any other form, which is then left to `cell_text.h`.
namespace planstep {

struct ShortNumber {
    static constexpr int mostDigits = 18;

    std::int64_t unscaled = 0;
    int wholeDigits = 0;
    int scale = 0;
};

/// `-12` or `12.50`, of up to 18 digits.
inline std::optional<ShortNumber> readShortNumber(std::string_view text, char decimalMark) {
    const bool isNegative = !text.empty() && text.front() == '-';
    const char* at = text.data() + (isNegative ? 1 : 0);
    const char* const end = text.data() + text.size();
    std::uint64_t digits = 0;
    const auto takeDigits = [&] {
        const char* const first = at;
        for (; at != end && static_cast<unsigned char>(*at - '0') <= 9; ++at) {
            digits = (digits * 10) + (*at - '0');
        }
        return static_cast<int>(at - first);
    };
    const int wholeDigits = takeDigits();
    int scale = 0;
    if (end - at > 1 && *at == decimalMark) {
        ++at;
        scale = takeDigits();
    }
    if (at != end || wholeDigits == 0 || wholeDigits + scale > ShortNumber::mostDigits) {
        return std::nullopt;
    }
    const auto magnitude = static_cast<std::int64_t>(digits);
    return ShortNumber{isNegative ? -magnitude : magnitude, wholeDigits, scale};
}

/// 100 if they are not both digits.
inline unsigned twoDigitsAt(std::string_view text, std::size_t at) {
    const unsigned tens = static_cast<unsigned char>(text[at] - '0');
    const unsigned ones = static_cast<unsigned char>(text[at + 1] - '0');
    return tens <= 9 && ones <= 9 ? (tens * 10) + ones : 100;
}

/// `2024-01-31`, as days since 1970.
inline std::optional<std::int32_t> readIsoDate(std::string_view text) {
    if (text.size() != 10 || text[4] != '-' || text[7] != '-') {
        return std::nullopt;
    }
    const unsigned century = twoDigitsAt(text, 0);
    const unsigned year = twoDigitsAt(text, 2);
    const std::chrono::year_month_day date{std::chrono::year(static_cast<int>((century * 100) + year)),
                                           std::chrono::month(twoDigitsAt(text, 5)),
                                           std::chrono::day(twoDigitsAt(text, 8))};
    if (century > 99 || year > 99 || !date.ok()) {
        return std::nullopt;
    }
    return static_cast<std::int32_t>(std::chrono::sys_days(date).time_since_epoch().count());
}

/// `2024-01-31 09:30:00`, as microseconds since 1970.
inline std::optional<std::int64_t> readIsoTimestamp(std::string_view text) {
    if (text.size() != 19 || (text[10] != ' ' && text[10] != 'T') || text[13] != ':' || text[16] != ':') {
        return std::nullopt;
    }
    const std::optional<std::int32_t> days = readIsoDate(text.substr(0, 10));
    const unsigned hour = twoDigitsAt(text, 11);
    const unsigned minute = twoDigitsAt(text, 14);
    const unsigned second = twoDigitsAt(text, 17);
    if (!days || hour > 23 || minute > 59 || second > 59) {
        return std::nullopt;
    }
    return std::chrono::microseconds(std::chrono::days(*days) + std::chrono::hours(hour) +
                                     std::chrono::minutes(minute) + std::chrono::seconds(second))
        .count();
}

}  // namespace planstep
