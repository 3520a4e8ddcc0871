#include "core/plan/operators/tables/scan.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/notation/expr_text.h"
#include "core/plan/operators/operator_definition.h"
#include "core/plan/operators/tables/options_hint.h"
#include "core/plan/plan_builders.h"
#include "core/storage/files/file_metadata.h"
#include "core/types/text/strings.h"

namespace planstep {
namespace {

std::string offeredFiltersText(const Exprs& filters, const Fields& fields) {
    if (filters.empty()) {
        return {};
    }
    std::string text;
    for (std::size_t i = 1; i < filters.size(); ++i) {
        text += "and(";
    }
    text += namedDigestText(filters.front(), fields);
    for (std::size_t i = 1; i < filters.size(); ++i) {
        text += ", " + namedDigestText(filters[i], fields) + ")";
    }
    return text;
}

/// The keys of the file metadata that a scan reads.
std::string metadataText(const Scan& scan, const std::map<int, std::string>& metadata) {
    const std::vector<int> columns = scan.tableColumns();
    std::vector<std::string> keys;
    for (const FileMetadata& known : fileMetadata()) {
        const auto isIt = [&](int column) { return metadata.contains(column) && metadata.at(column) == known.key; };
        if (std::ranges::any_of(columns, isIt)) {
            keys.emplace_back(known.key);
        }
    }
    return ", metadata=[" + joined(keys) + "]";
}

std::string scanTableText(const Scan& scan) {
    const Table& table = *scan.table;
    const bool readsFiles = table.connector() == "filesystem";
    const std::map<int, std::string> metadata = readsFiles ? table.pathFields().metadata : std::map<int, std::string>{};
    std::string text = fmt::format("[{}, {}, {}", table.name.catalog, table.name.database, table.name.name);
    if (!metadata.empty() && !scan.projection) {
        text += metadataText(scan, metadata);
    }
    if (scan.partitions) {
        const std::vector<Partition>& all = *table.source->partitions();
        text += ", partitions=[" + joined(*scan.partitions, ", ", [&](int i) { return all[i].text; }) + "]";
    }
    if (scan.offeredFilters) {
        text += ", filter=[" + offeredFiltersText(*scan.offeredFilters, table.fields) + "]";
    }
    if (scan.projection) {
        std::vector<int> physical = *scan.projection;
        std::erase_if(physical, [&](int column) { return metadata.contains(column); });
        text += ", project=[" + joined(physical, ", ", [&](int column) { return table.fields[column].name; }) + "]";
        text += readsFiles ? metadataText(scan, metadata) : "";
    }
    if (scan.watermark) {
        text +=
            ", watermark=[" + namedDigestText(scan.watermark, table.fields) + "], watermarkEmitStrategy=[on-periodic]";
    }
    if (scan.limit) {
        text += fmt::format(", limit=[{}]", *scan.limit);
    }
    return text + "]";
}

}  // namespace

RowSourcePtr Scan::source() const { return partitions ? table->source->within(*partitions) : table->source; }

std::vector<int> Scan::tableColumns() const {
    return projection ? *projection : indexRange(0, static_cast<int>(table->fields.size()));
}

Fields Scan::deriveFields(const Plans& /*inputs*/) const {
    Fields fields;
    for (const int column : tableColumns()) {
        const Field& field = table->fields.at(column);
        const DataType type =
            field.type.withTimeAttribute(column == rowtime ? TimeAttribute::Event : TimeAttribute::None);
        fields.push_back({field.name, type, table->name.name + "." + field.name, alias.value_or("")});
    }
    return fields;
}

NodeText Scan::notation(const NodeOf<Scan>& node) {
    const Attribute table{"table", scanTableText(node)};
    return withOptionsHint(isLogical(node) ? NodeText{"LogicalTableScan", {table}}
                                           : NodeText{"TableSourceScan", {table, {"fields", allNames(node)}}},
                           *node.table);
}

Summary Scan::summary(const NodeOf<Scan>& node, const Fields& /*input*/) {
    Lines lines{nameList(node.fields())};
    if (node.partitions) {
        addLabelled(lines, "partitions",
                    fmt::format("{} of {}", node.partitions->size(), node.table->source->partitions()->size()));
    }
    if (node.offeredFilters && !node.offeredFilters->empty()) {
        addLabelled(lines, "offered", proseText(allOf(*node.offeredFilters), node.table->fields));
    }
    addLabelled(lines, "watermark", node.watermark ? proseText(node.watermark, node.table->fields) : "");
    if (node.limit) {
        addLabelled(lines, "limit", std::to_string(*node.limit));
    }
    return {"Scan " + node.table->name.name + (node.alias ? " " + *node.alias : ""), std::move(lines)};
}

Uniqueness Scan::uniqueness(const NodeOf<Scan>& node) {
    const auto key =
        node.table->primaryKey.empty() ? std::nullopt : keyAmong(node.tableColumns(), node.table->primaryKey);
    return key ? Uniqueness(OwnKey{*key}) : UnknownKeys();
}

PLANSTEP_OPERATOR(Scan);

}  // namespace planstep
