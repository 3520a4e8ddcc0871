#include "app/desktop/runs/events_dialog.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QPushButton>

#include <QHeaderView>
#include <algorithm>
#include "core/storage/changes/change_sources.h"
#include "core/types/error.h"
#include "ui/render/text.h"
#include "ui/widgets/shell/controls.h"

namespace planstep::desktop {

EventsDialog::EventsDialog(std::vector<TablePtr> tables, Settings settings, QWidget* parent)
    : QDialog(parent),
      tables_(std::move(tables)),
      settings_(std::move(settings)),
      remark_(ui::paragraphLabel("muted")) {
    setObjectName("eventsDialog");
    setWindowTitle(tr("Events of a Table"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(760, 440);
    for (const TablePtr& each : tables_) {
        choice_->addItem(ui::qs(each->name.name));
    }
    choice_->setAccessibleName(tr("Table"));
    grid_->setObjectName("eventGrid");
    grid_->horizontalHeader()->setDefaultSectionSize(170);
    grid_->setAccessibleName(tr("Events"));
    remark_->setObjectName("eventsRemark");

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setObjectName("eventsOk");
    const auto addButton = [&](const QString& text, const std::function<void()>& handler) {
        QPushButton* button = buttons->addButton(text, QDialogButtonBox::ResetRole);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, handler);
    };
    addButton(tr("Insert a row"), [this] { grid_->insertRow(std::max(grid_->currentRow(), 0)); });
    addButton(tr("Remove the row"), [this] {
        if (grid_->currentRow() + 1 < grid_->rowCount()) {
            grid_->removeRow(grid_->currentRow());
        }
    });
    addButton(tr("From a file…"), [this] { takeFile(); });
    auto* column = new QVBoxLayout(this);
    auto* which = new QHBoxLayout;
    which->addWidget(ui::plainLabel("muted", tr("Table")));
    which->addWidget(choice_);
    which->addStretch();
    column->addLayout(which);
    column->addWidget(grid_, 1);
    column->addWidget(remark_);
    column->addWidget(buttons);

    connect(choice_, &QComboBox::currentIndexChanged, this, &EventsDialog::showEvents);
    connect(grid_, &QTableWidget::cellChanged, this, [this](int row) {
        if (row + 1 == grid_->rowCount()) {
            grid_->insertRow(row + 1);
        }
    });
    connect(buttons, &QDialogButtonBox::accepted, this, &EventsDialog::takeTyped);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    showEvents();
}

void EventsDialog::showEvents() {
    QStringList header = ui::qs(namesOf(table().fields));
    if (!header.contains(ui::qs(kindColumn))) {
        header.prepend(ui::qs(kindColumn));
    }
    grid_->setRowCount(0);
    grid_->setColumnCount(static_cast<int>(header.size()));
    grid_->setHorizontalHeaderLabels(header);
    grid_->insertRow(0);
    remark_->setText(
        tr("Events arrive from the top down. The kind in op is +I, -U, +U or -D, and +I if it is empty. Any other "
           "empty cell is NULL."));
    const auto setting = settings_.entries().find(eventsKey(table(), settings_));
    if (setting == settings_.entries().end()) {
        return;
    }
    if (!holdsEvents(setting->second)) {
        remark_->setText(
            tr("Its events are in %1. Those that you type here take their place.").arg(ui::qs(setting->second)));
        return;
    }
    try {
        const EventGrid events = EventGrid::parse(setting->second);
        grid_->setRowCount(static_cast<int>(events.rows.size()) + 1);
        for (int row = 0; row < std::ssize(events.rows); ++row) {
            for (std::size_t given = 0; given < events.header.size(); ++given) {
                const QString name = ui::qs(events.header[given]);
                const auto column =
                    std::ranges::find_if(
                        header, [&](const QString& each) { return each.compare(name, Qt::CaseInsensitive) == 0; }) -
                    header.begin();
                if (const std::optional<std::string>& value = events.rows[row][given];
                    value && column < header.size()) {
                    auto* cell = new QTableWidgetItem(ui::qs(*value));
                    // An empty text stays one.
                    cell->setData(Qt::UserRole, value->empty());
                    grid_->setItem(row, static_cast<int>(column), cell);
                }
            }
        }
    } catch (const Error& error) {
        remark_->setText(ui::messageText(error.message()));
    }
}

EventGrid EventsDialog::typedEvents() const {
    EventGrid events;
    for (int column = 0; column < grid_->columnCount(); ++column) {
        events.header.push_back(grid_->horizontalHeaderItem(column)->text().toStdString());
    }
    for (int row = 0; row < grid_->rowCount(); ++row) {
        std::vector<std::optional<std::string>> cells;
        for (int column = 0; column < grid_->columnCount(); ++column) {
            const QTableWidgetItem* cell = grid_->item(row, column);
            const bool isNull = cell == nullptr || (cell->text().isEmpty() && !cell->data(Qt::UserRole).toBool());
            cells.push_back(isNull ? std::nullopt : std::optional(cell->text().toStdString()));
        }
        if (std::ranges::any_of(cells, [](const auto& cell) { return cell.has_value(); })) {
            events.rows.push_back(std::move(cells));
        }
    }
    return events;
}

void EventsDialog::takeTyped() {
    const EventGrid events = typedEvents();
    try {
        eventsIn(events, table())->changes({});
    } catch (const Error& error) {
        remark_->setText(ui::messageText(error.message()));
        return;
    }
    Q_EMIT statementChosen(ui::qs(setStatement(eventsKey(table(), settings_), events.toText())));
    accept();
}

void EventsDialog::takeFile() {
    if (const QString file = QFileDialog::getOpenFileName(this, tr("A File of Events")); !file.isEmpty()) {
        Q_EMIT statementChosen(ui::qs(setStatement(eventsKey(table(), settings_), file.toStdString())));
        accept();
    }
}

}  // namespace planstep::desktop
