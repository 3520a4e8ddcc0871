#include "core/plan/operators/streams/drop_update_before.h"

#include "core/plan/operators/operator_definition.h"

namespace planstep {

Fields DropUpdateBefore::deriveFields(const Plans& inputs) { return inputs.front()->fields(); }

NodeText DropUpdateBefore::notation(const NodeOf<DropUpdateBefore>& /*node*/) { return {"DropUpdateBefore"}; }

Summary DropUpdateBefore::summary(const NodeOf<DropUpdateBefore>& /*node*/, const Fields& /*input*/) {
    return {"Drop update before"};
}

Uniqueness DropUpdateBefore::uniqueness(const NodeOf<DropUpdateBefore>& /*node*/) { return KeysOfInput(); }

PLANSTEP_OPERATOR(DropUpdateBefore);

}  // namespace planstep
