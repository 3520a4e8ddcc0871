#pragma once

#include "core/plan/operators/operators.h"

/// Spells an operator out in plainer ones, for the optimizer and the engine alike.
namespace planstep {

/// A Project with window functions as Project, a Window for each partitioning and order, and Project.
Plan extractWindows(const NodeOf<Project>& project);

/// The windows of one select list over `input`. Neighbours with one partitioning and order share an operator.
Plan stackWindows(Plan input, const std::vector<Window>& windows);

/// A Rank as Window, Filter and Project.
Plan toWindow(const NodeOf<Rank>& rank);

/// A scan that applies its filters as a plain Scan, Filter and Project.
Plan extractFilters(const NodeOf<Scan>& scan);

/// A left-deep tree of joins, in input order as far as the outer joins allow, each with the conjuncts that it can
/// decide.
Plan toJoinTree(const NodeOf<MultiJoin>& multiJoin);

/// An Aggregate with grouping sets or GROUPING calls as Expand, a plain Aggregate and a Project.
Plan expandGroupingSets(const NodeOf<Aggregate>& aggregate);

}  // namespace planstep
