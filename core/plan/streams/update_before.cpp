#include "core/plan/streams/update_before.h"

#include <algorithm>

#include "core/catalog/connector.h"
#include "core/plan/operators/operators.h"
#include "core/plan/streams/column_sources.h"
#include "core/plan/streams/monotonicity.h"
#include "core/plan/streams/stream_wording.h"
#include "core/plan/streams/upsert_keys.h"

namespace planstep {

namespace {

using Demand = UpdateDemand::Kind;

UpdateDemand demandOfSink(const NodeOf<Sink>& sink) {
    const Message::Argument table = arg::table(sink.table->name.name);
    if (connectorOf(*sink.table).takes != Connector::Changes::Upserts) {
        return {
            Demand::Before,
            say("The sink %1 takes each change as it is, and so must be sent the old row of an update too.", table)};
    }
    const std::vector<int> key = keyOfSink(sink);
    const UpsertKeys keys = upsertKeys(*sink.input());
    if (!key.empty() && std::ranges::count(keys, key) == 0) {
        return {Demand::Before, say("The key %1 of the sink %2 is no upsert key of its input. An update may move a row "
                                    "to another key, so the old row must be deleted.",
                                    keyText(sink.fields(), key), table)};
    }
    return {Demand::OnlyAfter};
}

/// Why the node needs the old rows of that input, if it is asked for none; empty if it does not.
Message ownObstacle(const Node& node, int input) {
    if (const auto* calc = node.as<Calc>(); calc != nullptr && calc->condition) {
        return say(
            "%1 filters. If an update makes a row fail the filter, only its UPDATE_BEFORE takes the old row back.",
            titleOf(node));
    }
    if (node.kind() != NodeKind::StreamingJoin) {
        return {};
    }
    std::vector<int> joined = joinKeysOf(node, input == 0 ? Side::Left : Side::Right);
    std::ranges::sort(joined);
    const auto hasJoinKey = [&](const std::vector<int>& key) { return std::ranges::includes(key, joined); };
    if (std::ranges::any_of(upsertKeysInWorker(node.inputs()[input]), hasJoinKey)) {
        return {};
    }
    return say(
        "%1 joins on %2, which is no part of an upsert key of that input. An update may change those columns, so the "
        "join must be sent the old row to find it.",
        titleOf(node), keyText(node.inputs()[input]->fields(), joined));
}

bool isTopN(const Node& node) {
    return node.kind() == NodeKind::Rank || (node.kind() == NodeKind::Limit && !node.to<Limit>().keys.empty());
}

}  // namespace

UpdateDemand demandOf(const Node& node, int input) {
    if (const auto* sink = node.as<Sink>()) {
        return demandOfSink(*sink);
    }
    if (node.kind() == NodeKind::ChangelogNormalize || (node.kind() == NodeKind::TemporalJoin && input == 1)) {
        return {Demand::OnlyAfter};
    }
    if (isTopN(node)) {
        return bestStrategyFor(node).kind == RankStrategy::Kind::UpdateFast
                   ? UpdateDemand{Demand::OnlyAfter}
                   : UpdateDemand{Demand::Before, say("%1 keeps every row, since an update may lower one. It must be "
                                                      "sent the old row to remove it.",
                                                      titleOf(node))};
    }
    if (aggregationOf(node) != nullptr) {
        return {Demand::Before,
                say("%1 must take the old row out of its results before it adds the new one.", titleOf(node))};
    }
    if (node.kind() == NodeKind::Limit || node.kind() == NodeKind::Sort) {
        return {Demand::Before, say("%1 has no key by which to find the row that an update replaces.", titleOf(node))};
    }
    return {};
}

std::optional<Cause> obstacleToOnlyAfter(const Node& node, const Path& path) {
    for (int input = 0; input < std::ssize(node.inputs()); ++input) {
        if (!changesOf(*node.inputs()[input]).updatesAfter || demandOf(node, input).kind != Demand::AsAsked) {
            continue;
        }
        if (Message own = ownObstacle(node, input); !own.isEmpty()) {
            return Cause{path, std::move(own)};
        }
        if (std::optional<Cause> below = obstacleToOnlyAfter(*node.inputs()[input], extended(path, input))) {
            return below;
        }
    }
    return std::nullopt;
}

std::optional<Cause> whoNeedsUpdateBefore(const Plan& root, const Path& path) {
    Path top = path;
    while (!top.empty()) {
        const Path above(top.begin(), top.end() - 1);
        const Node& reader = *nodeAt(root, above);
        UpdateDemand demand = demandOf(reader, top.back());
        if (demand.kind == Demand::Before) {
            return Cause{above, std::move(demand.reason)};
        }
        if (Message own = ownObstacle(reader, top.back()); !own.isEmpty()) {
            return Cause{above, std::move(own)};
        }
        if (reader.kind() == NodeKind::DropUpdateBefore) {
            return Cause{above, say("Nobody: the source sends it anyway, and %1 drops it.", titleOf(reader))};
        }
        if (demand.kind == Demand::OnlyAfter) {
            break;
        }
        top = above;
    }
    return obstacleToOnlyAfter(*nodeAt(root, top), top);
}

Plan withUpdateBefore(const Plan& node) {
    ChangelogMode mode = node->changelog();
    if (!mode.updatesAfter || mode.updatesBefore) {
        return node;
    }
    if (node->kind() == NodeKind::DropUpdateBefore) {
        return node->input();
    }
    if (const UpsertKeys keys = node->inputs().empty() ? upsertKeys(*node) : UpsertKeys(); !keys.empty()) {
        return makeStreaming(ChangelogNormalize{keys.front()}, {node}, ChangelogMode::all());
    }
    Plans inputs = node->inputs();
    for (int input = 0; input < std::ssize(inputs); ++input) {
        if (demandOf(*node, input).kind == UpdateDemand::Kind::AsAsked) {
            inputs[input] = withUpdateBefore(inputs[input]);
        }
    }
    mode.updatesBefore = true;
    return node->streaming(std::move(inputs), mode);
}

RankStrategy bestStrategyFor(const Node& topN) {
    if (!changesOf(*topN.input()).revises()) {
        return {RankStrategy::Kind::AppendFast};
    }
    const auto* rank = topN.as<Rank>();
    const Collation& order = rank != nullptr ? rank->order : topN.to<Limit>().keys;
    std::vector<int> partition = rank != nullptr ? rank->partition : std::vector<int>();
    std::ranges::sort(partition);
    const UpsertKeys keys = upsertKeysInWorker(topN.input());
    const auto key = std::ranges::find_if(
        keys, [&](const std::vector<int>& each) { return std::ranges::includes(each, partition); });
    const std::optional<std::vector<Monotonicity>> trends = monotonicityOf(*topN.input());
    const auto onlyRises = [&](const SortKey& sorted) {
        const Monotonicity trend = (*trends)[sorted.column];
        return trend == Monotonicity::Constant ||
               trend == (sorted.order.descending ? Monotonicity::Increasing : Monotonicity::Decreasing);
    };
    if (key != keys.end() && trends && !order.empty() && std::ranges::all_of(order, onlyRises) &&
        !obstacleToOnlyAfter(*topN.input())) {
        return {RankStrategy::Kind::UpdateFast, *key};
    }
    return {RankStrategy::Kind::Retract};
}

std::vector<int> keyOfSink(const NodeOf<Sink>& sink) {
    const Table& table = *sink.table;
    std::vector<int> key;
    for (const int position : table.primaryKey) {
        // The sink gets no virtual column.
        const auto isVirtualBefore = [&](const DeclaredColumn& column) {
            return column.kind == DeclaredColumn::Kind::VirtualMetadata &&
                   std::ranges::count(table.fields.begin(), table.fields.begin() + position, column.name,
                                      &Field::name) > 0;
        };
        key.push_back(position - static_cast<int>(std::ranges::count_if(table.columns, isVirtualBefore)));
    }
    std::ranges::sort(key);
    std::erase_if(key, [&](int column) { return column >= sink.width(); });
    return key;
}

}  // namespace planstep
