#pragma once

#include "core/storage/row_source.h"
#include "core/storage/sqlite/database.h"
#include "core/storage/text/cell_grid.h"

namespace planstep::sqlite {

/// Whether asking SQLite for a value of `key` finds every cell that reads as that value. It does not if the column
/// has cells such as `'007'` for an integer, or `'2020-01-31 00:00:00'` for a date. May read the whole column.
bool isSearchable(const Database& database, const std::string& table, const Field& key);

/// Whether the column is the first of an index on all the table's rows.
bool leadsIndex(const Database& database, const std::string& table, const std::string& column);

enum class FoundOrder : std::uint8_t { Any, OfRowIds };

/// Fetches `columns` by searchable `keys`. It may find rows with other keys too, as under COLLATE NOCASE.
/// Null if that would take a foreign collation.
std::unique_ptr<KeyLookup> prepareLookup(const Database& database, const std::string& table, const Fields& keys,
                                         Fields columns, FoundOrder order, ColumnNotices& notices);

}  // namespace planstep::sqlite
