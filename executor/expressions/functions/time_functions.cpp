#include <limits>

#include "core/types/text/strings.h"
#include "core/types/time/date_time.h"
#include "executor/expressions/cast.h"
#include "executor/expressions/functions/time_pattern.h"
#include "executor/expressions/functions/time_units.h"
#include "executor/expressions/row_loops.h"

namespace planstep::kernels {
namespace {

using Text = std::string_view;
using Integer = std::int64_t;

DataType preciseTimestamp() { return DataType::of(TypeId::Timestamp, 6); }
DataType preciseInstant() { return DataType::of(TypeId::TimestampLtz, 6); }

Column startOfQuery(const Arguments& arguments) {
    const Column start = Column::constant(Value::ofInteger(arguments.startTime), preciseInstant(), arguments.rows);
    return castColumn(start, arguments.resultType, arguments.timeZone);
}

/// Only the planner tells a time attribute from a timestamp.
Column sameTime(const Arguments& arguments) {
    return castColumn(arguments.columns.front(), arguments.resultType, arguments.timeZone);
}

/// Reads the first operand in the format of the second, or else as CAST does. NULL for text that does not fit.
Column parsedTimestamps(const Arguments& arguments) {
    if (arguments.columns.size() == 1) {
        return castOrNull(arguments[0], preciseTimestamp());
    }
    Arguments call = arguments;
    call.resultType = preciseTimestamp();
    LastCompiled<TimePattern> patterns;
    return mapRows<Text, Text>(call,
                               [&](Text text, Text pattern) { return patterns.of(pattern).parse(trimmed(text)); });
}

Column parsedTimes(const Arguments& arguments) { return castColumn(parsedTimestamps(arguments), arguments.resultType); }

Column formatted(Arguments& arguments) {
    arguments.columns[0] = castOrNull(arguments[0], preciseTimestamp(), arguments.timeZone);
    LastCompiled<TimePattern> patterns;
    return buildRows<Integer, Text>(
        arguments, [&](std::string& text, Integer time, Text pattern) { patterns.of(pattern).append(text, time); });
}

/// The time so many whole units after 1970; nothing outside the years 0 to 9999.
std::optional<Integer> sinceEpoch(Integer count, Integer microsPerUnit) {
    static const StoredRange range = rangeOf(preciseTimestamp());
    return range.contains(Int128{count} * microsPerUnit) ? std::optional(count * microsPerUnit) : std::nullopt;
}

Column fromUnixTime(Arguments& arguments) {
    arguments.columns[0] = castOrNull(arguments[0], DataType::of(TypeId::BigInt));
    arguments.defaultTo(1, "yyyy-MM-dd HH:mm:ss");
    LastCompiled<TimePattern> patterns;
    std::string text;
    return mapRows<Integer, Text>(arguments, [&](Integer seconds, Text pattern) -> const std::string* {
        const auto time = sinceEpoch(seconds, microsPerSecond);
        if (!time) {
            return nullptr;
        }
        text.clear();
        patterns.of(pattern).append(text, arguments.timeZone.localTimeAt(*time));
        return &text;
    });
}

Column fromEpoch(Arguments& arguments) {
    arguments.columns[0] = castOrNull(arguments[0], DataType::of(TypeId::BigInt));
    return mapRows<Integer, Integer>(arguments, [](Integer count, Integer precision) {
        if (precision != 0 && precision != 3) {
            throw RowFault(say("a precision other than 0 or 3"));
        }
        return sinceEpoch(count, precision == 0 ? microsPerSecond : microsPerMilli);
    });
}

/// The last instant at which the clocks show what they show at `instant`. Flink's UNIX_TIMESTAMP, unlike its CAST,
/// takes that one for a time that comes twice.
Integer lastWithSameLocalTime(Integer instant, TimeZone zone) {
    const Integer local = zone.localTimeAt(instant);
    const Integer nextDay = instant + microsPerDay;
    const Integer later = local - (zone.localTimeAt(nextDay) - nextDay);
    return zone.localTimeAt(later) == local ? later : instant;
}

/// As in Flink, text that does not fit gives the lowest BIGINT.
Column unixTimestamp(const Arguments& arguments) {
    if (arguments.columns.empty()) {
        return mapRows<>(arguments, [&] { return floorDivide(arguments.startTime, microsPerSecond); });
    }
    const Column written = arguments.columns.size() == 1 ? arguments[0] : parsedTimestamps(arguments);
    const Column times = castOrNull(written, preciseInstant(), arguments.timeZone).flattened();
    ResultWriter result(arguments, arguments.columns.size());
    for (std::size_t row = 0; row < arguments.rows; ++row) {
        result.set(row, times.isNull(row)
                            ? std::numeric_limits<Integer>::min()
                            : floorDivide(lastWithSameLocalTime(times.values<Integer>()[row], arguments.timeZone),
                                          microsPerSecond));
    }
    return result.finish();
}

struct NamedZone {
    explicit NamedZone(Text name) {
        const std::optional<TimeZone> found = TimeZone::named(
            name.starts_with('+') || name.starts_with('-') ? "GMT" + std::string(name) : std::string(name));
        zone = found ? *found : throw RowFault(say("the unknown time zone '%1'", name));
    }

    TimeZone zone;
};

Column convertedToZone(const Arguments& arguments) {
    LastCompiled<NamedZone> sources;
    LastCompiled<NamedZone> targets;
    return mapRows<Text, Text, Text>(arguments, [&](Text text, Text from, Text to) -> std::optional<std::string> {
        const std::optional<Integer> time = parseTimestamp(trimmed(text));
        if (!time) {
            return std::nullopt;
        }
        return formatTimestamp(targets.of(to).zone.localTimeAt(sources.of(from).zone.instantAt(*time)), 0);
    });
}

}  // namespace

Operations timeOperations() {
    return {
        {"EXTRACT", extractedField},        {"TIMESTAMPDIFF", unitsBetween},
        {"DATE_FORMAT", formatted},         {"TO_DATE", parsedTimes},
        {"TO_TIMESTAMP", parsedTimes},      {"TO_TIMESTAMP_LTZ", fromEpoch},
        {"FROM_UNIXTIME", fromUnixTime},    {"UNIX_TIMESTAMP", unixTimestamp},
        {"CURRENT_DATE", startOfQuery},     {"CURRENT_TIME", startOfQuery},
        {"LOCALTIME", startOfQuery},        {"CURRENT_TIMESTAMP", startOfQuery},
        {"LOCALTIMESTAMP", startOfQuery},   {"NOW", startOfQuery},
        {"PROCTIME", startOfQuery},         {"CURRENT_ROW_TIMESTAMP", startOfQuery},
        {"CONVERT_TZ", convertedToZone},    {"Reinterpret", sameTime},
        {"PROCTIME_MATERIALIZE", sameTime},
    };
}

}  // namespace planstep::kernels
