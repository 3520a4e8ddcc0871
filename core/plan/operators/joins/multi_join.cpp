#include "core/plan/operators/joins/multi_join.h"

#include "core/plan/expr/expr_builders.h"
#include "core/plan/notation/expr_text.h"
#include "core/plan/notation/flink_notation.h"
#include "core/plan/operators/joins/join_parts.h"
#include "core/plan/operators/operator_definition.h"
#include "core/plan/plan_builders.h"
#include "core/types/text/strings.h"

namespace planstep {

Fields MultiJoin::deriveFields(const Plans& inputs) const {
    Fields fields;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        appendFields(fields, *inputs[i], isFullOuter || isLeftJoined(i));
    }
    makeNamesUnique(fields);
    return fields;
}

NodeText MultiJoin::notation(const NodeOf<MultiJoin>& node) {
    const std::string outerConditions = joined(
        node.outerConditions, ", ", [](const Expr& condition) { return condition ? digestText(condition) : "NULL"; });
    return {"MultiJoin",
            {{"joinFilter", digestText(node.condition)},
             {"isFullOuterJoin", booleanText(node.isFullOuter)},
             {"outerJoinConditions", "[" + outerConditions + "]"},
             {"projFields", node.usedColumns ? bitSet(*node.usedColumns) : "ALL"}}};
}

Summary MultiJoin::summary(const NodeOf<MultiJoin>& node, const Fields& input) {
    Lines lines;
    for (const Expr& condition : node.outerConditions) {
        addLabelled(lines, "left join on", condition ? readableText(condition, input) : "");
    }
    addLabelled(lines, "used above", columnList(input, node.usedColumns.value_or(std::vector<int>())));
    return {node.isFullOuter ? "Full multi-join" : "Multi-join", std::move(lines), conjunctsOf(node.condition)};
}

Uniqueness MultiJoin::uniqueness(const NodeOf<MultiJoin>& /*node*/) { return UnknownKeys(); }

PLANSTEP_OPERATOR(MultiJoin);

}  // namespace planstep
