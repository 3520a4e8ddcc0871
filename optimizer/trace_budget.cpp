#include "optimizer/trace_budget.h"

#include <utility>

namespace planstep {

void TraceBudget::charge(const Node& node) {
    constexpr std::size_t bytesOfAnyNode = 600;
    const bool hasNewFields = fieldLists_.insert(&node.fields()).second;
    spent_ += bytesOfAnyNode + (node.inputs().size() * (sizeof(trace::NodeId) + sizeof(Plan))) +
              (node.fields().size() * (sizeof(Expr) + sizeof(std::string) + (hasNewFields ? sizeof(Field) : 0)));
    if (spent_ > bytes_) {
        context_.recorder = nullptr;
    }
}

void TraceBudget::endPhase(const Plan& plan) {
    if (context_.recorder != nullptr) {
        return;
    }
    const trace::Trace& trace = recorder_.trace();
    const trace::NodeId reached = trace.steps.empty() ? trace.firstPlan : trace.steps.back().after;
    if (recorder_.idOf(plan) == reached) {
        return;
    }
    if (!std::exchange(hasTold_, true)) {
        context_.notices.push_back(
            {{"The trace reached its limit of %1 after step %2. The plan is complete, but from there on each phase "
              "is a single step, and why-not cannot see inside it.",
              {arg::text(formatBytes(static_cast<double>(bytes_))), arg::count(trace.steps.size())}}});
    }
    trace::Step& step =
        recorder_.addStep(trace::StepKind::Rewrite, "UnrecordedSteps", plan, plan,
                          {"All that remained of this phase, for which the trace had no room."}, Notes(plan));
    step.before = reached;
    step.matched = {Path{}};
    step.produced = {Path{}};
}

}  // namespace planstep
