#pragma once

#include <bitset>
#include <deque>
#include <map>
#include <unordered_map>
#include <vector>

#include <cstdint>
#include "core/plan/plan_walk.h"

namespace planstep {

/// A plan as Flink's heuristic planner holds it: equal subtrees are one vertex, and a vertex can be
/// replaced in all its parents. The immutable nodes above a replacement are rebuilt only when asked for,
/// and no change searches a list, since a union has any number of inputs and a scan any number of parents.
class PlanGraph {
public:
    class Vertex;

private:
    /// One place in which a vertex is an input.
    struct Use {
        Vertex* parent = nullptr;
        /// In the parent's inputs, and in its edges.
        std::size_t position = 0;
        std::size_t edge = 0;
    };
    /// By the hash of the parent's operator, which finds an equal parent among many.
    using Uses = std::multimap<std::size_t, Use>;

public:
    class Vertex {
    public:
        /// Counts from 0, in the order of their making.
        std::size_t id() const { return id_; }
        NodeKind kind() const { return kind_; }
        const std::vector<Vertex*>& inputs() const { return inputs_; }
        /// The inputs in visiting order. A replaced one leaves a null behind, and its successor is appended.
        const std::vector<Vertex*>& edges() const { return edges_; }
        /// The number of edges that lead here.
        std::size_t useCount() const { return uses_.size(); }
        bool isDropped() const { return node_ == nullptr; }

    private:
        friend class PlanGraph;

        std::size_t id_ = 0;
        Plan node_;
        NodeKind kind_{};
        /// Whether `node_` still has inputs that were replaced.
        bool isStale_ = false;
        std::vector<Vertex*> inputs_;
        std::vector<Vertex*> edges_;
        Uses uses_;
        /// Where each input lists this vertex; for a leaf, where `leaves_` does.
        std::vector<Uses::iterator> entries_;
        /// The objects, equal to `node_`, under which `known_` lists it.
        Plans aliases_;
    };

    enum class Sharing : std::uint8_t { EqualSubtrees, None };

    explicit PlanGraph(const Plan& plan, Sharing sharing = Sharing::EqualSubtrees);

    Sharing sharing() const { return sharing_; }

    Vertex& root() { return *root_; }
    std::size_t verticesMade() const { return vertices_.size(); }
    /// Whether any of the vertices made is of that kind.
    bool hasHeld(NodeKind kind) const { return kinds_.test(static_cast<std::size_t>(kind)); }

    /// The subtree at a vertex as it now stands.
    const Plan& planAt(Vertex& vertex);

    /// Returns the vertex that takes the old one's place.
    Vertex& replace(Vertex& old, const Plan& replacement);

    /// Every place of the vertex in the plan, from left to right.
    static std::vector<Path> pathsTo(const Vertex& vertex);

private:
    Vertex* add(const Plan& node);
    /// Makes a vertex for each node, but for a subtree that one of `reusable` has.
    Vertex* addApart(const Plan& node, std::vector<Vertex*>& reusable);
    Vertex* findEqual(const Node& node, const std::vector<Vertex*>& inputs);
    Vertex* create(const Plan& node, std::vector<Vertex*> inputs);
    static void connect(Vertex& parent, std::size_t position, Vertex& input);
    void remember(const Plan& node, Vertex& vertex);
    void forgetAliases(Vertex& vertex);
    void dropIfUnused(Vertex& vertex);
    static void markStale(Vertex& vertex);

    std::deque<Vertex> vertices_;
    /// As if each leaf had one and the same input.
    Uses leaves_;
    std::unordered_map<const Node*, Vertex*> known_;
    std::bitset<64> kinds_;
    Sharing sharing_;
    Vertex* root_ = nullptr;
};

}  // namespace planstep
