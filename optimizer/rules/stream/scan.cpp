#include "core/catalog/connector.h"
#include "core/plan/operators/operators.h"
#include "core/plan/operators/uniqueness.h"
#include "core/plan/streams/stream_wording.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {

namespace {

PhysicalOutcome offerStreamScan(const Node& node, Notes& notes, const PlanningContext& context) {
    const auto& scan = node.to<Scan>();
    const bool normalizes = needsNormalizing(*scan.table, context.options);
    notes.record("needsChangelogNormalize", normalizes);
    const Plan read = node.streaming({});
    if (!normalizes) {
        return Alternatives{{"scan", {{read}}, [&node] {
                                 return say("The scan reads the changes of %1 as they come.", arg::tables(node));
                             }}};
    }
    const std::optional<std::vector<int>> key = keyAmong(scan.tableColumns(), scan.table->primaryKey);
    if (!key || key->empty()) {
        return Declined{
            inFlinksWords("This requires defining a primary key constraint on the table.",
                          say("The changes of %1 can be told apart only by their key.", arg::tables(node)))};
    }
    const Plan normalized = makeStreaming(ChangelogNormalize{*key}, {makeStreaming(Exchange{hashOn(*key)}, {read})});
    return Alternatives{
        {"normalized scan", {{normalized}}, [&node, key = *key] {
             return say(
                 "The source of %1 sends no exact changelog, so a ChangelogNormalize keeps the last row of each %2.",
                 arg::tables(node), keyText(node.fields(), key));
         }}};
}

}  // namespace

const PhysicalRule& streamScanRule() {
    static const PhysicalRule rule{
        {.name = "StreamPhysicalTableSourceScanRule",
         .className = "org.apache.flink.table.planner.plan.rules.physical.stream.StreamPhysicalTableSourceScanRule",
         .pattern = {NodeKind::Scan},
         .summary = "Reads a table as a stream. A source that sends upserts, or changes that may repeat, gets a "
                    "ChangelogNormalize on its primary key.",
         .whySafe = "The last row of each key is the table's row.",
         .declines = "Such a source has no primary key.",
         .variables = {{"needsChangelogNormalize", "whether the source sends upserts, or changes that may repeat"}},
         .example = streamExample("SELECT * FROM prices;")},
        offerStreamScan};
    return rule;
}

}  // namespace planstep
