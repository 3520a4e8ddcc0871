#include "core/plan/operators/operators.h"
#include "core/plan/streams/stream_wording.h"
#include "core/plan/streams/time_attributes.h"
#include "core/plan/streams/window_columns.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {

namespace {

enum class Kept : std::uint8_t { TopRows, OneRow };
enum class Within : std::uint8_t { AllTime, Windows };

/// The four rules divide the ranks among them.
template <Kept kept, Within within>
PhysicalOutcome offerRank(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    Rank rank = node.to<Rank>().op();
    notes.record("partitionKey", rank.partition);
    const std::variant<Windowing, Message> windows = windowingBy(*node.input(), rank.partition);
    const std::optional<Message> obstacle = whyNoDeduplication(node.to<Rank>());
    if (const auto* reason = std::get_if<Message>(&windows); (reason == nullptr) != (within == Within::Windows)) {
        return Declined{
            reason != nullptr
                ? *reason
                : say("it is partitioned by the start and end of a window, and so is done window by window")};
    }
    if (!obstacle != (kept == Kept::OneRow)) {
        return Declined{obstacle.value_or(say("it keeps one row by a time attribute, so it is a deduplication"))};
    }
    if (within == Within::Windows) {
        rank.windowing = std::get<Windowing>(windows);
        rank.partition = keysWithinWindow(*node.input(), rank.partition);
    }
    const Plan plan = kept == Kept::TopRows
                          ? makeStreaming(rank, node.inputs())
                          : makeStreaming(Deduplicate{rank.partition, rank.order.front().column,
                                                      rank.order.front().order.descending, rank.windowing},
                                          node.inputs());
    return Alternatives{
        {kept == Kept::TopRows ? "top-N" : "deduplication",
         {{plan, keyedBy(rank.partition)}},
         [&node, key = rank.partition] {
             const auto keyed = keyText(node.fields(), key);
             if (within == Within::Windows) {
                 return say("The rows that rank first for each %1 are kept until their window closes, and sent once.",
                            keyed);
             }
             return kept == Kept::TopRows ? say("The rows that rank first for each %1 are kept in state, and each "
                                                "change among them is sent.",
                                                keyed)
                                          : say("One row for each %1 is kept in state, chosen by its time.", keyed);
         }}};
}

}  // namespace

const PhysicalRule& streamRankRule() {
    static const PhysicalRule rule{
        {.name = "StreamPhysicalRankRule",
         .className = "org.apache.flink.table.planner.plan.rules.physical.stream.StreamPhysicalRankRule",
         .pattern = {NodeKind::Rank},
         .summary = "Keeps the top rows of each partition up to date. How much it must remember depends on the changes "
                    "that it gets, and is decided later.",
         .whySafe = "All rows of a partition reach one worker.",
         .declines = "It is a deduplication, or is partitioned by a window.",
         .variables = {{"partitionKey", "the PARTITION BY keys"}},
         .example = streamExample("SELECT product, amount FROM (\n"
                                  "    SELECT *, ROW_NUMBER() OVER (PARTITION BY product ORDER BY amount DESC) AS "
                                  "place FROM sales) WHERE place <= 3;")},
        offerRank<Kept::TopRows, Within::AllTime>};
    return rule;
}

const PhysicalRule& deduplicateRule() {
    static const PhysicalRule rule{
        {.name = "StreamPhysicalDeduplicateRule",
         .className = "org.apache.flink.table.planner.plan.rules.physical.stream.StreamPhysicalDeduplicateRule",
         .pattern = {NodeKind::Rank},
         .summary = "Keeps the first or the last row of each key, which takes one row of state for each.",
         .whySafe = "All rows of a key reach one worker.",
         .declines =
             "It is not `ROW_NUMBER() … = 1` ordered by one time attribute alone, or it is partitioned by a window.",
         .variables = {{"partitionKey", "the PARTITION BY keys"}},
         .example = streamExample("SELECT product, place FROM (\n"
                                  "    SELECT *, ROW_NUMBER() OVER (PARTITION BY product ORDER BY ts DESC) AS place "
                                  "FROM sales) WHERE place = 1;")},
        offerRank<Kept::OneRow, Within::AllTime>};
    return rule;
}

const PhysicalRule& windowRankRule() {
    static const PhysicalRule rule{
        {.name = "StreamPhysicalWindowRankRule",
         .className = "org.apache.flink.table.planner.plan.rules.physical.stream.StreamPhysicalWindowRankRule",
         .pattern = {NodeKind::Rank},
         .summary = "Finds each window's top rows, and sends them once.",
         .whySafe = "No row of a window comes after the watermark has passed its end, unless it is late.",
         .declines = "PARTITION BY lacks a window's start or end, or it is a deduplication.",
         .variables = {{"partitionKey", "the PARTITION BY keys"}},
         .example = streamExample(
             "SELECT product, window_end FROM (\n"
             "    SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end ORDER BY amount DESC) AS place\n"
             "    FROM TABLE(TUMBLE(TABLE sales, DESCRIPTOR(ts), INTERVAL '1' MINUTE))) WHERE place <= 3;")},
        offerRank<Kept::TopRows, Within::Windows>};
    return rule;
}

const PhysicalRule& windowDeduplicateRule() {
    static const PhysicalRule rule{
        {.name = "StreamPhysicalWindowDeduplicateRule",
         .className = "org.apache.flink.table.planner.plan.rules.physical.stream.StreamPhysicalWindowDeduplicateRule",
         .pattern = {NodeKind::Rank},
         .summary = "Finds the first or the last row of each key in each window, and sends it once.",
         .whySafe = "No row of a window comes after the watermark has passed its end, unless it is late.",
         .declines = "PARTITION BY lacks a window's start or end, or it is not `ROW_NUMBER() … = 1` ordered by one "
                     "time attribute alone.",
         .variables = {{"partitionKey", "the PARTITION BY keys"}},
         .example = streamExample(
             "SELECT product, window_end FROM (\n"
             "    SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end ORDER BY ts) AS place\n"
             "    FROM TABLE(TUMBLE(TABLE sales, DESCRIPTOR(ts), INTERVAL '1' MINUTE))) WHERE place <= 1;")},
        offerRank<Kept::OneRow, Within::Windows>};
    return rule;
}

}  // namespace planstep
