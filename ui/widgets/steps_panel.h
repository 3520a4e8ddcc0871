#pragma once

#include <QLineEdit>
#include <QTimer>
#include <memory>

#include "ui/render/position.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/outline_view.h"
#include "ui/widgets/steps_outline.h"

namespace planstep::ui {

/// The list of steps, under its filter. Only the current step shows its stages.
class StepsPanel : public Panel {
    Q_OBJECT

public:
    StepsPanel();

    void setTrace(std::shared_ptr<const trace::Trace> trace);
    void setPosition(Position position);
    void setMarks(StepMarks marks);
    /// Beside the last row: what running the final plan gave.
    void setOutcomeNote(const QString& note);

    /// Whether the filter lets that step through.
    bool shows(int step) const { return rowOfStep_[step] != Outline::root; }
    void focusFilter();

Q_SIGNALS:
    void positionPicked(planstep::ui::Position position);
    void breakpointToggled(planstep::ui::Position position);

private:
    void refill();

    QLineEdit* filter_;
    OutlineView* list_;
    std::shared_ptr<const trace::Trace> trace_;
    std::vector<int> rowOfStep_;
    /// What the list is filtered by, which lags behind the typing in a long trace.
    QString words_;
    QTimer typingPause_;
    StepMarks marks_;
    Position position_;
    int openRow_ = Outline::root;
    QString outcomeNote_;
};

}  // namespace planstep::ui
