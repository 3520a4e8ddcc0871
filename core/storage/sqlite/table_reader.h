#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/storage/columns/column_builder.h"
#include "core/storage/columns/column_table.h"
#include "core/storage/sqlite/database.h"
#include "core/storage/text/cell_grid.h"

/// Reading the rows of a user's SQLite database.
namespace planstep::sqlite {

/// Read-only. Throws `Error` for a file that was cut off, which SQLite would read as rows of NULL.
Database openWhole(const std::filesystem::path& file, const JobToken& stop = {});

std::string selectFrom(const std::string& table, const Fields& fields);

/// Throws `Error` if the rows just read from `table` may have been searched for in an index of a foreign collation.
/// Comparing bytes does not follow that index's order, and would miss some.
void requireNoForeignSearch(const Database& database, const std::string& table);

/// SQLite lets any column hold any value, so each goes through its text, as a CSV cell does.
std::string textOf(const Value& stored);

std::string blobNotice(const std::string& column, const std::string& table);

/// Turns rows into columns of the given types. Throws `Error` for a value that its type cannot hold.
class ChunkBuilder {
public:
    ChunkBuilder(std::string table, Fields fields, ColumnNotices& notices);

    std::size_t rows() const { return rows_; }
    void appendRow(const Statement& statement);
    Chunk finish();

private:
    void appendWithCare(const Stored& stored, const Field& field, ColumnBuilder& column);

    std::string table_;
    Fields fields_;
    ColumnNotices& notices_;
    /// The last column that got a notice.
    const Field* noted_ = nullptr;
    std::vector<ColumnBuilder> columns_;
    std::size_t rows_ = 0;
};

}  // namespace planstep::sqlite
