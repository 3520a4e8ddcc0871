#include "core/storage/text/type_inference.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include <fmt/format.h>

#include "core/types/text/strings.h"
#include "core/types/text/unicode.h"
#include "core/types/time/date_time.h"
#include "core/types/value_text.h"

namespace planstep {
namespace {

constexpr int mostSampled = 40;
constexpr int digitsOfDouble = 17;
/// Each is also a grade, a code or a country, unless it stands with its opposite.
constexpr std::array<std::string_view, 6> doubtfulTruthWords{"t", "f", "y", "n", "yes", "no"};

/// `007` and `+4915112345678` are codes: as numbers they would lose a part.
bool isCode(std::string_view text) {
    constexpr std::size_t shortestPhoneNumber = 9;
    const std::string_view digits = text.substr(std::min(text.find_first_not_of("-+("), text.size()));
    const bool hasLeadingZero = digits.size() > 1 && digits[0] == '0' && isDigit(digits[1]);
    return hasLeadingZero ||
           (text.size() >= shortestPhoneNumber && text[0] == '+' && text.find_first_of(".,") == std::string_view::npos);
}

/// `192.168.100.200`.
bool isAddress(std::string_view text) {
    const std::vector<std::string> parts = splitList(text, '.');
    return parts.size() == 4 && std::ranges::all_of(parts, [](const std::string& part) {
               return std::ranges::all_of(part, isDigit) && (part.size() < 3 || (part.size() == 3 && part <= "255"));
           });
}

/// The digits before the exponent, from the first to the last that is not 0.
std::string mantissaOf(std::string_view number) {
    std::string digits;
    std::ranges::copy_if(number.substr(0, number.find_first_of("eE")), std::back_inserter(digits), isDigit);
    digits.erase(digits.find_last_not_of('0') + 1);
    return digits.erase(0, digits.find_first_not_of('0'));
}

/// Some programs write a double with more digits than it takes to tell it from the next.
bool holdsAllDigits(double value, std::string_view written) {
    const std::string digits = mantissaOf(written);
    return digits.size() <= digitsOfDouble ? (value == 0) == digits.empty()
                                           : mantissaOf(fmt::format("{:.{}e}", value, digits.size() - 1)) == digits;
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

void TypeEvidence::Numbers::see(std::string_view text, const std::optional<std::string>& plain) {
    fit = fit && plain;
    if (!fit) {
        return;
    }
    if (grouped.empty() && plain->find_first_of(".E") == std::string::npos) {
        const std::string_view digits = std::string_view(*plain).substr(plain->starts_with('-') ? 1 : 0);
        grouped = text.find(digits) == std::string_view::npos && digits.size() > 3 ? text : "";
    }
    if (plain->find('E') != std::string::npos) {
        const std::optional<Value> value = parseValue(*plain, DataType::of(TypeId::Double));
        fit = value && std::isfinite(value->real());
        haveExponent = true;
        significantDigits = fit && holdsAllDigits(value->real(), *plain) ? significantDigits : digitsOfDouble + 1;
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
    if (sampled_ < mostSampled || fitBoolean_ || fitTime_ || fitAddress_) {
        return false;
    }
    const bool mayBeMoment = fitMoment_[0] || fitMoment_[1];
    if (mayBeMoment) {
        return !mayBeNumber() && (readIsoDate(text) || (haveTimeOfDay_ && readIsoTimestamp(text)));
    }
    if (!mayBeNumber()) {
        return (hasCodes_ || !firstMisfit_.empty()) && !spellsNull(text);
    }
    const std::optional<ShortNumber> number = readShortNumber(text, numbers_[0].fit ? '.' : ',');
    const bool hasLeadingZero = number && number->wholeDigits > 1 && text[text[0] == '-' ? 1 : 0] == '0';
    if (!number || hasLeadingZero || (number->scale > 0 && numbers_[0].fit && numbers_[1].fit)) {
        return false;
    }
    numbers_[0].see(*number);
    numbers_[1].see(*number);
    seeFraction(text, number->scale);
    return true;
}

void TypeEvidence::seeFraction(std::string_view text, int scale) {
    hasShortFraction_ |= scale == 1;
    if (!hasTrailingZero_ && scale > 1 && text.back() == '0') {
        hasTrailingZero_ = true;
        note(Guess::TrailingZero, text);
    }
}

void TypeEvidence::seeBoolean(std::string_view text) {
    fitBoolean_ = readBoolean(text).has_value();
    if (!fitBoolean_) {
        return;
    }
    const std::string word = asciiLower(text);
    if (const auto* found = std::ranges::find(doubtfulTruthWords, word); found != doubtfulTruthWords.end()) {
        truthWords_ |= 1U << (found - doubtfulTruthWords.begin());
    }
    if (word != "true" && word != "false") {
        note(Guess::TruthWord, text);
    }
}

void TypeEvidence::seeNumber(std::string_view text) {
    if (text == "Infinity" || text == "-Infinity" || text == "inf" || text == "-inf") {
        numbers_[0].haveExponent = true;
        numbers_[1].haveExponent = true;
        hasPlainReal_ = true;
        return;
    }
    const bool code = isCode(text);
    hasCodes_ = hasCodes_ || (code && plainNumber(text, DecimalMark::Point));
    const auto makePlain = hasAmounts_ ? plainAmount : plainNumber;
    const auto withPoint = numbers_[0].fit && !code ? makePlain(text, DecimalMark::Point) : std::nullopt;
    const auto withComma = numbers_[1].fit && !code ? makePlain(text, DecimalMark::Comma) : std::nullopt;
    if (hasAmounts_ && (withPoint || withComma)) {
        seeUnit(unitOf(text));
    }
    numbers_[0].see(text, withPoint);
    numbers_[1].see(text, withComma);
    if (withPoint != withComma && twoNumbers_.empty()) {
        twoNumbers_ = text;
    }
    if (const std::optional<ShortNumber> number = readShortNumber(text, '.')) {
        seeFraction(text, number->scale);
    }
    if (text.ends_with(')') || text.ends_with('-')) {
        note(Guess::Minus, text);
    } else if (text.starts_with('+') && text.find_first_of(".,") == std::string_view::npos) {
        note(Guess::Plus, text);
    }
    if (!hasPlainReal_ && text.find_first_of("eE") != std::string_view::npos && unit_.empty()) {
        hasPlainReal_ = std::ranges::count_if(text, isDigit) + 1 != std::ssize(text);
        bareExponent_ = bareExponent_.empty() ? std::string(text) : bareExponent_;
    }
}

void TypeEvidence::seeUnit(std::string_view unit) {
    mixesUnits_ |= !unit.empty() && !unit_.empty() && unit != unit_;
    unit_ = unit_.empty() ? unit : unit_;
}

void TypeEvidence::seeMoment(std::string_view text) {
    std::optional<Moment> moment = readMoment(text, std::nullopt);
    if (!moment || moment->assumesDayFirst) {
        const std::optional<Moment> dayFirst = moment ? moment : readMoment(text, DateOrder::DayFirst);
        const std::optional<Moment> monthFirst = fitMoment_[1] ? readMoment(text, DateOrder::MonthFirst) : std::nullopt;
        fitMoment_ = {fitMoment_[0] && dayFirst, fitMoment_[1] && monthFirst};
        if (dayFirst && monthFirst && dayFirst->micros != monthFirst->micros) {
            note(Guess::DayFirst, text);
            note(Guess::MonthFirst, text);
        }
        if (!moment && orderedDate_.empty()) {
            orderedDate_ = text;
        }
        moment = monthFirst ? monthFirst : dayFirst;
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
        const bool isAmount =
            !unitOf(text).empty() && (plainAmount(text, DecimalMark::Point) || plainAmount(text, DecimalMark::Comma));
        sampledAmounts_ += isAmount ? 1 : 0;
        amount_ = isAmount && amount_.empty() ? text : amount_;
        const bool isTyped = (isAmount && hasAmounts_) || plainNumber(text, DecimalMark::Point) ||
                             plainNumber(text, DecimalMark::Comma) || readMoment(text, DateOrder::DayFirst) ||
                             readMoment(text, DateOrder::MonthFirst);
        ++sampled_;
        sampledTyped_ += isTyped ? 1 : 0;
        firstMisfit_ =
            isTyped || !firstMisfit_.empty() ? firstMisfit_ : std::string(firstCharacters(text, mostSampled));
    }
}

void TypeEvidence::note(Guess guess, std::string_view text) {
    guesses_.try_emplace(guess, firstCharacters(text, mostSampled));
}

std::string TypeEvidence::possibleCode() const {
    const auto areWhole = [](const Numbers& numbers) { return numbers.fit && numbers.scale == 0; };
    return !hasPlainReal_ && std::ranges::any_of(numbers_, areWhole) ? bareExponent_ : std::string();
}

Guesses TypeEvidence::guesses(const Spelling& spelling, const Spelling& given) const {
    const DataType found = type(spelling);
    const bool isOrderOpen = found.isDateTime() && !given.dateOrder && fitMoment_[0] && fitMoment_[1];
    const auto holds = [&](Guess guess) {
        switch (guess) {
            case Guess::NullWord: return true;
            case Guess::MissingWord: return !found.isString();
            case Guess::Padding: return found.isString();
            case Guess::TruthWord: return found.id == TypeId::Boolean;
            case Guess::DayFirst: return isOrderOpen && spelling.dateOrder != DateOrder::MonthFirst;
            case Guess::MonthFirst: return isOrderOpen && spelling.dateOrder == DateOrder::MonthFirst;
            case Guess::TrailingZero:
                return found.isNumber() && hasShortFraction_ && spelling.decimalMark != DecimalMark::Comma;
            default: return found.isNumber();
        }
    };
    Guesses made = guesses_;
    std::erase_if(made, [&](const auto& entry) { return !holds(entry.first); });
    if (found.isNumber() && !given.decimalMark) {
        const Numbers& numbers = numbers_[static_cast<std::size_t>(spelling.decimalMark.value_or(DecimalMark::Point))];
        // Beside a fraction, the separators can be nothing else.
        if (!numbers.grouped.empty() && numbers.scale == 0) {
            made[Guess::Thousands] = numbers.grouped;
        } else if (spelling.decimalMark == DecimalMark::Comma && numbers_[0].fit && !twoNumbers_.empty()) {
            made[Guess::DecimalComma] = twoNumbers_;
        }
    }
    return made;
}

std::string TypeEvidence::misfit() const {
    return 2 * sampledTyped_ > sampled_ && !areAddresses() ? firstMisfit_ : std::string();
}

bool TypeEvidence::mixesSpellings() const {
    return hasValues_ && !hasCodes_ && !areAddresses() && firstMisfit_.empty() && !mayBeNumber() && !fitMoment_[0] &&
           !fitMoment_[1];
}

bool TypeEvidence::hasTooManyDigits() const {
    return std::ranges::any_of(numbers_,
                               [](const Numbers& numbers) { return numbers.fit && numbers.type().isString(); });
}

void TypeEvidence::seeTime(std::string_view text) {
    // `3:2` is as likely a score, so a time has all its digits.
    const std::optional<std::int64_t> time =
        text.size() >= std::string_view("00:00:00").size() ? parseTime(text) : std::nullopt;
    fitTime_ = time.has_value();
    secondDigits_ = std::max(secondDigits_, secondDigitsOf(time.value_or(0)));
    liberties_.lostDigits |= fitTime_ && hasNanoseconds(text);
}

void TypeEvidence::seeWithCare(const Cell& cell, bool isLenient) {
    if (cell.wasTrimmed) {
        note(Guess::Padding, cell.text);
        if (seeCommonForm(cell.text)) {
            return;
        }
    }
    const std::string_view text = isLenient ? trimmedOfSpaces(cell.text) : cell.text;
    if (text.empty() || cell.kind == Cell::Kind::Null) {
        return;
    }
    if (isLenient && spellsMissingValue(text)) {
        note(cell.kind == Cell::Kind::Plain && spellsNull(text) ? Guess::NullWord : Guess::MissingWord, text);
        return;
    }
    hasValues_ = true;
    fitAddress_ = fitAddress_ && isAddress(text);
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
        seeTime(text);
    }
    sample(text);
}

void TypeEvidence::merge(const TypeEvidence& other) {
    hasAmounts_ |= other.hasAmounts_;
    seeUnit(other.unit_);
    mixesUnits_ |= other.mixesUnits_;
    amount_ = std::max(amount_, other.amount_);
    sampledAmounts_ += other.sampledAmounts_;
    hasValues_ |= other.hasValues_;
    sampled_ += other.sampled_;
    sampledTyped_ += other.sampledTyped_;
    firstMisfit_ = std::max(firstMisfit_, other.firstMisfit_);
    hasCodes_ |= other.hasCodes_;
    truthWords_ |= other.truthWords_;
    fitAddress_ &= other.fitAddress_;
    hasPlainReal_ |= other.hasPlainReal_;
    hasShortFraction_ |= other.hasShortFraction_;
    hasTrailingZero_ |= other.hasTrailingZero_;
    bareExponent_ = std::max(bareExponent_, other.bareExponent_);
    for (const auto& [guess, cell] : other.guesses_) {
        guesses_[guess] = std::max(guesses_[guess], cell);
    }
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
                std::max(mine.significantDigits, theirs.significantDigits),
                std::max(mine.grouped, theirs.grouped)};
        fitMoment_[i] &= other.fitMoment_[i];
    }
    twoNumbers_ = std::max(twoNumbers_, other.twoNumbers_);
    orderedDate_ = std::max(orderedDate_, other.orderedDate_);
    haveTimeOfDay_ |= other.haveTimeOfDay_;
    secondDigits_ = std::max(secondDigits_, other.secondDigits_);
}

DataType TypeEvidence::type(const Spelling& spelling) const {
    if (!hasValues_ || areAddresses() || mixesUnits_) {
        return DataType::of(TypeId::Varchar);
    }
    if (fitBoolean_) {
        const bool arePaired = truthWords_ == 0 || truthWords_ == 0b11 || truthWords_ == 0b1100 ||
                               truthWords_ == 0b11'0000 || truthWords_ == 0b11'1100;
        return DataType::of(arePaired ? TypeId::Boolean : TypeId::Varchar);
    }
    if (fitTime_) {
        return DataType::of(TypeId::Time, secondDigits_);
    }
    if ((orderedDate_.empty() || spelling.dateOrder) &&
        fitMoment_[static_cast<std::size_t>(spelling.dateOrder.value_or(DateOrder::DayFirst))]) {
        return haveTimeOfDay_ ? DataType::of(TypeId::Timestamp, secondDigits_) : DataType::of(TypeId::Date);
    }
    if (!ambiguousNumber(spelling).empty() || !possibleCode().empty()) {
        return DataType::of(TypeId::Varchar);
    }
    return numbers_[static_cast<std::size_t>(spelling.decimalMark.value_or(DecimalMark::Point))].type();
}

Spelling TypeEvidence::requiredSpelling() const {
    if (areAddresses()) {
        return {};
    }
    const std::optional<DateOrder> order = onlyFit<DateOrder>(fitMoment_[0], fitMoment_[1]);
    // In `24/01/31` the year may come first, too.
    const bool mayStartWithYear = liberties_.hasShortYear && order == DateOrder::DayFirst;
    return {onlyFit<DecimalMark>(numbers_[0].fit, numbers_[1].fit), mayStartWithYear ? std::nullopt : order};
}

std::string TypeEvidence::ambiguousNumber(const Spelling& spelling) const {
    return !spelling.decimalMark && mayBeNumber() && !areAddresses() ? twoNumbers_ : std::string();
}

std::string TypeEvidence::ambiguousDate(const Spelling& spelling) const {
    return !spelling.dateOrder && (fitMoment_[0] || fitMoment_[1]) ? orderedDate_ : std::string();
}

TypeEvidence& NamedEvidence::operator[](const std::string& name) {
    if (const auto found = std::ranges::find(names, name); found != names.end()) {
        return columns[found - names.begin()];
    }
    names.push_back(name);
    return columns.emplace_back();
}

Spelling agreedSpelling(const std::vector<TypeEvidence>& columns, std::optional<DecimalMark> usualMark) {
    // Where the point is usual, `1.100.200` is as likely a version or a telephone number, and proves nothing.
    std::vector<TypeEvidence> witnesses = columns;
    std::erase_if(witnesses, [&](const TypeEvidence& column) { return usualMark && column.needsDotsForThousands(); });
    Spelling spelling{majority(witnesses, &Spelling::decimalMark), majority(columns, &Spelling::dateOrder)};
    const auto isInDoubt = [&](const TypeEvidence& column) {
        const std::string example = column.ambiguousNumber(spelling);
        return !example.empty() &&
               (!usualMark || example.find(',') != std::string::npos || column.needsDotsForThousands());
    };
    if (!spelling.decimalMark && std::ranges::none_of(columns, isInDoubt)) {
        spelling.decimalMark = usualMark.value_or(DecimalMark::Point);
    }
    return spelling;
}

void adoptSpellings(std::vector<std::string>& names, const std::vector<std::string>& known) {
    for (const std::string& spelling : names == known ? std::vector<std::string>() : known) {
        const auto alike =
            std::ranges::find_if(names, [&](const std::string& name) { return equalsIgnoringCase(name, spelling); });
        if (alike != names.end() && std::ranges::count(names, spelling) + std::ranges::count(known, *alike) == 0) {
            *alike = spelling;
        }
    }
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
