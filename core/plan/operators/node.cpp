#include "core/plan/operators/node.h"

#include <algorithm>
#include <stdexcept>

namespace planstep {
namespace {

/// Also in what the equality of types leaves out.
bool isSameField(const Field& a, const Field& b) {
    return a.type == b.type && a.type.timeAttribute == b.type.timeAttribute &&
           a.type.intervalUnit == b.type.intervalUnit && a.type.shownIn == b.type.shownIn &&
           a.type.children == b.type.children && a.name == b.name && a.origin == b.origin &&
           a.tableAlias == b.tableAlias;
}

}  // namespace

Node::Node(NodeKind kind, Convention convention, std::optional<ChangelogMode> changelog, Fields fields, Plans&& inputs,
           std::size_t operatorHash)
    : kind_(kind),
      convention_(convention),
      changelog_(changelog),
      fields_(std::make_shared<const Fields>(std::move(fields))),
      inputs_(std::move(inputs)),
      operatorHash_(combineHashes(operatorHash, static_cast<std::size_t>(kind))),
      hash_(deriveHash()) {}

Node::Node(const Node& original, Plans&& inputs, Convention convention, std::optional<ChangelogMode> changelog)
    : kind_(original.kind_),
      convention_(convention),
      changelog_(changelog),
      fields_(original.fields_),
      inputs_(std::move(inputs)),
      operatorHash_(original.operatorHash_),
      hash_(deriveHash()) {}

std::size_t Node::deriveHash() const {
    std::size_t hash = combineHashes(operatorHash_, fields_->size());
    for (const Plan& input : inputs_) {
        // The second round keeps the same operators, stacked in another order, from adding up to the same hash.
        hash = combineHashes(combineHashes(hash, input->hash_), 0);
    }
    return hash;
}

bool Node::fitsUnchanged(const Plans& inputs) const {
    return std::ranges::equal(inputs_, inputs, [](const Plan& own, const Plan& other) {
        return own == other || own->fields_ == other->fields_ ||
               std::ranges::equal(own->fields(), other->fields(), isSameField);
    });
}

bool Node::sameDigest(const Node& other) const {
    return this == &other || (hash_ == other.hash_ && kind_ == other.kind_ && convention_ == other.convention_ &&
                              changelog_ == other.changelog_ && sameOperator(other) &&
                              (fields_ == other.fields_ ||
                               std::ranges::equal(*fields_, *other.fields_, {}, &Field::type, &Field::type)) &&
                              std::ranges::equal(inputs_, other.inputs_, DigestEqual{}));
}

void Node::requireKind(NodeKind kind) const {
    if (kind != kind_) {
        throw std::logic_error("a plan node is not the operator that was expected");
    }
}

}  // namespace planstep
