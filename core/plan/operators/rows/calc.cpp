#include "core/plan/operators/rows/calc.h"

#include "core/plan/expr/expr_builders.h"
#include "core/plan/notation/expr_text.h"
#include "core/plan/operators/operator_definition.h"

namespace planstep {

Fields Calc::deriveFields(const Plans& inputs) const {
    return projectedFields(outputs, names, inputs.front()->fields());
}

NodeText Calc::notation(const NodeOf<Calc>& node) {
    const Fields& input = node.input()->fields();
    NodeText text{isLogical(node) ? "FlinkLogicalCalc" : "Calc",
                  {{"select", selectListText(node, node.outputs, input, node.fields())}}};
    addUnlessEmpty(text, "where", node.condition ? textIn(node, node.condition, input) : "");
    return text;
}

Summary Calc::summary(const NodeOf<Calc>& node, const Fields& input) {
    return {"Calc", outputDetails(node, node.outputs, input), conjunctsOf(node.condition)};
}

Uniqueness Calc::uniqueness(const NodeOf<Calc>& node) { return KeysOfOutputs{&node.outputs}; }

PLANSTEP_OPERATOR(Calc);

}  // namespace planstep
