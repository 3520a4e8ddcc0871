#include "core/storage/json/json_records.h"

#include "core/types/error.h"
#include "core/types/limits.h"
#include "core/types/text/unicode.h"

namespace planstep::json {
namespace {

/// A column needs a name.
constexpr std::string_view nameOfEmptyKey = "unnamed";

/// Up to the last line that starts with `{` after a `}`. JSON has that only between two values at the top.
std::size_t wholeObjects(std::string_view text) {
    for (std::size_t opening = text.rfind('{'); opening > 0 && opening != std::string_view::npos;
         opening = text.rfind('{', opening - 1)) {
        std::size_t end = opening;
        while (end > 0 && isSpace(text[end - 1])) {
            --end;
        }
        if (end > 0 && text[end - 1] == '}' && wholeLines(text.substr(end, opening + 1 - end)) > 0) {
            return opening;
        }
    }
    return 0;
}

/// Up to the last comma between two items of the array that `from` is in.
std::size_t wholeItems(std::string_view text, std::size_t from) {
    ByteFinder<6> marks(text, {'"', '\\', '{', '}', '[', ']'});
    std::size_t whole = 0;
    std::ptrdiff_t depth = 0;
    bool isInString = false;
    for (std::size_t at = marks.next(from); at < text.size() && depth >= 0; at = marks.next(at + 1)) {
        const char mark = text[at];
        if (mark == '\\') {
            ++at;
        } else if (mark == '"') {
            isInString = !isInString;
        } else if (!isInString && (mark == '{' || mark == '[')) {
            ++depth;
        } else if (!isInString && --depth == 0) {
            const std::size_t next = text.find_first_not_of(" \n\r\t", at + 1);
            whole = next != std::string_view::npos && text[next] == ',' ? next + 1 : whole;
        }
    }
    return whole;
}

/// The start of the file, cut anywhere after some text.
Piece sampleOf(const std::filesystem::path& file, const Format& format, const JobToken& stop) {
    const auto wholeCharacters = [](std::string_view text, bool /*startsFile*/) -> std::size_t {
        std::size_t end = std::max<std::size_t>(text.find_last_not_of(" \n\r\t") + 1, 1) - 1;
        while (end > 0 && isContinuationByte(text[end])) {
            --end;
        }
        return text.find_first_not_of(" \n\r\t") < end ? end : 0;
    };
    return firstPiece(
        file, {.encoding = format.encoding, .optionPrefix = format.cells.optionPrefix, .wholeRecords = wholeCharacters},
        stop);
}

/// Moves the scanner, which is inside an object, to the value of the first member that `isWanted` picks.
template <class Choice>
std::optional<std::string_view> findMember(Scanner& scanner, const Choice& isWanted) {
    while (!scanner.take('}')) {
        if (const std::string_view key = scanner.key(); isWanted(key)) {
            return key;
        }
        scanner.value();
        scanner.endItem('}');
    }
    return std::nullopt;
}

void skipMembers(Scanner& scanner) {
    findMember(scanner, [](std::string_view) { return false; });
}

}  // namespace

Shape shapeOf(const std::filesystem::path& file, const Format& format, const JobToken& stop) {
    const Piece sample = sampleOf(file, format, stop);
    Scanner scanner(sample.text);
    if (format.rowsKey.empty()) {
        return scanner.take('[') ? Shape{scanner.position()} : Shape{};
    }
    try {
        if (scanner.take('{') && findMember(scanner, [&](std::string_view key) { return key == format.rowsKey; }) &&
            scanner.take('[')) {
            return {scanner.position(), true};
        }
    } catch (const SyntaxError& error) {
        if (sample.isLast) {
            throw Error(say("%1: %2", sample.placeAt(error.offset), error.message));
        }
    }
    throw Error(say("'%1' does not start with an object that has an array under the 'json.rows-key', '%2'",
                    file.string(), format.rowsKey));
}

std::string likelyRowsKey(const std::filesystem::path& file, const Format& format, const JobToken& stop) {
    const Piece sample = sampleOf(file, format, stop);
    Scanner scanner(sample.text);
    const auto holdsObjects = [&](std::string_view /*key*/) {
        const std::size_t value = scanner.position();
        const bool holds = scanner.take('[') && scanner.isAt('{');
        scanner.moveTo(value);
        return holds;
    };
    std::string key;
    try {
        key = scanner.take('{') ? findMember(scanner, holdsObjects).value_or("") : "";
        if (key.empty()) {
            return key;
        }
        scanner.value();
        scanner.endItem('}');
        skipMembers(scanner);
        return scanner.isAtEnd() ? key : std::string();
    } catch (const SyntaxError&) {
        // The object goes on past the sample, or has a fault that reading will report.
        return key;
    }
}

CuttingRules cuttingRules(const Shape& shape, const Format& format) {
    return {.encoding = format.encoding,
            .optionPrefix = format.cells.optionPrefix,
            .wholeRecords = [shape](std::string_view text, bool startsFile) {
                return shape.arrayStart ? wholeItems(text, startsFile ? *shape.arrayStart : 0) : wholeObjects(text);
            }};
}

ObjectReader::ObjectReader(const Piece& piece, const Shape& shape, const Format& format)
    : piece_(piece), shape_(shape), format_(format), scanner_(piece.text) {
    scanner_.moveTo(piece.number == 0 ? shape.arrayStart.value_or(0) : 0);
}

bool ObjectReader::next() {
    while (true) {
        try {
            return readObject();
        } catch (const SyntaxError& error) {
            if (format_.cells.ignoreErrors && !shape_.arrayStart) {
                scanner_.moveTo(afterLine(piece_.text, start_));
                continue;
            }
            const std::size_t firstLine = piece_.lineAt(start_);
            const bool beganEarlier = firstLine < piece_.lineAt(error.offset);
            throw Error(say("%1: %2%3", piece_.placeAt(error.offset), error.message,
                            beganEarlier ? say(" (the row begins at line %1)", firstLine) : Message()));
        }
    }
}

void ObjectReader::refuseRepeated(const Member& member) const {
    if (!format_.cells.ignoreErrors) {
        throw Error(say("%1: an object has the key '%2' twice; with 'json.ignore-parse-errors' the last counts",
                        piece_.placeAt(start_), member.key));
    }
}

bool ObjectReader::readObject() {
    const bool isAtEnd = scanner_.isAtEnd();
    start_ = scanner_.position();
    if (isAtEnd && !(shape_.arrayStart && piece_.isLast)) {
        return false;
    }
    if (shape_.arrayStart && scanner_.take(']')) {
        readPastArray();
        return false;
    }
    if (!scanner_.take('{')) {
        scanner_.fail(say("a row, which is a JSON object in { }"));
    }
    std::size_t count = 0;
    for (; !scanner_.take('}'); ++count) {
        if (count == members_.size() || !scanner_.takeText(writtenKeys_[count])) {
            readKey(count);
        }
        scanner_.readValue(members_[count].value);
        scanner_.endItem('}');
    }
    members_.resize(count);
    if (shape_.arrayStart) {
        scanner_.endItem(']');
    }
    return true;
}

void ObjectReader::readKey(std::size_t member) {
    if (member == limits::columnsInTable) {
        throw SyntaxError(say("an object has more than the limit of %1 columns", limits::columnsInTable), start_);
    }
    const std::size_t start = scanner_.position();
    const std::string_view key = scanner_.key();
    members_.resize(std::max(members_.size(), member + 1));
    writtenKeys_.resize(members_.size());
    members_[member].key = key.empty() ? nameOfEmptyKey : key;
    writtenKeys_[member] = std::string_view(piece_.text).substr(start, scanner_.position() - start);
}

void ObjectReader::readPastArray() {
    if (shape_.isWrapped) {
        scanner_.endItem('}');
        skipMembers(scanner_);
    }
    if (!scanner_.isAtEnd()) {
        scanner_.fail(say("the end of the file after the array of rows"));
    }
}

std::size_t KeyIndex::lookUp(std::string_view key) const {
    const auto found = numbers_.find(key);
    return found != numbers_.end() ? found->second : size();
}

std::size_t KeyIndex::add(std::string_view key) {
    const std::size_t number = keys_.size();
    numbers_.emplace(views_.emplace_back(keys_.emplace_back(key)), number);
    return number;
}

}  // namespace planstep::json
