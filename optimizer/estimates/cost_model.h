#pragma once

#include <compare>
#include <string_view>
#include <vector>

#include "optimizer/estimates/estimator.h"

namespace planstep {

/// The cost of a physical node without its inputs. Nothing is known of a logical one, which costs 0.
Cost ownCost(const Plan& plan, Estimator& estimator);

/// A formula for each part of a physical node's own cost that is not zero.
std::vector<Formula> explainOwnCost(const Plan& plan, Estimator& estimator);

/// The cost of a physical plan: its root's own, and its inputs'.
Cost totalCost(const Plan& plan, Estimator& estimator);

Cost operator+(const Cost& a, const Cost& b);

struct CostComparison {
    std::partial_ordering order = std::partial_ordering::equivalent;
    /// `cpu`, `memory, network and io`, `rows`, or `order` on a tie.
    std::string_view decidedBy;
    /// The two numbers that were compared last.
    double first = 0;
    double second = 0;
};

/// Flink's order of costs: any saving of cpu, however small, outweighs all else.
CostComparison compareCosts(const Cost& a, const Cost& b);

}  // namespace planstep
