#pragma once

#include "core/catalog/settings.h"
#include "core/sql/binder/binding_context.h"
#include "core/sql/parser/ast_statements.h"
#include "core/sql/statement.h"

/// The statements that take more than a few lines to bind.
namespace planstep::sql {

// bind_insert.cpp
Query bindInsert(const ast::Insert& insert, const Environment& environment);
/// Gives each statement the plan of the whole set. A view that has several readers keeps its Spool.
std::vector<Query> asOneJob(std::vector<Query> statements);
Change bindChange(const ast::Change& change, const Environment& environment);

// bind_table_definition.cpp
CreateTable bindTableDefinition(const ast::CreateTable& definition, const Environment& environment);

// bind_show.cpp
Query bindShow(const ast::Show& show, const Settings& settings, const Environment& environment);
Query bindDescribe(const ast::Describe& describe, const Environment& environment);

// script_reader.cpp
Query bindResult(const ast::Query& query, const Environment& environment);
/// Throws `Error` if there is none, or if it is a view; `statement` names what needs the table.
TablePtr storedTable(const ast::Name& name, std::string_view statement, const Environment& environment);

}  // namespace planstep::sql
