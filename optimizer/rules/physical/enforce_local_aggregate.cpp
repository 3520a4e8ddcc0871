#include <algorithm>

#include "optimizer/rules/physical/aggregation.h"
#include "optimizer/rules/physical/physical_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

Plan sortedIfNeeded(const Plan& plan, const PhysicalAggregate& reader) {
    const bool needsOrder = reader.algorithm == AggregateAlgorithm::Sort && !reader.keys.empty();
    return needsOrder ? makePhysical(Sort{ascending(reader.keys)}, {plan}) : plan;
}

template <AggregateAlgorithm algorithm>
RuleOutcome enforceLocal(const Node& node, Notes& notes, const PlanningContext& context) {
    const PhysicalAggregate& complete = node.to<PhysicalAggregate>();
    const Plan& exchange = algorithm == AggregateAlgorithm::Sort ? node.input()->input() : node.input();
    const Plan& expand = exchange->input();
    notes.stage("matches");
    if (complete.algorithm != algorithm || complete.phase != PhysicalAggregate::Phase::Complete) {
        return Declined{{"it is no one-phase aggregate of this rule's kind"}};
    }
    if (context.options.aggregatePhases == AggregatePhases::OnePhase || firstUnmergeable(complete.calls) != nullptr) {
        return Declined{{"the aggregate cannot or may not run in two phases"}};
    }
    const auto hasConstantKeys = [&](const Exprs& projection) {
        return std::ranges::all_of(complete.keys, [&](int key) { return projection[key].isLiteral(); });
    };
    const bool isSkewed = std::ranges::any_of(expand->to<Expand>().projections, hasConstantKeys);
    notes.record("hasConstantShuffleKey", isSkewed);
    if (!isSkewed) {
        return Declined{{"in no projection of the Expand are all the keys constant"}};
    }
    notes.stage("onMatch");
    const PhysicalAggregate merging = finalHalf(complete);
    const Plan local = makePhysical(localHalf(complete), {sortedIfNeeded(expand, complete)});
    const Plan shuffled = makePhysical(Exchange{groupedBy(merging.keys)}, {local});
    return Rewritten{makePhysical(merging, {sortedIfNeeded(shuffled, merging)}),
                     {"One grouping set would send every row of %1 to a single worker, so a local aggregate now "
                      "shrinks the rows first.",
                      {arg::tables(node)}}};
}

constexpr std::string_view summary =
    "Splits a one-phase aggregate over an Expand into two phases if some grouping set has only constant keys, as the "
    "total of a ROLLUP has: all its rows would be shuffled to one worker.";
constexpr std::string_view whySafe = "The functions' partial results can be merged.";

}  // namespace

const Rule& enforceLocalHashAggregateRule() {
    static const Rule rule{{.name = "EnforceLocalHashAggRule",
                            .pattern = {NodeKind::PhysicalAggregate, {{NodeKind::Exchange, {{NodeKind::Expand}}}}},
                            .summary = summary,
                            .whySafe = whySafe},
                           enforceLocal<AggregateAlgorithm::Hash>};
    return rule;
}

const Rule& enforceLocalSortAggregateRule() {
    static const Rule rule{
        {.name = "EnforceLocalSortAggRule",
         .pattern = {NodeKind::PhysicalAggregate, {{NodeKind::Sort, {{NodeKind::Exchange, {{NodeKind::Expand}}}}}}},
         .summary = summary,
         .whySafe = whySafe},
        enforceLocal<AggregateAlgorithm::Sort>};
    return rule;
}

}  // namespace planstep
