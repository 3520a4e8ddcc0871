#include "core/plan/operators/streams/mini_batch_assigner.h"

#include <fmt/format.h>

#include "core/plan/operators/operator_definition.h"
#include "core/plan/operators/time/windowing.h"

namespace planstep {

Fields MiniBatchAssigner::deriveFields(const Plans& inputs) { return inputs.front()->fields(); }

NodeText MiniBatchAssigner::notation(const NodeOf<MiniBatchAssigner>& node) {
    return {"MiniBatchAssigner",
            {{"interval", fmt::format("{}ms", node.milliseconds)},
             {"mode", node.followsWatermarks ? "RowTime" : "ProcTime"}}};
}

Summary MiniBatchAssigner::summary(const NodeOf<MiniBatchAssigner>& node, const Fields& /*input*/) {
    return {"Mini-batch assigner",
            {fmt::format("every {} of {} time", durationText(node.milliseconds),
                         node.followsWatermarks ? "event" : "processing")}};
}

Uniqueness MiniBatchAssigner::uniqueness(const NodeOf<MiniBatchAssigner>& /*node*/) { return KeysOfInput(); }

PLANSTEP_OPERATOR(MiniBatchAssigner);

}  // namespace planstep
