#include <algorithm>
#include <cstdint>
#include <limits>

#include <unicode/uchar.h>

#include <numeric>
#include <utility>
#include "core/types/text/strings.h"
#include "core/types/text/unicode.h"
#include "core/types/value_text.h"
#include "executor/expressions/cast.h"
#include "executor/expressions/row_loops.h"

namespace planstep::kernels {
namespace {

using Text = std::string_view;
using Integer = std::int64_t;

Integer lengthOf(Text text) { return static_cast<Integer>(characterCount(text)); }

Text left(Text text, Integer count) { return firstCharacters(text, std::max<Integer>(count, 0)); }

Text right(Text text, Integer count) {
    const Integer length = lengthOf(text);
    return withoutFirstCharacters(text, length - std::clamp<Integer>(count, 0, length));
}

/// Positions count from 1, which 0 also means, or from the end if negative.
std::optional<Text> substring(Text text, Integer start, Integer length) {
    if (length < 0) {
        return std::nullopt;
    }
    const Integer skipped = start < 0 ? lengthOf(text) + start : std::max<Integer>(start - 1, 0);
    return skipped < 0 ? Text() : left(withoutFirstCharacters(text, skipped), length);
}

Column substrings(Arguments& arguments) {
    arguments.defaultTo(2, std::numeric_limits<Integer>::max());
    return mapRows<Text, Integer, Integer>(
        arguments, [](Text text, Integer start, Integer length) { return substring(text, start, length); });
}

std::string overlay(Text text, Text replacement, Integer start, Integer length) {
    if (start < 1 || start > lengthOf(text)) {
        return std::string(text);
    }
    const Text head = left(text, start - 1);
    const Text tail = withoutFirstCharacters(text.substr(head.size()), std::max<Integer>(length, 0));
    return std::string(head).append(replacement).append(tail);
}

Column overlays(const Arguments& arguments) {
    if (arguments.columns.size() == 4) {
        return mapRows<Text, Text, Integer, Integer>(arguments, overlay);
    }
    return mapRows<Text, Text, Integer>(arguments, [](Text text, Text replacement, Integer start) {
        return overlay(text, replacement, start, lengthOf(replacement));
    });
}

Text lastCharacter(Text text) {
    std::size_t start = text.size() - 1;
    while (start > 0 && isContinuationByte(text[start])) {
        --start;
    }
    return text.substr(start);
}

Text trim(Text side, Text characters, Text text) {
    while (side != "TRAILING" && !text.empty() && characters.find(left(text, 1)) != Text::npos) {
        text.remove_prefix(left(text, 1).size());
    }
    while (side != "LEADING" && !text.empty() && characters.find(lastCharacter(text)) != Text::npos) {
        text.remove_suffix(lastCharacter(text).size());
    }
    return text;
}

std::string repeat(Text text, Integer times) {
    checkResultSize(Int128{times} * std::ssize(text));
    std::string result;
    for (Integer i = 0; i < times && !text.empty(); ++i) {
        result += text;
    }
    return result;
}

template <bool atStart>
std::optional<std::string> pad(Text text, Integer length, Text padding) {
    if (length < 0 || padding.empty()) {
        return std::nullopt;
    }
    const Integer missing = length - lengthOf(text);
    if (missing <= 0) {
        return std::string(left(text, length));
    }
    const Integer period = std::max<Integer>(lengthOf(padding), 1);
    const std::string fill = repeat(padding, missing / period).append(left(padding, missing % period));
    return atStart ? fill + std::string(text) : std::string(text) + fill;
}

/// An empty text is found before each character and at the end.
std::string replace(Text text, Text old, Text replacement) {
    std::string result;
    for (std::size_t found = text.find(old); found != Text::npos && !text.empty(); found = text.find(old)) {
        result.append(text.substr(0, found)).append(replacement);
        checkResultSize(std::ssize(result));
        const Text stepped = old.empty() ? left(text, 1) : Text();
        result += stepped;
        text.remove_prefix(found + old.size() + stepped.size());
    }
    return result.append(old.empty() ? replacement : text);
}

std::string reverse(Text text) {
    std::string result;
    for (; !text.empty(); text.remove_suffix(lastCharacter(text).size())) {
        result += lastCharacter(text);
    }
    return result;
}

/// A word is a run of ASCII letters and digits.
std::string capitalizeWords(Text text) {
    std::string result = asciiLower(text);
    bool inWord = false;
    for (char& byte : result) {
        const bool isLetter = byte >= 'a' && byte <= 'z';
        const bool continuesWord = std::exchange(inWord, isLetter || (byte >= '0' && byte <= '9'));
        if (isLetter && !continuesWord) {
            byte = static_cast<char>(byte - 'a' + 'A');
        }
    }
    return result;
}

Integer position(Text part, Text text, Integer start) {
    if (part.empty()) {
        return 1;
    }
    const std::size_t found = text.find(part, start > 1 ? left(text, start - 1).size() : 0);
    return found == Text::npos ? 0 : lengthOf(text.substr(0, found)) + 1;
}

Column positions(Arguments& arguments) {
    arguments.defaultTo(2, 1);
    return mapRows<Text, Text, Integer>(arguments, position);
}

/// A negative `start` counts from the end, and searches backwards for a part that ends there at the latest.
Integer occurrence(Text text, Text part, Integer start, Integer number) {
    if (number < 1) {
        throw RowFault(say("an occurrence below 1"));
    }
    if (start < 0) {
        const Integer found = occurrence(reverse(text), reverse(part), start == INT64_MIN ? INT64_MAX : -start, number);
        return found == 0 ? 0 : lengthOf(text) + 2 - found - lengthOf(part);
    }
    Integer found = start == 0 ? 0 : position(part, text, start);
    for (; number > 1 && found > 0 && !part.empty(); --number) {
        found = position(part, text, found + 1);
    }
    return found;
}

Column occurrences(Arguments& arguments) {
    arguments.defaultTo(2, 1);
    arguments.defaultTo(3, 1);
    return mapRows<Text, Text, Integer, Integer>(arguments, occurrence);
}

Operation trimming(Text side) {
    return [side](Arguments& arguments) {
        arguments.defaultTo(1, " ");
        return mapRows<Text, Text>(arguments,
                                   [side](Text text, Text characters) { return trim(side, characters, text); });
    };
}

/// A character without a replacement is dropped.
std::string translate(Text text, Text characters, Text replacements) {
    std::string result;
    for (; !text.empty(); text = withoutFirstCharacters(text, 1)) {
        const Integer found = position(left(text, 1), characters, 1);
        result += left(found == 0 ? text : withoutFirstCharacters(replacements, found - 1), 1);
    }
    return result;
}

bool consistsOf(Text text, UBool (*isWanted)(UChar32)) {
    for (Text rest = text; !rest.empty(); rest = withoutFirstCharacters(rest, 1)) {
        if (isWanted(static_cast<UChar32>(firstCodePoint(rest))) == 0) {
            return false;
        }
    }
    return !text.empty();
}

bool spellsNumber(Text text) { return parseValue(text, DataType::of(TypeId::Double)).has_value(); }

/// Parts count from 0. An empty separator stands for a space.
std::optional<Text> splitIndex(Text text, Text separator, Integer index) {
    if (index < 0 || text.empty()) {
        return std::nullopt;
    }
    separator = separator.empty() ? " " : separator;
    for (; index > 0; --index) {
        const std::size_t found = text.find(separator);
        if (found == Text::npos) {
            return std::nullopt;
        }
        text.remove_prefix(found + separator.size());
    }
    return text.substr(0, text.find(separator));
}

std::string character(Integer code) {
    std::string result;
    if (code >= 0) {
        appendCodePoint(result, static_cast<char32_t>(code % 256));
    }
    return result;
}

/// With a separator, which comes first, NULL operands are left out.
Operation concatenation(bool hasSeparator) {
    return [hasSeparator](const Arguments& arguments) {
        Columns texts;
        for (const Column& operand : arguments.columns) {
            texts.push_back(castColumn(operand, DataType::of(TypeId::Varchar)));
        }
        const auto textAt = [](const Column& column, std::size_t row) {
            return column.values<Text>()[column.isConstant() ? 0 : row];
        };
        ResultWriter result(arguments, hasSeparator ? 1 : texts.size());
        std::string joined;
        for (std::size_t row = 0; row < arguments.rows; ++row) {
            joined.clear();
            Text between;
            for (const Column& part : std::span(texts).subspan(hasSeparator ? 1 : 0)) {
                if (!part.isNull(row) && !result.isNull(row)) {
                    joined.append(between).append(textAt(part, row));
                    between = hasSeparator ? textAt(texts[0], row) : Text();
                }
            }
            result.set(row, joined);
        }
        return result.finish();
    };
}

std::int64_t editDistance(std::string_view from, std::string_view to) {
    constexpr std::size_t mostPairs = 100'000'000;
    if (from.size() * to.size() > mostPairs) {
        throw RowFault(say("texts that are too long to compare"));
    }
    std::u32string target;
    for (; !to.empty(); to = withoutFirstCharacters(to, 1)) {
        target += firstCodePoint(to);
    }
    // From what has been read of `from`, to each start of `target`.
    std::vector<std::int64_t> distances(target.size() + 1);
    std::iota(distances.begin(), distances.end(), 0);
    for (; !from.empty(); from = withoutFirstCharacters(from, 1)) {
        const char32_t character = firstCodePoint(from);
        std::int64_t diagonal = distances[0]++;
        for (std::size_t i = 0; i < target.size(); ++i) {
            const std::int64_t replaced = diagonal + (character == target[i] ? 0 : 1);
            diagonal = std::exchange(distances[i + 1], std::min({replaced, distances[i] + 1, distances[i + 1] + 1}));
        }
    }
    return distances.back();
}

/// `first` is the first of the ASCII letters that change. `convert` is for all other text.
Operation withCase(char first, std::string (*convert)(std::string_view)) {
    return [first, convert](const Arguments& arguments) {
        constexpr std::size_t stride = 16;
        std::string buffer;
        ResultWriter result(arguments, 1);
        const Reader<std::string_view> texts(arguments[0]);
        for (std::size_t row = 0; row < arguments.rows; ++row) {
            const std::string_view text = result.isNull(row) ? std::string_view() : texts[row];
            if (characterCount(text) != text.size()) {
                result.set(row, convert(text));
                continue;
            }
            if (buffer.size() < text.size() + stride) {
                buffer.resize(text.size() + stride);
            }
            text.copy(buffer.data(), text.size());
            // Whole strides become vector instructions.
            for (char *bytes = buffer.data(), *end = bytes + text.size(); bytes < end; bytes += stride) {
                for (char& byte : std::span<char, stride>(bytes, stride)) {
                    byte = static_cast<char>(static_cast<unsigned char>(byte - first) < 26 ? byte ^ ('a' - 'A') : byte);
                }
            }
            result.setCopy(row, {buffer.data(), text.size()});
        }
        return result.finish();
    };
}

}  // namespace

Operations textOperations() {
    return {
        {"||", concatenation(false)},
        {"CONCAT", concatenation(false)},
        {"CONCAT_WS", concatenation(true)},
        {"CHAR_LENGTH", perRow(lengthOf)},
        {"UPPER", withCase('a', upperCase)},
        {"LOWER", withCase('A', lowerCase)},
        {"INITCAP", perRow(capitalizeWords)},
        {"TRIM", perRow(trim)},
        {"LTRIM", trimming("LEADING")},
        {"RTRIM", trimming("TRAILING")},
        {"SUBSTRING", substrings},
        {"SUBSTR", substrings},
        {"LEFT", perRow(left)},
        {"RIGHT", perRow(right)},
        {"LPAD", perRow(pad<true>)},
        {"RPAD", perRow(pad<false>)},
        {"OVERLAY", overlays},
        {"REPLACE", perRow(replace)},
        {"REPEAT", perRow(repeat)},
        {"REVERSE", perRow(reverse)},
        {"POSITION", positions},
        {"LOCATE", positions},
        {"INSTR", occurrences},
        {"LEVENSHTEIN", perRow(editDistance)},
        {"TRANSLATE", perRow(translate)},
        {"IS_DECIMAL", testOfText(spellsNumber)},
        {"IS_DIGIT", testOfText([](Text text) { return consistsOf(text, u_isdigit); })},
        {"IS_ALPHA", testOfText([](Text text) { return consistsOf(text, u_isalpha); })},
        {"SPLIT_INDEX", perRow(splitIndex)},
        {"ASCII", perRow(+[](Text text) { return Integer{firstCodePoint(text)}; })},
        {"CHR", perRow(character)},
    };
}

}  // namespace planstep::kernels
