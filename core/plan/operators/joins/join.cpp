#include "core/plan/operators/joins/join.h"

#include <fmt/format.h>

#include "core/plan/notation/expr_text.h"
#include "core/plan/operators/joins/join_parts.h"
#include "core/plan/operators/operator_definition.h"
#include "core/types/text/strings.h"

namespace planstep {

std::string_view nameOf(JoinType type) {
    static constexpr std::string_view names[] = {"INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI"};
    return names[static_cast<std::size_t>(type)];
}

std::string_view nameOf(JoinHint::Kind kind) {
    static constexpr std::string_view names[] = {"BROADCAST", "SHUFFLE_HASH", "SHUFFLE_MERGE", "NEST_LOOP",
                                                 "STATE_TTL"};
    return names[static_cast<std::size_t>(kind)];
}

Fields Join::deriveFields(const Plans& inputs) const { return joinedFields(type, inputs); }

NodeText Join::notation(const NodeOf<Join>& node) {
    NodeText text{kindFor(node, "Join"),
                  {{"condition", digestText(node.condition)}, {"joinType", asciiLower(nameOf(node.type))}}};
    addHints(text, node, node.hints);
    return text;
}

Summary Join::summary(const NodeOf<Join>& node, const Fields& /*input*/) {
    Summary summary = joinSummary(node, "join");
    addLabelled(summary.details, "hint", joined(node.hints, ", ", [](const JoinHint& hint) {
                    return fmt::format("{}({})", nameOf(hint.kind), hint.input);
                }));
    return summary;
}

Uniqueness Join::uniqueness(const NodeOf<Join>& node) { return keysOfJoin(node, node); }

PLANSTEP_OPERATOR(Join);

}  // namespace planstep
