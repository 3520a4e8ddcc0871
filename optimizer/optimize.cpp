#include "optimizer/optimize.h"

#include <algorithm>

#include "optimizer/estimates/cost_model.h"
#include "optimizer/replay.h"

namespace planstep {
namespace {

Plan runPhases(Plan plan, PlanningContext& context) {
    for (const Phase& phase : phasesFor(context.options)) {
        if (context.recorder != nullptr) {
            context.recorder->trace().phases.emplace_back(phase.name);
        }
        for (const auto& part : phase.parts) {
            throwIfStopped(context.stop);
            const auto* ruleSet = std::get_if<RuleSet>(&part);
            plan = ruleSet != nullptr ? applyRules(plan, *ruleSet, context) : std::get<Pass>(part).run(plan, context);
        }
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
void recordFirstPlan(const Plan& query, Recorder& recorder, Estimator& estimator) {
    recorder.setAnnotator([&estimator](const Plan& plan, trace::Node& node) { annotate(plan, node, estimator); });
    try {
        recorder.trace().firstPlan = recorder.idOf(query);
    } catch (const Error&) {
        recorder.setAnnotator(nullptr);
        recorder.trace().firstPlan = recorder.idOf(query);
        throw;
    }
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
        if (tracing == Tracing::On) {
            recordFirstPlan(query, recorder, estimator);
        }
        result.plan = runPhases(query, context);
    } catch (const Error& error) {
        result.failure = error;
    } catch (const std::logic_error& fault) {
        result.failure = Error(std::string("a fault in planstep's optimizer: ") + fault.what());
    }
    result.notices = std::move(context.notices);

    if (tracing == Tracing::On) {
        trace::Trace& trace = recorder.trace();
        trace.streaming = environment.options.mode == RuntimeMode::Streaming;
        trace.finalPlan = result.plan ? std::optional(recorder.idOf(result.plan)) : std::nullopt;
        trace.failure = result.failure ? result.failure->what() : "";
        trace.notices = result.notices;
        describeRules(trace);
        result.recording = recorder.finish();
    }
    return result;
}

}  // namespace planstep
