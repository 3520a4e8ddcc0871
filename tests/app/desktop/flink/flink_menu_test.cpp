#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>
#include <QToolButton>

#include "tests/ui/support/window_driver.h"
#include "ui/widgets/inquiries/what_if_panel.h"

using namespace planstep;
using testing::WindowDriver;

namespace {

constexpr const char* refusedScript =
    "SET 'execution.runtime-mode' = 'streaming';\n"
    "CREATE TABLE k (ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH ('connector' = 'kafka', 'password' = 'hunter2');\n"
    "SELECT * FROM k MATCH_RECOGNIZE (ORDER BY ts MEASURES a.ts AS t PATTERN (a) DEFINE a AS TRUE);";

void trigger(WindowDriver& user, const char* command) {
    user.find<QAction>(command).trigger();
    user.settle();
}

void pasteExplain(WindowDriver& user, const QString& text, const char* button) {
    trigger(user, "pasteExplain");
    user.find<QPlainTextEdit>("explainText").setPlainText(text);
    user.find<QPushButton>(button).click();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    user.settle();
}

}  // namespace

class FlinkMenuTest : public QObject {
    Q_OBJECT

private slots:
    void offersFlinkAndSaysWhatToInstall() {
        qunsetenv("FLINK_HOME");
        WindowDriver user;
        user.type(refusedScript);
        trigger(user, "debug");
        QVERIFY(user.find<QWidget>("askFlinkButton").isVisible() && !user.services().planner.usesFlink());
        user.click(user.find<QWidget>("askFlinkButton"));
        QVERIFY(user.messages().contains("Install Flink") && user.services().planner.usesFlink());
        QVERIFY(!user.find<QWidget>("askFlinkButton").isVisible());
    }

    void showsAndComparesExplainText() {
        WindowDriver user;
        pasteExplain(user, "Calc(select=[a])\n+- TableSourceScan(table=[[c, d, t]], fields=[a, b])", "showExplain");
        QCOMPARE(user.text("traceOrigin"), "Trace from Flink EXPLAIN");
        pasteExplain(user, "TableSourceScan(table=[[c, d, t]], fields=[a])", "compareExplain");
        QVERIFY(user.services().state.isComparing());
    }

    void exportsWithoutSecrets() {
        WindowDriver user;
        user.type(refusedScript);
        QFile exported(user.write("flink.sql", ""));
        user.desktop().flink.exportSql(exported.fileName());
        user.settle();
        QVERIFY(exported.open(QFile::ReadOnly));
        const QByteArray script = exported.readAll();
        QVERIFY(script.contains("MATCH_RECOGNIZE") && script.contains("'password' = '*******'"));
    }

    void asksBeforeItWrites() {
        // Without a Flink, whatever is submitted fails at once, and no cluster is called.
        qunsetenv("FLINK_HOME");
        WindowDriver user;
        QSettings().setValue("flink/address", "some cluster");
        const auto forget = qScopeGuard([] { QSettings().remove("flink/address"); });
        const QString sink = "CREATE TABLE orders (a INT) WITH ('connector' = 'kafka');\n";
        user.type(sink + "INSERT INTO orders VALUES (1);");
        trigger(user, "runOnFlink");
        const QString question = user.find<QMessageBox>("writeQuestion").text();
        QVERIFY(question.contains("orders (kafka)") && question.contains("some cluster"));
        QVERIFY(!user.messages().contains("Install Flink"));
        user.find<QPushButton>("writeOnFlink").click();
        user.settle();
        QVERIFY(user.messages().contains("Install Flink"));
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);

        user.type(sink + "EXPLAIN INSERT INTO orders VALUES (1);");
        trigger(user, "runOnFlink");
        QVERIFY(user.messages().contains("Install Flink"));
    }

    void runsOnlyTheStatementAtTheCursor() {
        if (qEnvironmentVariableIsEmpty("PLANSTEP_TEST_FLINK_1")) {
            QSKIP("Flink is missing; ./dev flink installs it");
        }
        qputenv("FLINK_HOME", qgetenv("PLANSTEP_TEST_FLINK_1"));
        WindowDriver user;
        user.type(
            "CREATE TABLE o (a INT) WITH ('connector' = 'datagen', 'number-of-rows' = '3');\n"
            "TRUNCATE TABLE o;\nSELECT a FROM o;");
        trigger(user, "runOnFlink");
        QVERIFY2(user.messages().contains("was left out"), qPrintable(user.messages()));
        QVERIFY(std::ranges::none_of(user.services().state.reports(), &ui::Report::isError));
    }

    void theWholeDebuggerWorksOnFlink() {
        if (qEnvironmentVariableIsEmpty("PLANSTEP_TEST_FLINK_1")) {
            QSKIP("Flink is missing; ./dev flink installs it");
        }
        qputenv("FLINK_HOME", qgetenv("PLANSTEP_TEST_FLINK_1"));
        WindowDriver user;
        user.openWalkthrough();
        const desktop::DebugState& state = user.services().state;
        const auto isFlinks = [&] { return state.trace() && state.trace()->isFromFlink(); };
        trigger(user, "flinkPlanner");
        QVERIFY(isFlinks());

        trigger(user, "run");
        QVERIFY(isFlinks());
        QCOMPARE(user.sortedResults().size(), 2);
        user.press(Qt::Key_F5);
        QVERIFY(isFlinks());
        trigger(user, "measure");
        QVERIFY(isFlinks() && user.find<QToolButton>("statistics").text().contains("measured"));
        trigger(user, "runStep");
        QCOMPARE(user.sortedResults().size(), 2);

        trigger(user, "verify");
        QVERIFY2(user.text("verifySummary").contains("No difference"), qPrintable(user.text("verifySummary")));
        user.desktop().bench.commands.askWhyNot("BatchPhysicalSortMergeJoinRule");
        user.settle();
        QVERIFY2(user.lines("whyNot").join('\n').contains("Lost on cost"), qPrintable(user.lines("whyNot").join('\n')));

        trigger(user, "whatIf");
        Q_EMIT user.window().findChild<ui::WhatIfPanel*>()->ruleToggled("JoinConditionEqualityTransferRule");
        user.settle();
        QVERIFY(isFlinks());
        QCOMPARE(std::ranges::count(state.trace()->steps, "JoinConditionEqualityTransferRule", &trace::Step::rule), 0);
        QVERIFY(std::ranges::none_of(state.reports(), &ui::Report::isError));

        trigger(user, "builtInPlanner");
        QVERIFY(state.trace() && !isFlinks());
    }

    void recordsARefusedQuery() {
        if (qEnvironmentVariableIsEmpty("PLANSTEP_TEST_FLINK_1")) {
            QSKIP("Flink is missing; ./dev flink installs it");
        }
        qputenv("FLINK_HOME", qgetenv("PLANSTEP_TEST_FLINK_1"));
        WindowDriver user;
        user.type(refusedScript);
        trigger(user, "recordFromFlink");
        QCOMPARE(user.text("traceOrigin"), "Trace from Flink 1.20.1");
        QCOMPARE(user.services().documents.script()->text, refusedScript);
        desktop::DebugState& state = user.services().state;
        for (int step = 0; step <= ui::outcomeOf(*state.trace()); ++step) {
            state.setPosition({step});
            user.settle();
        }
        QVERIFY(std::ranges::none_of(state.reports(), &ui::Report::isError));
    }
};

QTEST_MAIN(FlinkMenuTest)
#include "flink_menu_test.moc"
