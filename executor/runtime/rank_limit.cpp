#include "executor/runtime/rank_limit.h"

#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/operators/operators.h"

namespace planstep::engine {
namespace {

bool dependsOnlyOnEarlierRows(const Window::Call& call) {
    return call.aggregate.function == AggregateFunction::RowNumber ||
           call.aggregate.function == AggregateFunction::Rank;
}

/// The highest rank that passes. The ranks are the columns from `firstRank` on.
std::optional<std::int64_t> highestRankPassing(const Expr& condition, int firstRank) {
    for (const Expr& test : conjunctsOf(condition)) {
        if ((test.is(Op::Equals) || test.is(Op::LessOrEqual) || test.is(Op::Less)) && test.operand(0).isColumn() &&
            test.operand(0).index() >= firstRank && test.operand(1).isLiteral() &&
            test.operand(1).value().isInteger()) {
            return test.operand(1).value().integer();
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<RankLimit> rankLimitForInput(const Node& node, const std::optional<RankLimit>& own) {
    if (node.kind() == NodeKind::Window) {
        return own;
    }
    const Expr condition = node.kind() == NodeKind::Calc     ? node.to<Calc>().condition
                           : node.kind() == NodeKind::Filter ? node.to<Filter>().condition
                                                             : Expr();
    const auto* window = condition ? node.input()->as<Window>() : nullptr;
    if (window == nullptr || !std::ranges::all_of(window->calls, dependsOnlyOnEarlierRows)) {
        return std::nullopt;
    }
    const auto key = std::ranges::find_if(
        window->order, [&](const SortKey& each) { return std::ranges::count(window->partition, each.column) == 0; });
    const std::optional<std::int64_t> rank = highestRankPassing(condition, node.input()->input()->width());
    if (!rank || *rank < 1 || key == window->order.end() || node.input()->input()->kind() != NodeKind::Sort) {
        return std::nullopt;
    }
    return RankLimit{window->partition, *key, static_cast<std::size_t>(*rank)};
}

}  // namespace planstep::engine
