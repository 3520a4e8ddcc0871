#include "core/plan/streams/changes.h"

#include <algorithm>

#include "core/catalog/connector.h"
#include "core/plan/operators/operators.h"
#include "core/plan/streams/column_sources.h"
#include "core/plan/streams/stream_wording.h"

namespace planstep {

namespace {

constexpr ChangelogMode anyChange{.inserts = true, .updatesAfter = true, .deletes = true};

ChangelogMode changesOfTable(const Table& table) {
    const Connector::Changes gives = connectorOf(table).gives;
    if (gives == Connector::Changes::Upserts) {
        return {.updatesAfter = true, .deletes = true};
    }
    return gives == Connector::Changes::All ? ChangelogMode::all() : ChangelogMode::insertOnly();
}

bool revisesItsChoice(const NodeOf<Deduplicate>& node) {
    return !node.windowing && (node.keepsLast || node.fields()[node.time].type.timeAttribute == TimeAttribute::Event);
}

/// What Flink calls a node that takes only inserts; empty for others.
std::string nameIfTakesOnlyInserts(const Node& node) {
    if (const auto* sink = node.as<Sink>()) {
        const bool refuses = connectorOf(*sink->table).takes == Connector::Changes::Inserts;
        return refuses ? "Table sink '" + sink->table->name.toString() + "'" : "";
    }
    const NodeKind kind = node.kind();
    const bool refuses = kind == NodeKind::Deduplicate || kind == NodeKind::Window || kind == NodeKind::IntervalJoin ||
                         kind == NodeKind::WindowJoin || (kind == NodeKind::Rank && node.to<Rank>().windowing) ||
                         (kind == NodeKind::Sort && sortsByTime(node.to<Sort>().keys, node.fields()));
    return refuses ? "StreamPhysical" + node.notation().kind : "";
}

/// The first node at or below `path` that does not merely pass on the updates or deletes that it sends.
Path producerOfRevisions(const Node& node, const Path& path) {
    for (std::size_t input = 0; passesChangesOn(node) && input < node.inputs().size(); ++input) {
        if (changesOf(*node.inputs()[input]).revises()) {
            return producerOfRevisions(*node.inputs()[input], extended(path, input));
        }
    }
    return path;
}

std::optional<RefusedChanges> refusalAt(const Plan& root, const Node& node, const Path& path) {
    for (std::size_t input = 0; input < node.inputs().size(); ++input) {
        if (std::optional<RefusedChanges> below = refusalAt(root, *node.inputs()[input], extended(path, input))) {
            return below;
        }
    }
    const std::string consumer = nameIfTakesOnlyInserts(node);
    for (std::size_t input = 0; !consumer.empty() && input < node.inputs().size(); ++input) {
        if (changesOf(*node.inputs()[input]).revises()) {
            const Path producer = producerOfRevisions(*node.inputs()[input], extended(path, input));
            const Node& sender = *nodeAt(root, producer);
            const ChangelogMode sent = changesOf(sender);
            const char* kinds = !sent.deletes ? "update" : sent.updatesAfter ? "update and delete" : "delete";
            // Flink's own sentence, by which people search for it.
            const std::string words = consumer + " doesn't support consuming " + kinds +
                                      " changes which is produced by node " + sender.notation().toString();
            return RefusedChanges{path, producer, {"%1", {arg::text(words)}}};
        }
    }
    return std::nullopt;
}

/// Why the node sends updates of its own accord; empty if it does not.
Message ownReasonForUpdates(const Node& node) {
    const Message::Argument title = titleOf(node);
    if (const auto* scan = node.as<Scan>()) {
        return say("The table %1 is itself a changelog: its source sends updates and deletes.",
                   arg::table(scan->table->name.name));
    }
    if (const auto* aggregate = node.as<GroupAggregate>();
        aggregate != nullptr && !aggregate->aggregation.keys.empty()) {
        return say(
            "%1 has no window that would end a group, so it sends a result at once, and corrects it with each row of "
            "the same %2.",
            title, keyText(node.input()->fields(), aggregate->aggregation.keys));
    }
    if (node.kind() == NodeKind::GroupAggregate) {
        return say("%1 sends its one result at once, and corrects it with each further row.", title);
    }
    if (const auto* deduplicate = node.as<Deduplicate>()) {
        return deduplicate->keepsLast
                   ? say("%1 keeps the last row of each key, so each later row replaces the one before.", title)
                   : say("%1 keeps the first row by event time, and an earlier row may still arrive to replace it.",
                         title);
    }
    if (node.kind() == NodeKind::Rank || (node.kind() == NodeKind::Limit && !node.to<Limit>().keys.empty())) {
        return say("%1 sends the best rows so far, and a better row pushes one of them out.", title);
    }
    const JoinType type = node.kind() == NodeKind::StreamingJoin ? joinOf(node)->type : JoinType::Inner;
    if (type == JoinType::Inner || type == JoinType::Semi) {
        return {};
    }
    return say("%1 sends a row that has no partner yet, and takes it back when a partner arrives.", title);
}

void addCausesOfUpdates(const Node& node, const Path& path, std::vector<Cause>& causes) {
    if (!changesOf(node).revises()) {
        return;
    }
    if (Message reason = ownReasonForUpdates(node); !reason.isEmpty()) {
        causes.push_back({path, std::move(reason)});
        return;
    }
    const std::size_t senders = node.kind() == NodeKind::TemporalJoin ? 1 : node.inputs().size();
    for (std::size_t input = 0; input < senders; ++input) {
        addCausesOfUpdates(*node.inputs()[input], extended(path, input), causes);
    }
}

}  // namespace

bool passesChangesOn(const Node& node) {
    static constexpr NodeKind kinds[] = {NodeKind::Calc,
                                         NodeKind::Exchange,
                                         NodeKind::Expand,
                                         NodeKind::SetOperation,
                                         NodeKind::TableFunction,
                                         NodeKind::LookupJoin,
                                         NodeKind::Spool,
                                         NodeKind::WatermarkAssigner,
                                         NodeKind::WindowTableFunction,
                                         NodeKind::DropUpdateBefore,
                                         NodeKind::MiniBatchAssigner};
    const auto* windows = node.as<WindowAggregate>();
    return std::ranges::count(kinds, node.kind()) > 0 || (windows != nullptr && windows->aggregation.deliversBuffers());
}

ChangelogMode changesSentBy(const Node& node, const std::vector<ChangelogMode>& inputs) {
    ChangelogMode received;
    for (const ChangelogMode& input : node.kind() == NodeKind::TemporalJoin ? std::vector{inputs.front()} : inputs) {
        received = received | input;
    }
    received.updatesBefore = false;
    if (const auto* scan = node.as<Scan>()) {
        return changesOfTable(*scan->table);
    }
    if (const auto* aggregate = node.as<GroupAggregate>();
        aggregate != nullptr && !aggregate->aggregation.deliversBuffers()) {
        return {.inserts = true, .updatesAfter = true, .deletes = received.revises()};
    }
    if (const auto* join = node.as<StreamingJoin>()) {
        return join->join.type == JoinType::Inner || join->join.type == JoinType::Semi ? received : anyChange;
    }
    if (node.kind() == NodeKind::Sink || node.kind() == NodeKind::StatementSet) {
        return {};
    }
    if (passesChangesOn(node) || node.kind() == NodeKind::TemporalJoin || node.kind() == NodeKind::Recursion) {
        return received;
    }
    const auto* limit = node.as<Limit>();
    const bool revises = node.kind() == NodeKind::ChangelogNormalize ||
                         (node.kind() == NodeKind::Rank && !node.to<Rank>().windowing) ||
                         (node.kind() == NodeKind::Deduplicate && revisesItsChoice(node.to<Deduplicate>())) ||
                         (limit != nullptr && (!limit->keys.empty() || received.revises()));
    return revises ? anyChange : ChangelogMode::insertOnly();
}

ChangelogMode changesOf(const Node& node) {
    if (!node.changelog().isEmpty()) {
        return node.changelog();
    }
    std::vector<ChangelogMode> inputs;
    std::ranges::transform(node.inputs(), std::back_inserter(inputs),
                           [](const Plan& input) { return changesOf(*input); });
    return changesSentBy(node, inputs);
}

std::optional<RefusedChanges> findRefusedChanges(const Plan& root) { return refusalAt(root, *root, {}); }

std::vector<Cause> causesOfUpdates(const Plan& root, const Path& path) {
    const Node& node = *nodeAt(root, path);
    const bool isSink = node.kind() == NodeKind::Sink;
    std::vector<Cause> causes;
    addCausesOfUpdates(isSink ? *node.input() : node, isSink ? extended(path, 0) : path, causes);
    return causes;
}

}  // namespace planstep
