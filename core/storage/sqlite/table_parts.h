#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/storage/row_source.h"
#include "core/storage/sqlite/database.h"

namespace planstep::sqlite {

/// Whether it is a table whose rows lie in the order of `_rowid_`, and not a view or one WITHOUT ROWID.
bool hasRowIds(const Database& database, const std::string& table);

/// Whether the column is another name for `_rowid_`.
bool isRowId(const Database& database, const std::string& table, const std::string& column);

/// A table's rows in consecutive parts, which several threads read at once, all from one moment.
class TableParts {
public:
    TableParts(const std::filesystem::path& file, std::string table, const LoadOptions& options);

    std::size_t size() const { return starts_.size(); }
    /// The one that reads a table of one part.
    const Database& database() const { return connections_.front(); }

    /// Calls `read` for each part, on any thread, with a statement that gives these fields of its rows.
    /// Of several `Error`s, any is thrown.
    void forEach(const Fields& fields, const std::function<void(std::size_t part, Statement& rows)>& read) const;

private:
    void divide(const std::filesystem::path& file, const LoadOptions& options);

    std::string table_;
    /// One for each thread.
    std::vector<Database> connections_;
    /// The first row id of each part, which counts only if there are several.
    std::vector<std::int64_t> starts_{0};
};

}  // namespace planstep::sqlite
