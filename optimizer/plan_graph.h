#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "core/plan/plan_walk.h"
#include "optimizer/heuristic_driver.h"

namespace planstep {

/// A plan as Flink's heuristic planner holds it: equal subtrees are one vertex, and a vertex can be
/// replaced in all its parents. The immutable nodes above a replacement are rebuilt only when asked for.
class PlanGraph {
public:
    class Vertex {
    public:
        /// Free for the driver: the list of rules that all declined here. Reset when anything below changes.
        const Rule* const* settledFor = nullptr;

    private:
        friend class PlanGraph;

        Plan node_;
        /// Whether `node_` still has inputs that were replaced.
        bool isStale_ = false;
        std::vector<Vertex*> inputs_;
        /// The distinct inputs, a replaced one last. This decides the visiting order.
        std::vector<Vertex*> edges_;
        std::vector<Vertex*> parents_;
        /// The objects, equal to `node_`, under which `known_` lists it.
        Plans aliases_;
        /// Scratch space for `visitingOrder`.
        std::size_t visits_ = 0;
    };

    explicit PlanGraph(const Plan& plan) : root_(add(plan)) {}

    Vertex& root() { return *root_; }
    std::size_t verticesMade() const { return vertices_.size(); }

    /// The subtree at a vertex as it now stands.
    const Plan& planAt(Vertex& vertex);

    /// Returns the vertex that takes the old one's place.
    Vertex& replace(Vertex& old, const Plan& replacement);

    /// A depth-first walk covers what lies below `start`; the others always cover the whole graph.
    std::vector<Vertex*> visitingOrder(RuleSet::Walk walk, Vertex& start);

    /// Every place of the vertex in the plan, from left to right.
    static std::vector<Path> pathsTo(const Vertex& vertex);

private:
    Vertex* add(const Plan& node);
    Vertex* findEqual(const Node& node, const std::vector<Vertex*>& inputs);
    void remember(const Plan& node, Vertex& vertex);
    void forgetAliases(Vertex& vertex);
    void dropIfUnused(Vertex& vertex);
    static void markStale(Vertex& vertex);
    static void listDepthFirst(Vertex& vertex, std::vector<Vertex*>& order);

    std::deque<Vertex> vertices_;
    std::vector<Vertex*> leaves_;
    std::unordered_map<const Node*, Vertex*> known_;
    Vertex* root_;
};

}  // namespace planstep
