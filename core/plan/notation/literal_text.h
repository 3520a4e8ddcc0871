#pragma once

#include <cstdint>
#include <string>

#include <string_view>
#include "core/plan/expr/range_set.h"
#include "core/types/data_type.h"

namespace planstep {

enum class LiteralStyle : std::uint8_t {
    Typed,    ///< logical plans: `1:BIGINT`, `_UTF-16LE'a':VARCHAR(9) CHARACTER SET "UTF-16LE"`
    Untyped,  ///< inside Values, a Sarg and a lookup's keys: `1`, `_UTF-16LE'a'`
    Plain,    ///< physical plans: `1`, `'a'`, `null:INTEGER`
    Sql,      ///< reads back as the same value: `'it''s'`, `DATE '2024-01-31'`, `NULL`
};

/// `spelling` is that of `Expr`.
std::string literalText(const Value& value, const DataType& type, LiteralStyle style, std::string_view spelling = {});

/// The spelling of a number that is written with an exponent, such as `6.50e1`.
std::string spellingOfWritten(std::string_view number);

/// The spelling of a floating-point number that has been to a connector and back: `6.0E0` for 6.
std::string spellingOfConverted(double number);

/// The spelling of a constant that the planner has computed. A number shows all its digits.
std::string spellingOfComputed(const Value& value);

/// `Sarg[1, (5..9]; NULL AS TRUE]`, for an operand of `type`.
std::string sargText(const Sarg& sarg, const DataType& type);

/// The same with the types that the values do not imply, as streaming plans have it.
std::string typedSargText(const Sarg& sarg, const DataType& type);
/// A type as a digest writes it: `VARCHAR(9) CHARACTER SET "UTF-16LE"`.
std::string digestTypeName(const DataType& type);

}  // namespace planstep
