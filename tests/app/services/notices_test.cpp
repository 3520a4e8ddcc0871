#include <QTest>

#include "app/flink/explain_reader.h"
#include "core/trace/inquiries/trace_alignment.h"
#include "core/trace/trace_text.h"
#include "core/types/text/strings.h"
#include "tests/support/scripts.h"

using namespace planstep;
using namespace planstep::test;

namespace {

Query queryOf(const QString& sql) {
    Session session = sessionWith({"sql/edges/tables.sql"});
    return lastQuery(session, sql.toStdString());
}

QString noticesOn(const QString& sql) {
    const auto text = [](const trace::Notice& notice) { return notice.message.toString() + " " + notice.remedy; };
    return QString::fromStdString(joined(planQuery(queryOf(sql), Tracing::Off).notices, "\n", text));
}

QString table(const char* name, const char* options, const char* key = "") {
    return QString("CREATE TABLE %1 (a INT, b BIGINT%2) WITH (%3);").arg(name, key, options);
}

}  // namespace

class NoticesTest : public QObject {
    Q_OBJECT

private slots:
    void namesWhatIsNotModelled_data() {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("part");
        const QString batch = "SET 'execution.runtime-mode' = 'batch';";
        const QString streaming = "SET 'execution.runtime-mode' = 'streaming';";
        const QString counts = "INSERT INTO k SELECT x, COUNT(*) FROM u GROUP BY x";
        const QString kafka = table("k", "'connector' = 'kafka', 'format' = 'json'");
        const QString upserts = table("k", "'connector' = 'upsert-kafka'", ", PRIMARY KEY (a) NOT ENFORCED");
        const auto row = [](const char* name, const QString& sql, const char* part) {
            QTest::newRow(name) << sql << QString(part);
        };
        row("option", "SET 'table.optimizer.runtime-filter.enabled' = 'true'; TABLE u",
            "does not model the option table.optimizer.runtime-filter.enabled");
        row("typo", "SET 'table.optimizer.join.broadcast-treshold' = '-1'; TABLE u",
            "SET 'table.optimizer.join.broadcast-threshold' = '-1';");
        row("unknown option", "SET 'table.colour' = 'red'; TABLE u", "has no option table.colour");
        row("option as planstep has it", "SET 'table.exec.emit.early-fire.enabled' = 'FALSE'; TABLE u", "");
        row("tuning", "SET 'table.exec.resource.sort.memory' = '1gb'; SET 'pipeline.name' = 'x'; TABLE u", "");
        row("changes in a stream", streaming + upserts + "TABLE k", "");
        row("changes in a batch", batch + table("k", "'connector' = 'kafka', 'format' = 'canal-json'") + "TABLE k",
            "refuses to read it in batch mode");
        row("inserts", streaming + kafka + "SELECT a FROM k", "");
        row("no sink", table("k", "'connector' = 'mysql-cdc'") + counts, "only a source");
        row("lookup", batch + kafka + "SELECT b FROM t JOIN k FOR SYSTEM_TIME AS OF t.pt ON id = a", "cannot look up");
        row("limit", table("k", "'connector' = 'datagen'") + "TABLE k LIMIT 3", "push the limit");
        row("unknown connector", table("k", "'connector' = 'paimon'") + "TABLE k", "does not know paimon");
    }

    void namesWhatIsNotModelled() {
        QFETCH(QString, sql);
        QFETCH(QString, part);
        const QString notices = noticesOn(sql).remove('`');
        QVERIFY2(part.isEmpty() ? notices.isEmpty() : notices.contains(part), qPrintable(notices));
    }

    void aConnectorWithoutProjectionsReadsWholeRows() {
        const auto columnsScanned = [](const char* options) {
            return physicalPlanOf(queryOf(table("k", options) + "SELECT a + 1 FROM k"))->input()->width();
        };
        QCOMPARE(columnsScanned("'connector' = 'kafka'"), 2);
        QCOMPARE(columnsScanned("'connector' = 'jdbc'"), 1);
    }

    void aPastedPlanProvesNothingAboutAnIgnoredOption() {
        const auto isInconclusive = [](const QString& settings) {
            const trace::Trace own = traceOf(queryOf(settings + "SELECT COUNT(DISTINCT x) FROM u"));
            const trace::Trace pasted = flink::readExplain(joined(trace::planLines(own, *own.finalPlan), "\n"));
            const trace::Alignment alignment = trace::align(flink::asExplained(own), pasted);
            return alignment.sameFinalPlan ? std::optional(alignment.isInconclusive) : std::nullopt;
        };
        QCOMPARE(isInconclusive(""), std::optional(false));
        QCOMPARE(isInconclusive("SET 'table.optimizer.runtime-filter.enabled' = 'true';"), std::optional(true));
    }

    void aRunAvoidsOnlyAHugeCrossJoin() {
        const auto runOn = [](int rows, const char* condition) {
            const Query query = queryOf(QString("CREATE TABLE many AS SELECT i FROM RANGE(%1) AS r(i); "
                                                "SELECT a.i FROM many a, many b, many c WHERE a.i = c.i AND %2")
                                            .arg(rows)
                                            .arg(condition));
            return runForRows(query, physicalPlanOf(query));
        };
        const QueryRun huge = runOn(100'000, "b.i = c.i + 1");
        QCOMPARE(huge.rows->rowCount(), 99'999U);
        QVERIFY(huge.reordered && huge.detour->message.toString().find("cross join") != std::string::npos);
        QVERIFY(huge.detour->remedy.find("ProjectBetweenJoinsRule") == std::string::npos);
        const QueryRun computed = runOn(100'000, "b.i + 1 = c.i + 2");
        QCOMPARE(computed.rows->rowCount(), 99'999U);
        QVERIFY(computed.detour && computed.detour->remedy.find("ProjectBetweenJoinsRule") != std::string::npos);
        QVERIFY(!runOn(30, "b.i = c.i + 1").detour);
        QVERIFY(!runOn(1'100, "TRUE").detour);
    }

    void aRunSaysThatItLeftThePlan() {
        const auto detourOf = [](const QString& sql) {
            const Query query = queryOf(sql);
            const auto detour = runPlan(query, physicalPlanOf(query)).detour;
            return QString::fromStdString(detour ? detour->message.toString() : "");
        };
        QVERIFY(detourOf("SELECT s FROM t JOIN u ON id = x WHERE 10 / x > 1").contains("division by zero"));
        QCOMPARE(detourOf("SELECT s FROM t JOIN u ON id = x WHERE 10 * x > 1"), "");
    }
};

QTEST_GUILESS_MAIN(NoticesTest)
#include "notices_test.moc"
