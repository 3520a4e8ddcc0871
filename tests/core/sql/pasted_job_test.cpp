#include <QTest>

#include "core/plan/operators/operators.h"
#include "tests/support/rows.h"
#include "tests/support/scripts.h"

using namespace planstep;

namespace {

const std::string job = R"(
SET pipeline.name = clicks by day;
SET state.checkpoints.dir = hdfs://cluster/checkpoints;
ADD JAR '/opt/udf.jar';
CREATE CATALOG lake WITH ('type' = 'hive');
USE CATALOG lake;
CREATE DATABASE IF NOT EXISTS ${env}_web;
USE ${env}_web;
CREATE TEMPORARY FUNCTION mask AS 'com.example.Mask' LANGUAGE JAVA;
CREATE TEMPORARY TABLE IF NOT EXISTS clicks (
  id BIGINT COMMENT 'of the click',
  visitor ROW<name STRING, tags ARRAY<STRING>>,
  extra MAP<STRING, INT>,
  `offset` BIGINT METADATA VIRTUAL,
  ts TIMESTAMP_LTZ(3) METADATA FROM 'timestamp',
  masked AS mask(visitor.name),
  pt AS PROCTIME(),
  WATERMARK FOR ts AS ts - INTERVAL '5' SECOND,
  CONSTRAINT pk PRIMARY KEY (id) NOT ENFORCED
) COMMENT 'raw' WITH ('connector' = 'kafka', 'topic' = '${env}-clicks');
CREATE TABLE daily (name STRING, n BIGINT, dt STRING) PARTITIONED BY (dt) WITH ('connector' = 'hive');
CREATE TABLE printed WITH ('connector' = 'print') LIKE daily (EXCLUDING OPTIONS);
CREATE VIEW windowed AS SELECT * FROM clicks MATCH_RECOGNIZE (PATTERN (a+));
CREATE VIEW onTop AS SELECT id FROM windowed;
)";

Session sessionWithJob() {
    Session session = test::sessionWith();
    session.defines()["env"] = "prod";
    test::lastQuery(session, job + "SHOW TABLES");
    return session;
}

}  // namespace

class PastedJobTest : public QObject {
    Q_OBJECT

private slots:
    void keepsItsDefinitions() {
        const Session session = sessionWithJob();
        QCOMPARE(session.settings().entries().at("pipeline.name"), "clicks by day");
        QCOMPARE(session.settings().entries().at("state.checkpoints.dir"), "hdfs://cluster/checkpoints");
        const TablePtr clicks = session.catalog().findTable({"lake", "prod_web", "clicks"});
        QCOMPARE(clicks->options.at("topic"), "prod-clicks");
        QCOMPARE(clicks->primaryKey, std::vector{0});
        QVERIFY(clicks->fields.back().type.timeAttribute == TimeAttribute::Event);
        const TablePtr printed = session.catalog().findTable({"lake", "prod_web", "printed"});
        QCOMPARE(printed->connector(), "print");
        QCOMPARE(printed->partitionKeys, std::vector<std::string>{"dt"});
    }

    void plansNestedFields() {
        Session session = sessionWithJob();
        const Query query =
            test::lastQuery(session,
                            "SELECT c.visitor.name, visitor.tags[1] AS tag, extra['k'] AS k FROM lake.prod_web.clicks "
                            "/*+ OPTIONS('scan.startup.mode' = 'earliest-offset') */ c");
        QCOMPARE(test::columnsLine(query.plan->fields()), "name STRING|tag STRING|k INT");
        QCOMPARE(test::physicalPlanOf(query)->width(), 3);
    }

    void bindsAStatementSet_data() {
        QTest::addColumn<QString>("opening");
        QTest::newRow("of the SQL client") << "BEGIN STATEMENT SET;";
        QTest::newRow("of the table API") << "EXECUTE STATEMENT SET BEGIN";
    }
    void bindsAStatementSet() {
        QFETCH(QString, opening);
        const std::string script = opening.toStdString() + R"(
            INSERT OVERWRITE daily PARTITION (dt = 'x') SELECT visitor.name, id FROM clicks;
            INSERT INTO printed (n) SELECT COUNT(*) FROM clicks;
            END;)";
        QStringList sinks;
        const auto record = [&](const Query& query) {
            sinks << QString::fromStdString(query.plan->to<Sink>().table->name.name + ": " +
                                            test::columnsLine(query.plan->input()->fields()));
        };
        sessionWithJob().runScript(std::make_shared<const Source>(Source{"job.sql", script}), {.onQuery = record});
        QCOMPARE(sinks,
                 QStringList({"daily: name STRING|n BIGINT|dt STRING", "printed: name STRING|n BIGINT|dt STRING"}));
    }

    void refusesOnlyWhatAQueryUses_data() {
        QTest::addColumn<QString>("cause");
        QTest::newRow("SELECT id, pt FROM clicks") << "no error";
        QTest::newRow("SELECT masked FROM clicks") << "user-defined function";
        QTest::newRow("SELECT * FROM clicks") << "'masked' cannot be used";
        QTest::newRow("SELECT * FROM onTop") << "MATCH_RECOGNIZE";
        QTest::newRow("SELECT 1 FROM clicks c JOIN daily FOR SYSTEM_TIME AS OF c.ts ON id = n") << "temporal join";
    }
    void refusesOnlyWhatAQueryUses() {
        QFETCH(QString, cause);
        Session session = sessionWithJob();
        const std::string message = test::errorOf([&] { test::lastQuery(session, QTest::currentDataTag()); });
        QVERIFY2(QString::fromStdString(message).contains(cause), message.c_str());
    }
};

QTEST_GUILESS_MAIN(PastedJobTest)
#include "pasted_job_test.moc"
