#pragma once

#include <cstddef>

#include <unordered_set>
#include "optimizer/planning_context.h"

namespace planstep {

/// Keeps a trace from filling the memory. Each step has a new copy of every node above its change, so the trace of
/// a deep, wide plan grows with the cube of its size. Once the budget is spent, planning goes on unrecorded, and
/// what remains of each phase becomes one step.
class TraceBudget {
public:
    /// Only for a context that has a recorder.
    TraceBudget(PlanningContext& context, std::size_t bytes)
        : context_(context), recorder_(*context.recorder), bytes_(bytes) {}

    /// For each node that is recorded, as if it stayed in memory. It may take the recorder from the context; a step
    /// under way is still finished.
    void charge(const Node& node);

    /// Brings the trace up to `plan`, if steps were left out.
    void endPhase(const Plan& plan);

private:
    PlanningContext& context_;
    Recorder& recorder_;
    std::size_t bytes_;
    std::size_t spent_ = 0;
    /// Copies share these.
    std::unordered_set<const Fields*> fieldLists_;
    bool hasTold_ = false;
};

}  // namespace planstep
