#include <QCheckBox>
#include <QPushButton>
#include <QTableWidget>
#include <QTest>
#include <QTreeWidget>

#include "tests/ui/support/window_driver.h"

using namespace planstep;
using namespace planstep::testing;

namespace {

const QString topic =
    "SET 'execution.runtime-mode' = 'streaming';\n"
    "CREATE TABLE t (v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH ('connector' = 'kafka');\n";

}  // namespace

class RowByRowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { useDefaultSettings(); }

    void stepsToARetractionAndALateRowAndBack() {
        WindowDriver user;
        user.type(topic +
                  "SET 'planstep.events.t' = 'v,ts\n5,2025-03-01 10:00:01\n6,2025-03-01 10:00:12\n7,2025-03-01 "
                  "10:00:20\n8,2025-03-01 10:00:03\n';\n"
                  "SELECT MAX(s) AS most FROM (SELECT SUM(v) AS s FROM t GROUP BY TUMBLE(ts, INTERVAL '10' SECOND));");
        user.press(Qt::Key_F10, Qt::ControlModifier);
        QVERIFY(user.text("runSentence").startsWith("Scan t: An event arrives from t."));
        user.find<QCheckBox>("stopAtRetractions").setChecked(true);
        user.find<QCheckBox>("stopAtLateRows").setChecked(true);

        user.press(Qt::Key_F5);
        const QString retraction = user.text("runPlace");
        QVERIFY(retraction.startsWith("Event 3 "));
        QCOMPARE(user.treeCells("runChangelog"), QStringList({"+I|5", "-U|5", "+U|6"}));
        QCOMPARE(user.treeCells("runState0"), QStringList({"5", "6"}));

        user.press(Qt::Key_F5);
        QVERIFY(user.text("runSentence").contains("10:00:03 is behind the watermark 2025-03-01 10:00:20"));
        QVERIFY(user.text("runTableName").contains("1 late row dropped"));

        user.press(Qt::Key_F5, Qt::ShiftModifier);
        QCOMPARE(user.text("runPlace"), retraction);
        QVERIFY(!user.text("runTableName").contains("late"));
        auto& table = user.find<QTreeWidget>("runTable");
        user.click(*table.viewport(), table.visualItemRect(table.topLevelItem(0)).center());
        QCOMPARE(user.treeCells("runEvents").size(), 2);

        user.press(Qt::Key_F10, Qt::ShiftModifier);
        QCOMPARE(user.treeCells("runTable"), QStringList{"5"});
    }

    void typedEventsGoIntoTheScript() {
        WindowDriver user;
        user.type(topic + "SELECT v + 1 FROM t;");
        user.find<QAction>("events").trigger();
        user.settle();
        auto& grid = user.find<QTableWidget>("eventGrid");
        grid.setItem(0, 1, new QTableWidgetItem("it's 4"));
        user.find<QPushButton>("eventsOk").click();
        QVERIFY(user.text("eventsRemark").contains("'it's 4' in the column v"));
        grid.item(0, 1)->setText("4");
        user.find<QPushButton>("eventsOk").click();
        user.settle();
        user.find<QAction>("run").trigger();
        user.settle();
        QCOMPARE(user.sortedResults(), QStringList{"5"});
    }
};

QTEST_MAIN(RowByRowTest)
#include "row_by_row_test.moc"
