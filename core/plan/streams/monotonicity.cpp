#include "core/plan/streams/monotonicity.h"

#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/operators/operators.h"
#include "core/plan/simplify/range_tests.h"
#include "core/plan/streams/column_sources.h"
#include "core/plan/streams/upsert_keys.h"
#include "core/types/type_rules.h"

namespace planstep {

namespace {

using Trends = std::vector<Monotonicity>;

bool areConstant(const Trends& trends, const std::vector<int>& columns) {
    return std::ranges::all_of(columns, [&](int column) { return trends[column] == Monotonicity::Constant; });
}

Monotonicity trendOf(const Expr& expr, const Trends& input) {
    if (expr.isColumn()) {
        return input[expr.index()];
    }
    if (expr.is(Op::Cast) && isLosslessCast(expr.operand(0).type(), expr.type())) {
        return trendOf(expr.operand(0), input);
    }
    return expr.isDeterministic() && areConstant(input, columnsRead(expr)) ? Monotonicity::Constant : Monotonicity::Any;
}

bool excludesNegatives(const Expr& condition, const Expr& value) {
    return std::ranges::any_of(conjunctsOf(condition), [&](const Expr& conjunct) {
        const std::optional<RangeTest> test = asRangeTest(conjunct.is(Op::IsTrue) ? conjunct.operand(0) : conjunct);
        if (!test || test->operand != value || test->sarg.values.isEmpty()) {
            return false;
        }
        const Bound& low = test->sarg.values.ranges().front().low;
        return !low.isInfinite() && low.value >= Value::ofInteger(0);
    });
}

/// As far as the filters below show. With `filter`, only where that column is true.
bool isNeverNegative(const Node& node, int column, std::optional<int> filter) {
    if (const auto* calc = node.as<Calc>()) {
        const Expr& value = calc->outputs[column];
        if ((value.isLiteral() && value.value() >= Value::ofInteger(0)) || excludesNegatives(calc->condition, value) ||
            (filter && excludesNegatives(calc->outputs[*filter], value))) {
            return true;
        }
    }
    const std::optional<ColumnSource> source = sourceOf(node, column);
    return source && node.inputs().size() == 1 &&
           isNeverNegative(*node.input(), source->column, node.kind() == NodeKind::Exchange ? filter : std::nullopt);
}

Monotonicity trendOfCall(const AggregateCall& call, const Node& input, const Trends& trends) {
    using enum AggregateFunction;
    if (call.function == Count) {
        return call.arguments.size() > 1 && input.changelog().updatesAfter ? Monotonicity::Any
                                                                           : Monotonicity::Increasing;
    }
    if (call.arguments.size() != 1 || !call.arguments.front().isColumn()) {
        return Monotonicity::Any;
    }
    const int column = call.arguments.front().index();
    const bool grows = call.function == Max ||
                       ((call.function == Sum || call.function == Sum0) && isNeverNegative(input, column, call.filter));
    const Monotonicity own = grows                  ? Monotonicity::Increasing
                             : call.function == Min ? Monotonicity::Decreasing
                                                    : Monotonicity::Any;
    return !input.changelog().updatesAfter || trends[column] == own ? own : Monotonicity::Any;
}

std::optional<Trends> trendsOverOneInput(const Node& node, const Trends& input) {
    Trends trends;
    if (const auto* calc = node.as<Calc>()) {
        // An update may make a row fail the filter, and so take it back.
        if (calc->condition && std::ranges::count(input, Monotonicity::Constant) != std::ssize(input)) {
            return std::nullopt;
        }
        std::ranges::transform(calc->outputs, std::back_inserter(trends),
                               [&](const Expr& output) { return trendOf(output, input); });
        return trends;
    }
    if (const auto* aggregate = node.as<GroupAggregate>()) {
        if (aggregate->aggregation.phase != StreamAggregation::Phase::Complete ||
            !areConstant(input, aggregate->aggregation.keys)) {
            return std::nullopt;
        }
        trends.resize(aggregate->aggregation.keys.size(), Monotonicity::Constant);
        for (const AggregateCall& call : aggregate->aggregation.calls) {
            trends.push_back(trendOfCall(call, *node.input(), input));
        }
        return trends;
    }
    if (const auto* deduplicate = node.as<Deduplicate>()) {
        trends.resize(input.size(), Monotonicity::Any);
        std::ranges::for_each(deduplicate->key, [&](int column) { trends[column] = Monotonicity::Constant; });
        return trends;
    }
    const NodeKind kind = node.kind();
    const bool passesOn = kind == NodeKind::Exchange || kind == NodeKind::Spool ||
                          kind == NodeKind::WatermarkAssigner || kind == NodeKind::MiniBatchAssigner;
    return passesOn ? std::optional(input) : std::nullopt;
}

std::optional<Trends> trendsOfJoin(const NodeOf<StreamingJoin>& node) {
    std::optional<Trends> left = monotonicityOf(*node.left());
    const std::optional<Trends> right = monotonicityOf(*node.right());
    if (node.join.type != JoinType::Inner || !left || !right) {
        return std::nullopt;
    }
    left->insert(left->end(), right->begin(), right->end());
    return areConstant(*left, columnsRead(node.join.condition)) ? left : std::nullopt;
}

}  // namespace

std::optional<std::vector<Monotonicity>> monotonicityOf(const Node& node) {
    if (!node.changelog().revises()) {
        return Trends(node.width(), Monotonicity::Constant);
    }
    if (const auto* join = node.as<StreamingJoin>()) {
        return trendsOfJoin(*join);
    }
    const std::optional<Trends> input = node.inputs().size() == 1 ? monotonicityOf(*node.input()) : std::nullopt;
    return input ? trendsOverOneInput(node, *input) : std::nullopt;
}

}  // namespace planstep
