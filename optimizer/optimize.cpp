#include "optimizer/optimize.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "core/plan/operators/tables/scan.h"
#include "core/types/limits.h"
#include "optimizer/aliases.h"
#include "optimizer/estimates/cost_model.h"
#include "optimizer/estimates/metadata.h"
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

Plan runPhases(Plan plan, const RuleCatalog& rules, PlanningContext& context) {
    for (const Phase& phase : rules.phasesFor(context.options)) {
        plan = runPhase(phase, plan, context);
    }
    return plan;
}

PlanningContext untracedContext(const PlanningEnvironment& environment, Estimator& estimator) {
    return {.options = environment.options,
            .evaluator = *environment.evaluator,
            .estimator = estimator,
            .stop = environment.stop};
}

/// Plans without a trace, and returns the error if that passes the limit of firings.
std::optional<Error> firingLimitAhead(const Plan& query, const PlanningEnvironment& environment) {
    Estimator estimator(environment.statistics, environment.options);
    PlanningContext context = untracedContext(environment, estimator);
    try {
        runPhases(query, *environment.rules, context);
    } catch (const Error& error) {
        if (context.firings > limits::firingsInQuery) {
            return error;
        }
    }
    return std::nullopt;
}

/// The planning's estimator, which the trace keeps, to estimate a node when someone looks at it.
struct SharedEstimator {
    SharedEstimator(const StatisticsProvider& statistics, const Options& options) : estimator(statistics, options) {}

    void annotate(const Plan& plan, trace::Node& node) {
        const std::scoped_lock lock(mutex);
        try {
            node.rows = estimator.explainRows(plan);
            if (plan->convention() == Convention::Physical) {
                node.ownCost = explainOwnCost(plan, estimator);
                node.totalCost = totalCost(plan, estimator);
            }
        } catch (const std::runtime_error&) {
            // A table's statistics cannot be had. Planning has failed on that, and says so.
            node.rows.reset();
        }
        estimator.metadata().forgetIfCrowded();
    }

    std::mutex mutex;
    Estimator estimator;
};

/// Reading statistics may take long or fail, so it is not left to whoever looks at the node.
void noteStatistics(const Node& node, trace::Basis& basis, Estimator& estimator) {
    const auto* scan = node.as<Scan>();
    const auto isOfScan = [&](const trace::ScanStatistics& each) {
        return each.table == scan->table && each.partitions == scan->partitions;
    };
    if (scan != nullptr && std::ranges::none_of(basis.statistics, isOfScan)) {
        basis.statistics.push_back({scan->table, scan->partitions, estimator.metadata().statistics(*scan)});
    }
}

Plan recordPhases(const Plan& query, const PlanningEnvironment& environment, PlanningContext& context) {
    // Recording up to the limit of firings would take the whole budget, and many times as long as planning without it.
    constexpr std::size_t nodesBeforeLookingAhead = 16'000;
    bool hasLookedAhead = false;
    Recorder& recorder = *context.recorder;
    TraceBudget budget(context, environment.traceBytes);
    const trace::Nodes& nodes = recorder.trace().nodes;
    for (const trace::NodeId id : nodes.ids()) {
        noteStatistics(*nodes.plan(id), recorder.trace().basis, context.estimator);
        budget.charge(*nodes.plan(id));
    }
    recorder.setListener([&](const Plan& each) {
        noteStatistics(*each, recorder.trace().basis, context.estimator);
        if (nodes.size() > nodesBeforeLookingAhead && !std::exchange(hasLookedAhead, true)) {
            if (const auto error = firingLimitAhead(query, environment)) {
                context.notices.push_back(
                    {{"The trace is cut short, since the query passes the limit of rule firings later on."}});
                throw Error(*error);
            }
        }
        budget.charge(*each);
    });
    Plan plan = query;
    for (const Phase& phase : environment.rules->phasesFor(context.options)) {
        recorder.trace().phases.emplace_back(phase.name);
        plan = runPhase(phase, plan, context);
        budget.endPhase(plan);
    }
    recorder.trace().finalPlan = recorder.idOf(plan);
    return plan;
}

}  // namespace

Optimized optimize(const Plan& query, const PlanningEnvironment& environment, Tracing tracing) {
    const auto shared = std::make_shared<SharedEstimator>(environment.statistics, environment.options);
    PlanningContext context = untracedContext(environment, shared->estimator);
    Recorder recorder;
    AliasKeeper aliases;
    if (tracing == Tracing::On) {
        context.recorder = &recorder;
        recorder.begin(query, [shared](const Plan& plan, trace::Node& node) { shared->annotate(plan, node); });
        context.aliases = AliasKeeper::isNeededFor(recorder.trace().nodes) ? &aliases : nullptr;
    }
    Optimized result;
    try {
        result.plan = tracing == Tracing::On ? recordPhases(query, environment, context)
                                             : runPhases(query, *environment.rules, context);
    } catch (const Error& error) {
        result.failure = error;
    } catch (const std::logic_error& fault) {
        result.failure = Error(say("a fault in planstep's optimizer: %1", fault.what()));
    }
    result.notices = std::move(context.notices);

    if (tracing == Tracing::On) {
        trace::Trace& trace = recorder.trace();
        trace.streaming = environment.options.mode == RuntimeMode::Streaming;
        trace.failure = result.failure ? result.failure->what() : "";
        trace.notices = result.notices;
        describeRules(trace, *environment.rules);
        result.trace = recorder.finish();
    }
    return result;
}

}  // namespace planstep
