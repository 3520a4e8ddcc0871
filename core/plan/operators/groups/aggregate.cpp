#include "core/plan/operators/groups/aggregate.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/plan/notation/expr_text.h"
#include "core/plan/operators/operator_definition.h"
#include "core/plan/plan_builders.h"
#include "core/types/text/strings.h"

namespace planstep {

Fields Aggregate::deriveFields(const Plans& inputs) const {
    Fields fields;
    for (const int key : keys) {
        Field field = inputs.front()->fields().at(key);
        const auto lacksKey = [key](const std::vector<int>& set) { return std::ranges::find(set, key) == set.end(); };
        field.type.nullable = field.type.nullable || std::ranges::any_of(groupingSets, lacksKey);
        fields.push_back(std::move(field));
    }
    for (const AggregateCall& call : calls) {
        appendResult(fields, call);
    }
    makeNamesUnique(fields);
    return fields;
}

NodeText Aggregate::notation(const NodeOf<Aggregate>& node) {
    NodeText text{kindFor(node, "Aggregate"), {{"group", bitSet(node.keys)}}};
    if (!node.groupingSets.empty()) {
        text.attributes.push_back({"groups", "[" + joined(node.groupingSets, ", ", bitSet) + "]"});
    }
    for (std::size_t i = 0; i < node.calls.size(); ++i) {
        const AggregateCall& call = node.calls[i];
        text.attributes.push_back({call.name.empty() ? fmt::format("agg#{}", i) : call.name, logicalText(call)});
    }
    return text;
}

Summary Aggregate::summary(const NodeOf<Aggregate>& node, const Fields& input) {
    Lines lines;
    addLabelled(lines, "by", columnList(input, node.keys));
    addLabelled(lines, "sets",
                joined(node.groupingSets, ", ", [&](const auto& set) { return "(" + columnList(input, set) + ")"; }));
    for (const AggregateCall& call : node.calls) {
        lines.push_back(readableText(call, input));
    }
    return {node.calls.empty() ? "Distinct" : "Aggregate", std::move(lines)};
}

Uniqueness Aggregate::uniqueness(const NodeOf<Aggregate>& node) {
    return node.groupingSets.empty() ? Uniqueness(OwnKey{indexRange(0, static_cast<int>(node.keys.size()))})
                                     : UnknownKeys();
}

bool groupingSetPrecedes(const std::vector<int>& a, const std::vector<int>& b) {
    const auto [inA, inB] = std::ranges::mismatch(a, b);
    return inA != a.end() && (inB == b.end() || *inA < *inB);
}

PLANSTEP_OPERATOR(Aggregate);

}  // namespace planstep
