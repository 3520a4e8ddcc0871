#include <algorithm>

#include <fmt/format.h>

#include "core/types/nested/elements.h"
#include "core/types/text/unicode.h"
#include "executor/expressions/functions/text_search.h"
#include "executor/expressions/regex/regex.h"
#include "executor/expressions/row_loops.h"

namespace planstep::kernels {
namespace {

using Text = std::string_view;

/// Calls `visit(character, isEscaped)` for each character of a LIKE or SIMILAR TO pattern.
template <class Visit>
void forEachSymbol(Text pattern, Text escape, const Visit& visit) {
    if (characterCount(escape) > 1) {
        throw RowFault(say("an escape of more than one character"));
    }
    while (!pattern.empty()) {
        const bool isEscaped = !escape.empty() && pattern.starts_with(escape);
        pattern.remove_prefix(isEscaped ? escape.size() : 0);
        if (pattern.empty()) {
            throw RowFault(say("an escape at the end of the pattern"));
        }
        const Text character = firstCharacters(pattern, 1);
        visit(character, isEscaped);
        pattern.remove_prefix(character.size());
    }
}

/// A pattern is cut at each `%`. Its first piece must begin the text and its last must end it; each
/// other is taken where it first occurs, which leaves the most room for the rest. So nothing is tried twice.
class LikePattern {
public:
    LikePattern(Text pattern, Text escape) : pieces_(1) {
        forEachSymbol(pattern, escape, [this](Text character, bool isEscaped) {
            if (character == "%" && !isEscaped) {
                pieces_.emplace_back();
                return;
            }
            Piece& piece = pieces_.back();
            const bool isWildcard = character == "_" && !isEscaped;
            piece.text += isWildcard ? Text(&anyCharacter, 1) : character;
            piece.hasWildcard |= isWildcard;
            ++piece.characters;
        });
    }

    bool matches(Text text) const {
        if (!takeStart(pieces_.front(), text)) {
            return false;
        }
        if (pieces_.size() == 1) {
            return text.empty();
        }
        return takeEnd(pieces_.back(), text) &&
               std::all_of(pieces_.begin() + 1, pieces_.end() - 1,
                           [&](const Piece& piece) { return takeThrough(piece, text); });
    }

private:
    /// Stands for `_`. UTF-8 never has this byte.
    static constexpr char anyCharacter = '\xFF';

    struct Piece {
        std::string text;
        std::size_t characters = 0;
        bool hasWildcard = false;
    };

    /// Each of these tells whether the piece is there, and if so removes it from `text`.
    static bool takeStart(const Piece& piece, Text& text) {
        Text rest = text;
        for (const char byte : piece.text) {
            if (rest.empty() || (byte != rest.front() && byte != anyCharacter)) {
                return false;
            }
            rest.remove_prefix(byte == anyCharacter ? firstCharacters(rest, 1).size() : 1);
        }
        text = rest;
        return true;
    }

    static bool takeEnd(const Piece& piece, Text& text) {
        std::size_t start = text.size() - std::min(text.size(), piece.text.size());
        if (piece.hasWildcard) {
            const std::size_t length = characterCount(text);
            start = firstCharacters(text, length - std::min(length, piece.characters)).size();
        }
        Text end = text.substr(start);
        text = text.substr(0, start);
        return takeStart(piece, end);
    }

    static bool takeThrough(const Piece& piece, Text& text) {
        if (!piece.hasWildcard) {
            const std::size_t found = findText(text, piece.text);
            text.remove_prefix(found == Text::npos ? 0 : found + piece.text.size());
            return found != Text::npos;
        }
        for (; !text.empty(); text = withoutFirstCharacters(text, 1)) {
            if (takeStart(piece, text)) {
                return true;
            }
        }
        return false;
    }

    std::vector<Piece> pieces_;
};

class SimilarPattern {
public:
    SimilarPattern(Text pattern, Text escape) : regex_(translated(pattern, escape)) {}

    bool matches(Text text) const { return regex_.occursIn(text); }

private:
    static std::string translated(Text pattern, Text escape) {
        std::string regex;
        bool inBrackets = false;
        forEachSymbol(pattern, escape, [&](Text character, bool isEscaped) {
            if (isEscaped || character == "\\" || character == "$") {
                regex += fmt::format(R"(\x{{{:x}}})", static_cast<std::uint32_t>(firstCodePoint(character)));
            } else if (!inBrackets && (character == "%" || character == "_")) {
                regex += character == "%" ? ".*" : ".";
            } else {
                inBrackets = character == "[" || (inBrackets && character != "]");
                regex += character;
            }
        });
        return fmt::format(R"((?s)\A(?:{})\z)", regex);
    }

    Regex regex_;
};

template <class Pattern>
Column matching(Arguments& arguments) {
    arguments.defaultTo(2, "");
    LastCompiled<Pattern> patterns;
    if (arguments[1].isConstant() && arguments[2].isConstant()) {
        const Pattern* pattern = nullptr;
        return mapRows<Text>(arguments, [&](Text text) {
            pattern = pattern != nullptr ? pattern : &patterns.of(arguments.keyword(1), arguments.keyword(2));
            return pattern->matches(text);
        });
    }
    return mapRows<Text, Text, Text>(
        arguments, [&](Text text, Text pattern, Text escape) { return patterns.of(pattern, escape).matches(text); });
}

Column regexSearch(const Arguments& arguments) {
    LastCompiled<Regex> regexes;
    return mapRows<Text, Text>(arguments, [&](Text text, Text pattern) { return regexes.of(pattern).occursIn(text); });
}

Column regexExtract(Arguments& arguments) {
    arguments.defaultTo(2, 0);
    LastCompiled<Regex> regexes;
    return mapRows<Text, Text, std::int64_t>(arguments, [&](Text text, Text pattern, std::int64_t number) {
        return regexes.of(pattern).group(text, number);
    });
}

Column regexReplace(const Arguments& arguments) {
    LastCompiled<Regex> regexes;
    return mapRows<Text, Text, Text>(arguments, [&](Text text, Text pattern, Text replacement) {
        return regexes.of(pattern).replaceAll(text, replacement);
    });
}

Column regexExtractAll(Arguments& arguments) {
    arguments.defaultTo(2, 0);
    LastCompiled<Regex> regexes;
    return buildRows<Text, Text, std::int64_t>(
        arguments, [&](std::string& array, Text text, Text pattern, std::int64_t number) {
            regexes.of(pattern).forEachMatch(text, number, [&](Text /*match*/, std::optional<Text> group) {
                group ? nested::appendText(array, *group) : void(array += nested::nullElement);
            });
        });
}

Column regexSplit(const Arguments& arguments) {
    LastCompiled<Regex> regexes;
    return buildRows<Text, Text>(arguments, [&](std::string& array, Text text, Text pattern) {
        for (const Text part : regexes.of(pattern).split(text)) {
            nested::appendText(array, part);
        }
    });
}

}  // namespace

Operations patternOperations() {
    return {
        {"LIKE", matching<LikePattern>},
        {"SIMILAR TO", matching<SimilarPattern>},
        {"REGEXP", regexSearch},
        {"REGEXP_EXTRACT", regexExtract},
        {"REGEXP_REPLACE", regexReplace},
        {"REGEXP_EXTRACT_ALL", regexExtractAll},
        {"REGEXP_SPLIT_TO_ARRAY", regexSplit},
    };
}

}  // namespace planstep::kernels
