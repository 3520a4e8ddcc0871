#pragma once

#include "optimizer/estimates/estimator.h"

namespace planstep {

/// What Flink's `logical` phase charges for a plan: its root's own cost, and its inputs'.
/// A Filter or a Project costs what the Calc made of it would.
Cost logicalCost(const Plan& plan, Estimator& estimator);

/// What Flink charges before that phase, when it orders joins: the rows of all operators together.
double earlyCost(const Plan& plan, Estimator& estimator);

/// Strictly cheaper: by cpu, then by io, then by rows.
bool isCheaperLogically(const Cost& a, const Cost& b);

}  // namespace planstep
