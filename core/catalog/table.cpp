#include "core/catalog/table.h"

#include <algorithm>

#include "core/catalog/catalog.h"
#include "core/storage/files/file_metadata.h"

namespace planstep {

std::string Table::connector() const {
    const auto found = options.find("connector");
    return found != options.end() ? found->second : std::string();
}

std::string Table::format() const {
    const auto found = options.contains("value.format") ? options.find("value.format") : options.find("format");
    return found != options.end() ? found->second : std::string();
}

PathFields Table::pathFields() const {
    const auto positionOf = [&](const std::string& column) {
        return static_cast<int>(std::ranges::find(fields, column, &Field::name) - fields.begin());
    };
    PathFields found;
    std::ranges::transform(partitionKeys, std::back_inserter(found.partitionKeys), positionOf);
    for (const DeclaredColumn& column : columns) {
        if (column.isMetadata()) {
            found.metadata[positionOf(column.name)] = column.metadataKey();
        }
    }
    return found;
}

Fields scannedFields(const Table& table) {
    Fields fields;
    for (const DeclaredColumn& column : table.columns) {
        const bool isOfFile = column.isMetadata() && table.connector() == "filesystem";
        if (const FileMetadata* metadata = isOfFile ? findFileMetadata(column.metadataKey()) : nullptr) {
            fields.push_back({column.name, metadata->type});
        } else if (column.kind != DeclaredColumn::Kind::Computed) {
            fields.push_back({column.name, column.type});
        }
    }
    return fields;
}

RowSourcePtr openSource(const Table& table) {
    return openSource(table.name.name, table.fields, table.options, table.pathFields());
}

Table plainTable(std::string name, Fields fields, TableOptions options, RowSourcePtr source) {
    Table table{.name = {std::string(Catalog::defaultCatalog), std::string(Catalog::defaultDatabase), std::move(name)},
                .fields = std::move(fields),
                .options = std::move(options),
                .source = std::move(source)};
    for (const Field& field : table.fields) {
        table.columns.push_back({.name = field.name, .type = field.type});
    }
    return table;
}

}  // namespace planstep
