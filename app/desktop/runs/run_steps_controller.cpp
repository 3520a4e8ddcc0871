#include "app/desktop/runs/run_steps_controller.h"

#include <QApplication>
#include <QCheckBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QToolButton>

#include "core/plan/plan_tables.h"
#include "ui/render/text.h"

namespace planstep::desktop {

RunStepsController::RunStepsController(Workbench& bench)
    : Controller(bench), recording_(workers(), reporter()), showing_(workers(), reporter()) {
    panel_->setPresent(false);
    window().addPanel("rowByRow", panel_);
    const auto watch = [this](ui::Panel::Reach reach) {
        panel_->setReach(reach);
        if (planner().isPlanCurrent() && state().planning()->query && state().planning()->hasFinalPlan()) {
            record();
        } else {
            planner().plan(PlanningService::Landing::Outcome, [this] { record(); });
        }
    };
    window().addCommand(Menu::Run, {"rowByRow", tr("&Watch the Run, Row by Row"), {Qt::CTRL | Qt::Key_F10}},
                        [watch] { watch(ui::Panel::Reach::ColumnAndLeft); });
    commands().watchRun.provide([watch] { watch(ui::Panel::Reach::Column); });
    addMoves();
    addBreakpoints();
    addArrivalChoice();
    connect(&state(), &DebugState::planningChanged, this, [this] {
        recording_.cancel();
        showing_.cancel();
        run_.reset();
        panel_->setPresent(false);
        if (std::exchange(recordsOncePlanned_, false) && state().planning()->hasFinalPlan()) {
            record();
        }
    });
    connect(&view_->plan(), &ui::PlanView::cardPicked, this, [this](int card) {
        watched_ = card < 0 ? std::nullopt : ui::operatorOf(picture_->cards[card], *run_);
        show();
    });
    connect(view_, &ui::RunView::resultRowPicked, this, [this](int fact) {
        if (run_->plan->streams()) {
            view_->setEvents(ui::eventsBehindRow(*run_, fact));
        }
    });
    connect(view_, &ui::RunView::eventPicked, this, &RunStepsController::goTo);
    qApp->installEventFilter(this);
}

void RunStepsController::addMoves() {
    const auto add = [this](const QString& sign, const QString& text, const QKeySequence& key,
                            const std::function<std::size_t()>& target) {
        keys_[key] = [this, target] { goTo(target()); };
        auto* action = new QAction(sign, this);
        action->setToolTip(tr("%1 (%2)").arg(text, key.toString(QKeySequence::NativeText)));
        connect(action, &QAction::triggered, this, keys_[key]);
        QToolButton* button = ui::flatButton(action);
        button->setAccessibleName(text);
        view_->controls().addWidget(button);
    };
    add("◀◀", tr("Back to the previous breakpoint"), Qt::SHIFT | Qt::Key_F5,
        [this] { return trace::nextBreakpoint(*run_, step_, -1, breakpoints_); });
    add(tr("◀ Event"), tr("The previous event"), Qt::SHIFT | Qt::Key_F10,
        [this] { return trace::nextEventEnd(*run_, step_, -1); });
    add(tr("◀ Step"), tr("The previous operator"), Qt::SHIFT | Qt::Key_F11,
        [this] { return step_ - std::min<std::size_t>(step_, 1); });
    add(tr("Step ▶"), tr("The next operator"), Qt::Key_F11,
        [this] { return std::min(step_ + 1, run_->steps.size() - 1); });
    add(tr("Event ▶"), tr("The next event"), Qt::Key_F10, [this] { return trace::nextEventEnd(*run_, step_, 1); });
    add("▶▶", tr("Continue to the next breakpoint"), Qt::Key_F5,
        [this] { return trace::nextBreakpoint(*run_, step_, 1, breakpoints_); });
    keys_[Qt::ALT | Qt::Key_Home] = [this] { goTo(0); };
    keys_[Qt::ALT | Qt::Key_End] = [this] { goTo(run_->steps.size() - 1); };
}

void RunStepsController::addBreakpoints() {
    QHBoxLayout& controls = view_->stops();
    controls.addWidget(ui::plainLabel("muted", tr("Stop at:")));
    keys_[Qt::Key_F9] = [this] {
        const int op = watched_.value_or(run_->steps[step_].op);
        if (breakpoints_.operators.erase(op) == 0) {
            breakpoints_.operators.insert(op);
        }
        show();
    };
    auto* onOperator = new QAction(tr("this operator (F9)"), this);
    connect(onOperator, &QAction::triggered, this, keys_[Qt::Key_F9]);
    controls.addWidget(ui::flatButton(onOperator));
    const auto addBox = [&](const char* name, const QString& text, bool& isSet) {
        auto* box = new QCheckBox(text);
        box->setObjectName(name);
        connect(box, &QCheckBox::toggled, this, [&isSet](bool isChecked) { isSet = isChecked; });
        controls.addWidget(onlyForStreams_.emplace_back(box));
    };
    addBox("stopAtRetractions", tr("a retraction"), breakpoints_.onRetractions);
    addBox("stopAtLateRows", tr("a late row"), breakpoints_.onLateRows);
    auto* key = new QLineEdit;
    key->setObjectName("stopAtKey");
    key->setPlaceholderText(tr("a key"));
    key->setAccessibleName(tr("Stop at a key"));
    key->setMaximumWidth(110);
    connect(key, &QLineEdit::textChanged, this, [this](const QString& text) {
        QStringList values = text.split(u',');
        std::ranges::transform(values, values.begin(), [](const QString& value) { return value.trimmed(); });
        breakpoints_.key = values.join(", ").toStdString();
    });
    controls.addWidget(key);
    controls.addStretch();
}

void RunStepsController::addArrivalChoice() {
    arrival_->setObjectName("arrival");
    arrival_->setLabel(tr("Arrival"));
    view_->controls().addStretch();
    view_->controls().addWidget(onlyForStreams_.emplace_back(arrival_));
    connect(arrival_, &ui::ChoiceButton::chosen, this, [this](int choice) {
        recordsOncePlanned_ = true;
        planner().addStatement(ui::qs(setStatement(Settings::arrivalKey, arrivals_[choice])));
    });
}

void RunStepsController::record() {
    if (!state().planning()->query) {
        window().setStatus(state().whyNotLive());
        return;
    }
    recording_.start(
        tr("Running…"),
        [planning = state().planning()](const JobToken& stop) {
            const QueryRun run = runPlan(*planning->query, planning->trace->nodes.plan(*planning->trace->finalPlan),
                                         stop, RunDetail::Steps);
            return Recorded{run, std::make_shared<const ui::PlanPicture>(ui::drawUpRun(*run.record, stop))};
        },
        [this](Recorded recorded) { take(std::move(recorded)); });
}

void RunStepsController::take(Recorded recorded) {
    const QueryRun& run = recorded.run;
    results().update(run.rows, ui::rowsText(run.rows->rowCount()) + ui::lateRowsText(lateRowsIn(run.profile)));
    if (run.record->steps.empty()) {
        window().setStatus(tr("The run has no row to watch."));
        return;
    }
    run_ = run.record;
    picture_ = std::move(recorded.picture);
    step_ = 0;
    watched_.reset();
    breakpoints_.operators.clear();

    QStringList choices{tr("By event time"), tr("In turn"), tr("At random")};
    arrivals_ = {"event-time", "in-turn", "random 1"};
    for (const trace::RunOperator& op : run_->operators) {
        const std::string table = tableNameOf(*op.node);
        if (op.node->kind() == NodeKind::Scan && std::ranges::count(arrivals_, "first " + table) == 0) {
            choices += tr("%1 first").arg(ui::qs(table));
            arrivals_.push_back("first " + table);
        }
    }
    const ArrivalOrder& order = state().planning()->query->settings.options().arrival;
    const auto first =
        order.first.empty() ? arrivals_.end() : std::ranges::find(arrivals_, "first " + order.first.front());
    arrival_->setChoices(choices);
    arrival_->setCurrent(first != arrivals_.end() ? static_cast<int>(first - arrivals_.begin())
                                                  : static_cast<int>(order.kind));

    for (QWidget* widget : onlyForStreams_) {
        widget->setVisible(run_->plan->streams());
    }
    view_->setStreaming(run_->plan->streams());
    view_->setEvents({});
    panel_->setPresent(true);
    panel_->bringUp();
    view_->plan().setFocus();
    show(true);
}

void RunStepsController::goTo(std::size_t step) {
    step_ = step;
    show();
}

void RunStepsController::show(bool fits) {
    showing_.start(
        {},
        [run = run_, picture = picture_, step = step_, watched = watched_, breakpoints = breakpoints_](
            const JobToken&) { return ui::momentOf(*run, *picture, step, watched, breakpoints); },
        [this, fits](const ui::RunMoment& moment) {
            view_->setMoment(moment, fits);
            const std::vector<ui::Card>& cards = moment.picture->cards;
            const auto watched = std::ranges::find_if(
                cards, [&](const ui::Card& card) { return watched_ && ui::operatorOf(card, *run_) == watched_; });
            view_->plan().selectCard(watched == cards.end() ? -1 : static_cast<int>(watched - cards.begin()));
        });
}

bool RunStepsController::eventFilter(QObject* receiver, QEvent* event) {
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    const auto* widget = isKey && run_ ? qobject_cast<QWidget*>(receiver) : nullptr;
    if (widget == nullptr || widget->window() != &window() || !view_->isVisible()) {
        return false;
    }
    const auto handler = keys_.find(dynamic_cast<QKeyEvent&>(*event).keyCombination());
    if (handler == keys_.end()) {
        return false;
    }
    // To accept an override keeps the key from the menu's command.
    event->accept();
    if (event->type() == QEvent::KeyPress) {
        handler->second();
    }
    return true;
}

}  // namespace planstep::desktop
