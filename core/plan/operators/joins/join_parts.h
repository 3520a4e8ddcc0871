#pragma once

#include <string>
#include <string_view>

#include "core/plan/operators/joins/join.h"

/// What the joins have in common.
namespace planstep {

void appendFields(Fields& fields, const Node& input, bool padded);
Fields joinedFields(JoinType type, const Plans& inputs);

/// `InnerJoin`, `LeftOuterJoin`.
std::string joinTypeText(JoinType type);
/// What every physical join's notation begins with.
NodeText joinText(const char* kind, const Node& node, const Join& join);
void addHints(NodeText& text, const Node& node, const std::vector<JoinHint>& hints);
/// `left` or `right`.
const char* sideName(Side side);

/// `Left hash join`.
std::string joinTitle(JoinType type, std::string_view algorithm);
Summary joinSummary(const Join& join, std::string_view algorithm, Lines details = {});

/// For a node whose inputs are the join's two sides.
Uniqueness keysOfJoin(const Node& node, const Join& join);

}  // namespace planstep
