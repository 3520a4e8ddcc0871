#pragma once

#include "core/storage/row_source.h"

namespace planstep {

/// Declares a table for a file: one named after it, or all those of a SQLite database. Types are inferred.
/// If `options` wants only some columns, the others of a large SQLite table may get guessed types.
std::vector<FoundTable> openDataFile(const std::filesystem::path& file, const LoadOptions& options);

/// The same, but what `overrides` names is taken as given. They are DDL's options
/// (`format`, `csv.…`, `json.…`), and two that stand for the rest of a declaration:
/// - `table-name` names the table or, in a SQLite database, picks the one to open;
/// - `type.COLUMN` is BOOLEAN, INT, BIGINT, DECIMAL(p, s), DOUBLE, DATE, TIME, TIMESTAMP or STRING.
std::vector<FoundTable> openDataFile(const std::filesystem::path& file, const TableOptions& overrides,
                                     const LoadOptions& options);

struct TablePreview {
    /// Its options say what was detected, and its source knows the row count.
    FoundTable table;
    /// Null after a failure.
    ColumnTablePtr firstRows;
    /// The options that would settle a column that stays text because it is ambiguous.
    std::vector<std::string> unsettledOptions;
    /// Why the table cannot be opened so; empty if it can. `table` then has what was detected up to there, and no
    /// source.
    std::string failure;
};

/// What `openDataFile` would give. The whole file decides the types, but only `rows` rows of a table are kept.
/// Throws `Error` only for a file that no option could open.
std::vector<TablePreview> previewDataFile(const std::filesystem::path& file, const TableOptions& overrides,
                                          std::size_t rows, const LoadOptions& options);

}  // namespace planstep
