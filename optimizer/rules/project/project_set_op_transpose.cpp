#include <algorithm>
#include <utility>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_builders.h"
#include "optimizer/rules/cost_choice.h"
#include "optimizer/rules/heuristic_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

/// Leaves `SELECT a FROM (SELECT a, b FROM l UNION SELECT d, e FROM r)` alone: `b` decides what is a duplicate.
RuleOutcome pushIntoBranches(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    const Exprs& outputs = node.to<Project>().outputs;
    const auto& setOperation = node.input()->to<SetOperation>();
    if (!setOperation.all) {
        return Declined{{"only UNION ALL does not compare whole rows"}};
    }
    if (setOperation.operation != SetOperation::Kind::Union) {
        return Declined{
            say("the operation compares whole rows; Flink moves the projection all the same, and then compares too few "
                "columns")};
    }
    if (std::ranges::any_of(outputs, [](const Expr& output) { return output.contains(ExprKind::Over); })) {
        return Declined{{"the projection has a window function, which must see the rows of all inputs"}};
    }
    notes.stage("copyToInputs");
    notes.record("projects", outputs);
    Plans inputs;
    for (const Plan& input : setOperation.inputs()) {
        const auto inInput = [&](const Expr& column) {
            return castTo(columnOf(input->fields(), column.index()), column.type());
        };
        Exprs own;
        for (const Expr& output : outputs) {
            own.push_back(replaceColumns(output, inInput));
        }
        inputs.push_back(makeProject(input, std::move(own), namesOf(node.fields())));
    }
    return Rewritten{setOperation.withInputs(std::move(inputs)),
                     {"Each of the %1 inputs of the UNION ALL now delivers only %2.",
                      {arg::count(setOperation.inputs().size()), arg::expressions(outputs, setOperation.fields())}}};
}

}  // namespace

const Rule& projectSetOpTransposeRule() {
    static const Rule rule{
        {.name = "ProjectSetOpTransposeRule",
         .className = "org.apache.calcite.rel.rules.ProjectSetOpTransposeRule",
         .pattern = {NodeKind::Project, {{NodeKind::SetOperation}}},
         .summary = "Copies a projection over a UNION ALL onto each of its inputs.",
         .whySafe = "UNION ALL passes every row on without looking at it.",
         .declines = "The operation is not UNION ALL, or the projection has a window function. In the phase `logical` "
                     "it also declines if the result would not cost less.",
         .variables = RuleVariables{{"projects", "the expressions that each input now delivers"}} + costVariables(),
         .example = "SELECT total\n"
                    "FROM (SELECT id, total FROM orders UNION ALL SELECT order_id, -amount FROM refunds);"},
        pushIntoBranches};
    return rule;
}

}  // namespace planstep
