#include "app/desktop/results/run_controller.h"

#include <QElapsedTimer>

#include "app/services/results/column_titles.h"
#include "core/plan/notation/plan_text.h"
#include "ui/render/text.h"

namespace planstep::desktop {
namespace {

struct TimedExecution {
    QueryRun execution;
    double milliseconds = 0;
};

TimedExecution runNode(const Planning& planning, trace::NodeId node, bool isWholePlan, const JobToken& stop) {
    const Plan& plan = planning.trace->nodes.plan(node);
    if (!freeVariables(plan).empty()) {
        throw Error(RunController::tr("this subtree reads a row of the query around it, so it cannot run by itself")
                        .toStdString());
    }
    QElapsedTimer timer;
    timer.start();
    const Query& query = *planning.query;
    QueryRun execution = !isWholePlan                        ? runSubtree(query, plan, stop)
                         : node == planning.trace->finalPlan ? runForRows(query, plan, stop)
                                                             : runPlan(query, plan, stop);
    return {std::move(execution), static_cast<double>(timer.nsecsElapsed()) / 1e6};
}

RunProfile placedAt(const Path& top, const RunProfile& profile) {
    RunProfile placed;
    for (const auto& [below, counters] : profile) {
        Path path = top;
        path.insert(path.end(), below.begin(), below.end());
        placed.emplace(std::move(path), counters);
    }
    return placed;
}

/// None unless the rows have the query's own columns, as those of a subtree need not.
QStringList titlesOf(const Fields& columns, const trace::Trace* trace) {
    if (trace == nullptr || !trace->query || namesOf(columns) != trace->columnNames) {
        return {};
    }
    const auto& [script, begin, end] = *trace->query;
    const auto query =
        std::make_shared<const Source>(Source{.text = trace->scripts[script].text.substr(begin, end - begin)});
    QStringList titles = ui::qs(columnTitles({query, 0, query->text.size()}, columns));
    for (qsizetype i = 0; i < titles.size(); ++i) {
        titles[i] = titles[i] == ui::qs(columns[i].name) ? titles[i] : titles[i].simplified();
    }
    return titles;
}

}  // namespace

RunController::RunController(Workbench& bench, ui::ResultsPage& page, QHBoxLayout& footer)
    : Controller(bench), page_(page), job_(workers(), [this](const Failure& failure) {
          results().clear(failure.message);
          remember(failure.message, !failure.wasStopped());
          state().report(failure);
      }) {
    window().addPanel("results", &page_, Qt::ALT | Qt::Key_1);
    connect(&results(), &Results::changed, this, &RunController::showResults);
    connect(&results(), &Results::shown, this, [this] {
        job_.cancel();
        page_.bringUp();
    });
    commands().runQuery.provide([this] { runQuery(); });
    commands().previewStep.provide([this] { previewStep(); });

    const auto withEnter = [](Qt::KeyboardModifiers held) {
        return QList<QKeySequence>{held | Qt::Key_Return, held | Qt::Key_Enter};
    };
    QAction* whole = window().addCommand(
        Menu::Run,
        {"run", tr("&Run the Selection or the Query at the Cursor"), withEnter(Qt::ControlModifier), tr("Run")},
        [this] {
            state().clearReports();
            runQuery();
        });
    QAction* atStep = commands().runStep.provide(
        window().addCommand(Menu::Run,
                            {"runStep", tr("Run the Plan &After This Step"),
                             withEnter(Qt::ControlModifier | Qt::ShiftModifier), tr("Run this step")},
                            [this] { run(currentPlan()); }));
    QAction* subtree = window().addCommand(
        Menu::Run, {"runSubtree", tr("Run the Selected Sub&tree"), withEnter(Qt::AltModifier), tr("Run subtree")},
        [this] { runSelection(); });
    window().menu(Menu::Run).addSeparator();
    QAction* stop = window().addCommand(Menu::Run, {"stop", tr("&Stop"), {Qt::CTRL | Qt::Key_Period}},
                                        [this] { workers().stopActivities(); });
    window().addButton(Tools::Runs, whole, ui::Icon::Run);
    window().addButton(Tools::Runs, atStep, ui::Icon::RunStep);
    window().addButton(Tools::Runs, stop, ui::Icon::Stop);
    footer.addWidget(ui::spareButton(subtree));

    const auto enable = [this, atStep, subtree, stop] {
        atStep->setEnabled(state().planning()->query.has_value());
        subtree->setEnabled(atStep->isEnabled() && state().selection());
        stop->setEnabled(!workers().activity().isEmpty());
    };
    connect(&state(), &DebugState::selectionChanged, this, enable);
    connect(&workers(), &Workers::activityChanged, this, enable);
    connect(&state(), &DebugState::planningChanged, this, &RunController::forgetRun);
    enable();
    forgetRun();
}

void RunController::runQuery() {
    job_.cancel();
    if (const Planning& shown = *state().planning();
        shown.isReopened() && shown.query && shown.hasFinalPlan() && planner().isPlanCurrent()) {
        state().setPosition({ui::outcomeOf(*shown.trace)});
        run(currentPlan());
        return;
    }
    planner().planToRun([this](const SourceSpan& asked) {
        const Planning& planning = *state().planning();
        const QString& script = documents().current().name;
        if (planning.hasFinalPlan()) {
            run(currentPlan());
        } else if (asked && !planning.failures.empty()) {
            history().add(script, asked.text(), failureOf(planning.failures.back()).message, true);
        } else if (asked) {
            history().add(script, asked.text(), tr("took effect"), false);
            window().setStatus(tr("The statements took effect. There is no query to give rows."));
        }
    });
}

void RunController::previewStep() {
    Target target = currentPlan();
    target.showsMeasurements = false;
    run(target);
}

RunController::Target RunController::currentPlan() const {
    const int step = state().position().step;
    const trace::NodeId root = ui::planAt(*state().trace(), {step});
    QString description = tr("plan after step %1").arg(step);
    if (state().step() == nullptr) {
        description =
            step == 0 ? tr("plan as written") : (state().trace()->finalPlan ? tr("final plan") : tr("last plan"));
    }
    return {.root = root, .node = root, .description = description};
}

void RunController::runSelection() {
    const auto& [root, node, conjunct] = *state().selection();
    const QString title = ui::qs(state().trace()->nodes[node.id].title);
    run({root, node.id, node.path, tr("subtree of %1 #%2").arg(title, QString::number(node.id))});
}

void RunController::run(const Target& target) {
    results().clear(tr("Running…"));
    page_.bringUp();
    job_.start(
        tr("Running…"),
        [planning = state().planning(), target](const JobToken& stop) {
            return runNode(*planning, target.node, target.node == target.root, stop);
        },
        [this, target](const TimedExecution& timed) { showRun(target, timed.execution, timed.milliseconds); });
}

void RunController::showRun(const Target& target, const QueryRun& execution, double milliseconds) {
    if (execution.detour) {
        state().report(*execution.detour,
                       execution.reordered ? ui::qs(planText(execution.reordered)).trimmed() : QString());
    }
    results().update(execution.rows,
                     tr("%1: %2 in %3")
                             .arg(execution.reordered ? tr("reordered plan") : target.description,
                                  ui::rowsText(execution.rows->rowCount()), ui::durationText(milliseconds)) +
                         ui::lateRowsText(lateRowsIn(execution.profile)));
    if (target.showsMeasurements) {
        remember(results().caption(), false);
    }
    const bool isPlaced = target.showsMeasurements && target.path;
    state().setMeasurements(std::make_shared<const Measurements>(
        Measurements{target.root, isPlaced ? placedAt(*target.path, execution.profile) : RunProfile()}));
}

void RunController::showResults() {
    const ColumnTablePtr& rows = results().rows();
    page_.setEmpty(!rows);
    page_.grid().setRows(rows, rows ? titlesOf(rows->fields(), state().trace().get()) : QStringList());
    page_.grid().setPlaceholder(results().whyNoRows());
    page_.setCaption(results().caption());
}

void RunController::remember(const QString& outcome, bool hasFailed) {
    if (const Planning& planning = *state().planning(); planning.chosen >= 0) {
        history().add(documents().current().name, planning.queries[planning.chosen].text(), outcome, hasFailed);
    }
}

void RunController::forgetRun() {
    job_.cancel();
    results().clear(
        state().trace() && !state().planning()->query
            ? state().whyNotLive()
            : tr("Ctrl+Enter runs the query. Ctrl+Shift+Enter runs the plan as it stands after this step."));
}

}  // namespace planstep::desktop
