#include "core/catalog/function_types.h"

#include <algorithm>
#include <string>
#include <vector>

#include "core/types/type_rules.h"

namespace planstep::signatures {
namespace {

constexpr int maxDigits = DataType::maxDecimalPrecision;

bool fits(const DataType& type, Takes parameter) {
    if (type.id == TypeId::Null) {
        return parameter < Takes::Array || parameter > Takes::Keyword;
    }
    switch (parameter) {
        case Takes::Boolean: return type.id == TypeId::Boolean;
        case Takes::Integer: return type.isInteger();
        case Takes::Number: return type.isNumber();
        case Takes::Text: return type.isString();
        case Takes::Bytes: return type.isBinary();
        case Takes::TextOrBytes: return type.isString() || type.isBinary();
        case Takes::Scalar: return type.isScalar() && type.id != TypeId::Symbol;
        case Takes::Array: return type.id == TypeId::Array;
        case Takes::Map: return type.id == TypeId::Map;
        case Takes::Collection: return type.id == TypeId::Array || type.hasKeys();
        case Takes::Keyword: return type.id == TypeId::Symbol;
        case Takes::DateTime: return type.isDateTime();
        case Takes::Temporal: return type.isDateTime() || type.isInterval();
        case Takes::TextOrMoment: return type.isString() || (type.isDateTime() && type.id != TypeId::Time);
        default: return type.id != TypeId::Symbol;
    }
}

/// A computed time is no time attribute.
DataType resultLike(DataType type, Operands operands) {
    type.timeAttribute = TimeAttribute::None;
    return type.withNullable(anyNullable(operands));
}

/// Past 38 digits the fraction gives way, down to six.
DataType boundedDecimal(int whole, int scale) {
    if (whole + scale <= maxDigits) {
        return DataType::decimal(std::max(whole + scale, 1), scale);
    }
    return DataType::decimal(maxDigits, std::max(maxDigits - whole, std::min(scale, 6)));
}

/// An operand of decimal arithmetic.
struct Digits {
    explicit Digits(const DataType& type) : whole(asDecimal(type).precision - type.scale), scale(type.scale) {}

    int whole;
    int scale;
};

Result arithmetic(Operands operands, DataType (*ofDecimals)(Digits, Digits)) {
    if (!signatures::fits(operands, std::array{Takes::Number, Takes::Number})) {
        return std::nullopt;
    }
    const DataType& a = operands[0].type;
    const DataType& b = operands[1].type;
    DataType type = *commonType(a, b);
    if (type.id == TypeId::Null) {
        type = DataType::of(TypeId::Int);
    } else if (type.id == TypeId::Decimal && a.id != TypeId::Null && b.id != TypeId::Null) {
        type = ofDecimals(Digits(a), Digits(b));
    }
    return resultLike(type, operands);
}

Result shifted(const DataType& time, const DataType& interval, Operands operands) {
    if (time.isInterval() && (interval.id == time.id || interval.id == TypeId::Null)) {
        return resultLike(time, operands);
    }
    const bool hasUnit = interval.id == TypeId::IntervalMillis || interval.id == TypeId::Null ||
                         (interval.id == TypeId::IntervalMonths && time.id != TypeId::Time);
    return time.isDateTime() && hasUnit ? Result(resultLike(time, operands)) : std::nullopt;
}

Result scaledInterval(const DataType& interval, const DataType& factor, Operands operands) {
    return interval.isInterval() && fits(factor, Takes::Number) ? Result(resultLike(interval, operands)) : std::nullopt;
}

Result either(const Result& first, const Result& second) { return first ? first : second; }

DataType textOfLength(TypeId id, std::int64_t length, Operands operands) {
    const bool bounded = length < DataType::maxStringLength;
    return resultLike(bounded ? DataType::of(id, static_cast<int>(length)) : DataType::of(TypeId::Varchar), operands);
}

}  // namespace

std::vector<Operand> alternate(Operands operands, std::size_t first) {
    std::vector<Operand> chosen;
    for (std::size_t i = first; i < operands.size(); i += 2) {
        chosen.push_back(operands[i]);
    }
    return chosen;
}

bool fits(Operands operands, std::span<const Takes> parameters) {
    Takes previous = Takes::Any;
    bool optional = false;
    for (const Takes parameter : parameters) {
        if (parameter == Takes::Repeated) {
            return std::ranges::all_of(operands, [&](const Operand& operand) { return fits(operand.type, previous); });
        }
        if (parameter == Takes::Optional) {
            optional = true;
        } else if (operands.empty()) {
            return optional;
        } else if (!fits(operands.front().type, parameter)) {
            return false;
        } else {
            operands = operands.subspan(1);
            previous = parameter;
        }
    }
    return operands.empty();
}

bool anyNullable(Operands operands) {
    return std::ranges::any_of(operands, [](const Operand& operand) { return operand.type.nullable; });
}

Result writtenType(Operands /*operands*/) { return std::nullopt; }

Result likeFirst(Operands operands) {
    const DataType& type = operands[0].type;
    // Text that was JSON need not stay so.
    return resultLike(type.isString() ? DataType::of(type.id, type.precision) : type, operands);
}

Result common(Operands operands) {
    Result type = operands.empty() ? std::nullopt : Result(operands[0].type);
    for (std::size_t i = 1; type && i < operands.size(); ++i) {
        type = commonType(*type, operands[i].type);
    }
    return type ? Result(resultLike(*type, operands)) : std::nullopt;
}

Result comparison(Operands operands) {
    const DataType& a = operands[0].type;
    const DataType& b = operands[1].type;
    const auto readsAs = [](const DataType& text, const DataType& other) {
        return text.isString() && (other.isDateTime() || other.id == TypeId::Boolean);
    };
    return commonType(a, b) || readsAs(a, b) || readsAs(b, a) ? gives<TypeId::Boolean>(operands) : std::nullopt;
}

Result nullSafeComparison(Operands operands) {
    return comparison(operands) ? givesNotNull<TypeId::Boolean>(operands) : std::nullopt;
}

Result caseResult(Operands operands) {
    if (operands.size() % 2 == 0) {
        return std::nullopt;
    }
    std::vector<Operand> results = alternate(operands, 1);
    results.push_back(operands.back());
    const std::vector<Operand> conditions = alternate(operands.first(operands.size() - 1), 0);
    return fits(conditions, std::array{Takes::Optional, Takes::Boolean, Takes::Repeated}) ? common(results)
                                                                                          : std::nullopt;
}

Result ifResult(Operands operands) { return common(operands.subspan(1)); }

Result firstNotNull(Operands operands) {
    const Result type = common(operands);
    const bool allNullable = std::ranges::all_of(operands, [](const Operand& each) { return each.type.nullable; });
    return type ? Result(type->withNullable(allNullable)) : std::nullopt;
}

Result difference(Operands operands) {
    const auto ofDecimals = [](Digits a, Digits b) {
        return boundedDecimal(std::max(a.whole, b.whole) + 1, std::max(a.scale, b.scale));
    };
    return either(arithmetic(operands, ofDecimals), shifted(operands[0].type, operands[1].type, operands));
}

Result sum(Operands operands) {
    return either(difference(operands), shifted(operands[1].type, operands[0].type, operands));
}

Result product(Operands operands) {
    const auto ofDecimals = [](Digits a, Digits b) { return boundedDecimal(a.whole + b.whole + 1, a.scale + b.scale); };
    return either(arithmetic(operands, ofDecimals),
                  either(scaledInterval(operands[0].type, operands[1].type, operands),
                         scaledInterval(operands[1].type, operands[0].type, operands)));
}

Result quotient(Operands operands) {
    const auto ofDecimals = [](Digits a, Digits b) {
        return boundedDecimal(a.whole + b.scale, std::max(6, a.scale + b.whole + b.scale + 1));
    };
    return either(arithmetic(operands, ofDecimals), scaledInterval(operands[0].type, operands[1].type, operands));
}

Result modulus(Operands operands) {
    const DataType& dividend = operands[0].type;
    const DataType& divisor = operands[1].type;
    if (dividend.isExactNumber() && divisor.isExactNumber() && dividend.scale == 0 && divisor.scale == 0) {
        return resultLike(divisor, operands);
    }
    return arithmetic(operands, [](Digits a, Digits b) {
        return boundedDecimal(std::min(a.whole, b.whole), std::max(a.scale, b.scale));
    });
}

Result signedQuantity(Operands operands) {
    return fits(operands[0].type, Takes::Number) || operands[0].type.isInterval() ? likeFirst(operands) : std::nullopt;
}

Result rounded(Operands operands) {
    const DataType& type = operands[0].type;
    const Value zero = Value::ofInteger(0);
    const Value* places = operands.size() > 1 ? operands[1].literal : &zero;
    if (type.id != TypeId::Decimal || places == nullptr || !places->isInteger() || places->integer() >= type.scale) {
        return likeFirst(operands);
    }
    const int scale = static_cast<int>(std::max<std::int64_t>(places->integer(), 0));
    const int precision = std::min(type.precision - type.scale + 1 + scale, maxDigits);
    return resultLike(DataType::decimal(precision, scale), operands);
}

Result floorOrCeiling(Operands operands) {
    if (!fits(operands, std::array{Takes::Number})) {
        return when<likeFirst, Takes::DateTime, Takes::Keyword>(operands);
    }
    const DataType& type = operands[0].type;
    return resultLike(type.id == TypeId::Decimal ? DataType::decimal(type.precision, 0) : type, operands);
}

Result partOfFirst(Operands operands) { return textOfLength(TypeId::Varchar, operands[0].type.precision, operands); }

Result substring(Operands operands) { return partOfFirst(operands)->withNullable(true); }

Result padded(Operands operands) {
    // A negative length gives NULL, and so does an empty padding.
    const Value* length = operands[1].literal;
    const Value* padding = operands[2].literal;
    const bool hasValue = !anyNullable(operands) && length != nullptr && *length >= Value::ofInteger(0) &&
                          padding != nullptr && !padding->string().empty();
    return DataType::of(TypeId::Varchar).withNullable(!hasValue);
}

Result partOfLast(Operands operands) { return textOfLength(TypeId::Varchar, operands.back().type.precision, operands); }

Result concatenation(Operands operands) {
    const DataType& a = operands[0].type;
    const DataType& b = operands[1].type;
    const TypeId id = a.id == TypeId::Char && b.id == TypeId::Char ? TypeId::Char : TypeId::Varchar;
    return textOfLength(id, std::int64_t{a.precision} + b.precision, operands);
}

Result overlaid(Operands operands) {
    return textOfLength(TypeId::Varchar, concatenation(operands)->precision, operands);
}

Result separated(Operands operands) { return gives<TypeId::Varchar>(operands.first(1)); }

Result uuid(Operands operands) { return textOfLength(TypeId::Char, 36, operands); }

Result processingTime(Operands operands) {
    Result type = gives<TypeId::TimestampLtz>(operands);
    type->timeAttribute = TimeAttribute::Processing;
    return type;
}

Result hexadecimal(Operands operands) {
    return either(when<gives<TypeId::Varchar>, Takes::Integer>(operands),
                  when<gives<TypeId::Varchar>, Takes::TextOrBytes>(operands));
}

Result anyDigest(Operands operands) { return textOfLength(TypeId::Varchar, 128, operands); }

}  // namespace planstep::signatures
