#include "core/plan/notation/literal_text.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <cstdlib>
#include <functional>
#include <iterator>
#include "core/types/nested/elements.h"
#include "core/types/text/byte_codes.h"
#include "core/types/text/strings.h"
#include "core/types/text/unicode.h"
#include "core/types/value_text.h"

namespace planstep {
namespace {

/// The shortest digits that read back, as `2.5E-3`.
std::string scientific(double value) {
    if (!std::isfinite(value)) {
        return formatDouble(value);
    }
    std::string text;
    for (int digits = 0; text.empty() || parseValue(text, DataType::of(TypeId::Double)) != Value::ofReal(value);
         ++digits) {
        text = fmt::format("{:.{}E}", value, digits);
    }
    const std::size_t exponent = text.find('E');
    return fmt::format("{}E{}", text.substr(0, exponent), std::stoi(text.substr(exponent + 1)));
}

/// `6.50E1` for `65.0`, which may have an exponent of its own. Flink keeps the zeros at the end unless the number is
/// whole as it stands, and shows 20 digits at most.
std::string withExponent(std::string_view number) {
    constexpr std::size_t mostDigits = 20;
    const std::string_view mantissa = number.substr(0, number.find_first_of("eE"));
    const std::size_t point = mantissa.find('.');
    std::int64_t scale = point == std::string_view::npos ? 0 : static_cast<std::int64_t>(mantissa.size() - point - 1);
    if (mantissa.size() < number.size()) {
        scale -= std::strtol(std::string(number.substr(mantissa.size() + 1)).c_str(), nullptr, 10);
    }
    std::string digits;
    std::ranges::copy_if(mantissa, std::back_inserter(digits), [](char each) { return each >= '0' && each <= '9'; });
    digits.erase(0, std::min(digits.find_first_not_of('0'), digits.size() - 1));
    const std::int64_t exponent = std::ssize(digits) - 1 - scale;
    digits.resize(std::min(digits.size(), mostDigits));
    while (scale == 0 && digits.size() > 1 && digits.back() == '0') {
        digits.pop_back();
    }
    return fmt::format("{}{}{}{}E{}", number.starts_with('-') ? "-" : "", digits.front(), digits.size() > 1 ? "." : "",
                       digits.substr(1), exponent);
}

/// As Java's BigDecimal prints: with an exponent below 10^-6.
std::string plannerDecimal(const Decimal& number) {
    constexpr int smallestPlainExponent = -6;
    const int exponent = number.digits() - 1 - number.scale;
    if (exponent >= smallestPlainExponent) {
        return number.toString();
    }
    return fmt::format("{}E{}", Decimal{number.unscaled, number.digits() - 1}.toString(), exponent);
}

/// Flink prints a number that was cast to a DECIMAL without the zeros that the cast added.
Value withoutPadding(const Value& value) {
    if (!value.isDecimal()) {
        return value;
    }
    Decimal number = value.decimal();
    for (; number.scale > 0 && number.unscaled % 10 == 0; --number.scale) {
        number.unscaled /= 10;
    }
    return Value::ofDecimal(number);
}

/// Whether a decimal's type has room for more digits than it would have as written.
bool wasCast(const Value& value, const DataType& type) {
    return value.isDecimal() && type.precision > std::max(value.decimal().digits(), type.scale + 1);
}

std::string plannerDateTime(const Value& value, const DataType& type) {
    std::string text = formatValue(value, type);
    if (text.find('.') != std::string::npos) {
        text.erase(text.find_last_not_of('0') + 1);
        if (text.ends_with('.')) {
            text.pop_back();
        }
    }
    return text;
}

std::string sqlText(const Value& value, const DataType& type);

std::string bytesText(const Value& value, const DataType& type) {
    if (!type.isNested()) {
        return fmt::format("X'{}'", hexOf(value.bytes()));
    }
    std::size_t position = 0;
    const std::string parts = joined(nested::partsOf(value, type), ", ", [&](const Value& part) {
        return sqlText(part, nested::partType(type, position++));
    });
    return type.id == TypeId::Row ? fmt::format("ROW({})", parts)
                                  : fmt::format("{}[{}]", type.hasKeys() ? "MAP" : "ARRAY", parts);
}

std::string sqlText(const Value& value, const DataType& type) {
    if (value.isBytes()) {
        return bytesText(value, type);
    }
    if (value.isNull() || value.isBoolean()) {
        return asciiUpper(formatValue(value, type));
    }
    if (value.isString()) {
        return type.id == TypeId::Symbol ? value.string() : enquoted(value.string(), '\'');
    }
    if (value.isReal()) {
        const std::string text = scientific(value.real());
        return std::isfinite(value.real()) ? text : fmt::format("CAST('{}' AS DOUBLE)", text);
    }
    switch (type.id) {
        case TypeId::Date: return fmt::format("DATE '{}'", formatValue(value, type));
        case TypeId::Time: return fmt::format("TIME '{}'", formatValue(value, type));
        case TypeId::Timestamp:
        case TypeId::TimestampLtz: return fmt::format("TIMESTAMP '{}'", formatValue(value, type));
        case TypeId::IntervalMonths: return fmt::format("INTERVAL '{}' MONTH", value.integer());
        case TypeId::IntervalMillis: {
            constexpr std::int64_t day = 86'400'000;
            return value.integer() % day == 0
                       ? fmt::format("INTERVAL '{}' DAY", value.integer() / day)
                       : fmt::format("INTERVAL '{}' SECOND", Decimal{value.integer(), 3}.toString());
        }
        default: return value.isDecimal() ? value.decimal().toString() : std::to_string(value.integer());
    }
}

std::string untypedText(const Value& value, const DataType& type, LiteralStyle style) {
    if (value.isNull()) {
        return "null";
    }
    if (value.isBytes()) {
        return bytesText(value, type);
    }
    if (value.isString()) {
        if (type.id == TypeId::Symbol) {
            return style == LiteralStyle::Plain ? value.string() : fmt::format("FLAG({})", value.string());
        }
        return style == LiteralStyle::Plain ? fmt::format("'{}'", value.string())
                                            : "_UTF-16LE" + enquoted(value.string(), '\'');
    }
    if (value.isReal()) {
        return scientific(value.real());
    }
    if (value.isDecimal()) {
        return plannerDecimal(value.decimal());
    }
    if (type.isDateTime()) {
        return plannerDateTime(value, type);
    }
    return value.isBoolean() ? formatValue(value, type) : std::to_string(value.integer());
}

/// Whether the literal's text alone would give it this type.
bool impliesType(const Value& value, const DataType& type) {
    switch (type.id) {
        case TypeId::Boolean:
        case TypeId::Int:
        case TypeId::Date:
        case TypeId::Symbol: return true;
        case TypeId::Char: return std::cmp_equal(characterCount(value.string()), type.precision);
        case TypeId::Time:
        case TypeId::Timestamp: return type.precision == 0;
        default: return false;
    }
}

std::string rangesText(const Sarg& sarg, const std::function<std::string(const Value&, bool isPoint)>& textOf) {
    const std::string ranges = joined(sarg.values.ranges(), ", ", [&](const Range& range) {
        if (range.isPoint()) {
            return textOf(range.low.value, true);
        }
        return fmt::format("{}{}..{}{}", range.low.included ? '[' : '(',
                           range.low.isInfinite() ? "-∞" : textOf(range.low.value, false),
                           range.high.isInfinite() ? "+∞" : textOf(range.high.value, false),
                           range.high.included ? ']' : ')');
    });
    static constexpr std::string_view nullNotes[] = {"", "; NULL AS TRUE", "; NULL AS FALSE"};
    return fmt::format("Sarg[{}{}]", ranges, nullNotes[static_cast<std::size_t>(sarg.nullAs)]);
}

}  // namespace

std::string digestTypeName(const DataType& type) {
    return type.isString() ? plannerName(type) + " CHARACTER SET \"UTF-16LE\"" : plannerName(type);
}

std::string spellingOfWritten(std::string_view number) { return withExponent(number); }

std::string spellingOfConverted(double number) { return withExponent(formatDouble(number)); }

std::string spellingOfComputed(const Value& value) {
    if (!value.isReal() || !std::isfinite(value.real()) || value.real() == 0) {
        return value.isDecimal() ? plannerDecimal(value.decimal()) : "";
    }
    constexpr int exactPlaces = 1'074;
    std::string exact = fmt::format("{:.{}f}", value.real(), exactPlaces);
    return withExponent(exact.erase(exact.find_last_not_of('0') + 1));
}

std::string literalText(const Value& value, const DataType& type, LiteralStyle style, std::string_view spelling) {
    if (style == LiteralStyle::Sql) {
        return sqlText(value, type);
    }
    if (spelling.starts_with('\'')) {
        return fmt::format("{}{}", style == LiteralStyle::Plain ? "" : "_UTF-16LE", spelling);
    }
    const bool isPadded = style == LiteralStyle::Plain && wasCast(value, type);
    std::string text =
        spelling.empty() ? untypedText(isPadded ? withoutPadding(value) : value, type, style) : std::string(spelling);
    const bool needsType =
        value.isNull() || type.isInterval() || (style == LiteralStyle::Typed && !impliesType(value, type));
    if (style == LiteralStyle::Untyped || !needsType) {
        return text;
    }
    return text + ":" + (style == LiteralStyle::Plain ? plannerName(type) : digestTypeName(type));
}

std::string sargText(const Sarg& sarg, const DataType& type) {
    return rangesText(sarg, [&](const Value& value, bool isPoint) {
        return value.isReal() ? formatDouble(value.real())
                              : untypedText(isPoint ? withoutPadding(value) : value, type, LiteralStyle::Untyped);
    });
}

std::string typedSargText(const Sarg& sarg, const DataType& type) {
    const DataType own = sarg.type.value_or(type);
    const std::string suffix = own.id == TypeId::Int || own.id == TypeId::Date ? "" : ":" + digestTypeName(own);
    const auto textOf = [&](const Value& value, bool /*isPoint*/) {
        return untypedText(withoutPadding(value), own, LiteralStyle::Untyped) + (own.id == TypeId::BigInt ? "L" : "") +
               (impliesType(value, own) ? "" : suffix);
    };
    return rangesText(sarg, textOf) + suffix;
}

}  // namespace planstep
