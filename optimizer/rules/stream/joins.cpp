#include <algorithm>

#include "core/plan/operators/operators.h"
#include "core/plan/streams/temporal_condition.h"
#include "core/plan/streams/time_attributes.h"
#include "core/plan/streams/window_columns.h"
#include "optimizer/rules/batch/join_match.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {

namespace {

std::vector<Traits> joinedBy(const JoinMatch& match, const JoinKeys& keys) {
    return keys.isEquiJoin() ? match.shuffleDemands(keys) : std::vector<Traits>(2, {single()});
}

/// Why the join is none of those that need neither the history of a table nor a lookup.
std::optional<Declined> asOfObstacle(const JoinMatch& match) {
    if (TemporalCondition::in(match.join().condition)) {
        return Declined{say("it is joined FOR SYSTEM_TIME AS OF an event time, so it is a temporal join")};
    }
    return match.obstacle({});
}

std::function<Message()> aboutSides(const Node& join, const char* pattern) {
    return [&join, pattern] { return Message{pattern, {arg::side(join, Side::Left), arg::side(join, Side::Right)}}; };
}

PhysicalOutcome offerStreamingJoin(const Node& node, Notes& notes, const PlanningContext& context) {
    const JoinMatch match(node, notes, context);
    if (std::optional<Declined> declined = asOfObstacle(match)) {
        return *declined;
    }
    if (std::holds_alternative<JoinedWindows>(windowsJoinedBy(node))) {
        return Declined{say("it equates the starts and ends of its inputs' windows, so it is a window join")};
    }
    if (std::holds_alternative<IntervalJoin::Bounds>(intervalBoundsOf(node))) {
        return Declined{say("the condition bounds one input's time by the other's, so it is an interval join")};
    }
    notes.stage("onMatch");
    const StreamingJoin join{match.join().op(), context.options.miniBatch && !isSemiOrAnti(match.join().type)};
    return Alternatives{{"streaming join",
                         {{makeStreaming(join, node.inputs()), joinedBy(match, match.keys())}},
                         aboutSides(node,
                                    "The rows of %1 and of %2 are all kept in state, and each new row is joined with "
                                    "those of the other side.")}};
}

PhysicalOutcome offerIntervalJoin(const Node& node, Notes& notes, const PlanningContext& context) {
    const JoinMatch match(node, notes, context);
    if (std::optional<Declined> declined = asOfObstacle(match)) {
        return *declined;
    }
    if (std::holds_alternative<JoinedWindows>(windowsJoinedBy(node))) {
        return Declined{say("it equates the starts and ends of its inputs' windows, so it is a window join")};
    }
    const std::variant<IntervalJoin::Bounds, Message> outcome = intervalBoundsOf(node);
    if (const auto* reason = std::get_if<Message>(&outcome)) {
        return Declined{*reason};
    }
    const auto& bounds = std::get<IntervalJoin::Bounds>(outcome);
    notes.stage("onMatch");
    notes.record("leftLowerBound", static_cast<double>(bounds.lower.milliseconds));
    notes.record("leftUpperBound", static_cast<double>(bounds.upper.milliseconds));
    JoinKeys keys = match.keys();
    std::erase_if(keys.pairs,
                  [&](const KeyPair& pair) { return pair.left == bounds.leftTime && pair.right == bounds.rightTime; });
    const Join join{match.join().type, match.join().condition};
    return Alternatives{{"interval join",
                         {{makeStreaming(IntervalJoin{join, bounds}, node.inputs()), joinedBy(match, keys)}},
                         aboutSides(node,
                                    "A row of %1 can meet only rows of %2 that are close in time, so each is kept only "
                                    "until the watermark has passed those.")}};
}

PhysicalOutcome offerWindowJoin(const Node& node, Notes& notes, const PlanningContext& context) {
    const JoinMatch match(node, notes, context);
    if (std::optional<Declined> declined = asOfObstacle(match)) {
        return *declined;
    }
    const std::variant<JoinedWindows, Message> outcome = windowsJoinedBy(node);
    if (const auto* reason = std::get_if<Message>(&outcome)) {
        return Declined{*reason};
    }
    notes.stage("onMatch");
    const WindowJoin join{{match.join().type, match.join().condition},
                          std::get<JoinedWindows>(outcome).left,
                          std::get<JoinedWindows>(outcome).right};
    const int leftWidth = node.left()->width();
    return Alternatives{{"window join",
                         {{makeStreaming(join, node.inputs()),
                           joinedBy(match, splitJoinCondition(join.withinWindow(leftWidth).condition, leftWidth))}},
                         aboutSides(node, "The rows of %1 and of %2 are joined window by window, once each closes.")}};
}

PhysicalOutcome offerTemporalJoin(const Node& node, Notes& notes, const PlanningContext& context) {
    const JoinMatch match(node, notes, context);
    const std::optional<TemporalCondition> condition = TemporalCondition::in(match.join().condition);
    if (!condition || condition->primaryKey.empty()) {
        return Declined{say("it joins no versioned table FOR SYSTEM_TIME AS OF an event time")};
    }
    notes.stage("onMatch");
    return Alternatives{{"temporal join",
                         {{makeStreaming(TemporalJoin{{match.join().type, match.join().condition}}, node.inputs()),
                           joinedBy(match, match.keys())}},
                         aboutSides(node,
                                    "Each row of %1 waits for the watermark, and is then joined with the version of %2 "
                                    "that held at its time.")}};
}

RuleVariables streamJoinVariables() { return JoinMatch::variables() + JoinMatch::shuffleVariables(); }

}  // namespace

const PhysicalRule& streamingJoinRule() {
    static const PhysicalRule rule{
        {.name = "StreamPhysicalJoinRule",
         .formerNames = {"StreamExecJoinRule"},
         .className = "org.apache.flink.table.planner.plan.rules.physical.stream.StreamPhysicalJoinRule",
         .pattern = {NodeKind::Join},
         .summary = "The regular join of streaming mode. It keeps both inputs in state, hashed on the keys, or on one "
                    "worker if there are none.",
         .whySafe = "Rows with equal keys meet on one worker, whichever of them arrives first.",
         .declines = "The join is a lookup, a temporal join, a window join or an interval join.",
         .variables = streamJoinVariables(),
         .example = streamExample("SELECT c.name, o.total FROM orders o JOIN customers c ON o.customer_id = c.id;")},
        offerStreamingJoin};
    return rule;
}

const PhysicalRule& intervalJoinRule() {
    static const PhysicalRule rule{
        {.name = "StreamPhysicalIntervalJoinRule",
         .className = "org.apache.flink.table.planner.plan.rules.physical.stream.StreamPhysicalIntervalJoinRule",
         .pattern = {NodeKind::Join},
         .summary = "Joins two streams whose time attributes the condition keeps within a constant distance. It "
                    "forgets a row when no partner can come any more, and never takes a result back.",
         .whySafe = "The watermarks say when every row in that distance has arrived.",
         .declines = "The condition does not bound one time attribute by the other from both sides, or the join is a "
                     "semi or anti join.",
         .variables = RuleVariables{{"leftLowerBound",
                                     "the least that the left time may be ahead of the right, in milliseconds"},
                                    {"leftUpperBound", "the most that it may be ahead"}} +
                      streamJoinVariables(),
         .example = streamExample("SELECT c.customer, s.amount FROM clicks c JOIN sales s\n"
                                  "ON c.product = s.product AND s.ts BETWEEN c.ts AND c.ts + INTERVAL '10' MINUTE;")},
        offerIntervalJoin};
    return rule;
}

const PhysicalRule& windowJoinRule() {
    static const PhysicalRule rule{
        {.name = "StreamPhysicalWindowJoinRule",
         .className = "org.apache.flink.table.planner.plan.rules.physical.stream.StreamPhysicalWindowJoinRule",
         .pattern = {NodeKind::Join},
         .summary = "Joins the results of two window table functions window by window.",
         .whySafe = "Rows of different windows do not match, and the watermarks say when a window is complete.",
         .declines = "The inputs have no windows or different ones, or the condition does not equate both their starts "
                     "and their ends.",
         .variables = streamJoinVariables(),
         .example = streamExample(
             "SELECT c.customer, s.amount\n"
             "FROM TABLE(TUMBLE(TABLE clicks, DESCRIPTOR(ts), INTERVAL '1' MINUTE)) c\n"
             "JOIN TABLE(TUMBLE(TABLE sales, DESCRIPTOR(ts), INTERVAL '1' MINUTE)) s\n"
             "ON c.product = s.product AND c.window_start = s.window_start AND c.window_end = s.window_end;")},
        offerWindowJoin};
    return rule;
}

const PhysicalRule& temporalJoinRule() {
    static const PhysicalRule rule{
        {.name = "StreamPhysicalTemporalJoinRule",
         .className = "org.apache.flink.table.planner.plan.rules.physical.stream.StreamPhysicalTemporalJoinRule",
         .pattern = {NodeKind::Join},
         .summary = "Joins each row with the version of a table's row that held at its event time. Later versions do "
                    "not change the result.",
         .whySafe = "The watermarks say when every earlier version has arrived.",
         .declines = "The join is not FOR SYSTEM_TIME AS OF an event time.",
         .variables = streamJoinVariables(),
         .example = streamExample("SELECT s.amount * p.price FROM sales s JOIN prices FOR SYSTEM_TIME AS OF s.ts AS p "
                                  "ON s.product = p.product;")},
        offerTemporalJoin};
    return rule;
}

}  // namespace planstep
