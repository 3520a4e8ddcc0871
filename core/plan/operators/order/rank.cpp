#include "core/plan/operators/order/rank.h"

#include <fmt/format.h>

#include "core/plan/operators/operator_definition.h"

namespace planstep {

Fields Rank::deriveFields(const Plans& inputs) const {
    Fields fields = inputs.front()->fields();
    if (!rankName.empty()) {
        fields.push_back({rankName, DataType::of(TypeId::BigInt).notNull()});
    }
    return fields;
}

NodeText Rank::notation(const NodeOf<Rank>& node) {
    const Fields& input = node.input()->fields();
    NodeText text{node.windowing ? "WindowRank" : isLogical(node) ? "FlinkLogicalRank" : "Rank"};
    if (node.windowing) {
        text.attributes.push_back({"window", windowingText(*node.windowing, input)});
    } else if (node.streams()) {
        text.attributes.push_back({"strategy", node.strategy.toString()});
    }
    text.attributes.insert(
        text.attributes.end(),
        {{"rankType", std::string(nameOf(node.function))},
         {"rankRange", node.lastColumn ? "rankEnd=" + input[*node.lastColumn].name
                                       : fmt::format("rankStart={}, rankEnd={}", node.first, node.last)},
         {"partitionBy", someNames(input, node.partition)},
         {"orderBy", orderText(node.order, input)}});
    if (!isLogical(node) && !node.streams()) {
        text.attributes.push_back({"global", booleanText(!node.isLocal)});
    }
    text.attributes.push_back({"select", allNames(node)});
    return text;
}

Summary Rank::summary(const NodeOf<Rank>& node, const Fields& input) {
    Lines lines{fmt::format("{} from {} to {}", nameOf(node.function), node.first,
                            node.lastColumn ? columnList(input, {*node.lastColumn}) : std::to_string(node.last))};
    addLabelled(lines, "in", node.windowing ? node.windowing->window.inWords() : "");
    addLabelled(lines, "partition by", columnList(input, node.partition));
    addLabelled(lines, "order by", orderList(input, node.order));
    return {node.windowing ? "Window rank" : node.isLocal ? "Local rank" : "Rank", std::move(lines)};
}

Uniqueness Rank::uniqueness(const NodeOf<Rank>& /*node*/) { return KeysOfInput(); }

PLANSTEP_OPERATOR(Rank);

}  // namespace planstep
