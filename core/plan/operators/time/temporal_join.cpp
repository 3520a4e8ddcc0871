#include "core/plan/operators/time/temporal_join.h"

#include "core/plan/operators/joins/join_parts.h"
#include "core/plan/operators/operator_definition.h"
#include "core/plan/streams/temporal_condition.h"

namespace planstep {

Fields TemporalJoin::deriveFields(const Plans& inputs) const { return join.deriveFields(inputs); }

NodeText TemporalJoin::notation(const NodeOf<TemporalJoin>& node) { return joinText("TemporalJoin", node, node.join); }

Summary TemporalJoin::summary(const NodeOf<TemporalJoin>& node, const Fields& input) {
    const TemporalCondition condition = *TemporalCondition::in(node.join.condition);
    return joinSummary({node.join.type, condition.rest}, "temporal join",
                       {"as of " + columnList(input, {condition.leftTime})});
}

Uniqueness TemporalJoin::uniqueness(const NodeOf<TemporalJoin>& /*node*/) { return UnknownKeys(); }

PLANSTEP_OPERATOR(TemporalJoin);

}  // namespace planstep
