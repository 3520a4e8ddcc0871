#include "core/plan/notation/flink_notation.h"
#include "core/plan/operators/operators.h"
#include "core/plan/operators/order/collation.h"
#include "optimizer/memo/traits.h"
#include "optimizer/rules/logical_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

/// The order of Values does not count: nothing promises that they are read in it.
bool comesFromSort(const Node& node) {
    return node.kind() == NodeKind::Calc ? comesFromSort(*node.input()) : node.kind() == NodeKind::Sort;
}

RuleOutcome removeSort(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    const auto& sort = node.to<Sort>();
    const Collation known = comesFromSort(*node.input()) ? inheritedOrder(*node.input()) : Collation();
    notes.record("inputCollation", orderText(known, node.fields()));
    if (sort.limits() || !satisfies(known, sort.keys)) {
        return Declined{say("the Sort has a limit, or its input is not known to be in its order")};
    }
    return Rewritten{node.input(), say("The rows already come in the order %1, so they are not sorted again.",
                                       arg::code(orderText(sort.keys, node.fields())))};
}

}  // namespace

const Rule& sortRemoveRule() {
    static const Rule rule{{.name = "SortRemoveRule",
                            .className = "org.apache.calcite.rel.rules.SortRemoveRule",
                            .pattern = {NodeKind::Sort},
                            .summary = "Removes an ORDER BY whose input is sorted that way already.",
                            .whySafe = "The Sort below gives the same order, and a Calc between the two keeps it.",
                            .declines = "The Sort has a limit, or its input is not known to be in its order.",
                            .variables = {{"inputCollation", "the order that the input is known to have"}},
                            .example = "SELECT * FROM (SELECT * FROM orders ORDER BY total LIMIT 5) ORDER BY total;"},
                           removeSort};
    return rule;
}

}  // namespace planstep
