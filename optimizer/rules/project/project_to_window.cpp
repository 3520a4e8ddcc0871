#include <algorithm>

#include <limits>
#include "core/plan/expr/expr_walk.h"
#include "core/plan/lowering.h"
#include "core/plan/plan_builders.h"
#include "optimizer/rules/logical_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

/// Flink loses the aliases where the result is merely the input's columns in their order, and then computed ones.
Plan withFlinksNames(const Plan& extracted, const Project& original) {
    Project top = extracted->to<Project>().op();
    if (isIdentity(top.outputs, *extracted->input())) {
        return extracted->input();
    }
    const auto turn = [](const Expr& output) {
        return output.isColumn() ? output.index() : std::numeric_limits<int>::max();
    };
    if (!std::ranges::all_of(top.outputs, &Expr::isColumn) || columnsRead(top.outputs).size() < top.outputs.size() ||
        !std::ranges::is_sorted(original.outputs, {}, turn)) {
        return extracted;
    }
    for (std::size_t position = 0; position < top.names.size(); ++position) {
        top.names[position] = original.outputs[position].isColumn() ? "" : "$" + std::to_string(position);
    }
    return makeNode(std::move(top), extracted->inputs());
}

RuleOutcome projectToWindow(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    const auto& project = node.to<Project>();
    Exprs windowFunctions;
    for (const Expr& output : project.outputs) {
        if (!output.contains(ExprKind::Over)) {
            continue;
        }
        forEachPart(output, [&](const Expr& part) {
            if (part.kind() == ExprKind::Over && std::ranges::count(windowFunctions, part) == 0) {
                windowFunctions.push_back(part);
            }
        });
    }
    if (windowFunctions.empty()) {
        return Declined{{"the Project has no window function"}};
    }
    notes.record("windowFunctions", windowFunctions);
    return Rewritten{withFlinksNames(extractWindows(project), project),
                     {"Took %1 out of the projection, into a Window for each partitioning and order.",
                      {arg::expressions(windowFunctions, node.input()->fields())}}};
}

}  // namespace

const Rule& projectToWindowRule() {
    static const Rule rule{
        {.name = "ProjectToWindowRule:project",
         .formerNames = {"ProjectToWindowRule"},
         .className = "org.apache.calcite.rel.rules.ProjectToWindowRule$ProjectToLogicalProjectAndWindowRule",
         .pattern = {NodeKind::Project},
         .summary = "Splits a Project with OVER into a Project of the operands, Windows that compute the window "
                    "functions, and a Project of the results.",
         .whySafe = "A Window only appends columns, so each function still sees all the rows of the input.",
         .declines = "The Project has no window function.",
         .variables = {{"windowFunctions", "the calls with OVER"}},
         .example = "SELECT name, RANK() OVER (PARTITION BY category ORDER BY price) FROM products;"},
        projectToWindow};
    return rule;
}

}  // namespace planstep
