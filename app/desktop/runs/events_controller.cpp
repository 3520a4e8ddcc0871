#include "app/desktop/runs/events_controller.h"

#include <algorithm>

#include "app/desktop/runs/events_dialog.h"
#include "core/plan/plan_tables.h"
#include "core/plan/plan_walk.h"

namespace planstep::desktop {

EventsController::EventsController(Workbench& bench) : Controller(bench) {
    window().addCommand(Menu::Run, {"events", tr("E&vents of a Table…")},
                        [this] { planner().plan(PlanningService::Landing::Outcome, [this] { edit(); }); });
}

void EventsController::edit() {
    const std::optional<Query>& query = state().planning()->query;
    std::vector<TablePtr> tables;
    if (query) {
        forEachNode(state().trace()->nodes.plan(*state().trace()->finalPlan), [&](const Plan& node, const Path&) {
            const TablePtr table = node->kind() != NodeKind::Sink ? tableOf(*node) : nullptr;
            if (table && std::ranges::count(tables, table->name, &Table::name) == 0) {
                tables.push_back(table);
            }
        });
    }
    if (tables.empty()) {
        window().setStatus(tr("The query reads no table."));
        return;
    }
    auto* dialog = new EventsDialog(std::move(tables), query->settings, &window());
    connect(dialog, &EventsDialog::statementChosen, &planner(), &PlanningService::addStatement);
    dialog->open();
}

}  // namespace planstep::desktop
