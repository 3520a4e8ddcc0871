#include "optimizer/optimize.h"

#include <algorithm>

#include "optimizer/estimates/cost_model.h"
#include "optimizer/replay.h"
#include "optimizer/trace_budget.h"

namespace planstep {
namespace {

Plan runPhase(const Phase& phase, Plan plan, PlanningContext& context) {
    for (const auto& part : phase.parts) {
        throwIfStopped(context.stop);
        const auto* ruleSet = std::get_if<RuleSet>(&part);
        plan = ruleSet != nullptr ? applyRules(plan, *ruleSet, context) : std::get<Pass>(part).run(plan, context);
    }
    return plan;
}

Plan runPhases(Plan plan, PlanningContext& context) {
    for (const Phase& phase : phasesFor(context.options)) {
        plan = runPhase(phase, plan, context);
    }
    return plan;
}

void annotate(const Plan& plan, trace::Node& node, Estimator& estimator) {
    node.rows = estimator.explainRows(plan);
    if (plan->convention() == Convention::Physical) {
        node.ownCost = explainOwnCost(plan, estimator);
        node.totalCost = totalCost(plan, estimator);
    }
}

/// Records the plan as written. If a table's statistics cannot be had, the trace still gets that
/// plan, without estimates.
void recordFirstPlan(const Plan& query, Recorder& recorder) {
    try {
        recorder.trace().firstPlan = recorder.idOf(query);
    } catch (const Error&) {
        recorder.setAnnotator(nullptr);
        recorder.trace().firstPlan = recorder.idOf(query);
        throw;
    }
}

Plan recordPhases(Plan plan, PlanningContext& context, std::size_t traceBytes) {
    Recorder& recorder = *context.recorder;
    TraceBudget budget(context, traceBytes);
    recorder.setAnnotator([&](const Plan& each, trace::Node& node) {
        annotate(each, node, context.estimator);
        budget.charge(node);
    });
    recordFirstPlan(plan, recorder);
    for (const Phase& phase : phasesFor(context.options)) {
        recorder.trace().phases.emplace_back(phase.name);
        plan = runPhase(phase, plan, context);
        budget.endPhase(plan);
    }
    recorder.trace().finalPlan = recorder.idOf(plan);
    return plan;
}

}  // namespace

Optimized optimize(const Plan& query, const PlanningEnvironment& environment, Tracing tracing) {
    Estimator estimator(environment.statistics, environment.options);
    Recorder recorder;
    PlanningContext context{.options = environment.options,
                            .evaluator = *environment.evaluator,
                            .estimator = estimator,
                            .recorder = tracing == Tracing::On ? &recorder : nullptr,
                            .stop = environment.stop};
    Optimized result;
    try {
        result.plan =
            tracing == Tracing::On ? recordPhases(query, context, environment.traceBytes) : runPhases(query, context);
    } catch (const Error& error) {
        result.failure = error;
    } catch (const std::logic_error& fault) {
        result.failure = Error(std::string("a fault in planstep's optimizer: ") + fault.what());
    }
    result.notices = std::move(context.notices);

    if (tracing == Tracing::On) {
        trace::Trace& trace = recorder.trace();
        trace.streaming = environment.options.mode == RuntimeMode::Streaming;
        trace.failure = result.failure ? result.failure->what() : "";
        trace.notices = result.notices;
        describeRules(trace);
        result.recording = recorder.finish();
    }
    return result;
}

}  // namespace planstep
