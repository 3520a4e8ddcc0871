#include <algorithm>

#include "optimizer/rules/physical/physical_rules.h"
#include "optimizer/rules/wording.h"

/// The rules for operators that need no choice of algorithm.
namespace planstep {
namespace {

Offers asItIs(const Node& node, const PlanningContext& context, std::string_view title,
              std::function<Message()> sentence) {
    Form form{node.withInputs(node.inputs(), Convention::Physical), std::vector<Traits>(node.inputs().size())};
    if (context.options.mode == RuntimeMode::Batch) {
        form.delivers.order = inheritedOrder(node);
        for (std::size_t position = 0; position < form.demands.size(); ++position) {
            form.demands[position].order = inheritedOrder(*node.inputs()[position]);
        }
    }
    return {{title, {std::move(form)}, std::move(sentence)}};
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

PhysicalOutcome offerReplicate(const Node& node, Notes& /*notes*/, const PlanningContext& context) {
    return asItIs(node, context, "replication",
                  about(node, "A table function repeats each row from %1 as often as it was counted."));
}

PhysicalOutcome offerCorrelate(const Node& node, Notes& /*notes*/, const PlanningContext& context) {
    return asItIs(node, context, "Correlate",
                  about(*node.right(), "The subquery over %1 stayed correlated, so it runs again for each outer row."));
}

PhysicalOutcome offerSink(const Node& node, Notes& /*notes*/, const PlanningContext& context) {
    return asItIs(node, context, "sink", [&sink = node.to<Sink>()] {
        return Message{"The sink writes the rows to %1.", {arg::table(sink.table->name.name)}};
    });
}

constexpr std::string_view sameOperator = "The operator stays the same.";

/// A rule under its batch name and its streaming name.
class InBothModes {
public:
    struct Names {
        std::string_view batch;
        std::string_view formerBatch;
        std::string_view streaming;
    };

    InBothModes(Names names, NodeKind kind, std::string_view summary, decltype(PhysicalRule::apply) apply)
        : batch_{{.name = names.batch,
                  .formerNames = {names.formerBatch},
                  .pattern = {kind},
                  .summary = summary,
                  .whySafe = sameOperator},
                 apply},
          streaming_{{.name = names.streaming, .pattern = {kind}, .summary = summary, .whySafe = sameOperator}, apply} {
    }

    const PhysicalRule& in(RuntimeMode mode) const { return mode == RuntimeMode::Batch ? batch_ : streaming_; }

private:
    PhysicalRule batch_;
    PhysicalRule streaming_;
};

}  // namespace

const PhysicalRule& scanRule(RuntimeMode mode) {
    static const InBothModes rule(
        {"BatchPhysicalTableSourceScanRule", "BatchExecTableSourceScanRule", "StreamPhysicalTableSourceScanRule"},
        NodeKind::Scan, "Reads a table. A scan promises no distribution and no order.", offerScan);
    return rule.in(mode);
}

const PhysicalRule& valuesRule(RuntimeMode mode) {
    static const InBothModes rule({"BatchPhysicalValuesRule", "BatchExecValuesRule", "StreamPhysicalValuesRule"},
                                  NodeKind::Values, "Delivers constant rows.", offerValues);
    return rule.in(mode);
}

const PhysicalRule& calcRule(RuntimeMode mode) {
    static const InBothModes rule({"BatchPhysicalCalcRule", "BatchExecCalcRule", "StreamPhysicalCalcRule"},
                                  NodeKind::Calc, "Filters and projects each row where it is.", offerCalc);
    return rule.in(mode);
}

const PhysicalRule& unionRule(RuntimeMode mode) {
    static const InBothModes rule({"BatchPhysicalUnionRule", "BatchExecUnionRule", "StreamPhysicalUnionRule"},
                                  NodeKind::SetOperation, "Hands on the rows of all inputs of a UNION ALL.",
                                  offerUnion);
    return rule.in(mode);
}

const PhysicalRule& expandRule(RuntimeMode mode) {
    static const InBothModes rule({"BatchPhysicalExpandRule", "BatchExecExpandRule", "StreamPhysicalExpandRule"},
                                  NodeKind::Expand, "Delivers each row once for each grouping set.", offerExpand);
    return rule.in(mode);
}

const PhysicalRule& replicateRule(RuntimeMode mode) {
    static const InBothModes rule(
        {"BatchPhysicalCorrelateRule", "BatchExecCorrelateRule", "StreamPhysicalCorrelateRule"}, NodeKind::Replicate,
        "Calls the table function that repeats rows for INTERSECT ALL and EXCEPT ALL.", offerReplicate);
    return rule.in(mode);
}

const PhysicalRule& sinkRule(RuntimeMode mode) {
    static const InBothModes rule({"BatchPhysicalSinkRule", "BatchExecSinkRule", "StreamPhysicalSinkRule"},
                                  NodeKind::Sink, "Writes the rows of an INSERT to its table.", offerSink);
    return rule.in(mode);
}

const PhysicalRule& reevaluatedCorrelateRule() {
    static const PhysicalRule rule{
        {.name = "ReevaluatedCorrelateRule",
         .pattern = {NodeKind::Correlate},
         .summary = "Keeps a subquery that could not be decorrelated, and runs it once for each outer row. Flink has "
                    "no such operator, and refuses the query.",
         .whySafe = sameOperator},
        offerCorrelate};
    return rule;
}

}  // namespace planstep
