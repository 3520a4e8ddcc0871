#pragma once

#include "core/sql/explain_details.h"
#include "core/sql/parser/ast.h"

/// Statements as they are written.
namespace planstep::sql::ast {

struct Insert {
    struct PartitionValue {
        Identifier column;
        const Expression* value = nullptr;
    };

    Name table;
    std::vector<Hint> hints;
    bool overwrite = false;
    std::vector<PartitionValue> partition;
    Identifiers columns;
    const Query* query = nullptr;
};

/// A statement set, or one INSERT.
using Inserts = std::vector<Insert>;

/// UPDATE or, without assignments, DELETE or TRUNCATE.
struct Change {
    struct Assignment {
        Identifier column;
        const Expression* value = nullptr;
    };

    TableReference table;
    std::vector<Assignment> assignments;
    const Expression* where = nullptr;
};

struct Explain {
    std::variant<const Query*, Inserts> subject;
    ExplainDetails details;
};

/// What to do when the name is taken.
enum class OnConflict : std::uint8_t { Fail, Keep, Replace };

struct ColumnDefinition {
    /// A computed column has no type yet.
    DeclaredColumn column;
    SourceSpan span;
};

/// What `LIKE table` takes over besides the physical columns.
struct Like {
    Name table;
    bool constraints = true;
    bool generated = true;
    bool metadata = true;
    bool options = true;
    bool partitions = true;
    bool watermarks = true;
};

struct CreateTable {
    Name name;
    OnConflict onConflict = OnConflict::Fail;
    std::vector<ColumnDefinition> columns;
    Identifiers primaryKey;
    std::optional<Identifier> watermarkColumn;
    SourceSpan watermarkExpression;
    Identifiers partitionKeys;
    TableOptions options;
    std::optional<Like> like;
    const Query* query = nullptr;
};

struct CreateView {
    Name name;
    OnConflict onConflict = OnConflict::Fail;
    Identifiers columns;
    /// Unparsed, because it may have syntax that is refused only when the view is used.
    SourceSpan query;
};

struct CreateFunction {
    Name name;
};

struct Drop {
    Name name;
    bool isView = false;
    bool ifExists = false;
};

struct Use {
    Name name;
    bool isCatalog = false;
};

struct Set {
    std::string key;
    std::string value;
};

struct Reset {
    std::optional<std::string> key;
};

struct Analyze {
    Name table;
    Identifiers columns;
};

struct Show {
    enum class Subject : std::uint8_t {
        Tables,
        Views,
        Databases,
        Catalogs,
        CurrentDatabase,
        CurrentCatalog,
        Functions,
        Settings,
    };

    Subject subject = Subject::Tables;
    std::optional<Name> database;
    std::optional<std::string> pattern;
    bool patternExcludes = false;
};

struct Describe {
    Name table;
};

/// Concerns a cluster or an outside catalog, and so has no effect here.
struct Ignored {};

struct Statement {
    using Form = std::variant<Ignored, const Query*, Inserts, Change, Explain, CreateTable, CreateView, CreateFunction,
                              Drop, Use, Set, Reset, Analyze, Show, Describe>;

    Form form;
    SourceSpan span;
};

}  // namespace planstep::sql::ast
