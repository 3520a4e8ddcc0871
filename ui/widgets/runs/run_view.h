#pragma once

#include <QWidget>

#include <QBoxLayout>
#include "ui/widgets/debugger/plan_view.h"
#include "ui/widgets/runs/run_moment.h"
#include "ui/widgets/shell/controls.h"

namespace planstep::ui {

class RowsBox;

/// A run at one step: the plan, an operator's state, and the result so far.
class RunView : public QWidget {
    Q_OBJECT

public:
    RunView();

    /// For the buttons that step.
    QHBoxLayout& controls() const { return *controls_; }
    /// For what decides where they stop.
    QHBoxLayout& stops() const { return *stops_; }
    PlanView& plan() const { return *plan_; }

    /// With `fits`, the plan is zoomed to the room that it has.
    void setMoment(const RunMoment& moment, bool fits);
    /// Without rows, they are not shown.
    void setEvents(const ShownRows& events);
    void setStreaming(bool streams);

Q_SIGNALS:
    void resultRowPicked(int fact);
    void eventPicked(int step);

private:
    void fitPlan();

    QHBoxLayout* controls_;
    QHBoxLayout* stops_ = new QHBoxLayout;
    Caption* place_;
    QLabel* sentence_;
    PlanView* plan_;
    Caption* stateHeading_;
    QLabel* noState_;
    QVBoxLayout* stateColumn_;
    std::vector<RowsBox*> state_;
    RowsBox* changelog_;
    RowsBox* table_;
    RowsBox* events_;
};

}  // namespace planstep::ui
