#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_builders.h"
#include "optimizer/join_order/reorder_obstacles.h"
#include "optimizer/rules/optional_rules.h"
#include "optimizer/rules/rewriting.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

/// Whether it is a Project that hides a join from the one above, and may be computed later.
bool liesBetweenJoins(const Node& input) {
    const auto* project = input.as<Project>();
    const auto mayWait = [](const Expr& output) {
        return !obstacleToMoving(output) && !output.contains(ExprKind::Over);
    };
    if (project == nullptr || !std::ranges::all_of(project->outputs, mayWait)) {
        return false;
    }
    const Node& below = *input.input();
    return below.kind() == NodeKind::Join || liesBetweenJoins(below);
}

RuleOutcome liftProjects(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    const auto& join = node.to<Join>();
    notes.stage("matches");
    if (join.type != JoinType::Inner) {
        return Declined{{"the join is %1, and the rule handles only INNER joins", {arg::code(nameOf(join.type))}}};
    }
    if (std::optional<Message> obstacle = obstacleToReordering(join)) {
        return Declined{*std::move(obstacle)};
    }
    Plans inputs;
    Exprs outputs;
    for (const Plan& input : join.inputs()) {
        const int offset = inputs.empty() ? 0 : inputs.front()->width();
        const bool isLifted = liesBetweenJoins(*input);
        inputs.push_back(isLifted ? input->input() : input);
        for (const Expr& output : isLifted ? input->to<Project>().outputs : columnsOf(input->fields())) {
            outputs.push_back(shift(output, offset));
        }
    }
    if (inputs == join.inputs()) {
        return Declined{{"no input is a projection of a join that can be computed later"}};
    }
    const Plan joined = makeJoin(inputs[0], inputs[1], JoinType::Inner, substitute(join.condition, outputs));
    notes.record("newCondition", joined->to<Join>().condition, *joined);
    return Rewritten{
        makeProject(joined, std::move(outputs), namesOf(node.fields())),
        {"A projection moves above the join of %1, so that the joins can be reordered together.", {arg::tables(node)}}};
}

}  // namespace

const Rule& projectBetweenJoinsRule() {
    static const Rule rule{
        {.name = "ProjectBetweenJoinsRule",
         .pattern = {NodeKind::Join},
         .summary = "Moves a projection from between two joins to above them. Flink computes a join's keys, casts "
                    "included, in such a projection, and then cannot reorder the joins across it.",
         .whySafe = "An inner join passes its inputs' columns on unchanged, so the same expressions can be computed "
                    "from its rows.",
         .declines = "The join is not INNER or cannot be reordered, or no input is a projection of a join. Or that "
                     "projection has a random value, a subquery or a window function.",
         .variables = {{"newCondition", "the join's condition, with the projection's expressions written into it"}},
         .example = "SET 'table.optimizer.join-reorder-enabled' = 'true';\n"
                    "SET 'planstep.rules.enabled' = 'ProjectBetweenJoinsRule';\n"
                    "SELECT COUNT(*) FROM orders o, products p, refunds r\n"
                    "WHERE o.id + 1 = r.order_id AND p.id = r.id;",
         .family = RuleFamily::Extension},
        liftProjects};
    return rule;
}

}  // namespace planstep
