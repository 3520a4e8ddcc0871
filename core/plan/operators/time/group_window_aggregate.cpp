#include "core/plan/operators/time/group_window_aggregate.h"

#include <fmt/format.h>

#include "core/plan/operators/operator_definition.h"
#include "core/plan/plan_builders.h"
#include "core/types/text/strings.h"

namespace planstep {

namespace {

Fields groupWindowFields(const GroupWindowAggregate& aggregate) {
    if (!aggregate.deliversWindow) {
        return {};
    }
    const Fields own = windowFields(aggregate.windowing.timeType);
    Fields fields{{"w$start", own[0].type}, {"w$end", own[1].type}};
    if (aggregate.windowing.isEventTime()) {
        fields.push_back({"w$rowtime", own[2].type});
    }
    fields.push_back(
        {"w$proctime", DataType::of(TypeId::TimestampLtz, 3).notNull().withTimeAttribute(TimeAttribute::Processing)});
    return fields;
}

}  // namespace

Fields GroupWindowAggregate::deriveFields(const Plans& inputs) const {
    Fields fields = aggregation.fields(inputs.front()->fields());
    std::ranges::move(groupWindowFields(*this), std::back_inserter(fields));
    makeNamesUnique(fields);
    return fields;
}

NodeText GroupWindowAggregate::notation(const NodeOf<GroupWindowAggregate>& node) {
    using enum TimeWindow::Kind;
    const Fields& input = node.input()->fields();
    const TimeWindow& window = node.windowing.window;
    const std::vector<std::string> names = namesOf(groupWindowFields(node));
    std::vector<std::string> properties;
    std::ranges::transform(names, std::back_inserter(properties),
                           [](const std::string& name) { return name.substr(2) + "('w$)"; });
    NodeText text{isLogical(node) ? "LogicalWindowAggregate" : "GroupWindowAggregate"};
    addUnlessEmpty(text, "groupBy", someNames(input, node.aggregation.keys));
    text.attributes.push_back({"window", fmt::format("{}GroupWindow('w$, {}, {}{})",
                                                     window.kind == Tumble ? "Tumbling"
                                                     : window.kind == Hop  ? "Sliding"
                                                                           : "Session",
                                                     input[*node.windowing.time].name, window.size,
                                                     window.kind == Hop ? fmt::format(", {}", window.step) : "")});
    addUnlessEmpty(text, "properties", joined(names));
    text.attributes.push_back({"select", node.aggregation.selectText(input, node.fields(), properties)});
    return text;
}

Summary GroupWindowAggregate::summary(const NodeOf<GroupWindowAggregate>& node, const Fields& input) {
    Lines lines = node.aggregation.details(input);
    lines.insert(lines.begin(), node.windowing.window.inWords());
    return {"Group window aggregate", std::move(lines)};
}

Uniqueness GroupWindowAggregate::uniqueness(const NodeOf<GroupWindowAggregate>& /*node*/) { return UnknownKeys(); }

PLANSTEP_OPERATOR(GroupWindowAggregate);

}  // namespace planstep
