#pragma once

#include "core/plan/operators/time/windowing.h"
#include "core/sql/binder/queries/table_binder.h"

/// Window table functions, and what the older group windows share with them.
namespace planstep::sql {

/// The windows that `function` names, such as `HOP`, with these intervals for its arguments.
TimeWindow timeWindowOf(const ast::Identifier& function, const Exprs& lengths);

/// Throws `Error` at `span` unless `time`, which is computed from `input`, is a time that windows can be cut from.
void requireWindowTime(const Expr& time, const Plan& input, bool streams, const SourceSpan& span);

/// `call` over `input`, whose columns have these `names`.
NamedTable bindWindowCall(const ast::WindowCall& call, const Plan& input, std::vector<std::string> names,
                          const Environment& environment);

}  // namespace planstep::sql
