#include "app/desktop/files_controller.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QRegularExpression>

#include "core/trace/trace_json.h"
#include "core/types/strings.h"
#include "ui/render/text.h"

namespace planstep::desktop {
namespace {

using Landing = ScriptController::Landing;

Source untitled(const QString& text) {
    return {"query.sql", text.toStdString(), QDir::current().filesystemAbsolutePath()};
}

}  // namespace

FilesController::FilesController(Workbench& bench, ScriptController& script, RunController& runs)
    : Controller(bench),
      script_(script),
      runs_(runs),
      opening_(workers(),
               [this](const Failure& failure) {
                   awaited_.clear();
                   state().report(failure);
               }),
      savingTrace_(workers(), reporter()),
      savingScript_(workers(), reporter()) {
    const auto saveScriptAs = [this] {
        saveScript(askWhereToSave(tr("Save Script"), "query.sql", tr("SQL scripts (*.sql)")));
    };
    window().addCommand(Menu::File, {"new", tr("&New"), {QKeySequence::New}}, [this] { startAfresh(); });
    window().addButton(
        Tools::Files,
        window().addCommand(Menu::File,
                            {"open", tr("&Open Tables, a Script or a Trace…"), {QKeySequence::Open}, tr("Open…")},
                            [this] { askToOpen(); }));
    window().menu(Menu::File).addSeparator();
    window().addCommand(Menu::File, {"saveScript", tr("&Save Script"), {QKeySequence::Save}},
                        [this, saveScriptAs] { scriptFile_.isEmpty() ? saveScriptAs() : saveScript(scriptFile_); });
    window().addCommand(Menu::File, {"saveScriptAs", tr("Save Script &As…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S}},
                        saveScriptAs);
    QAction* saveTraceAs =
        window().addCommand(Menu::File, {"saveTrace", tr("Save &Trace…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_T}}, [this] {
            const QString name = QFileInfo(ui::qs(script_.script()->name)).completeBaseName();
            saveTrace(askWhereToSave(tr("Save Trace"), name + traceSuffix.toString(), tr("Traces (*.json)")));
        });
    window().menu(Menu::File).addSeparator();
    window().addCommand(Menu::File, {"quit", tr("&Quit"), {Qt::CTRL | Qt::Key_Q}}, [this] { window().close(); });
    window().addCommand(Menu::Help, {"walkthrough", tr("Open the &Walkthrough"), {Qt::CTRL | Qt::SHIFT | Qt::Key_W}},
                        [this] { openWalkthrough(); });

    connect(&window(), &ui::MainWindow::filesDropped, this, &FilesController::open);
    connect(&state(), &DebugState::planningChanged, this,
            [this, saveTraceAs] { saveTraceAs->setEnabled(state().trace() != nullptr); });
    saveTraceAs->setEnabled(false);
    window().installEventFilter(this);
    script_.rename(untitled({}).name, untitled({}).folder);
}

bool FilesController::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::Close) {
        return false;
    }
    const SourcePtr script = script_.script();
    if (script->text == savedText_ || trimmed(script->text).empty()) {
        return false;
    }
    event->ignore();
    askBeforeClosing();
    return true;
}

void FilesController::askBeforeClosing() {
    auto* box = new QMessageBox(QMessageBox::Question, tr("Quit"), tr("The script has changes. Save them?"),
                                QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window());
    box->setObjectName("unsavedScript");
    box->setAttribute(Qt::WA_DeleteOnClose);
    connect(box, &QDialog::finished, this, [this](int answer) {
        if (answer == QMessageBox::Cancel) {
            return;
        }
        workers().stopActivities();
        if (answer == QMessageBox::Save) {
            window().findChild<QAction*>("saveScript")->trigger();
        } else {
            savedText_ = script_.script()->text;
        }
        workers().whenIdle([this] {
            if (script_.script()->text == savedText_) {
                window().close();
            }
        });
    });
    box->open();
}

void FilesController::open(const QStringList& files) {
    if (files.isEmpty()) {
        return;
    }
    awaited_ += files;
    lastFolder_ = QFileInfo(files.back()).absolutePath();
    state().clearReports();
    opening_.start(
        tr("Opening %1…").arg(QFileInfo(files.front()).fileName()),
        [setup = setupToAddTo(), files = awaited_](const std::stop_token& stop) {
            return openFiles(setup, files, stop);
        },
        [this](Opened opened) { adopt(std::move(opened)); });
}

/// The user's files take the sample's place. A script of declarations alone stays in force when the next is opened.
Setup FilesController::setupToAddTo() const {
    Setup setup = showsSample_ ? Setup() : script_.setup();
    const Planning& planning = *state().planning();
    const bool opensScript = !awaited_.filter(QRegularExpression(R"((?i)\.sql$)")).isEmpty();
    if (opensScript && planning.script && planning.queries.empty() && planning.failures.empty()) {
        setup.scripts.push_back(planning.script);
    }
    return setup;
}

void FilesController::adopt(Opened opened) {
    const bool allFailed = std::ssize(opened.failures) == std::exchange(awaited_, {}).size();
    for (const Failure& failure : opened.failures) {
        state().report(failure);
    }
    for (const trace::Notice& notice : opened.notices) {
        state().report(notice);
    }
    if (allFailed) {
        return;
    }
    showsSample_ = false;
    script_.setSetup(std::move(opened.setup));
    const SourcePtr current = script_.script();
    if (opened.trace) {
        scriptFile_.clear();
        ownText_.clear();
        script_.showReopened(std::move(*opened.trace));
        savedText_ = script_.script()->text;
    } else if (opened.script) {
        scriptFile_ = opened.scriptFile;
        script_.setScript(*opened.script);
        savedText_ = script_.script()->text;
        script_.plan(Landing::FirstStep);
    } else if (!opened.firstTable.empty() && (current->text == ownText_ || trimmed(current->text).empty())) {
        showOwnText(untitled("SELECT * FROM `" + ui::qs(opened.firstTable).replace("`", "``") + "`;"));
        runs_.runQuery();
    } else {
        script_.plan(Landing::FirstStep);
    }
}

void FilesController::showOwnText(const Source& script) {
    scriptFile_.clear();
    ownText_ = script.text;
    script_.setScript(script);
    savedText_ = script_.script()->text;
}

void FilesController::openWalkthrough() {
    awaited_.clear();
    state().clearReports();
    opening_.start(
        tr("Opening the walkthrough…"),
        [file = samplePath("walkthrough/walkthrough.sql")](const std::stop_token& stop) {
            return openSample(file, stop);
        },
        [this](Opened opened) {
            showsSample_ = true;
            script_.setSetup(std::move(opened.setup));
            showOwnText(*opened.script);
            script_.plan(Landing::FirstStep, [this] { runs_.previewStep(); });
        });
}

void FilesController::startAfresh() {
    awaited_.clear();
    opening_.cancel();
    showsSample_ = false;
    state().clearReports();
    script_.setSetup({});
    showOwnText(untitled({}));
    script_.plan(Landing::FirstStep);
}

void FilesController::askToOpen() {
    open(QFileDialog::getOpenFileNames(
        &window(), tr("Open"), lastFolder_,
        tr("Tables, scripts and traces (*.csv *.tsv *.json *.jsonl *.db *.sqlite *.sqlite3 *.sql);;All files (*)")));
}

QString FilesController::askWhereToSave(const QString& title, const QString& suggestion, const QString& filter) {
    return QFileDialog::getSaveFileName(&window(), title, QDir(lastFolder_).filePath(suggestion), filter);
}

void FilesController::saveTrace(const QString& file) {
    if (file.isEmpty() || !state().trace()) {
        return;
    }
    savingTrace_.start(
        tr("Saving the trace…"),
        [file, trace = state().trace()](const std::stop_token& stop) {
            const std::string json = trace::toJson(*trace) + '\n';
            throwIfStopped(stop);
            writeFile(file, json);
            return file;
        },
        [this](const QString& saved) { window().setStatus(tr("Saved %1").arg(saved)); });
}

void FilesController::saveScript(const QString& file) {
    if (file.isEmpty()) {
        return;
    }
    savingScript_.start(
        {},
        [file, script = script_.script()](const std::stop_token& /*stop*/) {
            writeFile(file, script->text);
            return QFileInfo(file);
        },
        [this, text = script_.script()->text](const QFileInfo& saved) {
            savedText_ = text;
            scriptFile_ = saved.absoluteFilePath();
            script_.rename(saved.fileName().toStdString(), saved.filesystemAbsolutePath());
            window().setStatus(tr("Saved %1").arg(scriptFile_));
        });
}

}  // namespace planstep::desktop
