#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/notation/flink_notation.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "core/plan/streams/column_sources.h"
#include "core/plan/streams/stream_wording.h"
#include "core/plan/streams/temporal_condition.h"
#include "core/plan/streams/time_attributes.h"
#include "core/plan/streams/window_columns.h"
#include "core/types/text/strings.h"
#include "optimizer/heuristic/heuristic_driver.h"
#include "optimizer/rules/aggregate_rewriting.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {

namespace {

TimeAttribute attributeOfValue(const Expr& expr, const Fields& input) {
    if (expr.isColumn()) {
        return input[expr.index()].type.timeAttribute;
    }
    return expr.is(Op::Proctime) || expr.is(Op::Reinterpret) ? expr.type().timeAttribute : TimeAttribute::None;
}

Expr withPlainOperands(const Expr& expr, const Fields& input);

/// The same value, as one that is no time attribute.
Expr plainValueOf(const Expr& expr, const Fields& input) {
    const TimeAttribute attribute = attributeOfValue(expr, input);
    if (attribute == TimeAttribute::None) {
        return withPlainOperands(expr, input);
    }
    return Expr::call(functionOf(attribute == TimeAttribute::Event ? Op::Cast : Op::MaterializedProctime),
                      {expr.withType(expr.type().withTimeAttribute(attribute))},
                      expr.type().withTimeAttribute(TimeAttribute::None))
        .at(expr.span());
}

Expr withPlainOperands(const Expr& expr, const Fields& input) {
    if (expr.operands().empty() || attributeOfValue(expr, input) != TimeAttribute::None) {
        return expr;
    }
    const Expr& first = expr.operand(0);
    if (expr.is(Op::Cast) && attributeOfValue(first, input) == TimeAttribute::Event &&
        expr.type().equalsIgnoringNullability(first.type())) {
        return expr;
    }
    Exprs operands;
    std::ranges::transform(expr.operands(), std::back_inserter(operands),
                           [&](const Expr& operand) { return plainValueOf(operand, input); });
    const bool isSame =
        std::ranges::equal(operands, expr.operands(), &Expr::isSameObject) && !expr.type().isTimeAttribute();
    return isSame ? expr
                  : expr.withOperands(std::move(operands)).withType(expr.type().withTimeAttribute(TimeAttribute::None));
}

/// Makes time attributes plain where an operator would break their promise.
class Materializer {
public:
    trace::TextTable report{{"column", "becomes a plain timestamp for"}};

    Plan convert(const Plan& node) {
        if (node->kind() == NodeKind::Calc || node->kind() == NodeKind::TableFunction) {
            const Fields input = fieldsReadBy(*node);
            return node->withExpressions([&](const Expr& expr) { return withPlainOperands(expr, input); });
        }
        if (node->kind() == NodeKind::Join) {
            return convertJoin(node->to<Join>());
        }
        if (const auto* aggregate = node->as<Aggregate>()) {
            const bool isWindowed =
                std::holds_alternative<Windowing>(windowingOfGroups(*node->input(), aggregate->keys));
            return convertAggregate(*node,
                                    isWindowed ? keysWithinWindow(*node->input(), aggregate->keys) : aggregate->keys,
                                    aggregate->calls);
        }
        if (const auto* groups = node->as<GroupWindowAggregate>()) {
            return convertAggregate(*node, groups->aggregation.keys, groups->aggregation.calls);
        }
        if (node->kind() == NodeKind::SetOperation) {
            std::vector<int> mixed = indexRange(0, node->width());
            std::erase_if(mixed, [&](int column) {
                return std::ranges::all_of(node->inputs(), [&](const Plan& input) {
                    return input->fields()[column].type.timeAttribute ==
                           node->input()->fields()[column].type.timeAttribute;
                });
            });
            return withPlainInputs(*node, [&](const Node& /*input*/) { return mixed; });
        }
        return node->kind() == NodeKind::Sink ? withPlainInputs(*node, processingTimesOf) : node;
    }

    Plan withPlainResult(const Plan& root) {
        return root->kind() == NodeKind::Sink || root->kind() == NodeKind::StatementSet
                   ? root
                   : plain(root, processingTimesOf(*root), "the result");
    }

private:
    static std::vector<int> processingTimesOf(const Node& node) {
        std::vector<int> columns = indexRange(0, node.width());
        std::erase_if(
            columns, [&](int column) { return node.fields()[column].type.timeAttribute != TimeAttribute::Processing; });
        return columns;
    }

    Plan plain(const Plan& input, std::vector<int> columns, const std::string& reader) {
        std::erase_if(columns, [&](int column) { return !input->fields()[column].type.isTimeAttribute(); });
        if (columns.empty()) {
            return input;
        }
        const auto* below = input->as<Calc>();
        const Plan& source = below != nullptr ? below->input() : input;
        Calc calc = below != nullptr ? below->op() : Calc{columnsOf(input->fields())};
        calc.names = namesOf(input->fields());
        for (const int column : sortedSet(std::move(columns))) {
            calc.outputs[column] = plainValueOf(calc.outputs[column], source->fields());
            report.rows.push_back({calc.names[column], reader});
        }
        return makeNode(std::move(calc), {source});
    }

    Plan withPlainInputs(const Node& node, const std::function<std::vector<int>(const Node&)>& columnsOfInput) {
        Plans inputs;
        for (const Plan& input : node.inputs()) {
            inputs.push_back(plain(input, columnsOfInput(*input), titleOf(node).text));
        }
        return inputs == node.inputs() ? node.self() : node.withInputs(std::move(inputs));
    }

    Plan convertAggregate(const Node& node, std::vector<int> columns, const std::vector<AggregateCall>& calls) {
        for (const AggregateCall& call : calls) {
            std::ranges::copy(columnsReadBy(call), std::back_inserter(columns));
        }
        return withPlainInputs(node, [&](const Node& /*input*/) { return columns; });
    }

    Plan convertJoin(const NodeOf<Join>& join) {
        if (TemporalCondition::in(join.condition)) {
            return plain(join.self(), indexRange(join.left()->width(), join.width()), titleOf(join).text);
        }
        if (join.right()->kind() == NodeKind::Snapshot ||
            std::holds_alternative<JoinedWindows>(windowsJoinedBy(join)) ||
            std::holds_alternative<IntervalJoin::Bounds>(intervalBoundsOf(join))) {
            return join.self();
        }
        return withPlainInputs(join, [](const Node& input) { return indexRange(0, input.width()); });
    }
};

/// Why the node's time is none that it can work with; empty if it is one.
Message timeLostBy(const Node& node) {
    const auto lacks = [&](const Plan& input, int column) { return !input->fields()[column].type.isTimeAttribute(); };
    const auto because = [](const Plan& input, int column) {
        return say("Here %1.", whyNoTimeAttribute(*input, column));
    };
    if (const auto* function = node.as<WindowTableFunction>();
        function != nullptr && lacks(node.input(), *function->windowing.time)) {
        return inFlinksWords("The window function requires the timecol is a time attribute type.",
                             because(node.input(), *function->windowing.time));
    }
    if (const auto* groups = node.as<GroupWindowAggregate>();
        groups != nullptr && lacks(node.input(), *groups->windowing.time)) {
        return inFlinksWords("Window aggregate can only be defined over a time attribute column.",
                             because(node.input(), *groups->windowing.time));
    }
    const std::optional<TemporalCondition> temporal =
        node.kind() == NodeKind::Join ? TemporalCondition::in(joinOf(node)->condition) : std::nullopt;
    if (temporal && lacks(node.left(), temporal->leftTime)) {
        return inFlinksWords(
            "Temporal table join currently only supports 'FOR SYSTEM_TIME AS OF' left table's time attribute field.",
            because(node.left(), temporal->leftTime));
    }
    if (temporal && lacks(node.right(), temporal->rightTime - node.left()->width())) {
        return inFlinksWords(
            "Event-Time Temporal Table Join requires both primary key and row time attribute in versioned table.",
            because(node.right(), temporal->rightTime - node.left()->width()));
    }
    return {};
}

}  // namespace

const RuleDescription& timeIndicatorDescription() {
    static const RuleDescription description{
        .name = "RelTimeIndicatorConverter",
        .className = "org.apache.flink.table.planner.calcite.RelTimeIndicatorConverter",
        .summary =
            "Turns a time attribute into a plain timestamp wherever it can no longer promise that the watermark has "
            "not passed it: in expressions, regular joins and aggregates without a window. A processing time is then "
            "read from the clock.",
        .whySafe = "The values stay the same.",
        .declines =
            "No time attribute reaches such a place. If a window or a temporal join is left without its time "
            "attribute, the query is refused.",
        .variables = {{"materialized", "the columns that become plain, and the operators that need that"}},
        .example = streamExample("SELECT c.ts, s.amount FROM clicks c JOIN sales s ON c.product = s.product;")};
    return description;
}

Plan materializeTimeAttributes(const Plan& plan, PlanningContext& context) {
    Materializer materializer;
    Plan converted = materializer.withPlainResult(
        rewriteBottomUp(plan, [&](const Plan& node) { return materializer.convert(node); }));
    Notes notes(plan);
    notes.record("materialized", materializer.report);
    const std::string columns =
        joined(materializer.report.rows, ", ", [](const std::vector<std::string>& row) { return row.front(); });
    converted = recordRewrite(timeIndicatorDescription(), plan, std::move(converted),
                              columns.empty() ? say("Expressions now read time attributes as plain timestamps.")
                                              : say("The time attributes %1 become plain timestamps, for operators "
                                                    "that do not keep their rows ahead of the watermark.",
                                                    columns),
                              notes, context);
    forEachNode(converted, [&](const Plan& node, const Path& path) {
        if (const Message reason = timeLostBy(*node); !reason.isEmpty()) {
            refusePlan(timeIndicatorDescription(), converted, {path}, reason, context);
        }
    });
    return converted;
}

}  // namespace planstep
