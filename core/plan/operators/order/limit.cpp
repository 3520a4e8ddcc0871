#include "core/plan/operators/order/limit.h"

#include <fmt/format.h>

#include "core/plan/operators/operator_definition.h"

namespace planstep {

Fields Limit::deriveFields(const Plans& inputs) { return inputs.front()->fields(); }

NodeText Limit::notation(const NodeOf<Limit>& node) {
    NodeText text{node.keys.empty() ? "Limit" : "SortLimit"};
    addUnlessEmpty(text, "orderBy", orderText(node.keys, node.fields()));
    text.attributes.push_back({"offset", std::to_string(node.offset)});
    text.attributes.push_back({"fetch", node.fetch ? std::to_string(*node.fetch) : "unlimited"});
    if (!node.streams()) {
        text.attributes.push_back({"global", booleanText(node.global)});
    } else if (!node.keys.empty()) {
        text.attributes.push_back({"strategy", node.strategy.toString()});
    }
    return text;
}

Summary Limit::summary(const NodeOf<Limit>& node, const Fields& input) {
    if (node.streams()) {
        return {node.keys.empty() ? "Limit" : "Top-N", sortDetails(input, node.keys, node.offset, node.fetch)};
    }
    return {fmt::format("{} {}", node.global ? "Global" : "Local", node.keys.empty() ? "limit" : "top-N"),
            sortDetails(input, node.keys, node.offset, node.fetch)};
}

Uniqueness Limit::uniqueness(const NodeOf<Limit>& /*node*/) { return KeysOfInput(); }

PLANSTEP_OPERATOR(Limit);

}  // namespace planstep
