#include "core/plan/operators/node.h"

#include <algorithm>
#include <stdexcept>

namespace planstep {

Node::Node(NodeKind kind, Convention convention, std::optional<ChangelogMode> changelog, Fields fields, Plans&& inputs,
           std::size_t operatorHash)
    : kind_(kind),
      convention_(convention),
      changelog_(changelog),
      fields_(std::move(fields)),
      inputs_(std::move(inputs)),
      operatorHash_(combineHashes(operatorHash, static_cast<std::size_t>(kind))),
      hash_(combineHashes(operatorHash_, fields_.size())) {
    for (const Plan& input : inputs_) {
        // The second round keeps the same operators, stacked in another order, from adding up to the same hash.
        hash_ = combineHashes(combineHashes(hash_, input->hash_), 0);
    }
}

bool Node::sameDigest(const Node& other) const {
    return this == &other || (hash_ == other.hash_ && kind_ == other.kind_ && convention_ == other.convention_ &&
                              changelog_ == other.changelog_ && sameOperator(other) &&
                              std::ranges::equal(fields_, other.fields_, {}, &Field::type, &Field::type) &&
                              std::ranges::equal(inputs_, other.inputs_, DigestEqual{}));
}

void Node::requireKind(NodeKind kind) const {
    if (kind != kind_) {
        throw std::logic_error("a plan node is not the operator that was expected");
    }
}

}  // namespace planstep
