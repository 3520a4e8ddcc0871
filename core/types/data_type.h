#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <array>
#include <string_view>
#include "core/types/time/time_zone.h"

namespace planstep {

/// The integer types stand in order of width, followed by the other numbers.
enum class TypeId : std::uint8_t {
    Null,  ///< of a bare NULL, until its context gives it a type
    Boolean,
    TinyInt,
    SmallInt,
    Int,
    BigInt,
    Decimal,
    Float,
    Double,
    Char,
    Varchar,
    Date,            ///< days since 1970-01-01
    Time,            ///< microseconds since midnight
    Timestamp,       ///< microseconds since 1970-01-01 00:00
    TimestampLtz,    ///< the same, in UTC
    IntervalMonths,  ///< months
    IntervalMillis,  ///< milliseconds
    Symbol,          ///< a keyword operand, such as YEAR in EXTRACT; its value is the keyword
    Binary,
    FixedBinary,
    Row,
    Array,
    Map,
    Multiset,  ///< a map from each element to its count
    Raw,       ///< a Java object, or another type that can be planned and not run
};

enum class TimeAttribute : std::uint8_t { None, Processing, Event };
/// What follows the name of such a type, in that order.
inline constexpr std::array<std::string_view, 3> timeAttributeMarks{"", " *PROCTIME*", " *ROWTIME*"};

struct Field;

struct DataType {
    static constexpr int maxDecimalPrecision = 38;
    static constexpr int maxStringLength = 2'147'483'647;

    TypeId id = TypeId::Null;
    bool nullable = true;
    TimeAttribute timeAttribute = TimeAttribute::None;
    /// A decimal's digits, a string's length, or a time's fractional digits.
    int precision = 0;
    int scale = 0;
    /// An interval's qualifier, such as `DAY`: static text that only plans print.
    const char* intervalUnit = nullptr;
    /// Where the TIMESTAMP_LTZ values of a result are shown. It is no part of the type's equality.
    TimeZone shownIn;
    /// A ROW's fields, an ARRAY's element, or a MAP's key and value. On text, see `jsonShape` and `isJsonDocument`.
    std::shared_ptr<const std::vector<Field>> children;

    /// The factories give nullable types. `of` uses SQL's default precision, and STRING for Varchar.
    static DataType of(TypeId id);
    static DataType of(TypeId id, int precision);
    static DataType decimal(int precision, int scale);
    static DataType row(std::vector<Field> fields);
    static DataType array(DataType element);
    static DataType map(DataType key, DataType value);
    static DataType multiset(DataType element);
    /// Text whose values are JSON that can be cast to `shape`.
    static DataType json(DataType shape);
    /// Text that JSON_OBJECT and its kind have written.
    static DataType jsonDocument();

    DataType withNullable(bool isNullable) const;
    DataType notNull() const { return withNullable(false); }

    DataType withTimeAttribute(TimeAttribute attribute) const;
    bool isTimeAttribute() const { return timeAttribute != TimeAttribute::None; }
    bool isInteger() const { return id >= TypeId::TinyInt && id <= TypeId::BigInt; }
    bool isExactNumber() const { return id >= TypeId::TinyInt && id <= TypeId::Decimal; }
    bool isApproximate() const { return id == TypeId::Float || id == TypeId::Double; }
    bool isNumber() const { return id >= TypeId::TinyInt && id <= TypeId::Double; }
    bool isString() const { return id == TypeId::Char || id == TypeId::Varchar; }
    bool isDateTime() const { return id >= TypeId::Date && id <= TypeId::TimestampLtz; }
    bool isInterval() const { return id == TypeId::IntervalMonths || id == TypeId::IntervalMillis; }
    bool isBinary() const { return id == TypeId::Binary || id == TypeId::FixedBinary; }
    bool isNested() const { return id >= TypeId::Row && id <= TypeId::Multiset; }
    bool hasKeys() const { return id == TypeId::Map || id == TypeId::Multiset; }
    /// Whether the planner reasons about its values: it folds them, and takes them for bounds.
    bool isScalar() const { return id < TypeId::Binary; }
    bool isRunnable() const;

    /// Of a nested type.
    const DataType& child(std::size_t position) const;

    /// These two are known of some text, and are no part of its type's equality. The first is null if unknown.
    const DataType* jsonShape() const;
    bool isJsonDocument() const;

    bool equalsIgnoringNullability(const DataType& other) const;
    bool operator==(const DataType& other) const;
};

/// A named column of a table, a plan node or a ROW.
struct Field {
    std::string name;
    DataType type;
    /// The table column that it passes on unchanged, such as `t2.score`; empty when it is computed.
    std::string origin;
    /// What the query calls the table of its `origin`; empty if it has no other name there.
    std::string tableAlias;
};
using Fields = std::vector<Field>;

inline const DataType& DataType::child(std::size_t position) const { return (*children)[position].type; }

std::vector<std::string> namesOf(const Fields& fields);

/// As DDL and results write it, without nullability: `INT`, `STRING`, `DECIMAL(10, 2)`.
std::string sqlName(const DataType& type);

/// The same with NOT NULL, wherever that holds.
std::string sqlNameWithNullability(const DataType& type);

/// As plans write it, without nullability: `INTEGER`, `VARCHAR(2147483647)`.
std::string plannerName(const DataType& type);

/// `INTEGER a, DATE b`.
std::string plannerFieldList(const Fields& fields);

}  // namespace planstep
