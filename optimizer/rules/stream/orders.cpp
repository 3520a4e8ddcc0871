/// ORDER BY, LIMIT and OVER on streams.

#include "core/plan/operators/operators.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {

namespace {

enum class Ordering : std::uint8_t { Sort, TemporalSort, Limit, SortLimit };

Ordering orderingOf(const NodeOf<Sort>& sort) {
    if (sort.limits()) {
        return sort.keys.empty() ? Ordering::Limit : Ordering::SortLimit;
    }
    return sortsByTime(sort.keys, sort.fields()) ? Ordering::TemporalSort : Ordering::Sort;
}

Message whatItIs(Ordering ordering) {
    switch (ordering) {
        case Ordering::Sort:
            return say("it is an ORDER BY that does not start with an ascending time attribute, and has no limit");
        case Ordering::TemporalSort:
            return say("it is an ORDER BY that starts with an ascending time attribute, and has no limit");
        case Ordering::Limit: return say("it is a limit without ORDER BY");
        case Ordering::SortLimit: break;
    }
    return say("it is an ORDER BY with a limit");
}

template <Ordering own>
PhysicalOutcome offerOrdering(const Node& node, Notes& /*notes*/, const PlanningContext& /*context*/) {
    const auto& sort = node.to<Sort>();
    if (orderingOf(sort) != own) {
        return Declined{whatItIs(orderingOf(sort))};
    }
    const Plan plan = sort.limits()
                          ? makeStreaming(Limit{sort.keys, sort.offset.value_or(0), sort.fetch}, node.inputs())
                          : node.streaming(node.inputs());
    return Alternatives{{sort.limits() ? "limit" : "sort", {{plan, keyedBy({})}}, [&node] {
                             return say("One worker gets all rows of %1, since an order or a limit concerns them all.",
                                        arg::tables(node));
                         }}};
}

PhysicalOutcome offerStreamOver(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    const std::vector<int>& partition = node.to<Window>().partition;
    notes.record("partition", partition);
    return Alternatives{{"window", {{node.streaming(node.inputs()), keyedBy(partition)}}, [&node] {
                             return say(
                                 "Each row of %1 gets its results when time has reached it, from the rows before it.",
                                 arg::tables(node));
                         }}};
}

}  // namespace

const PhysicalRule& streamSortRule() {
    static const PhysicalRule rule{
        {.name = "StreamPhysicalSortRule",
         .className = "org.apache.flink.table.planner.plan.rules.physical.stream.StreamPhysicalSortRule",
         .pattern = {NodeKind::Sort},
         .summary = "Plans an ORDER BY that would have to wait for the end of the stream. Flink refuses it in the end.",
         .whySafe = "One worker sees every row.",
         .declines = "There is a limit, or the order starts with an ascending time attribute.",
         .example = streamExample("SELECT * FROM orders ORDER BY total;")},
        offerOrdering<Ordering::Sort>};
    return rule;
}

const PhysicalRule& temporalSortRule() {
    static const PhysicalRule rule{
        {.name = "StreamPhysicalTemporalSortRule",
         .className = "org.apache.flink.table.planner.plan.rules.physical.stream.StreamPhysicalTemporalSortRule",
         .pattern = {NodeKind::Sort},
         .summary = "Sorts a stream by time: each row waits until the watermark has passed it.",
         .whySafe = "No earlier row comes after that, unless it is late.",
         .declines = "There is a limit, or the order does not start with an ascending time attribute.",
         .example = streamExample("SELECT * FROM sales ORDER BY ts;")},
        offerOrdering<Ordering::TemporalSort>};
    return rule;
}

const PhysicalRule& streamLimitRule() {
    static const PhysicalRule rule{
        {.name = "StreamPhysicalLimitRule",
         .className = "org.apache.flink.table.planner.plan.rules.physical.stream.StreamPhysicalLimitRule",
         .pattern = {NodeKind::Sort},
         .summary = "Passes the first rows of a stream on.",
         .whySafe = "One worker sees every row.",
         .declines = "It is no limit without ORDER BY.",
         .example = streamExample("SELECT * FROM sales LIMIT 10;")},
        offerOrdering<Ordering::Limit>};
    return rule;
}

const PhysicalRule& streamSortLimitRule() {
    static const PhysicalRule rule{
        {.name = "StreamPhysicalSortLimitRule",
         .className = "org.apache.flink.table.planner.plan.rules.physical.stream.StreamPhysicalSortLimitRule",
         .pattern = {NodeKind::Sort},
         .summary = "Serves ORDER BY with LIMIT as a top-N of the whole stream.",
         .whySafe = "One worker sees every row.",
         .declines = "It is no ORDER BY with a limit.",
         .example = streamExample("SELECT * FROM sales ORDER BY amount DESC LIMIT 10;")},
        offerOrdering<Ordering::SortLimit>};
    return rule;
}

const PhysicalRule& streamOverAggregateRule() {
    static const PhysicalRule rule{
        {.name = "StreamPhysicalOverAggregateRule",
         .className = "org.apache.flink.table.planner.plan.rules.physical.stream.StreamPhysicalOverAggregateRule",
         .pattern = {NodeKind::Window},
         .summary = "Computes window functions over a stream, in the order of a time attribute.",
         .whySafe = "All rows of a partition reach one worker, and wait there until time has reached them.",
         .declines = "Never. A window that Flink cannot run is refused in the end.",
         .variables = {{"partition", "the PARTITION BY keys"}},
         .example = streamExample("SELECT amount, SUM(amount) OVER (PARTITION BY product ORDER BY ts) FROM sales;")},
        offerStreamOver};
    return rule;
}

}  // namespace planstep
