#include "core/plan/operators/groups/physical_aggregate.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/notation/expr_text.h"
#include "core/plan/operators/operator_definition.h"
#include "core/plan/plan_builders.h"
#include "core/types/text/strings.h"

namespace planstep {
namespace {

std::string aggregateSelectText(const NodeOf<PhysicalAggregate>& node) {
    using enum PhysicalAggregate::Phase;
    const Fields& input = node.input()->fields();
    std::vector<int> keys = node.keys;
    keys.insert(keys.end(), node.auxiliaryKeys.begin(), node.auxiliaryKeys.end());
    std::vector<std::string> items;
    if (!keys.empty()) {
        items.push_back(selectListText(node, columnsOf(input, keys), input, node.fields()));
    }
    int result = static_cast<int>(keys.size());
    int buffer = result;
    for (const AggregateCall& call : node.calls) {
        const int firstBuffer = buffer;
        buffer += static_cast<int>(aggregateBuffers(call.function, call.argumentTypes()).size());
        const std::vector<int> buffers = indexRange(firstBuffer, buffer);
        std::string item = node.phase == Final
                               ? fmt::format("Final_{}({})", nameOf(call.function), someNames(input, buffers))
                               : fmt::format("{}{}({})", node.phase == Local ? "Partial_" : "", nameOf(call.function),
                                             argumentsText(call, input));
        // A final aggregate filters nothing, but Flink forgets to clear a filter on column 0 from its text.
        if (call.filter && (node.phase != Final || *call.filter == 0)) {
            item += " FILTER " + input[*call.filter].name;
        }
        const std::string name = node.phase == Local ? someNames(node.fields(), buffers) : node.fields()[result++].name;
        items.push_back(item + " AS " + (node.phase == Local && buffers.size() > 1 ? "(" + name + ")" : name));
    }
    return joined(items);
}

std::string aggregateTitle(const PhysicalAggregate& aggregate) {
    static constexpr std::string_view phases[] = {"", "local ", "final "};
    static constexpr std::string_view algorithms[] = {"hash", "sort"};
    std::string title = fmt::format("{}{} aggregate", phases[static_cast<std::size_t>(aggregate.phase)],
                                    algorithms[static_cast<std::size_t>(aggregate.algorithm)]);
    return title.replace(0, 1, asciiUpper(title.substr(0, 1)));
}

}  // namespace

Fields PhysicalAggregate::deriveFields(const Plans& inputs) const {
    Fields fields;
    for (const std::vector<int>* columns : {&keys, &auxiliaryKeys}) {
        for (const int column : *columns) {
            fields.push_back(inputs.front()->fields().at(column));
        }
    }
    for (std::size_t i = 0; i < keyNames.size(); ++i) {
        fields.at(i).name = keyNames[i];
    }
    int bufferNumber = 0;
    for (const AggregateCall& call : calls) {
        const std::string name = call.name.empty() ? generatedName(fields.size()) : call.name;
        if (phase != Phase::Local) {
            fields.push_back({name, call.type});
            continue;
        }
        for (const Field& buffer : aggregateBuffers(call.function, call.argumentTypes())) {
            fields.push_back(
                {buffer.name.empty() ? name : fmt::format("{}${}", buffer.name, bufferNumber++), buffer.type});
        }
    }
    makeNamesUnique(fields);
    return fields;
}

NodeText PhysicalAggregate::notation(const NodeOf<PhysicalAggregate>& node) {
    static constexpr const char* kinds[] = {"HashAggregate", "SortAggregate"};
    NodeText text{kinds[static_cast<std::size_t>(node.algorithm)]};
    if (node.phase == Phase::Local) {
        text.kind.insert(0, "Local");
    } else {
        text.attributes.push_back({"isMerge", booleanText(node.phase == Phase::Final)});
    }
    addUnlessEmpty(text, "groupBy", someNames(node.input()->fields(), node.keys));
    addUnlessEmpty(text, "auxGrouping", someNames(node.input()->fields(), node.auxiliaryKeys));
    text.attributes.push_back({"select", aggregateSelectText(node)});
    return text;
}

Summary PhysicalAggregate::summary(const NodeOf<PhysicalAggregate>& node, const Fields& input) {
    Lines lines;
    addLabelled(lines, "by", columnList(input, node.keys));
    addLabelled(lines, "carries", columnList(input, node.auxiliaryKeys));
    for (const AggregateCall& call : node.calls) {
        const bool merges = node.phase == Phase::Final;
        lines.push_back(merges ? fmt::format("merges {}", nameOf(call.function)) : readableText(call, input));
    }
    return {aggregateTitle(node), std::move(lines)};
}

Uniqueness PhysicalAggregate::uniqueness(const NodeOf<PhysicalAggregate>& node) {
    return node.phase != Phase::Local ? Uniqueness(OwnKey{indexRange(0, static_cast<int>(node.keys.size()))})
                                      : UnknownKeys();
}

PLANSTEP_OPERATOR(PhysicalAggregate);

}  // namespace planstep
