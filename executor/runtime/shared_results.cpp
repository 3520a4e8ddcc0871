#include "executor/runtime/shared_results.h"

#include <algorithm>

#include "core/plan/determinism.h"
#include "core/plan/expr/join_keys.h"
#include "core/plan/operators/operators.h"

namespace planstep::engine {
namespace {

/// Scans and filters are quicker to run again, and a join without keys may have far too many rows to keep.
bool isWorthKeeping(const Node& node) {
    switch (node.kind()) {
        case NodeKind::Aggregate:
        case NodeKind::PhysicalAggregate:
        case NodeKind::Window:
        case NodeKind::Recursion:
        case NodeKind::Correlate: return true;
        case NodeKind::Filter:
        case NodeKind::Project:
        case NodeKind::Calc:
        case NodeKind::Exchange: return isWorthKeeping(*node.input());
        case NodeKind::Scan:
        case NodeKind::Values:
        case NodeKind::Join:
        case NodeKind::MultiJoin:
        case NodeKind::Snapshot:
        case NodeKind::Expand:
        case NodeKind::Sort:
        case NodeKind::SetOperation:
        case NodeKind::TableFunction:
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
        case NodeKind::HashJoin:
        case NodeKind::SortMergeJoin:
        case NodeKind::NestedLoopJoin:
        case NodeKind::LookupJoin:
        case NodeKind::StreamingJoin:
        case NodeKind::Limit: break;
    }
    const Join* join = joinOf(node);
    return join != nullptr && splitJoinCondition(join->condition, node.left()->width()).isEquiJoin();
}

}  // namespace

SharedResults::SharedResults(const Plan& root) {
    countReaders(root);
    std::erase_if(results_, [](const auto& entry) { return entry.second.readers < 2; });
}

void SharedResults::countReaders(const Plan& plan) {
    if (plan->kind() == NodeKind::Spool) {
        return;
    }
    SharedResult& result = results_[plan];
    if (result.readers == 0) {
        result.readers = 1;
    } else if (result.readers > 1 || (isWorthKeeping(*plan) && !drawsAtRandom(*plan))) {
        ++result.readers;
        return;
    }
    if (plan->kind() == NodeKind::Correlate || plan->kind() == NodeKind::Recursion) {
        countReaders(plan->left());
        return;
    }
    for (const Plan& input : plan->inputs()) {
        countReaders(input);
    }
}

SharedResult* SharedResults::find(const Plan& plan) {
    const auto found = results_.find(plan);
    return found != results_.end() && found->second.readers > 0 ? &found->second : nullptr;
}

}  // namespace planstep::engine
