#include "core/catalog/connector.h"
#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/operators/operators.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {

namespace {

RuleOutcome pushWatermark(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    const auto& assigner = node.to<WatermarkAssigner>();
    const auto* calc = node.input()->as<Calc>();
    Scan scan = (calc != nullptr ? calc->input() : node.input())->to<Scan>().op();
    if (!connectorOf(*scan.table).offers("watermark")) {
        return Declined{say("the connector of %1 makes no watermarks itself", arg::tables(node))};
    }
    notes.record("watermarkExpr", assigner.watermark);
    const std::vector<int> tableColumns = scan.tableColumns();
    scan.watermark = renumber(calc != nullptr ? substitute(assigner.watermark, calc->outputs) : assigner.watermark,
                              [&](int column) { return tableColumns[column]; });
    const Message sentence =
        say("The source of %1 now makes the watermarks, and can do so for each of its partitions.", arg::tables(node));
    if (calc == nullptr) {
        scan.rowtime = tableColumns[assigner.rowtime];
        return Rewritten{makeNode(std::move(scan), {}), sentence};
    }
    Calc marked = calc->op();
    marked.names = namesOf(node.fields());
    Expr& rowtime = marked.outputs[assigner.rowtime];
    rowtime = Expr::call(functionOf(Op::Reinterpret), {rowtime}, node.fields()[assigner.rowtime].type);
    return Rewritten{makeNode(std::move(marked), {makeNode(std::move(scan), {})}), sentence};
}

}  // namespace

const Rule& pushWatermarkAcrossCalcRule() {
    static const Rule rule{
        {.name = "PushWatermarkIntoTableSourceScanAcrossCalcRule",
         .className =
             "org.apache.flink.table.planner.plan.rules.logical.PushWatermarkIntoTableSourceScanAcrossCalcRule",
         .pattern = {NodeKind::WatermarkAssigner, {{NodeKind::Calc, {{NodeKind::Scan}}}}},
         .summary = "Hands the watermark to the source, past the Calc of its computed columns. Reinterpret then marks "
                    "the event time in that Calc.",
         .whySafe = "The watermarks follow from the same expression over the same rows.",
         .declines = "The connector makes no watermarks itself.",
         .variables = {{"watermarkExpr", "the watermark's expression"}},
         .example = streamExample("SELECT product, ts FROM clicks;")},
        pushWatermark};
    return rule;
}

const Rule& pushWatermarkIntoScanRule() {
    static const Rule rule{
        {.name = "PushWatermarkIntoTableSourceScanRule",
         .className = "org.apache.flink.table.planner.plan.rules.logical.PushWatermarkIntoTableSourceScanRule",
         .pattern = {NodeKind::WatermarkAssigner, {{NodeKind::Scan}}},
         .summary = "Hands the watermark to the source, which needs no assigner then.",
         .whySafe = "The watermarks follow from the same expression over the same rows.",
         .declines = "The connector makes no watermarks itself.",
         .variables = {{"watermarkExpr", "the watermark's expression"}},
         .example = streamExample("SELECT * FROM sales;")},
        pushWatermark};
    return rule;
}

}  // namespace planstep
