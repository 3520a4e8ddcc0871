#include "core/plan/operators/time/window_aggregate.h"

#include "core/plan/operators/operator_definition.h"
#include "core/plan/plan_builders.h"

namespace planstep {

Fields WindowAggregate::deriveFields(const Plans& inputs) const {
    Fields fields = aggregation.fields(inputs.front()->fields());
    if (aggregation.deliversBuffers()) {
        fields.push_back({windowing.time ? "$slice_end" : "$window_end", DataType::of(TypeId::BigInt)});
    } else {
        const Fields own = windowFields(windowing.timeType);
        fields.insert(fields.end(), own.begin(), own.end() - (deliversTime ? 0 : 1));
    }
    makeNamesUnique(fields);
    return fields;
}

NodeText WindowAggregate::notation(const NodeOf<WindowAggregate>& node) {
    const Fields& input = node.input()->fields();
    const StreamAggregation& aggregation = node.aggregation;
    std::vector<std::string> properties{"start('w$)", "end('w$)"};
    if (aggregation.deliversBuffers()) {
        properties = {"slice_end('w$)"};
    } else if (node.deliversTime) {
        properties.emplace_back(node.windowing.isEventTime() ? "rowtime('w$)" : "proctime('w$)");
    }
    const char* merged = node.windowing.time ? "slice_end=[$slice_end]" : "win_end=[$window_end]";
    NodeText text{aggregation.phaseName() + "WindowAggregate"};
    addUnlessEmpty(text, "groupBy", someNames(input, aggregation.keys));
    text.attributes.push_back(
        {"window", windowingText(node.windowing, input, aggregation.mergesBuffers() ? merged : "")});
    text.attributes.push_back({"select", aggregation.selectText(input, node.fields(), properties)});
    return text;
}

Summary WindowAggregate::summary(const NodeOf<WindowAggregate>& node, const Fields& input) {
    const std::string phase = node.aggregation.phaseName();
    Lines lines = node.aggregation.details(input);
    lines.insert(lines.begin(), node.windowing.window.inWords());
    return {phase.empty() ? "Window aggregate" : phase + " window aggregate", std::move(lines)};
}

Uniqueness WindowAggregate::uniqueness(const NodeOf<WindowAggregate>& /*node*/) { return UnknownKeys(); }

PLANSTEP_OPERATOR(WindowAggregate);

}  // namespace planstep
