#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "optimizer/estimates/operator_views.h"
#include "optimizer/estimates/selectivity/guesses.h"
#include "optimizer/estimates/selectivity/predicate_selectivity.h"

namespace planstep {
namespace {

Quantity ofAggregate(Metadata& metadata, const Plan& plan, const AggregateView& aggregate, const Expr& predicate) {
    if (aggregate.merges) {
        return metadata.selectivity(plan->input(), predicate);
    }
    const auto [onKeys, onResults] = aggregate.split(predicate);
    const Quantity ofKeys = metadata.selectivity(plan->input(), onKeys);
    return onResults ? ofKeys * selectivityOfResults(metadata, plan, onResults) : ofKeys;
}

Quantity ofUnion(Metadata& metadata, const Node& node, const Expr& predicate) {
    Quantity selected;
    Quantity all;
    for (const Plan& input : node.inputs()) {
        selected = selected + metadata.rows(input) * metadata.selectivity(input, predicate);
        all = all + metadata.rows(input);
    }
    // The weights cancel out, so how certain they are does not matter.
    return {selected.value() / all.value(), metadata.selectivity(node.input(), predicate).provenance()};
}

/// Asks the input about the conjuncts that read only its columns, and guesses the rest.
Quantity ofWindow(Metadata& metadata, const Node& window, const Expr& predicate) {
    Exprs onInput;
    Exprs others;
    for (const Expr& conjunct : conjunctsOf(predicate)) {
        (readsOnly(conjunct, 0, window.input()->width()) ? onInput : others).push_back(conjunct);
    }
    return metadata.selectivity(window.input(), allOf(onInput)) * guessSelectivity(allOf(others));
}

Quantity ofExpand(Metadata& metadata, const NodeOf<Expand>& expand, const Expr& predicate) {
    const bool readsOnlyInput = readsOnly(predicate, 0, std::min(expand.idColumn, expand.input()->width()));
    return readsOnlyInput ? metadata.selectivity(expand.input(), predicate) : guessSelectivity(predicate);
}

/// Nothing for the operators that judge a predicate by the statistics of their own columns.
MaybeQuantity askInputs(Metadata& metadata, const Plan& plan, const Expr& predicate) {
    if (const Join* join = binaryJoinOf(*plan); join != nullptr && isSemiOrAnti(join->type)) {
        // The join's own share is counted again here, as in Flink.
        return metadata.selectivity(plan->left(), bothOf(semiJoinPredicate(metadata, *plan), predicate));
    }
    if (const auto aggregate = AggregateView::of(*plan)) {
        return ofAggregate(metadata, plan, *aggregate, predicate);
    }
    switch (plan->kind()) {
        case NodeKind::Expand: return ofExpand(metadata, plan->to<Expand>(), predicate);
        case NodeKind::Rank:
        case NodeKind::Window: return ofWindow(metadata, *plan, predicate);
        case NodeKind::SetOperation: return ofUnion(metadata, *plan, predicate);
        case NodeKind::Scan:
        case NodeKind::Values:
        case NodeKind::Filter:
        case NodeKind::Project:
        case NodeKind::Calc:
        case NodeKind::Join:
        case NodeKind::MultiJoin:
        case NodeKind::Correlate:
        case NodeKind::Snapshot:
        case NodeKind::Aggregate:
        case NodeKind::Sort:
        case NodeKind::TableFunction:
        case NodeKind::Recursion:
        case NodeKind::WorkTable:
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
    return std::nullopt;
}

}  // namespace

Quantity estimateSelectivity(Metadata& metadata, const Plan& plan, const Expr& predicate, Terms term) {
    const NodeKind kind = plan->kind();
    if (kind == NodeKind::Exchange || kind == NodeKind::Sort || kind == NodeKind::Limit) {
        return estimateSelectivity(metadata, plan->input(), predicate, term);
    }
    const MaybeQuantity share = predicate.isTrue() ? 1 : askInputs(metadata, plan, predicate);
    return share ? term("selectivity", *share) : selectivityFromStatistics(metadata, plan, predicate, term);
}

}  // namespace planstep
