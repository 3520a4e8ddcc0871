#pragma once

#include <optional>
#include <vector>

#include "core/types/job_token.h"
#include "optimizer/join_order/join_graph.h"

/// The searches order a graph's inputs, or at least the inner ones. They return the trees that they kept; the last is
/// their answer.
namespace planstep {

/// A way to join some inputs that a cheaper one beat.
struct LostOrder {
    /// Without its plan.
    JoinTree tree;
    /// If not, its two halves alone cost more than the winner, and `tree.cost` is theirs.
    bool isEstimated = true;
};

/// The cheapest tree for each linked subset of the inputs, by increasing size, and of the largest subsets the
/// cheapest last. Nothing if there are too many subsets to go through.
/// `lost`, unless it is null, gets the few next cheapest of each subset.
std::optional<std::vector<JoinTree>> searchAllSubsets(const JoinGraph& graph, std::vector<LostOrder>* lost,
                                                      const JobToken& stop);

/// Flink's search for many inputs: a tree from each first input, grown by one input at a time. Nothing if there are
/// too many inputs even for that.
std::optional<std::vector<JoinTree>> searchStepwise(const JoinGraph& graph, const JobToken& stop);

/// Joins the two linked trees whose join looks smallest, again and again, until one tree is left.
std::vector<JoinTree> searchGreedily(const JoinGraph& graph, const JobToken& stop);

}  // namespace planstep
