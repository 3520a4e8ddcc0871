#include "core/plan/operators/time/watermark_assigner.h"

#include "core/plan/notation/expr_text.h"
#include "core/plan/operators/operator_definition.h"

namespace planstep {

Fields WatermarkAssigner::deriveFields(const Plans& inputs) const {
    Fields fields = inputs.front()->fields();
    fields.at(rowtime).type.timeAttribute = TimeAttribute::Event;
    return fields;
}

NodeText WatermarkAssigner::notation(const NodeOf<WatermarkAssigner>& node) {
    return {
        kindFor(node, "WatermarkAssigner"),
        {{"rowtime", node.fields()[node.rowtime].name},
         {"watermark", isLogical(node) ? digestText(node.watermark) : streamingText(node.watermark, node.fields())}}};
}

Summary WatermarkAssigner::summary(const NodeOf<WatermarkAssigner>& node, const Fields& input) {
    return {"Watermark assigner", {proseText(node.watermark, input)}};
}

Uniqueness WatermarkAssigner::uniqueness(const NodeOf<WatermarkAssigner>& /*node*/) { return KeysOfInput(); }

PLANSTEP_OPERATOR(WatermarkAssigner);

}  // namespace planstep
