#include "core/plan/operators/streams/group_aggregate.h"

#include "core/plan/operators/operator_definition.h"
#include "core/plan/plan_builders.h"

namespace planstep {

Fields GroupAggregate::deriveFields(const Plans& inputs) const {
    Fields fields = aggregation.fields(inputs.front()->fields());
    makeNamesUnique(fields);
    return fields;
}

NodeText GroupAggregate::notation(const NodeOf<GroupAggregate>& node) {
    const Fields& input = node.input()->fields();
    const StreamAggregation& aggregation = node.aggregation;
    NodeText text{aggregation.phaseName() + "GroupAggregate"};
    if (aggregation.phase == StreamAggregation::Phase::Incremental) {
        text.attributes = {{"partialAggGrouping", someNames(input, indexRange(0, node.partialKeys))},
                           {"finalAggGrouping", someNames(input, aggregation.keys)}};
    } else {
        static constexpr const char* parts[] = {"", "PARTIAL", "FINAL"};
        addUnlessEmpty(text, "groupBy", someNames(input, aggregation.keys));
        addUnlessEmpty(text, "partialFinalType", parts[static_cast<std::size_t>(node.part)]);
    }
    text.attributes.push_back({"select", aggregation.selectText(input, node.fields())});
    addUnlessEmpty(text, "stateTtlHints", node.stateTtl ? "[[STATE_TTL options:[" + *node.stateTtl + "]]]" : "");
    return text;
}

Summary GroupAggregate::summary(const NodeOf<GroupAggregate>& node, const Fields& input) {
    const std::string phase = node.aggregation.phaseName();
    return {phase.empty() ? "Group aggregate" : phase + " group aggregate", node.aggregation.details(input)};
}

Uniqueness GroupAggregate::uniqueness(const NodeOf<GroupAggregate>& node) {
    return node.aggregation.deliversBuffers() ? Uniqueness(UnknownKeys())
                                              : OwnKey{indexRange(0, static_cast<int>(node.aggregation.keys.size()))};
}

PLANSTEP_OPERATOR(GroupAggregate);

}  // namespace planstep
