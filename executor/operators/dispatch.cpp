#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/lowering.h"
#include "core/plan/streams/column_sources.h"
#include "core/plan/streams/stream_lowering.h"
#include "core/plan/unknown_parts.h"
#include "core/types/error.h"
#include "executor/operators/operators.h"

namespace planstep::engine {
namespace {

void runInstead(Task& task, const Plan& lowered) { task.read(lowered, task.delivery(), task.emitter()); }

void runProject(Task& task, const NodeOf<Project>& project) {
    if (std::ranges::any_of(project.outputs, [](const Expr& output) { return output.contains(ExprKind::Over); })) {
        runInstead(task, extractWindows(project));
    } else {
        runCalc(task, {}, project.outputs);
    }
}

void runCalcNode(Task& task, const NodeOf<Calc>& calc) {
    if (std::ranges::none_of(calc.outputs, [](const Expr& output) { return output.contains(ExprKind::Over); })) {
        runCalc(task, calc.condition, calc.outputs);
        return;
    }
    const Plan input = calc.condition ? makeNode(Filter{calc.condition}, {calc.input()}) : calc.input();
    runInstead(task, makeNode(Project{calc.outputs, calc.names}, {input}));
}

void runLogicalAggregate(Task& task, const NodeOf<Aggregate>& aggregate) {
    const auto isGrouping = [](const AggregateCall& call) { return call.function == AggregateFunction::Grouping; };
    if (!aggregate.groupingSets.empty() || std::ranges::any_of(aggregate.calls, isGrouping)) {
        runInstead(task, expandGroupingSets(aggregate));
    } else {
        runAggregate(task,
                     {.keys = aggregate.keys, .calls = aggregate.calls, .groupsIfEmpty = aggregate.groupsIfEmpty});
    }
}

void runStreamAggregate(Task& task, const Node& node) {
    const StreamAggregation& aggregation = *aggregationOf(node);
    if (aggregation.deliversBuffers()) {
        throw Error(ErrorCode::Unsupported,
                    say("the buffers of a local aggregate in a stream are no rows; run the global one above it"));
    }
    if (aggregation.mergesBuffers()) {
        runInstead(task, inOnePhase(node));
    } else if (const auto* windows = node.as<WindowAggregate>()) {
        runInstead(task, toAggregate(*windows));
    } else {
        runAggregate(task, {.keys = aggregation.keys,
                            .calls = aggregation.calls,
                            .groupsIfEmpty = node.to<GroupAggregate>().groupsIfEmpty});
    }
}

}  // namespace

void runOperator(Task& task) {
    const Node& node = task.node();
    if (const std::optional<Message> unknown =
            joinOf(node) != nullptr || node.kind() == NodeKind::Snapshot ? unknownPartOf(node) : std::nullopt) {
        throw Error(ErrorCode::Unsupported, *unknown);
    }
    switch (node.kind()) {
        case NodeKind::Scan:
            return node.to<Scan>().appliesFilters ? runInstead(task, extractFilters(node.to<Scan>()))
                                                  : runScan(task, node.to<Scan>());
        case NodeKind::Values: return runValues(task, node.to<Values>());
        case NodeKind::Filter: return runCalc(task, node.to<Filter>().condition, columnsOf(node.input()->fields()));
        case NodeKind::Project: return runProject(task, node.to<Project>());
        case NodeKind::Calc: return runCalcNode(task, node.to<Calc>());
        case NodeKind::Join:
        case NodeKind::IntervalJoin:
        case NodeKind::TemporalJoin:
        case NodeKind::WindowJoin:
        case NodeKind::StreamingJoin: return runHashJoin(task, *joinOf(node), Side::Right);
        case NodeKind::MultiJoin: return runInstead(task, toJoinTree(node.to<MultiJoin>()));
        case NodeKind::Correlate: return runCorrelate(task, node.to<Correlate>());
        case NodeKind::Snapshot:
        case NodeKind::Spool:
        case NodeKind::WatermarkAssigner:
        case NodeKind::ChangelogNormalize:
        case NodeKind::DropUpdateBefore:
        case NodeKind::MiniBatchAssigner:
        case NodeKind::Sink: return task.read(0, task.delivery(), task.emitter());
        case NodeKind::StatementSet: return task.read(node.to<StatementSet>().shown, task.delivery(), task.emitter());
        case NodeKind::WindowTableFunction:
            return runWindowTableFunction(task, node.to<WindowTableFunction>().windowing);
        case NodeKind::GroupWindowAggregate: return runInstead(task, toAggregate(node));
        case NodeKind::GroupAggregate:
        case NodeKind::WindowAggregate: return runStreamAggregate(task, node);
        case NodeKind::Deduplicate: return runInstead(task, toRank(node.to<Deduplicate>()));
        case NodeKind::Aggregate: return runLogicalAggregate(task, node.to<Aggregate>());
        case NodeKind::Expand: return runExpand(task, node.to<Expand>());
        case NodeKind::Window: return runWindow(task, node.to<Window>());
        case NodeKind::Sort: {
            const Sort& sort = node.to<Sort>();
            return runSort(task, sort.keys, sort.offset.value_or(0), sort.fetch);
        }
        case NodeKind::SetOperation: return runSetOperation(task, node.to<SetOperation>());
        case NodeKind::TableFunction: return runTableFunction(task, node.to<TableFunction>());
        case NodeKind::Recursion: return runRecursion(task, node.to<Recursion>());
        case NodeKind::WorkTable: return runWorkTable(task, node.to<WorkTable>());
        case NodeKind::Rank: return runInstead(task, toWindow(node.to<Rank>()));
        case NodeKind::Opaque:
            if (!node.to<Opaque>().passesRowsOn) {
                throw Error(ErrorCode::Unsupported, *unknownPartOf(node));
            }
            return task.read(0, task.delivery(), task.emitter());
        case NodeKind::Exchange: return runExchange(task);
        case NodeKind::HashJoin: return runHashJoin(task, *joinOf(node), node.to<HashJoin>().build);
        case NodeKind::SortMergeJoin: return runSortMergeJoin(task, *joinOf(node));
        case NodeKind::NestedLoopJoin: return runNestedLoopJoin(task, *joinOf(node), node.to<NestedLoopJoin>().build);
        case NodeKind::LookupJoin: return runLookupJoin(task, node.to<LookupJoin>());
        case NodeKind::PhysicalAggregate: return runAggregate(task, node.to<PhysicalAggregate>());
        case NodeKind::Limit: {
            const Limit& limit = node.to<Limit>();
            return runSort(task, limit.keys, limit.offset, limit.fetch);
        }
    }
}

}  // namespace planstep::engine
