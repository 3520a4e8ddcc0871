#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <stop_token>
#include <string_view>

#include "core/storage/table_excerpt.h"
#include "core/types/json_writer.h"

/// Rows as text for other programs. Each function throws `Cancelled` soon after a stop, and shows its progress.
namespace planstep {

enum class RowFormat : std::uint8_t {
    /// In the first three, NULL is an empty field and empty text is `""`. What a spreadsheet would take for a
    /// formula gets a `'` in front.
    Csv,
    Tsv,
    TsvWithoutHeader,
    /// An object with the members `columns` and `rows`.
    Json,
    /// A pipe table. NULL is in italics, and no text is taken for markup.
    Markdown,
};

/// Takes the text piece by piece.
using TextSink = std::function<void(std::string_view)>;

void writeRows(const TableExcerpt& rows, RowFormat format, const TextSink& sink, const std::stop_token& stop = {});

/// Adds `columns` and `rows` to an open object. `sink` gets all that `json` holds, up to some point in the rows.
void writeJsonMembers(const TableExcerpt& rows, JsonWriter& json, const TextSink& sink,
                      const std::stop_token& stop = {});

/// If it throws, the file is as it was.
void exportRows(const TableExcerpt& rows, RowFormat format, const std::filesystem::path& file,
                const std::stop_token& stop);

}  // namespace planstep
