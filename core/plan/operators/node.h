#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include <optional>
#include "core/plan/expr/expr.h"
#include "core/plan/operators/changelog_mode.h"

namespace planstep {

/// In the order of `Operators`, in operators.h.
enum class NodeKind : std::uint8_t {
    Scan,
    Values,
    Filter,
    Project,
    Calc,
    Join,
    MultiJoin,
    Correlate,
    Snapshot,
    Aggregate,
    Expand,
    Window,
    Sort,
    SetOperation,
    TableFunction,
    Spool,
    Recursion,
    WorkTable,
    Sink,
    StatementSet,
    Rank,
    WatermarkAssigner,
    WindowTableFunction,
    GroupWindowAggregate,
    // Only in plans from Flink:
    Opaque,
    // Only in physical plans:
    Exchange,
    HashJoin,
    SortMergeJoin,
    NestedLoopJoin,
    LookupJoin,
    PhysicalAggregate,
    Limit,
    // Only in physical plans of streams:
    StreamingJoin,
    IntervalJoin,
    TemporalJoin,
    WindowJoin,
    GroupAggregate,
    WindowAggregate,
    Deduplicate,
    ChangelogNormalize,
    DropUpdateBefore,
    MiniBatchAssigner,
};

/// Many operators serve in both kinds of plan, under different names.
enum class Convention : std::uint8_t { Logical, Physical };

using Plans = std::vector<Plan>;

template <class Operator>
class NodeOf;
struct Join;
struct NodeText;
struct Summary;
struct Table;
struct Uniqueness;

/// An operator over its inputs. Immutable, so plans share subtrees.
class Node : public std::enable_shared_from_this<Node> {
public:
    Node(const Node&) = delete;
    Node& operator=(const Node&) = delete;
    virtual ~Node() = default;

    NodeKind kind() const { return kind_; }
    Convention convention() const { return convention_; }
    /// Whether it is a physical operator of a streaming plan.
    bool streams() const { return changelog_.has_value(); }
    /// What it sends to its reader. Empty unless it streams, and until that has been inferred.
    ChangelogMode changelog() const { return changelog_.value_or(ChangelogMode()); }
    const Fields& fields() const { return *fields_; }
    int width() const { return static_cast<int>(fields_->size()); }

    const Plans& inputs() const { return inputs_; }
    const Plan& input() const { return inputs_.front(); }
    const Plan& left() const { return inputs_.front(); }
    const Plan& right() const { return inputs_.back(); }
    Plan self() const { return shared_from_this(); }

    /// Null if it is another operator.
    template <class Operator>
    const NodeOf<Operator>* as() const {
        return kind_ == Operator::nodeKind ? static_cast<const NodeOf<Operator>*>(this) : nullptr;
    }
    /// For where the operator is known, as under a rule's pattern.
    template <class Operator>
    const NodeOf<Operator>& to() const {
        requireKind(Operator::nodeKind);
        return static_cast<const NodeOf<Operator>&>(*this);
    }

    /// The same operator over other inputs, with its fields derived again.
    virtual Plan withInputs(Plans inputs, Convention convention, std::optional<ChangelogMode> changelog) const = 0;
    Plan withInputs(Plans inputs) const { return withInputs(std::move(inputs), convention_, changelog_); }
    /// The same as a physical operator that streams.
    Plan streaming(Plans inputs, ChangelogMode changelog = {}) const {
        return withInputs(std::move(inputs), Convention::Physical, changelog);
    }

    /// The operator's expressions over its inputs' columns.
    /// The rewriting one returns the node itself if no expression changed.
    virtual Exprs expressions() const = 0;
    virtual Plan withExpressions(const std::function<Expr(const Expr&)>& rewriter) const = 0;

    /// Null if it has none. `joinOf` and `tableOf` are the shorter ways to ask.
    virtual const Join* joinComputed() const = 0;
    virtual const std::shared_ptr<const Table>* tableUsed() const = 0;

    /// What its operator declares; see operator.h.
    virtual NodeText notation() const = 0;
    virtual Summary summary(const Fields& input) const = 0;
    virtual Uniqueness uniqueness() const = 0;

    /// The digest: equal operators over equal inputs, whatever their columns are called.
    std::size_t digestHash() const { return hash_; }
    bool sameDigest(const Node& other) const;
    /// The part of the digest's hash that stays the same over other inputs.
    std::size_t operatorHash() const { return operatorHash_; }

protected:
    Node(NodeKind kind, Convention convention, std::optional<ChangelogMode> changelog, Fields fields, Plans&& inputs,
         std::size_t operatorHash);
    /// Shares the fields of `original`.
    Node(const Node& original, Plans&& inputs, Convention convention, std::optional<ChangelogMode> changelog);

    /// Whether these have the very fields of its own inputs, so that it would derive its own again.
    bool fitsUnchanged(const Plans& inputs) const;

    const std::optional<ChangelogMode>& changelogIfStreams() const { return changelog_; }

private:
    virtual bool sameOperator(const Node& other) const = 0;
    void requireKind(NodeKind kind) const;
    std::size_t deriveHash() const;

    NodeKind kind_;
    Convention convention_;
    std::optional<ChangelogMode> changelog_;
    /// A trace holds a copy of each node above each change, and the fields are most of a node.
    std::shared_ptr<const Fields> fields_;
    Plans inputs_;
    std::size_t operatorHash_;
    std::size_t hash_;
};

/// A node together with its operator's members. An operator is a plain struct, as operator.h describes.
template <class Operator>
class NodeOf final : public Node, public Operator {
public:
    NodeOf(Operator op, Plans inputs, Convention convention, std::optional<ChangelogMode> changelog);
    /// For inputs that it fits unchanged.
    NodeOf(const NodeOf& original, Plans inputs, Convention convention, std::optional<ChangelogMode> changelog);

    /// The operator alone, to copy and alter.
    const Operator& op() const { return *this; }

    using Node::withInputs;
    Plan withInputs(Plans inputs, Convention convention, std::optional<ChangelogMode> changelog) const override;
    /// This node with its operator altered.
    Plan with(Operator op) const;
    Exprs expressions() const override;
    Plan withExpressions(const std::function<Expr(const Expr&)>& rewriter) const override;
    const Join* joinComputed() const override;
    const std::shared_ptr<const Table>* tableUsed() const override;
    NodeText notation() const override;
    Summary summary(const Fields& input) const override;
    Uniqueness uniqueness() const override;

private:
    bool sameOperator(const Node& other) const override;
};

/// Defined in each operator's source file.
template <class Operator>
Plan makeNode(Operator op, Plans inputs, Convention convention = Convention::Logical,
              std::optional<ChangelogMode> changelog = std::nullopt);

template <class Operator>
Plan makePhysical(Operator op, Plans inputs) {
    return makeNode(std::move(op), std::move(inputs), Convention::Physical);
}

template <class Operator>
Plan makeStreaming(Operator op, Plans inputs, ChangelogMode changelog = {}) {
    return makeNode(std::move(op), std::move(inputs), Convention::Physical, changelog);
}

/// For containers in which equal subtrees are one key.
struct DigestHash {
    std::size_t operator()(const Plan& plan) const { return plan->digestHash(); }
};
struct DigestEqual {
    bool operator()(const Plan& a, const Plan& b) const { return a->sameDigest(*b); }
};

}  // namespace planstep
