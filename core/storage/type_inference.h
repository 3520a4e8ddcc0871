#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/storage/cell_text.h"
#include "core/storage/common_forms.h"

namespace planstep {

/// What the cells seen so far allow a column to be. One cell that does not fit rules a type out.
class TypeEvidence {
public:
    void see(std::string_view text);
    void merge(const TypeEvidence& other);

    /// STRING where nothing narrower fits every cell under that spelling.
    DataType type(const Spelling& spelling) const;

    /// The convention that alone makes sense of this column, if there is one.
    Spelling requiredSpelling() const;

    /// A cell that means two different values until `spelling` says more; empty if there is none.
    std::string ambiguousNumber(const Spelling& spelling) const;
    std::string ambiguousDate(const Spelling& spelling) const;

    /// The first cell that is no number or date, if most others are; else empty.
    std::string misfit() const;
    /// Whether the cells are numbers or dates, but no one spelling reads them all.
    bool mixesSpellings() const;
    /// Whether the cells are numbers, but no type holds all their digits.
    bool hasTooManyDigits() const;
    /// Each way in which a date or time was not just what was written; its `micros` mean nothing.
    const Moment& liberties() const { return liberties_; }
    bool mayBeNumber() const { return numbers_[0].fit || numbers_[1].fit; }

private:
    struct Numbers {
        bool fit = true;
        bool haveExponent = false;
        bool fitBigInt = true;
        int wholeDigits = 1;
        int scale = 0;
        int significantDigits = 0;

        void see(const std::optional<std::string>& plain);
        void see(const ShortNumber& number);
        DataType type() const;
    };

    bool seeCommonForm(std::string_view text);
    void seeBoolean(std::string_view text);
    void seeNumber(std::string_view text);
    void seeMoment(std::string_view text);
    void addLiberties(const Moment& moment);

    void sample(std::string_view text);

    bool hasValues_ = false;
    bool hasCodes_ = false;
    /// Of the first cells of each block.
    int sampled_ = 0;
    int sampledTyped_ = 0;
    std::string firstMisfit_;
    bool fitBoolean_ = true;
    /// A bit for each of `t`, `f`, `y` and `n` that stood alone in a cell.
    unsigned truthLetters_ = 0;
    bool fitTime_ = true;
    /// By `DecimalMark`.
    std::array<Numbers, 2> numbers_;
    std::string twoNumbers_;
    /// By `DateOrder`.
    std::array<bool, 2> fitMoment_ = {true, true};
    std::string orderedDate_;
    Moment liberties_;
    bool haveTimeOfDay_ = false;
    int secondDigits_ = 0;
};

/// The conventions that the columns of one file agree on. `usualMark` stands when they show no mark.
Spelling agreedSpelling(const std::vector<TypeEvidence>& columns, std::optional<DecimalMark> usualMark);

/// Replaces empty names with `column1` and so on, and gives repeats a suffix.
std::vector<std::string> usableNames(std::vector<std::string> names);

}  // namespace planstep
