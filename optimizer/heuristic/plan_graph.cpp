#include "optimizer/heuristic/plan_graph.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace planstep {

PlanGraph::PlanGraph(const Plan& plan, Sharing sharing) : sharing_(sharing) {
    std::vector<Vertex*> none;
    root_ = sharing == Sharing::None ? addApart(plan, none) : add(plan);
}

PlanGraph::Vertex* PlanGraph::add(const Plan& node) {
    if (const auto found = known_.find(node.get()); found != known_.end()) {
        return found->second;
    }
    std::vector<Vertex*> inputs;
    inputs.reserve(node->inputs().size());
    for (const Plan& input : node->inputs()) {
        inputs.push_back(add(input));
    }
    Vertex* vertex = findEqual(*node, inputs);
    if (vertex == nullptr) {
        vertex = create(node, std::move(inputs));
    }
    remember(node, *vertex);
    return vertex;
}

PlanGraph::Vertex* PlanGraph::addApart(const Plan& node, std::vector<Vertex*>& reusable) {
    const auto same = std::ranges::find_if(reusable, [&](Vertex* each) { return planAt(*each)->sameDigest(*node); });
    if (same != reusable.end()) {
        Vertex* taken = *same;
        reusable.erase(same);
        return taken;
    }
    std::vector<Vertex*> inputs;
    inputs.reserve(node->inputs().size());
    for (const Plan& input : node->inputs()) {
        inputs.push_back(addApart(input, reusable));
    }
    return create(node, std::move(inputs));
}

PlanGraph::Vertex* PlanGraph::findEqual(const Node& node, const std::vector<Vertex*>& inputs) {
    // An equal vertex is a parent of every input, so the least used one has the fewest candidates.
    const auto leastUsed = std::ranges::min_element(inputs, {}, &Vertex::useCount);
    const auto position = static_cast<std::size_t>(leastUsed - inputs.begin());
    const Uses& uses = inputs.empty() ? leaves_ : (*leastUsed)->uses_;
    for (auto [entry, end] = uses.equal_range(node.operatorHash()); entry != end; ++entry) {
        Vertex& candidate = *entry->second.parent;
        if (entry->second.position == position && candidate.inputs_ == inputs && planAt(candidate)->sameDigest(node)) {
            return &candidate;
        }
    }
    return nullptr;
}

PlanGraph::Vertex* PlanGraph::create(const Plan& node, std::vector<Vertex*> inputs) {
    Vertex& vertex = vertices_.emplace_back();
    vertex.id_ = vertices_.size() - 1;
    vertex.node_ = node;
    vertex.kind_ = node->kind();
    kinds_.set(static_cast<std::size_t>(node->kind()));
    vertex.inputs_ = std::move(inputs);
    vertex.entries_.resize(vertex.inputs_.size());
    for (std::size_t position = 0; position < vertex.inputs_.size(); ++position) {
        connect(vertex, position, *vertex.inputs_[position]);
    }
    if (vertex.inputs_.empty()) {
        vertex.entries_.push_back(leaves_.emplace(node->operatorHash(), Use{&vertex}));
    }
    return &vertex;
}

void PlanGraph::connect(Vertex& parent, std::size_t position, Vertex& input) {
    parent.inputs_[position] = &input;
    parent.entries_[position] =
        input.uses_.emplace(parent.node_->operatorHash(), Use{&parent, position, parent.edges_.size()});
    parent.edges_.push_back(&input);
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
        inputs.reserve(vertex.inputs_.size());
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
        for (const auto& [hash, use] : vertex.uses_) {
            markStale(*use.parent);
        }
    }
}

PlanGraph::Vertex& PlanGraph::replace(Vertex& old, const Plan& replacement) {
    // The parents let go first: the replacement may contain the old vertex, and must not be taken for one of them.
    const Uses uses = std::exchange(old.uses_, {});
    for (const auto& [hash, use] : uses) {
        use.parent->inputs_[use.position] = nullptr;
        use.parent->edges_[use.edge] = nullptr;
    }
    std::vector<Vertex*> reusable;
    if (sharing_ == Sharing::None) {
        for (Vertex* input : old.inputs_) {
            reusable.push_back(input);
            reusable.insert(reusable.end(), input->inputs_.begin(), input->inputs_.end());
        }
    }
    const std::size_t firstNew = vertices_.size();
    Vertex* successor = sharing_ == Sharing::None ? addApart(replacement, reusable) : add(replacement);
    // As in Flink, an equal subtree that was there before keeps its own spelling.
    for (Vertex& made : vertices_ | std::views::drop(firstNew)) {
        if (!std::ranges::equal(made.inputs_, made.node_->inputs(), {}, &Vertex::node_)) {
            markStale(made);
        }
    }
    for (const auto& [hash, use] : uses) {
        connect(*use.parent, use.position, *successor);
        markStale(*use.parent);
    }
    if (root_ == &old) {
        root_ = successor;
    }
    dropIfUnused(old);
    return *successor;
}

void PlanGraph::dropIfUnused(Vertex& vertex) {
    if (&vertex == root_ || !vertex.uses_.empty()) {
        return;
    }
    forgetAliases(vertex);
    const Vertex dropped = std::exchange(vertex, {});
    vertex.id_ = dropped.id_;
    if (dropped.inputs_.empty()) {
        leaves_.erase(dropped.entries_.front());
    }
    for (std::size_t position = 0; position < dropped.inputs_.size(); ++position) {
        dropped.inputs_[position]->uses_.erase(dropped.entries_[position]);
        dropIfUnused(*dropped.inputs_[position]);
    }
}

std::vector<Path> PlanGraph::pathsTo(const Vertex& vertex) {
    if (vertex.uses_.empty()) {
        return {Path{}};
    }
    std::vector<Path> paths;
    for (const auto& [hash, use] : vertex.uses_) {
        for (Path& path : pathsTo(*use.parent)) {
            paths.emplace_back(std::move(path)).push_back(static_cast<int>(use.position));
        }
    }
    std::ranges::sort(paths);
    return paths;
}

}  // namespace planstep
