#include <algorithm>
#include <limits>

#include "core/plan/operators/operators.h"
#include "optimizer/rules/physical/physical_rules.h"

/// ORDER BY and LIMIT, alone and together.
namespace planstep {
namespace {

/// The Sort as it is planned: `table.exec.sort.default-limit` may give it a LIMIT.
Sort withDefaultLimit(Sort sort, const Options& options) {
    if (!sort.limits() && !sort.keys.empty() && !options.rangeSort && options.sortDefaultLimit > 0) {
        sort.fetch = options.sortDefaultLimit;
    }
    return sort;
}

PhysicalOutcome offerSort(const Node& node, Notes& notes, const PlanningContext& context) {
    const Sort sort = withDefaultLimit(node.to<Sort>(), context.options);
    if (sort.limits() || sort.keys.empty()) {
        return Declined{{"it is no ORDER BY without a limit"}};
    }
    notes.record("enableRangeSort", context.options.rangeSort);
    if (context.options.rangeSort) {
        return Declined{
            {"range sort is not supported, and %1 asks for it", {arg::code("table.exec.range-sort.enabled")}}};
    }
    Implementation implementation{
        makePhysical(sort, node.inputs()), {{single(), inheritedOrder(*node.input())}}, {single(), sort.keys}};
    return Alternatives{{"sort", {std::move(implementation)}, [&node] {
                             return Message{"One worker gets all rows, and sorts them by %1.",
                                            {arg::code(orderText(node.to<Sort>().keys, node.fields()))}};
                         }}};
}

/// A global Limit on one worker, after a local one has cut each worker's rows down to what it may need.
Implementation twoLimits(const Node& node, const Sort& sort, Notes& notes) {
    const std::int64_t offset = sort.offset.value_or(0);
    const Collation inherited = inheritedOrder(*node.input());
    const bool sorts = !sort.keys.empty();
    Implementation global{.demands = {{single(), sorts ? Collation() : inherited}},
                          .delivers = {single(), sorts ? sort.keys : inherited}};
    Plan input = node.input();
    notes.record("offset", static_cast<double>(offset));
    if (sort.fetch) {
        const std::int64_t needed = offset + std::min(*sort.fetch, std::numeric_limits<std::int64_t>::max() - offset);
        notes.record("localFetch", static_cast<double>(needed));
        input = makePhysical(Limit{sort.keys, 0, needed, false}, {input});
        global.added = std::make_shared<Implementation>(
            Implementation{input, {{.order = inherited}}, {.order = global.delivers.order}});
    }
    global.plan = makePhysical(Limit{sort.keys, offset, sort.fetch}, {input});
    return global;
}

Message limitSentence(const Sort& sort, const Fields& fields) {
    const double offset = static_cast<double>(sort.offset.value_or(0));
    if (!sort.fetch) {
        return {"One worker gets all rows, and skips the first %1.", {arg::number(offset)}};
    }
    const auto fetch = static_cast<double>(*sort.fetch);
    return {sort.keys.empty()
                ? "Each worker stops after %1 rows; then one worker takes the %2 that are wanted."
                : "Each worker keeps its first %1 rows by %3; then one worker takes the %2 that are wanted.",
            {arg::number(offset + fetch), arg::number(fetch), arg::code(orderText(sort.keys, fields))}};
}

PhysicalOutcome offerLimit(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    const Sort& sort = node.to<Sort>();
    if (!sort.keys.empty()) {
        return Declined{{"there is an ORDER BY"}};
    }
    return Alternatives{{"limit", {twoLimits(node, sort, notes)}, [&] { return limitSentence(sort, node.fields()); }}};
}

PhysicalOutcome offerSortLimit(const Node& node, Notes& notes, const PlanningContext& context) {
    const Sort sort = withDefaultLimit(node.to<Sort>(), context.options);
    if (sort.keys.empty() || !sort.limits()) {
        return Declined{{"it is no ORDER BY with a limit"}};
    }
    return Alternatives{
        {"sorted limit", {twoLimits(node, sort, notes)}, [sort, &node] { return limitSentence(sort, node.fields()); }}};
}

constexpr const char* localLimitIsSafe =
    "A row that is not among its own worker's first OFFSET + LIMIT rows cannot be among the first of all.";

RuleVariables limitVariables() {
    return {{"offset", "the rows to skip"}, {"localFetch", "the rows that each worker keeps: OFFSET + LIMIT"}};
}

}  // namespace

const PhysicalRule& sortRule() {
    static const PhysicalRule rule{
        {.name = "BatchPhysicalSortRule",
         .formerNames = {"BatchExecSortRule"},
         .className = "org.apache.flink.table.planner.plan.rules.physical.batch.BatchPhysicalSortRule",
         .pattern = {NodeKind::Sort},
         .summary = "Sends all rows to one worker, which sorts them.",
         .whySafe = "One worker sees every row, so its order is the order of all.",
         .declines = "It is no ORDER BY without a limit, or table.exec.range-sort.enabled is set.",
         .variables = {{"enableRangeSort", "table.exec.range-sort.enabled"}},
         .example = "SELECT name FROM products ORDER BY name;"},
        offerSort};
    return rule;
}

const PhysicalRule& limitRule() {
    static const PhysicalRule rule{
        {.name = "BatchPhysicalLimitRule",
         .formerNames = {"BatchExecLimitRule"},
         .className = "org.apache.flink.table.planner.plan.rules.physical.batch.BatchPhysicalLimitRule",
         .pattern = {NodeKind::Sort},
         .summary = "Applies a LIMIT on each worker, and again on one that gets their rows.",
         .whySafe = localLimitIsSafe,
         .declines = "There is an ORDER BY.",
         .variables = limitVariables(),
         .example = "SELECT * FROM orders LIMIT 10 OFFSET 5;"},
        offerLimit};
    return rule;
}

const PhysicalRule& sortLimitRule() {
    static const PhysicalRule rule{
        {.name = "BatchPhysicalSortLimitRule",
         .formerNames = {"BatchExecSortLimitRule"},
         .className = "org.apache.flink.table.planner.plan.rules.physical.batch.BatchPhysicalSortLimitRule",
         .pattern = {NodeKind::Sort},
         .summary = "Serves ORDER BY with LIMIT without a full sort: each worker keeps its first rows in a heap, and "
                    "one worker does the same with theirs.",
         .whySafe = localLimitIsSafe,
         .declines = "It is no ORDER BY with a limit.",
         .variables = limitVariables(),
         .example = "SELECT * FROM orders ORDER BY total DESC LIMIT 10;"},
        offerSortLimit};
    return rule;
}

}  // namespace planstep
