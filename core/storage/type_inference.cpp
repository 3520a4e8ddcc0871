#include "core/storage/type_inference.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "core/types/date_time.h"
#include "core/types/strings.h"
#include "core/types/unicode.h"
#include "core/types/value_text.h"

namespace planstep {
namespace {

constexpr int mostSampled = 40;
constexpr std::string_view truthLetters = "tfyn";

/// `007` and `+4915112345678` are codes: as numbers they would lose a part.
bool isCode(std::string_view text) {
    constexpr std::size_t shortestPhoneNumber = 9;
    const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
    const bool hasLeadingZero = digits.size() > 1 && digits[0] == '0' && digits[1] >= '0' && digits[1] <= '9';
    return hasLeadingZero ||
           (text.size() >= shortestPhoneNumber && text[0] == '+' && text.find_first_of(".,") == std::string_view::npos);
}

int secondDigitsOf(std::int64_t micros) {
    if (micros % microsPerSecond == 0) {
        return 0;
    }
    return micros % microsPerMilli == 0 ? 3 : 6;
}

template <class Choice>
std::optional<Choice> onlyFit(bool first, bool second) {
    return first != second ? std::optional(static_cast<Choice>(second ? 1 : 0)) : std::nullopt;
}

/// What the most columns require; nothing if none does, or on a tie.
template <class Choice>
std::optional<Choice> majority(const std::vector<TypeEvidence>& columns, std::optional<Choice> Spelling::* choice) {
    std::array<int, 2> votes = {};
    for (const TypeEvidence& column : columns) {
        if (const std::optional<Choice> required = column.requiredSpelling().*choice) {
            ++votes[static_cast<std::size_t>(*required)];
        }
    }
    return onlyFit<Choice>(votes[0] > votes[1], votes[1] > votes[0]);
}

}  // namespace

void TypeEvidence::Numbers::see(const std::optional<std::string>& plain) {
    fit = fit && plain;
    if (!fit) {
        return;
    }
    if (plain->find('E') != std::string::npos) {
        const std::optional<Value> value = parseValue(*plain, DataType::of(TypeId::Double));
        fit = value && std::isfinite(value->real());
        haveExponent = true;
        return;
    }
    const std::optional<Decimal> exact = Decimal::parse(*plain);
    if (!exact) {
        wholeDigits = DataType::maxDecimalPrecision + 1;
    } else {
        wholeDigits = std::max(wholeDigits, exact->digits() - exact->scale);
        scale = std::max(scale, exact->scale);
        significantDigits = std::max(significantDigits, exact->digits());
        fitBigInt = fitBigInt && exact->unscaled == static_cast<std::int64_t>(exact->unscaled);
    }
}

void TypeEvidence::Numbers::see(const ShortNumber& number) {
    if (number.wholeDigits + number.scale > significantDigits) {
        significantDigits = std::max(significantDigits, Decimal{number.unscaled, number.scale}.digits());
    }
    wholeDigits = std::max(wholeDigits, number.wholeDigits);
    scale = std::max(scale, number.scale);
}

DataType TypeEvidence::Numbers::type() const {
    // Long fractions were written from doubles, and a double holds those digits.
    constexpr int longestExactFraction = 9;
    constexpr int digitsOfDouble = 17;
    constexpr int wholeDigitsOfDouble = 15;
    if (fit && significantDigits <= digitsOfDouble && wholeDigits <= wholeDigitsOfDouble &&
        (haveExponent || scale > longestExactFraction)) {
        return DataType::of(TypeId::Double);
    }
    if (!fit || haveExponent || wholeDigits + scale > DataType::maxDecimalPrecision) {
        return DataType::of(TypeId::Varchar);
    }
    return scale == 0 && fitBigInt ? DataType::of(TypeId::BigInt) : DataType::decimal(wholeDigits + scale, scale);
}

/// False unless the text is a plain number or date, and earlier cells have left no question but its size.
bool TypeEvidence::seeCommonForm(std::string_view text) {
    if (sampled_ < mostSampled || fitBoolean_ || fitTime_) {
        return false;
    }
    const bool mayBeMoment = fitMoment_[0] || fitMoment_[1];
    if (mayBeMoment) {
        return !mayBeNumber() && readIsoDate(text);
    }
    if (!mayBeNumber()) {
        return hasCodes_ || !firstMisfit_.empty();
    }
    const std::optional<ShortNumber> number = readShortNumber(text, numbers_[0].fit ? '.' : ',');
    const bool hasLeadingZero = number && number->wholeDigits > 1 && text[text[0] == '-' ? 1 : 0] == '0';
    if (!number || hasLeadingZero || (number->scale > 0 && numbers_[0].fit && numbers_[1].fit)) {
        return false;
    }
    numbers_[0].see(*number);
    numbers_[1].see(*number);
    return true;
}

void TypeEvidence::seeBoolean(std::string_view text) {
    fitBoolean_ = readBoolean(text).has_value();
    if (fitBoolean_ && text.size() == 1) {
        truthLetters_ |= 1U << truthLetters.find(asciiLower(text));
    }
}

void TypeEvidence::seeNumber(std::string_view text) {
    if (text == "Infinity" || text == "-Infinity" || text == "inf" || text == "-inf") {
        numbers_[0].haveExponent = true;
        numbers_[1].haveExponent = true;
        return;
    }
    const bool code = isCode(text);
    hasCodes_ = hasCodes_ || (code && plainNumber(text, DecimalMark::Point));
    const auto withPoint = numbers_[0].fit && !code ? plainNumber(text, DecimalMark::Point) : std::nullopt;
    const auto withComma = numbers_[1].fit && !code ? plainNumber(text, DecimalMark::Comma) : std::nullopt;
    numbers_[0].see(withPoint);
    numbers_[1].see(withComma);
    if (withPoint != withComma && twoNumbers_.empty()) {
        twoNumbers_ = text;
    }
}

void TypeEvidence::seeMoment(std::string_view text) {
    std::optional<Moment> moment = readMoment(text, std::nullopt);
    if (!moment) {
        for (const DateOrder order : {DateOrder::DayFirst, DateOrder::MonthFirst}) {
            const std::optional<Moment> reading = readMoment(text, order);
            fitMoment_[static_cast<std::size_t>(order)] &= reading.has_value();
            moment = reading ? reading : moment;
        }
        orderedDate_ = orderedDate_.empty() ? std::string(text) : orderedDate_;
    }
    if (moment) {
        addLiberties(*moment);
        haveTimeOfDay_ = haveTimeOfDay_ || moment->wasMovedToUtc || timeOfTimestamp(moment->micros) != 0;
        secondDigits_ = std::max(secondDigits_, secondDigitsOf(moment->micros));
    }
}

void TypeEvidence::addLiberties(const Moment& moment) {
    liberties_.hasShortYear |= moment.hasShortYear;
    liberties_.wasMovedToUtc |= moment.wasMovedToUtc;
    liberties_.lostDigits |= moment.lostDigits;
}

void TypeEvidence::sample(std::string_view text) {
    const bool mayBeTyped = mayBeNumber() || fitMoment_[0] || fitMoment_[1];
    if (sampled_ < mostSampled || (!mayBeTyped && firstMisfit_.empty() && !hasCodes_)) {
        const bool isTyped = plainNumber(text, DecimalMark::Point) || plainNumber(text, DecimalMark::Comma) ||
                             readMoment(text, DateOrder::DayFirst) || readMoment(text, DateOrder::MonthFirst);
        ++sampled_;
        sampledTyped_ += isTyped ? 1 : 0;
        firstMisfit_ =
            isTyped || !firstMisfit_.empty() ? firstMisfit_ : std::string(firstCharacters(text, mostSampled));
    }
}

std::string TypeEvidence::misfit() const { return 2 * sampledTyped_ > sampled_ ? firstMisfit_ : std::string(); }

bool TypeEvidence::mixesSpellings() const {
    return hasValues_ && !hasCodes_ && firstMisfit_.empty() && !mayBeNumber() && !fitMoment_[0] && !fitMoment_[1];
}

bool TypeEvidence::hasTooManyDigits() const {
    return std::ranges::any_of(numbers_,
                               [](const Numbers& numbers) { return numbers.fit && numbers.type().isString(); });
}

void TypeEvidence::see(std::string_view text) {
    if (seeCommonForm(text)) {
        return;
    }
    text = trimmedOfSpaces(text);
    if (spellsMissingValue(text)) {
        return;
    }
    hasValues_ = true;
    if (fitBoolean_) {
        seeBoolean(text);
    }
    if (mayBeNumber()) {
        seeNumber(text);
    }
    if (fitMoment_[0] || fitMoment_[1]) {
        seeMoment(text);
    }
    if (fitTime_) {
        // `3:2` is as likely a score, so a time has all its digits.
        const std::optional<std::int64_t> time =
            text.size() >= std::string_view("00:00:00").size() ? parseTime(text) : std::nullopt;
        fitTime_ = time.has_value();
        secondDigits_ = std::max(secondDigits_, secondDigitsOf(time.value_or(0)));
    }
    sample(text);
}

void TypeEvidence::merge(const TypeEvidence& other) {
    hasValues_ |= other.hasValues_;
    sampled_ += other.sampled_;
    sampledTyped_ += other.sampledTyped_;
    firstMisfit_ = std::max(firstMisfit_, other.firstMisfit_);
    hasCodes_ |= other.hasCodes_;
    truthLetters_ |= other.truthLetters_;
    addLiberties(other.liberties_);
    fitBoolean_ &= other.fitBoolean_;
    fitTime_ &= other.fitTime_;
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
        Numbers& mine = numbers_[i];
        const Numbers& theirs = other.numbers_[i];
        mine = {mine.fit && theirs.fit,
                mine.haveExponent || theirs.haveExponent,
                mine.fitBigInt && theirs.fitBigInt,
                std::max(mine.wholeDigits, theirs.wholeDigits),
                std::max(mine.scale, theirs.scale),
                std::max(mine.significantDigits, theirs.significantDigits)};
        fitMoment_[i] &= other.fitMoment_[i];
    }
    twoNumbers_ = std::max(twoNumbers_, other.twoNumbers_);
    orderedDate_ = std::max(orderedDate_, other.orderedDate_);
    haveTimeOfDay_ |= other.haveTimeOfDay_;
    secondDigits_ = std::max(secondDigits_, other.secondDigits_);
}

DataType TypeEvidence::type(const Spelling& spelling) const {
    if (!hasValues_) {
        return DataType::of(TypeId::Varchar);
    }
    if (fitBoolean_) {
        // A letter may be a grade or a code, unless it stands with its opposite alone.
        const bool arePaired = truthLetters_ == 0 || truthLetters_ == 0b0011 || truthLetters_ == 0b1100;
        return DataType::of(arePaired ? TypeId::Boolean : TypeId::Varchar);
    }
    if (fitTime_) {
        return DataType::of(TypeId::Time, secondDigits_);
    }
    if (orderedDate_.empty() ? fitMoment_[0]
                             : spelling.dateOrder && fitMoment_[static_cast<std::size_t>(*spelling.dateOrder)]) {
        return haveTimeOfDay_ ? DataType::of(TypeId::Timestamp, secondDigits_) : DataType::of(TypeId::Date);
    }
    if (!ambiguousNumber(spelling).empty()) {
        return DataType::of(TypeId::Varchar);
    }
    return numbers_[static_cast<std::size_t>(spelling.decimalMark.value_or(DecimalMark::Point))].type();
}

Spelling TypeEvidence::requiredSpelling() const {
    const std::optional<DateOrder> order = onlyFit<DateOrder>(fitMoment_[0], fitMoment_[1]);
    // In `24/01/31` the year may come first, too.
    const bool mayStartWithYear = liberties_.hasShortYear && order == DateOrder::DayFirst;
    return {onlyFit<DecimalMark>(numbers_[0].fit, numbers_[1].fit), mayStartWithYear ? std::nullopt : order};
}

std::string TypeEvidence::ambiguousNumber(const Spelling& spelling) const {
    return !spelling.decimalMark && mayBeNumber() ? twoNumbers_ : std::string();
}

std::string TypeEvidence::ambiguousDate(const Spelling& spelling) const {
    return !spelling.dateOrder && (fitMoment_[0] || fitMoment_[1]) ? orderedDate_ : std::string();
}

Spelling agreedSpelling(const std::vector<TypeEvidence>& columns, std::optional<DecimalMark> usualMark) {
    Spelling spelling{majority(columns, &Spelling::decimalMark), majority(columns, &Spelling::dateOrder)};
    const auto isInDoubt = [&](const TypeEvidence& column) {
        const std::string example = column.ambiguousNumber(spelling);
        return !example.empty() && (!usualMark || example.find(',') != std::string::npos);
    };
    if (!spelling.decimalMark && std::ranges::none_of(columns, isInDoubt)) {
        spelling.decimalMark = usualMark.value_or(DecimalMark::Point);
    }
    return spelling;
}

std::vector<std::string> usableNames(std::vector<std::string> names) {
    std::unordered_set<std::string> written(names.begin(), names.end());
    std::unordered_set<std::string> given;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (!names[i].empty() && given.insert(names[i]).second) {
            continue;
        }
        const std::string stem = names[i].empty() ? fmt::format("column{}", i + 1) : names[i];
        names[i] = stem;
        for (int suffix = 2; !written.insert(names[i]).second; ++suffix) {
            names[i] = fmt::format("{}_{}", stem, suffix);
        }
    }
    return names;
}

}  // namespace planstep
