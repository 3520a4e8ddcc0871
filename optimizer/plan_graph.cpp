#include "optimizer/plan_graph.h"

#include <algorithm>
#include <utility>

namespace planstep {
namespace {

bool includes(const std::vector<PlanGraph::Vertex*>& vertices, const PlanGraph::Vertex* vertex) {
    return std::ranges::find(vertices, vertex) != vertices.end();
}

}  // namespace

PlanGraph::Vertex* PlanGraph::add(const Plan& node) {
    if (const auto found = known_.find(node.get()); found != known_.end()) {
        return found->second;
    }
    std::vector<Vertex*> inputs;
    for (const Plan& input : node->inputs()) {
        inputs.push_back(add(input));
    }
    Vertex* vertex = findEqual(*node, inputs);
    if (vertex == nullptr) {
        vertex = &vertices_.emplace_back();
        vertex->node_ = node;
        for (Vertex* input : inputs) {
            if (input->parents_.empty() || input->parents_.back() != vertex) {
                input->parents_.push_back(vertex);
                vertex->edges_.push_back(input);
            }
        }
        if (inputs.empty()) {
            leaves_.push_back(vertex);
        }
        vertex->inputs_ = std::move(inputs);
    }
    remember(node, *vertex);
    return vertex;
}

PlanGraph::Vertex* PlanGraph::findEqual(const Node& node, const std::vector<Vertex*>& inputs) {
    for (Vertex* candidate : inputs.empty() ? leaves_ : inputs.front()->parents_) {
        const Node& own = *candidate->node_;
        const bool mayBeEqual = candidate->isStale_ ? own.kind() == node.kind() : own.digestHash() == node.digestHash();
        if (mayBeEqual && candidate->inputs_ == inputs && planAt(*candidate)->sameDigest(node)) {
            return candidate;
        }
    }
    return nullptr;
}

void PlanGraph::remember(const Plan& node, Vertex& vertex) {
    known_.emplace(node.get(), &vertex);
    vertex.aliases_.push_back(node);
}

void PlanGraph::forgetAliases(Vertex& vertex) {
    for (const Plan& alias : std::exchange(vertex.aliases_, {})) {
        known_.erase(alias.get());
    }
}

const Plan& PlanGraph::planAt(Vertex& vertex) {
    if (vertex.isStale_) {
        Plans inputs;
        for (Vertex* input : vertex.inputs_) {
            inputs.push_back(planAt(*input));
        }
        forgetAliases(vertex);
        vertex.node_ = vertex.node_->withInputs(std::move(inputs));
        vertex.isStale_ = false;
        remember(vertex.node_, vertex);
    }
    return vertex.node_;
}

void PlanGraph::markStale(Vertex& vertex) {
    if (!std::exchange(vertex.isStale_, true)) {
        vertex.settledFor = nullptr;
        for (Vertex* parent : vertex.parents_) {
            markStale(*parent);
        }
    }
}

PlanGraph::Vertex& PlanGraph::replace(Vertex& old, const Plan& replacement) {
    // The parents let go first: the replacement may contain the old vertex, and must not be taken for one of them.
    const std::vector<Vertex*> parents = std::exchange(old.parents_, {});
    Vertex* successor = add(replacement);
    for (Vertex* parent : parents) {
        std::ranges::replace(parent->inputs_, &old, successor);
        std::erase(parent->edges_, &old);
        if (!includes(successor->parents_, parent)) {
            parent->edges_.push_back(successor);
            successor->parents_.push_back(parent);
        }
        markStale(*parent);
    }
    if (root_ == &old) {
        root_ = successor;
    }
    dropIfUnused(old);
    return *successor;
}

void PlanGraph::dropIfUnused(Vertex& vertex) {
    if (&vertex == root_ || !vertex.parents_.empty()) {
        return;
    }
    forgetAliases(vertex);
    vertex.node_.reset();
    if (vertex.inputs_.empty()) {
        std::erase(leaves_, &vertex);
    }
    for (Vertex* input : std::exchange(vertex.edges_, {})) {
        std::erase(input->parents_, &vertex);
        dropIfUnused(*input);
    }
}

void PlanGraph::listDepthFirst(Vertex& vertex, std::vector<Vertex*>& order) {
    if (std::exchange(vertex.visits_, 1) == 0) {
        order.push_back(&vertex);
        for (Vertex* input : vertex.edges_) {
            listDepthFirst(*input, order);
        }
    }
}

std::vector<PlanGraph::Vertex*> PlanGraph::visitingOrder(RuleSet::Walk walk, Vertex& start) {
    std::vector<Vertex*> order;
    if (walk == RuleSet::Walk::DepthFirst) {
        listDepthFirst(start, order);
    } else {
        // Breadth first, and a shared vertex only after the last of its parents.
        order.push_back(root_);
        for (std::size_t next = 0; next < order.size(); ++next) {
            for (Vertex* input : order[next]->edges_) {
                if (++input->visits_ == input->parents_.size()) {
                    order.push_back(input);
                }
            }
        }
    }
    for (Vertex* vertex : order) {
        vertex->visits_ = 0;
    }
    if (walk == RuleSet::Walk::BottomUp) {
        std::ranges::reverse(order);
    }
    return order;
}

std::vector<Path> PlanGraph::pathsTo(const Vertex& vertex) {
    if (vertex.parents_.empty()) {
        return {Path{}};
    }
    std::vector<Path> paths;
    for (const Vertex* parent : vertex.parents_) {
        for (const Path& toParent : pathsTo(*parent)) {
            for (std::size_t position = 0; position < parent->inputs_.size(); ++position) {
                if (parent->inputs_[position] == &vertex) {
                    paths.emplace_back(toParent).push_back(static_cast<int>(position));
                }
            }
        }
    }
    std::ranges::sort(paths);
    return paths;
}

}  // namespace planstep
