#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_builders.h"
#include "optimizer/rules/aggregate_rewriting.h"
#include "optimizer/rules/cost_choice.h"
#include "optimizer/rules/logical_rules.h"

namespace planstep {
namespace {

/// Not with DISTINCT: the distinct squares of -2 and 2 are one value. Nor, unlike in Flink, of floating-point
/// numbers: the formula subtracts two nearly equal sums, which leaves only rounding if the values are large and close.
bool isReducibleVariance(const AggregateCall& call) {
    return call.function >= AggregateFunction::StddevPop && call.function <= AggregateFunction::VarSamp &&
           !call.distinct && !call.type.isApproximate();
}

/// One round of reduction: the new Aggregate, what it needs computed below it, and the formulas above it.
class Reduction {
public:
    explicit Reduction(const NodeOf<Aggregate>& aggregate)
        : aggregate_(aggregate), isPlain_(isPlainGroupBy(aggregate)), inputs_(columnsOf(aggregate.input()->fields())) {
        outputs_ = columnsOf(aggregate.fields(), indexRange(0, static_cast<int>(aggregate.keys.size())));
        for (const AggregateCall& call : aggregate.calls) {
            outputs_.push_back(castTo(reduce(call), call.type));
        }
    }

    const Exprs& outputs() const { return outputs_; }

    Plan aggregate() const {
        Aggregate reduced = aggregate_.op();
        reduced.calls = calls_.calls();
        const Plan& input = aggregate_.input();
        return makeNode(std::move(reduced), {isIdentity(inputs_, *input) ? input : makeProject(input, inputs_)});
    }

private:
    Expr reduce(const AggregateCall& call) {
        if (const auto key = keyGivenBack(call)) {
            return columnOf(aggregate_.fields(), *key);
        }
        if (call.function == AggregateFunction::Sum) {
            return reduceSum(call);
        }
        if (call.function == AggregateFunction::Avg && !sumCouldOverflow(call)) {
            const Expr sum = add(AggregateFunction::Sum, call.arguments.front(), call);
            return makeCall(Op::Divide, {convertTo(sum, call.type), countOf(call)});
        }
        return isReducibleVariance(call) ? reduceVariance(call) : resultOf(call);
    }

    /// The MIN, MAX or AVG of a group key is that key.
    std::optional<int> keyGivenBack(const AggregateCall& call) const {
        if ((!isMinOrMax(call) && call.function != AggregateFunction::Avg) || call.filter || !isPlain_ ||
            !call.arguments.front().isColumn()) {
            return std::nullopt;
        }
        const int column = call.arguments.front().index();
        return std::ranges::binary_search(aggregate_.keys, column) ? std::optional(positionIn(aggregate_.keys, column))
                                                                   : std::nullopt;
    }

    /// AVG adds up in a BIGINT, but the SUM of an INT is an INT: no risk only if the query asks for it anyway.
    bool sumCouldOverflow(const AggregateCall& average) const {
        const bool isNarrow = average.type.isInteger() && average.type.id != TypeId::BigInt;
        return isNarrow && std::ranges::none_of(aggregate_.calls, [&](const AggregateCall& call) {
                   return (call.function == AggregateFunction::Sum || call.function == AggregateFunction::Sum0) &&
                          call.arguments == average.arguments && call.filter == average.filter &&
                          call.distinct == average.distinct;
               });
    }

    Expr reduceSum(const AggregateCall& call) {
        Expr sum = add(AggregateFunction::Sum0, call.arguments.front(), call, call.name);
        if (!call.type.nullable) {
            return sum;
        }
        return makeCall(Op::Case, {makeCall(Op::Equals, {countOf(call), integerLiteral(0)}), nullLiteral(call.type),
                                   convertTo(sum, call.type)});
    }

    /// (Σx² − (Σx)² / n) / n, or / (n − 1) for a sample. Flink squares whole numbers in their own type, which
    /// overflows for everyday values; here they are widened, and the quotient is cut off as theirs would be.
    Expr reduceVariance(const AggregateCall& call) {
        const bool isWhole = call.type.isInteger();
        const DataType type = isWhole ? DataType::decimal(DataType::maxDecimalPrecision, 0) : call.type;
        const Expr value = convertTo(call.arguments.front(), type);
        const Expr sumOfSquares = add(AggregateFunction::Sum, makeCall(Op::Times, {value, value}), call);
        const Expr sum = convertTo(add(AggregateFunction::Sum, isWhole ? value : call.arguments.front(), call), type);
        const Expr count = countOf(call);

        const auto quotient = [&](const Expr& dividend, const Expr& divisor) {
            const Expr exact = makeCall(Op::Divide, {dividend, divisor});
            return isWhole ? makeCall(*findFunction("FLOOR"), {exact}) : exact;
        };
        Expr divisor = count;
        if (call.function == AggregateFunction::StddevSamp || call.function == AggregateFunction::VarSamp) {
            const Expr one = integerLiteral(1);
            divisor = makeCall(Op::Case, {makeCall(Op::Equals, {count, one}), nullLiteral(count.type()),
                                          makeCall(Op::Minus, {count, one})});
        }
        Expr variance =
            quotient(makeCall(Op::Minus, {sumOfSquares, quotient(makeCall(Op::Times, {sum, sum}), count)}), divisor);
        if (call.function == AggregateFunction::VarPop || call.function == AggregateFunction::VarSamp) {
            return variance;
        }
        const Expr half = Expr::literal(Value::ofDecimal(*Decimal::parse("0.5")), DataType::decimal(2, 1));
        return makeCall(*findFunction("POWER"), {variance, half});
    }

    Expr countOf(const AggregateCall& call) {
        const Expr& argument = call.arguments.front();
        return add(AggregateFunction::Count, argument.type().nullable || call.distinct ? argument : Expr(), call);
    }

    /// The result of `function` over the rows that `model` sees. A null `argument` stands for `*`.
    Expr add(AggregateFunction function, const Expr& argument, const AggregateCall& model, std::string name = {}) {
        Exprs arguments;
        if (argument) {
            const auto computed = inputs_.begin() + aggregate_.input()->width();
            const int position = argument.isColumn()
                                     ? argument.index()
                                     : static_cast<int>(std::find(computed, inputs_.end(), argument) - inputs_.begin());
            if (position == std::ssize(inputs_)) {
                inputs_.push_back(argument);
            }
            arguments.push_back(Expr::column(position, argument.type()).at(argument.span()));
        }
        const bool mayBeEmpty = aggregate_.keys.empty() || model.filter || !isPlain_;
        AggregateCall call = makeAggregateCall(function, std::move(arguments), mayBeEmpty, std::move(name));
        call.distinct = model.distinct;
        call.filter = model.filter;
        return resultOf(call);
    }

    Expr resultOf(const AggregateCall& call) {
        return Expr::column(static_cast<int>(aggregate_.keys.size()) + calls_.add(call), call.type);
    }

    const NodeOf<Aggregate>& aggregate_;
    bool isPlain_;
    Exprs inputs_;
    CallList calls_;
    Exprs outputs_;
};

/// Unlike an average, sums and counts can move below a join.
Plan pushBelowJoins(const Plan& plan, const PlanningContext& context) {
    return applySilently(plan, {&aggregateJoinTransposeRule()}, context);
}

RuleOutcome reduceFunctions(const Node& node, Notes& notes, const PlanningContext& context) {
    const auto& aggregate = node.to<Aggregate>();
    const bool isRequired = std::ranges::any_of(aggregate.calls, isReducibleVariance);
    const bool hasAverage = hasCall(aggregate, AggregateFunction::Avg);
    if (!isRequired && !hasAverage && !hasCall(aggregate, AggregateFunction::Sum)) {
        return Declined{{"the Aggregate has no AVG, no SUM, and no variance or standard deviation of exact numbers"}};
    }

    // A second round reduces the SUMs that the first one made, which may then share more calls.
    const Reduction first(aggregate);
    Plan reduced = first.aggregate();
    Exprs outputs = first.outputs();
    const Reduction second(reduced->to<Aggregate>());
    if (second.aggregate()->width() < reduced->width()) {
        for (Expr& output : outputs) {
            output = substitute(output, second.outputs());
        }
        reduced = second.aggregate();
    }
    const Message::Argument oldCalls = callsText(aggregate.calls, node.input()->fields());
    const Message::Argument newCalls = callsText(reduced->to<Aggregate>().calls, reduced->input()->fields());
    notes.record("oldCalls", oldCalls.text);
    notes.record("newCalls", newCalls.text);
    if (!isRequired && !hasAverage && reduced->width() >= node.width()) {
        return Declined{{"%1 would be no fewer calls than %2", {newCalls, oldCalls}}};
    }
    const bool widens = std::ranges::any_of(
        aggregate.calls, [](const AggregateCall& call) { return isReducibleVariance(call) && call.type.isInteger(); });
    Message sentence = say("Computed %1 from %2.", oldCalls, newCalls);
    if (newCalls.text.empty()) {
        sentence = say("Replaced %1 by the group key, which is the same in all rows of a group.", oldCalls);
    } else if (widens) {
        sentence =
            say("Computed %1 from %2. Flink squares and adds whole numbers in their own type, which can overflow, so "
                "here they are widened.",
                oldCalls, newCalls);
    }
    Rewritten rewritten{deliverAs(reduced, std::move(outputs), node.fields()), std::move(sentence)};
    if (isRequired) {
        return rewritten;
    }
    return keepIfCheaper(std::move(rewritten), node, Tie::Decline, notes, context,
                         hasAverage ? pushBelowJoins : nullptr);
}

}  // namespace

const Rule& aggregateReduceFunctionsRule() {
    static const Rule rule{
        {.name = "AggregateReduceFunctionsRule",
         .className = "org.apache.calcite.rel.rules.AggregateReduceFunctionsRule",
         .pattern = {NodeKind::Aggregate},
         .summary =
             "Computes AVG, SUM, variances and standard deviations from sums and counts: the last two always, unless "
             "they are of floating-point numbers, and otherwise if sharing the sums and counts costs less.",
         .whySafe = "These are the functions' defining formulas. $SUM0 gives 0 for no values, so a count of 0 brings "
                    "back the NULL.",
         .declines = "The Aggregate has no AVG, no SUM, and no variance or standard deviation of exact numbers. For "
                     "AVG and SUM it also declines if the result would not cost less.",
         .variables = RuleVariables{{"oldCalls", "the Aggregate's calls as they were"},
                                    {"newCalls", "the sums and counts that replace them"}} +
                      costVariables(),
         .example = "SELECT status, VAR_POP(total) FROM orders GROUP BY status;"},
        reduceFunctions};
    return rule;
}

}  // namespace planstep
