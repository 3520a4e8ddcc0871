#include "core/sql/parser/literals.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/notation/literal_text.h"
#include "core/sql/parser/token_stream.h"
#include "core/types/error.h"
#include "core/types/numbers/decimal_arithmetic.h"
#include "core/types/text/byte_codes.h"
#include "core/types/text/strings.h"
#include "core/types/type_rules.h"
#include "core/types/value_text.h"

namespace planstep::sql {
namespace {

struct Unit {
    const char* name;
    TypeId type;
    /// In months or milliseconds.
    std::int64_t size;
    /// What stands before this field when it is not the first, and the number that it then stays below.
    char separator = '\0';
    int bound = 0;
};

/// The units that can form a range are neighbours.
constexpr std::array<Unit, 9> units{{
    {"QUARTER", TypeId::IntervalMonths, 3},
    {"YEAR", TypeId::IntervalMonths, 12},
    {"MONTH", TypeId::IntervalMonths, 1, '-', 12},
    {"WEEK", TypeId::IntervalMillis, 604'800'000},
    {"DAY", TypeId::IntervalMillis, 86'400'000},
    {"HOUR", TypeId::IntervalMillis, 3'600'000, ' ', 24},
    {"MINUTE", TypeId::IntervalMillis, 60'000, ':', 60},
    {"SECOND", TypeId::IntervalMillis, 1'000, ':', 60},
    {"MILLISECOND", TypeId::IntervalMillis, 1},
}};

/// Static text for each qualifier, as a type needs it.
const char* qualifierOf(std::string_view first, std::string_view last) {
    static constexpr std::array qualifiers{"YEAR",
                                           "MONTH",
                                           "DAY",
                                           "HOUR",
                                           "MINUTE",
                                           "SECOND",
                                           "YEAR TO MONTH",
                                           "DAY TO HOUR",
                                           "DAY TO MINUTE",
                                           "DAY TO SECOND",
                                           "HOUR TO MINUTE",
                                           "HOUR TO SECOND",
                                           "MINUTE TO SECOND"};
    std::string wanted = first == last ? std::string(first) : fmt::format("{} TO {}", first, last);
    wanted = wanted == "QUARTER" ? "MONTH" : wanted == "WEEK" ? "DAY" : wanted == "MILLISECOND" ? "SECOND" : wanted;
    const auto* found = std::ranges::find(qualifiers, wanted);
    return found == qualifiers.end() ? nullptr : *found;
}

const Unit* findUnit(std::string_view name) {
    return std::ranges::find_if(units, [&](const Unit& unit) { return name == unit.name; });
}

bool consume(std::string_view& text, char wanted) {
    const bool found = text.starts_with(wanted);
    text.remove_prefix(found ? 1 : 0);
    return found;
}

std::string_view consumeDigits(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
}

std::optional<std::int64_t> intervalAmount(std::string_view text, const Unit* first, const Unit* last) {
    constexpr std::size_t mostDigits = 9;
    const bool negative = consume(text, '-');
    if (!negative) {
        consume(text, '+');
    }
    std::int64_t amount = 0;
    for (const Unit* unit = first; unit <= last; ++unit) {
        if (unit != first && !consume(text, unit->separator)) {
            return std::nullopt;
        }
        const std::string digits(consumeDigits(text));
        if (digits.empty() || digits.size() > mostDigits || (unit != first && std::stoi(digits) >= unit->bound)) {
            return std::nullopt;
        }
        amount += std::stoi(digits) * unit->size;
    }
    if (last == findUnit("SECOND") && consume(text, '.')) {
        amount += std::stoi(fmt::format("{:0<3.3}", consumeDigits(text)));
    }
    return text.empty() ? std::optional(negative ? -amount : amount) : std::nullopt;
}

/// Nothing unless that is a whole number of months or milliseconds.
std::optional<std::int64_t> multipleOf(const Unit& unit, std::string_view number) {
    const std::optional<Decimal> factor = Decimal::parse(number);
    const std::optional<Decimal> exact = factor ? multiply(*factor, {unit.size, 0}, factor->scale) : std::nullopt;
    const std::optional<Decimal> whole = exact ? exact->rescaled(0) : std::nullopt;
    const bool fits = whole && whole == exact && whole->digits() <= 18;
    return fits ? std::optional(static_cast<std::int64_t>(whole->unscaled)) : std::nullopt;
}

}  // namespace

Expr numberLiteral(const std::string& text, const SourceSpan& span) {
    if (text.find_first_of("eE") != std::string::npos) {
        const DataType type = DataType::of(TypeId::Double);
        const auto value = parseValue(text, type);
        if (!value || !std::isfinite(value->real())) {
            throw Error(say("this number is out of the range of DOUBLE"), span);
        }
        return Expr::literal(*value, type).spelled(spellingOfWritten(text));
    }
    const auto number = Decimal::parse(text);
    if (!number || number->scale > DataType::maxDecimalPrecision) {
        throw Error(say("this number has more than the %1 digits of a DECIMAL", DataType::maxDecimalPrecision), span);
    }
    using Limits = std::numeric_limits<std::int64_t>;
    if (number->scale == 0 && number->unscaled >= Limits::min() && number->unscaled <= Limits::max()) {
        const auto value = static_cast<std::int64_t>(number->unscaled);
        return integerLiteral(value, std::in_range<std::int32_t>(value) ? TypeId::Int : TypeId::BigInt);
    }
    // The zero before the point of 0.05 counts as a digit.
    const int precision = std::min(std::max(number->digits(), number->scale + 1), DataType::maxDecimalPrecision);
    return Expr::literal(Value::ofDecimal(*number), DataType::decimal(precision, number->scale));
}

Expr stringLiteral(std::string text) {
    const auto length = std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
    return Expr::literal(Value::ofString(std::move(text)), DataType::of(TypeId::Char, static_cast<int>(length)));
}

Expr dateTimeLiteral(TypeId type, const std::string& text, const SourceSpan& span) {
    constexpr std::size_t mostDigits = 9;
    const std::string_view written = trimmed(text);
    const std::size_t point = written.find('.');
    const std::size_t digits = point == std::string_view::npos ? 0 : std::min(written.size() - point - 1, mostDigits);
    const DataType full = type == TypeId::Date ? DataType::of(type) : DataType::of(type, static_cast<int>(digits));
    const auto value = parseValue(written, full);
    if (!value) {
        const std::string_view form = type == TypeId::Date   ? "DATE '2024-01-31'"
                                      : type == TypeId::Time ? "TIME '10:15:30'"
                                                             : "TIMESTAMP '2024-01-31 10:15:30'";
        throw Error(say("%1 is not a valid literal; expected one like %2", span.text(), form), span);
    }
    return Expr::literal(*value, full);
}

Expr intervalLiteral(std::string_view text, std::string_view first, std::string_view last, const SourceSpan& span) {
    const char* qualifier = qualifierOf(first, last);
    if (qualifier == nullptr) {
        throw Error(say("an interval cannot go from %1 to %2", first, last), span);
    }
    const auto amount = intervalAmount(trimmed(text), findUnit(first), findUnit(last));
    if (!amount) {
        throw Error(say("'%1' is not a valid INTERVAL %2", text, qualifier), span);
    }
    DataType type = DataType::of(findUnit(first)->type);
    type.intervalUnit = qualifier;
    return Expr::literal(Value::ofInteger(*amount), type);
}

std::optional<std::string_view> intervalUnit(std::string_view keyword) {
    constexpr std::string_view odbcPrefix = "SQL_TSI_";
    keyword.remove_prefix(keyword.starts_with(odbcPrefix) ? odbcPrefix.size() : 0);
    keyword.remove_suffix(keyword.ends_with('S') ? 1 : 0);
    const Unit* unit = findUnit(keyword);
    return unit == units.end() ? std::nullopt : std::optional<std::string_view>(unit->name);
}

Expr binaryLiteral(std::string_view digits, const SourceSpan& span) {
    std::optional<std::string> bytes = fromHex(digits);
    if (!bytes) {
        throw Error(say("a binary literal needs two hexadecimal digits for each byte"), span);
    }
    const DataType type = DataType::of(TypeId::FixedBinary, static_cast<int>(bytes->size()));
    return Expr::literal(Value::ofBytes(std::move(*bytes)), type);
}

std::optional<std::string> timeUnitNamed(std::string_view word) {
    static const std::map<std::string_view, std::string_view> shortForms{
        {"YR", "YEAR"},     {"YRS", "YEAR"},       {"MON", "MONTH"},     {"MONS", "MONTH"},
        {"D", "DAY"},       {"H", "HOUR"},         {"HR", "HOUR"},       {"HRS", "HOUR"},
        {"MIN", "MINUTE"},  {"MINS", "MINUTE"},    {"S", "SECOND"},      {"SEC", "SECOND"},
        {"SECS", "SECOND"}, {"MS", "MILLISECOND"}, {"DAYOFYEAR", "DOY"}, {"DAYOFMONTH", "DAY"}};
    const std::string upper = asciiUpper(word);
    const auto longForm = shortForms.find(upper);
    const std::string_view unit = longForm != shortForms.end() ? longForm->second : intervalUnit(upper).value_or(upper);
    return isOneOf(unit, timeUnits) ? std::optional<std::string>(unit) : std::nullopt;
}

Exprs intervalsInWords(std::string_view text, const SourceSpan& span) {
    const auto misfit = [&] {
        return Error(say("'%1' is not an interval; expected one like '3 days' or '1 year 6 months'", text), span);
    };
    // Months, and milliseconds.
    std::array<std::optional<std::int64_t>, 2> amounts;
    for (std::string_view rest = trimmed(text); !rest.empty(); rest = trimmed(rest)) {
        const std::string_view number = rest.substr(0, rest.find_first_not_of("+-.:0123456789"));
        rest = trimmed(rest.substr(number.size()));
        std::optional<std::int64_t> amount;
        bool countsMonths = false;
        if (const auto colons = std::ranges::count(number, ':'); colons > 0) {
            amount = intervalAmount(number, findUnit("HOUR"), findUnit(colons == 1 ? "MINUTE" : "SECOND"));
        } else {
            const std::string_view word = rest.substr(0, rest.find_first_of(" +-0123456789"));
            rest.remove_prefix(word.size());
            const Unit* unit = findUnit(timeUnitNamed(word).value_or(""));
            amount = unit != units.end() ? multipleOf(*unit, number) : std::nullopt;
            countsMonths = amount && unit->type == TypeId::IntervalMonths;
        }
        std::optional<std::int64_t>& sum = amounts[countsMonths ? 0 : 1];
        if (!amount || !rangeOf(DataType::of(countsMonths ? TypeId::IntervalMonths : TypeId::IntervalMillis))
                            .contains(Int128{sum.value_or(0)} + *amount)) {
            throw misfit();
        }
        sum = sum.value_or(0) + *amount;
    }
    Exprs intervals;
    for (std::size_t i = 0; i < amounts.size(); ++i) {
        if (amounts[i]) {
            const char* unit = i == 0 ? "MONTH" : *amounts[i] % findUnit("DAY")->size == 0 ? "DAY" : "SECOND";
            intervals.push_back(
                Expr::literal(Value::ofInteger(*amounts[i]), intervalLiteral("1", unit, unit, span).type()));
        }
    }
    return intervals.empty() ? throw misfit() : intervals;
}

}  // namespace planstep::sql
