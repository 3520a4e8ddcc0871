#pragma once

#include <functional>
#include <optional>

#include "core/plan/operators/operators.h"
#include "core/storage/row_source.h"
#include "core/types/message.h"

namespace planstep::engine {

/// A way to get all the rows that a scan's reader can want, without loading the table.
struct PartialRead {
    /// With the scan's columns. There may be more than the reader keeps.
    std::function<ColumnTable()> rows;
    Message remark;
};

/// The columns of its table that a scan has to deliver to `reader`, which may be null.
ColumnNames columnsWanted(const Scan& scan, const Node* reader);

/// Nothing unless `reader` takes only the first few rows, or those with a few values of an indexed column.
std::optional<PartialRead> openPartialRead(const Scan& scan, const Node* reader, RowSource& source,
                                           const LoadOptions& options);

}  // namespace planstep::engine
