#include "optimizer/estimates/logical_cost.h"

#include <algorithm>
#include <tuple>

#include <unordered_map>
#include "core/plan/operators/operators.h"
#include "optimizer/estimates/metadata.h"

namespace planstep {
namespace {

constexpr double cpuPerGroupKey = 1.1;

double bytes(const Plan& plan, Estimator& estimator) { return estimator.rows(plan) * estimator.rowWidth(plan); }

Cost projectionCost(double rows, const Exprs& outputs) {
    const auto computed = std::ranges::count_if(
        outputs, [](const Expr& output) { return !output.isColumn() && !output.isLiteral() && !output.is(Op::Cast); });
    return {.rows = rows, .cpu = rows * static_cast<double>(computed)};
}

Cost joinCost(const NodeOf<Join>& join, Estimator& estimator) {
    const double leftRows = estimator.rows(join.left());
    const double rightRows = estimator.rows(join.right());
    const double leftBytes = bytes(join.left(), estimator);
    if (isSemiOrAnti(join.type)) {
        return {.rows = leftRows + rightRows,
                .cpu = leftRows + rightRows,
                .io = leftBytes + bytes(join.right(), estimator)};
    }
    return {.rows = leftRows, .cpu = leftRows + rightRows, .io = leftBytes + rightRows};
}

Cost aggregateCost(const NodeOf<Aggregate>& aggregate, Estimator& estimator) {
    const double rows = estimator.rows(aggregate.input());
    const auto keys = static_cast<double>(aggregate.keys.size());
    const auto calls = static_cast<double>(aggregate.calls.size());
    return {.rows = rows,
            .cpu = (rows * keys * cpuPerGroupKey) + (rows * calls),
            .io = bytes(aggregate.input(), estimator)};
}

Cost ownLogicalCost(const Plan& plan, Estimator& estimator) {
    const double rows = estimator.rows(plan);
    switch (plan->kind()) {
        case NodeKind::Scan:
        case NodeKind::Snapshot: return {.rows = rows, .cpu = rows, .io = bytes(plan, estimator)};
        case NodeKind::Values: return {.rows = rows, .cpu = 1};
        case NodeKind::Filter:
        case NodeKind::SetOperation: return {.rows = rows};
        case NodeKind::Project: return projectionCost(rows, plan->to<Project>().outputs);
        case NodeKind::Calc: return projectionCost(rows, plan->to<Calc>().outputs);
        case NodeKind::Join: return joinCost(plan->to<Join>(), estimator);
        case NodeKind::Aggregate: return aggregateCost(plan->to<Aggregate>(), estimator);
        case NodeKind::Expand: return {.rows = rows, .cpu = rows, .io = rows};
        case NodeKind::MultiJoin:
        case NodeKind::Correlate:
        case NodeKind::Window:
        case NodeKind::Sort:
        case NodeKind::TableFunction:
        case NodeKind::Recursion:
        case NodeKind::WorkTable:
        case NodeKind::Rank:
        case NodeKind::StatementSet:
        case NodeKind::WatermarkAssigner:
        case NodeKind::WindowTableFunction:
        case NodeKind::GroupWindowAggregate:
        case NodeKind::IntervalJoin:
        case NodeKind::TemporalJoin:
        case NodeKind::WindowJoin:
        case NodeKind::GroupAggregate:
        case NodeKind::WindowAggregate:
        case NodeKind::Deduplicate:
        case NodeKind::ChangelogNormalize:
        case NodeKind::DropUpdateBefore:
        case NodeKind::MiniBatchAssigner:
        case NodeKind::Opaque:
        case NodeKind::Spool:
        case NodeKind::Sink:
        case NodeKind::Exchange:
        case NodeKind::HashJoin:
        case NodeKind::SortMergeJoin:
        case NodeKind::NestedLoopJoin:
        case NodeKind::LookupJoin:
        case NodeKind::StreamingJoin:
        case NodeKind::PhysicalAggregate:
        case NodeKind::Limit: break;
    }
    return {.rows = rows, .cpu = rows};
}

double ownEarlyCost(const Plan& plan, Estimator& estimator) {
    if (const auto* join = plan->as<Join>(); join != nullptr && isSemiOrAnti(join->type)) {
        return 1;
    }
    double weight = 1;
    if (const auto* aggregate = plan->as<Aggregate>()) {
        for (const AggregateCall& call : aggregate->calls) {
            weight += call.function == AggregateFunction::Sum ? 0.1375 : 0.125;
        }
    }
    return estimator.rows(plan) * weight;
}

double earlyCostOnce(const Plan& plan, Estimator& estimator, std::unordered_map<const Node*, double>& known) {
    if (const auto found = known.find(plan.get()); found != known.end()) {
        return found->second;
    }
    double total = ownEarlyCost(plan, estimator);
    for (const Plan& input : plan->inputs()) {
        total += earlyCostOnce(input, estimator, known);
    }
    known.emplace(plan.get(), total);
    return total;
}

}  // namespace

double earlyCost(const Plan& plan, Estimator& estimator) {
    std::unordered_map<const Node*, double> known;
    return earlyCostOnce(plan, estimator, known);
}

Cost logicalCost(const Plan& plan, Estimator& estimator) {
    std::optional<Cost>& known = estimator.metadata().logicalCost(plan);
    if (known) {
        return *known;
    }
    Cost total = ownLogicalCost(plan, estimator);
    for (const Plan& input : plan->inputs()) {
        const Cost below = logicalCost(input, estimator);
        total.rows += below.rows;
        total.cpu += below.cpu;
        total.io += below.io;
    }
    known = total;
    return total;
}

bool isCheaperLogically(const Cost& a, const Cost& b) {
    return std::tie(a.cpu, a.io, a.rows) < std::tie(b.cpu, b.io, b.rows);
}

}  // namespace planstep
