#include "app/services/notices/connector_notices.h"

#include <algorithm>

#include "core/catalog/connector.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_tables.h"
#include "core/plan/plan_walk.h"

namespace planstep {
namespace {

using Changes = Connector::Changes;
/// Sentences in which %1 is the table, and %2 its connector.
using Findings = std::vector<const char*>;

Findings aboutSource(const Connector& connector, RuntimeMode mode) {
    if (connector.gives == Changes::Inserts || mode == RuntimeMode::Streaming) {
        return {};
    }
    return {"%1 gives updates and deletes through %2, so Flink refuses to read it in batch mode."};
}

Findings aboutSink(const NodeOf<Sink>& sink, const Connector& connector, RuntimeMode mode) {
    if (connector.takes == Changes::None) {
        return {"Flink refuses to write to %1, since %2 is only a source."};
    }
    const bool sorts =
        mode == RuntimeMode::Batch && connector.offers("partitioning") && !sink.table->partitionKeys.empty();
    return sorts ? Findings{"Flink may sort the rows for %1 by partition. planstep's plan leaves that out."}
                 : Findings();
}

Findings about(const Node& node, const Table& table, RuntimeMode mode, bool hasLimit) {
    const Connector connector = connectorOf(table);
    const auto* sink = node.as<Sink>();
    Findings findings = sink != nullptr ? aboutSink(*sink, connector, mode) : aboutSource(connector, mode);
    if (!connector.isKnown) {
        findings.push_back(
            "planstep does not know %2, the connector of %1. If it takes over filters, limits or other work, Flink's "
            "plan differs.");
    }
    if (node.kind() == NodeKind::LookupJoin && !connector.offers("lookup")) {
        findings.push_back("%2 cannot look up the rows of %1, so Flink refuses this join.");
    }
    if (hasLimit && connector.offers("limit") && !table.acceptsFiltersAndLimits()) {
        findings.push_back("Flink may push the limit into the scan of %1. planstep's plan leaves that out.");
    }
    return findings;
}

}  // namespace

std::vector<trace::Notice> connectorNotices(const Plan& plan, RuntimeMode mode) {
    Plans nodes;
    rewriteBottomUp(plan, [&](const Plan& node) { return nodes.emplace_back(node); });
    const bool hasLimit = std::ranges::count(nodes, NodeKind::Limit, &Node::kind) > 0;
    std::vector<trace::Notice> notices;
    for (const Plan& node : nodes) {
        const TablePtr table = tableOf(*node);
        if (!table || table->connector().empty()) {
            continue;
        }
        for (const char* sentence : about(*node, *table, mode, hasLimit)) {
            const trace::Notice notice{{sentence, {arg::table(table->name.name), arg::code(table->connector())}}};
            if (std::ranges::count(notices, notice) == 0) {
                notices.push_back(notice);
            }
        }
    }
    return notices;
}

}  // namespace planstep
