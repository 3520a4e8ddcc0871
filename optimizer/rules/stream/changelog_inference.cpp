#include <algorithm>
#include <set>

#include "core/catalog/connector.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "core/plan/streams/changes.h"
#include "core/plan/streams/column_sources.h"
#include "core/plan/streams/monotonicity.h"
#include "core/plan/streams/stream_wording.h"
#include "core/plan/streams/update_before.h"
#include "core/plan/streams/upsert_keys.h"
#include "core/types/text/strings.h"
#include "optimizer/heuristic/heuristic_driver.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {

namespace {

Plan withKindsOfChange(const Plan& plan) {
    return rewriteBottomUp(plan, [](const Plan& node) {
        std::vector<ChangelogMode> inputs;
        std::ranges::transform(node->inputs(), std::back_inserter(inputs), &Node::changelog);
        return node->streaming(node->inputs(), changesSentBy(*node, inputs));
    });
}

/// A maximum need not take a row back if updates only ever raise it.
template <class Operator>
Plan withRetractingCalls(const NodeOf<Operator>& node, bool alwaysCountsRows) {
    Operator op = node.op();
    StreamAggregation& aggregation = op.aggregation;
    aggregation.readsRetractions = node.input()->changelog().revises();
    aggregation.countsRows = aggregation.readsRetractions || alwaysCountsRows;
    aggregation.retracting =
        indexRange(0, aggregation.readsRetractions ? static_cast<int>(aggregation.calls.size()) : 0);
    if (const auto trends = node.kind() == NodeKind::GroupAggregate && aggregation.readsRetractions
                                ? monotonicityOf(node)
                                : std::nullopt) {
        std::erase_if(aggregation.retracting, [&](int call) {
            const AggregateFunction function = aggregation.calls[call].function;
            const Monotonicity trend = (*trends)[aggregation.keys.size() + call];
            return (function == AggregateFunction::Max && trend == Monotonicity::Increasing) ||
                   (function == AggregateFunction::Min && trend == Monotonicity::Decreasing);
        });
    }
    return node.with(std::move(op));
}

bool needsMaterializer(const NodeOf<Sink>& sink, UpsertMaterialize setting) {
    const std::vector<int> key = keyOfSink(sink);
    if (key.empty() || setting != UpsertMaterialize::Auto) {
        return !key.empty() && setting == UpsertMaterialize::Force;
    }
    return sink.input()->changelog().revises() && !hasKeyWithin(upsertKeys(*sink.input()), key);
}

/// Decides from the sinks down where an update travels with its old row.
class UpdateKinds {
public:
    explicit UpdateKinds(const Options& options) : options_(options) {}

    trace::TextTable needs{{"needs UPDATE_BEFORE", "why"}};

    /// A view that several statements read sends the old rows to all of them if one needs that, which the first
    /// round finds out.
    Plan assignAll(const Plan& root) {
        Plan assigned = assign(root, obstacleToOnlyAfter(*root));
        if (viewsWithBefore_.empty()) {
            return assigned;
        }
        needs.rows.clear();
        return assign(root, obstacleToOnlyAfter(*root));
    }

private:
    Plan assign(const Plan& node, const std::optional<Cause>& obstacle) {
        if (obstacle) {
            needs.rows.push_back({titleOf(*nodeAt(node, obstacle->path)).text, obstacle->sentence.toString()});
        }
        return assign(node, obstacle.has_value());
    }

    Plan assign(const Plan& node, bool withBefore) {
        if (const auto* view = node->as<Spool>(); view != nullptr && view->isSharedView) {
            if (withBefore) {
                viewsWithBefore_.insert(view->number);
            }
            withBefore = viewsWithBefore_.contains(view->number);
        }
        ChangelogMode mode = node->changelog();
        const bool sendsBeforeAnyway = mode.updatesBefore;
        mode.updatesBefore = mode.updatesAfter && withBefore;
        if (node->kind() == NodeKind::Scan) {
            return sendsBeforeAnyway && !withBefore ? makeStreaming(DropUpdateBefore{}, {node}, mode) : node;
        }
        Plans inputs;
        for (int input = 0; input < std::ssize(node->inputs()); ++input) {
            const Plan& below = node->inputs()[input];
            const UpdateDemand demand =
                below->changelog().updatesAfter ? demandOf(*node, input) : UpdateDemand{UpdateDemand::Kind::OnlyAfter};
            if (demand.kind == UpdateDemand::Kind::Before) {
                needs.rows.push_back({titleOf(*node).text, demand.reason.toString()});
            }
            inputs.push_back(demand.kind == UpdateDemand::Kind::OnlyAfter
                                 ? assign(below, obstacleToOnlyAfter(*below))
                                 : assign(below, demand.kind == UpdateDemand::Kind::Before || withBefore));
        }
        return adapted(node->streaming(std::move(inputs), mode));
    }

    /// The operator in the form that its input's changes call for.
    Plan adapted(const Plan& node) const {
        if (const auto* groups = node->as<GroupAggregate>()) {
            return withRetractingCalls(*groups, false);
        }
        if (const auto* windows = node->as<WindowAggregate>()) {
            // Hopping windows share slices of time, and only a count tells that one of them is empty.
            return withRetractingCalls(*windows, windows->windowing.window.kind == TimeWindow::Kind::Hop);
        }
        if (const auto* rank = node->as<Rank>(); rank != nullptr && !rank->windowing) {
            return withStrategy(*rank);
        }
        if (const auto* limit = node->as<Limit>(); limit != nullptr && !limit->keys.empty()) {
            return withStrategy(*limit);
        }
        const auto* sink = node->as<Sink>();
        return sink != nullptr ? sink->with({sink->table, needsMaterializer(*sink, options_.upsertMaterialize)}) : node;
    }

    template <class TopN>
    static Plan withStrategy(const NodeOf<TopN>& node) {
        TopN op = node.op();
        op.strategy = bestStrategyFor(node);
        return node.with(std::move(op));
    }

    const Options& options_;
    std::set<int> viewsWithBefore_;
};

trace::TextTable sendersOfUpdates(const Plan& plan) {
    trace::TextTable table{{"sends updates", "why"}};
    forEachNode(plan, [&](const Plan& node, const Path& path) {
        const std::vector<Cause> causes =
            node->kind() != NodeKind::Sink ? causesOfUpdates(plan, path) : std::vector<Cause>();
        if (!causes.empty() && causes.front().path == path) {
            table.rows.push_back({titleOf(*node).text, causes.front().sentence.toString()});
        }
    });
    return table;
}

}  // namespace

const RuleDescription& changelogInferenceDescription() {
    static const RuleDescription description{
        .name = "FlinkChangelogModeInferenceProgram",
        .className = "org.apache.flink.table.planner.plan.optimize.program.FlinkChangelogModeInferenceProgram",
        .summary =
            "Gives each edge its changelog mode, in two steps. From the sources up: who sends updates and deletes. "
            "From the sinks down: who needs the old row of an update. That decides DropUpdateBefore, retracting "
            "aggregates, the strategy of a top-N and the sink's materializer.",
        .whySafe = "Each operator gets all that it needs to correct its results.",
        .declines = "Never. If a sink or an operator takes only inserts and would get more, the query is refused.",
        .variables = {{"modifyKindSets", "the operators that send updates of their own accord"},
                      {"updateKinds", "the operators that need the old row of an update"}},
        .example = streamExample("INSERT INTO report SELECT shelf, COUNT(*) FROM stock GROUP BY shelf;")};
    return description;
}

Plan inferChangelogModes(const Plan& plan, PlanningContext& context) {
    const RuleDescription& description = changelogInferenceDescription();
    Plan kinds = withKindsOfChange(plan);
    Notes upwards(plan);
    const trace::TextTable senders = context.recorder != nullptr ? sendersOfUpdates(kinds) : trace::TextTable();
    upwards.record("modifyKindSets", senders);
    kinds = recordRewrite(description, plan, std::move(kinds),
                          senders.rows.empty()
                              ? say("Every operator sends only inserts.")
                              : say("Updates or deletes start at %1.",
                                    joined(senders.rows, ", ", [](const auto& row) { return row.front(); })),
                          upwards, context);
    if (const std::optional<RefusedChanges> refused = findRefusedChanges(kinds)) {
        const std::vector<Cause> causes = causesOfUpdates(kinds, refused->producer);
        refusePlan(description, kinds, {refused->producer, refused->consumer},
                   causes.empty() ? refused->message : say("%1. %2", refused->message, causes.front().sentence),
                   context);
    }
    UpdateKinds updateKinds(context.options);
    Plan assigned = updateKinds.assignAll(kinds);
    Notes downwards(kinds);
    downwards.record("updateKinds", updateKinds.needs);
    return recordRewrite(
        description, kinds, std::move(assigned),
        updateKinds.needs.rows.empty()
            ? say("No operator needs the old row of an update, and each takes the form that suits its input.")
            : say("The old row of each update is sent for the sake of %1.",
                  joined(updateKinds.needs.rows, ", ", [](const auto& row) { return row.front(); })),
        downwards, context);
}

}  // namespace planstep
