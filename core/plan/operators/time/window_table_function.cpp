#include "core/plan/operators/time/window_table_function.h"

#include "core/plan/operators/operator_definition.h"
#include "core/plan/plan_builders.h"

namespace planstep {

Fields WindowTableFunction::deriveFields(const Plans& inputs) const {
    Fields fields = inputs.front()->fields();
    std::ranges::move(windowFields(windowing.timeType), std::back_inserter(fields));
    makeNamesUnique(fields);
    return fields;
}

NodeText WindowTableFunction::notation(const NodeOf<WindowTableFunction>& node) {
    return {kindFor(node, "WindowTableFunction"), {{"window", windowingText(node.windowing, node.fields())}}};
}

Summary WindowTableFunction::summary(const NodeOf<WindowTableFunction>& node, const Fields& input) {
    Lines lines{node.windowing.window.inWords(), "by " + columnList(input, {*node.windowing.time})};
    addLabelled(lines, "for each", columnList(input, node.windowing.partition));
    return {"Window function", std::move(lines)};
}

Uniqueness WindowTableFunction::uniqueness(const NodeOf<WindowTableFunction>& /*node*/) { return UnknownKeys(); }

PLANSTEP_OPERATOR(WindowTableFunction);

}  // namespace planstep
