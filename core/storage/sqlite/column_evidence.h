#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/storage/sqlite/database.h"
#include "core/storage/text/type_inference.h"

namespace planstep::sqlite {

/// The digits that a DECIMAL needs on each side of the point.
struct Digits {
    int whole = 1;
    int scale = 0;

    bool fit() const { return whole + scale <= DataType::maxDecimalPrecision; }
    bool operator==(const Digits&) const = default;
};

/// What one column's declaration and stored values allow it to be. SQLite enforces no declaration.
class ColumnEvidence {
public:
    /// `declared` is in upper case.
    ColumnEvidence(std::string declared, bool isRowId);

    /// Whether no value that SQLite would store there can change the type.
    bool isCertain() const;
    void see(const Stored& stored);
    void merge(const ColumnEvidence& other);

    DataType type() const;
    std::vector<std::string> notices(const std::string& column, const std::string& table) const;

private:
    bool says(std::string_view word) const { return declared_.find(word) != std::string::npos; }
    void seeDecimal(std::optional<Decimal> number, bool isReal);
    /// The declared ones, and more where a value has more. Nothing if the column is no DECIMAL.
    std::optional<Digits> decimalDigits() const;

    std::string declared_;
    bool isRowId_;
    bool mayBeDecimal_;
    bool mayBeDateTime_;
    Digits needed_{0, 0};
    bool integers_ = false;
    bool longIntegers_ = false;
    bool onlyZeroAndOne_ = true;
    bool reals_ = false;
    bool texts_ = false;
    bool blobs_ = false;
    TypeEvidence spelled_;
};

}  // namespace planstep::sqlite
