#pragma once

#include <optional>

#include "app/services/query.h"

namespace planstep {

struct ReorderedPlan {
    Plan plan;
    trace::Notice notice;
};

/// A plan to run in place of `plan`, which is the query's final one, if the written order of its joins makes a huge
/// cross join that join reorder avoids.
std::optional<ReorderedPlan> reorderedForRun(const Query& query, const Plan& plan, const JobToken& stop);

}  // namespace planstep
