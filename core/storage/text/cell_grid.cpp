#include "core/storage/text/cell_grid.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <utility>

#include <fmt/format.h>

#include "core/storage/json/nested_json.h"
#include "core/storage/text/common_forms.h"
#include "core/types/error.h"
#include "core/types/text/byte_codes.h"
#include "core/types/text/strings.h"
#include "core/types/text/unicode.h"
#include "core/types/type_rules.h"

namespace planstep {
namespace {

constexpr auto powersOfTen = [] {
    std::array<std::int64_t, ShortNumber::mostDigits + 1> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i) {
        powers[i] = powers[i - 1] * 10;
    }
    return powers;
}();

/// A copy of a column of strings whose text is its own, in one block of just the size.
Column withOwnText(const Column& borrowing) {
    const std::span views(borrowing.values<std::string_view>(), borrowing.size());
    std::size_t bytes = 0;
    for (const std::string_view view : views) {
        bytes += view.size();
    }
    std::string text;
    text.reserve(bytes);
    for (const std::string_view view : views) {
        text += view;
    }
    ColumnBuilder builder(borrowing.type(), views.size());
    const char* next = builder.store(text).data();
    auto* copies = builder.values<std::string_view>();
    for (const std::string_view view : views) {
        *copies++ = {next, view.size()};
        next += view.size();
    }
    if (borrowing.validity() != nullptr) {
        std::memcpy(builder.validity(), borrowing.validity(), views.size());
    }
    return builder.finish();
}

/// Builds one column of a piece. A tight loop takes the common form of its type, and `readWithCare` the rest.
class ColumnReader {
public:
    ColumnReader(const Piece& piece, const Field& field, const CellRules& rules, std::size_t expectedRows,
                 ColumnNotices& notices)
        : piece_(piece), field_(field), rules_(rules), notices_(notices), builder_(field.type) {
        builder_.reserve(expectedRows);
        if (field.type.isNested()) {
            nested_.emplace(field.type, rules.ignoreErrors);
        }
    }

    void read(const CellGrid& grid, std::size_t column) {
        const DataType& type = field_.type;
        if (type.isString()) {
            readStrings(grid, column);
        } else if (type.isExactNumber() && layoutOf(type) == Layout::Int32) {
            readExactNumbers<std::int32_t>(grid, column);
        } else if (type.isExactNumber() && layoutOf(type) == Layout::Int64) {
            readExactNumbers<std::int64_t>(grid, column);
        } else if (type.id == TypeId::Double && rules_.spelling.decimalMark != DecimalMark::Comma) {
            readEach<double>(grid, column, [](const Cell& cell) { return commonDouble(cell.text); });
        } else if (type.id == TypeId::Date) {
            readEach<std::int32_t>(grid, column, [](const Cell& cell) { return readIsoDate(cell.text); });
        } else if (type.id == TypeId::Timestamp) {
            readEach<std::int64_t>(grid, column, [](const Cell& cell) { return readIsoTimestamp(cell.text); });
        } else {
            readEach<std::uint8_t>(grid, column, [](const Cell&) { return std::optional<std::uint8_t>(); });
        }
    }

    Column finish() {
        Column column = builder_.finish().compacted();
        return field_.type.isString() && !column.isEncoded() ? withOwnText(column) : column;
    }

private:
    static std::optional<double> commonDouble(std::string_view text) {
        double value = 0;
        if (text.empty() || text.back() < '0' || text.back() > '9') {
            return std::nullopt;
        }
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
    }

    template <class T, class CommonForm>
    void readEach(const CellGrid& grid, std::size_t column, const CommonForm& commonForm) {
        const std::size_t first = builder_.size();
        const std::size_t rows = grid.rows();
        const std::size_t width = grid.width;
        builder_.resize(first + rows);
        T* const values = builder_.values<T>();
        const Cell* const cells = grid.cells.data() + column;
        const std::optional<std::string_view> nullLiteral = rules_.nullLiteral;
        for (std::size_t row = 0; row < rows; ++row) {
            const Cell& cell = cells[row * width];
            if (const std::optional<T> value = commonForm(cell); value && cell.text != nullLiteral) {
                values[first + row] = *value;
            } else {
                readWithCare(cell, first + row, grid.starts[row]);
            }
        }
    }

    /// The strings point into the piece until `finish`.
    void readStrings(const CellGrid& grid, std::size_t column) {
        readEach<std::string_view>(grid, column, [lenient = rules_.lenient](const Cell& cell) {
            const bool isNull = cell.kind == Cell::Kind::Null || (lenient && cell.kind == Cell::Kind::Plain &&
                                                                  (cell.text.empty() || spellsNull(cell.text)));
            return isNull ? std::nullopt : std::optional(cell.text);
        });
    }

    template <class T>
    void readExactNumbers(const CellGrid& grid, std::size_t column) {
        const StoredRange range = rangeOf(field_.type);
        const auto lowest = static_cast<std::int64_t>(range.lowest);
        const auto highest = static_cast<std::int64_t>(range.highest);
        const int scale = field_.type.scale;
        const char mark = rules_.spelling.decimalMark == DecimalMark::Comma ? ',' : '.';
        readEach<T>(grid, column, [=](const Cell& cell) -> std::optional<T> {
            const std::optional<ShortNumber> number = readShortNumber(cell.text, mark);
            if (!number || number->scale > scale || number->wholeDigits + scale > ShortNumber::mostDigits) {
                return std::nullopt;
            }
            const std::int64_t stored = number->unscaled * powersOfTen[scale - number->scale];
            return stored >= lowest && stored <= highest ? std::optional(static_cast<T>(stored)) : std::nullopt;
        });
    }

    /// The only strings that come here are NULL.
    void readWithCare(const Cell& cell, std::size_t row, std::size_t offset) {
        const std::string_view text = rules_.lenient ? trimmedOfSpaces(cell.text) : cell.text;
        const bool isNull = field_.type.isString() || cell.text == rules_.nullLiteral ||
                            (rules_.lenient ? spellsMissingValue(text) : text.empty());
        if (!isNull &&
            (field_.type.isScalar() ? readCell(text, spellingFor(text), builder_, row) : readBytes(text, row))) {
            noteTruthValue(text, row);
            return;
        }
        if (!isNull && !rules_.ignoreErrors) {
            constexpr std::size_t mostShown = 60;
            throw Error(say("%1: '%2' is not a value of column %3's type, %4%5", piece_.placeAt(offset),
                            firstCharacters(cell.text, mostShown), field_.name, sqlName(field_.type), remedyFor(text)));
        }
        if (!field_.type.nullable) {
            throw Error(
                say("%1: column %2 has no value, but is declared NOT NULL", piece_.placeAt(offset), field_.name));
        }
        builder_.setNull(row);
    }

    /// As in Flink, a binary string is in Base64.
    bool readBytes(std::string_view text, std::size_t row) {
        const std::optional<std::string> decoded = nested_ ? std::nullopt : fromBase64(text);
        std::optional<std::string_view> bytes = decoded;
        if (nested_) {
            const bool isJson = rules_.elementSeparator.empty() || text.starts_with('[') || text.starts_with('{');
            bytes = isJson ? nested_->readJson(text) : nested_->readList(text, rules_.elementSeparator);
        }
        builder_.values<std::string_view>()[row] = builder_.store(bytes.value_or(""));
        return bytes.has_value();
    }

    /// To Flink, every word but `true` is FALSE. It never reads a lenient table's file itself.
    void noteTruthValue(std::string_view text, std::size_t row) {
        if (field_.type.id == TypeId::Boolean && !rules_.lenient && builder_.values<std::uint8_t>()[row] != 0 &&
            !equalsIgnoringCase(trimmed(text), "true") && !std::exchange(hasNotice_, true)) {
            notices_.add(field_.name, fmt::format("in column {}, '{}' was read as TRUE; Flink's own reader takes "
                                                  "every value but 'true' for FALSE",
                                                  field_.name, trimmed(text)));
        }
    }

    /// A file may leave its decimal mark open and still have numbers, such as `(5)`, that either mark reads alike.
    Spelling spellingFor(std::string_view text) const {
        Spelling spelling = rules_.spelling;
        if (rules_.lenient && !spelling.decimalMark && field_.type.isNumber() &&
            plainAmount(text, DecimalMark::Point) == plainAmount(text, DecimalMark::Comma)) {
            spelling.decimalMark = DecimalMark::Point;
        }
        return spelling;
    }

    /// Names the option under which the text would be a value, if there is one.
    Message remedyFor(std::string_view text) const {
        const auto fits = [&](const Spelling& spelling) {
            ColumnBuilder scratch(field_.type, 1);
            return readCell(text, spelling, scratch, 0);
        };
        if (fits({.dateOrder = DateOrder::DayFirst}) || fits({.dateOrder = DateOrder::MonthFirst})) {
            return say("; '%1date-order' = 'dmy' or 'mdy' says whether the day or the month comes first",
                       rules_.optionPrefix);
        }
        if (rules_.optionPrefix == "csv." && (fits({DecimalMark::Point}) || fits({DecimalMark::Comma}))) {
            return say("; 'csv.decimal-separator' = '.' or ',' says how numbers are written");
        }
        if (rules_.optionPrefix == "csv." && fits({.decimalMark = DecimalMark::Point, .hasAmounts = true})) {
            return say("; 'csv.amounts' = 'true' reads numbers with a currency or a percent sign");
        }
        if (spellsMissingValue(trimmed(text))) {
            return say("; '%1lenient' = 'true' reads it as NULL", rules_.optionPrefix);
        }
        return {};
    }

    const Piece& piece_;
    const Field& field_;
    const CellRules& rules_;
    ColumnNotices& notices_;
    bool hasNotice_ = false;
    ColumnBuilder builder_;
    std::optional<json::NestedReader> nested_;
};

}  // namespace

void ColumnNotices::add(const std::string& column, const std::string& notice) {
    const std::scoped_lock lock(mutex_);
    // The same one, whichever thread comes first.
    notices_[column] = std::max(notices_[column], notice);
}

std::vector<std::string> ColumnNotices::all() const {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> notices;
    notices.reserve(notices_.size());
    for (const auto& [column, notice] : notices_) {
        notices.push_back(notice);
    }
    return notices;
}

Chunk readChunk(const Piece& piece, const Fields& fields, const CellRules& rules, const LoadOptions& load,
                std::size_t expectedRows, ColumnNotices& notices, const std::function<const CellGrid*()>& nextGrid) {
    // A guess must not reserve more cells than the text has bytes.
    expectedRows = std::min(expectedRows, (piece.text.size() / std::max<std::size_t>(fields.size(), 1)) + 1);
    std::vector<std::optional<ColumnReader>> readers(fields.size());
    for (std::size_t column = 0; column < fields.size(); ++column) {
        if (fields[column].type.isRunnable() && load.wants(fields[column])) {
            readers[column].emplace(piece, fields[column], rules, expectedRows, notices);
        }
    }
    Chunk chunk;
    while (const CellGrid* grid = nextGrid()) {
        for (std::size_t column = 0; column < readers.size(); ++column) {
            if (std::optional<ColumnReader>& reader = readers[column]) {
                reader->read(*grid, column);
            }
        }
        chunk.rows += grid->rows();
    }
    chunk.columns.reserve(readers.size());
    for (std::size_t column = 0; column < readers.size(); ++column) {
        std::optional<ColumnReader>& reader = readers[column];
        chunk.columns.push_back(reader ? reader->finish() : Column::constant({}, fields[column].type, chunk.rows));
    }
    return chunk;
}

}  // namespace planstep
