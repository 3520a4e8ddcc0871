#include <algorithm>

#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "core/plan/streams/column_sources.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {

namespace {

using StagePhase = StreamAggregation::Phase;

std::optional<Declined> obstacleToTwoStages(const StreamAggregation& aggregation, Notes& notes,
                                            const Options& options) {
    if (aggregation.phase != StagePhase::Complete) {
        return Declined{say("it is one stage of two already")};
    }
    if (options.aggregatePhases == AggregatePhases::OnePhase) {
        return Declined{say("%1 is %2", "table.optimizer.agg-phase-strategy", "ONE_PHASE")};
    }
    const auto unmergeable = std::ranges::find_if_not(aggregation.calls, mergesInStreams);
    notes.record("allSupportMerge", unmergeable == aggregation.calls.end());
    if (unmergeable != aggregation.calls.end()) {
        return Declined{say("two partial results of %1 cannot be merged", nameOf(unmergeable->function))};
    }
    return std::nullopt;
}

Plan shuffledByKeys(const Plan& buffers, const std::vector<int>& keys) {
    return makeStreaming(Exchange{keyedBy(keys).front().distribution}, {buffers}, buffers->changelog());
}

template <class Operator>
Rewritten inTwoStages(const NodeOf<Operator>& node, Operator local, ChangelogMode between) {
    local.aggregation.phase = StagePhase::Local;
    Operator global = node.op();
    global.aggregation.phase = StagePhase::Global;
    global.aggregation.keys = indexRange(0, static_cast<int>(local.aggregation.keys.size()));
    const Plan shuffled =
        shuffledByKeys(makeStreaming(std::move(local), node.input()->inputs(), between), global.aggregation.keys);
    return {makeStreaming(std::move(global), {shuffled}, node.changelog()),
            say("Each worker first aggregates its own bundles of %1, so that only partial results are shuffled, and a "
                "large group burdens no single worker.",
                arg::tables(node))};
}

RuleOutcome splitIntoStages(const Node& node, Notes& notes, const PlanningContext& context) {
    const auto& aggregate = node.to<GroupAggregate>();
    if (!context.options.miniBatch) {
        return Declined{say("%1 is not set", "table.exec.mini-batch.enabled")};
    }
    if (std::optional<Declined> declined = obstacleToTwoStages(aggregate.aggregation, notes, context.options)) {
        return *declined;
    }
    return inTwoStages(aggregate, GroupAggregate{aggregate.aggregation, aggregate.part}, ChangelogMode::insertOnly());
}

RuleOutcome splitWindowsIntoStages(const Node& node, Notes& notes, const PlanningContext& context) {
    const auto& aggregate = node.to<WindowAggregate>();
    if (!aggregate.windowing.isEventTime() || aggregate.windowing.window.kind == TimeWindow::Kind::Session) {
        return Declined{say("sessions and windows of processing time cannot be aggregated twice")};
    }
    if (std::optional<Declined> declined = obstacleToTwoStages(aggregate.aggregation, notes, context.options)) {
        return *declined;
    }
    return inTwoStages(aggregate, aggregate.op(), node.input()->changelog());
}

RuleOutcome mergeMiddleStages(const Node& node, Notes& notes, const PlanningContext& context) {
    const auto& local = node.input()->input()->to<GroupAggregate>();
    const auto& partial = local.input()->to<GroupAggregate>();
    if (local.part != SplitPart::Final || local.aggregation.phase != StagePhase::Local ||
        partial.part != SplitPart::Partial || partial.aggregation.phase != StagePhase::Global) {
        return Declined{say("these are not the stages of a distinct aggregate that was split")};
    }
    if (!context.options.incrementalAggregate) {
        return Declined{say("%1 is not set", "table.optimizer.incremental-agg-enabled")};
    }
    notes.record("finalAggGrouping", local.aggregation.keys, local);
    GroupAggregate incremental{.aggregation = partial.aggregation,
                               .stateTtl = partial.stateTtl,
                               .partialKeys = static_cast<int>(partial.aggregation.keys.size())};
    incremental.aggregation.phase = StagePhase::Incremental;
    incremental.aggregation.keys = local.aggregation.keys;
    GroupAggregate global = node.to<GroupAggregate>().op();
    global.aggregation.countsRows = global.aggregation.readsRetractions = partial.aggregation.readsRetractions;
    global.aggregation.retracting =
        indexRange(0, global.aggregation.readsRetractions ? static_cast<int>(global.aggregation.calls.size()) : 0);
    const Plan shuffled = shuffledByKeys(
        makeStreaming(std::move(incremental), partial.inputs(), ChangelogMode::insertOnly()), global.aggregation.keys);
    return Rewritten{makeStreaming(std::move(global), {shuffled}, node.changelog()),
                     say("The two middle stages become one, which keeps only the distinct values, and sends on what "
                         "each bundle adds.")};
}

RuleVariables stageVariables() {
    return {{"allSupportMerge", "whether the partial results of every call can be merged"}};
}

}  // namespace

const Rule& twoStageAggregateRule() {
    static const Rule rule{
        {.name = "TwoStageOptimizedAggregateRule",
         .className = "org.apache.flink.table.planner.plan.rules.physical.stream.TwoStageOptimizedAggregateRule",
         .pattern = {NodeKind::GroupAggregate, {{NodeKind::Exchange}}},
         .summary = "With mini-batch, puts a local aggregate before the shuffle, and a global one after it.",
         .whySafe = "Merging partial results gives the same as aggregating all rows.",
         .declines = "Mini-batch is off, the phase strategy is ONE_PHASE, or a call cannot be merged.",
         .variables = stageVariables(),
         .example = streamExample("SET 'table.exec.mini-batch.enabled' = 'true';\n"
                                  "SET 'table.exec.mini-batch.allow-latency' = '2 s';\n"
                                  "SET 'table.exec.mini-batch.size' = '1000';\n"
                                  "SELECT product, SUM(amount) FROM sales GROUP BY product;")},
        splitIntoStages};
    return rule;
}

const Rule& twoStageWindowAggregateRule() {
    static const Rule rule{
        {.name = "TwoStageOptimizedWindowAggregateRule",
         .className = "org.apache.flink.table.planner.plan.rules.physical.stream.TwoStageOptimizedWindowAggregateRule",
         .pattern = {NodeKind::WindowAggregate, {{NodeKind::Exchange}}},
         .summary =
             "Puts a local window aggregate before the shuffle, and a global one after it. It needs no mini-batch.",
         .whySafe = "Merging partial results gives the same as aggregating all rows.",
         .declines = "The windows are sessions or of processing time, the phase strategy is ONE_PHASE, or a call "
                     "cannot be merged.",
         .variables = stageVariables(),
         .example = streamExample("SELECT product, window_end, SUM(amount)\n"
                                  "FROM TABLE(TUMBLE(TABLE sales, DESCRIPTOR(ts), INTERVAL '1' MINUTE)) GROUP BY "
                                  "product, window_start, window_end;")},
        splitWindowsIntoStages};
    return rule;
}

const Rule& incrementalAggregateRule() {
    static const Rule rule{
        {.name = "IncrementalAggregateRule",
         .className = "org.apache.flink.table.planner.plan.rules.physical.stream.IncrementalAggregateRule",
         .pattern = {NodeKind::GroupAggregate,
                     {{NodeKind::Exchange, {{NodeKind::GroupAggregate, {{NodeKind::GroupAggregate}}}}}}},
         .summary =
             "Of the four stages of a split distinct aggregate under mini-batch, merges the second and the third.",
         .whySafe = "The last stage adds up the same increments.",
         .declines = "The aggregate was not split, or table.optimizer.incremental-agg-enabled is false.",
         .variables = {{"finalAggGrouping", "the keys without the buckets"}},
         .example = streamExample("SET 'table.exec.mini-batch.enabled' = 'true';\n"
                                  "SET 'table.exec.mini-batch.allow-latency' = '2 s';\n"
                                  "SET 'table.exec.mini-batch.size' = '1000';\n"
                                  "SET 'table.optimizer.distinct-agg.split.enabled' = 'true';\n"
                                  "SELECT product, COUNT(DISTINCT customer) FROM clicks GROUP BY product;")},
        mergeMiddleStages};
    return rule;
}

}  // namespace planstep
