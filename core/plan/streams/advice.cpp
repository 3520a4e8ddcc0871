#include "core/plan/streams/advice.h"

#include <algorithm>

#include "core/plan/operators/operators.h"
#include "core/plan/plan_tables.h"
#include "core/plan/streams/column_sources.h"
#include "core/plan/streams/non_determinism.h"
#include "core/plan/streams/operator_state.h"
#include "core/plan/streams/stream_wording.h"
#include "core/plan/streams/time_attributes.h"
#include "core/plan/streams/update_before.h"
#include "core/plan/streams/upsert_keys.h"
#include "core/plan/streams/window_columns.h"

namespace planstep {

namespace {

using Topic = Advice::Topic;

Message upsertKeysText(const Node& node) {
    const UpsertKeys keys = upsertKeys(node);
    return keys.empty() ? say("no upsert key") : say("the upsert key %1", keyText(node.fields(), keys.front()));
}

/// The node at or below `path` after which `columns` no longer hold an upsert key, or whose key they never were.
Cause whereKeyIsLost(const Node& node, const Path& path, const std::vector<int>& columns) {
    const auto key = keyText(node.fields(), columns);
    for (int input = 0; input < std::ssize(node.inputs()) && aggregationOf(node) == nullptr; ++input) {
        std::vector<int> below;
        for (const int column : columns) {
            Expr value = outputsOf(node) != nullptr ? (*outputsOf(node))[column] : Expr();
            while (value && value.is(Op::Cast)) {
                value = Expr(value.operand(0));
            }
            const auto source = value && value.isColumn() ? ColumnSource{0, value.index()} : sourceOf(node, column);
            if (source && source->input == input) {
                below.push_back(source->column);
            }
        }
        const Plan& direct = node.inputs()[input];
        const Plan sender = beforeExchange(direct);
        if (hasKeyWithin(upsertKeys(*sender), below)) {
            return {path,
                    sender != direct && !hasKeyWithin(upsertKeys(*direct), below)
                        ? say("%1 loses the key %2: it has its input shuffled by %3, so one key's changes can overtake "
                              "each other.",
                              titleOf(node), key, keyText(direct->fields(), direct->to<Exchange>().distribution.keys))
                        : say("%1 loses the key %2: that is unique in its input, but not in its result.", titleOf(node),
                              key)};
        }
        const bool passesKeysOn =
            node.kind() != NodeKind::SetOperation && !std::holds_alternative<OwnKey>(node.uniqueness());
        if (below.size() == columns.size() && passesKeysOn) {
            return whereKeyIsLost(*sender,
                                  sender != direct ? extended(extended(path, input), 0) : extended(path, input), below);
        }
    }
    return {path, say("%1 has %2, so %3 is no key from there on.", titleOf(node), upsertKeysText(node), key)};
}

Advice aboutMaterializer(const NodeOf<Sink>& sink, const Path& path) {
    const std::vector<int> key = keyOfSink(sink);
    if (!changesOf(*sink.input()).revises() || hasKeyWithin(upsertKeys(*sink.input()), key)) {
        return {Topic::Materializer,
                path,
                say("The sink materializes only because %1 is FORCE.", "table.exec.sink.upsert-materialize"),
                {},
                true};
    }
    return {Topic::Materializer,
            path,
            say("The sink's key is %1, and its input has %2. One key's changes may so arrive out of order, and the "
                "sink keeps its rows in state to put that right.",
                keyText(sink.fields(), key), upsertKeysText(*sink.input())),
            {whereKeyIsLost(*sink.input(), extended(path, 0), key)},
            true};
}

Advice aboutNormalize(const Plan& root, const Path& path) {
    const Node& node = *nodeAt(root, path);
    Path source = path;
    while (!nodeAt(root, source)->inputs().empty()) {
        source.push_back(0);
    }
    const Node& scan = *nodeAt(root, source);
    const auto table = arg::table(tableNameOf(scan));
    Advice advice{Topic::Normalize, path,
                  say("It remembers the last row of each %1, to turn the source's changes into a full changelog.",
                      keyText(node.fields(), node.to<ChangelogNormalize>().key))};
    advice.causes.push_back(
        {source,
         changesOf(scan).inserts
             ? say("%1 says that %2 may send a change twice.", "table.exec.source.cdc-events-duplicate", table)
             : say("The source of %1 sends upserts: it does not say whether a key is new, or what its old row was.",
                   table)});
    if (std::optional<Cause> reader =
            node.changelog().updatesBefore ? whoNeedsUpdateBefore(root, path) : std::nullopt) {
        advice.causes.push_back(std::move(*reader));
    } else {
        advice.text =
            say("%1 %2", advice.text,
                say("No reader needs the old rows here, but Flink 1.20 normalizes such a source in any case."));
    }
    return advice;
}

bool readsWindowFunction(const Node& node) {
    return node.kind() == NodeKind::WindowTableFunction || node.kind() == NodeKind::WindowAggregate ||
           std::ranges::any_of(node.inputs(), [](const Plan& input) { return readsWindowFunction(*input); });
}

template <class Found>
std::optional<Message> obstacleIn(const std::variant<Found, Message>& outcome) {
    const auto* reason = std::get_if<Message>(&outcome);
    return reason != nullptr ? std::optional(*reason) : std::nullopt;
}

/// Null for other nodes, and for those that read buffers.
const std::vector<int>* keysOfEndlessGroups(const Node& node) {
    if (const auto* aggregate = node.as<Aggregate>()) {
        return &aggregate->keys;
    }
    const auto* groups = node.as<GroupAggregate>();
    return groups != nullptr && !groups->aggregation.mergesBuffers() ? &groups->aggregation.keys : nullptr;
}

Message nearMissOf(const Node& node) {
    const auto because = [&](const char* rule) { return obstacleToStreamRule(rule, node).value_or(Message()); };
    const auto isOfWindows = [&](const std::vector<int>& keys) {
        return readsWindowFunction(node) &&
               std::ranges::any_of(keys, [&](int key) { return node.input()->fields()[key].type.isDateTime(); });
    };
    if (node.kind() == NodeKind::StreamingJoin && comparesTimes(node)) {
        return windowColumnsOf(*node.left()) && windowColumnsOf(*node.right())
                   ? say("It is no window join, since %1.", because("StreamPhysicalWindowJoinRule"))
                   : say("It is no interval join, since %1.", because("StreamPhysicalIntervalJoinRule"));
    }
    if (const std::vector<int>* keys = keysOfEndlessGroups(node); keys != nullptr && isOfWindows(*keys)) {
        return say("It is no window aggregate, since %1.", because("StreamPhysicalWindowAggregateRule"));
    }
    const auto* rank = node.as<Rank>();
    if (rank != nullptr && !rank->windowing && isOfWindows(rank->partition)) {
        return say("It is no window top-N, since %1.", because("StreamPhysicalWindowRankRule"));
    }
    const auto isTime = [&](const SortKey& key) { return node.fields()[key.column].type.isDateTime(); };
    if (rank != nullptr && !rank->windowing && rank->last == 1 && std::ranges::any_of(rank->order, isTime) &&
        whyNoDeduplication(*rank)) {
        return say("It is no deduplication, since %1.", because("StreamPhysicalDeduplicateRule"));
    }
    return {};
}

Advice whyUpdates(const Plan& root, const Path& path) {
    const Node& node = *nodeAt(root, path);
    const ChangelogMode mode = changesOf(node.kind() == NodeKind::Sink ? *node.input() : node);
    return {Topic::Updates, path,
            mode.revises() ? say("Its rows are changed or taken back after they were sent (%1).", mode.toString())
                           : say("Its rows are only ever inserted."),
            causesOfUpdates(root, path)};
}

Advice whyUpdateBefore(const Plan& root, const Path& path) {
    const Path sender = nodeAt(root, path)->kind() == NodeKind::Sink ? extended(path, 0) : path;
    if (!nodeAt(root, sender)->changelog().updatesBefore) {
        return {Topic::UpdateBefore, path, say("No UPDATE_BEFORE travels here.")};
    }
    const std::optional<Cause> cause = whoNeedsUpdateBefore(root, sender);
    if (!cause) {
        return {Topic::UpdateBefore, path,
                say("UPDATE_BEFORE travels here for a reader outside this statement, or for the client that fetches "
                    "the result.")};
    }
    return {Topic::UpdateBefore,
            path,
            say("Each update travels here as two changes, the first with the old row (UPDATE_BEFORE)."),
            {*cause}};
}

void addAdvice(const Plan& root, const Node& node, const Path& path, const Options& options,
               std::vector<Advice>& advice) {
    if (const auto* sink = node.as<Sink>(); sink != nullptr && sink->materializes) {
        advice.push_back(aboutMaterializer(*sink, path));
    }
    if (node.kind() == NodeKind::ChangelogNormalize) {
        advice.push_back(aboutNormalize(root, path));
    }
    if (Message miss = nearMissOf(node); !miss.isEmpty()) {
        advice.push_back({Topic::NearMiss, path, std::move(miss), {}, true});
    }
    if (std::optional<OperatorState> state = stateOf(node, options.stateTtl)) {
        advice.push_back({Topic::State, path, std::move(state->description), {}, state->growsForEver});
    }
    const bool isResult = node.kind() == NodeKind::Sink || (path.empty() && node.kind() != NodeKind::StatementSet);
    const ChangelogMode delivered = changesOf(node.kind() == NodeKind::Sink ? *node.input() : node);
    if (isResult && delivered.revises()) {
        advice.push_back(whyUpdates(root, path));
    }
    if (isResult && delivered.updatesBefore) {
        advice.push_back(whyUpdateBefore(root, path));
    }
}

}  // namespace

Message headingOf(Advice::Topic topic) {
    switch (topic) {
        case Topic::Refusal: return say("Refused");
        case Topic::NonDeterminism: return say("Not deterministic");
        case Topic::Materializer: return say("Materializer");
        case Topic::Normalize: return say("Normalize");
        case Topic::Updates: return say("Updates");
        case Topic::UpdateBefore: return say("Old rows");
        case Topic::NearMiss: return say("Near miss");
        case Topic::State: break;
    }
    return say("State");
}

std::vector<Advice> adviceOn(const Plan& root, const Options& options) {
    std::vector<Advice> advice;
    if (!root->streams()) {
        return advice;
    }
    if (const std::optional<RefusedChanges> refused = findRefusedChanges(root)) {
        return {{Topic::Refusal, refused->consumer, refused->message, causesOfUpdates(root, refused->producer), true}};
    }
    for (NonDeterministicUpdate& update : nonDeterministicUpdates(root)) {
        advice.push_back({Topic::NonDeterminism, update.path, std::move(update.sentence), {}, true});
    }
    forEachNode(root, [&](const Plan& node, const Path& path) { addAdvice(root, *node, path, options, advice); });
    std::ranges::stable_sort(advice, {}, &Advice::topic);
    return advice;
}

std::vector<Advice> adviceOnNode(const Plan& root, const Path& path, const Options& options) {
    std::vector<Advice> advice{whyUpdates(root, path), whyUpdateBefore(root, path)};
    std::ranges::copy_if(adviceOn(root, options), std::back_inserter(advice), [&](const Advice& each) {
        return each.path == path && each.topic != Topic::Updates && each.topic != Topic::UpdateBefore;
    });
    return advice;
}

Message whyNoAdvice(const Node& root) {
    return root.streams() ? say("The plan sends only inserts, and keeps no state.")
                          : say("There is advice only on physical plans that stream.");
}

std::optional<Message> obstacleToStreamRule(std::string_view rule, const Node& node) {
    const bool isJoin = node.kind() == NodeKind::Join || node.kind() == NodeKind::StreamingJoin;
    const auto* rank = node.as<Rank>();
    if (rule == "StreamPhysicalIntervalJoinRule" && isJoin) {
        return obstacleIn(intervalBoundsOf(node));
    }
    if (rule == "StreamPhysicalWindowJoinRule" && isJoin) {
        return obstacleIn(windowsJoinedBy(node));
    }
    if (const std::vector<int>* keys = keysOfEndlessGroups(node);
        rule == "StreamPhysicalWindowAggregateRule" && keys != nullptr) {
        return obstacleIn(windowingOfGroups(*node.input(), *keys));
    }
    if (rule == "StreamPhysicalWindowRankRule" && rank != nullptr && !rank->windowing) {
        return obstacleIn(windowingBy(*node.input(), rank->partition));
    }
    return rule == "StreamPhysicalDeduplicateRule" && rank != nullptr ? whyNoDeduplication(*rank) : std::nullopt;
}

}  // namespace planstep
