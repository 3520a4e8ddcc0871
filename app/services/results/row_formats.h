#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>

#include "core/storage/columns/table_excerpt.h"
#include "core/types/job_token.h"
#include "core/types/text/json_writer.h"

/// Rows as text for other programs. Each function throws `Cancelled` soon after a stop, and shows its progress.
namespace planstep {

enum class RowFormat : std::uint8_t {
    /// In the first three, NULL is an empty field and empty text is `""`, and the `FormulaGuard` applies.
    Csv,
    Tsv,
    TsvWithoutHeader,
    /// An object with the members `columns` and `rows`.
    Json,
    /// A pipe table. NULL is in italics, and no text is taken for markup.
    Markdown,
    /// An Excel workbook, which is no text.
    Xlsx,
};

/// Puts a `'` in front of what a spreadsheet would take for a formula.
enum class FormulaGuard : std::uint8_t { On, Off };

/// Takes the text piece by piece.
using TextSink = std::function<void(std::string_view)>;

/// Gives the number of cells that the guard changed.
std::size_t writeRows(const TableExcerpt& rows, RowFormat format, FormulaGuard guard, const TextSink& sink,
                      const JobToken& stop = {});

/// Adds `columns` and `rows` to an open object. `sink` gets all that `json` holds, up to some point in the rows.
void writeJsonMembers(const TableExcerpt& rows, JsonWriter& json, const TextSink& sink, const JobToken& stop = {});

/// `writeRows` to a file. If it throws, the file is as it was.
std::size_t exportRows(const TableExcerpt& rows, RowFormat format, FormulaGuard guard,
                       const std::filesystem::path& file, const JobToken& stop);

/// The rows alone, as an array of arrays.
void writeJsonRows(const TableExcerpt& rows, JsonWriter& json, const TextSink& sink);

}  // namespace planstep
