#include <sqlite3.h>

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QRegularExpression>
#include <QTest>
#include <cstring>

#include "app/flink/installation.h"
#include "core/platform/scratch_folder.h"
#include "core/trace/inquiries/trace_alignment.h"
#include "core/trace/json/trace_json.h"
#include "tests/app/flink/real_flink.h"
#include "tests/support/secret_cases.h"

using namespace planstep;
using namespace planstep::test;

namespace {

QJsonObject transferFiring(const QJsonObject& trace) {
    for (const auto& step : trace["steps"].toArray()) {
        if (step.toObject()["rule"] == "JoinConditionEqualityTransferRule") {
            return step.toObject();
        }
    }
    return {};
}

/// A job manager and two task managers on 127.0.0.1. The system picks their ports, and their logs tell them.
class Cluster {
public:
    Cluster() {
        folder_.append("log4j2.properties",
                       "rootLogger.level = INFO\nrootLogger.appenderRef.out.ref = out\nappender.out.type = Console\n"
                       "appender.out.name = out\nappender.out.layout.type = PatternLayout\n");
        folder_.append("config.yaml", R"(
jobmanager: {rpc.address: 127.0.0.1, bind-host: 127.0.0.1, rpc.port: 0, memory.heap.size: 256m}
rest: {address: 127.0.0.1, bind-address: 127.0.0.1, bind-port: "0"}
heartbeat.timeout: 240s
pekko.ask.timeout: 120s
taskmanager:
  host: 127.0.0.1
  bind-host: 127.0.0.1
  numberOfTaskSlots: 1
  cpu.cores: 1
  memory:
    {task.heap.size: 256m, task.off-heap.size: 0m, framework.heap.size: 128m, framework.off-heap.size: 128m,
     network.min: 128m, network.max: 128m, managed.size: 256m, jvm-metaspace.size: 256m,
     jvm-overhead.min: 192m, jvm-overhead.max: 192m}
)");
    }

    /// The address of its REST endpoint, or nothing if it did not start.
    QString start() {
        launch(0, "org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint", {});
        const QString rpcPort = await(0, R"(Actor system started at pekko.tcp://flink@[^:]+:(\d+)\s)");
        for (const int worker : {1, 2}) {
            launch(worker, "org.apache.flink.runtime.taskexecutor.TaskManagerRunner",
                   {"-Djobmanager.rpc.port=" + rpcPort});
        }
        const QString restPort = await(0, R"(Rest endpoint listening at [^:]+:(\d+)\s)");
        const bool isUp =
            !await(1, "(Successful registration)").isEmpty() && !await(2, "(Successful registration)").isEmpty();
        return isUp ? "127.0.0.1:" + restPort : QString();
    }

    QByteArray log(int member) const {
        QFile file(logFile(member));
        return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
    }

    void stop() {
        for (QProcess& member : members_) {
            member.kill();
            member.waitForFinished();
        }
    }

private:
    QString logFile(int member) const { return pathText(folder_.path() / std::to_string(member)); }

    void launch(int member, const QString& mainClass, const QStringList& options) {
        const flink::Installation flink = flink::findInstallation(flink1.toStdString());
        const QString folder = pathText(folder_.path());
        members_[member].setProcessChannelMode(QProcess::MergedChannels);
        members_[member].setStandardOutputFile(logFile(member));
        members_[member].start(
            pathText(flink.java),
            QStringList{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx768m",
                        "--add-opens=java.base/java.util=ALL-UNNAMED", "--add-opens=java.base/java.lang=ALL-UNNAMED",
                        "-Djava.io.tmpdir=" + folder, "-Dlog4j.configurationFile=" + folder + "/log4j2.properties",
                        "-cp", pathText(flink.classPath()), mainClass, "--configDir", folder} +
                options);
    }

    QString await(int member, const QString& pattern) {
        const QRegularExpression expression(pattern);
        const QDeadlineTimer deadline(patience);
        while (!expression.match(log(member)).hasMatch() && members_[member].state() != QProcess::NotRunning &&
               !deadline.hasExpired()) {
            members_[member].waitForFinished(200);
        }
        return expression.match(log(member)).captured(1);
    }

    ScratchFolder folder_;
    std::array<QProcess, 3> members_;
};

}  // namespace

class RealFlinkTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        if (flink1.isEmpty() || flink2.isEmpty()) {
            QSKIP("Flink is missing; ./dev flink installs it");
        }
    }

    void recordsTheWalkthrough() {
        const Finished recorded = onFlink("trace", {"--format", "json", "walkthrough.sql"});
        QVERIFY2(recorded.status == 0, recorded.messages);
        QCOMPARE(recorded.json()["planner"].toString(), "Flink 1.20.1");
        const QJsonObject variables = transferFiring(recorded.json())["variables"].toObject();
        QCOMPARE(variables["optimizableFilters"].toArray(), QJsonArray({"=($0, $3)", "=($0, $5)", "=($0, $4)"}));
        QCOMPARE(variables["equiFiltersToOpt"].toArray().at(0).toArray(), QJsonArray({"$0", "$5", "$3", "$4"}));

        const trace::Trace own = trace::fromJson(
            finish(PLANSTEP_CLI, {"trace", "--format", "json", "walkthrough.sql"}).output.toStdString());
        QVERIFY(!trace::align(own, trace::fromJson(recorded.output.toStdString())).firstDivergence);
    }

    void namesWhatFlinkLacks() {
        const Finished refused = onFlink("explain", {"t1.csv", "-e", "SELECT LENGTH(CAST(id AS STRING)) FROM t1"});
        QVERIFY2(refused.messages.contains("Flink 1.20 has no LENGTH; write CHAR_LENGTH("), refused.messages);
    }

    void comparesPlans() {
        const QString join = "SELECT * FROM t1 JOIN t2 ON t1.id = t2.id AND t1.id = t2.score;";
        const QString ownRule = "SET 'planstep.rules.enabled' = 'OuterJoinConditionEqualityTransferRule';" +
                                QString(join).replace("JOIN", "LEFT JOIN");
        const Finished compared = onFlink(
            "compare", {"walkthrough.sql", "-e", "RESET 'planstep.measure-statistics';" + join, "-e",
                        "SET 'planstep.rules.disabled' = 'JoinConditionEqualityTransferRule';" + join, "-e", ownRule});
        const QByteArray same = "same plan in planstep and Flink 1.20.1\n\n";
        QVERIFY2(compared.output.startsWith(same + same + same + "the plans differ"),
                 compared.output + compared.messages);
        QVERIFY2(compared.output.contains("They first part in"), compared.output);
        QCOMPARE(compared.status, 1);
    }

    void plansAsFlinkWouldWithTheRealThing_data() { addBothFlinks(); }
    void plansAsFlinkWouldWithTheRealThing() {
        QFETCH(QString, home);
        const ScratchFolder folder;
        folder.append("dt=1/part", "1\n");
        folder.append("dt=2/part", "2\n");
        const Finished traced = onFlink(
            "trace", {"--format", "json", "--define", "folder=" + pathText(folder.path()), "t1.csv", "t2.csv", "-e", R"(
            CREATE TABLE p (a INT, dt STRING) PARTITIONED BY (dt)
            WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '${folder}');
            CREATE TABLE q WITH ('format' = 'parquet') LIKE p;
            SELECT a FROM p WHERE dt = '1';
            SELECT a FROM q WHERE dt = '2';
            SET 'planstep.rules.disabled' = 'JoinConditionEqualityTransferRule, BatchPhysicalHashJoinRule';
            SELECT * FROM t1 JOIN t2 ON t1.id = t2.id AND t1.id = t2.score;
            SET 'execution.runtime-mode' = 'streaming';
            CREATE TABLE k (a INT, n BIGINT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
            WITH ('connector' = 'kafka', 'format' = 'json');
            CREATE TABLE d (a INT, n BIGINT) WITH ('connector' = 'kafka', 'format' = 'debezium-json');
            INSERT INTO d SELECT a, COUNT(*) FROM k GROUP BY a;
            INSERT INTO k (a, n) SELECT a, COUNT(*) FROM k GROUP BY a)"},
            home);
        const QByteArrayList traces = traced.output.trimmed().split('\n');
        QVERIFY2(traces.size() == 5, traced.messages);
        QVERIFY(traces[0].contains("partitions=[{dt=1}]"));
        QVERIFY(traces[1].contains("partitions=[{dt=2}]"));
        QVERIFY(transferFiring(QJsonDocument::fromJson(traces[2]).object()).isEmpty());
        QVERIFY(traces[2].contains("SortMergeJoin") && !traces[2].contains("HashJoin("));
        QVERIFY(traces[3].contains("watermark=[ts]") && !traces[3].contains("project=["));
        QVERIFY2(traced.messages.contains("doesn't support consuming update changes"), traced.messages);
        QCOMPARE(traced.status, 1);
    }

    void namesAMissingClass() {
        const Finished traced = onFlink("trace", {"-e", "CREATE FUNCTION score AS 'x.Score'; SELECT score(1)"});
        QVERIFY2(traced.messages.contains("the class x.Score is missing; add its jar with --jar"), traced.messages);
    }

    void theProbeMasksAsPlanstepDoes() {
        const ScratchFolder folder;
        const flink::Installation flink = flink::findInstallation(flink1.toStdString());
        QStringList arguments{"-cp", onFlink("agent", {}).output.trimmed(),
                              PLANSTEP_SOURCE_DIR "/tests/app/flink/SecretCases.java"};
        QByteArrayList expected;
        for (const auto& [text, masked] : secretCases()) {
            arguments << pathText(folder.append(std::to_string(expected.size()), text));
            expected << QByteArray::fromStdString(masked);
        }
        const Finished masked = finish(pathText(flink.java), arguments);
        QVERIFY2(masked.status == 0, masked.messages);
        QCOMPARE(masked.output.chopped(1).split('\0'), expected);
    }

    void recordsWhatPlanstepRefuses_data() { addBothFlinks(); }
    void recordsWhatPlanstepRefuses() {
        QFETCH(QString, home);
        const QString script = R"(
            SET 'execution.runtime-mode' = 'streaming';
            CREATE TABLE clicks (page STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '5' SECOND)
            WITH ('connector' = 'kafka', 'topic' = 'clicks', 'format' = 'json', 'properties.password' = 'hunter2');
            SELECT * FROM clicks MATCH_RECOGNIZE (ORDER BY ts MEASURES a.page AS visited PATTERN (a) DEFINE a AS page <> ''))";
        QVERIFY(finish(PLANSTEP_CLI, {"trace", "-e", script}).messages.contains("flink trace"));
        const Finished recorded = onFlink("trace", {"--format", "json", "-e", script}, home);
        QVERIFY2(recorded.status == 0, recorded.messages);
        QVERIFY(recorded.json()["planner"].toString().startsWith(QTest::currentDataTag()));
        QVERIFY(recorded.json()["steps"].toArray().size() > 3);
        QVERIFY(recorded.output.contains("\"Match\""));
        QVERIFY(!recorded.output.contains("hunter2"));
        QVERIFY2(recorded.messages.contains("kafka"), recorded.messages);
    }

    void recordsAJobThroughTheAgent() {
        const Finished agent = onFlink("agent", {});
        QVERIFY2(agent.status == 0, agent.messages);
        const ScratchFolder folder;
        const flink::Installation flink = flink::findInstallation(flink1.toStdString());
        const QString source = PLANSTEP_SOURCE_DIR "/tests/app/flink/ArticleJob.java";
        const Finished job =
            finish(pathText(flink.java), {"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
                                          "-javaagent:" + agent.output.trimmed() + "=" + pathText(folder.path()), "-cp",
                                          pathText(flink.classPath()), source});
        QVERIFY2(job.status == 0, job.messages);
        QFile trace(folder.path() / "trace-1.json");
        QVERIFY(trace.open(QFile::ReadOnly));
        QVERIFY(!transferFiring(QJsonDocument::fromJson(trace.readAll()).object()).isEmpty());
    }

    void looksUpSqliteRowsAsTheEngineDoes() {
        const ScratchFolder folder;
        const std::filesystem::path file = folder.path() / "names.db";
        sqlite3* database = nullptr;
        sqlite3_open(file.c_str(), &database);
        sqlite3_create_collation(database, "OWN", SQLITE_UTF8, nullptr,
                                 [](void*, int, const void* a, int, const void* b) { return std::memcmp(b, a, 1); });
        const int written = sqlite3_exec(database, R"(
            CREATE TABLE names (id INTEGER, name TEXT, share REAL);
            INSERT INTO names VALUES (1, 'it''s', 0.5), (2, '优', NULL), (2, NULL, 1e10);
            CREATE TABLE odd (id, code, data BLOB, seen DATETIME, price DECIMAL(4, 2), own TEXT COLLATE OWN);
            INSERT INTO odd VALUES ('01', 1.5, x'6869', '2024-01-01 01:30:00+02:00', 1.005, '1'),
                                   (' 2', x'6869', x'00ff', '2024-01-01T00:00:00Z', 7, '2');
            CREATE TABLE sorted (k TEXT COLLATE OWN PRIMARY KEY) WITHOUT ROWID;
            INSERT INTO sorted VALUES ('1'), ('2'))",
                                         nullptr, nullptr, nullptr);
        sqlite3_close(database);
        QCOMPARE(written, SQLITE_OK);
        const QString query =
            "CREATE TABLE spelled (id BIGINT) WITH ('connector' = 'sqlite', 'table-name' = 'odd', 'path' = '" +
            pathText(file) + R"(');
            SELECT t.id, n.name, n.share, t.score * 0.25 AS part, DATE '2024-02-29' AS d, s.id AS spelled,
                   o.data, o.seen, o.price, c.own, w.k
            FROM (SELECT *, CAST(id AS STRING) AS k, PROCTIME() AS pt FROM t1) t
            LEFT JOIN names FOR SYSTEM_TIME AS OF t.pt AS n ON t.id = n.id
            LEFT JOIN spelled FOR SYSTEM_TIME AS OF t.pt AS s ON t.id = s.id
            LEFT JOIN odd FOR SYSTEM_TIME AS OF t.pt AS o ON t.k = o.own
            LEFT JOIN odd FOR SYSTEM_TIME AS OF t.pt AS c ON o.data = c.code
            LEFT JOIN sorted FOR SYSTEM_TIME AS OF t.pt AS w ON t.k = w.k)";
        const QStringList input{"--format", "csv", "t1.csv", pathText(file), "-e", query};
        const Finished ran = onFlink("run", input);
        QVERIFY2(ran.status == 0, ran.messages);
        QVERIFY(ran.output.contains("it's"));
        QVERIFY2(ran.output.contains(",1,6869,2023-12-31 23:30:00,1.005,2,1\n"), ran.output);
        QCOMPARE(ran.sortedLines(), finish(PLANSTEP_CLI, QStringList{"run"} + input).sortedLines());
    }

    void showsTimesInTheScriptsZone() {
        const QStringList input{"--format", "csv", "-e",
                                "SET 'table.local-time-zone' = 'Asia/Shanghai';"
                                "CREATE TABLE e AS SELECT TO_TIMESTAMP_LTZ(0, 0) AS t;"
                                "SELECT t, HOUR(t) AS h FROM e"};
        const Finished ran = onFlink("run", input);
        QVERIFY2(ran.output.contains("1970-01-01 08:00:00.000,8"), ran.output + ran.messages);
    }

    void runsAJoinOnASessionCluster() {
        Cluster cluster;
        const auto stop = qScopeGuard([&] { cluster.stop(); });
        const QString address = cluster.start();
        QVERIFY2(!address.isEmpty(), cluster.log(0).right(2000) + cluster.log(1).right(2000));
        const QStringList input{
            "--format", "csv", "t1.csv",
            "t2.csv",   "-e",  "SET 'parallelism.default' = '2'; SELECT * FROM t1 JOIN t2 ON t1.id = t2.id"};
        const Finished ran = onFlink("run", QStringList{"--address", address} + input);
        QVERIFY2(ran.status == 0, ran.messages);
        QVERIFY(ran.sortedLines().size() > 2);
        QCOMPARE(ran.sortedLines(), finish(PLANSTEP_CLI, QStringList{"run"} + input).sortedLines());
        QVERIFY(cluster.log(0).contains("Received JobGraph submission"));
    }
};

QTEST_GUILESS_MAIN(RealFlinkTest)
#include "real_flink_test.moc"
