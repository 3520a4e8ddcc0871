#include <algorithm>

#include <fmt/format.h>

#include "core/plan/operators/operators.h"
#include "optimizer/rules/physical/physical_rules.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"

/// The rules for operators that need no choice of algorithm.
namespace planstep {
namespace {

Alternatives asItIs(const Node& node, const PlanningContext& context, std::string_view title,
                    std::function<Message()> sentence) {
    const bool streams = context.options.mode == RuntimeMode::Streaming;
    Implementation implementation{
        streams ? node.streaming(node.inputs()) : node.withInputs(node.inputs(), Convention::Physical, std::nullopt),
        std::vector<Traits>(node.inputs().size())};
    if (!streams) {
        implementation.delivers.order = inheritedOrder(node);
        for (std::size_t position = 0; position < implementation.demands.size(); ++position) {
            implementation.demands[position].order = inheritedOrder(*node.inputs()[position]);
        }
    }
    return {{title, {std::move(implementation)}, std::move(sentence)}};
}

/// A sentence about the tables below `node`. The memo keeps the node alive.
std::function<Message()> about(const Node& node, const char* pattern) {
    return [&node, pattern] { return Message{pattern, {arg::tables(node)}}; };
}

PhysicalOutcome offerScan(const Node& node, Notes& /*notes*/, const PlanningContext& context) {
    return asItIs(node, context, "scan", about(node, "The scan reads %1 as its rows lie, in no known order."));
}

PhysicalOutcome offerValues(const Node& node, Notes& /*notes*/, const PlanningContext& context) {
    return asItIs(node, context, "list of values",
                  [] { return Message{"The rows are written into the plan itself."}; });
}

PhysicalOutcome offerCalc(const Node& node, Notes& /*notes*/, const PlanningContext& context) {
    if (std::ranges::any_of(node.expressions(), [](const Expr& expr) { return expr.contains(ExprKind::Over); })) {
        return Declined{{"it computes a window function, which a logical rule normally moves into a Window"}};
    }
    return asItIs(node, context, "Calc", about(node, "The Calc works on each row from %1 wherever that row is."));
}

PhysicalOutcome offerUnion(const Node& node, Notes& /*notes*/, const PlanningContext& context) {
    const SetOperation& operation = node.to<SetOperation>();
    if (operation.operation != SetOperation::Kind::Union || !operation.all) {
        return Declined{
            {"only UNION ALL has a physical form; logical rules normally turn the other set operations "
             "into aggregates and joins"}};
    }
    return asItIs(node, context, "union", about(node, "The union hands on the rows from %1 as they come."));
}

PhysicalOutcome offerExpand(const Node& node, Notes& /*notes*/, const PlanningContext& context) {
    return asItIs(node, context, "Expand", about(node, "The Expand copies each row from %1 wherever that row is."));
}

PhysicalOutcome offerTableFunction(const Node& node, Notes& /*notes*/, const PlanningContext& context) {
    if (node.to<TableFunction>().function == TableFunction::Kind::Replicate) {
        return asItIs(node, context, "replication",
                      about(node, "A table function repeats each row from %1 as often as it was counted."));
    }
    return asItIs(node, context, "table function",
                  [] { return Message{"The table function is called for each row, wherever that row is."}; });
}

PhysicalOutcome offerWindowFunction(const Node& node, Notes& /*notes*/, const PlanningContext& context) {
    const Windowing& windowing = node.to<WindowTableFunction>().windowing;
    Alternatives offered = asItIs(node, context, "window table function",
                                  about(node, "Each row from %1 is sent once for each window that it falls into."));
    if (windowing.window.kind == TimeWindow::Kind::Session) {
        offered.front().implementations.front().demands = keyedBy(windowing.partition);
    }
    return offered;
}

PhysicalOutcome offerWatermarkAssigner(const Node& node, Notes& /*notes*/, const PlanningContext& context) {
    return asItIs(node, context, "watermark assigner",
                  about(node, "Each worker makes watermarks from the rows of %1 that it reads."));
}

PhysicalOutcome offerStatementSet(const Node& node, Notes& /*notes*/, const PlanningContext& context) {
    return asItIs(node, context, "statement set", [] { return Message{"The statements run as one job."}; });
}

PhysicalOutcome offerRecursion(const Node& node, Notes& /*notes*/, const PlanningContext& context) {
    return asItIs(node, context, "recursion", [&recursion = node.to<Recursion>()] {
        return Message{"The recursive part of %1 runs again and again, until it gives no more rows.",
                       {arg::table(recursion.name)}};
    });
}

PhysicalOutcome offerWorkTable(const Node& node, Notes& /*notes*/, const PlanningContext& context) {
    return asItIs(node, context, "work table", [&table = node.to<WorkTable>()] {
        return Message{"Each round reads the rows that the round before added to %1.", {arg::table(table.name)}};
    });
}

PhysicalOutcome offerCorrelate(const Node& node, Notes& /*notes*/, const PlanningContext& context) {
    return asItIs(node, context, "Correlate",
                  about(*node.right(), "The subquery over %1 stayed correlated, so it runs again for each outer row."));
}

PhysicalOutcome offerSpool(const Node& node, Notes& /*notes*/, const PlanningContext& context) {
    return asItIs(node, context, "spool", [&spool = node.to<Spool>()] {
        return Message{"The rows of %1 are computed once, and kept for its other uses.", {arg::table(spool.name)}};
    });
}

PhysicalOutcome offerSink(const Node& node, Notes& /*notes*/, const PlanningContext& context) {
    return asItIs(node, context, "sink", [&sink = node.to<Sink>()] {
        return Message{"The sink writes the rows to %1.", {arg::table(sink.table->name.name)}};
    });
}

constexpr const char* sameOperator = "The operator stays the same.";
constexpr auto countingExample =
    "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 5)\n"
    "SELECT n FROM numbers;";

/// A rule under its batch name and its streaming name, which are also those of its classes.
class InBothModes {
public:
    /// Its other names follow from `batchName`. `common` is what the two descriptions share.
    InBothModes(std::string_view batchName, const RuleDescription& common, const decltype(PhysicalRule::apply)& apply)
        : batch_{common, apply}, streaming_{common, apply} {
        const std::string_view stem = batchName.substr(std::string_view("BatchPhysical").size());
        complete(batch_.description, "batch", std::string(batchName));
        complete(streaming_.description, "stream", fmt::format("StreamPhysical{}", stem));
        batch_.description.formerNames = {fmt::format("BatchExec{}", stem)};
        streaming_.description.example.insert(0, "SET 'execution.runtime-mode' = 'streaming';\n");
    }

    const PhysicalRule& in(RuntimeMode mode) const { return mode == RuntimeMode::Batch ? batch_ : streaming_; }

private:
    static void complete(RuleDescription& description, std::string_view package, std::string name) {
        description.className = fmt::format("org.apache.flink.table.planner.plan.rules.physical.{}.{}", package, name);
        description.name = std::move(name);
        description.whySafe = sameOperator;
    }

    PhysicalRule batch_;
    PhysicalRule streaming_;
};

}  // namespace

const PhysicalRule& batchScanRule() {
    static const PhysicalRule rule{
        {.name = "BatchPhysicalTableSourceScanRule",
         .formerNames = {"BatchExecTableSourceScanRule"},
         .className = "org.apache.flink.table.planner.plan.rules.physical.batch.BatchPhysicalTableSourceScanRule",
         .pattern = {NodeKind::Scan},
         .summary = "Reads a table. A scan promises no distribution and no order.",
         .whySafe = sameOperator,
         .declines = "Never.",
         .example = "SELECT * FROM products;"},
        offerScan};
    return rule;
}

const PhysicalRule& valuesRule(RuntimeMode mode) {
    static const InBothModes rule("BatchPhysicalValuesRule",
                                  {.pattern = {NodeKind::Values},
                                   .summary = "Delivers constant rows.",
                                   .declines = "Never.",
                                   .example = "SELECT * FROM (VALUES (1, 'gold'), (2, 'basic')) AS tiers (id, name);"},
                                  offerValues);
    return rule.in(mode);
}

const PhysicalRule& calcRule(RuntimeMode mode) {
    static const InBothModes rule(
        "BatchPhysicalCalcRule",
        {.pattern = {NodeKind::Calc},
         .summary = "Filters and projects each row where it is.",
         .declines = "It computes a window function, which a logical rule normally moves into a Window.",
         .example = "SELECT price * 2 FROM products WHERE category = 'kitchen';"},
        offerCalc);
    return rule.in(mode);
}

const PhysicalRule& unionRule(RuntimeMode mode) {
    static const InBothModes rule("BatchPhysicalUnionRule",
                                  {.pattern = {NodeKind::SetOperation},
                                   .summary = "Hands on the rows of all inputs of a UNION ALL.",
                                   .declines = "The operation is not UNION ALL.",
                                   .example = "SELECT name FROM customers UNION ALL SELECT name FROM suppliers;"},
                                  offerUnion);
    return rule.in(mode);
}

const PhysicalRule& expandRule(RuntimeMode mode) {
    static const InBothModes rule(
        "BatchPhysicalExpandRule",
        {.pattern = {NodeKind::Expand},
         .summary = "Delivers each row once for each grouping set.",
         .declines = "Never.",
         .example = "SELECT country, tier, COUNT(*) FROM customers GROUP BY ROLLUP (country, tier);"},
        offerExpand);
    return rule.in(mode);
}

const PhysicalRule& tableFunctionRule(RuntimeMode mode) {
    static const InBothModes rule(
        "BatchPhysicalCorrelateRule",
        {.pattern = {NodeKind::TableFunction},
         .summary = "Calls a table function for each row: UNNEST, a series, or the one that repeats rows for INTERSECT "
                    "ALL and EXCEPT ALL.",
         .declines = "Never.",
         .example = "SELECT order_id FROM order_items EXCEPT ALL SELECT order_id FROM refunds;"},
        offerTableFunction);
    return rule.in(mode);
}

const PhysicalRule& sinkRule(RuntimeMode mode) {
    static const InBothModes rule("BatchPhysicalSinkRule",
                                  {.pattern = {NodeKind::Sink},
                                   .summary = "Writes the rows of an INSERT to its table.",
                                   .declines = "Never.",
                                   .example = "CREATE TABLE report (name STRING) WITH ('connector' = 'print');\n"
                                              "INSERT INTO report SELECT name FROM products;"},
                                  offerSink);
    return rule.in(mode);
}

const PhysicalRule& windowFunctionRule(RuntimeMode mode) {
    static const InBothModes rule(
        "BatchPhysicalWindowTableFunctionRule",
        {.pattern = {NodeKind::WindowTableFunction},
         .summary = "Assigns windows of time to each row. For sessions, all rows of a partition go to one worker.",
         .declines = "Never.",
         .example = "SELECT * FROM TABLE(TUMBLE(\n    (SELECT id, PROCTIME() AS now FROM orders), DESCRIPTOR(now), "
                    "INTERVAL '1' MINUTE));"},
        offerWindowFunction);
    return rule.in(mode);
}

const PhysicalRule& watermarkAssignerRule() {
    static const PhysicalRule rule{
        {.name = "StreamPhysicalWatermarkAssignerRule",
         .className = "org.apache.flink.table.planner.plan.rules.physical.stream.StreamPhysicalWatermarkAssignerRule",
         .pattern = {NodeKind::WatermarkAssigner},
         .summary = "Makes watermarks for a source that does not make them itself.",
         .whySafe = sameOperator,
         .declines = "Never.",
         .example = streamExample("SELECT * FROM stock;")},
        offerWatermarkAssigner};
    return rule;
}

const PhysicalRule& statementSetRule() {
    static const PhysicalRule rule{
        {.name = "StatementSetRule",
         .pattern = {NodeKind::StatementSet},
         .summary = "Holds the sinks of a statement set together, which Flink keeps as a list of plans.",
         .whySafe = sameOperator,
         .declines = "Never.",
         .example = streamExample("EXECUTE STATEMENT SET BEGIN\n"
                                  "    INSERT INTO report SELECT product, amount FROM sales;\n"
                                  "    INSERT INTO report SELECT product, customer FROM clicks;\n"
                                  "END;")},
        offerStatementSet};
    return rule;
}

const PhysicalRule& spoolRule() {
    static const PhysicalRule rule{
        {.name = "SpoolRule",
         .pattern = {NodeKind::Spool},
         .summary = "Computes a WITH table that is not deterministic once, so that all its uses see the same rows. "
                    "Flink has no such operator, and may compute the table anew for each use.",
         .whySafe = sameOperator,
         .declines = "Never.",
         .example = "WITH drawn AS (SELECT name, RAND() AS lot FROM products)\n"
                    "SELECT name FROM drawn WHERE lot = (SELECT MAX(lot) FROM drawn);"},
        offerSpool};
    return rule;
}

const PhysicalRule& recursionRule() {
    static const PhysicalRule rule{
        {.name = "RecursionRule",
         .pattern = {NodeKind::Recursion},
         .summary =
             "Computes a table of WITH RECURSIVE, round by round. Flink has no such operator, and refuses the query.",
         .whySafe = sameOperator,
         .declines = "Never.",
         .example = countingExample},
        offerRecursion};
    return rule;
}

const PhysicalRule& workTableRule() {
    static const PhysicalRule rule{{.name = "WorkTableRule",
                                    .pattern = {NodeKind::WorkTable},
                                    .summary = "Reads the rows that the last round of a recursion added.",
                                    .whySafe = sameOperator,
                                    .declines = "Never.",
                                    .example = countingExample},
                                   offerWorkTable};
    return rule;
}

const PhysicalRule& reevaluatedCorrelateRule() {
    static const PhysicalRule rule{
        {.name = "ReevaluatedCorrelateRule",
         .pattern = {NodeKind::Correlate},
         .summary = "Keeps a subquery that could not be decorrelated, and runs it once for each outer row. Flink has "
                    "no such operator, and refuses the query.",
         .whySafe = sameOperator,
         .declines = "Never.",
         .example = "SELECT name, (SELECT MAX(price * RAND()) FROM products WHERE supplier_id = s.id)\n"
                    "FROM suppliers s;"},
        offerCorrelate};
    return rule;
}

}  // namespace planstep
