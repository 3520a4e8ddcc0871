#include "core/plan/operators/groups/window.h"

#include <fmt/format.h>

#include "core/plan/notation/expr_text.h"
#include "core/plan/operators/operator_definition.h"
#include "core/plan/plan_builders.h"
#include "core/types/text/strings.h"

namespace planstep {
namespace {

NodeText logicalWindowText(const Window& window) {
    const std::string order = joined(window.order, ", ", [](const SortKey& key) {
        return fmt::format("{} {}", key.column, directionText(key.order));
    });
    NodeText text{"LogicalWindow"};
    for (const Window::Call& call : window.calls) {
        text.attributes.push_back(
            {fmt::format("window#{}", text.attributes.size()),
             fmt::format("window(partition {} order by [{}] {} aggs [{}])", bitSet(window.partition), order,
                         asciiLower(frameText(call.frame)), logicalText(call.aggregate))});
    }
    return text;
}

/// Flink spells RANGE without its last letter.
std::string boundsText(const WindowFrame& frame) {
    return frame.countsRows ? frameText(frame) : frameText(frame).erase(4, 1);
}

NodeText overAggregateText(const NodeOf<Window>& node) {
    const Fields& input = node.input()->fields();
    NodeText text{"OverAggregate"};
    addUnlessEmpty(text, "partitionBy", someNames(input, node.partition));
    addUnlessEmpty(text, "orderBy", orderText(node.order, input));
    std::vector<std::string> calls;
    int group = 0;
    for (std::size_t i = 0; i < node.calls.size(); ++i) {
        const auto& [call, frame] = node.calls[i];
        calls.push_back(fmt::format("{}({}) AS {}", nameOf(call.function), argumentsText(call, input),
                                    node.fields()[input.size() + i].name));
        if (!node.streams() && (i + 1 == node.calls.size() || node.calls[i + 1].frame != frame)) {
            text.attributes.push_back({fmt::format("window#{}", group++), joined(calls) + " " + boundsText(frame)});
            calls.clear();
        }
    }
    if (!calls.empty()) {
        text.attributes.push_back({"window", " " + boundsText(node.calls.front().frame)});
    }
    text.attributes.push_back(
        {"select", calls.empty() ? allNames(node) : allNames(*node.input()) + ", " + joined(calls)});
    return text;
}

}  // namespace

Fields Window::deriveFields(const Plans& inputs) const {
    Fields fields = inputs.front()->fields();
    for (const Call& call : calls) {
        appendResult(fields, call.aggregate);
    }
    makeNamesUnique(fields);
    return fields;
}

NodeText Window::notation(const NodeOf<Window>& node) {
    return isLogical(node) ? logicalWindowText(node) : overAggregateText(node);
}

Summary Window::summary(const NodeOf<Window>& node, const Fields& input) {
    Lines lines;
    addLabelled(lines, "partition by", columnList(input, node.partition));
    addLabelled(lines, "order by", orderList(input, node.order));
    for (const auto& [call, frame] : node.calls) {
        const bool showsFrame = frame != WindowFrame{} && !ignoresFrame(call.function);
        lines.push_back(readableText(call, input) + (showsFrame ? " " + frameText(frame) : ""));
    }
    return {"Window", std::move(lines)};
}

Uniqueness Window::uniqueness(const NodeOf<Window>& /*node*/) { return KeysOfInput(); }

PLANSTEP_OPERATOR(Window);

}  // namespace planstep
