#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <optional>
#include "core/plan/operators/operators.h"
#include "optimizer/estimates/estimator.h"

namespace planstep {

/// Some of a MultiJoin's inputs, joined in one particular order.
struct JoinTree {
    Plan plan;
    /// Positions among the MultiJoin's inputs, from left to right.
    std::vector<int> inputs;
    /// For people: `(a ⋈ b) ⋈ c`.
    std::string text;
    double rows = 0;
    /// The rows of all its joins together, which is what Flink charges for a logical join.
    double cost = 0;
};

/// The `text` of their join.
std::string joinText(const JoinTree& left, const JoinTree& right, std::string_view sign = "⋈");

/// Whether `conjunct` is `=` between two bare columns of one type, and so is transitive.
bool equatesLikeColumns(const Expr& conjunct);

/// A MultiJoin as inputs and the conjuncts that link them, from which a search builds join trees.
/// All conditions here read the MultiJoin's columns.
class JoinGraph {
public:
    struct Link {
        Expr conjunct;
        /// The inputs that it reads, ascending.
        std::vector<int> inputs;
    };

    JoinGraph(const NodeOf<MultiJoin>& multiJoin, Estimator& estimator);

    int width() const { return multiJoin_.width(); }
    /// The conjuncts that read several inputs.
    const std::vector<Link>& links() const { return links_; }
    int inputCount() const { return static_cast<int>(names_.size()); }
    /// The condition on which the input is left-joined; a null handle for the others.
    const Expr& outerCondition(int input) const { return multiJoin_.outerConditions[input]; }
    /// The inputs that a condition reads, ascending.
    std::vector<int> inputsRead(const Expr& condition) const;
    /// The number of distinct values in those columns of `input` that the conjuncts read, if it is known.
    std::optional<double> distinctKeys(int input, const Exprs& conjuncts) const;

    /// The inputs that are not left-joined, and so can be joined in any order.
    std::vector<int> innerInputs() const;
    /// `a, b, c`, in the MultiJoin's order.
    std::string namesOfInputs(const JoinTree& tree) const;

    JoinTree leaf(int input) const;
    /// The links that can be tested once the trees are joined, and not before.
    Exprs conjunctsBetween(const JoinTree& left, const JoinTree& right) const;
    JoinTree join(const JoinTree& left, const JoinTree& right, const Exprs& conjuncts,
                  JoinType type = JoinType::Inner) const;
    /// A LEFT or RIGHT join, whose padded side began as `input`, under a Filter of the links between the sides.
    JoinTree outerJoin(const JoinTree& left, const JoinTree& right, int input, JoinType type) const;

    /// For comparing trees of different inputs.
    double costWithInputs(const JoinTree& tree) const;

    /// Adds the inputs that `tree` lacks: first by LEFT joins, then by inner joins, and last by cross joins.
    JoinTree withRemainingInputs(JoinTree tree) const;
    /// A tree of all inputs as a plan with the MultiJoin's rows and columns.
    Plan finish(const JoinTree& tree) const;

private:
    int inputOf(int column) const;
    /// `expr` over the fields `first` and `rest`, which are the columns of the inputs `order`.
    Expr relocated(const Expr& expr, const std::vector<int>& order, const Fields& first, const Fields& rest = {}) const;
    std::vector<int> firstColumnsIn(const std::vector<int>& order) const;
    int nextInput(const JoinTree& tree) const;

    const NodeOf<MultiJoin>& multiJoin_;
    Estimator& estimator_;
    std::vector<int> firstColumns_;
    std::vector<std::string> names_;
    std::vector<Link> links_;
    /// For each input, positions in `links_`.
    std::vector<std::vector<int>> linksOfInput_;
    /// The conjuncts that read one input or none.
    Exprs filters_;
};

}  // namespace planstep
