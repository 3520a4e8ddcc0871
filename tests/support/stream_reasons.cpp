#include "tests/support/stream_reasons.h"

#include "core/plan/plan_walk.h"
#include "core/plan/streams/advice.h"
#include "core/plan/streams/stream_wording.h"
#include "core/trace/trace_text.h"

namespace planstep::test {
namespace {

QString overStreams(const QString& query) {
    return "SET 'execution.runtime-mode' = 'streaming';"
           "CREATE TABLE rides (id INT, driver INT, fare INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)"
           "  WITH ('connector' = 'kafka', 'format' = 'json');"
           "CREATE TABLE drivers (driver INT, city INT, PRIMARY KEY (driver) NOT ENFORCED) WITH ('connector' = "
           "'upsert-kafka');"
           "CREATE TABLE cities (city INT, size INT, PRIMARY KEY (city) NOT ENFORCED) WITH ('connector' = 'mysql-cdc');"
           "CREATE TABLE log (k INT, n BIGINT) WITH ('connector' = 'kafka', 'format' = 'json');"
           "CREATE TABLE latest (k INT, n BIGINT, PRIMARY KEY (k) NOT ENFORCED) WITH ('connector' = 'upsert-kafka');" +
           query;
}

}  // namespace

void addAdviceCases() {
    QTest::addColumn<QString>("sql");
    QTest::addColumn<QString>("topic");
    QTest::addColumn<QStringList>("reasons");
    QTest::newRow("a join loses the sink's key")
        << overStreams("INSERT INTO latest SELECT driver, size FROM drivers d JOIN cities c ON d.city = c.city")
        << "Materializer"
        << QStringList{"Sink latest: The sink's key is (k), and its input has no upsert key.",
                       "Inner streaming join: Inner streaming join loses the key (driver): it has its input shuffled "
                       "by (city)"};
    QTest::newRow("the key is the sink's")
        << overStreams("INSERT INTO latest SELECT driver, COUNT(*) FROM rides GROUP BY driver") << "Materializer"
        << QStringList();
    QTest::newRow("an aggregate reads upserts")
        << overStreams("SELECT city, COUNT(*) FROM drivers GROUP BY city") << "Normalize"
        << QStringList{"Changelog normalize: It remembers the last row of each (driver)",
                       "Scan drivers: The source of drivers sends upserts",
                       "Group aggregate: Group aggregate must take the old row out of its results"};
    QTest::newRow("updates into a log")
        << overStreams("INSERT INTO log SELECT driver, COUNT(*) + 1 FROM rides GROUP BY driver") << "Refused"
        << QStringList{
               "Sink log: Table sink 'default_catalog.default_database.log' doesn't support consuming update changes",
               "Group aggregate: Group aggregate has no window that would end a group"};
    QTest::newRow("a hint frees the state")
        << overStreams("SELECT /*+ STATE_TTL('rides' = '2h') */ driver, SUM(fare) FROM rides GROUP BY driver")
        << "State"
        << QStringList{
               "Group aggregate: It keeps the running results of each (driver). STATE_TTL frees what has not changed "
               "for 2 h."};
    QTest::newRow("the clock in a changelog")
        << overStreams("SELECT t, COUNT(*) FROM (SELECT DATE_FORMAT(NOW(), 'HH') AS t FROM cities) GROUP BY t")
        << "Not deterministic"
        << QStringList{"Calc: The column t, from the function NOW, can not satisfy the determinism requirement"};
}

void checkAdvice(const trace::Trace& trace) {
    QFETCH(QString, topic);
    QFETCH(QStringList, reasons);
    const Plan& plan = trace.nodes.plan(trace::lastPlanOf(trace));
    QStringList lines;
    const auto add = [&](const Path& path, const Message& sentence) {
        lines += QString::fromStdString(titleOf(*nodeAt(plan, path)).text + ": " + sentence.toString());
    };
    for (const Advice& advice : adviceOn(plan, trace.basis.options())) {
        if (headingOf(advice.topic).toString() == topic.toStdString()) {
            add(advice.path, advice.text);
            for (const Cause& cause : advice.causes) {
                add(cause.path, cause.sentence);
            }
        }
    }
    for (qsizetype i = 0; i < std::min(lines.size(), reasons.size()); ++i) {
        lines[i].truncate(reasons[i].size());
    }
    QCOMPARE(lines, reasons);
}

void addStreamDeclines() {
    QTest::addColumn<QString>("sql");
    QTest::addColumn<QString>("rule");
    QTest::addColumn<QString>("reason");
    QTest::newRow("one bound") << overStreams(
                                      "SELECT a.id FROM rides a JOIN rides b ON a.driver = b.driver AND a.ts > b.ts")
                               << "StreamPhysicalIntervalJoinRule" << "only from below";
    QTest::newRow("no time attribute") << overStreams(
                                              "SELECT id FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY driver ORDER "
                                              "BY fare) AS n FROM rides) WHERE n = 1")
                                       << "StreamPhysicalDeduplicateRule" << "fare is no time attribute";
    QTest::newRow("no window_end") << overStreams(
                                          "SELECT window_start, COUNT(*) FROM TABLE(TUMBLE(TABLE rides, "
                                          "DESCRIPTOR(ts), INTERVAL '1' HOUR)) GROUP BY window_start")
                                   << "StreamPhysicalWindowAggregateRule" << "its keys lack window_end";
}

}  // namespace planstep::test
