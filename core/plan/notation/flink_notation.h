#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/plan/notation/plan_text.h"

/// The pieces from which operators make their lines in Flink's notation.
namespace planstep {

inline bool isLogical(const Node& node) { return node.convention() == Convention::Logical; }
/// `LogicalFilter` or `Filter`, by the node's convention.
std::string kindFor(const Node& node, std::string_view name);

/// `{0, 2}`.
std::string bitSet(const std::vector<int>& columns);
/// `a, b`.
std::string allNames(const Node& node);
std::string someNames(const Fields& fields, const std::vector<int>& columns);
/// An expression of a physical `node`, in the style of its mode.
std::string textIn(const Node& node, const Expr& expr, const Fields& input);
/// `a, +(b, 1) AS c`.
std::string selectListText(const Node& node, const Exprs& outputs, const Fields& input, const Fields& output);
std::string booleanText(bool value);

/// These add an attribute that Flink leaves out when it is false, or empty.
void addFlag(NodeText& text, const char* name, bool value);
void addUnlessEmpty(NodeText& text, const char* name, std::string value);

}  // namespace planstep
