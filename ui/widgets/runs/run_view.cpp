#include "ui/widgets/runs/run_view.h"

#include <QHeaderView>
#include <QSplitter>
#include <algorithm>

#include "ui/render/text.h"
#include "ui/render/theme.h"
#include "ui/widgets/shell/style.h"
#include "ui/widgets/shell/tree_table.h"

namespace planstep::ui {

/// A small table under its name.
class RowsBox : public QWidget {
public:
    explicit RowsBox(const QString& objectName) : name_(new Caption("muted")), table_(new TreeTable(objectName)) {
        name_->setContentsMargins(6, 3, 6, 0);
        name_->setObjectName(objectName + "Name");
        table_->setRootIsDecorated(false);
        table_->setMinimumHeight(48);
        QVBoxLayout* column = columnIn(this);
        column->addWidget(name_);
        column->addWidget(table_, 1);
    }

    void onPick(QObject* receiver, const std::function<void(int payload)>& handler) {
        connect(table_, &QTreeWidget::itemClicked, receiver,
                [handler](const QTreeWidgetItem* row) { handler(row->data(0, Qt::UserRole).toInt()); });
        connect(table_, &QTreeWidget::itemActivated, receiver,
                [handler](const QTreeWidgetItem* row) { handler(row->data(0, Qt::UserRole).toInt()); });
    }

    void setRows(const QString& name, const ShownRows& shown) {
        name_->setText(shown.rows.size() < shown.total
                           ? Text::tr("%1 (%2 of %3 shown)").arg(name).arg(shown.rows.size()).arg(shown.total)
                           : name);
        table_->setAccessibleName(name);
        table_->start(shown.header, static_cast<int>(shown.header.size()));
        const QTreeWidgetItem* latest = nullptr;
        for (const ShownRows::Row& row : shown.rows) {
            QTreeWidgetItem* item = table_->addRow(nullptr, row.cells);
            item->setData(0, Qt::UserRole, row.payload);
            if (row.age != trace::StateRow::Age::Old) {
                mark(*item, row.age == trace::StateRow::Age::Added);
                latest = item;
            }
        }
        table_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        table_->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
        table_->scrollToItem(latest);
    }

private:
    static void mark(QTreeWidgetItem& row, bool isAdded) {
        TreeTable::setTone(row, isAdded ? currentTheme().added : currentTheme().removed, isAdded);
        for (int column = 0; column < row.columnCount() && !isAdded; ++column) {
            QFont font = row.font(column);
            font.setStrikeOut(true);
            row.setFont(column, font);
        }
    }

    Caption* name_;
    TreeTable* table_;
};

RunView::RunView()
    : controls_(new QHBoxLayout),
      place_(new Caption("muted")),
      sentence_(paragraphLabel("")),
      plan_(new PlanView("runPlan")),
      stateHeading_(new Caption("")),
      noState_(paragraphLabel("muted", tr("It keeps no state. Click another operator to watch that one."))),
      changelog_(new RowsBox("runChangelog")),
      table_(new RowsBox("runTable")),
      events_(new RowsBox("runEvents")) {
    place_->setObjectName("runPlace");
    sentence_->setObjectName("runSentence");
    sentence_->setContentsMargins(10, 2, 10, 4);
    sentence_->setAlignment(Qt::AlignTop);
    sentence_->setMinimumHeight((2 * sentence_->fontMetrics().lineSpacing()) + 8);
    stateHeading_->setObjectName("runOperator");
    stateHeading_->setContentsMargins(6, 3, 6, 0);
    noState_->setContentsMargins(6, 6, 6, 0);
    noState_->setAlignment(Qt::AlignTop);
    plan_->setAccessibleName(tr("The plan that runs"));
    controls_->setContentsMargins(6, 3, 10, 2);
    controls_->setSpacing(4);
    stops_->setContentsMargins(10, 0, 10, 2);
    stops_->setSpacing(10);

    auto* state = new QWidget;
    stateColumn_ = columnIn(state);
    stateColumn_->addWidget(stateHeading_);
    stateColumn_->addWidget(noState_, 1);
    auto* result = new QWidget;
    QVBoxLayout* resultColumn = columnIn(result);
    for (RowsBox* box : {changelog_, table_, events_}) {
        resultColumn->addWidget(box, 1);
    }
    auto* parts = new QSplitter;
    parts->setChildrenCollapsible(false);
    for (QWidget* part : {static_cast<QWidget*>(plan_), state, result}) {
        parts->addWidget(part);
    }
    parts->setSizes({4'000, 3'400, 2'600});
    auto* words = new QHBoxLayout;
    words->setContentsMargins(0, 0, 10, 0);
    words->addWidget(sentence_, 1);
    words->addWidget(place_, 0, Qt::AlignTop);
    QVBoxLayout* column = columnIn(this);
    column->addLayout(controls_);
    column->addLayout(stops_);
    column->addLayout(words);
    column->addWidget(rule(Qt::Horizontal));
    column->addWidget(parts, 1);

    changelog_->onPick(this, [this](int fact) { Q_EMIT resultRowPicked(fact); });
    table_->onPick(this, [this](int fact) { Q_EMIT resultRowPicked(fact); });
    events_->onPick(this, [this](int step) { Q_EMIT eventPicked(step); });
    connect(plan_, &PlanView::zoomRequested, this,
            [this](qreal factor) { plan_->setZoom(std::clamp(plan_->zoom() * factor, 0.1, 2.0)); });
    connect(plan_, &PlanView::resized, this, &RunView::fitPlan);
    events_->hide();
}

void RunView::setMoment(const RunMoment& moment, bool fits) {
    place_->setText(moment.place);
    sentence_->setText(moment.sentence);
    plan_->setPicture(moment.picture);
    plan_->setSceneRect(moment.picture->bounds + PlanView::margins);
    if (fits) {
        fitPlan();
    }
    plan_->showChange();
    stateHeading_->setText(moment.stateHeading);
    noState_->setVisible(moment.state.empty());
    while (state_.size() < moment.state.size()) {
        stateColumn_->addWidget(state_.emplace_back(new RowsBox(QString("runState%1").arg(state_.size()))), 1);
    }
    for (std::size_t table = 0; table < state_.size(); ++table) {
        state_[table]->setVisible(table < moment.state.size());
        if (table < moment.state.size()) {
            state_[table]->setRows(moment.state[table].name, moment.state[table]);
        }
    }
    changelog_->setRows(tr("The result's changelog"), moment.changelog);
    table_->setRows(tr("The result: %1").arg(moment.resultCaption), moment.table);
}

void RunView::fitPlan() {
    constexpr qreal leastReadableZoom = 0.75;
    if (plan_->picture()) {
        plan_->setZoom(std::clamp(plan_->zoomToFit(plan_->sceneRect()), leastReadableZoom, 1.0));
        plan_->showChange();
    }
}

void RunView::setEvents(const ShownRows& events) {
    events_->setVisible(!events.rows.empty());
    events_->setRows(events.name, events);
}

void RunView::setStreaming(bool streams) { changelog_->setVisible(streams); }

}  // namespace planstep::ui
