#include "core/sql/parser/lexer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <span>
#include <utility>

#include <utf8proc.h>

#include "core/sql/parser/placeholders.h"
#include "core/types/error.h"
#include "core/types/text/strings.h"
#include "core/types/text/unicode.h"

namespace planstep::sql {
namespace {

using namespace std::string_view_literals;

/// With those that come along when SQL is copied from a page: no-break and ideographic spaces, a byte order mark.
constexpr std::array blanks{" "sv, "\n"sv, "\t"sv, "\r"sv, "\f"sv, "\u00A0"sv, "\u3000"sv, "\uFEFF"sv};
constexpr std::array longSymbols{"->>"sv, "->"sv, "<=>"sv, "!~*"sv, "!~"sv, "~*"sv, "**"sv, "//"sv,
                                 "<>"sv,  "<="sv, ">="sv,  "!="sv,  "=="sv, "||"sv, "=>"sv, "::"sv};
/// Punctuation that looks like SQL's, and would be baffling as part of a name.
constexpr std::array lookAlikes{"‘"sv, "’"sv, "“"sv, "”"sv, "，"sv, "；"sv, "（"sv, "）"sv};

/// The length of the one with which `text` starts, or 0.
std::size_t prefixLength(std::string_view text, std::span<const std::string_view> prefixes) {
    const auto found = std::ranges::find_if(prefixes, [&](auto prefix) {
        return !text.empty() && text.front() == prefix.front() && text.starts_with(prefix);
    });
    return found == prefixes.end() ? 0 : found->size();
}

bool isAscii(char c) { return static_cast<unsigned char>(c) < 0x80; }

/// Where the comment that starts `text` has its `*/`. In a hint, one inside a string does not count.
std::size_t endOfComment(std::string_view text) {
    const std::size_t first = text.find("*/", 2);
    bool isInString = false;
    for (std::size_t at = 3; text.starts_with("/*+") && at < text.size(); ++at) {
        isInString = isInString != (text[at] == '\'');
        if (!isInString && text.substr(at).starts_with("*/")) {
            return at;
        }
    }
    return first;
}

/// The text of `U&'…'`, where a backslash comes before four hexadecimal digits or another backslash.
std::string withUnicodeEscapes(std::string_view written, const SourceSpan& span) {
    std::string text;
    for (std::size_t at = 0; at < written.size(); ++at) {
        const bool isEscape = written[at] == '\\';
        at += isEscape ? 1 : 0;
        if (!isEscape || written.substr(at).starts_with('\\')) {
            text += written[at];
            continue;
        }
        const std::string_view digits = written.substr(at, 4);
        utf8proc_int32_t code = -1;
        if (std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr - digits.data() != 4 ||
            !utf8proc_codepoint_valid(code)) {
            throw Error(say("in U&'…', a backslash needs the four hexadecimal digits of a character"), span);
        }
        appendCodePoint(text, code);
        at += 3;
    }
    return text;
}

}  // namespace

Lexer::Lexer(const SourceSpan& range)
    : source_(range.source), text_(std::string_view(range.source->text).substr(0, range.end)), position_(range.begin) {}

Token Lexer::next() {
    Token token;
    token.hints = skipBlanksAndComments();
    const std::size_t begin = position_;
    token.kind = scan(token.text);
    token.span = spanFrom(begin);
    if (token.kind != Token::Kind::String && token.kind != Token::Kind::QuotedName) {
        token.text = token.span.text();
    }
    if (token.kind == Token::Kind::Word || token.kind == Token::Kind::Symbol) {
        token.key = asciiUpper(token.text);
    }
    return token;
}

SourceSpan Lexer::skipBlanksAndComments() {
    SourceSpan hints;
    while (true) {
        if (const std::size_t length = prefixLength(rest(), blanks); length > 0) {
            position_ += length;
        } else if (rest().starts_with("--")) {
            position_ = std::min(text_.find_first_of("\r\n", position_), text_.size());
        } else if (rest().starts_with("/*")) {
            const std::size_t end = endOfComment(rest());
            if (end == std::string_view::npos) {
                throw Error(say("this comment is never closed; expected */"), {source_, position_, position_ + 2});
            }
            const std::size_t close = position_ + end;
            if (at(2) == '+') {
                hints = {source_, position_ + 3, close};
            }
            position_ = close + 2;
        } else {
            return hints;
        }
    }
}

Token::Kind Lexer::scan(std::string& text) {
    if (position_ == text_.size()) {
        return Token::Kind::End;
    }
    const char first = at(0);
    if (first == '\'' || first == '`' || first == '"') {
        text = scanQuoted();
        return first == '\'' ? Token::Kind::String : Token::Kind::QuotedName;
    }
    if (equalsIgnoringCase(rest().substr(0, 3), "U&'")) {
        const std::size_t begin = std::exchange(position_, position_ + 2);
        const std::string written = scanQuoted();
        text = withUnicodeEscapes(written, spanFrom(begin));
        return Token::Kind::String;
    }
    if (isDigit(first) || (first == '.' && isDigit(at(1)))) {
        scanNumber();
        return Token::Kind::Number;
    }
    if (!atWordCharacter()) {
        scanSymbol();
        return Token::Kind::Symbol;
    }
    while (atWordCharacter()) {
        scanCharacter();
    }
    return Token::Kind::Word;
}

bool Lexer::atWordCharacter() const {
    const char c = at(0);
    if (isAscii(c)) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || isDigit(c) || c == '_' || c == '$';
    }
    return prefixLength(rest(), blanks) == 0 && prefixLength(rest(), lookAlikes) == 0;
}

void Lexer::scanCharacter() {
    if (isAscii(at(0)) && at(0) != '$') {
        ++position_;
        return;
    }
    if (const auto name = leadingPlaceholder(rest())) {
        throw Error(say("${%1} has no value; give it one with --define %1=VALUE", *name),
                    {source_, position_, text_.find('}', position_) + 1});
    }
    utf8proc_int32_t codePoint = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text_.data() + position_),
                                         static_cast<utf8proc_ssize_t>(text_.size() - position_), &codePoint);
    if (length <= 0) {
        throw Error(say("this is not UTF-8 text; save the script as UTF-8"), {source_, position_, position_ + 1});
    }
    position_ += length;
}

void Lexer::scanDigits() {
    while (isDigit(at(0))) {
        ++position_;
    }
}

void Lexer::scanNumber() {
    scanDigits();
    if (at(0) == '.') {
        ++position_;
        scanDigits();
    }
    const std::size_t signLength = at(1) == '+' || at(1) == '-' ? 1 : 0;
    if ((at(0) == 'e' || at(0) == 'E') && isDigit(at(1 + signLength))) {
        position_ += 1 + signLength;
        scanDigits();
    }
}

void Lexer::scanSymbol() {
    if (const std::size_t length = prefixLength(rest(), longSymbols); length > 0) {
        position_ += length;
    } else {
        scanCharacter();
    }
}

std::string Lexer::scanQuoted() {
    const std::size_t opening = position_++;
    const char quote = text_[opening];
    std::string text;
    while (position_ < text_.size()) {
        if (at(0) == quote) {
            ++position_;
            if (at(0) != quote) {
                return text;
            }
        }
        const std::size_t begin = position_;
        scanCharacter();
        text += text_.substr(begin, position_ - begin);
    }
    throw Error(quote == '\'' ? say("this string is never closed; expected %1", quote)
                              : say("this name is never closed; expected %1", quote),
                {source_, opening, opening + 1});
}

}  // namespace planstep::sql
