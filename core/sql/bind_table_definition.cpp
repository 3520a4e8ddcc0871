#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "core/sql/statement_binders.h"
#include "core/sql/table_binder.h"

namespace planstep::sql {
namespace {

using Kind = DeclaredColumn::Kind;

std::vector<std::string> columnNames(const Table& table) {
    std::vector<std::string> names;
    std::ranges::transform(table.columns, std::back_inserter(names), &DeclaredColumn::name);
    return names;
}

/// What `LIKE` takes over. Returns the names of the primary key.
ast::Identifiers inherit(Table& table, const ast::Like& like, const Environment& environment) {
    const TablePtr base = storedTable(like.table, "LIKE", environment);
    for (DeclaredColumn column : base->columns) {
        if (column.kind == Kind::Physical || (column.kind == Kind::Computed ? like.generated : like.metadata)) {
            column.type.timeAttribute = TimeAttribute::None;
            table.columns.push_back(std::move(column));
        }
    }
    table.options = like.options ? base->options : TableOptions{};
    table.partitionKeys = like.partitions ? base->partitionKeys : std::vector<std::string>{};
    table.watermark = like.watermarks ? base->watermark : std::nullopt;
    ast::Identifiers key;
    for (const int position : like.constraints ? base->primaryKey : std::vector<int>{}) {
        key.push_back({base->fields[position].name, like.table.span});
    }
    return key;
}

/// A computed or metadata column replaces an inherited one of its name.
void addColumns(Table& table, const std::vector<ast::ColumnDefinition>& definitions) {
    const auto inheritedCount = static_cast<std::ptrdiff_t>(table.columns.size());
    ast::Identifiers names;
    for (const auto& [column, span] : definitions) {
        const auto inheritedEnd = table.columns.begin() + inheritedCount;
        const auto same = std::ranges::find(table.columns.begin(), inheritedEnd, column.name, &DeclaredColumn::name);
        if (same == inheritedEnd) {
            table.columns.push_back(column);
        } else if (same->kind != Kind::Physical && column.kind != Kind::Physical) {
            *same = column;
        } else {
            throw Error(fmt::format("duplicate column '{}': the table after LIKE has it too", column.name), span);
        }
        names.push_back({column.name, span});
    }
    requireDistinct(names);
}

void addResultColumns(Table& table, const Query& query, const SourceSpan& span) {
    for (std::size_t i = 0; i < query.columnNames.size(); ++i) {
        DataType type = query.plan->fields()[i].type;
        if (type.id == TypeId::Null) {
            throw Error(fmt::format("column '{}' is a bare NULL; give it a type with CAST", query.columnNames[i]),
                        span);
        }
        type.timeAttribute = TimeAttribute::None;
        table.columns.push_back({query.columnNames[i], type});
    }
}

Fields storedFields(const Table& table) {
    Fields fields;
    for (const DeclaredColumn& column : table.columns) {
        if (column.kind != Kind::Computed) {
            fields.push_back({column.name, column.type});
        }
    }
    return fields;
}

void setPrimaryKey(Table& table, const ast::Identifiers& key) {
    requireDistinct(key);
    const std::vector<std::string> names = columnNames(table);
    const std::vector<std::string> fieldNames = namesOf(storedFields(table));
    for (const ast::Identifier& name : key) {
        DeclaredColumn& column = table.columns[columnPosition(names, name)];
        if (column.kind != Kind::Physical) {
            throw Error(fmt::format("'{}' is not a physical column, so it cannot be in the PRIMARY KEY", name.text),
                        name.span);
        }
        column.type.nullable = false;
        table.primaryKey.push_back(*findName(fieldNames, column.name));
    }
}

void typeComputedColumns(Table& table, BindingContext& context) {
    const Fields fields = storedFields(table);
    for (DeclaredColumn& column : table.columns) {
        try {
            if (column.kind == Kind::Computed) {
                column.type = bindComputedColumn(column.expression, fields, context).type();
            }
        } catch (const Unsupported& refusal) {
            context.notice(fmt::format("a query that uses the column '{}' of '{}' will be refused: {}", column.name,
                                       table.name.name, refusal.what()));
        }
    }
}

void markEventTime(Table& table, const SourceSpan& span) {
    DeclaredColumn& column = table.columns[columnPosition(columnNames(table), {table.watermark->column, span})];
    const TypeId type = column.type.id;
    const bool isUnsupported = type == TypeId::Null;
    if (!isUnsupported && type != TypeId::Timestamp && type != TypeId::TimestampLtz) {
        throw Error(
            fmt::format("a WATERMARK needs a TIMESTAMP column, but '{}' is {}", column.name, sqlName(column.type)),
            span);
    }
    table.watermark->column = column.name;
    column.type.timeAttribute = TimeAttribute::Event;
}

/// A path with a scheme, such as `hdfs://`, is not on this machine and stays as it is.
void resolvePath(TableOptions& options, const std::filesystem::path& folder) {
    constexpr std::string_view localScheme = "file://";
    const auto option = options.find("path");
    if (option == options.end()) {
        return;
    }
    std::string& path = option->second;
    path.erase(0, path.starts_with(localScheme) ? localScheme.size() : 0);
    if (!path.empty() && path.find("://") == std::string::npos) {
        path = std::filesystem::absolute(folder / path).lexically_normal().string();
    }
}

}  // namespace

CreateTable bindTableDefinition(const ast::CreateTable& definition, const Environment& environment) {
    const SourceSpan& span = definition.name.span;
    CreateTable result{{environment.qualify(definition.name)}};
    Table& table = result.table;
    const ast::Identifiers inheritedKey =
        definition.like ? inherit(table, *definition.like, environment) : ast::Identifiers{};
    addColumns(table, definition.columns);
    if (definition.query != nullptr) {
        if (!table.columns.empty()) {
            refuse("CREATE TABLE AS with columns of its own", span);
        }
        result.query = bindResult(*definition.query, environment);
        addResultColumns(table, *result.query, definition.query->span);
    }
    if (storedFields(table).empty()) {
        throw Error("a table needs at least one column that is not computed", span);
    }
    if (table.columns.size() > limits::columnsInTable) {
        throw Error(fmt::format("the table has more than the limit of {} columns", limits::columnsInTable), span);
    }
    setPrimaryKey(table, definition.primaryKey.empty() ? inheritedKey : definition.primaryKey);
    typeComputedColumns(table, environment.context);
    if (definition.watermarkColumn) {
        table.watermark = {definition.watermarkColumn->text, definition.watermarkExpression};
    }
    if (table.watermark) {
        markEventTime(table, definition.watermarkColumn ? definition.watermarkColumn->span : span);
    }
    table.fields = storedFields(table);

    const std::vector<std::string> fieldNames = namesOf(table.fields);
    table.partitionKeys.resize(definition.partitionKeys.empty() ? table.partitionKeys.size() : 0);
    for (const ast::Identifier& key : definition.partitionKeys) {
        table.partitionKeys.push_back(fieldNames[columnPosition(fieldNames, key)]);
    }
    for (const auto& [key, value] : definition.options) {
        table.options[key] = value;
    }
    resolvePath(table.options, span.source->folder);
    return result;
}

}  // namespace planstep::sql
