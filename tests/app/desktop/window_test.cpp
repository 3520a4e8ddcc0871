#include <QMessageBox>
#include <QPushButton>
#include <QTest>

#include "app/services/planning/saved_trace.h"
#include "tests/ui/support/window_driver.h"
#include "ui/widgets/shell/style.h"

using namespace planstep;
using namespace planstep::testing;

namespace {

const QStringList walkthroughRows{"2|22|22|2|2|2", "2|2|2|2|2|2"};
const QString transferRule = "JoinConditionEqualityTransferRule";

QStringList titlesIn(const ui::PlanPicture& picture) {
    QStringList titles;
    for (const ui::Card& card : picture.cards) {
        titles += card.title.join(u' ');
    }
    return titles;
}

}  // namespace

class WindowTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> user_;

    void run() { user_->press(Qt::Key_Return, Qt::ControlModifier); }
    QString button(const char* name) { return user_->find<QToolButton>(name).text(); }

private Q_SLOTS:
    void initTestCase() { useDefaultSettings(); }
    void init() {
        user_ = std::make_unique<WindowDriver>();
        user_->openWalkthrough();
    }
    void cleanup() { user_.reset(); }

    void startsAtTheWalkthroughsFirstFiring() {
        QCOMPARE(user_->text("stepTitle"), transferRule);
        QCOMPARE(user_->selectedStep(), transferRule);
        QVERIFY(user_->find<ui::CodeEditor>("editor").script().starts_with("SELECT * FROM t1 JOIN t2"));
        QCOMPARE(conjunctsOf(user_->picture("before")),
                 QStringList({"- t1.id $0 = t2.id $3", "t1.id $0 = t2.score $5", "- t1.id $0 = t2.tid $4"}));
        QCOMPARE(conjunctsOf(user_->picture("after")),
                 QStringList({"+ t2.score $5 = t2.id $3", "+ t2.score $5 = t2.tid $4", "t1.id $0 = t2.score $5"}));
        QCOMPARE(user_->markedSql(), QStringList({"t1.id = t2.id", "t1.id = t2.score", "t1.id = t2.tid"}));
        QCOMPARE(button("statistics"), "Statistics: none ▾");
        QCOMPARE(user_->sortedResults(), walkthroughRows);
        QVERIFY(user_->lines("tables").contains("t2 | 4 rows"));
        QCOMPARE(user_->window().size(), QSize(1366, 738));
    }

    void variablesFillInStageByStage() {
        user_->press(Qt::Key_F11);
        QCOMPARE(user_->selectedStep(), "matches");
        QVERIFY(!user_->lines("variables").contains("optimizableFilters | 3"));
        user_->press(Qt::Key_F10);
        QCOMPARE(user_->selectedStep(), "partitionJoinFilters");
        QVERIFY(user_->lines("variables").contains("optimizableFilters | 3"));
        user_->clickRow("steps", "newEquiJoinFilters");
        QVERIFY(user_->lines("variables").contains("rightRefs | $5, $3, $4"));
        user_->press(Qt::Key_F10, Qt::ShiftModifier);
        QVERIFY(user_->lines("variables").contains(" { $0, $5, $3, $4 }"));
        QVERIFY(user_->lines("variables").filter("rightRefs").isEmpty());
        user_->press(Qt::Key_F11, Qt::ShiftModifier);
        QCOMPARE(user_->selectedStep(), transferRule);
    }

    void stepsByKeysSliderAndFilter() {
        user_->press(Qt::Key_F10);
        QVERIFY(user_->text("stepCounter").startsWith("Step 2 of"));
        user_->press(Qt::Key_End, Qt::AltModifier);
        QCOMPARE(user_->text("stepTitle"), "The final plan");
        user_->press(Qt::Key_Home, Qt::AltModifier);
        QCOMPARE(user_->text("stepTitle"), "The plan as written");
        user_->find<QSlider>("stepSlider").setFocus();
        user_->press(Qt::Key_Right);
        QCOMPARE(user_->text("stepTitle"), transferRule);

        user_->press(Qt::Key_L, Qt::ControlModifier);
        QTest::keyClicks(QApplication::focusWidget(), "BatchExecSortMerge");
        user_->press(Qt::Key_F10);
        QCOMPARE(user_->text("stepTitle"), "BatchPhysicalSortMergeJoinRule");
        QCOMPARE(user_->text("stepRemark"), "formerly BatchExecSortMergeJoinRule");
    }

    void aLongTraceCanBeSteppedBeforeItIsListed() {
        desktop::DebugState& state = user_->services().state;
        trace::Trace trace = *state.trace();
        trace.steps.insert(trace.steps.begin(), 2000, trace::Step(trace.steps.back()));
        state.setPlanning(std::make_shared<const Planning>(reopened(std::move(trace))), {2000});
        QVERIFY(user_->lines("steps").isEmpty());
        user_->press(Qt::Key_F10);
        QCOMPARE(user_->selectedStep(), transferRule);
        QVERIFY(user_->lines("steps").size() > 2000);
    }

    void aColumnOrGroupIsMarkedInBothTrees() {
        auto& groups = user_->find<ui::GroupsView>("groups");
        user_->click(*groups.widget(), groups.picture().frames[0].pills[1].box.center().toPoint());
        for (const char* tree : {"before", "after"}) {
            QCOMPARE(user_->find<ui::PlanView>(tree).highlights().columns, QStringList{"t2.score"});
        }
        user_->clickRow("variables", "{ $0");
        QCOMPARE(user_->find<ui::PlanView>("after").highlights().columns,
                 QStringList({"t1.id", "t2.score", "t2.id", "t2.tid"}));
    }

    void showsThePlansAsADiffAndZooms() {
        user_->press(Qt::Key_Equal, Qt::ControlModifier);
        const qreal zoom = user_->find<ui::PlanView>("before").zoom();
        user_->press(Qt::Key_T, Qt::ControlModifier);
        const QStringList lines = user_->find<QPlainTextEdit>("planText").toPlainText().split(u'\n');
        QVERIFY(lines.filter("AND(=($0, $3), =($0, $5), =($0, $4))").front().startsWith("- "));
        QVERIFY(lines.filter("AND(=($5, $3), =($5, $4), =($0, $5))").front().startsWith("+ "));
        QCOMPARE(user_->find<ui::PlanView>("after").zoom(), zoom);
        user_->press(Qt::Key_0, Qt::ControlModifier);
        QVERIFY(user_->find<ui::PlanView>("after").zoom() < zoom);
    }

    void runsTheFinalPlanEveryStepAndASubtree() {
        for (; user_->text("stepCounter") != "End"; user_->press(Qt::Key_F10)) {
            user_->press(Qt::Key_Return, Qt::ControlModifier | Qt::ShiftModifier);
            QCOMPARE(user_->sortedResults(), walkthroughRows);
        }
        run();
        QVERIFY(user_->text("resultsCaption").startsWith("final plan: 2 rows"));
        QCOMPARE(user_->picture("after").cards.front().entries.back().kind, ui::CardEntry::Kind::Warning);
        user_->clickCard("after", "Calc");
        QCOMPARE(user_->lines("node").front(), "In the run | 1 row");
        user_->press(Qt::Key_Return, Qt::AltModifier);
        QCOMPARE(user_->sortedResults(), QStringList{"2|2|2"});
    }

    void pickingALoserShowsItsTree() {
        user_->press(Qt::Key_2, Qt::AltModifier);
        QCOMPARE(user_->text("verdict"), "decided by cpu");
        QVERIFY(!user_->cells("alternatives").filter("BatchPhysicalSingleRowJoinRule|declined: ").isEmpty());
        auto& table = user_->find<QTableView>("alternatives");
        user_->click(*table.viewport(), table.visualRect(table.model()->index(1, 0)).center());
        QVERIFY(titlesIn(user_->picture("after")).contains("Inner sort-merge join"));
    }

    void theSwitchesChangeThePlanAndFollowTheScript() {
        user_->press(Qt::Key_End, Qt::AltModifier);
        QVERIFY(titlesIn(user_->picture("after")).contains("Inner hash join"));
        user_->press(Qt::Key_M, Qt::ControlModifier);
        QCOMPARE(button("statistics"), "Statistics: measured ▾");
        QVERIFY(titlesIn(user_->picture("after")).contains("Inner nested-loop join"));

        user_->type(QString("SET 'execution.runtime-mode' = 'streaming';\nSET 'planstep.stats.t1.rows' = '9';\n") +
                    walkthroughQuery);
        user_->press(Qt::Key_F5);
        QCOMPARE(button("mode"), "Streaming ▾");
        QCOMPARE(button("statistics"), "Statistics: mixed ▾");
        QVERIFY(user_->lines("steps").filter(transferRule).isEmpty());
        user_->press(Qt::Key_B, Qt::ControlModifier);
        QCOMPARE(button("mode"), "Batch ▾");
        QVERIFY(user_->find<ui::CodeEditor>("editor").script().starts_with("SET 'execution.runtime-mode' = 'batch';"));
    }

    void ownFilesReplaceTheSamples() {
        user_->drop(
            {user_->write("t1.csv", "k,<b>name\n1,one\n2,two\n"), user_->write("t2.csv", "k,price\n2,20\n3,30\n")});
        QCOMPARE(user_->sortedResults(), QStringList({"1|one", "2|two"}));
        user_->type("SELECT `<b>name`, price FROM t1 JOIN t2 ON t1.k = t2.k");
        run();
        QCOMPARE(user_->sortedResults(), QStringList{"two|20"});
        QCOMPARE(button("statistics"), "Statistics: measured ▾");
        for (const QLabel* label : user_->window().findChildren<QLabel*>()) {
            QCOMPARE(label->textFormat(), Qt::PlainText);
        }
    }

    void aScriptOfDeclarationsServesTheNext() {
        user_->drop({user_->write("schema.sql", "CREATE VIEW v AS SELECT 7 AS n;")});
        user_->drop({user_->write("query.sql", "SELECT n FROM v;\r\nSELECT n + 1 FROM v;\r\n")});
        QCOMPARE(button("queryChoice"), "Query 1 of 2 ▾");
        user_->find<QToolButton>("queryChoice").menu()->actions().back()->trigger();
        user_->settle();
        run();
        QCOMPARE(user_->sortedResults(), QStringList{"8"});
    }

    void aFileThatFailsToOpenChangesNothing() {
        user_->drop({user_->write("damaged.trace.json", "{")});
        QVERIFY(user_->messages().contains("damaged.trace.json"));
        run();
        QCOMPARE(user_->sortedResults(), walkthroughRows);
    }

    void underlinesAnError() {
        user_->type("-- 得分 😀\nSELECT scor FROM t1");
        user_->press(Qt::Key_F5);
        QCOMPARE(user_->markedSql(), QStringList{"scor"});
        QVERIFY(user_->find<QLabel>("editorError").isVisible());
        QVERIFY(user_->text("editorError").contains("'score'"));
        QVERIFY(user_->messages().startsWith("Error\nwalkthrough.sql, line 2, column 8"));
        user_->type("SELECT score FROM t1");
        user_->press(Qt::Key_F5);
        QVERIFY(!user_->find<QLabel>("editorError").isVisible());
        QVERIFY(user_->window().docks().currentBeside(user_->panel("messages")) == &user_->panel("results"));
    }

    void aFailedPlanningKeepsItsSteps() {
        user_->type(QString("SET 'table.exec.disabled-operators' = 'HashJoin,SortMergeJoin,NestedLoopJoin';") +
                    walkthroughQuery);
        run();
        QCOMPARE(user_->text("stepTitle"), "Planning failed");
        QVERIFY(user_->lines("steps").contains(" BatchPhysicalHashJoinRule | declined"));
    }

    void aNoticeOffersItsRemedy() {
        user_->type("CREATE TABLE k (id INT) WITH ('connector' = 'kafka');\nSELECT * FROM k;");
        user_->press(Qt::Key_F5);
        user_->press(Qt::Key_5, Qt::AltModifier);
        auto* apply = user_->find<ui::MessagesView>("messages").widget()->findChild<QPushButton*>();
        QVERIFY(apply != nullptr);
        user_->click(*apply);
        QCOMPARE(button("mode"), "Streaming ▾");
    }

    void asksBeforeClosingWithAnEditedScript() {
        const auto answer = [this](QMessageBox::StandardButton button) {
            QVERIFY(!user_->window().close());
            user_->click(*user_->find<QMessageBox>("unsavedWork").button(button));
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        };
        user_->type("SELECT 1");
        answer(QMessageBox::Cancel);
        QVERIFY(user_->window().isVisible());
        answer(QMessageBox::Discard);
        QVERIFY(!user_->window().isVisible());
    }

    void reportsAnIgnoredHint() {
        user_->type("SELECT /*+ BROADCAST(t1) */ * FROM t1 LEFT JOIN t2 ON t1.id = t2.id");
        user_->press(Qt::Key_F5);
        QCOMPARE(user_->panel("messages").heading(), "Messages (1)");
        QVERIFY(user_->messages().contains("BROADCAST"));
    }

    void aReopenedTraceShowsEverything() {
        const auto shown = [this] {
            return user_->lines("steps") + user_->lines("variables") + conjunctsOf(user_->picture("after")) +
                   user_->markedSql() + user_->cells("alternatives") +
                   QStringList{user_->text("sentence"), button("statistics")};
        };
        const QStringList live = shown();
        const QString file = user_->write("saved.json", "");
        user_->desktop().files.saveTrace(file);
        user_->settle();
        user_->press(Qt::Key_N, Qt::ControlModifier);
        QCOMPARE(user_->lines("tables"), QStringList());
        user_->drop({file});
        QCOMPARE(shown(), live);
        QVERIFY(user_->lines("tables").contains(" score | INT"));
        user_->find<QAction>("runStep").trigger();
        user_->settle();
        QVERIFY2(user_->messages().contains("are not at hand"), qPrintable(user_->messages()));

        user_->drop({desktop::samplePath("walkthrough/t1.csv"), desktop::samplePath("walkthrough/t2.csv")});
        run();
        QCOMPARE(user_->sortedResults(), walkthroughRows);
    }

    void stopEndsALongRun() {
        QByteArray numbers = "n\n";
        for (int n = 0; n < 5000; ++n) {
            numbers += QByteArray::number(n) + '\n';
        }
        user_->drop({user_->write("a.csv", numbers)});
        user_->type("SELECT COUNT(*) FROM a, a b, a c WHERE a.n + b.n + c.n < 0");
        user_->find<QAction>("run").trigger();
        QTRY_COMPARE_WITH_TIMEOUT(user_->text("activity"), "Running…", 60'000);
        user_->press(Qt::Key_Period, Qt::ControlModifier);
        QCOMPARE(user_->text("activity"), "");
        QCOMPARE(user_->sortedResults(), QStringList());
    }

    void switchesTheme() {
        const auto background = [this] { return user_->find<QWidget>("after").grab().toImage().pixelColor(1, 1); };
        user_->find<QAction>("dark").trigger();
        QCOMPARE(background(), ui::Theme::dark().surface);
        user_->find<QAction>("system").trigger();
        QCOMPARE(background(), ui::Theme::light().surface);
        QCOMPARE(user_->markedSql().size(), 3);
    }
};

QTEST_MAIN(WindowTest)
#include "window_test.moc"
