#include "optimizer/join_order/cross_join_notice.h"

#include <algorithm>
#include <utility>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "optimizer/join_order/disjoint_sets.h"
#include "optimizer/join_order/reorder_obstacles.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

/// Joins that reordering would treat as one MultiJoin. Inputs are numbered from left to right.
class WrittenJoins {
public:
    explicit WrittenJoins(const Plan& root) { add(root); }

    const Plans& inputs() const { return inputs_; }

    /// A cross join whose sides the other conditions connect; null if there is none.
    Plan avoidableCrossJoin() const {
        DisjointSets connected(static_cast<int>(inputs_.size()));
        for (const auto& [a, b] : links_) {
            connected.merge(a, b);
        }
        for (const CrossJoin& cross : crossJoins_) {
            for (int left = cross.first; left < cross.firstRight; ++left) {
                for (int right = cross.firstRight; right < cross.end; ++right) {
                    if (connected.find(left) == connected.find(right)) {
                        return cross.join;
                    }
                }
            }
        }
        return nullptr;
    }

private:
    struct CrossJoin {
        Plan join;
        int first = 0;
        int firstRight = 0;
        int end = 0;
    };

    int inputCount() const { return static_cast<int>(inputs_.size()); }

    void add(const Plan& plan) {
        const auto* join = plan->as<Join>();
        if (join == nullptr || join->type == JoinType::Right || obstacleToReordering(*join)) {
            addInput(plan);
            return;
        }
        const auto firstColumn = static_cast<int>(inputOfColumn_.size());
        const int first = inputCount();
        add(join->left());
        const int firstRight = inputCount();
        if (join->type == JoinType::Left) {
            addInput(join->right());
            return;
        }
        add(join->right());
        addLinks(join->condition, firstColumn);
        if (join->condition.isTrue()) {
            crossJoins_.push_back({.join = plan, .first = first, .firstRight = firstRight, .end = inputCount()});
        }
    }

    void addInput(const Plan& plan) {
        inputOfColumn_.insert(inputOfColumn_.end(), plan->width(), inputCount());
        inputs_.push_back(plan);
    }

    /// A conjunct on three inputs links no two of them.
    void addLinks(const Expr& condition, int firstColumn) {
        for (const Expr& conjunct : conjunctsOf(condition)) {
            std::vector<int> read = columnsRead(conjunct);
            std::ranges::transform(read, read.begin(),
                                   [&](int column) { return inputOfColumn_[firstColumn + column]; });
            read.erase(std::ranges::unique(read).begin(), read.end());
            if (read.size() == 2) {
                links_.emplace_back(read[0], read[1]);
            }
        }
    }

    Plans inputs_;
    std::vector<int> inputOfColumn_;
    std::vector<std::pair<int, int>> links_;
    std::vector<CrossJoin> crossJoins_;
};

Plan findAvoidableCrossJoin(const Plan& plan) {
    const WrittenJoins joins(plan);
    Plan found = joins.avoidableCrossJoin();
    for (const Plan& input : joins.inputs().size() > 1 ? joins.inputs() : plan->inputs()) {
        found = found ? found : findAvoidableCrossJoin(input);
    }
    return found;
}

Plan noteAvoidableCrossJoin(const Plan& plan, PlanningContext& context) {
    if (const Plan cross = context.options.joinReorder ? nullptr : findAvoidableCrossJoin(plan)) {
        context.notices.push_back(
            {.message = {"In the written order, every row of %1 is paired with every row of %2. Join reorder, which is "
                         "off by default as in Flink, would avoid that cross join.",
                         {arg::tables(*cross->left()), arg::tables(*cross->right())}},
             .remedy = setStatement(Settings::joinReorderKey, "true")});
    }
    return plan;
}

}  // namespace

Pass crossJoinNoticePass() { return {.run = noteAvoidableCrossJoin, .rules = {}, .otherSteps = {}}; }

}  // namespace planstep
