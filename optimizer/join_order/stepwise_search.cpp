#include <algorithm>
#include <cmath>
#include <memory>
#include <tuple>

#include <map>
#include "core/plan/expr/expr_builders.h"
#include "core/plan/plan_builders.h"
#include "core/types/error.h"
#include "optimizer/join_order/join_search.h"

namespace planstep {
namespace {

/// The work grows with the fourth power of the inputs.
constexpr int mostStepwiseInputs = 24;

/// Estimates that are closer than this count as equal.
constexpr double tolerance = 1e-5;

/// A join tree that remembers its halves, so that an input can still be put in below.
struct Branch {
    JoinTree tree;
    std::shared_ptr<const Branch> left;
    std::shared_ptr<const Branch> right;
    /// Of an inner join.
    Exprs conjuncts;
    /// The input whose outer join this is.
    std::optional<int> padded;
    /// The columns of the tree and all its subtrees together. It decides where the rows do not.
    int columns = 0;

    bool has(int input) const { return std::ranges::find(tree.inputs, input) != tree.inputs.end(); }
};
using BranchPtr = std::shared_ptr<const Branch>;

/// How closely a conjunct ties its inputs together. 0 if it is no comparison.
int weightOf(const Expr& conjunct, const JoinGraph& graph) {
    if (!isComparison(conjunct.op()) && !conjunct.is(Op::IsNotDistinctFrom) && !conjunct.is(Op::IsDistinctFrom)) {
        return 0;
    }
    if (graph.inputsRead(conjunct).size() > 2 || graph.inputsRead(conjunct.operand(0)).size() != 1) {
        return 1;
    }
    return conjunct.is(Op::Equals) ? 3 : 2;
}

class StepwiseSearch {
public:
    StepwiseSearch(const JoinGraph& graph, const JobToken& stop)
        : graph_(graph), stop_(stop), weights_(graph.inputCount(), std::vector(graph.inputCount(), 0)) {
        for (const JoinGraph::Link& link : graph.links()) {
            weigh(link.conjunct);
        }
        for (int input = 0; input < graph.inputCount(); ++input) {
            std::ranges::for_each(conjunctsOf(graph.outerCondition(input)), [&](const Expr& each) { weigh(each); });
            JoinTree leaf = graph.leaf(input);
            const int columns = leaf.plan->width();
            leaves_.push_back(std::make_shared<const Branch>(Branch{.tree = std::move(leaf), .columns = columns}));
        }
    }

    std::vector<JoinTree> run() {
        std::vector<JoinTree> trees;
        for (const int first : graph_.innerInputs()) {
            BranchPtr branch = leaves_[first];
            while (std::ssize(branch->tree.inputs) < graph_.inputCount()) {
                throwIfStopped(stop_);
                branch = add(branch, nextInput(*branch));
            }
            trees.push_back(branch->tree);
        }
        // The Project that restores the order of the columns counts too.
        const auto cheapest = std::ranges::min_element(trees, {}, [](const JoinTree& tree) {
            return tree.cost + (std::ranges::is_sorted(tree.inputs) ? 0 : tree.rows);
        });
        std::rotate(cheapest, cheapest + 1, trees.end());
        return trees;
    }

private:
    void weigh(const Expr& conjunct) {
        const std::vector<int> inputs = graph_.inputsRead(conjunct);
        const int weight = weightOf(conjunct, graph_);
        for (const int one : inputs) {
            for (const int other : inputs) {
                weights_[one][other] = std::max(weights_[one][other], weight);
            }
        }
    }

    /// The one most closely tied to the tree; of those, the one with the most distinct keys, or else the last.
    int nextInput(const Branch& branch) const {
        int best = 0;
        int bestWeight = -1;
        std::optional<double> bestKeys;
        for (int input = 0; input < graph_.inputCount(); ++input) {
            const auto isAtHand = [&](int read) { return read == input || branch.has(read); };
            if (branch.has(input) || !std::ranges::all_of(graph_.inputsRead(graph_.outerCondition(input)), isAtHand)) {
                continue;
            }
            int weight = 0;
            for (const int joined : branch.tree.inputs) {
                weight = std::max(weight, weights_[input][joined]);
            }
            if (weight < bestWeight) {
                continue;
            }
            const Expr& outer = graph_.outerCondition(input);
            const std::optional<double> keys = graph_.distinctKeys(
                input, outer ? conjunctsOf(outer) : graph_.conjunctsBetween(branch.tree, leaves_[input]->tree));
            if (weight > bestWeight || !bestKeys || keys > bestKeys) {
                std::tie(best, bestWeight, bestKeys) = std::tuple(input, weight, keys);
            }
        }
        return best;
    }

    /// Joins the input on top, or further down where that costs less.
    BranchPtr add(const BranchPtr& branch, int input) {
        BranchPtr& known = additions_[{branch.get(), input}];
        if (!known) {
            known = cheaperAddition(branch, input);
        }
        return known;
    }

    BranchPtr cheaperAddition(const BranchPtr& branch, int input) {
        const std::optional<int> padded = graph_.outerCondition(input) ? std::optional(input) : std::nullopt;
        BranchPtr onTop = join(branch, leaves_[input], {}, padded);
        BranchPtr below = addBelow(*branch, input);
        if (!below) {
            return onTop;
        }
        const double saving = onTop->tree.cost - below->tree.cost;
        return (std::abs(saving) < tolerance ? below->columns < onTop->columns : saving > 0) ? below : onTop;
    }

    /// Null unless one half has all that the input is tied to, and is not padded with NULLs.
    BranchPtr addBelow(const Branch& branch, int input) {
        const std::vector<int> readByOuter = graph_.inputsRead(graph_.outerCondition(input));
        const auto takesIt = [&](const BranchPtr& half) {
            return half && !(branch.padded && half->has(*branch.padded)) &&
                   std::ranges::all_of(branch.tree.inputs, [&](int other) {
                       return half->has(other) ||
                              (weights_[input][other] == 0 && !std::ranges::binary_search(readByOuter, other));
                   });
        };
        if (takesIt(branch.left)) {
            return join(add(branch.left, input), branch.right, branch.conjuncts, branch.padded);
        }
        return takesIt(branch.right) ? join(branch.left, add(branch.right, input), branch.conjuncts, branch.padded)
                                     : nullptr;
    }

    /// `conjuncts` are those that the join had before an input was put in below. The larger side goes on the left.
    BranchPtr join(BranchPtr left, BranchPtr right, Exprs conjuncts, std::optional<int> padded) {
        const double excess = right->tree.rows - left->tree.rows;
        if (excess > 0 || (excess > -tolerance && left->columns < right->columns)) {
            std::swap(left, right);
        }
        for (const Expr& conjunct : graph_.conjunctsBetween(left->tree, right->tree)) {
            if (std::ranges::find(conjuncts, conjunct) == conjuncts.end()) {
                conjuncts.push_back(conjunct);
            }
        }
        BranchPtr& known = joins_[{left.get(), right.get()}];
        if (known) {
            return known;
        }
        JoinTree tree = padded ? graph_.outerJoin(left->tree, right->tree, *padded,
                                                  left->has(*padded) ? JoinType::Right : JoinType::Left)
                               : graph_.join(left->tree, right->tree, conjuncts);
        const int columns = tree.plan->width() + left->columns + right->columns;
        known = std::make_shared<const Branch>(
            Branch{std::move(tree), std::move(left), std::move(right), std::move(conjuncts), padded, columns});
        return known;
    }

    const JoinGraph& graph_;
    const JobToken& stop_;
    /// For each pair of inputs, that of their strongest link.
    std::vector<std::vector<int>> weights_;
    std::vector<BranchPtr> leaves_;
    /// The trees from different first inputs have most of their branches in common.
    std::map<std::pair<const Branch*, const Branch*>, BranchPtr> joins_;
    std::map<std::pair<const Branch*, int>, BranchPtr> additions_;
};

}  // namespace

std::optional<std::vector<JoinTree>> searchStepwise(const JoinGraph& graph, const JobToken& stop) {
    if (graph.inputCount() > mostStepwiseInputs) {
        return std::nullopt;
    }
    return StepwiseSearch(graph, stop).run();
}

}  // namespace planstep
