#include "core/plan/operators/time/interval_join.h"

#include <fmt/format.h>

#include "core/plan/operators/joins/join_parts.h"
#include "core/plan/operators/operator_definition.h"

namespace planstep {

Fields IntervalJoin::deriveFields(const Plans& inputs) const { return join.deriveFields(inputs); }

NodeText IntervalJoin::notation(const NodeOf<IntervalJoin>& node) {
    const auto& [leftTime, rightTime, lower, upper] = node.bounds;
    NodeText text = joinText("IntervalJoin", node, node.join);
    text.attributes.insert(
        text.attributes.begin() + 1,
        {"windowBounds",
         fmt::format("isRowTime={}, leftLowerBound={}, leftUpperBound={}, leftTimeIndex={}, rightTimeIndex={}",
                     node.left()->fields()[leftTime].type.timeAttribute == TimeAttribute::Event, lower.milliseconds,
                     upper.milliseconds, leftTime, rightTime)});
    return text;
}

Summary IntervalJoin::summary(const NodeOf<IntervalJoin>& node, const Fields& /*input*/) {
    return joinSummary(node.join, "interval join");
}

Uniqueness IntervalJoin::uniqueness(const NodeOf<IntervalJoin>& node) { return keysOfJoin(node, node.join); }

PLANSTEP_OPERATOR(IntervalJoin);

}  // namespace planstep
