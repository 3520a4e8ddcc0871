#include <algorithm>

#include <iterator>
#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/expr/join_keys.h"
#include "optimizer/join_order/reorder_obstacles.h"
#include "optimizer/rules/join/join_order_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

/// Flink keeps a MultiJoin whole if a key of the join above it comes from one of its padded inputs.
bool padsAnyOf(const NodeOf<MultiJoin>& multiJoin, const std::vector<int>& keys) {
    int first = 0;
    for (std::size_t input = 0; input < multiJoin.inputs().size(); ++input) {
        const int end = first + multiJoin.inputs()[input]->width();
        if (multiJoin.isLeftJoined(input) &&
            std::ranges::any_of(keys, [&](int key) { return key >= first && key < end; })) {
            return true;
        }
        first = end;
    }
    return false;
}

/// A MultiJoin in the making.
struct Gathered {
    Plans inputs;
    Exprs conjuncts;
    Exprs outerConditions;

    void addWhole(const Plan& input, const Expr& outerCondition) {
        inputs.push_back(input);
        outerConditions.push_back(outerCondition);
    }

    /// `offset` is where its columns will begin.
    void addParts(const NodeOf<MultiJoin>& multiJoin, int offset) {
        for (std::size_t input = 0; input < multiJoin.inputs().size(); ++input) {
            addWhole(multiJoin.inputs()[input], shift(multiJoin.outerConditions[input], offset));
        }
        std::ranges::copy(conjunctsOf(shift(multiJoin.condition, offset)), std::back_inserter(conjuncts));
    }
};

/// Keeps `(b JOIN c)` of `a LEFT JOIN (b JOIN c)` as one input: it is padded with NULLs as a whole.
RuleOutcome mergeJoin(const Node& node, Notes& notes, const PlanningContext& context) {
    const auto& join = node.to<Join>();
    if (!joinReorderRule().description.isActive(context.options)) {
        return Declined{{"%1 is switched off, so nothing would turn a MultiJoin back into joins",
                         {arg::rule(joinReorderRule().description.name)}}};
    }
    if (std::optional<Message> obstacle = obstacleToReordering(join)) {
        return Declined{*obstacle};
    }
    notes.stage("combineInputs");
    const bool isFull = join.type == JoinType::Full;
    const bool hasOwnCondition = join.type == JoinType::Left || join.type == JoinType::Right;
    const JoinKeys keys = splitJoinCondition(join.condition, join.left()->width());
    Gathered gathered{.conjuncts = hasOwnCondition ? Exprs() : conjunctsOf(join.condition)};
    for (const bool isLeft : {true, false}) {
        const Plan& input = isLeft ? join.left() : join.right();
        const bool isPadded = isLeft ? padsLeftWithNulls(join.type) : padsRightWithNulls(join.type);
        const auto* below = input->as<MultiJoin>();
        if (below == nullptr || below->isFullOuter || isPadded ||
            padsAnyOf(*below, isLeft ? keys.leftKeys() : keys.rightKeys())) {
            gathered.addWhole(input, isPadded && !isFull ? join.condition : Expr());
        } else {
            gathered.addParts(*below, isLeft ? 0 : join.left()->width());
        }
    }
    notes.record("inputCount", static_cast<double>(gathered.inputs.size()));
    notes.stage("combineJoinFilters");
    notes.record(hasOwnCondition ? "outerJoinCondition" : "joinFilter", join.condition);
    return Rewritten{makeNode(MultiJoin{allOf(gathered.conjuncts), gathered.outerConditions, isFull}, gathered.inputs),
                     {"The join of %1 with %2 becomes a MultiJoin of %3 inputs, whose order is still open.",
                      {arg::tables(*join.left()), arg::tables(*join.right()), arg::count(gathered.inputs.size())}}};
}

}  // namespace

const Rule& joinToMultiJoinRule() {
    static const Rule rule{
        {.name = "FlinkJoinToMultiJoinRule",
         .formerNames = {"JoinToMultiJoinRule"},
         .className = "org.apache.flink.table.planner.plan.rules.logical.FlinkJoinToMultiJoinRule",
         .pattern = {NodeKind::Join, {}},
         .summary =
             "Merges a join and the MultiJoins below it into one MultiJoin: a list of inputs and conditions with "
             "no order. A Project ends the group, and so does a FULL join or a join on a padded column.",
         .whySafe =
             "Inner joins can be done in any order. An input that is padded with NULLs stays whole and keeps its "
             "own condition.",
         .declines = "The join is a semi, anti or lookup join or has a hint, or its condition is not "
                     "deterministic or holds a subquery. Or FlinkJoinReorderRule is switched off.",
         .variables = {{"inputCount", "the number of the MultiJoin's inputs"},
                       {"joinFilter", "an inner or FULL join's condition, which joins the common list"},
                       {"outerJoinCondition", "an outer join's condition, which stays with its padded input"}},
         .example = "SET 'table.optimizer.join-reorder-enabled' = 'true';\n"
                    "SELECT i.product_id, r.amount\n"
                    "FROM order_items i JOIN orders o ON i.order_id = o.id JOIN refunds r ON r.order_id = o.id;"},
        mergeJoin};
    return rule;
}

}  // namespace planstep
