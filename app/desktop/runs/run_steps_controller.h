#pragma once

#include <QKeySequence>
#include <map>

#include "app/desktop/shell/controller.h"
#include "ui/widgets/runs/run_view.h"

namespace planstep::desktop {

/// Stepping through a run, row by row. While its tab shows, the debugger's keys are its own.
class RunStepsController : public Controller {
    Q_OBJECT

public:
    explicit RunStepsController(Workbench& bench);

protected:
    bool eventFilter(QObject* receiver, QEvent* event) override;

private:
    struct Recorded {
        QueryRun run;
        ui::PlanPicturePtr picture;
    };

    void addMoves();
    void addBreakpoints();
    void addArrivalChoice();
    void record();
    void take(Recorded recorded);
    void goTo(std::size_t step);
    void show(bool fits = false);

    ui::RunView* view_ = new ui::RunView;
    ui::Panel* panel_ = new ui::Panel(tr("Row by row"), view_);
    ui::ChoiceButton* arrival_ = new ui::ChoiceButton;
    /// The setting's value for each of its choices.
    std::vector<std::string> arrivals_;
    QList<QWidget*> onlyForStreams_;
    std::map<QKeySequence, std::function<void()>> keys_;

    std::shared_ptr<const trace::RunRecord> run_;
    ui::PlanPicturePtr picture_;
    std::size_t step_ = 0;
    /// The operator whose state stays in view.
    std::optional<int> watched_;
    trace::RunBreakpoints breakpoints_;
    bool recordsOncePlanned_ = false;
    Job recording_;
    Job showing_;
};

}  // namespace planstep::desktop
