#include "optimizer/rules/extensions/one_sided_transfer.h"
#include "optimizer/rules/optional_rules.h"

namespace planstep {
namespace {

/// Leaves `l LEFT JOIN r ON l.a = r.d AND l.b = r.d` alone: the rows of `l` where `a` and `b` differ must still come
/// out.
RuleOutcome apply(const Node& node, Notes& notes, const PlanningContext& context) {
    const auto& join = node.to<Join>();
    notes.stage("matches");
    notes.record("joinType", std::string(nameOf(join.type)));
    if (join.type != JoinType::Left && join.type != JoinType::Right && join.type != JoinType::Anti) {
        return Declined{
            {"the join is %1, and the rule handles only LEFT, RIGHT and ANTI joins", {arg::code(nameOf(join.type))}}};
    }
    return transferEqualitiesInto(join.type == JoinType::Right ? Side::Left : Side::Right, join, notes, context);
}

}  // namespace

const Rule& outerJoinConditionEqualityTransferRule() {
    static const Rule rule{
        {.name = "OuterJoinConditionEqualityTransferRule",
         .pattern = {NodeKind::Join},
         .summary =
             "Equality transfer for LEFT, RIGHT and ANTI joins, which no rule of Flink's does. Where two columns of "
             "the "
             "side that is not preserved must equal the same column, it filters that side and keeps one join key.",
         .whySafe = "A row of that side that fails the filter could match nothing, and such a row has no effect on "
                    "these joins.",
         .declines = "The join is not LEFT, RIGHT or ANTI, or no group of equal columns has two columns of the side "
                     "that is not preserved.",
         .variables = oneSidedTransferVariables(),
         .example = "SET 'planstep.rules.enabled' = 'OuterJoinConditionEqualityTransferRule';\n"
                    "SELECT o.id, r.amount\n"
                    "FROM orders o LEFT JOIN refunds r ON o.id = r.order_id AND o.id = r.id;",
         .family = RuleFamily::Extension},
        apply};
    return rule;
}

}  // namespace planstep
