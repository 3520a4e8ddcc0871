#include "app/desktop/script_controller.h"

#include <QAbstractTextDocumentLayout>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <algorithm>

#include "ui/render/text.h"
#include "ui/widgets/style.h"

namespace planstep::desktop {
namespace {

using Mark = ui::SqlEditor::Mark;

constexpr int fewestLinesShown = 3;
/// So 5 lines on a laptop and 7 on a large screen: the plans need the room more.
constexpr int windowHeightPerLine = 140;

/// The same step in a trace that differs only by its declined attempts. For one of those, the step before it.
int sameStep(const trace::Trace& old, int step, const trace::Trace& fresh) {
    const auto counts = [](const trace::Step& each) { return each.kind != trace::StepKind::Declined; };
    if (step == ui::outcomeOf(old)) {
        return ui::outcomeOf(fresh);
    }
    int same = 0;
    for (auto left = std::count_if(old.steps.begin(), old.steps.begin() + step, counts);
         left > 0 && same < std::ssize(fresh.steps); ++same) {
        left -= counts(fresh.steps[same]) ? 1 : 0;
    }
    return same;
}

}  // namespace

ScriptController::ScriptController(Workbench& bench)
    : Controller(bench),
      editor_(new ui::SqlEditor),
      panel_(new ui::Panel(tr("SQL script"), editor_)),
      staleNote_(new ui::Caption("muted")),
      queryChoice_(ui::withLook(new ui::ChoiceButton, "flat")),
      error_(ui::paragraphLabel("error")),
      job_(workers(), reporter()) {
    queryChoice_->setObjectName("queryChoice");
    error_->setObjectName("editorError");
    panel_->header().addWidget(staleNote_);
    panel_->header().addWidget(queryChoice_);
    panel_->body().addWidget(error_);
    queryChoice_->hide();
    error_->hide();
    window().addPanel(Column::Middle, panel_, 0);
    editor_->setFocus();

    QAction* start = window().addCommand(
        Menu::Debug, {"debug", tr("&Debug the Query from the Start"), {Qt::CTRL | Qt::Key_F5}, tr("Debug")},
        [this] { debug(); });
    ui::withLook(window().addButton(Tools::Launch, start), "primary");
    window().addCommand(Menu::Debug, {"nextQuery", tr("&Next Query"), {Qt::ALT | Qt::Key_PageDown}},
                        [this] { chooseQuery(state().planning()->chosen + 1); });
    window().addCommand(Menu::Debug, {"previousQuery", tr("&Previous Query"), {Qt::ALT | Qt::Key_PageUp}},
                        [this] { chooseQuery(state().planning()->chosen - 1); });
    window().addCommand(Menu::View, {"editScript", tr("Go to the &Editor"), {Qt::CTRL | Qt::Key_E}},
                        [this] { editor_->setFocus(); });

    connect(editor_, &ui::SqlEditor::edited, this, &ScriptController::noteEdit);
    connect(editor_->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &ScriptController::makeRoom, Qt::QueuedConnection);
    connect(queryChoice_, &ui::ChoiceButton::chosen, this, &ScriptController::chooseQuery);
    connect(&state(), &DebugState::sqlMarked, this, &ScriptController::markSql);
    connect(&state(), &DebugState::failureReported, this, &ScriptController::markFailure);
}

void ScriptController::setSetup(Setup setup) {
    setup.showsDeclines = setup_.showsDeclines;
    setup_ = std::move(setup);
}

void ScriptController::setShowsDeclines(bool showsDeclines) {
    if (std::exchange(setup_.showsDeclines, showsDeclines) != showsDeclines) {
        Q_EMIT showsDeclinesChanged(showsDeclines);
        if (state().planning()->query) {
            plan(isPlanCurrent() ? Landing::SameStep : Landing::FirstStep);
        }
    }
}

SourcePtr ScriptController::script() const {
    return std::make_shared<const Source>(Source{name_, editor_->script(), folder_});
}

void ScriptController::setScript(const Source& script) {
    rename(script.name, script.folder);
    editor_->replaceScript(ui::qs(script.text));
    ui::MainWindow::setPanelHeight(panel_, wantedHeight());
}

int ScriptController::wantedHeight() const {
    const int most = std::max(fewestLinesShown, window().height() / windowHeightPerLine);
    const int lines = std::clamp(editor_->document()->lineCount(), fewestLinesShown, most);
    const int errorHeight = error_->isHidden() ? 0 : error_->heightForWidth(panel_->width());
    return panel_->header().sizeHint().height() + editor_->heightForLines(lines) + errorHeight + 6;
}

/// The panel grows with what is typed. A height that the user chose stays until then.
void ScriptController::makeRoom() {
    const int wanted = wantedHeight();
    if (std::exchange(lastWantedHeight_, wanted) < wanted && panel_->height() < wanted) {
        ui::MainWindow::setPanelHeight(panel_, wanted);
    }
}

void ScriptController::rename(const std::string& name, const std::filesystem::path& folder) {
    name_ = name;
    folder_ = folder;
    const QString fileName = ui::qs(std::filesystem::path(name).filename().string());
    panel_->setHeading(fileName);
    window().setWindowTitle(fileName);
}

void ScriptController::plan(Landing landing, std::function<void()> then) {
    job_.start(
        tr("Planning…"),
        [setup = setup_, script = script(), cursor = editor_->cursorOffset()](const std::stop_token& stop) {
            return planScript(setup, script, cursor, stop);
        },
        [this, landing, then = std::move(then), revision = editor_->revision()](Planning planning) {
            plannedRevision_ = revision;
            show(std::move(planning), landing);
            if (then && state().trace() && state().trace()->finalPlan) {
                then();
            }
        });
}

void ScriptController::debug() {
    state().clearReports();
    plan(Landing::FirstStep, [this] { Q_EMIT debuggingStarted(); });
}

bool ScriptController::isPlanCurrent() const {
    const Planning& planning = *state().planning();
    return planning.trace && !isEditedSincePlanning() &&
           (planning.isReopened() || planning.queryAt(editor_->cursorOffset()) == planning.chosen);
}

void ScriptController::showReopened(Planning planning) {
    job_.cancel();
    setScript(*planning.script);
    plannedRevision_ = editor_->revision();
    show(std::move(planning), Landing::FirstStep);
}

void ScriptController::show(Planning planning, Landing landing) {
    ui::Position position;
    if (const auto& trace = planning.trace) {
        position.step = landing == Landing::Outcome || !trace->finalPlan ? ui::outcomeOf(*trace) : 1;
        if (landing == Landing::SameStep && state().trace()) {
            position.step = sameStep(*state().trace(), state().position().step, *trace);
        }
    }
    error_->hide();
    editor_->setMarks({}, {});
    state().setPlanning(std::make_shared<const Planning>(std::move(planning)), position);
    listQueries();
    noteEdit();
    // A script that was just opened shows its query, and not the declarations before it.
    const Planning& shown = *state().planning();
    if (editor_->textCursor().atStart() && shown.chosen >= 0 && error_->isHidden() && !isEditedSincePlanning()) {
        editor_->moveCursorTo(shown.script->text, shown.queries[shown.chosen].begin);
    }
}

void ScriptController::planAgain() {
    const bool isAtOutcome = state().trace() && state().position().step == ui::outcomeOf(*state().trace());
    state().clearReports();
    plan(isAtOutcome ? Landing::Outcome : Landing::FirstStep);
}

void ScriptController::setSwitch(std::string_view key, const std::string& value) {
    setup_.switches[std::string(key)] = value;
    const QRegularExpression statement(
        QString(R"(\bSET\s+'?%1'?\s*=\s*\K('[^']*'|\w+))").arg(QRegularExpression::escape(ui::qs(key))),
        QRegularExpression::CaseInsensitiveOption);
    QTextDocument* document = editor_->document();
    for (QTextCursor found = document->find(statement); !found.isNull(); found = document->find(statement, found)) {
        found.insertText(u'\'' + ui::qs(value) + u'\'');
    }
    planAgain();
}

void ScriptController::addStatement(const QString& statement) {
    const Planning& planning = *state().planning();
    const bool knowsQuery = planning.chosen >= 0 && !isEditedSincePlanning();
    editor_->moveCursorTo(planning.script->text, knowsQuery ? planning.queries[planning.chosen].begin : 0);
    QTextCursor cursor = editor_->textCursor();
    // The query may be the tail of an EXPLAIN or an INSERT, so write after the statement before it.
    const QTextCursor previousEnd =
        editor_->document()->find(QRegularExpression(R"(;\s*(--.*)?$)"), cursor, QTextDocument::FindBackward);
    cursor.setPosition(previousEnd.isNull() ? 0 : previousEnd.block().next().position());
    cursor.insertText(statement + (statement.endsWith(u';') ? "\n" : ";\n"));
    planAgain();
}

void ScriptController::rewrite(const std::string& text, std::size_t cursor) {
    editor_->replaceScript(ui::qs(text));
    editor_->moveCursorTo(text, cursor);
    // What was written stands just above the query.
    editor_->verticalScrollBar()->triggerAction(QScrollBar::SliderSingleStepSub);
    planAgain();
}

void ScriptController::listQueries() {
    const Planning& planning = *state().planning();
    QStringList titles;
    for (const SourceSpan& query : planning.queries) {
        titles += tr("%1:  %2").arg(QString::number(titles.size() + 1),
                                    ui::shortened(ui::qs(query.text().substr(0, 400)).simplified(), 80));
    }
    queryChoice_->setChoices(titles);
    queryChoice_->setCurrent(planning.chosen);
    queryChoice_->setLabel(planning.chosen < 0 ? tr("Choose a query")
                                               : tr("Query %1 of %2").arg(planning.chosen + 1).arg(titles.size()));
    queryChoice_->setVisible(titles.size() > (planning.chosen < 0 ? 0 : 1));
}

void ScriptController::chooseQuery(int index) {
    const Planning& planning = *state().planning();
    if (index >= 0 && index < std::ssize(planning.queries) && !planning.isReopened()) {
        editor_->moveCursorTo(planning.script->text, planning.queries[index].begin);
        planAgain();
    }
}

void ScriptController::markSql(const std::vector<ui::SqlMark>& marks) {
    if (isEditedSincePlanning() || !error_->isHidden()) {
        return;
    }
    const Source& script = *state().planning()->script;
    std::vector<Mark> inEditor;
    for (const auto& [place, isStrong] : marks) {
        if (state().trace()->scripts[place.script].text == script.text) {
            inEditor.push_back({place.begin, place.end, isStrong ? Mark::Kind::Strong : Mark::Kind::Weak});
        }
    }
    editor_->setMarks(script.text, inEditor);
}

void ScriptController::markFailure(const Failure& failure) {
    const SourceSpan& span = failure.span;
    if (span && span.source == state().planning()->script && !isEditedSincePlanning()) {
        error_->setText(ui::shortened(ui::onOneLine(failure.message), 240));
        error_->show();
        makeRoom();
        panel_->layout()->activate();
        editor_->setMarks(span.source->text, {{span.begin, span.end, Mark::Kind::Error}});
    }
}

void ScriptController::noteEdit() {
    const bool isStale = isEditedSincePlanning() && state().trace();
    staleNote_->setText(isStale ? tr("edited; F5 plans it again") : QString());
    if (isEditedSincePlanning() && error_->isHidden()) {
        editor_->setMarks({}, {});
    }
}

}  // namespace planstep::desktop
