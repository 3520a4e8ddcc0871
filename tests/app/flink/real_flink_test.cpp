#include <sqlite3.h>

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QRegularExpression>
#include <QTest>

#include "app/flink/installation.h"
#include "app/flink/scratch_folder.h"
#include "core/trace/trace_alignment.h"
#include "core/trace/trace_json.h"

using namespace planstep;

namespace {

constexpr int patience = 240'000;

const QString flink1 = qEnvironmentVariable("PLANSTEP_TEST_FLINK_1");
const QString flink2 = qEnvironmentVariable("PLANSTEP_TEST_FLINK_2");

struct Finished {
    int status = 0;
    QByteArray output;
    QByteArray messages;

    QJsonObject json() const { return QJsonDocument::fromJson(output).object(); }
    QStringList sortedLines() const {
        QStringList lines = QString(output).split('\n');
        lines.sort();
        return lines;
    }
};

Finished finish(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.setWorkingDirectory(PLANSTEP_SOURCE_DIR "/sample_data/walkthrough");
    process.start(program, arguments);
    const bool hasEnded = process.waitForFinished(patience) && process.exitStatus() == QProcess::NormalExit;
    return {hasEnded ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

Finished onFlink(const QString& command, const QStringList& arguments, const QString& home = flink1) {
    return finish(PLANSTEP_CLI, QStringList{"flink", command, "--stack-trace", "--flink-home", home} + arguments);
}

QJsonObject transferFiring(const QJsonObject& trace) {
    for (const auto& step : trace["steps"].toArray()) {
        if (step.toObject()["rule"] == "JoinConditionEqualityTransferRule") {
            return step.toObject();
        }
    }
    return {};
}

QString pathText(const std::filesystem::path& path) { return QString::fromStdString(path.string()); }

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

    flink::ScratchFolder folder_;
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

    void comparesPlans() {
        const QString join = "SELECT * FROM t1 JOIN t2 ON t1.id = t2.id AND t1.id = t2.score;";
        const Finished compared =
            onFlink("compare", {"walkthrough.sql", "-e", "RESET 'planstep.measure-statistics';" + join, "-e",
                                "SET 'planstep.rules.disabled' = 'JoinConditionEqualityTransferRule';" + join});
        const QByteArray same = "same plan in planstep and Flink 1.20.1\n\n";
        QVERIFY2(compared.output.startsWith(same + same + "the plans differ"), compared.output + compared.messages);
        QVERIFY2(compared.output.contains("They first part in join_rewrite"), compared.output);
        QCOMPARE(compared.status, 1);
    }

    void recordsWhatPlanstepRefuses_data() {
        QTest::addColumn<QString>("home");
        QTest::newRow("Flink 1.20") << flink1;
        QTest::newRow("Flink 2.2") << flink2;
    }
    void recordsWhatPlanstepRefuses() {
        QFETCH(QString, home);
        const QString script = R"(
            SET 'execution.runtime-mode' = 'streaming';
            CREATE TABLE clicks (page STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '5' SECOND)
            WITH ('connector' = 'kafka', 'topic' = 'clicks', 'format' = 'json', 'properties.password' = 'hunter2');
            SELECT window_start, page, COUNT(*) FROM TABLE(TUMBLE(TABLE clicks, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
            GROUP BY window_start, window_end, page)";
        QVERIFY(finish(PLANSTEP_CLI, {"trace", "-e", script}).messages.contains("flink trace"));
        const Finished recorded = onFlink("trace", {"--format", "json", "-e", script}, home);
        QVERIFY2(recorded.status == 0, recorded.messages);
        QVERIFY(recorded.json()["planner"].toString().startsWith(QTest::currentDataTag()));
        QVERIFY(recorded.json()["steps"].toArray().size() > 3);
        QVERIFY(recorded.output.contains("WindowAggregate"));
        QVERIFY(!recorded.output.contains("hunter2"));
        QVERIFY2(recorded.messages.contains("kafka"), recorded.messages);
    }

    void recordsAJobThroughTheAgent() {
        const Finished agent = onFlink("agent", {});
        QVERIFY2(agent.status == 0, agent.messages);
        const flink::ScratchFolder folder;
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
        const flink::ScratchFolder folder;
        const std::filesystem::path file = folder.path() / "names.db";
        sqlite3* database = nullptr;
        sqlite3_open(file.c_str(), &database);
        const int written = sqlite3_exec(database,
                                         "CREATE TABLE names (id INTEGER, name TEXT, share REAL);"
                                         "INSERT INTO names VALUES (1, 'it''s', 0.5), (2, '优', NULL), (2, NULL, 1e10)",
                                         nullptr, nullptr, nullptr);
        sqlite3_close(database);
        QCOMPARE(written, SQLITE_OK);
        const QString query =
            "SELECT t.id, n.name, n.share, t.score * 0.25 AS part, DATE '2024-02-29' AS d "
            "FROM (SELECT *, PROCTIME() AS pt FROM t1) t "
            "LEFT JOIN names FOR SYSTEM_TIME AS OF t.pt AS n ON t.id = n.id";
        const QStringList input{"--format", "csv", "t1.csv", pathText(file), "-e", query};
        const Finished ran = onFlink("run", input);
        QVERIFY2(ran.status == 0, ran.messages);
        QVERIFY(ran.output.contains("it's"));
        QCOMPARE(ran.sortedLines(), finish(PLANSTEP_CLI, QStringList{"run"} + input).sortedLines());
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
