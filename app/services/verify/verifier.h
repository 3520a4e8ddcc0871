#pragma once

#include <functional>
#include <stop_token>

#include "app/services/query.h"
#include "core/trace/verification.h"

namespace planstep {

struct VerifyOptions {
    std::size_t generatedDatasets = 100;
    std::stop_token stop;
    /// Called with the share of the work that is done.
    std::function<void(double)> onProgress;
};

/// Runs the plan before and after each step of `recording`, physical alternatives included, on the
/// user's tables and on generated ones, and compares the rows as multisets.
Verification verifySteps(const Query& query, const Recording& recording, const VerifyOptions& options = {});

}  // namespace planstep
