#include "optimizer/rules/physical/aggregation.h"
#include "optimizer/rules/physical/physical_rules.h"

namespace planstep {
namespace {

template <AggregateAlgorithm algorithm>
PhysicalOutcome offerAggregate(const Node& node, Notes& notes, const PlanningContext& context) {
    return BatchAggregation(node, algorithm, notes, context).offers();
}

constexpr std::string_view groupsMeet =
    "All rows of a group, or all its partial results, meet on one worker. Two phases are offered only for functions "
    "whose partial results can be merged.";

}  // namespace

const PhysicalRule& hashAggregateRule() {
    static const PhysicalRule rule{
        {.name = "BatchPhysicalHashAggRule",
         .formerNames = {"BatchExecHashAggRule"},
         .pattern = {NodeKind::Aggregate},
         .summary = "Groups rows in a hash table: in two phases, with a local aggregate before the shuffle, and in one "
                    "phase if the number of groups is known.",
         .whySafe = groupsMeet},
        offerAggregate<AggregateAlgorithm::Hash>};
    return rule;
}

const PhysicalRule& sortAggregateRule() {
    static const PhysicalRule rule{
        {.name = "BatchPhysicalSortAggRule",
         .formerNames = {"BatchExecSortAggRule"},
         .pattern = {NodeKind::Aggregate},
         .summary = "Groups rows that are sorted by the keys: in two phases, with a local aggregate before the "
                    "shuffle, and in one phase if the number of groups is known. It serves every function.",
         .whySafe = groupsMeet},
        offerAggregate<AggregateAlgorithm::Sort>};
    return rule;
}

}  // namespace planstep
