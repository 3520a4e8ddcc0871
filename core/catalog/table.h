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
    /// What follows METADATA FROM; empty if the column's name is the key.
    std::string metadataFrom;

    bool isMetadata() const { return kind == Kind::Metadata || kind == Kind::VirtualMetadata; }
    const std::string& metadataKey() const { return metadataFrom.empty() ? name : metadataFrom; }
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
    /// Those of `options` that come from an OPTIONS hint, as it writes them. Empty for a table in the catalog.
    std::vector<std::pair<std::string, std::string>> hintedOptions;
    /// Null when planstep cannot reach the rows, as for Kafka.
    RowSourcePtr source;

    /// Empty for a table that planstep holds itself.
    std::string connector() const;
    /// Of its rows, or of their values; empty if it names none.
    std::string format() const;
    PathFields pathFields() const;
    bool acceptsFiltersAndLimits() const { return connector() == "filesystem"; }
    bool supportsLookup() const { return connector() != "filesystem"; }
};
using TablePtr = std::shared_ptr<const Table>;

/// The `fields` that follow from a table's columns and connector. A file's metadata has the connector's own type, and
/// a query casts it to the declared one.
Fields scannedFields(const Table& table);

/// See the `openSource` of `row_source.h`.
RowSourcePtr openSource(const Table& table);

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
