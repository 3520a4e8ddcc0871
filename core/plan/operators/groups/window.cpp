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

/// Flink lists neighbouring calls together if they have one frame and treat it alike.
bool standTogether(const Window::Call& a, const Window::Call& b) {
    using enum AggregateFunction;
    const auto kindOf = [](AggregateFunction function) {
        return std::pair(function == Lag || function == Lead, ignoresFrame(function) && function != Ntile);
    };
    return a.frame == b.frame && kindOf(a.aggregate.function) == kindOf(b.aggregate.function);
}

/// The names of the node's columns, with the labels of the Windows that made them.
std::vector<std::string> labelsOf(const Node& node) {
    std::vector<std::string> labels = namesOf(node.fields());
    for (const Node* below = &node;; below = below->input().get()) {
        if (const auto* window = below->as<Window>()) {
            for (std::size_t i = 0; i < window->calls.size(); ++i) {
                if (!window->calls[i].label.empty()) {
                    labels[below->input()->width() + i] = window->calls[i].label;
                }
            }
        } else if (below->kind() != NodeKind::Sort && below->kind() != NodeKind::Exchange) {
            return labels;
        }
    }
}

NodeText overAggregateText(const NodeOf<Window>& node) {
    const Fields& input = node.input()->fields();
    NodeText text{"OverAggregate"};
    addUnlessEmpty(text, "partitionBy", someNames(input, node.partition));
    addUnlessEmpty(text, "orderBy", orderText(node.order, input));
    const std::vector<std::string> labels = labelsOf(node);
    std::vector<std::string> calls;
    int group = 0;
    for (std::size_t i = 0; i < node.calls.size(); ++i) {
        const auto& [call, frame, label] = node.calls[i];
        calls.push_back(
            fmt::format("{}({}) AS {}", nameOf(call.function), argumentsText(call, input), labels[input.size() + i]));
        if (!node.streams() && (i + 1 == node.calls.size() || !standTogether(node.calls[i], node.calls[i + 1]))) {
            text.attributes.push_back({fmt::format("window#{}", group++), joined(calls) + " " + boundsText(frame)});
            calls.clear();
        }
    }
    if (!calls.empty()) {
        text.attributes.push_back({"window", " " + boundsText(node.calls.front().frame)});
    }
    text.attributes.push_back(
        {"select", calls.empty() ? joined(labels) : allNames(*node.input()) + ", " + joined(calls)});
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
    for (const auto& [call, frame, label] : node.calls) {
        const bool showsFrame = frame != WindowFrame{} && !ignoresFrame(call.function);
        lines.push_back(readableText(call, input) + (showsFrame ? " " + frameText(frame) : ""));
    }
    return {"Window", std::move(lines)};
}

Uniqueness Window::uniqueness(const NodeOf<Window>& /*node*/) { return KeysOfInput(); }

PLANSTEP_OPERATOR(Window);

}  // namespace planstep
