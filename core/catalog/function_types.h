#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/catalog/function.h"

/// The rules that give a call its type, from which the table of functions is put together.
namespace planstep::signatures {

using Operands = std::span<const Operand>;
using Result = std::optional<DataType>;

/// What a function takes in one position. A bare NULL fits any but a keyword and a nested value.
enum class Takes : std::uint8_t {
    Any,
    Boolean,
    Integer,
    Number,
    Text,
    Bytes,
    TextOrBytes,
    Scalar,  ///< neither bytes nor a nested value
    Array,
    Map,
    Collection,  ///< an array, a map or a multiset
    Keyword,
    DateTime,
    Temporal,      ///< a date, a time or an interval
    TextOrMoment,  ///< a string, a date or a timestamp
    Optional,      ///< no position: those after it may be left out
    Repeated,      ///< no position: the one before it may come any number of times more
};

bool fits(Operands operands, std::span<const Takes> parameters);
bool anyNullable(Operands operands);

/// `rule`, for the operands that fit `parameters`.
template <Result (*rule)(Operands), Takes... parameters>
Result when(Operands operands) {
    return fits(operands, std::array<Takes, sizeof...(parameters)>{parameters...}) ? rule(operands) : std::nullopt;
}

/// NULL only when an operand is.
template <TypeId id>
Result gives(Operands operands) {
    const bool isTimestamp = id == TypeId::Timestamp || id == TypeId::TimestampLtz;
    return (isTimestamp ? DataType::of(id, 3) : DataType::of(id)).withNullable(anyNullable(operands));
}
template <TypeId id>
Result givesOrNull(Operands operands) {
    return gives<id>(operands)->withNullable(true);
}
template <TypeId id>
Result givesNotNull(Operands operands) {
    return gives<id>(operands)->notNull();
}

Result writtenType(Operands operands);
Result likeFirst(Operands operands);
Result common(Operands operands);

Result comparison(Operands operands);
Result nullSafeComparison(Operands operands);
Result caseResult(Operands operands);
Result ifResult(Operands operands);
Result firstNotNull(Operands operands);

Result sum(Operands operands);
Result difference(Operands operands);
Result product(Operands operands);
Result quotient(Operands operands);
Result modulus(Operands operands);
Result signedQuantity(Operands operands);
Result rounded(Operands operands);
Result floorOrCeiling(Operands operands);

Result partOfFirst(Operands operands);
Result substring(Operands operands);
Result padded(Operands operands);
Result partOfLast(Operands operands);
Result concatenation(Operands operands);
Result overlaid(Operands operands);
Result separated(Operands operands);
Result uuid(Operands operands);
Result processingTime(Operands operands);

Result hexadecimal(Operands operands);
Result anyDigest(Operands operands);

template <int digits>
Result digest(Operands operands) {
    return DataType::of(TypeId::Char, digits).withNullable(anyNullable(operands));
}

/// Every second operand, from `first` on.
std::vector<Operand> alternate(Operands operands, std::size_t first);

}  // namespace planstep::signatures
