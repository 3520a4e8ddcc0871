#include "app/desktop/tables_controller.h"

#include <QHash>

#include "ui/widgets/tables_outline.h"

namespace planstep::desktop {

TablesController::TablesController(Workbench& bench)
    : Controller(bench), view_(new ui::OutlineView("tables")), job_(workers(), reporter()) {
    view_->setPlaceholder(tr("Open or drop a CSV file, or declare a table in the script."));
    window().addPanel(Column::Left, new ui::Panel(tr("Tables"), view_), 3);
    connect(view_, &ui::OutlineView::picked, this,
            [this](const QVariant& columns) { Q_EMIT state().columnsMarked(columns.toStringList()); });
    connect(&state(), &DebugState::planningChanged, this, &TablesController::refresh);
    // A run may have been the first to read a table, and so to count its rows.
    connect(&state(), &DebugState::measurementsChanged, this, &TablesController::refresh);
}

void TablesController::refresh() {
    job_.start(
        {},
        [planning = state().planning()](const std::stop_token& /*stop*/) {
            return planning->catalog ? ui::tablesOutline(*planning->catalog) : ui::tablesOutline(*planning->trace);
        },
        [this](ui::Outline outline) { show(std::move(outline)); });
}

void TablesController::show(ui::Outline outline) {
    QHash<QString, bool> wasOpen;
    for (const int row : view_->outline()[ui::Outline::root].children) {
        wasOpen[view_->outline()[row].item.text] = view_->isExpanded(view_->outlineModel().indexOf(row));
    }
    // A new table opens only if that leaves the others in sight.
    constexpr std::size_t rowsInSight = 6;
    const std::vector<int>& tables = outline[ui::Outline::root].children;
    for (const int row : tables) {
        const bool fits = row == tables.front() &&
                          (tables.size() == 1 || tables.size() + outline[row].children.size() <= rowsInSight);
        outline.item(row).startsOpen = wasOpen.value(outline[row].item.text, fits);
    }
    view_->setOutline(std::move(outline));
}

}  // namespace planstep::desktop
