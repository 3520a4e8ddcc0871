#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <functional>
#include <set>
#include "core/storage/changes/changelog.h"
#include "core/storage/columns/column_table.h"
#include "core/storage/columns/statistics.h"
#include "core/types/job_token.h"

namespace planstep {

using ColumnNames = std::set<std::string>;

struct LoadOptions {
    int threads = 1;
    JobToken stop;
    /// The most that the rows of compressed files may take; 0 leaves it to the machine's memory.
    std::size_t unpackedBytes = 0;
    /// For the reader of a file, which may give NULL for any other column; all when absent. A `RowSource` is asked
    /// for some columns through `rowsWith`.
    std::optional<ColumnNames> columns;

    bool wants(const Field& field) const { return !columns || columns->contains(field.name); }
};

/// A folder such as `dt=2024-01-31/hour=9`.
struct Partition {
    /// Of the table's partition keys, in their order.
    std::vector<Value> values;
    /// As Flink's plans show it: `{dt=2024-01-31, hour=9}`.
    std::string text;
};

/// Finds rows by key without loading the table. One thread uses it at a time.
class KeyLookup {
public:
    virtual ~KeyLookup() = default;

    struct Matches {
        Chunk rows;
        /// For each row found, the position of the key that found it, ascending.
        std::vector<RowIndex> keyRows;
    };
    /// `keys` has a column for each key column, of its type. A key with a NULL finds nothing.
    virtual Matches find(const Chunk& keys) = 0;
};

/// Where a table's rows come from. It reads them when first asked and then keeps them.
/// Thread-safe; a failed or stopped read keeps nothing.
class RowSource {
public:
    virtual ~RowSource() = default;

    virtual ColumnTablePtr rows(const LoadOptions& options) = 0;
    /// In their order of arrival. `rows` is what they amount to.
    virtual Changelog changes(const LoadOptions& options) { return {rows(options)}; }
    virtual TableStatistics statistics(const LoadOptions& options) = 0;

    /// These two may leave out any other column: it is then NULL, and has no statistics.
    virtual ColumnTablePtr rowsWith(const ColumnNames& /*columns*/, const LoadOptions& options) {
        return rows(options);
    }
    virtual TableStatistics statisticsWith(const ColumnNames& /*columns*/, const LoadOptions& options) {
        return statistics(options);
    }

    /// The row count, if it is known without further reading.
    virtual std::optional<std::size_t> knownRowCount() const = 0;

    /// Whether the file changed on disk since it was read.
    virtual bool isStale() const { return false; }

    /// A way to fetch `columns` by `keyColumns`; null when loading the rows is the only way.
    virtual std::unique_ptr<KeyLookup> openLookup(const std::vector<int>& /*keyColumns*/,
                                                  const std::vector<int>& /*columns*/) {
        return nullptr;
    }

    /// A way to read the first rows, and little more; other columns may be NULL. Null if the table is to be loaded,
    /// or if those columns are in memory.
    virtual std::function<ColumnTable()> openStart(std::size_t /*rows*/, const ColumnNames& /*columns*/,
                                                   const LoadOptions& /*options*/) {
        return nullptr;
    }
    /// A way to fetch `columns` through an index on `keyColumn`, for so many ascending keys, and in the table's order.
    /// Null if there is none, or if those columns are in memory.
    virtual std::unique_ptr<KeyLookup> openIndex(int /*keyColumn*/, std::size_t /*keys*/,
                                                 const std::vector<int>& /*columns*/) {
        return nullptr;
    }

    /// Null unless the table has partitions that can be listed here. The list never changes.
    virtual const std::vector<Partition>* partitions() { return nullptr; }
    /// A source of the rows at these positions in `partitions()`, which reads no other file.
    virtual std::shared_ptr<RowSource> within(const std::vector<int>& /*partitions*/) { return nullptr; }

    /// What the rows read so far have shown that the user would want to know.
    virtual std::vector<std::string> notices() const { return {}; }
};
using RowSourcePtr = std::shared_ptr<RowSource>;

/// The WITH clause of a table. A `'path'` in it is absolute.
using TableOptions = std::map<std::string, std::string>;

/// The fields of a table that its files do not hold, by position.
struct PathFields {
    /// Their values are in the names of folders.
    std::vector<int> partitionKeys;
    /// With the key of each, such as `file.name`.
    std::map<int, std::string> metadata;
};

/// The source of a declared table, not yet read; null for a connector whose rows planstep cannot reach.
RowSourcePtr openSource(const std::string& tableName, const Fields& fields, const TableOptions& options,
                        const PathFields& pathFields = {});

RowSourcePtr sourceOf(ColumnTablePtr rows);

/// A table found in a file, with the declaration that would read it.
struct FoundTable {
    std::string name;
    Fields fields;
    TableOptions options;
    RowSourcePtr source;
    /// What was decided about the file that the user would want to know.
    std::vector<std::string> notices;
    /// Those whose types come from only the first rows, because `LoadOptions::columns` left them out.
    ColumnNames guessedColumns;
};

}  // namespace planstep
