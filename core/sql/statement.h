#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <set>
#include "core/catalog/table.h"
#include "core/plan/operators/node.h"
#include "core/sql/explain_details.h"
#include "core/types/message.h"

/// What the binder makes of each statement. It has checked them against the catalog, and changed nothing.
namespace planstep::sql {

/// What a query's text reads, with the views that it uses.
struct Mentions {
    std::set<TablePtr> tables;
    /// Of any of those tables, or of none.
    ColumnNames columns;
};

struct Query {
    /// For INSERT INTO and CREATE TABLE AS, a Sink whose input has the table's stored fields.
    Plan plan;
    /// Beside the plan, because rules drop projections that only rename.
    std::vector<std::string> columnNames;
    /// The constants of an INSERT's PARTITION (…), by column.
    std::map<std::string, Expr> partition;
};

/// One INSERT, or those of a statement set.
struct Insert {
    std::vector<Query> queries;
    bool overwrite = false;
};

/// UPDATE, DELETE or TRUNCATE of a table that planstep holds. The query gives all its new rows.
struct Change {
    Query query;
    bool deletes = false;
};

struct Explain {
    std::vector<Query> queries;
    ExplainDetails details;
};

/// Its `source` is still null, and a `'path'` option is absolute.
struct CreateTable {
    Table table;
    /// For CREATE TABLE AS: the rows, with no Sink on top.
    std::optional<Query> query;
};

struct CreateView {
    View view;
};

struct CreateFunction {
    std::string name;
};

struct Drop {
    QualifiedName name;
};

struct Use {
    std::string catalog;
    std::string database;
};

struct Set {
    std::string key;
    std::string value;
};

struct Reset {
    /// All settings when absent.
    std::optional<std::string> key;
};

struct Analyze {
    TablePtr table;
};

/// SHOW, DESCRIBE and a bare SET are bound to their answer, as a Query over Values.
/// A statement without effect here, such as ADD JAR or a needless IF NOT EXISTS, is `Nothing`.
struct Nothing {};

struct Statement {
    std::variant<Nothing, Query, Insert, Change, Explain, CreateTable, CreateView, CreateFunction, Drop, Use, Set,
                 Reset, Analyze>
        action;
    SourceSpan span;
    /// What the user should know although the statement is accepted.
    std::vector<std::string> notices;
    /// A sentence for each thing in it that Flink lacks.
    std::vector<Message> beyondFlink;
    Mentions mentions;
};

}  // namespace planstep::sql
