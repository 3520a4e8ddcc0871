#include "core/plan/operators/streams/changelog_normalize.h"

#include <algorithm>

#include "core/plan/operators/operator_definition.h"

namespace planstep {

Fields ChangelogNormalize::deriveFields(const Plans& inputs) { return inputs.front()->fields(); }

NodeText ChangelogNormalize::notation(const NodeOf<ChangelogNormalize>& node) {
    return {"ChangelogNormalize", {{"key", someNames(node.fields(), node.key)}}};
}

Summary ChangelogNormalize::summary(const NodeOf<ChangelogNormalize>& node, const Fields& input) {
    return {"Changelog normalize", {"by " + columnList(input, node.key)}};
}

Uniqueness ChangelogNormalize::uniqueness(const NodeOf<ChangelogNormalize>& node) {
    std::vector<int> key = node.key;
    std::ranges::sort(key);
    return OwnKey{key};
}

PLANSTEP_OPERATOR(ChangelogNormalize);

}  // namespace planstep
