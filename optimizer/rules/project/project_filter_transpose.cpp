#include <algorithm>
#include <utility>

#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_builders.h"
#include "optimizer/rules/heuristic_rules.h"
#include "optimizer/rules/rewriting.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

RuleOutcome pushBelowFilter(const Node& node, Notes& notes, const PlanningContext& context) {
    Exprs outputs = node.to<Project>().outputs;
    const auto& filter = node.input()->to<Filter>();
    if (std::ranges::any_of(outputs, [](const Expr& output) { return output.contains(ExprKind::Over); })) {
        return Declined{{"the projection has a window function"}};
    }
    notes.stage("locateAllRefs");
    Exprs readers = outputs;
    readers.push_back(filter.condition);
    std::vector<int> needed = columnsRead(readers);
    if (needed.empty() && filter.width() > 0) {
        needed = {0};
    }
    notes.record("neededColumns", needed);
    if (std::ssize(needed) == filter.width()) {
        return Declined{{"the projection and the filter together read every column"}};
    }

    for (Expr& output : outputs) {
        output = narrowTo(output, needed);
    }
    const Plan below = makeFilter(selectColumns(filter.input(), needed), narrowTo(filter.condition, needed));
    return Rewritten{
        stackedProject(below, std::move(outputs), namesOf(node.fields()), context.evaluator),
        {"Of %1 columns, the filter and the projection read only %2, so the others are dropped before the filter.",
         {arg::count(filter.fields().size()), arg::columns(needed, filter.fields())}}};
}

}  // namespace

const Rule& projectFilterTransposeRule() {
    static const Rule rule{
        {.name = "ProjectFilterTransposeRule",
         .className = "org.apache.calcite.rel.rules.ProjectFilterTransposeRule",
         .pattern = {NodeKind::Project, {{NodeKind::Filter}}},
         .summary = "Drops the columns that neither a projection nor the filter below it reads, before the filter.",
         .whySafe = "Nothing reads the dropped columns, and dropping a column drops no row.",
         .declines = "The projection has a window function, or it and the filter together read every column.",
         .variables = {{"neededColumns", "the columns that the projection or the filter reads"}},
         .example = "SELECT name FROM customers WHERE tier = 'gold';"},
        pushBelowFilter};
    return rule;
}

}  // namespace planstep
