#include "executor/stream/pipeline.h"

#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/streams/column_sources.h"
#include "core/plan/streams/stream_lowering.h"
#include "core/plan/unknown_parts.h"
#include "core/types/error.h"
#include "executor/operators/operators.h"
#include "executor/stream/operators.h"

namespace planstep::engine::stream {
namespace {

using Maker = std::function<OperatorPtr(const Setup&)>;

Maker windowAggregateMaker(const Node& node) {
    const bool keepsRows =
        node.input()->changelog().revises() || windowingOfAggregate(node).window.kind == TimeWindow::Kind::Session;
    return keepsRows ? makeWindowBuffer : makeWindowAggregate;
}

/// Empty for a node that needs all of its input at once.
Maker makerOf(const Node& node) {
    const auto onlyIf = [](bool holds, const Maker& maker) { return holds ? maker : Maker(); };
    if (const StreamAggregation* aggregation = aggregationOf(node);
        aggregation != nullptr && aggregation->phase != StreamAggregation::Phase::Complete) {
        return {};
    }
    switch (node.kind()) {
        case NodeKind::Exchange:
        case NodeKind::MiniBatchAssigner:
        case NodeKind::Spool: return makePassThrough;
        case NodeKind::Opaque: return onlyIf(node.to<Opaque>().passesRowsOn, makePassThrough);
        case NodeKind::Sink: return node.to<Sink>().materializes ? makeMaterializer : makePassThrough;
        case NodeKind::WatermarkAssigner: return makeWatermarkAssigner;
        case NodeKind::DropUpdateBefore: return makeDropUpdateBefore;
        case NodeKind::Calc: return makeCalc;
        case NodeKind::Expand:
        case NodeKind::TableFunction: return makeRowExpansion;
        case NodeKind::SetOperation:
            return onlyIf(node.to<SetOperation>().operation == SetOperation::Kind::Union && node.to<SetOperation>().all,
                          makeUnion);
        case NodeKind::ChangelogNormalize: return makeKeepOneRow;
        case NodeKind::Deduplicate: return node.to<Deduplicate>().windowing ? Maker(makeWindowBuffer) : makeKeepOneRow;
        case NodeKind::Rank:
            return node.to<Rank>().windowing
                       ? makeWindowBuffer
                       : onlyIf(node.to<Rank>().function == AggregateFunction::RowNumber, makeTopN);
        case NodeKind::Limit: return makeTopN;
        case NodeKind::GroupAggregate: return makeGroupAggregate;
        case NodeKind::LookupJoin:
        case NodeKind::StreamingJoin: return makeRegularJoin;
        case NodeKind::IntervalJoin: return makeIntervalJoin;
        case NodeKind::TemporalJoin: return makeTemporalJoin;
        case NodeKind::WindowJoin: return makeWindowBuffer;
        case NodeKind::Sort: return onlyIf(sortsByTime(node.to<Sort>().keys, node.fields()), makeTemporalSort);
        case NodeKind::Window: return onlyIf(looksOnlyBack(node.to<Window>()), makeOverAggregate);
        case NodeKind::WindowTableFunction:
            return node.to<WindowTableFunction>().windowing.window.kind == TimeWindow::Kind::Session
                       ? Maker(makeWindowBuffer)
                       : makeRowExpansion;
        case NodeKind::WindowAggregate:
        case NodeKind::GroupWindowAggregate: return windowAggregateMaker(node);
        case NodeKind::Scan:
        case NodeKind::Values:
        case NodeKind::Filter:
        case NodeKind::Project:
        case NodeKind::Join:
        case NodeKind::MultiJoin:
        case NodeKind::Correlate:
        case NodeKind::Snapshot:
        case NodeKind::StatementSet:
        case NodeKind::Aggregate:
        case NodeKind::Recursion:
        case NodeKind::WorkTable:
        case NodeKind::HashJoin:
        case NodeKind::SortMergeJoin:
        case NodeKind::NestedLoopJoin:
        case NodeKind::PhysicalAggregate: break;
    }
    return {};
}

}  // namespace

Pipeline::Pipeline(const Plan& plan, const Environment& environment, Arrival& arrival, RunRecorder* recorder)
    : environment_(environment), arrival_(arrival), recorder_(recorder) {
    add(plan, {});
}

int Pipeline::add(const Plan& node, const Path& path) {
    if (const auto* set = node->as<StatementSet>()) {
        return add(shownStatement(node), extended(path, set->shown));
    }
    if (node->kind() == NodeKind::Scan) {
        return addScan(node, path);
    }
    if (const Plan whole =
            aggregationOf(*node) != nullptr && aggregationOf(*node)->mergesBuffers() ? inOnePhase(*node) : nullptr) {
        return addInOnePhase(node, whole, path);
    }
    const Maker make = makerOf(*node);
    if (!make) {
        const Changelog rows{execute(node, environment_.batchOptions()).rows};
        return addStage(node, path, makePassThrough, {}, arrival_.addFeed({}, rows));
    }
    const auto* spool = node->as<Spool>();
    const std::pair name{spool != nullptr ? spool->number : -1, node->changelog().updatesBefore};
    if (const auto known = spools_.find(name); known != spools_.end()) {
        return known->second;
    }
    std::vector<int> inputs;
    inputs.reserve(node->inputs().size());
    for (std::size_t input = 0; input < node->inputs().size(); ++input) {
        inputs.push_back(add(node->inputs()[input], extended(path, input)));
    }
    const int stage = addStage(node, path, make, std::move(inputs));
    if (spool != nullptr) {
        spools_[name] = stage;
    }
    return stage;
}

int Pipeline::addScan(const Plan& node, const Path& path) {
    const Scan& scan = node->to<Scan>();
    const ExecutionOptions& options = environment_.options;
    requireRunnable(scan, options);
    std::string name = scan.table->name.toString();
    for (const auto& [option, value] : scan.table->hintedOptions) {
        name += option + value;
    }
    const auto [feed, isNew] = feeds_.try_emplace({name, scan.partitions});
    if (isNew) {
        feed->second =
            arrival_.addFeed(scan.table->name.name, sourceFor(scan, options)->changes({options.threads, options.stop}));
    }
    return addStage(node, path, makeSource, {}, feed->second);
}

/// Bundles of one row make the stages of an aggregate one, which stands where the last stage does.
int Pipeline::addInOnePhase(const Plan& stages, const Plan& whole, const Path& path) {
    Path below = extended(path, 0);
    const Plan* node = &stages->input();
    const bool isSplit =
        aggregationOf(*beforeExchange(stages->input()))->phase == StreamAggregation::Phase::Incremental;
    const Plan& first = isSplit ? whole->input() : whole;
    Path firstPath = path;
    for (; *node != first->input(); node = &(*node)->input()) {
        firstPath =
            isSplit && aggregationOf(**node) != nullptr && aggregationOf(**node)->mergesBuffers() ? below : firstPath;
        below.push_back(0);
    }
    const int stage = addStage(first, firstPath, makerOf(*first), {add(*node, below)});
    return isSplit ? addStage(whole, path, makerOf(*whole), {stage}) : stage;
}

int Pipeline::addStage(const Plan& node, const Path& path, const Maker& make, std::vector<int> inputs, int feed) {
    const OperatorLog log(recorder_, recorder_ != nullptr ? recorder_->addOperator(path, node) : 0);
    stages_.push_back({make({node, environment_, log}), path, std::move(inputs), feed});
    const int stage = static_cast<int>(stages_.size()) - 1;
    noteEventTime(stage);
    return stage;
}

/// Follows an event time that starts at this stage down to its table.
void Pipeline::noteEventTime(int stage) {
    const auto timeOf = [](const Node& node) {
        const auto found = std::ranges::find(node.fields(), TimeAttribute::Event,
                                             [](const Field& field) { return field.type.timeAttribute; });
        return found != node.fields().end() ? columnOf(node.fields(), static_cast<int>(found - node.fields().begin()))
                                            : Expr();
    };
    const Node* node = &stages_[stage].op->node();
    Expr time = timeOf(*node);
    if (!time || (!node->inputs().empty() && timeOf(*node->input()))) {
        return;
    }
    for (; stages_[stage].inputs.size() == 1; node = &stages_[stage].op->node()) {
        time = outputsOf(*node) != nullptr ? substitute(time, *outputsOf(*node)) : time;
        if (outputsOf(*node) == nullptr && node->width() != node->input()->width()) {
            return;
        }
        stage = stages_[stage].inputs.front();
    }
    if (const auto* scan = node->as<Scan>()) {
        const std::vector<int> columns = scan->tableColumns();
        arrival_.setEventTime(stages_[stage].feed, renumber(time, [&](int column) { return columns[column]; }));
    }
}

}  // namespace planstep::engine::stream
