#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "core/storage/csv/csv_format.h"

namespace planstep::csv {

struct Cell {
    std::string_view text;
    bool isQuoted = false;
};

/// Splits text into records and cells. Lines end with LF, CRLF or CR; a quote counts only at the
/// start of a cell. Cells point into the text or into the splitter.
class RecordSplitter {
public:
    RecordSplitter(std::string_view text, const Format& format) : text_(text), format_(format) {}

    /// Appends the next record's cells, passing over comments. False at the end of the text.
    bool appendRecord(std::vector<Cell>& cells);

    /// Where the last record began, and where the next will.
    std::size_t recordStart() const { return recordStart_; }
    std::size_t position() const { return position_; }
    /// Whether the last record ran into the end of the text inside a quoted cell.
    bool endedInQuote() const { return endedInQuote_; }

private:
    Cell plainCell();
    Cell quotedCell();
    bool atOpeningQuote();
    bool endsCell(char byte) const { return byte == format_.delimiter || byte == '\n' || byte == '\r'; }

    std::string_view text_;
    const Format& format_;
    std::size_t position_ = 0;
    std::size_t recordStart_ = 0;
    bool endedInQuote_ = false;
    std::deque<std::string> unescaped_;
};

/// The position after the line that begins at `from`.
std::size_t afterLine(std::string_view text, std::size_t from);
std::size_t countLineEnds(std::string_view text);

}  // namespace planstep::csv
