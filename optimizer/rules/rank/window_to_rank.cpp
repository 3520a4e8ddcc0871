#include <algorithm>
#include <cmath>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "core/plan/simplify/range_tests.h"
#include "core/plan/simplify/simplify.h"
#include "optimizer/rules/logical_rules.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {

namespace {

/// The first or, for `sign` -1, the last whole number within a bound.
std::int64_t wholeNumberWithin(const Bound& bound, int sign) {
    constexpr double largest = 4e18;
    const double value = std::clamp(bound.value.toDouble(), -largest, largest);
    const double whole = sign > 0 ? std::ceil(value) : std::floor(value);
    return static_cast<std::int64_t>(whole) + (whole == value && !bound.included ? sign : 0);
}

/// Narrows the range of `rank` by a conjunct on its `number`. False if the conjunct is no bound.
bool narrowRange(Rank& rank, const Expr& conjunct, const Expr& number) {
    if (const std::optional<RangeTest> test = asRangeTest(conjunct);
        test && test->operand == number && test->sarg.values.ranges().size() == 1) {
        const Range& range = test->sarg.values.ranges().front();
        rank.first = range.low.isInfinite() ? rank.first : std::max(rank.first, wholeNumberWithin(range.low, 1));
        rank.last = range.high.isInfinite() ? rank.last
                                            : std::clamp<std::int64_t>(wholeNumberWithin(range.high, -1), 0, rank.last);
        return !rank.lastColumn;
    }
    const bool isMirrored = conjunct.is(Op::GreaterOrEqual);
    if (!isMirrored && !conjunct.is(Op::LessOrEqual)) {
        return false;
    }
    const Expr& end = conjunct.operand(isMirrored ? 0 : 1);
    const bool isFirstBound = rank.first == 1 && rank.last == Rank::endless && !rank.lastColumn;
    if (conjunct.operand(isMirrored ? 1 : 0) != number || !end.isColumn() || end == number || !end.type().isInteger() ||
        !isFirstBound) {
        return false;
    }
    rank.lastColumn = end.index();
    return true;
}

RuleOutcome convertToRank(const Node& node, Notes& notes, const PlanningContext& context) {
    const bool isBatch = context.options.mode == RuntimeMode::Batch;
    const auto& window = node.input()->to<Window>();
    const AggregateFunction function = window.calls.front().aggregate.function;
    const auto* below = window.input()->as<Window>();
    if (window.calls.size() > 1 || (below != nullptr && below->continuesAbove) ||
        function < AggregateFunction::RowNumber || function > AggregateFunction::DenseRank) {
        return Declined{say("the window must compute one ROW_NUMBER, RANK or DENSE_RANK, and nothing else")};
    }
    const Expr number = columnOf(window.fields(), window.width() - 1);
    const auto readsNumber = [&](const Expr& expr) { return !readsOnly(expr, 0, number.index()); };
    Calc calc = node.to<Calc>().op();
    Rank rank{.function = function, .partition = window.partition, .order = window.order, .last = Rank::endless};
    Exprs remaining;
    bool isBounded = false;
    for (const Expr& conjunct : conjunctsOf(calc.condition)) {
        if (!readsNumber(conjunct)) {
            remaining.push_back(expandSearch(conjunct));
        } else if (!narrowRange(rank, conjunct, number)) {
            return Declined{say("the condition %1 is no range of numbers", arg::expression(conjunct, window.fields()))};
        }
        isBounded = isBounded || readsNumber(conjunct);
    }
    if (!isBounded) {
        return Declined{say("no filter bounds the row's number, as %1 does", "WHERE rn <= 10")};
    }
    if (isBatch) {
        if (function != AggregateFunction::Rank || rank.lastColumn || rank.last == Rank::endless || rank.last < 1) {
            return Declined{say("a batch plan has a Rank only for RANK, up to a positive constant")};
        }
        const bool passesRowsOn = remaining.empty() && isIdentity(calc.outputs, *window.input());
        rank.rankName = passesRowsOn ? "" : window.fields().back().name;
    } else if (std::ranges::any_of(calc.outputs, readsNumber)) {
        const auto output = std::ranges::find(calc.outputs, number);
        rank.rankName =
            (output == calc.outputs.end() ? window.fields().back() : node.fields()[output - calc.outputs.begin()]).name;
    }
    notes.record("remainingPreds", remaining);
    notes.record("outputRankNumber", !rank.rankName.empty());
    calc.condition = remaining.empty() ? Expr() : allOf(remaining);
    const Plan ranked = makeNode(std::move(rank), window.inputs());
    return Rewritten{
        !calc.condition && isIdentity(calc.outputs, *ranked) ? ranked : makeNode(std::move(calc), {ranked}),
        say("The filter keeps only a range of the numbers of %1, so a Rank takes the place of both, and need not "
            "number every row.",
            nameOf(function))};
}

}  // namespace

const Rule& windowToConstantRankRule() {
    static const Rule rule{
        {.name = "FlinkLogicalRankRuleForConstantRange",
         .className = "org.apache.flink.table.planner.plan.rules.logical.FlinkLogicalRankRuleForConstantRange",
         .pattern = {NodeKind::Calc, {{NodeKind::Window}}},
         .summary = "Recognizes a top-N in a batch plan: a window that only computes RANK, under a filter that gives "
                    "the rank a constant end.",
         .whySafe = "The Rank keeps just the rows that the filter would.",
         .declines = "The window computes something else, ROW_NUMBER and DENSE_RANK included, or the filter gives the "
                     "rank no single range with a constant end.",
         .variables = {{"remainingPreds", "the conjuncts that stay above the Rank"},
                       {"outputRankNumber", "whether the Rank delivers the rank"}},
         .example = "SELECT name FROM (SELECT name, RANK() OVER (PARTITION BY category ORDER BY price) AS place FROM "
                    "products)\n"
                    "WHERE place <= 2;"},
        convertToRank};
    return rule;
}

const Rule& windowToRankRule() {
    static const Rule rule{
        {.name = "FlinkLogicalRankRuleForRangeEnd",
         .className = "org.apache.flink.table.planner.plan.rules.logical.FlinkLogicalRankRuleForRangeEnd",
         .pattern = {NodeKind::Calc, {{NodeKind::Window}}},
         .summary = "Recognizes a top-N: a window that only ranks its rows, under a filter on that rank.",
         .whySafe = "The Rank keeps just the rows that the filter would.",
         .declines = "The window computes something else too, or the filter gives the rank no single range.",
         .variables = {{"remainingPreds", "the conjuncts that stay above the Rank"},
                       {"outputRankNumber", "whether anything reads the rank"}},
         .example = streamExample("SELECT product, amount FROM (\n"
                                  "    SELECT *, ROW_NUMBER() OVER (PARTITION BY product ORDER BY amount DESC) AS "
                                  "place FROM sales) WHERE place <= 3;")},
        convertToRank};
    return rule;
}

}  // namespace planstep
