#include "executor/expressions/functions/time_units.h"

#include <algorithm>
#include <array>

#include "core/types/error.h"
#include "core/types/time/date_time.h"
#include "executor/expressions/cast.h"
#include "executor/expressions/row_loops.h"

namespace planstep::kernels {
namespace {

using Integer = std::int64_t;

/// A length of time: so many months, or else so many microseconds.
struct Unit {
    std::string_view name;
    Integer months = 0;
    Integer micros = 0;
    /// How many make the next unit of an interval; 0 for its leading unit.
    Integer period = 0;
};

constexpr auto units = std::to_array<Unit>({
    {"MILLENNIUM", 12'000},
    {"CENTURY", 1'200},
    {"DECADE", 120},
    {"YEAR", 12},
    {"QUARTER", 3, 0, 4},
    {"MONTH", 1, 0, 12},
    {"WEEK", 0, 7 * microsPerDay},
    {"DAY", 0, microsPerDay},
    {"HOUR", 0, microsPerHour, 24},
    {"MINUTE", 0, microsPerMinute, 60},
    {"SECOND", 0, microsPerSecond, 60},
    {"MILLISECOND", 0, microsPerMilli, 1'000},
    {"MICROSECOND", 0, 1, 1'000'000},
});

Integer yearOf(std::int32_t day) { return civilFromDays(day).year; }

/// An ISO week belongs to the year of its Thursday.
std::int32_t thursdayOfWeek(std::int32_t day) { return day + 4 - isoWeekday(day); }

struct CalendarField {
    std::string_view name;
    Integer (*of)(std::int32_t day);
};

constexpr auto calendarFields = std::to_array<CalendarField>({
    {"MILLENNIUM", [](std::int32_t day) { return (yearOf(day) + 999) / 1000; }},
    {"CENTURY", [](std::int32_t day) { return (yearOf(day) + 99) / 100; }},
    {"DECADE", [](std::int32_t day) { return yearOf(day) / 10; }},
    {"YEAR", yearOf},
    {"ISOYEAR", [](std::int32_t day) { return yearOf(thursdayOfWeek(day)); }},
    {"QUARTER", [](std::int32_t day) -> Integer { return (civilFromDays(day).month + 2) / 3; }},
    {"MONTH", [](std::int32_t day) -> Integer { return civilFromDays(day).month; }},
    {"WEEK", [](std::int32_t day) -> Integer { return (dayOfYear(thursdayOfWeek(day)) + 6) / 7; }},
    {"DAY", [](std::int32_t day) -> Integer { return civilFromDays(day).day; }},
    {"DOY", [](std::int32_t day) -> Integer { return dayOfYear(day); }},
    {"DOW", [](std::int32_t day) -> Integer { return (isoWeekday(day) % 7) + 1; }},
    {"ISODOW", [](std::int32_t day) -> Integer { return isoWeekday(day); }},
});

[[noreturn]] void refuse(const Arguments& arguments, std::string_view unit, const DataType& type) {
    throw Error(say("%1 has no unit %2 for values of type %3", arguments.function, unit, sqlName(type)));
}

const Unit& unitFor(const Arguments& arguments, std::string_view name, const DataType& type) {
    const auto* unit = std::ranges::find(units, name, &Unit::name);
    if (unit == units.end()) {
        refuse(arguments, name, type);
    }
    const bool countsMonths = unit->months > 0;
    if ((type.id == TypeId::Time && (countsMonths || unit->micros >= microsPerDay)) ||
        (type.isInterval() && countsMonths != (type.id == TypeId::IntervalMonths))) {
        refuse(arguments, name, type);
    }
    return *unit;
}

/// The microseconds in one of the whole numbers that are stored for a type.
Integer microsPerStored(const DataType& type) { return type.id == TypeId::Date ? microsPerDay : 1; }

Column fieldOfInterval(const Arguments& arguments, const Unit& unit) {
    const Integer size = std::max(unit.months, unit.micros);
    const Int128 factor = unit.months > 0 ? 1 : microsPerMilli;
    return mapRows<std::string_view, Integer>(arguments, [&](std::string_view /*unit*/, Integer interval) {
        const Int128 count = interval * factor / size;
        return static_cast<Integer>(unit.period > 0 ? count % unit.period : count);
    });
}

Integer monthsSinceYearZero(Integer micros) {
    const CivilDate date = civilFromDays(dateOfTimestamp(micros));
    return (date.year * Integer{12}) + date.month - 1;
}

Integer startOfMonth(Integer months) {
    return daysFromCivil({static_cast<int>(floorDivide<Integer>(months, 12)),
                          static_cast<int>(floorModulo<Integer>(months, 12)) + 1, 1}) *
           microsPerDay;
}

Integer roundedTime(Integer micros, const Unit& unit, bool upward) {
    if (unit.months == 0) {
        constexpr Integer aSunday = 3 * microsPerDay;
        const Integer start = micros - floorModulo(micros - aSunday, unit.micros);
        return upward && start < micros ? start + unit.micros : start;
    }
    // Centuries and millennia begin in a year that ends in 1.
    const Integer origin = unit.months >= 1'200 ? 12 : 0;
    const Integer months = monthsSinceYearZero(micros);
    const Integer first = months - floorModulo(months - origin, unit.months);
    return startOfMonth(upward && startOfMonth(first) < micros ? first + unit.months : first);
}

/// How many months can be added to the earlier time without passing the later one.
Integer monthsBetween(Integer from, Integer to) {
    if (to < from) {
        return -monthsBetween(to, from);
    }
    const Integer months = monthsSinceYearZero(to) - monthsSinceYearZero(from);
    const Integer reached = (*addMonths(dateOfTimestamp(from), months) * microsPerDay) + timeOfTimestamp(from);
    return reached > to ? months - 1 : months;
}

}  // namespace

Column extractedField(Arguments& arguments) {
    arguments.columns[1] = localTimes(arguments[1], arguments.timeZone);
    const std::string_view name = arguments.keyword(0);
    const DataType& type = arguments[1].type();
    if (type.id == TypeId::IntervalMillis && name == "EPOCH") {
        return fieldOfInterval(arguments, {name, 0, microsPerSecond});
    }
    if (type.isInterval()) {
        return fieldOfInterval(arguments, unitFor(arguments, name, type));
    }
    const Integer factor = microsPerStored(type);
    const auto map = [&](auto fieldOf) {
        return mapRows<std::string_view, Integer>(
            arguments, [&](std::string_view /*unit*/, Integer stored) { return fieldOf(stored * factor); });
    };
    const auto* field = std::ranges::find(calendarFields, name, &CalendarField::name);
    if (field != calendarFields.end() && type.id != TypeId::Time) {
        return map([field](Integer micros) { return field->of(dateOfTimestamp(micros)); });
    }
    if (name == "EPOCH") {
        return map([](Integer micros) { return floorDivide(micros, microsPerSecond); });
    }
    if (name == "NANOSECOND") {
        return map([](Integer micros) { return floorModulo(micros, microsPerSecond) * 1'000; });
    }
    const Unit& unit = unitFor(arguments, name, type);
    // Dividing by a constant is much the faster.
    if (unit.micros == microsPerHour) {
        return map([](Integer micros) { return timeOfTimestamp(micros) / microsPerHour; });
    }
    if (unit.micros == microsPerMinute) {
        return map([](Integer micros) { return floorModulo(micros, microsPerHour) / microsPerMinute; });
    }
    return map([&unit](Integer micros) { return timeOfTimestamp(micros) / unit.micros % unit.period; });
}

Column roundedToUnit(const Arguments& arguments, bool upward) {
    const DataType& type = arguments[0].type();
    const Unit& unit = unitFor(arguments, arguments.keyword(1), type);
    const Integer factor = microsPerStored(type);
    const TimeZone zone = type.id == TypeId::TimestampLtz ? arguments.timeZone : TimeZone();
    return mapRows<Integer>(arguments, [&](Integer stored) {
        const Integer local = zone.localTimeAt(stored * factor);
        const Integer rounded = roundedTime(local, unit, upward);
        // Within an hour that the clocks repeat, the result stays in the same one of the two.
        const Integer near = (stored * factor) + (rounded - local);
        const Integer micros = zone.localTimeAt(near) == rounded ? near : zone.instantAt(rounded);
        return type.id == TypeId::Time ? timeOfTimestamp(micros) : micros / factor;
    });
}

Column unitsBetween(const Arguments& arguments) {
    const Unit& unit = unitFor(arguments, arguments.keyword(0), arguments[1].type());
    const Integer fromFactor = microsPerStored(arguments[1].type());
    const Integer toFactor = microsPerStored(arguments[2].type());
    return mapRows<std::string_view, Integer, Integer>(arguments, [&](std::string_view /*unit*/, Integer a, Integer b) {
        const Integer from = a * fromFactor;
        const Integer to = b * toFactor;
        return unit.months > 0 ? monthsBetween(from, to) / unit.months : (to - from) / unit.micros;
    });
}

}  // namespace planstep::kernels
