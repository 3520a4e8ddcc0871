#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/types/data_type.h"
#include "core/types/value.h"

namespace planstep {

/// A value as results show it: `NULL`, `true`, `2.50`, `1.0E10`, `2024-01-31 10:15:30.250`.
std::string formatValue(const Value& value, const DataType& type);

/// As Java writes a double, which is how Flink shows values and costs: `3.0`, `1.6E9`, `NaN`.
std::string formatDouble(double value);

/// Reads text as CAST from a string does. Nothing if it is no value of that type, or out of its range.
std::optional<Value> parseValue(std::string_view text, const DataType& type);

}  // namespace planstep
