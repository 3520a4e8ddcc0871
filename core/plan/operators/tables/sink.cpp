#include "core/plan/operators/tables/sink.h"

#include "core/plan/operators/operator_definition.h"
#include "core/plan/operators/tables/options_hint.h"

namespace planstep {

Fields Sink::deriveFields(const Plans& inputs) { return inputs.front()->fields(); }

NodeText Sink::notation(const NodeOf<Sink>& node) {
    NodeText text{kindFor(node, "Sink"), {{"table", node.table->name.toString()}, {"fields", allNames(node)}}};
    addFlag(text, "upsertMaterialize", node.materializes);
    return withOptionsHint(std::move(text), *node.table);
}

Summary Sink::summary(const NodeOf<Sink>& node, const Fields& /*input*/) {
    return {"Sink " + node.table->name.name, node.materializes ? Lines{"materializes upserts"} : Lines()};
}

Uniqueness Sink::uniqueness(const NodeOf<Sink>& /*node*/) { return UnknownKeys(); }

PLANSTEP_OPERATOR(Sink);

}  // namespace planstep
