#include <algorithm>

#include "core/plan/expr/expr_walk.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "optimizer/rules/aggregate_rewriting.h"
#include "optimizer/rules/cost_choice.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {

namespace {

RuleOutcome narrowWindowedRows(const Node& node, Notes& notes, const PlanningContext& context) {
    const auto& function = node.input()->to<WindowTableFunction>();
    const int width = function.input()->width();
    Windowing windowing = function.windowing;
    Exprs outputs = node.to<Project>().outputs;
    std::vector<int> kept = columnsRead(outputs);
    std::erase_if(kept, [&](int column) { return column >= width; });
    kept.push_back(*windowing.time);
    kept.insert(kept.end(), windowing.partition.begin(), windowing.partition.end());
    kept = sortedSet(std::move(kept));
    notes.record("toPushFields", kept);
    if (std::ssize(kept) == width) {
        return Declined{say("the projection and the windows together read every column")};
    }
    const auto newIndex = [&](int column) {
        return column < width ? positionIn(kept, column) : column - width + static_cast<int>(kept.size());
    };
    windowing.time = newIndex(*windowing.time);
    std::ranges::transform(windowing.partition, windowing.partition.begin(), newIndex);
    std::ranges::transform(outputs, outputs.begin(), [&](const Expr& output) { return renumber(output, newIndex); });
    const Plan narrowed = makeNode(WindowTableFunction{std::move(windowing)}, {selectColumns(function.input(), kept)});
    Rewritten result{deliverAs(narrowed, std::move(outputs), node.fields()),
                     say("Only %1 now go into the window table function.", arg::columns(kept, function.fields()))};
    return keepIfCheaper(std::move(result), node, Tie::Fire, notes, context);
}

}  // namespace

const Rule& projectWindowFunctionTransposeRule() {
    static const Rule rule{
        {.name = "ProjectWindowTableFunctionTransposeRule",
         .className = "org.apache.flink.table.planner.plan.rules.logical.ProjectWindowTableFunctionTransposeRule",
         .pattern = {NodeKind::Project, {{NodeKind::WindowTableFunction}}},
         .summary = "Drops the columns that nothing reads before a window table function, unless that costs more.",
         .whySafe = "The function keeps its time column, and only appends columns.",
         .declines = "Every column is read, or the result would cost more.",
         .variables =
             RuleVariables{{"toPushFields", "the columns that the projection or the windows read"}} + costVariables(),
         .example = streamExample(
             "SELECT product, window_end FROM TABLE(TUMBLE(TABLE clicks, DESCRIPTOR(ts), INTERVAL '1' MINUTE));")},
        narrowWindowedRows};
    return rule;
}

}  // namespace planstep
