#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "core/catalog/catalog.h"
#include "core/plan/expr/constant_evaluator.h"
#include "core/sql/parser/ast.h"
#include "core/sql/refusal.h"
#include "core/sql/statement.h"

namespace planstep::sql {

/// What all parts of one statement share while it is bound.
struct BindingContext {
    const Catalog& catalog;
    const ConstantEvaluator& evaluator;
    /// Empty where no file may be opened.
    std::function<TablePtr(const std::filesystem::path&)> openFile;
    Extensions extensions;

    std::vector<std::string> notices;
    Mentions mentions;
    /// Whether the statement is for streaming mode.
    bool streams = false;
    /// Whether each use of a view gets a Spool, and the views that have one, by its number.
    bool marksViews = false;
    std::vector<const View*> markedViews;
    /// The tables that OPTIONS hints have made, so that equal hints give one table.
    std::vector<TablePtr> hintedTables;
    CorrelationId nextVariable = 0;
    int nextSpool = 0;
    int nextRecursion = 0;
    /// What is held against the limits.
    int depth = 0;
    int tables = 0;
    int expansions = 0;
    std::size_t expressionParts = 0;
    std::size_t repeatedParts = 0;

    void notice(std::string text);
    /// Each of these throws `Error` past its limit.
    void countTable(const SourceSpan& span);
    void countExpansion(const SourceSpan& span);
    void countRepeatedParts(std::size_t parts, const SourceSpan& span);
};

class ExpressionBinder;
struct WithClause;

/// What a query can see from where it stands.
struct Environment {
    BindingContext& context;
    /// The catalog and database that complete a table's name.
    QualifiedName home;
    /// The innermost WITH, of which the first `visibleTables` can be named.
    const WithClause* with = nullptr;
    std::size_t visibleTables = 0;
    /// The expression that the query is part of.
    ExpressionBinder* outer = nullptr;

    static Environment topLevel(BindingContext& context);
    QualifiedName qualify(const ast::Name& name) const;
};

struct WithClause {
    /// What binding has found out about one of the tables.
    struct Uses {
        int count = 0;
        /// The number of its Spool, if its uses might otherwise see different rows.
        std::optional<int> spool;
        /// What its name stands for in its own recursive part, and how often that has been read.
        Plan workTable;
        std::vector<std::string> workNames;
        int workReads = 0;
    };

    const std::vector<ast::CommonTable>& tables;
    const Environment& enclosing;
    std::vector<Uses>& uses;
    bool isRecursive = false;
};

/// A bound query. Its names may repeat, and may differ from those of the plan's fields.
struct Relation {
    Plan plan;
    std::vector<std::string> names;
};

/// `id, id` becomes `id, id0`.
std::vector<std::string> uniqueNames(const std::vector<std::string>& names);

/// Throws `Error` if one of `names` stands twice.
void requireDistinct(const ast::Identifiers& names);

/// The position of `name` as written or, failing that, in any letter case.
std::optional<int> findName(const std::vector<std::string>& names, std::string_view name);
/// The same for a column that must be there.
int columnPosition(const std::vector<std::string>& names, const ast::Identifier& column);

[[noreturn]] void failUnknownTable(const ast::Name& name, const Environment& environment);

}  // namespace planstep::sql
