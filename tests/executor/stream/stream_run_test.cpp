#include <QTest>
#include <fstream>

#include "core/platform/scratch_folder.h"
#include "core/trace/runs/run_inquiries.h"
#include "core/types/text/strings.h"
#include "tests/support/rows.h"
#include "tests/support/scripts.h"

using namespace planstep;
using namespace planstep::test;

namespace {

const std::string streams =
    "SET 'execution.runtime-mode' = 'streaming';"
    "CREATE TABLE t (k INT, v INT, ts TIMESTAMP(3), pt AS PROCTIME(), WATERMARK FOR ts AS ts) WITH ('connector' = "
    "'kafka');"
    "CREATE TABLE c (k INT PRIMARY KEY NOT ENFORCED, v INT) WITH ('connector' = 'mysql-cdc');"
    "SET 'planstep.events.t' = 'k,v,ts\n1,5,2025-03-01 10:00:01\n2,6,2025-03-01 10:00:20\n1,7,2025-03-01 10:00:03\n';";

QueryRun runOf(const std::string& sql, RunDetail detail = RunDetail::Changes) {
    Session session = sessionWith();
    const Query query = lastQuery(session, sql);
    return runPlan(query, physicalPlanOf(query), {}, detail);
}

std::string changesOf(const std::string& sql) {
    return joined(rowLines(*runOf(streams + sql).changes->withSigns()), " ");
}

QStringList sentencesOf(const trace::RunRecord& run) {
    QStringList sentences;
    for (const trace::RunStep& step : run.steps) {
        sentences += QString::fromStdString(step.sentence.toString());
    }
    return sentences;
}

}  // namespace

class StreamRunTest : public QObject {
    Q_OBJECT

private slots:
    void changes_data() {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("expected");
        const QString sums = "SELECT k, SUM(v) FROM t GROUP BY k";
        const QString join =
            "SET 'planstep.events.c' = 'k,v\n1,9\n'; SELECT t.v, c.v FROM t LEFT JOIN c ON t.k = c.k WHERE t.v = 5";
        QTest::newRow("the client gets old rows") << sums << "+I|1|5 +I|2|6 -U|1|5 +U|1|12";
        QTest::newRow("state expires")
            << "SET 'table.exec.state.ttl' = '2 s'; SET 'planstep.stream.clock-step' = '1 s';" + sums
            << "+I|1|5 +I|2|6 +I|1|7";
        QTest::newRow("a table without time comes first") << join << "+I|5|9";
        QTest::newRow("another order") << "SET 'planstep.stream.arrival' = 'first t';" + join
                                       << "+I|5|NULL -D|5|NULL +I|5|9";
        QTest::newRow("the clock")
            << "SET 'planstep.stream.clock-start' = '2025-01-01 00:00:00'; SET 'planstep.stream.clock-step' = '1 s';"
               "SELECT SECOND(window_end), SUM(v) FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(pt), INTERVAL '2' SECOND)) "
               "GROUP BY window_start, window_end"
            << "+I|2|11 +I|4|7";
        QTest::newRow("an aggregate of nothing") << "SELECT COUNT(*) FROM t WHERE v > 9" << "+I|0";
        QTest::newRow("a materializer")
            << "CREATE TABLE s (k INT PRIMARY KEY NOT ENFORCED, v INT) WITH ('connector' = 'upsert-kafka');"
               "SET 'planstep.events.c' = 'op,k,v\n+I,1,9\n+I,2,9\n-D,2,9\n'; INSERT INTO s SELECT v, k FROM c"
            << "+I|9|1 +U|9|2 +U|9|1";
    }
    void changes() {
        QFETCH(QString, sql);
        QFETCH(QString, expected);
        QCOMPARE(changesOf(sql.toStdString()), expected.toStdString());
    }

    void refusals_data() {
        QTest::addColumn<QString>("events");
        QTest::addColumn<QString>("cause");
        QTest::newRow("kind") << "op,k,v\nadd,1,2\n" << "event 1 of table 'c' has the kind 'add'";
        QTest::newRow("value") << "k,v\n1,2\n1,two\n" << "event 2 of table 'c' has 'two' in the column v";
        QTest::newRow("column") << "k,w\n1,2\n" << "lack its column 'v', and have a column 'w'";
        QTest::newRow("width") << "k,v\n1\n" << "event 1 has 1 values";
    }
    void refusals() {
        QFETCH(QString, events);
        QFETCH(QString, cause);
        const QString message = QString::fromStdString(
            errorOf([&] { changesOf(setStatement("planstep.events.c", events.toStdString()) + "TABLE c"); }));
        QVERIFY2(message.contains(cause), qPrintable(message));
    }

    void eventsComeFromFiles() {
        const ScratchFolder folder;
        const auto changesIn = [&](const char* name, const char* text) {
            std::ofstream(folder.path() / name) << text;
            return changesOf(setStatement("planstep.events.c", (folder.path() / name).string()) + "TABLE c");
        };
        QCOMPARE(changesIn("c.csv", "V;op;k\r\n2;+I;1\r\n2;-D;1\r\n"), "+I|1|2 -D|1|2");
        QCOMPARE(changesIn("c.json", R"({"before": {"k": 1, "v": 2}, "after": {"k": 1}, "op": "u", "ts_ms": 5})"),
                 "-U|1|2 +U|1|NULL");
        QCOMPARE(
            changesIn("d.json", R"({"schema": {"type": "struct"}, "payload": {"after": {"k": 1, "v": 2}, "op": "r"}})"),
            "+I|1|2");
    }

    void aLateRowIsCountedAndExplained() {
        const QueryRun run =
            runOf(streams + "SELECT SUM(v) FROM t GROUP BY TUMBLE(ts, INTERVAL '10' SECOND)", RunDetail::Steps);
        QCOMPARE(sortedText(*run.rows), "5 6");
        QCOMPARE(lateRowsIn(run.profile), 1);
        QCOMPARE(sentencesOf(*run.record)
                     .filter("Dropped: 2025-03-01 10:00:03 is behind the watermark 2025-03-01 10:00:20.")
                     .size(),
                 1);
    }

    void aResultRowKnowsItsEvents() {
        const auto record = runOf(streams + "SELECT k, SUM(v) FROM t GROUP BY k", RunDetail::Steps).record;
        std::vector<std::size_t> events =
            trace::eventsBehind(*record, trace::resultAt(*record, record->steps.size() - 1).rows.back()->fact);
        std::ranges::transform(events, events.begin(), [&](std::size_t step) { return record->steps[step].event; });
        QCOMPARE(events, std::vector<std::size_t>({0, 2}));
    }

    void theRunGoesOnPastItsRecord() {
        const QueryRun run = runOf(
            "SET 'execution.runtime-mode' = 'streaming'; SELECT COUNT(*) FROM (VALUES (ARRAY[1, 2, 3, 4, 5, 6, 7, 8])) "
            "v (a),"
            "UNNEST(a) x, UNNEST(a) y, UNNEST(a) z, UNNEST(a) w, UNNEST(a) u, (VALUES (1), (2), (3)) n",
            RunDetail::Steps);
        QVERIFY(run.record->isCut);
        QCOMPARE(sortedText(*run.rows), "98304");
    }

    void batchJoinsReportTheirWork_data() {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QStringList>("parts");
        const QString join = " * FROM a JOIN b ON a.x = b.x";
        QTest::newRow("hash") << "SELECT /*+ SHUFFLE_HASH(b) */" + join
                              << QStringList{"A shuffle sends every row with the key (2)", "under the key (2): 2."};
        QTest::newRow("broadcast") << "SELECT /*+ BROADCAST(b) */" + join
                                   << QStringList{"to every worker", "goes into the hash table"};
        QTest::newRow("merge")
            << "SELECT /*+ SHUFFLE_MERGE(b) */" + join
            << QStringList{
                   "goes into run 2",
                   "stands on the key (2), and the other has passed all smaller keys. Rows there with that key: 2."};
        QTest::newRow("loop") << "SELECT * FROM b WHERE EXISTS (SELECT 1 FROM a WHERE a.x > b.x)"
                              << QStringList{"Pairs that pass the condition:"};
        QTest::newRow("distinct") << "SELECT * FROM a WHERE EXISTS (SELECT 1 FROM b WHERE a.x > b.x)"
                                  << QStringList{"Its rows: 2. It had 3 before it was made distinct"};
        QTest::newRow("lookup")
            << "SELECT b.x FROM (SELECT x, PROCTIME() AS p FROM a) a JOIN b FOR SYSTEM_TIME AS OF a.p ON a.x = b.x"
            << QStringList{"for the key (2). Rows that come back: 2."};
    }
    void batchJoinsReportTheirWork() {
        QFETCH(QString, sql);
        QFETCH(QStringList, parts);
        const std::string script =
            "CREATE TABLE a (x INT); CREATE TABLE b (x INT); INSERT INTO a VALUES (5), (2), (4), (1), (7);"
            "INSERT INTO b VALUES (2), (9), (2);" +
            sql.toStdString();
        const QueryRun run = runOf(script, RunDetail::Steps);
        QCOMPARE(sortedText(*run.rows), sortedText(*runOf(script).rows));
        QCOMPARE(trace::resultAt(*run.record, run.record->steps.size() - 1).rows.size(), run.rows->rowCount());
        const QStringList sentences = sentencesOf(*run.record);
        for (const QString& part : parts) {
            QVERIFY2(!sentences.filter(part).isEmpty(), qPrintable(sentences.join(u'\n')));
        }
    }
};

QTEST_GUILESS_MAIN(StreamRunTest)
#include "stream_run_test.moc"
