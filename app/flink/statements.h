#pragma once

#include <string>
#include <vector>

#include "core/sql/lexer.h"

/// Statements as runs of tokens, which works also for SQL that planstep cannot parse.
namespace planstep::flink {

/// Never empty, and without its semicolon.
struct Statement {
    std::vector<sql::Token> tokens;

    SourceSpan span() const { return spanFrom(0); }
    SourceSpan spanFrom(std::size_t token) const;
    /// Whether its token at `position` is one of these words, which are separated by spaces.
    bool has(std::size_t position, std::string_view words) const;
};

/// A statement set is one statement.
std::vector<Statement> splitStatements(const SourcePtr& script);

/// What is to be planned in a SELECT, an INSERT, a statement set or an EXPLAIN; false for other statements.
SourceSpan queryIn(const Statement& statement);

/// The names of the tables that it inserts into.
std::vector<std::string> targetsOf(const Statement& statement);

/// A definition as written, but for two things: its `'path'` is absolute, and a table is not TEMPORARY, since
/// Flink keeps no statistics for those.
std::string definitionText(const Statement& statement);

}  // namespace planstep::flink
