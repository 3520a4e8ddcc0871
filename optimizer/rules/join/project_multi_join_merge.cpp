#include "core/plan/expr/expr_walk.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "optimizer/rules/join/join_order_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

RuleOutcome noteUsedColumns(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    const Exprs& outputs = node.to<Project>().outputs;
    MultiJoin multiJoin = node.input()->to<MultiJoin>().op();
    if (multiJoin.usedColumns) {
        return Declined{say("the MultiJoin already knows which of its columns are used")};
    }
    const std::vector<int> used = columnsRead(outputs);
    notes.record("projFields", used);
    multiJoin.usedColumns = used;
    const Plan informed = makeNode(std::move(multiJoin), node.input()->inputs());
    if (isIdentity(outputs, *informed)) {
        return Rewritten{informed,
                         say("The projection passes on every column of %1, so it is removed, and a join above "
                             "can merge with the MultiJoin.",
                             arg::tables(node))};
    }
    return Rewritten{node.withInputs({informed}),
                     say("The MultiJoin of %1 learns that %2 of its %3 columns are used above it.", arg::tables(node),
                         arg::count(used.size()), arg::count(informed->fields().size()))};
}

}  // namespace

const Rule& projectMultiJoinMergeRule() {
    static const Rule rule{{.name = "ProjectMultiJoinMergeRule",
                            .className = "org.apache.calcite.rel.rules.ProjectMultiJoinMergeRule",
                            .pattern = {NodeKind::Project, {{NodeKind::MultiJoin}}},
                            .summary = "Tells a MultiJoin which of its columns the Project above it reads, and removes "
                                       "that Project if it changes nothing.",
                            .whySafe = "The MultiJoin delivers the same rows and columns as before.",
                            .declines = "The MultiJoin knows its used columns already.",
                            .variables = {{"projFields", "the columns that the Project reads"}},
                            .example = "SET 'table.optimizer.join-reorder-enabled' = 'true';\n"
                                       "SELECT o.id, r.amount FROM orders o JOIN refunds r ON r.order_id = o.id;"},
                           noteUsedColumns};
    return rule;
}

}  // namespace planstep
