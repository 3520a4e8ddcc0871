#include <algorithm>
#include <ranges>

#include <iterator>
#include "core/plan/expr/expr_builders.h"
#include "core/plan/lowering.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "optimizer/rules/logical_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

/// One Window of a select list, and where its results stood among those of all.
struct PlacedWindow {
    Window window;
    int firstResult = 0;
};

bool sortsBefore(const PlacedWindow& a, const PlacedWindow& b) {
    if (a.window.partition != b.window.partition) {
        return a.window.partition < b.window.partition;
    }
    return std::ranges::lexicographical_compare(a.window.order, b.window.order, {}, &SortKey::column, &SortKey::column);
}

RuleOutcome sortWindows(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    if (node.to<Window>().continuesAbove || !node.input()->to<Window>().continuesAbove) {
        return Declined{say("it is not the last of several windows of one select list")};
    }
    std::vector<PlacedWindow> placed{{node.to<Window>().op(), node.input()->width()}};
    Plan input = node.input();
    for (; input->kind() == NodeKind::Window && input->to<Window>().continuesAbove; input = input->input()) {
        placed.insert(placed.begin(), {input->to<Window>().op(), input->input()->width()});
    }
    if (std::ranges::is_sorted(placed, sortsBefore)) {
        return Declined{say("the windows are in order already")};
    }
    std::ranges::stable_sort(placed, sortsBefore);
    std::vector<int> origins = indexRange(0, input->width());
    for (const auto& [window, firstResult] : placed) {
        std::ranges::copy(indexRange(firstResult, firstResult + static_cast<int>(window.calls.size())),
                          std::back_inserter(origins));
    }
    std::vector<int> restored(origins.size());
    for (int column = 0; column < std::ssize(origins); ++column) {
        restored[origins[column]] = column;
    }
    notes.record("mapToOldFieldIndexes", restored);
    std::vector<Window> windows;
    windows.reserve(placed.size());
    for (auto& [window, firstResult] : placed) {
        // Flink's physical operator names each result after the one that now stands in its old place.
        for (std::size_t i = 0; i < window.calls.size(); ++i) {
            window.calls[i].label = node.fields()[origins[firstResult + i]].name;
        }
        windows.push_back(std::move(window));
    }
    return Rewritten{selectColumns(stackWindows(input, windows), restored),
                     say("The %1 windows are sorted by their keys, so that neighbours can share a shuffle or a sort.",
                         arg::count(windows.size()))};
}

}  // namespace

const Rule& windowGroupReorderRule() {
    static const Rule rule{
        {.name = "ExchangeWindowGroupRule",
         .className = "org.apache.flink.table.planner.plan.rules.logical.WindowGroupReorderRule",
         .pattern = {NodeKind::Window, {{NodeKind::Window}}},
         .summary = "Sorts the windows of one select list by their partition keys and then their order keys.",
         .whySafe =
             "No window of a select list reads another's result, and a Project restores the order of the columns.",
         .declines = "It is not the last of several windows of one select list, or they are in order already.",
         .variables = {{"mapToOldFieldIndexes", "where each column now stands"}},
         .example = "SELECT RANK() OVER (PARTITION BY category ORDER BY price), SUM(price) OVER () FROM products;"},
        sortWindows};
    return rule;
}

}  // namespace planstep
