#include <algorithm>

#include "core/plan/operators/operators.h"
#include "core/plan/streams/column_sources.h"
#include "optimizer/heuristic/heuristic_driver.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {

namespace {

bool waitsForWatermarks(const Node& node) {
    const auto isEventTime = [&](int column) {
        return node.input()->fields()[column].type.timeAttribute == TimeAttribute::Event;
    };
    if (const auto* aggregate = node.as<WindowAggregate>()) {
        return aggregate->windowing.isEventTime();
    }
    if (const auto* join = node.as<IntervalJoin>()) {
        return isEventTime(join->bounds.leftTime);
    }
    if (const auto* deduplicate = node.as<Deduplicate>()) {
        return isEventTime(deduplicate->time);
    }
    if (node.kind() == NodeKind::Window || node.kind() == NodeKind::Sort) {
        const Collation& order = node.kind() == NodeKind::Window ? node.to<Window>().order : node.to<Sort>().keys;
        return !order.empty() && isEventTime(order.front().column);
    }
    return node.kind() == NodeKind::TemporalJoin || node.kind() == NodeKind::WindowJoin ||
           node.kind() == NodeKind::WindowTableFunction || (node.kind() == NodeKind::Rank && node.to<Rank>().windowing);
}

/// Whether the query has more than tables without watermarks, filters, projections and unions. Flink asks that of the
/// query as written, where OVER is still part of a projection.
bool gainsFromBundles(const Node& node) {
    static constexpr NodeKind plainKinds[] = {NodeKind::Scan,
                                              NodeKind::Values,
                                              NodeKind::Calc,
                                              NodeKind::SetOperation,
                                              NodeKind::Sink,
                                              NodeKind::Exchange,
                                              NodeKind::StatementSet,
                                              NodeKind::Spool,
                                              NodeKind::ChangelogNormalize,
                                              NodeKind::DropUpdateBefore,
                                              NodeKind::Window,
                                              NodeKind::Rank,
                                              NodeKind::Deduplicate};
    const auto* scan = node.as<Scan>();
    return std::ranges::count(plainKinds, node.kind()) == 0 || (scan != nullptr && scan->watermark) ||
           std::ranges::any_of(node.inputs(), [](const Plan& input) { return gainsFromBundles(*input); });
}

Plan withAssigners(const Plan& node, MiniBatchAssigner assigner) {
    const auto* scan = node->as<Scan>();
    if (scan != nullptr || node->kind() == NodeKind::WatermarkAssigner) {
        const bool canAssign = !assigner.followsWatermarks || scan == nullptr || scan->watermark;
        return canAssign ? makeStreaming(assigner, {node}, node->changelog()) : node;
    }
    if (node->kind() == NodeKind::GroupWindowAggregate) {
        return node;
    }
    assigner.followsWatermarks = assigner.followsWatermarks || waitsForWatermarks(*node);
    Plans inputs;
    std::ranges::transform(node->inputs(), std::back_inserter(inputs),
                           [&](const Plan& input) { return withAssigners(input, assigner); });
    return node->withInputs(std::move(inputs));
}

}  // namespace

const RuleDescription& miniBatchDescription() {
    static const RuleDescription description{
        .name = "MiniBatchIntervalInferRule",
        .className = "org.apache.flink.table.planner.plan.rules.physical.stream.MiniBatchIntervalInferRule",
        .summary =
            "Puts an assigner after each source that cuts its rows into bundles: by the watermark if an operator above "
            "waits for that, and otherwise by the clock.",
        .whySafe = "Bundles only delay and combine changes; the last result is the same.",
        .declines = "Mini-batch is off, the query only filters and projects, or the source feeds a group window.",
        .variables = {{"miniBatchInterval", "table.exec.mini-batch.allow-latency, in milliseconds"}},
        .example = streamExample("SET 'table.exec.mini-batch.enabled' = 'true';\n"
                                 "SET 'table.exec.mini-batch.allow-latency' = '2 s';\n"
                                 "SET 'table.exec.mini-batch.size' = '1000';\n"
                                 "SELECT product, SUM(amount) FROM sales GROUP BY product;")};
    return description;
}

Plan assignMiniBatches(const Plan& plan, PlanningContext& context) {
    const Options& options = context.options;
    if (!options.miniBatch || !miniBatchDescription().isActive(options) || !gainsFromBundles(*plan)) {
        return plan;
    }
    if (options.miniBatchLatency <= 0) {
        refusePlan(miniBatchDescription(), plan, {Path()},
                   inFlinksWords("MiniBatch Latency must be greater than 0 ms.",
                                 say("Set %1.", "table.exec.mini-batch.allow-latency")),
                   context);
    }
    Notes notes(plan);
    notes.record("miniBatchInterval", static_cast<double>(options.miniBatchLatency));
    return recordRewrite(miniBatchDescription(), plan, withAssigners(plan, {options.miniBatchLatency}),
                         say("The rows of %1 are cut into bundles of %2, so that an operator reads and writes a key's "
                             "state once for each bundle.",
                             arg::tables(*plan), durationText(options.miniBatchLatency)),
                         notes, context);
}

}  // namespace planstep
