#include <QClipboard>
#include <QFileDialog>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QSpinBox>
#include <QTest>
#include <latch>

#include "tests/ui/support/window_driver.h"

using namespace planstep;
using namespace planstep::testing;

namespace {

ColumnTablePtr repeated(const Value& value, TypeId id, std::size_t rows) {
    const DataType type = DataType::of(id);
    return std::make_shared<const ColumnTable>(Fields{{"c", type}},
                                               std::vector<Chunk>{{{Column::constant(value, type, rows)}, rows}});
}

QString contentOf(const QString& path) {
    QFile file(path);
    return file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

}  // namespace

class ResultsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> user_;

    ui::ResultsView& grid() { return user_->find<ui::ResultsView>("results"); }
    void show(const ColumnTablePtr& rows) { user_->services().results.show(rows, {}); }
    QString copied(Qt::KeyboardModifiers held = {}) {
        QGuiApplication::clipboard()->clear();
        user_->press(Qt::Key_C, Qt::ControlModifier | held);
        return QGuiApplication::clipboard()->text();
    }
    void clickCell(int row, int column, Qt::KeyboardModifiers held = {}) {
        grid().setFocus();
        QTest::mouseClick(grid().viewport(), Qt::LeftButton, held,
                          grid().visualRect(grid().model()->index(row, column)).center());
    }
    void run(const QString& query) {
        user_->type(query);
        user_->press(Qt::Key_Return, Qt::ControlModifier);
    }
    QWidget& header() { return *grid().horizontalHeader()->viewport(); }
    void clickHeader(int column) { user_->click(header(), {grid().columnViewportPosition(column) + 20, 8}); }
    QString title(int column) { return grid().model()->headerData(column, Qt::Horizontal).toString(); }

private Q_SLOTS:
    void initTestCase() { useDefaultSettings(); }
    void init() {
        user_ = std::make_unique<WindowDriver>();
        user_->type("SELECT * FROM (VALUES (10, CAST('=A1' AS STRING)), (9, ''), (NULL, 'a\nb'), (9, NULL)) t(n, s)");
        user_->press(Qt::Key_Return, Qt::ControlModifier);
    }
    void cleanup() { user_.reset(); }

    void aHeaderSortsUpDownAndBack() {
        const QStringList asGiven{"10|=A1", "9|", "NULL|a↵b", "9|NULL"};
        QCOMPARE(user_->cells("results"), asGiven);
        clickHeader(0);
        QCOMPARE(user_->cells("results"), QStringList({"NULL|a↵b", "9|", "9|NULL", "10|=A1"}));
        QCOMPARE(title(0), "n ▲");
        clickHeader(0);
        QCOMPARE(user_->cells("results"), QStringList({"10|=A1", "9|", "9|NULL", "NULL|a↵b"}));
        QCOMPARE(title(0), "n ▼");
        clickHeader(0);
        QCOMPARE(user_->cells("results"), asGiven);

        clickCell(0, 1);
        user_->press(Qt::Key_Down, Qt::AltModifier);
        user_->press(Qt::Key_Down, Qt::AltModifier);
        QCOMPARE(title(0) + title(1), "ns ▼");
        user_->press(Qt::Key_Return, Qt::ControlModifier);
        QCOMPARE(user_->cells("results"), asGiven);
    }

    void aReorderedRunListsItsPlan() {
        user_->type(
            "CREATE TABLE many AS SELECT i FROM RANGE(3000) AS r(i);\n"
            "SELECT COUNT(*) FROM many a, many b, many c WHERE a.i = c.i AND b.i = c.i + 1");
        user_->press(Qt::Key_Return, Qt::ControlModifier);
        QCOMPARE(user_->cells("results"), QStringList{"2999"});
        QVERIFY(user_->messages().contains("cross join"));
        const auto* listing = user_->find<QScrollArea>("messages").widget()->findChild<QPlainTextEdit*>();
        QVERIFY(listing != nullptr && listing->toPlainText().count("HashJoin") == 2);
    }

    void copiesTheSelectionAsShown() {
        clickCell(0, 1);
        QCOMPARE(copied(), "'=A1");
        clickHeader(0);
        clickCell(0, 0);
        clickCell(1, 1, Qt::ShiftModifier);
        QCOMPARE(copied(), "\t\"a\nb\"\n9\t\"\"\n");
        clickCell(3, 0);
        clickCell(1, 0, Qt::ControlModifier);
        QCOMPARE(copied(Qt::ShiftModifier), "n\n9\n10\n");
        user_->click(*grid().verticalHeader()->viewport(), {5, grid().rowViewportPosition(3) + 10});
        QCOMPARE(copied(), "10\t'=A1\n");
    }

    void tooMuchForTheClipboardIsRefused() {
        show(repeated(Value::ofString(std::string(1'000'000, 'x')), TypeId::Varchar, 5'000'000));
        clickCell(0, 0);
        user_->press(Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(grid().selectedCells().rowCount(), 5'000'000);
        QCOMPARE(copied(), "");
        QVERIFY(user_->messages().contains("more than the 64 MB"));
    }

    void enterShowsTheWholeValue() {
        const QString text = "<b>first</b>\n" + QString("word ").repeated(12'000) + "last";
        show(repeated(Value::ofString(text.toStdString()), TypeId::Varchar, 1));
        QVERIFY(user_->cells("results").front().endsWith("…"));
        clickCell(0, 0);
        user_->press(Qt::Key_Return);
        const auto& box = user_->find<QPlainTextEdit>("valueText");
        const QString firstPart = box.toPlainText();
        QTest::keyClick(&user_->find<QSpinBox>("valuePart"), Qt::Key_Up);
        QCOMPARE(firstPart + box.toPlainText(), text);
        user_->click(user_->find<QWidget>("copyValue"));
        QCOMPARE(QGuiApplication::clipboard()->text(), text);
    }

    void exportsInTheOrderShownWithoutRunningAgain() {
        clickHeader(0);
        user_->type("not SQL at all");
        const QString file = QFileInfo(user_->write("other", "")).dir().filePath("out.md");
        user_->press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        auto& name = user_->find<QLineEdit>("fileNameEdit");
        name.setText(file);
        QTest::keyClick(&name, Qt::Key_Return);
        user_->settle();
        QCOMPARE(contentOf(file),
                 "| n | s |\n| --: | --- |\n| *NULL* | a<br>b |\n| 9 |  |\n| 9 | *NULL* |\n| 10 | =A1 |\n");

        user_->desktop().resultsExport.exportTo(file + "/a.csv", RowFormat::Csv);
        user_->settle();
        QVERIFY(user_->messages().contains("a.csv': Not a directory"));
    }

    void aDroppedFractionIsSaidAndCanBeCast() {
        user_->drop({user_->write("reviews.csv", "stars\n4\n5\n")});
        user_->type("SELECT AVG(stars) FROM reviews");
        user_->press(Qt::Key_Return, Qt::ControlModifier);
        QCOMPARE(user_->sortedResults(), QStringList("4"));
        QVERIFY(user_->text("wholeDivision").startsWith("AVG(stars) drops the fraction"));

        user_->click(user_->find<QToolButton>("wholeDivisionButton"));
        QCOMPARE(user_->services().documents.script()->text, "SELECT AVG(CAST(stars AS DOUBLE)) FROM reviews");
        QCOMPARE(user_->sortedResults(), QStringList("4.5"));
        QVERIFY(!user_->find<QLabel>("wholeDivision").isVisible());
    }

    void stopLeavesTheOldFileAndTheOldOrder() {
        show(repeated(Value::ofInteger(1), TypeId::Int, 5'000'000));
        const QString file = user_->write("out.csv", "old");
        user_->desktop().resultsExport.exportTo(file, RowFormat::Csv);
        QCOMPARE(user_->text("activity"), "Exporting out.csv…");
        QVERIFY(!user_->find<QAction>("exportResults").isEnabled());
        user_->press(Qt::Key_Period, Qt::ControlModifier);
        QCOMPARE(contentOf(file), "old");
        QCOMPARE(QFileInfo(file).dir().entryList(QDir::Files | QDir::Hidden), QStringList("out.csv"));

        QTest::mouseClick(&header(), Qt::LeftButton, {}, {20, 8});
        QCOMPARE(user_->text("activity"), "Sorting…");
        user_->press(Qt::Key_Period, Qt::ControlModifier);
        QCOMPARE(title(0), "c");
    }

    void longWorkShowsHowFarItIs() {
        std::latch isSeen(1);
        desktop::Job job(user_->services().workers, [](const desktop::Failure&) {});
        const auto load = [&](const JobToken& stop) {
            ProgressMeter meter(stop, Progress::Stage::Loading, "big.csv", 200);
            meter.advance(50);
            isSeen.wait();
            return 0;
        };
        job.start("Planning…", load, [](int /*result*/) {});
        const auto& bar = user_->find<QProgressBar>("progress");
        const bool showsAQuarter = QTest::qWaitFor(
            [&] { return bar.isVisible() && bar.value() > 0 && bar.value() * 4 == bar.maximum(); }, 60'000);
        const QString activity = user_->text("activity");
        isSeen.count_down();
        user_->settle();
        QVERIFY(showsAQuarter);
        QCOMPARE(activity, "Loading big.csv…");
        QVERIFY(!bar.isVisible());
    }

    void theFilterKeepsRowsWithEachWordInTheSortedOrder() {
        run("SELECT * FROM (VALUES ('Zoë', 12), ('zoo', 3), ('Al', 12), (CAST(NULL AS STRING), 120))");
        auto& filter = user_->find<QLineEdit>("resultsFilter");
        filter.setFocus();
        user_->typeKeys("ZO");
        QCOMPARE(user_->cells("results"), QStringList({"Zoë|12", "zoo|3"}));
        QCOMPARE(user_->text("resultsFilterNote"), "2 of 4 rows");
        clickHeader(1);
        QCOMPARE(user_->cells("results"), QStringList({"zoo|3", "Zoë|12"}));
        filter.setText("12 null");
        user_->settle();
        QCOMPARE(user_->cells("results"), QStringList{"NULL|120"});
        run("SELECT 1");
        QCOMPARE(user_->cells("results"), QStringList{"1"});
    }

    void aSelectionIsAddedUpExactly() {
        run("SELECT * FROM (VALUES ('a', 9223372036854775807, 0.10), ('b', 1, CAST(NULL AS DECIMAL(3, 2))), ('c', 5, "
            "0.20))");
        clickCell(0, 0);
        clickCell(1, 2, Qt::ShiftModifier);
        user_->settle();
        QVERIFY2(user_->text("resultsTotals").startsWith("Count 5   Sum 9223372036854775808.10 "),
                 qPrintable(user_->text("resultsTotals")));
        clickCell(0, 2);
        clickCell(2, 1, Qt::ControlModifier);
        user_->settle();
        QCOMPARE(user_->text("resultsTotals"), "Count 2   Sum 5.10   Average 2.55");
    }

    void anUnnamedColumnIsHeadedByItsExpression() {
        run("SELECT *, n  +\n 1, 2 AS two, UPPER('a') FROM (VALUES (1)) AS t(n)");
        QCOMPARE(QStringList({title(0), title(1), title(2), title(3)}),
                 QStringList({"n", "n + 1", "two", "UPPER('a')"}));
        clickCell(0, 1);
        QCOMPARE(copied(Qt::ShiftModifier), "EXPR$1\n2\n");
        run("SELECT *, 2 FROM (SELECT 1)");
        QVERIFY(title(0).startsWith("EXPR$"));
    }

    void aChartSuitsTheColumnsAndSaysWhatItLeftOut() {
        const auto& view = user_->find<ui::ChartView>("chart");
        run("SELECT * FROM (VALUES ('a', 10), ('b', -10), ('c', CAST(NULL AS INT)))");
        user_->press(Qt::Key_7, Qt::AltModifier);
        QCOMPARE(view.chart().kind, ui::ChartKind::Bar);
        QCOMPARE(view.chart().points, std::vector<QPointF>({{0.25, 1}, {0.75, 0}}));
        QCOMPARE(user_->text("chartNote"), "Left out: 1 row without a value");

        run("SELECT * FROM (VALUES (DATE '2024-01-05', 1e308), (DATE '2024-01-01', -1e308))");
        user_->press(Qt::Key_7, Qt::AltModifier);
        QCOMPARE(view.chart().kind, ui::ChartKind::Line);
        QCOMPARE(view.chart().points, std::vector<QPointF>({{0, 0}, {1, 1}}));
        QCOMPARE(view.chart().xTicks[1].text, "2024-01-02");

        show(repeated(Value::ofReal(7), TypeId::Double, 100'000));
        user_->press(Qt::Key_7, Qt::AltModifier);
        QCOMPARE(view.chart().kind, ui::ChartKind::Scatter);
        QCOMPARE(view.chart().points.size(), 1);
    }
};

QTEST_MAIN(ResultsTest)
#include "results_test.moc"
