#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

#include "core/plan/notation/plan_text.h"
#include "core/trace/cost.h"

namespace planstep::trace {

/// A position in `Trace::nodes`, and the number that the user sees.
using NodeId = int;

/// Bytes of one of `Trace::scripts`.
struct Place {
    int script = 0;
    std::size_t begin = 0;
    std::size_t end = 0;

    bool operator==(const Place&) const = default;
};

/// A column as an expression reads it.
struct ColumnRef {
    int index = 0;
    /// Its origin or name: `t2.score`.
    std::string label;
    /// At a join, whether it comes from the right input.
    bool fromRight = false;

    bool operator==(const ColumnRef&) const = default;
};

struct Expression {
    /// `=($0, $3)`.
    std::string digest;
    /// `t1.id $0 = t2.id $3`.
    std::string readable;
    /// In order of first use.
    std::vector<ColumnRef> columns;
    /// Whether it is `=` between two bare columns.
    bool equatesColumns = false;
    /// The SQL that it stems from.
    std::optional<Place> place;

    bool operator==(const Expression&) const = default;
};

struct Column {
    std::string name;
    std::string type;
    /// `t2.score`; empty when it is computed.
    std::string origin;

    bool operator==(const Column&) const = default;
};

/// A plan node as people read it.
struct Node {
    NodeText notation;
    /// For people: `Inner join`, `Scan t1`.
    std::string title;
    /// The table that it reads or writes, if any.
    std::string table;
    std::vector<Expression> conjuncts;
    /// Its other attributes, as short lines for people: `build right`, `t1.id $0, t1.tid $1 + 1`.
    std::vector<std::string> details;
    /// The kinds of change that it sends, once Flink has inferred them: `I,UA,D`.
    std::string changelog;
    std::vector<Column> columns;
    std::vector<NodeId> inputs;
    /// The plans of the subqueries in its expressions.
    std::vector<NodeId> subqueries;
    std::optional<Formula> rows;
    /// Of a physical node: a formula for each part of its own cost that is not zero, and the cost with its inputs.
    std::vector<Formula> ownCost;
    std::optional<Cost> totalCost;

    bool operator==(const Node&) const = default;
};

/// The plan nodes of a trace, each once, with inputs before their parents. Most are copies above some change that
/// nobody will look at, so a node is described only when it is first asked for, and in a long trace such a copy is
/// only made then. Any thread may ask.
class Nodes {
public:
    struct Links {
        std::vector<NodeId> inputs;
        /// The plans of the subqueries in its expressions.
        std::vector<NodeId> subqueries;
    };
    /// Gives all but the links. Many nodes share one.
    using Describer = std::shared_ptr<const std::function<Node(const Plan&)>>;

    NodeId add(Plan plan, Links links, Describer describer);
    /// For a node whose text is given. Without a `plan`, it becomes an `Opaque` over its inputs.
    NodeId add(Node described, Plan plan = nullptr);

    /// Lets go of a node that differs from `model` only in its inputs. Not once another thread may ask.
    void release(NodeId id, NodeId model);

    std::size_t size() const { return entries_.size(); }
    bool empty() const { return entries_.empty(); }
    auto ids() const { return std::views::iota(0, static_cast<NodeId>(entries_.size())); }

    const Node& operator[](NodeId id) const;
    /// The same, without keeping it: for going through a whole trace.
    Node describe(NodeId id) const;

    /// These describe nothing.
    const Plan& plan(NodeId id) const;
    /// The same, without keeping it: for going through a whole trace.
    Plan passingPlan(NodeId id) const;
    bool isDescriptionGiven(NodeId id) const;
    const Links& links(NodeId id) const;
    std::string table(NodeId id) const;
    NodeText notation(NodeId id) const;

    /// By their descriptions.
    bool operator==(const Nodes& other) const;

private:
    struct Entry;

    Plan rebuilt(const Entry& entry, const std::function<Plan(NodeId)>& planOf) const;

    std::vector<std::shared_ptr<Entry>> entries_;
};

}  // namespace planstep::trace
