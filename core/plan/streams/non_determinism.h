#pragma once

#include <vector>

#include "core/plan/streams/changes.h"

namespace planstep {

/// A place where the row that retracts another may differ from it, and so miss it.
struct NonDeterministicUpdate : Cause {
    /// It is a lookup join, which can keep what it found.
    bool isResolvable = false;
};

/// For a plan whose changelog modes are inferred.
std::vector<NonDeterministicUpdate> nonDeterministicUpdates(const Plan& root);

}  // namespace planstep
