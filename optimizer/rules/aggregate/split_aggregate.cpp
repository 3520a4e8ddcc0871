#include <fmt/format.h>
#include <algorithm>
#include <map>
#include <set>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "core/plan/streams/window_columns.h"
#include "optimizer/rules/aggregate_rewriting.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {

namespace {

/// `$f3`, with `_0` after it if one of `fields` has that name, as Flink's aggregates and projections do.
std::string freeGeneratedName(std::size_t position, const std::vector<std::string>& taken) {
    const std::string stem = fmt::format("$f{}", position);
    std::string name = stem;
    for (int suffix = 0; std::ranges::count(taken, name) > 0; ++suffix) {
        name = fmt::format("{}_{}", stem, suffix);
    }
    return name;
}

/// Builds the two aggregates.
class AggregateSplitter {
public:
    AggregateSplitter(const NodeOf<Aggregate>& aggregate, std::int64_t buckets)
        : aggregate_(aggregate), plan_(aggregate.input()) {
        addBuckets(buckets);
    }

    const std::vector<int>& hashed() const { return hashed_; }

    Plan split() {
        std::vector<AggregateCall> calls;
        for (const AggregateCall& call : aggregate_.calls) {
            if (call.function == AggregateFunction::Avg) {
                for (const AggregateFunction part : {AggregateFunction::Sum0, AggregateFunction::Count}) {
                    calls.push_back(makeAggregateCall(part, call.arguments, false));
                    std::tie(calls.back().distinct, calls.back().filter) = std::tie(call.distinct, call.filter);
                }
            } else {
                calls.push_back(call);
            }
        }
        std::set<std::vector<int>> bucketSets;
        for (const AggregateCall& call : calls) {
            bucketSets.insert(bucketsOf(call));
        }
        if (bucketSets.size() - bucketSets.count({}) > 1) {
            expand(bucketSets, calls);
        }
        std::vector<int> keys = aggregate_.keys;
        std::ranges::copy(bucketColumns(), std::back_inserter(keys));
        const Plan partial = aggregated(keys, std::move(calls), SplitPart::Partial);
        plan_ = partial;
        std::vector<AggregateCall> merges;
        for (int column = static_cast<int>(keys.size()); column < partial->width(); ++column) {
            const AggregateFunction function = partial->to<Aggregate>().calls[column - keys.size()].function;
            merges.push_back(
                makeAggregateCall(function == AggregateFunction::Count ? AggregateFunction::Sum0 : function,
                                  {columnOf(partial->fields(), column)}, aggregate_.keys.empty()));
        }
        return withResults(
            aggregated(indexRange(0, static_cast<int>(aggregate_.keys.size())), std::move(merges), SplitPart::Final));
    }

private:
    std::vector<int> hashedArguments(const AggregateCall& call) const {
        std::vector<int> columns = call.distinct || isMinOrMax(call) ? columnsRead(call.arguments) : std::vector<int>();
        std::erase_if(columns, [&](int column) { return std::ranges::count(aggregate_.keys, column) > 0; });
        return columns;
    }

    std::vector<int> bucketColumns() const {
        const int first = aggregate_.input()->width();
        return indexRange(first, first + static_cast<int>(hashed_.size()));
    }

    std::vector<int> bucketsOf(const AggregateCall& call) const {
        std::vector<int> columns = hashedArguments(call);
        std::ranges::for_each(columns,
                              [&](int& column) { column = aggregate_.input()->width() + positionIn(hashed_, column); });
        return columns;
    }

    void addBuckets(std::int64_t buckets) {
        for (const AggregateCall& call : aggregate_.calls) {
            std::ranges::copy(hashedArguments(call), std::back_inserter(hashed_));
        }
        hashed_ = sortedSet(std::move(hashed_));
        Calc calc{columnsOf(plan_->fields()), namesOf(plan_->fields())};
        for (const int column : hashed_) {
            const Expr hash = makeCall(*findFunction("HASH_CODE"), {calc.outputs[column]});
            calc.names.push_back(freeGeneratedName(calc.outputs.size(), calc.names));
            calc.outputs.push_back(makeCall(*findFunction("MOD"), {hash, integerLiteral(buckets)}));
        }
        plan_ = makeNode(std::move(calc), {plan_});
    }

    /// Copies each row for each set of buckets, and has each call take only its own copies.
    void expand(const std::set<std::vector<int>>& bucketSets, std::vector<AggregateCall>& calls) {
        const auto idOf = [&](const std::vector<int>& set) {
            std::int64_t id = 0;
            for (const int column : bucketColumns()) {
                id = (2 * id) + (std::ranges::count(set, column) > 0 ? 0 : 1);
            }
            return id;
        };
        std::map<std::int64_t, Exprs> projections;
        for (const std::vector<int>& set : bucketSets) {
            Exprs& projection = projections[idOf(set)] = columnsOf(plan_->fields());
            for (const int column : bucketColumns()) {
                projection[column] =
                    std::ranges::count(set, column) > 0 ? projection[column] : nullLiteral(projection[column].type());
            }
            projection.push_back(integerLiteral(idOf(set), TypeId::BigInt));
        }
        Expand copies{.names = namesOf(plan_->fields()), .idColumn = plan_->width()};
        copies.names.emplace_back("$e");
        std::ranges::copy(std::views::values(projections), std::back_inserter(copies.projections));
        const Plan expanded = makeNode(std::move(copies), {plan_});
        Calc flags{columnsOf(expanded->fields(), indexRange(0, plan_->width())), namesOf(plan_->fields())};
        for (AggregateCall& call : calls) {
            const std::int64_t id = idOf(bucketsOf(call));
            Expr isOwn = makeCall(
                Op::Equals, {columnOf(expanded->fields(), plan_->width()),
                             integerLiteral(id, id > std::numeric_limits<int>::max() ? TypeId::BigInt : TypeId::Int)});
            isOwn = call.filter ? allOf({isOwn, flags.outputs[*call.filter]}) : isOwn;
            call.filter = static_cast<int>(std::ranges::find(flags.outputs, isOwn) - flags.outputs.begin());
            call.type = makeAggregateCall(call.function, call.arguments, true).type;
            if (*call.filter == std::ssize(flags.outputs)) {
                flags.outputs.push_back(isOwn);
                flags.names.push_back(fmt::format("$g_{}", id));
            }
        }
        plan_ = makeNode(std::move(flags), {expanded});
    }

    Plan aggregated(const std::vector<int>& keys, std::vector<AggregateCall> calls, SplitPart part) const {
        std::vector<std::string> names;
        std::ranges::transform(keys, std::back_inserter(names), [&](int key) { return plan_->fields()[key].name; });
        for (AggregateCall& call : calls) {
            call.name = names.emplace_back(freeGeneratedName(names.size(), names));
        }
        return makeNode(Aggregate{.keys = keys,
                                  .calls = std::move(calls),
                                  .groupsIfEmpty = part == SplitPart::Final ? aggregate_.groupsIfEmpty
                                                                            : decltype(aggregate_.groupsIfEmpty)(),
                                  .part = part,
                                  .stateTtl = aggregate_.stateTtl},
                        {plan_});
    }

    Plan withResults(const Plan& merged) const {
        Exprs outputs = columnsOf(merged->fields(), indexRange(0, static_cast<int>(aggregate_.keys.size())));
        int next = static_cast<int>(outputs.size());
        for (const AggregateCall& call : aggregate_.calls) {
            Expr result = columnOf(merged->fields(), next++);
            if (call.function == AggregateFunction::Avg) {
                const Expr count = columnOf(merged->fields(), next++);
                const Expr mean = makeCall(Op::Divide, {result, count});
                result = makeCall(
                    *findFunction("IF"),
                    {makeCall(Op::Equals, {count, integerLiteral(0, TypeId::BigInt)}), nullLiteral(call.type), mean});
            }
            outputs.push_back(castTo(result, call.type));
        }
        return isIdentity(outputs, *merged) ? merged : makeNode(Calc{std::move(outputs)}, {merged});
    }

    const NodeOf<Aggregate>& aggregate_;
    Plan plan_;
    /// The input columns that get a bucket, ascending.
    std::vector<int> hashed_;
};

bool canSplit(const AggregateCall& call) {
    const bool canHash =
        std::ranges::all_of(call.arguments, [](const Expr& argument) { return argument.type().isScalar(); });
    return call.function <= AggregateFunction::Max && canHash;
}

RuleOutcome splitDistinct(const Node& node, Notes& notes, const PlanningContext& context) {
    constexpr std::size_t mostBuckets = 62;
    const auto& aggregate = node.to<Aggregate>();
    if (!context.options.splitsDistinct) {
        return Declined{say("%1 is not set", "table.optimizer.distinct-agg.split.enabled")};
    }
    if (!hasDistinctCall(aggregate) || aggregate.part != SplitPart::None || !aggregate.groupingSets.empty()) {
        return Declined{say("the aggregate has no DISTINCT call, or is split already")};
    }
    if (const auto other = std::ranges::find_if_not(aggregate.calls, canSplit); other != aggregate.calls.end()) {
        return Declined{say("planstep does not split this %1", nameOf(other->function))};
    }
    const auto windows = windowingBy(*node.input(), aggregate.keys);
    if (const auto* windowing = std::get_if<Windowing>(&windows);
        windowing != nullptr && (!windowing->isEventTime() || windowing->window.kind == TimeWindow::Kind::Session)) {
        return Declined{say("sessions and windows of processing time cannot be aggregated twice")};
    }
    AggregateSplitter splitter(aggregate, context.options.distinctBuckets);
    notes.record("hashFields", splitter.hashed());
    if (splitter.hashed().size() > mostBuckets) {
        return Declined{say("more than %1 columns would need buckets", mostBuckets)};
    }
    return Rewritten{splitter.split(),
                     say("The values of %1 are spread over %2 buckets, which are aggregated first, so that a large "
                         "group is shared among workers.",
                         arg::columns(splitter.hashed(), node.input()->fields()), context.options.distinctBuckets)};
}

}  // namespace

const Rule& splitAggregateRule() {
    static const Rule rule{
        {.name = "SplitAggregateRule",
         .className = "org.apache.flink.table.planner.plan.rules.logical.SplitAggregateRule",
         .pattern = {NodeKind::Aggregate},
         .summary = "Splits an aggregate with DISTINCT in two: the first also groups by a hash of the distinct values, "
                    "and the second adds its results up.",
         .whySafe = "Equal values fall into one bucket, so none is counted twice.",
         .declines = "table.optimizer.distinct-agg.split.enabled is not set, no call is DISTINCT, a call is none of "
                     "COUNT, SUM, AVG, MIN and MAX, or the windows are sessions or of processing time.",
         .variables = {{"hashFields", "the columns whose values get a bucket"}},
         .example = streamExample("SET 'table.optimizer.distinct-agg.split.enabled' = 'true';\n"
                                  "SELECT product, COUNT(DISTINCT customer) FROM clicks GROUP BY product;")},
        splitDistinct};
    return rule;
}

}  // namespace planstep
