#include "core/storage/sqlite/column_evidence.h"

#include <fmt/format.h>
#include <algorithm>

#include "core/storage/inspection.h"
#include "core/storage/sqlite/table_reader.h"
#include "core/types/text/strings.h"
#include "core/types/value_text.h"

namespace planstep::sqlite {
namespace {

/// Those of `DECIMAL(10, 2)`; nothing if the type names none.
std::optional<Digits> declaredDigits(std::string declared) {
    std::ranges::replace_if(declared, [](char byte) { return byte == '(' || byte == ')'; }, ',');
    std::vector<int> numbers;
    for (const std::string& part : splitList(declared)) {
        if (const std::optional<Value> number = parseValue(part, DataType::of(TypeId::SmallInt))) {
            numbers.push_back(std::max(0, static_cast<int>(number->integer())));
        }
    }
    if (numbers.empty()) {
        return std::nullopt;
    }
    const int scale = numbers.size() > 1 ? numbers[1] : 0;
    return Digits{std::max(numbers[0] - scale, scale > 0 ? 0 : 1), scale};
}

}  // namespace

ColumnEvidence::ColumnEvidence(std::string declared, bool isRowId)
    : declared_(std::move(declared)),
      isRowId_(isRowId),
      mayBeDecimal_(says("DEC") || says("NUMERIC")),
      mayBeDateTime_(says("DATE") || says("TIME")) {}

bool ColumnEvidence::isCertain() const {
    // These are the words that make SQLite store numbers as text.
    const bool holdsNoNumber = !says("INT") && (says("CHAR") || says("CLOB") || says("TEXT"));
    const bool suggestsMore =
        says("DEC") || says("NUMERIC") || mayBeDateTime_ || !ColumnEvidence(declared_, false).type().isString();
    return isRowId_ || (holdsNoNumber && !suggestsMore);
}

void ColumnEvidence::see(const Stored& stored) {
    const bool isBlob = stored.kind == Stored::Kind::Blob;
    const bool isReal = stored.kind == Stored::Kind::Real;
    if (stored.kind == Stored::Kind::Integer) {
        constexpr std::int64_t exactInDouble = std::int64_t{1} << 53;
        integers_ = true;
        longIntegers_ |= stored.integer > exactInDouble || stored.integer < -exactInDouble;
        onlyZeroAndOne_ &= stored.integer == 0 || stored.integer == 1;
    } else if (stored.kind == Stored::Kind::Text || isBlob) {
        texts_ = true;
        blobs_ |= isBlob;
        if (mayBeDateTime_) {
            spelled_.see(isBlob || spellsMissingValue(trimmedOfSpaces(stored.bytes)) ? "text" : stored.bytes);
        }
    }
    reals_ |= isReal;
    if (mayBeDecimal_ && stored.kind != Stored::Kind::Null) {
        seeDecimal(isBlob ? std::nullopt : Decimal::parse(textOf(stored.value())), isReal);
    }
}

void ColumnEvidence::merge(const ColumnEvidence& other) {
    mayBeDecimal_ &= other.mayBeDecimal_;
    needed_ = {std::max(needed_.whole, other.needed_.whole), std::max(needed_.scale, other.needed_.scale)};
    integers_ |= other.integers_;
    longIntegers_ |= other.longIntegers_;
    onlyZeroAndOne_ &= other.onlyZeroAndOne_;
    reals_ |= other.reals_;
    texts_ |= other.texts_;
    blobs_ |= other.blobs_;
    spelled_.merge(other.spelled_);
}

DataType ColumnEvidence::type() const {
    if (const std::optional<Digits> digits = decimalDigits()) {
        return DataType::decimal(digits->whole + digits->scale, digits->scale);
    }
    if (texts_) {
        const DataType spelled = spelled_.type({});
        const bool isDateTime = mayBeDateTime_ && spelled.isDateTime() && !integers_ && !reals_;
        return isDateTime ? spelled : DataType::of(TypeId::Varchar);
    }
    if (reals_ || says("REAL") || says("FLOA") || says("DOUB")) {
        return DataType::of(longIntegers_ ? TypeId::Varchar : TypeId::Double);
    }
    if (says("BOOL") && onlyZeroAndOne_) {
        return DataType::of(TypeId::Boolean);
    }
    return DataType::of(integers_ || says("INT") ? TypeId::BigInt : TypeId::Varchar);
}

std::vector<std::string> ColumnEvidence::notices(const std::string& column, const std::string& table) const {
    std::vector<std::string> notices;
    const DataType found = type();
    const std::string place = fmt::format("{} of table {}", column, table);
    if (found.isString() && (integers_ || reals_)) {
        notices.push_back(
            fmt::format("column {} stays text in table {}, because {}; TRY_CAST reads the numbers", column, table,
                        texts_ ? "it holds both numbers and text" : "DOUBLE would lose digits of its whole numbers"));
    }
    if (blobs_) {
        notices.push_back(blobNotice(column, table));
    }
    if (found.isDateTime()) {
        noteLiberties(place, spelled_.liberties(), notices);
    }
    if (const std::optional<Digits> declared = declaredDigits(declared_);
        (says("DEC") || says("NUMERIC")) && found.isNumber() && declared && declared != decimalDigits()) {
        notices.push_back(fmt::format("column {} is declared {}, and was read as {} to keep every digit", place,
                                      declared_, sqlName(found)));
    }
    return notices;
}

void ColumnEvidence::seeDecimal(std::optional<Decimal> number, bool isReal) {
    mayBeDecimal_ = number.has_value();
    if (!number) {
        return;
    }
    // The last zero of `1.0E-5` is only how a real is written.
    while (isReal && number->scale > 0 && number->unscaled % 10 == 0) {
        number = Decimal{number->unscaled / 10, number->scale - 1};
    }
    needed_.whole = std::max(needed_.whole, number->unscaled != 0 ? number->digits() - number->scale : 0);
    needed_.scale = std::max(needed_.scale, number->scale);
}

std::optional<Digits> ColumnEvidence::decimalDigits() const {
    const std::optional<Digits> declared = declaredDigits(declared_);
    // A bare NUMERIC is also what people declare for whole numbers.
    if (!mayBeDecimal_ || (!declared && !says("DEC") && !reals_)) {
        return std::nullopt;
    }
    const Digits least = declared && declared->fit() ? *declared : Digits{};
    const Digits digits{std::max(least.whole, needed_.whole), std::max(least.scale, needed_.scale)};
    return digits.fit() ? std::optional(digits) : std::nullopt;
}

}  // namespace planstep::sqlite
