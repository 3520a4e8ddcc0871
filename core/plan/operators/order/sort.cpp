#include "core/plan/operators/order/sort.h"

#include <fmt/format.h>

#include "core/plan/operators/operator_definition.h"

namespace planstep {

Fields Sort::deriveFields(const Plans& inputs) { return inputs.front()->fields(); }

NodeText Sort::notation(const NodeOf<Sort>& node) {
    if (!isLogical(node)) {
        return {node.streams() && sortsByTime(node.keys, node.fields()) ? "TemporalSort" : "Sort",
                {{"orderBy", orderText(node.keys, node.fields())}}};
    }
    NodeText text{"LogicalSort"};
    for (std::size_t i = 0; i < node.keys.size(); ++i) {
        text.attributes.push_back({fmt::format("sort{}", i), fmt::format("${}", node.keys[i].column)});
    }
    for (std::size_t i = 0; i < node.keys.size(); ++i) {
        text.attributes.push_back({fmt::format("dir{}", i), directionText(node.keys[i].order)});
    }
    if (node.offset) {
        text.attributes.push_back({"offset", std::to_string(*node.offset)});
    }
    if (node.fetch) {
        text.attributes.push_back({"fetch", std::to_string(*node.fetch)});
    }
    return text;
}

Summary Sort::summary(const NodeOf<Sort>& node, const Fields& input) {
    return {node.keys.empty() ? "Limit" : "Sort", sortDetails(input, node.keys, node.offset.value_or(0), node.fetch)};
}

Uniqueness Sort::uniqueness(const NodeOf<Sort>& /*node*/) { return KeysOfInput(); }

PLANSTEP_OPERATOR(Sort);

}  // namespace planstep
