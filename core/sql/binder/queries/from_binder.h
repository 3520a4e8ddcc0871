#pragma once

#include "core/sql/binder/binding_context.h"
#include "core/sql/binder/scope.h"

namespace planstep::sql {

struct FromClause {
    Plan plan;
    Scope scope;
    /// What a STATE_TTL hint gives an aggregate of these rows.
    std::optional<std::string> stateTtl;
};

/// The joins of a SELECT, with its hints; a single row if it has no FROM.
FromClause bindFrom(const ast::Select& select, const Environment& environment);

}  // namespace planstep::sql
