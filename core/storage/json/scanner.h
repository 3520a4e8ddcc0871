#pragma once

#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <stdexcept>
#include <string>
#include <string_view>

#include <utility>
#include "core/storage/columns/text_hash.h"
#include "core/storage/text/byte_finder.h"
#include "core/storage/text/cell_grid.h"
#include "core/types/message.h"

namespace planstep::json {

struct SyntaxError : std::runtime_error {
    SyntaxError(Message cause, std::size_t where)
        : std::runtime_error(cause.toString()), message(std::move(cause)), offset(where) {}

    Message message;
    std::size_t offset;
};

/// Reads JSON from left to right, and throws `SyntaxError`. Unlike a document parser, it leaves a number as the
/// digits that were written, and builds no tree. What it returns points into the text or into the scanner.
///
/// Unless it is strict, it also takes what common writers add to the standard: `NaN`, `Infinity`, and a comma after the
/// last item.
class Scanner {
public:
    enum class Syntax : std::uint8_t { Lenient, Strict };

    explicit Scanner(std::string_view text, Syntax syntax = Syntax::Lenient)
        : text_(text), stringStops_(text, {'"', '\\', '\n', '\r'}), isStrict_(syntax == Syntax::Strict) {}

    std::size_t position() const { return position_; }
    void moveTo(std::size_t position) { position_ = std::min(position, text_.size()); }

    /// These pass over white space first.
    bool isAtEnd();
    [[gnu::always_inline]] bool isAt(char wanted) { return !isAtEnd() && text_[position_] == wanted; }
    bool take(char wanted);

    /// After an item of an array or an object: takes the comma, or makes sure that `closer` follows.
    [[gnu::always_inline]] void endItem(char closer) {
        if (isStrict_ || !take(',')) {
            endItemWithCare(closer);
        }
    }
    /// With its colon.
    std::string_view key();
    /// Takes `written`, which is not empty, if just that follows.
    bool takeText(std::string_view written) {
        const bool follows =
            text_.size() - position_ >= written.size() && isSameText({&text_[position_], written.size()}, written);
        position_ += follows ? written.size() : 0;
        return follows;
    }
    /// A string is `Quoted`. An array or an object is its text without white space.
    Cell value() {
        Cell cell;
        readValue(cell);
        return cell;
    }
    /// The same in place, since copying a cell that was just written stalls the processor.
    [[gnu::always_inline]] void readValue(Cell& cell) {
        if (take('"')) {
            cell.text = string();
            cell.kind = Cell::Kind::Quoted;
        } else {
            readUnquoted(cell);
        }
    }

    /// Any value, as it is written.
    std::string_view rawValue();

    /// Makes sure that only white space is left.
    void expectEnd();

    [[noreturn]] void fail(const Message& expected);

private:
    void expectKey();
    void expectColon();
    void endItemWithCare(char closer);
    void readUnquoted(Cell& cell);
    std::string_view nestedText();
    /// These two after the opening quote.
    std::string_view string() {
        const std::size_t stop = stringStops_.next(position_);
        if (stop == text_.size() || text_[stop] != '"') {
            return stringWithCare();
        }
        const std::size_t start = std::exchange(position_, stop + 1);
        return {&text_[start], stop - start};
    }
    std::string_view stringWithCare();
    void appendEscaped(std::string& text);
    char32_t codeUnit();
    std::string_view bareWord();
    /// Appends it to `copy`, unless that is null.
    void passValue(std::string* copy, int depth);

    std::string_view text_;
    ByteFinder<4> stringStops_;
    std::size_t position_ = 0;
    bool isStrict_;
    std::forward_list<std::string> rewritten_;
};

inline bool isSpace(char byte) { return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t'; }

[[gnu::always_inline]] inline bool Scanner::isAtEnd() {
    while (position_ < text_.size() && text_[position_] <= ' ' && isSpace(text_[position_])) {
        ++position_;
    }
    return position_ == text_.size();
}

[[gnu::always_inline]] inline bool Scanner::take(char wanted) {
    const bool found = isAt(wanted);
    position_ += found ? 1 : 0;
    return found;
}

}  // namespace planstep::json
