#include <QTemporaryDir>
#include <QTest>
#include <fstream>

#include "core/catalog/table_statistics.h"
#include "tests/support/rows.h"
#include "tests/support/scripts.h"

using namespace planstep;
using namespace planstep::test;
using namespace std::string_literals;

class SessionTest : public QObject {
    Q_OBJECT

private slots:
    void manyInsertsKeepTheirRowsInFewChunks() {
        QString script = "CREATE TABLE n (i INT, s STRING);";
        for (int i = 0; i < 100; ++i) {
            script += QString("INSERT INTO n VALUES (%1, NULLIF('%1', '7'));").arg(i);
        }
        Session session = sessionWith();
        const ColumnTablePtr rows =
            tablesReadBy(lastQuery(session, script.toStdString() + "TABLE n").plan).front()->source->rows({});
        QVERIFY(rows->chunks().size() <= 7);
        QCOMPARE(rows->rowCount(), 100U);
        for (int i = 0; i < 100; ++i) {
            QVERIFY(rows->rowAt(i) ==
                    (std::vector{Value::ofInteger(i), i == 7 ? Value() : Value::ofString(std::to_string(i))}));
        }
    }

    void init() { session_ = sessionWith({"walkthrough/schema.sql"}); }

    void holdsTablesOfItsOwn() {
        QCOMPARE(rows("CREATE TABLE a (x INT NOT NULL, y STRING); INSERT INTO a VALUES (1, 'p'), (2, NULL);"
                      "INSERT INTO a (x) SELECT score FROM t1 WHERE id = 3; SELECT * FROM a"),
                 "1|p 2|NULL 33|NULL"s);
        QCOMPARE(
            rows("CREATE TABLE b AS SELECT x * 2 AS z FROM a; INSERT OVERWRITE a VALUES (7, 'q'); SELECT * FROM a, b"),
            "7|q|2 7|q|4 7|q|66"s);
        QCOMPARE(rows("DROP TABLE b; SHOW TABLES"), "a dim t1 t2"s);
    }

    void aFailedInsertLeavesTheTableAsItWas() {
        rows("CREATE TABLE a (x INT NOT NULL); INSERT INTO a VALUES (1); SELECT 1");
        QVERIFY(failure("INSERT INTO a SELECT NULLIF(id, 3) FROM t1").find("NOT NULL") != std::string::npos);
        QCOMPARE(rows("SELECT * FROM a"), "1"s);
    }

    void aCopyGoesItsOwnWay() {
        Session copy = session_;
        resultOf(copy, "DROP TABLE t1; SET 'planstep.threads' = '1'; SELECT 1");
        QCOMPARE(rows("SELECT COUNT(*) FROM t1"), "4"s);
        QCOMPARE(session_.settings().options().threads, 0);
    }

    void plansWhatItCannotRun() {
        const Query query = lastQuery(session_,
                                      "CREATE TABLE k (id INT) WITH ('connector' = 'kafka');"
                                      "INSERT INTO k SELECT k.id FROM k JOIN t1 ON k.id = t1.id");
        const Plan plan = physicalPlanOf(query);
        QCOMPARE(plan->kind(), NodeKind::Sink);
        QCOMPARE(query.notices.front().remedy, "SET 'execution.runtime-mode' = 'streaming';"s);
        QVERIFY(errorOf([&] { runPlan(query, plan); }).find("kafka") != std::string::npos);
    }

    void statisticsAreSetMeasuredOrAnalyzed() {
        const auto statistics = [&](const std::string& statements) {
            const Query query = lastQuery(session_, statements + "SELECT * FROM t1");
            return statisticsInUse(*tablesReadBy(query.plan).front(), query.settings, {});
        };
        QVERIFY(!statistics("").rows);
        const TableStatistics set =
            statistics("SET 'planstep.stats.t1.rows' = '9'; SET 'planstep.stats.t1.tid.max' = '5';");
        QVERIFY(set.rows == 9 && set.origin == StatisticsOrigin::SetByUser);
        QVERIFY(set.columns[1].max == Value::ofInteger(5) && !set.columns[1].distinct);
        const TableStatistics measured = statistics("RESET;");
        QVERIFY(measured.rows == 4 && measured.origin == StatisticsOrigin::Measured);
        QVERIFY(measured.columns[0].distinct == 3 && measured.columns[1].max == Value::ofInteger(333));
        QVERIFY(!statistics("SET 'planstep.measure-statistics' = 'false';").rows);
        QVERIFY(statistics("SET 'planstep.stats.t1.rows' = '9'; ANALYZE TABLE t1 COMPUTE STATISTICS;").rows == 4);
    }

    void theListOfSettingsMasksSecrets() {
        QCOMPARE(rows("SET 's3.secret-key' = 'hunter2'; SELECT 1"), "1"s);
        const std::string listed = rows("SET");
        QVERIFY2(listed.find("s3.secret-key|*******") != std::string::npos, listed.c_str());
    }

    void aBadSettingIsRefusedWithItsCause() {
        QCOMPARE(failure("SET 'planstep.thread' = '2'"),
                 "unknown setting 'planstep.thread'; did you mean 'planstep.threads'?"s);
        QVERIFY(failure("SET 'planstep.memory-limit' = '3 parsecs'").find("such as 64mb") != std::string::npos);
        QVERIFY(failure("SET 'table.exec.disabled-operators' = 'HashJoin,Foo'").find("NestedLoopJoin") !=
                std::string::npos);
        QVERIFY(failure("SET 'planstep.rules.disabled' = 'ProjectRemoveRul'")
                    .ends_with("did you mean 'ProjectRemoveRule'?"));
        QVERIFY(failure("SET 'planstep.stats.t1.rows' = '-1'").find("not negative") != std::string::npos);
        QCOMPARE(lastQuery(session_, "SET 'planstep.memory-limit' = '16mb'; SELECT 1").settings.options().memoryLimit,
                 16 << 20);
    }

    void aChangedFileIsReadAgainUnlessItIsBroken() {
        session_.openDataFile(write("x\n1\n"), {});
        const std::string declared =
            "CREATE TABLE d (x INT) WITH ('connector' = 'filesystem', 'path' = '" + write("x\n2\n").string() + "');";
        write("x\n3");
        QCOMPARE(rows(declared + "SELECT * FROM f, d"), "3|3"s);
        QVERIFY(changedTables(session_.catalog()).empty());

        write("x\n4\n55\n");
        QCOMPARE(changedTables(session_.catalog()).size(), 2);
        QCOMPARE(rows("SELECT * FROM f UNION ALL SELECT * FROM d"), "4 4 55 55"s);
        write("y,z\n6,7\n");
        QCOMPARE(rows("SELECT z FROM f"), "7"s);

        const std::filesystem::path ragged = write("y,z\n8,9\n1\n2,3\n");
        QVERIFY(noticesOf("DROP TABLE d").find("its tables stay as they were") != std::string::npos);
        QVERIFY(errorOf([&] { session_.openDataFile(ragged, {}); }).find("line 3") != std::string::npos);
        QCOMPARE(rows("SELECT * FROM f"), "6|7"s);
    }

    void aStoppedImportChangesNothing() {
        JobControl stop;
        stop.stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, session_.openDataFile(write("x\n1\n"), {}, stop.token()));
        QCOMPARE(rows("SHOW TABLES"), "dim t1 t2"s);
        QVERIFY(session_.openedFiles().empty());
    }

    void aScriptMayDeclareTheTableOfAnOpenedFile() {
        const std::filesystem::path file = write("x\n1\n");
        session_.openDataFile(file, {});
        QCOMPARE(
            noticesOf("CREATE TABLE f (x DOUBLE) WITH ('connector' = 'filesystem', 'path' = '" + file.string() + "')"),
            ""s);
        session_.openDataFile(file, {});
        QCOMPARE(rows("SELECT * FROM f"), "1.0"s);
        QVERIFY(failure("CREATE TABLE f (x INT)").ends_with("already exists"));

        rows("DROP TABLE f; SELECT 1");
        session_.openDataFile(file, {});
        QCOMPARE(rows("CREATE TABLE IF NOT EXISTS f (y INT); SELECT x FROM f"), "1"s);
        QCOMPARE(noticesOf("CREATE TABLE f (y INT)"), "The script's table f takes the place of the one in f.csv."s);
        QVERIFY(session_.openedFiles().empty());
    }

private:
    std::filesystem::path write(const char* text) const {
        std::filesystem::path file = folder_.filePath("f.csv").toStdString();
        std::ofstream(file) << text;
        return file;
    }

    std::string noticesOf(const std::string& sql) {
        std::string notices;
        session_.runScript(std::make_shared<const Source>(Source{"test", sql}),
                           {.onNotice = [&](const trace::Notice& notice) { notices += notice.message.toString(); }});
        return notices;
    }

    std::string rows(const std::string& sql) { return sortedText(*resultOf(session_, sql)); }
    std::string failure(const std::string& sql) {
        return errorOf([&] { rows(sql + "; SELECT 1"); });
    }

    Session session_;
    QTemporaryDir folder_;
};

QTEST_GUILESS_MAIN(SessionTest)
#include "session_test.moc"
