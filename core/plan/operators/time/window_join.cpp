#include "core/plan/operators/time/window_join.h"

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/join_keys.h"
#include "core/plan/operators/joins/join_parts.h"
#include "core/plan/operators/operator_definition.h"

namespace planstep {

Fields WindowJoin::deriveFields(const Plans& inputs) const { return join.deriveFields(inputs); }

Join WindowJoin::withinWindow(int leftWidth) const {
    Exprs conjuncts = conjunctsOf(join.condition);
    std::erase_if(conjuncts, [&](const Expr& conjunct) {
        const std::optional<KeyPair> pair = asKeyPair(conjunct, leftWidth);
        return pair && ((pair->left == leftWindows.start && pair->right == rightWindows.start) ||
                        (pair->left == leftWindows.end && pair->right == rightWindows.end));
    });
    return {join.type, allOf(conjuncts)};
}

NodeText WindowJoin::notation(const NodeOf<WindowJoin>& node) {
    NodeText text = joinText("WindowJoin", node, node.withinWindow(node.left()->width()));
    text.attributes.insert(text.attributes.begin(),
                           {{"leftWindow", windowingText(node.leftWindows, node.left()->fields())},
                            {"rightWindow", windowingText(node.rightWindows, node.right()->fields())}});
    return text;
}

Summary WindowJoin::summary(const NodeOf<WindowJoin>& node, const Fields& /*input*/) {
    return joinSummary(node.withinWindow(node.left()->width()), "window join", {node.leftWindows.window.inWords()});
}

Uniqueness WindowJoin::uniqueness(const NodeOf<WindowJoin>& node) { return keysOfJoin(node, node.join); }

PLANSTEP_OPERATOR(WindowJoin);

}  // namespace planstep
