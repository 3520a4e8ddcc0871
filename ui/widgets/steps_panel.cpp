#include "ui/widgets/steps_panel.h"

namespace planstep::ui {
namespace {

constexpr std::size_t mostStepsFilteredAtOnce = 1000;
constexpr int typingPauseMilliseconds = 250;

}  // namespace

StepsPanel::StepsPanel()
    : Panel(tr("Steps")),
      filter_(addFilter("stepsFilter", tr("Filter: rule, phase, table or column"))),
      list_(new OutlineView("steps")) {
    body().addWidget(list_, 1);
    list_->setAccessibleName(tr("Steps"));
    list_->setPlaceholder(tr("The optimizer's steps appear here once a query is planned."));

    typingPause_.setSingleShot(true);
    typingPause_.setInterval(typingPauseMilliseconds);
    connect(&typingPause_, &QTimer::timeout, this, &StepsPanel::refill);
    connect(filter_, &QLineEdit::textChanged, this,
            [this] { trace_ && trace_->steps.size() > mostStepsFilteredAtOnce ? typingPause_.start() : refill(); });
    connect(list_, &OutlineView::picked, this, [this](const QVariant& payload) {
        if (payload.isValid()) {
            Q_EMIT positionPicked(payload.value<Position>());
        }
    });
    connect(list_, &OutlineView::markClicked, this,
            [this](const QVariant& payload) { Q_EMIT breakpointToggled(payload.value<Position>()); });
    setContextMenuPolicy(Qt::ActionsContextMenu);
}

void StepsPanel::setTrace(std::shared_ptr<const trace::Trace> trace) {
    trace_ = std::move(trace);
    position_ = {};
    marks_ = {};
    outcomeNote_.clear();
    refill();
}

void StepsPanel::setPosition(Position position) {
    position_ = position;
    if (!trace_) {
        return;
    }
    const int row = rowOfStep_[position.step];
    if (row != openRow_) {
        list_->collapse(list_->outlineModel().indexOf(openRow_));
        openRow_ = row;
    }
    list_->expand(list_->outlineModel().indexOf(row));
    const std::vector<int>& stages = list_->outline()[row].children;
    if (row != Outline::root && !stages.empty()) {
        list_->scrollTo(list_->outlineModel().indexOf(stages.back()));
    }
    list_->showRow(row != Outline::root && position.isInStage() ? stages[position.stage] : row);
}

void StepsPanel::setMarks(StepMarks marks) {
    if (trace_ && (marks.stops != marks_.stops || marks.verdicts != marks_.verdicts)) {
        marks_ = std::move(marks);
        list_->updateOutline(stepsOutline(*trace_, words_, marks_).outline);
        setOutcomeNote(outcomeNote_);
    }
}

void StepsPanel::setOutcomeNote(const QString& note) {
    outcomeNote_ = note;
    if (trace_) {
        OutlineItem item = list_->outline()[rowOfStep_.back()].item;
        item.note = note;
        list_->outlineModel().setItem(rowOfStep_.back(), std::move(item));
    }
}

void StepsPanel::focusFilter() {
    filter_->setFocus();
    filter_->selectAll();
}

void StepsPanel::refill() {
    words_ = filter_->text();
    StepsOutline steps = trace_ ? stepsOutline(*trace_, words_, marks_) : StepsOutline{};
    rowOfStep_ = std::move(steps.rowOfStep);
    openRow_ = Outline::root;
    list_->setOutline(std::move(steps.outline));
    setOutcomeNote(outcomeNote_);
    setPosition(position_);
}

}  // namespace planstep::ui
