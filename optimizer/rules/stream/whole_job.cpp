/// The last passes that change a streaming job.

#include "core/plan/operators/operators.h"
#include "core/plan/streams/non_determinism.h"
#include "optimizer/heuristic/heuristic_driver.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {

const RuleDescription& sharedViewsDescription() {
    static const RuleDescription description{
        .name = "CommonSubGraphBasedOptimizer",
        .className = "org.apache.flink.table.planner.plan.optimize.CommonSubGraphBasedOptimizer",
        .summary =
            "A view that several statements of a set read is planned apart from them, so that it can run once: no "
            "filter or projection moves into it. This last step puts its plan in the place of each use.",
        .whySafe = "The plans are the same; only the boundary goes.",
        .declines = "No view has several readers in a statement set.",
        .example = streamExample("CREATE VIEW totals AS SELECT product, COUNT(*) AS n FROM sales GROUP BY product;\n"
                                 "EXECUTE STATEMENT SET BEGIN\n"
                                 "    INSERT INTO report SELECT * FROM totals;\n"
                                 "    INSERT INTO report SELECT * FROM totals WHERE product > 100;\n"
                                 "END;")};
    return description;
}

Plan expandSharedViews(const Plan& plan, PlanningContext& context) {
    const Plan expanded = rewriteBottomUp(plan, [](const Plan& node) {
        return node->kind() == NodeKind::Spool && node->to<Spool>().isSharedView ? node->input() : node;
    });
    return recordRewrite(
        sharedViewsDescription(), plan, expanded,
        say("The views that several statements read now stand in their places. Flink runs each of them once."),
        Notes(plan), context);
}

const RuleDescription& determinismDescription() {
    static const RuleDescription description{
        .name = "StreamNonDeterministicPhysicalPlanResolver",
        .className = "org.apache.flink.table.planner.plan.optimize.StreamNonDeterministicPhysicalPlanResolver",
        .summary =
            "Under TRY_RESOLVE, looks for values that may differ between a row and its retraction. A lookup join is "
            "told to keep what it found; anything else is refused.",
        .whySafe = "A retraction then takes back the very row that was sent.",
        .declines =
            "table.optimizer.non-deterministic-update.strategy is IGNORE, the statement has no sink, or there is no "
            "such value.",
        .example = streamExample("SET 'table.optimizer.non-deterministic-update.strategy' = 'TRY_RESOLVE';\n"
                                 "INSERT INTO report SELECT s.id, CHAR_LENGTH(s.name)\n"
                                 "FROM (SELECT *, PROCTIME() AS now FROM stock) t JOIN suppliers FOR SYSTEM_TIME AS OF "
                                 "t.now AS s ON t.shelf = s.id;")};
    return description;
}

Plan resolveNonDeterminism(const Plan& plan, PlanningContext& context) {
    if (!context.options.resolvesNonDeterminism || shownStatement(plan)->kind() != NodeKind::Sink) {
        return plan;
    }
    Plan resolved = plan;
    for (const NonDeterministicUpdate& update : nonDeterministicUpdates(plan)) {
        if (!update.isResolvable) {
            refusePlan(determinismDescription(), plan, {update.path}, update.sentence, context);
        }
        const Plan node = nodeAt(resolved, update.path);
        LookupJoin lookup = node->to<LookupJoin>().op();
        lookup.materializes = true;
        resolved = replaceAt(resolved, update.path, node->to<LookupJoin>().with(std::move(lookup)));
    }
    return recordRewrite(determinismDescription(), plan, resolved,
                         say("A lookup join on rows that may be taken back now keeps what it found for each."),
                         Notes(plan), context);
}

}  // namespace planstep
