#pragma once

#include <functional>
#include <vector>

#include "core/plan/operators/operators.h"
#include "core/types/message.h"

/// Small questions and answers that the rewrites of subqueries share.
namespace planstep {

/// The columns of the outer row `variable` that the expressions read, in their subqueries too; ascending.
std::vector<int> outerColumnsRead(const Exprs& exprs, CorrelationId variable);
bool readsOuterRow(const Expr& expr, CorrelationId variable);
bool readsOuterRow(const Plan& plan, CorrelationId variable);
bool isOuterColumn(const Expr& expr, CorrelationId variable);

/// Replaces what `expr` itself reads of the outer row `variable`. Does not enter subqueries.
Expr replaceOuterColumns(const Expr& expr, CorrelationId variable, const std::function<Expr(int index)>& replacement);

/// Column `index` of `outerFields`, as a subquery reads it.
Expr outerColumnOf(const Fields& outerFields, int index, CorrelationId variable);

/// Whether the subquery reads the row on which it is evaluated.
bool readsOwnRow(const Subquery& subquery);

/// For a sentence: the tables whose rows `outer` delivers, without those of its own subqueries.
Message::Argument outerTables(const Node& outer);

/// A variable that nothing in or below `node` binds or reads.
CorrelationId unusedVariable(const Node& node);

/// What decides an EXISTS: its query without the select list, the order and a LIMIT of at least one row.
Plan rowsThatDecideExists(Plan query);

/// The answer of an EXISTS, if it does not depend on the data.
std::optional<bool> knownExists(const Subquery& subquery);

/// The sentence of a step that puts that answer in its place.
Message describeKnownExists(const Subquery& subquery);

/// An Aggregate without GROUP BY, which gives exactly one row whatever its input. Null for other nodes.
const NodeOf<Aggregate>* asGlobalAggregate(const Node& node);

/// What a COUNT should be when an outer join found no group to take it from: `CASE(IS NULL(count), 0, count)`.
Expr zeroIfNull(const Expr& count);

/// Keeps the first `width` columns; `plan` itself if it has no more.
Plan firstColumns(const Plan& plan, int width);

/// A Project that is merged with a Project below where that is safe. Unlike `projected`, it builds an identity too.
Plan mergedProject(const Plan& input, Exprs outputs, std::vector<std::string> names);

}  // namespace planstep
