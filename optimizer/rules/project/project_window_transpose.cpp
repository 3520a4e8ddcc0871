#include <algorithm>
#include <ranges>

#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_builders.h"
#include "optimizer/rules/aggregate_rewriting.h"
#include "optimizer/rules/logical_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

void addColumnsRead(const Window& window, std::vector<int>& columns) {
    std::ranges::copy(window.partition, std::back_inserter(columns));
    std::ranges::transform(window.order, std::back_inserter(columns), &SortKey::column);
    for (const Window::Call& call : window.calls) {
        std::ranges::copy(columnsReadBy(call.aggregate), std::back_inserter(columns));
    }
}

Window renumbered(Window window, const std::function<int(int)>& newIndex) {
    std::ranges::transform(window.partition, window.partition.begin(), newIndex);
    for (SortKey& key : window.order) {
        key.column = newIndex(key.column);
    }
    for (Window::Call& call : window.calls) {
        call.aggregate = renumber(call.aggregate, newIndex);
    }
    return window;
}

/// Treats a stack of Windows as one, as Flink has one operator for all the windows of a select list.
RuleOutcome narrowWindowInput(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    Exprs outputs = node.to<Project>().outputs;
    std::vector<int> used = columnsRead(outputs);
    std::vector<const NodeOf<Window>*> windows;
    Plan plan = node.input();
    for (; plan->kind() == NodeKind::Window; plan = plan->input()) {
        windows.push_back(plan->as<Window>());
        addColumnsRead(*windows.back(), used);
    }
    const int width = plan->width();
    std::erase_if(used, [&](int column) { return column >= width; });
    used = sortedSet(std::move(used));
    notes.record("usedColumns", used);
    if (std::ssize(used) == width) {
        return Declined{{"the projection and the windows together read every column"}};
    }

    Message sentence{"The windows and the projection above them need only %1, so the other columns are dropped first.",
                     {arg::columns(used, plan->fields())}};
    const int dropped = width - static_cast<int>(used.size());
    const auto newIndex = [&](int column) { return column < width ? positionIn(used, column) : column - dropped; };
    plan = selectColumns(plan, used);
    for (const auto* window : std::views::reverse(windows)) {
        plan = makeNode(renumbered(window->op(), newIndex), {plan});
    }
    for (Expr& output : outputs) {
        output = renumber(output, newIndex);
    }
    return Rewritten{deliverAs(plan, std::move(outputs), node.fields()), std::move(sentence)};
}

}  // namespace

const Rule& projectWindowTransposeRule() {
    static const Rule rule{
        {.name = "ProjectWindowTransposeRule",
         .className = "org.apache.calcite.rel.rules.ProjectWindowTransposeRule",
         .pattern = {NodeKind::Project, {{NodeKind::Window}}},
         .summary = "Drops the columns that neither a projection nor the windows below it read, before the windows.",
         .whySafe = "Nothing reads the dropped columns, and dropping a column drops no row.",
         .declines = "The projection and the windows together read every column.",
         .variables = {{"usedColumns", "the columns that the projection or a window reads"}},
         .example = "SELECT name, RANK() OVER (PARTITION BY category ORDER BY price) FROM products;"},
        narrowWindowInput};
    return rule;
}

}  // namespace planstep
