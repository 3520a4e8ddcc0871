#pragma once

#include <cstdint>
#include <vector>

#include <optional>
#include "core/types/data_type.h"
#include "core/types/value.h"

namespace planstep {

/// An end of a range. A NULL value stands for no end.
struct Bound {
    Value value;
    bool included = false;

    bool isInfinite() const { return value.isNull(); }
    bool operator==(const Bound&) const = default;
};

struct Range {
    Bound low;
    Bound high;

    bool isPoint() const { return low.included && high.included && low.value == high.value; }
    bool operator==(const Range&) const = default;
};

/// A set of non-NULL values, as sorted ranges that do not touch. Values are taken as continuous,
/// so the integers 1 and 2 stay two points.
class RangeSet {
public:
    /// The empty set.
    RangeSet() = default;
    /// The union of any ranges.
    explicit RangeSet(std::vector<Range> ranges);
    static RangeSet all();
    static RangeSet point(const Value& value);

    const std::vector<Range>& ranges() const { return ranges_; }
    bool isEmpty() const { return ranges_.empty(); }
    bool isAll() const;
    /// Whether it is one or more single values.
    bool isPoints() const;
    /// Whether it is everything but some single values, or everything.
    bool isAllButPoints() const;
    /// NaN passes `<>` and no other comparison, so it is in a set exactly if that is all but points.
    bool contains(const Value& value) const;

    RangeSet complement() const;
    RangeSet unite(const RangeSet& other) const;
    RangeSet intersect(const RangeSet& other) const;

    bool operator==(const RangeSet&) const = default;

private:
    std::vector<Range> ranges_;
};

enum class NullAs : std::uint8_t { Unknown, True, False };

/// The argument of SEARCH: the values that it accepts, and its answer for NULL.
/// Numbers need not have the operand's type: an INT column may be searched for `(1.5..+∞)`.
struct Sarg {
    RangeSet values;
    NullAs nullAs = NullAs::Unknown;

    /// Of the literals that it was made from, if that is known. Only plans print it.
    std::optional<DataType> type;

    bool operator==(const Sarg& other) const { return values == other.values && nullAs == other.nullAs; }
};

}  // namespace planstep
