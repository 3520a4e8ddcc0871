#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/storage/row_source.h"
#include "core/types/source.h"

namespace planstep {

struct QualifiedName {
    std::string catalog;
    std::string database;
    std::string name;

    std::string toString() const { return catalog + "." + database + "." + name; }
    bool operator==(const QualifiedName&) const = default;
};

/// A column as DDL declares it.
struct DeclaredColumn {
    enum class Kind : std::uint8_t { Physical, Metadata, VirtualMetadata, Computed };

    std::string name;
    DataType type;
    Kind kind = Kind::Physical;
    /// A computed column's SQL, bound at each use.
    SourceSpan expression;
    std::string comment;
};

struct Watermark {
    std::string column;
    SourceSpan expression;
};

struct Table {
    QualifiedName name;
    /// What a scan delivers: the columns that are not computed.
    Fields fields;
    /// What `SELECT *` delivers.
    std::vector<DeclaredColumn> columns;
    /// Positions in `fields`; empty when there is no key.
    std::vector<int> primaryKey;
    std::vector<std::string> partitionKeys;
    std::optional<Watermark> watermark;
    TableOptions options;
    /// Null when planstep cannot reach the rows, as for Kafka.
    RowSourcePtr source;

    /// Empty for a table that planstep holds itself.
    std::string connector() const;
    bool acceptsFiltersAndLimits() const { return connector() == "filesystem"; }
    bool supportsLookup() const { return connector() != "filesystem"; }
};
using TablePtr = std::shared_ptr<const Table>;

/// A table of physical columns in the default database.
Table plainTable(std::string name, Fields fields, TableOptions options, RowSourcePtr source);

struct View {
    QualifiedName name;
    /// Empty to keep the query's own names.
    std::vector<std::string> columnNames;
    /// Bound at each use, with `scope`'s catalog and database as the current ones.
    SourceSpan query;
    QualifiedName scope;
};
using ViewPtr = std::shared_ptr<const View>;

}  // namespace planstep
