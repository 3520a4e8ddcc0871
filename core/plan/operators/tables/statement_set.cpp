#include "core/plan/operators/tables/statement_set.h"

#include <fmt/format.h>

#include "core/plan/operators/operator_definition.h"

namespace planstep {

Fields StatementSet::deriveFields(const Plans& inputs) const { return inputs.at(shown)->fields(); }

NodeText StatementSet::notation(const NodeOf<StatementSet>& node) { return {kindFor(node, "StatementSet")}; }

Summary StatementSet::summary(const NodeOf<StatementSet>& node, const Fields& /*input*/) {
    return {"Statement set", {fmt::format("{} statements in one job", node.inputs().size())}};
}

Uniqueness StatementSet::uniqueness(const NodeOf<StatementSet>& /*node*/) { return UnknownKeys(); }

PLANSTEP_OPERATOR(StatementSet);

}  // namespace planstep
