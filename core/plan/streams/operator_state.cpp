#include "core/plan/streams/operator_state.h"

#include <algorithm>

#include "core/catalog/settings.h"
#include "core/plan/operators/operators.h"
#include "core/plan/streams/column_sources.h"
#include "core/plan/streams/stream_wording.h"
#include "core/plan/streams/update_before.h"
#include "core/plan/streams/upsert_keys.h"

namespace planstep {

namespace {

OperatorState followedBy(const Message& kept, const Message& freed, bool growsForEver = false) {
    return {say("%1 %2", kept, freed), growsForEver};
}

OperatorState untilWindowCloses(const Message& kept, const Windowing& windowing) {
    return followedBy(kept, windowing.isEventTime() ? say("The watermark frees it, when it closes the window.")
                                                    : say("The clock frees it, when it closes the window."));
}

/// For state that no time of the query bounds.
OperatorState untilExpiry(const Message& kept, std::int64_t timeToLive, const std::optional<std::string>& hint = {}) {
    const std::int64_t lifetime = hint ? parseDuration(*hint).value_or(0) : timeToLive;
    if (lifetime == 0) {
        return followedBy(kept, say("No watermark frees it, and it has no time to live, so it grows for ever."), true);
    }
    return followedBy(kept, say("%1 frees what has not changed for %2. A row that needs it later gets a wrong result.",
                                hint ? "STATE_TTL" : "table.exec.state.ttl", durationText(lifetime)));
}

OperatorState stateOfJoin(const NodeOf<StreamingJoin>& node, std::int64_t timeToLive) {
    const auto keyOf = [&](Side side) {
        return keyText((side == Side::Left ? node.left() : node.right())->fields(), joinKeysOf(node, side));
    };
    if (node.join.hints.empty()) {
        return untilExpiry(
            say("It keeps every left row by %1, and every right row by %2.", keyOf(Side::Left), keyOf(Side::Right)),
            timeToLive);
    }
    std::vector<OperatorState> sides;
    for (const Side side : {Side::Left, Side::Right}) {
        const auto hint = std::ranges::find_if(node.join.hints, [&](const JoinHint& each) {
            return each.kind == JoinHint::Kind::StateTtl && each.side == side;
        });
        const auto key = keyOf(side);
        sides.push_back(untilExpiry(side == Side::Left ? say("It keeps every left row, by %1.", key)
                                                       : say("It keeps every right row, by %1.", key),
                                    timeToLive,
                                    hint != node.join.hints.end() ? std::optional(hint->stateTtl) : std::nullopt));
    }
    return followedBy(sides[0].description, sides[1].description, sides[0].growsForEver || sides[1].growsForEver);
}

std::optional<OperatorState> stateOfGroups(const NodeOf<GroupAggregate>& node, std::int64_t timeToLive) {
    const StreamAggregation& aggregation = node.aggregation;
    if (aggregation.phase == StreamAggregation::Phase::Local) {
        return std::nullopt;
    }
    const auto keepsValues = [&](const AggregateCall& call) {
        using enum AggregateFunction;
        const bool retracts = std::ranges::count(aggregation.retracting, &call - aggregation.calls.data()) > 0;
        return call.distinct || call.function == ListAgg || call.function == ArrayAgg || call.function == Collect ||
               (retracts && (call.function == Min || call.function == Max || call.function == FirstValue ||
                             call.function == LastValue));
    };
    const auto hoarder = std::ranges::find_if(aggregation.calls, keepsValues);
    const auto key = keyText(node.input()->fields(), aggregation.keys);
    if (hoarder != aggregation.calls.end() && aggregation.keys.empty()) {
        return untilExpiry(say("It keeps the values that %1 has seen.", nameOf(hoarder->function)), timeToLive,
                           node.stateTtl);
    }
    if (hoarder != aggregation.calls.end()) {
        return untilExpiry(say("It keeps the running results of each %1, and for %2 the values themselves.", key,
                               nameOf(hoarder->function)),
                           timeToLive, node.stateTtl);
    }
    return aggregation.keys.empty()
               ? OperatorState{say("It keeps one row of running results.")}
               : untilExpiry(say("It keeps the running results of each %1.", key), timeToLive, node.stateTtl);
}

OperatorState stateOfTopN(const Node& node, const std::vector<int>& partition, const RankStrategy& strategy,
                          std::int64_t timeToLive) {
    const auto key = keyText(node.fields(), partition);
    if (strategy.kind == RankStrategy::Kind::Retract) {
        return untilExpiry(say("It keeps every row, in order: any may come to the top when another is taken back."),
                           timeToLive);
    }
    return partition.empty() ? OperatorState{say("It keeps only the rows at the top.")}
                             : untilExpiry(say("It keeps the rows at the top of each %1.", key), timeToLive);
}

OperatorState stateOfOver(const NodeOf<Window>& node, std::int64_t timeToLive) {
    const auto key = keyText(node.fields(), node.partition);
    const WindowFrame frame = node.calls.empty() ? WindowFrame() : node.calls.front().frame;
    if (frame.start.edge == WindowFrame::Edge::Preceding && !frame.countsRows) {
        return followedBy(say("It keeps the rows in the frame of each %1.", key),
                          say("They are freed as time moves the frame on."));
    }
    const Message kept = frame.start.edge == WindowFrame::Edge::Preceding
                             ? say("It keeps the rows in the frame of each %1.", key)
                             : say("It keeps the running results of each %1.", key);
    return node.partition.empty() ? OperatorState{kept} : untilExpiry(kept, timeToLive);
}

std::optional<OperatorState> stateOfTimedOperator(const Node& node, std::int64_t timeToLive) {
    const StreamAggregation* aggregation = aggregationOf(node);
    if (aggregation != nullptr && !aggregation->deliversBuffers()) {
        const auto* windows = node.as<WindowAggregate>();
        return untilWindowCloses(aggregation->keys.empty()
                                     ? say("It keeps the running results of each open window.")
                                     : say("It keeps the running results of each %1 in each open window.",
                                           keyText(node.input()->fields(), aggregation->keys)),
                                 windows != nullptr ? windows->windowing : node.to<GroupWindowAggregate>().windowing);
    }
    if (const auto* join = node.as<WindowJoin>()) {
        return untilWindowCloses(say("It keeps both inputs' rows in each open window."), join->leftWindows);
    }
    if (const auto* function = node.as<WindowTableFunction>();
        function != nullptr && function->windowing.window.kind == TimeWindow::Kind::Session) {
        return untilWindowCloses(say("It keeps the rows of each open session."), function->windowing);
    }
    if (const auto* join = node.as<IntervalJoin>()) {
        return OperatorState{
            say("It keeps both inputs' rows by the join's key. Time frees each once it can meet no more partners, "
                "within about %1.",
                durationText(
                    std::max({join->bounds.upper.milliseconds, -join->bounds.lower.milliseconds, std::int64_t{0}})))};
    }
    if (node.kind() == NodeKind::TemporalJoin) {
        return untilExpiry(say("It keeps left rows and older versions until the watermark passes them, and the latest "
                               "version of each %1.",
                               keyText(node.right()->fields(), joinKeysOf(node, Side::Right))),
                           timeToLive);
    }
    if (node.kind() == NodeKind::Sort) {
        return OperatorState{say("It keeps each row until time has passed it.")};
    }
    return std::nullopt;
}

}  // namespace

std::optional<OperatorState> stateOf(const Node& node, std::int64_t timeToLive) {
    if (const auto* join = node.as<StreamingJoin>()) {
        return stateOfJoin(*join, timeToLive);
    }
    if (const auto* aggregate = node.as<GroupAggregate>()) {
        return stateOfGroups(*aggregate, timeToLive);
    }
    if (const auto* rank = node.as<Rank>()) {
        return rank->windowing ? untilWindowCloses(say("It keeps the rows at the top of each %1 in each open window.",
                                                       keyText(node.fields(), rank->partition)),
                                                   *rank->windowing)
                               : stateOfTopN(node, rank->partition, rank->strategy, timeToLive);
    }
    if (const auto* limit = node.as<Limit>()) {
        return stateOfTopN(node, {}, limit->keys.empty() ? bestStrategyFor(node) : limit->strategy, timeToLive);
    }
    if (const auto* deduplicate = node.as<Deduplicate>()) {
        const Message kept = say("It keeps one row for each %1.", keyText(node.fields(), deduplicate->key));
        return deduplicate->windowing ? untilWindowCloses(kept, *deduplicate->windowing)
                                      : untilExpiry(kept, timeToLive);
    }
    if (const auto* normalize = node.as<ChangelogNormalize>()) {
        return untilExpiry(say("It keeps one row for each %1.", keyText(node.fields(), normalize->key)), timeToLive);
    }
    if (const auto* sink = node.as<Sink>(); sink != nullptr && sink->materializes) {
        return untilExpiry(
            say("It keeps all rows that are not yet taken back, by %1.", keyText(node.fields(), keyOfSink(*sink))),
            timeToLive);
    }
    if (const auto* lookup = node.as<LookupJoin>(); lookup != nullptr && lookup->materializes) {
        return untilExpiry(say("It keeps what it found for each row."), timeToLive);
    }
    if (const auto* over = node.as<Window>()) {
        return stateOfOver(*over, timeToLive);
    }
    return stateOfTimedOperator(node, timeToLive);
}

}  // namespace planstep
