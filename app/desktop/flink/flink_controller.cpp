#include "app/desktop/flink/flink_controller.h"

#include <QElapsedTimer>
#include <QMenuBar>
#include <QStatusBar>

#include "app/desktop/flink/flink_dialogs.h"
#include "app/desktop/shell/save_dialog.h"
#include "app/desktop/workspace/opening.h"
#include "app/flink/explain_reader.h"
#include "app/flink/flink_planner.h"
#include "app/flink/runner.h"
#include "app/flink/sql_export.h"
#include "ui/render/comparison.h"
#include "ui/render/text.h"
#include "ui/widgets/shell/offer_bar.h"

namespace planstep::desktop {
namespace {

using flink::FlinkOptions;
using flink::Task;

ui::Contender contender(trace::Trace trace, const QString& label) {
    return {std::make_shared<const trace::Trace>(std::move(trace)), label};
}

/// Runs `action` on the window's thread, unless the work that asks for it has been stopped by then.
void post(Workers& workers, const JobToken& stop, const std::function<void()>& action) {
    QMetaObject::invokeMethod(
        &workers,
        [stop, action] {
            if (!stop.isStopped()) {
                action();
            }
        },
        Qt::QueuedConnection);
}

QString placeOf(const FlinkOptions& options) {
    return options.address.empty() ? FlinkController::tr("embedded Flink")
                                   : FlinkController::tr("Flink at %1").arg(ui::qs(options.address));
}

bool wasRefused(const Planning& planning) {
    const auto isUnsupported = [](const Error& failure) { return failure.code() == ErrorCode::Unsupported; };
    return !planning.planner().isFlink() && !planning.isReopened() &&
           (planning.trace ? !planning.trace->finalPlan : std::ranges::any_of(planning.failures, isUnsupported));
}

}  // namespace

FlinkController::FlinkController(Workbench& bench, ui::ScriptPanel& script)
    : Controller(bench),
      origin_(ui::plainLabel("muted")),
      offer_(new ui::OfferBar("askFlink", tr("Ask Flink"))),
      planning_(workers(), reporter()),
      running_(workers(),
               [this](const Failure& failure) {
                   if (!showsChanges_) {
                       results().clear(failure.message);
                   }
                   state().report(failure);
               }),
      exporting_(workers(), reporter()) {
    origin_->setObjectName("traceOrigin");
    window().statusBar()->addPermanentWidget(origin_);
    script.body().addWidget(offer_);
    connect(offer_, &ui::OfferBar::taken, this, [this] { planner().setUsesFlink(true); });
    planner().provideFlink([probe = services().probe] { return flink::flinkPlanner(probe, savedFlinkOptions()); });
    addCommands();
    connect(&state(), &DebugState::planningChanged, this, &FlinkController::followPlanning);
}

void FlinkController::addCommands() {
    auto& menu = *new QMenu(tr("Flin&k"), &window());
    window().menuBar()->insertMenu(window().menu(Menu::Settings).menuAction(), &menu);
    window().addCommand(menu, {"recordFromFlink", tr("&Record from Flink"), {Qt::Key_F6}},
                        [this] { planner().setUsesFlink(true); });
    window().addCommand(menu, {"compareWithFlink", tr("&Compare with Flink"), {Qt::SHIFT | Qt::Key_F6}},
                        [this] { compare(); });
    window().addCommand(menu, {"runOnFlink", tr("Run &on Flink"), {Qt::CTRL | Qt::SHIFT | Qt::Key_R}},
                        [this] { run(); });
    stackTraceCommand_ = window().addCommand(menu, {"flinkStackTrace", tr("Show the Last Stack &Trace…")},
                                             [this] { showStackTrace(window(), stackTrace_); });
    stackTraceCommand_->setEnabled(false);
    menu.addSeparator();
    window().addCommand(menu, {"pasteExplain", tr("&Paste or Open EXPLAIN…")}, [this] { askForExplainText(); });
    window().addCommand(menu, {"exportFlinkSql", tr("&Export as Flink SQL…")}, [this] {
        askWhereToSave(window(), planner(),
                       {"flinkSqlFile", tr("Export as Flink SQL"), "flink.sql", {{tr("SQL scripts"), {"sql", "txt"}}}},
                       [this](const QString& file, std::size_t /*type*/) { exportSql(file); });
    });
    menu.addSeparator();
    window().addCommand(menu, {"flinkSettings", tr("Flink &Settings…")}, [this] { editFlinkOptions(window()); });
}

template <class Work, class OnResult>
void FlinkController::start(Job& job, const QString& activity, const Work& work, const OnResult& onResult) {
    job.start(
        activity,
        [this, work, &workers = workers()](const JobToken& stop) {
            try {
                return work(stop);
            } catch (const flink::FlinkError& error) {
                post(workers, stop, [this, error] { keepStackTrace(error.stackTrace()); });
                throw;
            }
        },
        onResult);
}

template <class Work, class OnResult>
void FlinkController::withTask(Job& job, const QString& activity, const Work& work, const OnResult& onResult) {
    state().clearReports();
    start(
        job, activity,
        [work, setup = planner().setupInForce(), script = documents().script(), cursor = documents().cursorOffset(),
         options = savedFlinkOptions()](const JobToken& stop) {
            return work(flink::taskAt(setup, script, cursor, stop), flink::withRulesOf(setup, options), stop);
        },
        onResult);
}

void FlinkController::keepStackTrace(const std::string& stackTrace) {
    stackTrace_ = ui::qs(stackTrace);
    stackTraceCommand_->setEnabled(!stackTrace.empty());
    if (!stackTrace.empty()) {
        state().report(trace::Notice{{"The Flink menu has the stack trace.", {}}});
    }
}

void FlinkController::compare() {
    withTask(
        planning_, tr("Comparing with Flink…"),
        [probe = services().probe](const Task& task, const FlinkOptions& options, const JobToken& stop) {
            const ui::Contender own = contender(flink::ownTrace(task, stop), "planstep");
            const trace::Trace theirs = probe->record(task, options, stop).trace;
            return std::pair(own, contender(theirs, ui::qs(theirs.planner)));
        },
        [this](const std::pair<ui::Contender, ui::Contender>& both) { commands().compare(both.first, both.second); });
}

void FlinkController::run() {
    showsChanges_ = false;
    withTask(
        running_, tr("Running on Flink…"),
        [](const Task& task, const FlinkOptions& options, const JobToken& /*stop*/) {
            task.requireRows();
            return std::pair(task, options);
        },
        [this](const std::pair<Task, FlinkOptions>& chosen) {
            const auto submitIt = [this, chosen] { submit(chosen.first, chosen.second); };
            if (chosen.first.kind == Task::Kind::Explain || chosen.first.targets.empty()) {
                submitIt();
            } else {
                askToWrite(window(), chosen.first, placeOf(chosen.second), submitIt);
            }
        });
}

void FlinkController::submit(const Task& task, const FlinkOptions& options) {
    const QString place = placeOf(options);
    const auto showState = [this, place](const QString& jobState) {
        results().show(nullptr, place);
        results().clear(tr("The job on %1 is %2.").arg(place, jobState));
    };
    const auto showChanges = [this, place](const ColumnTablePtr& changes) {
        showsChanges_ = true;
        results().update(changes, tr("%1: %2 so far").arg(place, ui::rowsText(changes->rowCount())));
    };
    showState(tr("starting"));
    QElapsedTimer timer;
    timer.start();
    const auto work = [=, this, &workers = workers()](const JobToken& stop) {
        ColumnTablePtr changes;
        const auto onState = [&](const std::string& jobState) {
            if (!changes) {
                post(workers, stop, [showState, jobState] { showState(ui::qs(jobState)); });
            }
        };
        const auto onNotice = [&](const trace::Notice& notice) {
            post(workers, stop, [this, notice] { state().report(notice); });
        };
        const auto onChanges = [&](const ColumnTable& batch) {
            std::vector<Chunk> chunks = changes ? changes->chunks() : std::vector<Chunk>();
            chunks.insert(chunks.end(), batch.chunks().begin(), batch.chunks().end());
            changes = std::make_shared<const ColumnTable>(batch.fields(), std::move(chunks));
            post(workers, stop, [showChanges, changes] { showChanges(changes); });
        };
        const flink::RunResult result = flink::Runner(options, stop).run(task, {onState, onNotice, onChanges});
        if (result.wasCut) {
            onNotice({{"The query has no end, and was stopped after %1 changes.", {arg::count(options.maxChanges)}}});
        }
        return result.rows ? result.rows : changes;
    };
    start(running_, tr("Running on Flink…"), work, [this, place, timer, showState](const ColumnTablePtr& rows) {
        if (!rows) {
            showState(tr("done"));
            return;
        }
        results().show(rows, tr("%1: %2 in %3")
                                 .arg(place, ui::rowsText(rows->rowCount()),
                                      ui::durationText(static_cast<double>(timer.elapsed()))));
    });
}

void FlinkController::exportSql(const QString& file) {
    withTask(
        exporting_, tr("Exporting…"),
        [file](const Task& task, const FlinkOptions& /*options*/, const JobToken& stop) {
            writeFile(file, flink::exportScript(task, stop));
            return file;
        },
        [this](const QString& saved) { window().setStatus(tr("Saved %1").arg(saved)); });
}

void FlinkController::askForExplainText() {
    const auto showIt = [this](const QString& text) {
        readExplain(text, [this](trace::Trace explained) {
            const Planning& current = *state().planning();
            show({.script = documents().script(),
                  .catalog = current.catalog,
                  .settings = current.settings,
                  .trace = std::make_shared<const trace::Trace>(std::move(explained))});
        });
    };
    std::function<void(const QString&)> compareIt;
    if (const auto current = state().trace()) {
        compareIt = [this, current](const QString& text) {
            readExplain(text, [this, current](trace::Trace explained) {
                commands().compare(contender(flink::asExplained(*current), ui::qs(current->planner)),
                                   contender(flink::asExplained(std::move(explained)), tr("Pasted EXPLAIN")));
            });
        };
    }
    askForExplain(window(), showIt, compareIt);
}

void FlinkController::readExplain(const QString& text, const std::function<void(trace::Trace)>& use) {
    state().clearReports();
    planning_.start({}, [text](const JobToken& /*stop*/) { return flink::readExplain(text.toStdString()); }, use);
}

/// What the user has typed in the meantime stays in the editor.
void FlinkController::show(Planning planning) {
    if (planning.script->text == documents().script()->text) {
        planner().showReopened(std::move(planning));
    } else {
        state().setPlanning(std::make_shared<const Planning>(std::move(planning)), {});
    }
}

void FlinkController::followPlanning() {
    const auto& trace = state().trace();
    const bool isWorthSaying = trace && (trace->isFromFlink() || planner().usesFlink());
    origin_->setText(isWorthSaying ? tr("Trace from %1").arg(ui::qs(trace->planner)) : QString());
    offer_->setText(wasRefused(*state().planning())
                        ? tr("The built-in planner cannot plan this query. Flink's own may.")
                        : QString());
    if (!state().planning()->stackTrace.empty()) {
        keepStackTrace(state().planning()->stackTrace);
    }
}

}  // namespace planstep::desktop
