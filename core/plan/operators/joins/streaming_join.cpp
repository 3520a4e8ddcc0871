#include "core/plan/operators/joins/streaming_join.h"

#include "core/plan/operators/joins/join_parts.h"
#include "core/plan/operators/operator_definition.h"
#include "core/plan/streams/upsert_keys.h"

namespace planstep {

Fields StreamingJoin::deriveFields(const Plans& inputs) const { return join.deriveFields(inputs); }

NodeText StreamingJoin::notation(const NodeOf<StreamingJoin>& node) {
    static constexpr const char* specs[] = {"NoUniqueKey", "HasUniqueKey", "JoinKeyContainsUniqueKey"};
    NodeText text = joinText("Join", node, node.join);
    text.attributes.push_back({"leftInputSpec", specs[static_cast<std::size_t>(inputSpecOf(node, Side::Left))]});
    text.attributes.push_back({"rightInputSpec", specs[static_cast<std::size_t>(inputSpecOf(node, Side::Right))]});
    addFlag(text, "miniBatch", node.miniBatch);
    addHints(text, node, node.join.hints);
    return text;
}

Summary StreamingJoin::summary(const NodeOf<StreamingJoin>& node, const Fields& /*input*/) {
    return joinSummary(node.join, "streaming join");
}

Uniqueness StreamingJoin::uniqueness(const NodeOf<StreamingJoin>& node) { return keysOfJoin(node, node.join); }

PLANSTEP_OPERATOR(StreamingJoin);

}  // namespace planstep
