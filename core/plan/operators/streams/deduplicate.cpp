#include "core/plan/operators/streams/deduplicate.h"

#include <fmt/format.h>
#include <algorithm>

#include "core/plan/operators/operator_definition.h"

namespace planstep {

Fields Deduplicate::deriveFields(const Plans& inputs) { return inputs.front()->fields(); }

NodeText Deduplicate::notation(const NodeOf<Deduplicate>& node) {
    const Fields& input = node.fields();
    const Attribute keep{"keep", node.keepsLast ? "LastRow" : "FirstRow"};
    const Attribute order{"order",
                          input[node.time].type.timeAttribute == TimeAttribute::Event ? "ROWTIME" : "PROCTIME"};
    if (!node.windowing) {
        return {"Deduplicate", {keep, {"key", someNames(input, node.key)}, order}};
    }
    return {"WindowDeduplicate",
            {{"window", windowingText(*node.windowing, input)},
             keep,
             {"partitionKeys", someNames(input, node.key)},
             {"orderKey", input[node.time].name},
             order}};
}

Summary Deduplicate::summary(const NodeOf<Deduplicate>& node, const Fields& input) {
    Lines lines{fmt::format("{} row by {}", node.keepsLast ? "last" : "first", columnList(input, {node.time}))};
    addLabelled(lines, "of each", columnList(input, node.key));
    addLabelled(lines, "in", node.windowing ? node.windowing->window.inWords() : "");
    return {node.windowing ? "Window deduplicate" : "Deduplicate", std::move(lines)};
}

Uniqueness Deduplicate::uniqueness(const NodeOf<Deduplicate>& node) {
    std::vector<int> key = node.key;
    if (node.windowing) {
        key.insert(key.end(), {node.windowing->start, node.windowing->end});
    }
    std::ranges::sort(key);
    return OwnKey{key};
}

PLANSTEP_OPERATOR(Deduplicate);

}  // namespace planstep
