#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/plan/operators/node.h"

namespace planstep {

/// The way from a plan's root to one place in it: which input to take at each node.
using Path = std::vector<int>;

/// The way on to that input of the node at `path`.
inline Path extended(Path path, std::size_t input) {
    path.push_back(static_cast<int>(input));
    return path;
}

Plan nodeAt(const Plan& root, const Path& path);
Plan replaceAt(const Plan& root, const Path& path, Plan replacement);

/// Visits every place, parents first and left to right. Does not enter subqueries.
void forEachNode(const Plan& root, const std::function<void(const Plan&, const Path&)>& visitor);

/// Rebuilds a plan from the leaves up, passing each node through `rewriter`. Keeps what did not
/// change, and what was shared. Does not enter subqueries.
Plan rewriteBottomUp(const Plan& root, const std::function<Plan(const Plan&)>& rewriter);

/// The plans of the subqueries in a node's own expressions.
Plans subqueriesOf(const Node& node);

/// Replaces what a plan, subqueries included, reads of the outer row `variable`.
Plan replaceOuterColumns(const Plan& plan, CorrelationId variable,
                         const std::function<Expr(const Expr& outerColumn)>& replacement);

/// The columns of the outer row `variable` that a plan reads, ascending.
std::vector<int> outerColumnsRead(const Plan& plan, CorrelationId variable);

/// The columns that a plan reads of outer rows that it does not itself provide, each once.
Exprs freeColumns(const Plan& plan);

/// The outer rows that a plan reads and does not itself provide, ascending.
std::vector<CorrelationId> freeVariables(const Plan& plan);

}  // namespace planstep
