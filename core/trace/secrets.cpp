#include "core/trace/secrets.h"

#include <algorithm>
#include <array>

#include "core/types/strings.h"

namespace planstep {
namespace {

constexpr std::size_t none = std::string_view::npos;
constexpr std::string_view blanks = " \t\r\n";
constexpr std::size_t longestName = 200;

struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;
};

void mask(std::string& text, Range range) { std::fill(text.data() + range.begin, text.data() + range.end, '*'); }

bool belongsToName(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '.' || c == '-' ||
           c == '_';
}

/// The name with which `text` ends.
std::string_view lastName(std::string_view text) {
    std::size_t length = 0;
    while (length < std::min(text.size(), longestName) && belongsToName(text[text.size() - length - 1])) {
        ++length;
    }
    return text.substr(text.size() - length);
}

std::string_view withoutLastBlanks(std::string_view text) { return text.substr(0, text.find_last_not_of(blanks) + 1); }

/// The option that is set if `=` follows `text`. A bare name elsewhere than after SET is a column.
std::string_view optionAtEndOf(std::string_view text) {
    text = withoutLastBlanks(text);
    if (text.ends_with('\'')) {
        return lastName(text.substr(0, text.size() - 1));
    }
    const std::string_view name = lastName(text);
    text.remove_suffix(name.size());
    return equalsIgnoringCase(lastName(withoutLastBlanks(text)), "SET") ? name : std::string_view();
}

/// The inside of the literal that follows `position`, or else the rest of the statement on that line.
Range valueAfter(std::string_view text, std::size_t position) {
    const std::size_t begin = std::min(text.find_first_not_of(blanks, position), text.size());
    if (!text.substr(begin).starts_with('\'')) {
        return {begin, std::min(text.find_first_of(";\r\n", begin), text.size())};
    }
    std::size_t end = text.find('\'', begin + 1);
    while (end != none && text.substr(end).starts_with("''")) {
        end = text.find('\'', end + 2);
    }
    return {begin + 1, std::min(end, text.size())};
}

/// `scheme://user:password@host` and `…?password=…&…`.
void maskInsideUrl(std::string& text, Range range) {
    const std::string_view url = std::string_view(text).substr(range.begin, range.end - range.begin);
    if (const std::size_t scheme = url.find("://"); scheme != none) {
        const std::size_t at = url.substr(0, url.find_first_of("/?", scheme + 3)).rfind('@');
        if (const std::size_t colon = url.find(':', scheme + 3); at != none && colon < at) {
            mask(text, {range.begin + colon + 1, range.begin + at});
        }
    }
    for (std::size_t equals = url.find('='); equals != none; equals = url.find('=', equals + 1)) {
        if (namesSecret(lastName(url.substr(0, equals)))) {
            mask(text, {range.begin + equals + 1, range.begin + std::min(url.find_first_of("&;", equals), url.size())});
        }
    }
}

}  // namespace

bool namesSecret(std::string_view option) {
    static constexpr std::array anywhere{"password", "passwd", "secret", "token", "credential", "jaas", "user-info"};
    static constexpr std::array atEnd{"key", "keyid", "key-id", "key.id", "pwd", "authorization"};
    const std::string name = asciiLower(option);
    return std::ranges::any_of(anywhere, [&](const char* word) { return name.find(word) != none; }) ||
           std::ranges::any_of(atEnd, [&](const char* word) { return name.ends_with(word); });
}

std::string maskSecrets(std::string sql) {
    const std::string_view text = sql;
    for (std::size_t equals = text.find('='); equals != none; equals = text.find('=', equals + 1)) {
        const std::string_view option = optionAtEndOf(text.substr(0, equals));
        if (option.empty()) {
            continue;
        }
        const Range range = valueAfter(text, equals + 1);
        const std::string_view value = text.substr(range.begin, range.end - range.begin);
        if (namesSecret(option) && value != "true" && value != "false") {
            mask(sql, range);
        } else {
            maskInsideUrl(sql, range);
        }
    }
    return sql;
}

}  // namespace planstep
