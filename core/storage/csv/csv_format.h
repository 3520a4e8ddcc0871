#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/storage/cell_text.h"
#include "core/storage/row_source.h"

namespace planstep::csv {

/// How to read a CSV file: Flink's `csv.…` options, and planstep's own beside them.
struct Format {
    enum class Header : std::uint8_t { IfItRepeatsTheNames, Present, Absent };

    char delimiter = ',';
    std::optional<char> quote = '"';
    std::optional<char> escape;
    bool allowComments = false;
    /// A value that does not fit becomes NULL, and a ragged row is padded or cut.
    bool ignoreErrors = false;
    std::optional<std::string> nullLiteral;

    std::string encoding;
    /// Lines before the header, such as a title.
    std::size_t skipLines = 0;
    Header header = Header::IfItRepeatsTheNames;
    /// Reads as people save: ignores spaces around values, rows without a value and trailing
    /// separators, and knows the usual spellings of NULL.
    bool lenient = false;
    Spelling spelling;
};

/// Throws `Error` for a bad value or an unknown `csv.` option.
Format formatFrom(const TableOptions& options);

/// The options from which `formatFrom` gives what detection can find.
TableOptions optionsFor(const Format& format);

}  // namespace planstep::csv
