#pragma once

#include "core/storage/row_source.h"

namespace planstep {

/// The column of a file of events that has their kinds.
inline constexpr std::string_view kindColumn = "op";

/// For a table with `'format' = 'debezium-json'`, whose `options` name a file or a folder.
RowSourcePtr debeziumSource(const std::string& tableName, const Fields& fields, const TableOptions& options);

/// The events in `rows`, whose columns are among `fields` by name, or are the `kindColumn`. A field that it lacks is
/// NULL. With an `upsertKey`, each event replaces the row of its key.
RowSourcePtr eventSource(const std::string& tableName, const Fields& fields, RowSourcePtr rows,
                         std::optional<std::vector<int>> upsertKey);

}  // namespace planstep
