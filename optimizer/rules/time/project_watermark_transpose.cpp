#include <algorithm>

#include "core/catalog/connector.h"
#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "core/plan/streams/column_sources.h"
#include "optimizer/rules/aggregate_rewriting.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {

namespace {

/// The assigner over just those of its columns, which include all that it reads.
Plan narrowedAssigner(const NodeOf<WatermarkAssigner>& assigner, const std::vector<int>& kept, const Plan& selection) {
    const auto rowtime = static_cast<int>(std::ranges::find(kept, assigner.rowtime) - kept.begin());
    return makeNode(WatermarkAssigner{rowtime, narrowTo(assigner.watermark, kept)}, {selection});
}

std::vector<int> withWatermarkColumns(Exprs outputs, const NodeOf<WatermarkAssigner>& assigner) {
    outputs.insert(outputs.end(), {columnOf(assigner.fields(), assigner.rowtime), assigner.watermark});
    return columnsInOrderOfUse(outputs);
}

/// Flink decides by cost. That falls if the source reads less or a computed column goes, and otherwise stays the same
/// if no operator is added. Its search then finds the narrow plan first only if the event time is in use.
bool paysToNarrow(const NodeOf<WatermarkAssigner>& assigner, const std::vector<int>& kept, bool usesRowtime) {
    const Exprs* computed = outputsOf(*assigner.input());
    const auto* scan = (computed != nullptr ? assigner.input()->input() : assigner.input())->as<Scan>();
    if (scan != nullptr && connectorOf(*scan->table).offers("projection")) {
        return true;
    }
    const auto isDroppedCall = [&](int column) {
        return !(*computed)[column].isColumn() && std::ranges::count(kept, column) == 0;
    };
    return computed != nullptr && (usesRowtime || std::ranges::any_of(indexRange(0, assigner.width()), isDroppedCall));
}

RuleOutcome transposeProjectAndAssigner(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    const auto& assigner = node.input()->to<WatermarkAssigner>();
    Exprs outputs = node.to<Project>().outputs;
    const std::vector<int> kept = withWatermarkColumns(outputs, assigner);
    notes.record("usedFields", kept);
    if (std::ssize(kept) == assigner.width()) {
        return Declined{say("the projection and the watermark together read every column")};
    }
    if (!paysToNarrow(assigner, kept, std::ranges::count(columnsRead(outputs), assigner.rowtime) > 0)) {
        return Declined{say("the source would read and compute as much as before")};
    }
    std::ranges::transform(outputs, outputs.begin(), [&](const Expr& output) { return narrowTo(output, kept); });
    return Rewritten{deliverAs(narrowedAssigner(assigner, kept, selectColumns(assigner.input(), kept)),
                               std::move(outputs), node.fields()),
                     say("Only %1 now pass the watermark assigner, which keeps the event time among them.",
                         arg::columns(kept, assigner.fields()))};
}

}  // namespace

const Rule& projectWatermarkTransposeRule() {
    static const Rule rule{
        {.name = "ProjectWatermarkAssignerTransposeRule",
         .className = "org.apache.flink.table.planner.plan.rules.logical.ProjectWatermarkAssignerTransposeRule",
         .pattern = {NodeKind::Project, {{NodeKind::WatermarkAssigner}}},
         .summary =
             "Drops the columns that nothing reads below the watermark assigner, where the scan may take that over.",
         .whySafe = "The assigner keeps the event time, and nothing reads the other columns.",
         .declines = "Every column is read, or the source would read and compute as much as before.",
         .variables = {{"usedFields", "the columns that the projection or the watermark reads"}},
         .example = streamExample("SELECT product, ts FROM clicks;")},
        transposeProjectAndAssigner};
    return rule;
}

}  // namespace planstep
