#include "core/types/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace planstep {
namespace {

constexpr utf8proc_int32_t invalid = -1;
constexpr utf8proc_int32_t sharpS = 0xDF;

/// Removes the first character of a text that has one. An invalid byte counts as a character.
utf8proc_int32_t takeCodePoint(std::string_view& text) {
    utf8proc_int32_t codePoint = static_cast<unsigned char>(text.front());
    utf8proc_ssize_t length = 1;
    if (codePoint >= 0x80) {
        length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &codePoint);
    }
    text.remove_prefix(std::max<utf8proc_ssize_t>(length, 1));
    return length > 0 ? codePoint : invalid;
}

std::string withCase(std::string_view text, bool upper) {
    std::string result;
    result.reserve(text.size());
    while (!text.empty()) {
        const char firstByte = text.front();
        const utf8proc_int32_t codePoint = takeCodePoint(text);
        if (codePoint < 0x80) {
            const bool changes = upper ? firstByte >= 'a' && firstByte <= 'z' : firstByte >= 'A' && firstByte <= 'Z';
            result += changes ? static_cast<char>(firstByte ^ 0x20) : firstByte;
        } else if (upper && codePoint == sharpS) {
            result += "SS";
        } else {
            appendCodePoint(result, upper ? utf8proc_toupper(codePoint) : utf8proc_tolower(codePoint));
        }
    }
    return result;
}

}  // namespace

bool isValidUtf8(std::string_view text) {
    // Most text is ASCII, which this loop, having no exit, checks many bytes at a time.
    unsigned char allBits = 0;
    for (const char byte : text) {
        allBits |= static_cast<unsigned char>(byte);
    }
    while (allBits >= 0x80 && !text.empty()) {
        if (takeCodePoint(text) == invalid) {
            return false;
        }
    }
    return true;
}

std::size_t characterCount(std::string_view text) {
    return text.size() - std::ranges::count_if(text, isContinuationByte);
}

std::string_view firstCharacters(std::string_view text, std::size_t count) {
    if (count >= text.size()) {
        return text;
    }
    std::size_t end = 0;
    for (; count > 0 && end < text.size(); --count) {
        do {
            ++end;
        } while (end < text.size() && isContinuationByte(text[end]));
    }
    return text.substr(0, end);
}

std::string_view withoutFirstCharacters(std::string_view text, std::size_t count) {
    return text.substr(firstCharacters(text, count).size());
}

char32_t firstCodePoint(std::string_view text) {
    const utf8proc_int32_t codePoint = text.empty() ? 0 : takeCodePoint(text);
    return codePoint == invalid ? U'\uFFFD' : static_cast<char32_t>(codePoint);
}

void appendCodePoint(std::string& text, char32_t codePoint) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const utf8proc_ssize_t length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(codePoint), bytes.data());
    text.append(bytes.begin(), bytes.begin() + length);
}

std::string upperCase(std::string_view text) { return withCase(text, true); }

std::string lowerCase(std::string_view text) { return withCase(text, false); }

std::size_t displayWidth(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        const utf8proc_int32_t codePoint = takeCodePoint(text);
        width += codePoint == invalid ? 1 : utf8proc_charwidth(codePoint);
    }
    return width;
}

}  // namespace planstep
