#include "core/storage/json/scanner.h"

#include <charconv>

#include <algorithm>
#include <array>
#include "core/types/limits.h"
#include "core/types/text/strings.h"
#include "core/types/text/unicode.h"

namespace planstep::json {
namespace {

using namespace std::string_view_literals;

/// The length of the number that `text` starts with; 0 for none. Leading zeros pass, and make it text later.
std::size_t numberLength(std::string_view text) {
    std::size_t at = 0;
    const auto takeEither = [&](char one, char other) {
        const bool found = at < text.size() && (text[at] == one || text[at] == other);
        at += found ? 1 : 0;
        return found;
    };
    const auto takeDigits = [&] {
        const std::size_t first = at;
        while (at < text.size() && text[at] >= '0' && text[at] <= '9') {
            ++at;
        }
        return at > first;
    };
    takeEither('-', '-');
    bool isNumber = takeDigits() && (!takeEither('.', '.') || takeDigits());
    if (isNumber && takeEither('e', 'E')) {
        takeEither('-', '+');
        isNumber = takeDigits();
    }
    return isNumber ? at : 0;
}

}  // namespace

void Scanner::expectKey() {
    if (!take('"')) {
        fail(say("a key in double quotes"));
    }
}

void Scanner::expectColon() {
    if (!take(':')) {
        fail(say("':'"));
    }
}

void Scanner::endItemWithCare(char closer) {
    if (take(',')) {
        if (isStrict_ && isAt(closer)) {
            fail(say("a value"));
        }
    } else if (!isAt(closer)) {
        fail(closer == '}' ? say("',' or '}'") : say("',' or ']'"));
    }
}

std::string_view Scanner::key() {
    expectKey();
    const std::string_view name = string();
    expectColon();
    return name;
}

void Scanner::readUnquoted(Cell& cell) {
    // Most are whole numbers.
    std::size_t end = position_;
    while (end < text_.size() && text_[end] >= '0' && text_[end] <= '9') {
        ++end;
    }
    cell.kind = Cell::Kind::Plain;
    if (!isStrict_ && end > position_ && end < text_.size() && text_[end] == ',') {
        const std::size_t start = std::exchange(position_, end);
        cell.text = {&text_[start], end - start};
    } else if (isAt('{') || isAt('[')) {
        cell.text = nestedText();
    } else if (const std::string_view word = bareWord(); word != "null") {
        cell.text = word;
    } else {
        cell = {.kind = Cell::Kind::Null};
    }
}

std::string_view Scanner::nestedText() {
    // Most files have no white space to leave out.
    const std::size_t start = position_;
    if (const std::string_view written = rawValue(); std::ranges::none_of(written, isSpace)) {
        return written;
    }
    position_ = start;
    std::string& copy = rewritten_.emplace_front();
    passValue(&copy, 1);
    return copy;
}

std::string_view Scanner::rawValue() {
    isAtEnd();
    const std::size_t start = position_;
    passValue(nullptr, 1);
    return text_.substr(start, position_ - start);
}

void Scanner::expectEnd() {
    if (!isAtEnd()) {
        fail(say("the end of the text"));
    }
}

void Scanner::fail(const Message& expected) {
    if (isAtEnd()) {
        throw SyntaxError(say("expected %1, but nothing follows; is the text cut off?", expected),
                          text_.find_last_not_of(" \n\r\t") + 1);
    }
    constexpr std::size_t mostShown = 20;
    const std::string_view rest = firstCharacters(text_.substr(position_), mostShown);
    const bool isComment = rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#');
    throw SyntaxError(say("expected %1, but found '%2'%3", expected, rest.substr(0, rest.find_first_of("\r\n")),
                          isComment ? say("; JSON has no comments") : Message()),
                      position_);
}

std::string_view Scanner::stringWithCare() {
    std::string* unescaped = nullptr;
    while (true) {
        const std::size_t stop = stringStops_.next(position_);
        if (stop == text_.size() || isSpace(text_[stop])) {
            throw SyntaxError(say("a string is not closed on its line"), stop);
        }
        const std::string_view run(text_.data() + position_, stop - position_);
        position_ = stop + 1;
        if (text_[stop] == '"') {
            return unescaped == nullptr ? run : std::string_view(unescaped->append(run));
        }
        unescaped = unescaped != nullptr ? unescaped : &rewritten_.emplace_front();
        appendEscaped(unescaped->append(run));
    }
}

/// After the backslash.
void Scanner::appendEscaped(std::string& text) {
    constexpr std::string_view letters = R"("\/bfnrt)";
    constexpr std::string_view meanings = "\"\\/\b\f\n\r\t";
    const char letter = position_ < text_.size() ? text_[position_] : ' ';
    if (const std::size_t simple = letters.find(letter); simple != std::string_view::npos) {
        text += meanings[simple];
        ++position_;
        return;
    }
    char32_t codePoint = codeUnit();
    const auto isSurrogate = [](char32_t unit, char32_t first) { return unit >= first && unit < first + 0x400; };
    if (isSurrogate(codePoint, 0xD800) && text_.substr(position_).starts_with("\\u")) {
        const std::size_t afterFirst = position_++;
        if (const char32_t second = codeUnit(); isSurrogate(second, 0xDC00)) {
            codePoint = 0x10000 + ((codePoint - 0xD800) << 10U) + (second - 0xDC00);
        } else {
            position_ = afterFirst;
        }
    }
    // Half of a pair, as cutting a JavaScript string leaves, is no character.
    appendCodePoint(text, isSurrogate(codePoint, 0xD800) || isSurrogate(codePoint, 0xDC00) ? U'\uFFFD' : codePoint);
}

/// Takes `u` and four hexadecimal digits.
char32_t Scanner::codeUnit() {
    const std::string_view written = text_.substr(position_, 5);
    std::uint16_t unit = 0;
    if (written.size() < 5 || written[0] != 'u' ||
        std::from_chars(written.data() + 1, written.data() + 5, unit, 16).ptr != written.data() + 5) {
        throw SyntaxError(say("a backslash in a string starts no escape; write \\\\ for a backslash"), position_);
    }
    position_ += written.size();
    return unit;
}

std::string_view Scanner::bareWord() {
    const std::string_view rest = text_.substr(position_);
    std::size_t length = numberLength(rest);
    static constexpr std::array words{"null"sv, "true"sv, "false"sv, "NaN"sv, "Infinity"sv, "-Infinity"sv};
    for (std::size_t i = 0; length == 0 && i < words.size(); ++i) {
        length = rest.starts_with(words[i]) ? words[i].size() : 0;
    }
    const auto isStandard = [&] {
        const std::string_view word =
            std::string_view(rest.begin() + (rest.front() == '-' ? 1 : 0), rest.begin() + length);
        return word.front() != 'N' && word.front() != 'I' && (word.size() == 1 || word[0] != '0' || !isDigit(word[1]));
    };
    if (length == 0 || (isStrict_ && !isStandard())) {
        fail(say("a value"));
    }
    position_ += length;
    return rest.substr(0, length);
}

void Scanner::passValue(std::string* copy, int depth) {
    const auto keep = [copy](auto text) {
        if (copy != nullptr) {
            *copy += text;
        }
    };
    const auto passString = [&] {
        const std::size_t start = position_ - 1;
        string();
        keep(text_.substr(start, position_ - start));
    };
    if (take('"')) {
        passString();
        return;
    }
    const bool isObject = take('{');
    if (!isObject && !take('[')) {
        keep(bareWord());
        return;
    }
    if (depth > limits::nestingLevels) {
        throw SyntaxError(say("a value is nested deeper than the limit of %1 levels", limits::nestingLevels),
                          position_);
    }
    const char closer = isObject ? '}' : ']';
    keep(isObject ? '{' : '[');
    for (std::string_view separator; !take(closer); separator = ",") {
        keep(separator);
        if (isObject) {
            expectKey();
            passString();
            expectColon();
            keep(':');
        }
        passValue(copy, depth + 1);
        endItem(closer);
    }
    keep(closer);
}

}  // namespace planstep::json
