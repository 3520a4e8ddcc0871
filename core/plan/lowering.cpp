#include "core/plan/lowering.h"

#include <algorithm>
#include <set>
#include <string>
#include <unordered_map>

#include <numeric>
#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_builders.h"
#include "core/types/error.h"

namespace planstep {

Plan toJoinTree(const NodeOf<MultiJoin>& multiJoin) {
    if (multiJoin.isFullOuter) {
        return makeJoin(multiJoin.left(), multiJoin.right(), JoinType::Full, multiJoin.condition);
    }
    std::vector<int> firstColumns{0};
    for (const Plan& input : multiJoin.inputs()) {
        firstColumns.push_back(firstColumns.back() + input->width());
    }
    // Where each of the MultiJoin's columns stands in the tree; -1 until it does.
    std::vector<int> places(multiJoin.width(), -1);
    const auto placed = [&](const Expr& condition, const Fields& fields) {
        return retype(renumber(condition, [&](int column) { return places[column]; }), fields);
    };
    Exprs pending = conjunctsOf(multiJoin.condition);
    const auto takeDecidable = [&](const Fields& fields) {
        const auto decidable = std::ranges::stable_partition(pending, [&](const Expr& conjunct) {
            return std::ranges::any_of(columnsRead(conjunct), [&](int column) { return places[column] < 0; });
        });
        const Expr condition = allOf(Exprs(decidable.begin(), decidable.end()));
        pending.erase(decidable.begin(), decidable.end());
        return placed(condition, fields);
    };
    const auto filtered = [&](const Plan& input) {
        const Expr condition = takeDecidable(input->fields());
        return condition.isTrue() ? input : makeFilter(input, condition);
    };
    Plan plan;
    const auto isReady = [&](int input) {
        const auto isAtHand = [&](int column) {
            return places[column] >= 0 || (column >= firstColumns[input] && column < firstColumns[input + 1]);
        };
        return !multiJoin.isLeftJoined(input) ||
               (plan && std::ranges::all_of(columnsRead(multiJoin.outerConditions[input]), isAtHand));
    };
    for (std::vector<int> waiting = indexRange(0, static_cast<int>(multiJoin.inputs().size())); !waiting.empty();) {
        const auto ready = std::ranges::find_if(waiting, isReady);
        if (ready == waiting.end()) {
            throw Error(say("the outer joins of a MultiJoin depend on each other"));
        }
        const int input = *ready;
        waiting.erase(ready);
        const Plan& next = multiJoin.inputs()[input];
        std::iota(places.begin() + firstColumns[input], places.begin() + firstColumns[input + 1],
                  plan ? plan->width() : 0);
        if (!plan) {
            plan = next;
        } else if (const Fields fields = joinInputFields(*plan, *next); multiJoin.isLeftJoined(input)) {
            plan = filtered(makeJoin(plan, next, JoinType::Left, placed(multiJoin.outerConditions[input], fields)));
        } else {
            plan = makeJoin(plan, next, JoinType::Inner, takeDecidable(fields));
        }
    }
    return std::ranges::is_sorted(places) ? filtered(plan) : selectColumns(filtered(plan), places);
}

Plan toWindow(const NodeOf<Rank>& rank) {
    const Window::Call call{makeAggregateCall(rank.function, {}, false, rank.rankName)};
    std::vector<int> partition = rank.partition;
    if (rank.windowing) {
        partition.insert(partition.end(), {rank.windowing->start, rank.windowing->end});
    }
    const Plan ranked = makeNode(Window{partition, rank.order, {call}}, {rank.input()});
    const Expr number = columnOf(ranked->fields(), rank.input()->width());
    const Expr isKept =
        allOf({makeCall(Op::GreaterOrEqual, {number, integerLiteral(rank.first, TypeId::BigInt)}),
               makeCall(Op::LessOrEqual, {number, rank.lastColumn ? columnOf(ranked->fields(), *rank.lastColumn)
                                                                  : integerLiteral(rank.last, TypeId::BigInt)})});
    return selectColumns(makeFilter(ranked, isKept), indexRange(0, rank.width()));
}

Plan extractFilters(const NodeOf<Scan>& scan) {
    const Plan whole = makeNode(Scan{.table = scan.table, .partitions = scan.partitions}, {});
    return selectColumns(makeFilter(whole, allOf(scan.offeredFilters.value_or(Exprs()))), scan.tableColumns());
}

}  // namespace planstep
