#include <QDir>

#include <fmt/format.h>

#include <thread>

#include "app/flink/flink_planner.h"
#include "app/flink/installation.h"
#include "app/services/planning/saved_trace.h"
#include "app/services/verify/verifier.h"
#include "core/trace/json/trace_json.h"
#include "core/trace/trace_text.h"
#include "core/types/text/strings.h"
#include "tests/app/flink/real_flink.h"
#include "tests/support/scripts.h"
#include "tests/support/stream_reasons.h"

using namespace planstep;
using namespace planstep::test;
using trace::WhyNot;

namespace {

const std::string transferRule = "JoinConditionEqualityTransferRule";
const std::string transferQuery = "SELECT * FROM t1 JOIN t2 ON t1.id = t2.id AND t1.id = t2.score AND t1.id = t2.tid";

const trace::Step& stepOf(const trace::Trace& trace, const std::string& rule) {
    const auto found = std::ranges::find(trace.steps, rule, &trace::Step::rule);
    return found != trace.steps.end() ? *found : throw std::runtime_error("no step of " + rule);
}

const trace::VariableValue& lastValue(const std::vector<trace::Event>& events, const std::string& name) {
    const auto found = std::ranges::find_if(
        events.rbegin(), events.rend(), [&](const trace::Event& event) { return event.name == name && event.value; });
    return found != events.rend() ? *found->value : throw std::runtime_error("no variable " + name);
}

std::string readable(const trace::VariableValue& value) {
    return joined(std::get<trace::Expressions>(value), "; ",
                  [](const trace::Expression& each) { return each.readable; });
}

/// The ids of the Java processes that this one has started.
QList<qint64> javaChildren() {
    QList<qint64> ids;
    const QString self = QString::number(QCoreApplication::applicationPid());
    for (const QByteArray& id : finish("pgrep", {"-P", self, "-x", "java"}).output.split('\n')) {
        if (!id.isEmpty()) {
            ids << id.toLongLong();
        }
    }
    return ids;
}

}  // namespace

/// Every test runs on both versions, each with one resident Flink.
class FlinkDebuggingTest : public QObject {
    Q_OBJECT

    Planning planned(const std::string& sql, const JobToken& stop = {}, bool showsDeclines = false) {
        QFETCH_GLOBAL(QString, home);
        std::shared_ptr<flink::Probe>& probe = probes_[home];
        if (!probe) {
            probe = std::make_shared<flink::Probe>(flink::Conversation::Length::Brief);
        }
        const auto script = std::make_shared<const Source>(Source{"test.sql", sql, {}});
        Session session = sessionWith({"walkthrough/schema.sql"});
        return planScript({.session = session,
                           .showsDeclines = showsDeclines,
                           .planner = flink::flinkPlanner(probe, {.home = home.toStdString()})},
                          script, sql.size(), stop);
    }

    std::vector<WhyNot> whyNot(const std::string& rule, const std::string& sql) {
        const Planning planning = planned(sql);
        return planning.planner().whyNot(planning, rule, std::nullopt, {});
    }

    Verification verified(const std::string& sql) {
        const Planning planning = planned(sql);
        if (!planning.failures.empty()) {
            throw Error(planning.failures.front());
        }
        return verifySteps(*planning.query, *planning.trace, {.generatedDatasets = 40});
    }

    std::map<QString, std::shared_ptr<flink::Probe>> probes_;

private slots:
    void initTestCase_data() { addBothFlinks(); }
    void initTestCase() {
        if (flink1.isEmpty() || flink2.isEmpty()) {
            QSKIP("Flink is missing; ./dev flink installs it");
        }
    }

    void theWalkthroughsVariablesAreTheRulesOwn() {
        const Planning planning = planned(transferQuery);
        const trace::Trace& trace = *planning.trace;
        const trace::Step& step = stepOf(trace, transferRule);
        QCOMPARE(readable(lastValue(step.events, "optimizableFilters")),
                 "t1.id $0 = t2.id $3; t1.id $0 = t2.score $5; t1.id $0 = t2.tid $4");
        QCOMPARE(trace::valueText(trace, lastValue(step.events, "equiFiltersToOpt")), "[{$0, $5, $3, $4}]");
        QCOMPARE(trace::valueText(trace, lastValue(step.events, "rightRefs")), "[$5, $3, $4]");
        QVERIFY(std::holds_alternative<trace::NodeRef>(lastValue(step.events, "newJoin")));
        for (const char* stage : {"matches", "partitionJoinFilters", "getEquiFilterRelationshipGroup", "onMatch"}) {
            QVERIFY2(std::ranges::count(step.events, trace::Event{stage}) > 0, stage);
        }
        for (const char* noise : {"this", "call", "builder", "rexBuilder"}) {
            QVERIFY2(std::ranges::count(step.events, noise, &trace::Event::name) == 0, noise);
        }
        QVERIFY(step.lines.size() > 20 && std::ranges::max(step.lines, {}, &trace::CodeLine::depth).depth >= 2);
        QVERIFY(trace.sourceFiles[step.lines.front().file].ends_with("/" + transferRule + ".scala"));
    }

    void columnsAreNamedInTheRowThatTheyRead() {
        const Planning planning =
            planned("SELECT * FROM t1 JOIN t2 ON t1.id = t2.id WHERE t1.tid > 1 AND t2.score < 9");
        const std::vector<trace::Event>& events = stepOf(*planning.trace, "FlinkFilterIntoJoinRule").events;
        QCOMPARE(readable(lastValue(events, "leftFilters")), "t1.tid $1 > 1");
        QCOMPARE(readable(lastValue(events, "rightFilters")), "t2.score $2 < 9");
    }

    void theHashJoinRuleShowsWhyItDidNotBroadcast() {
        const Planning planning =
            planned("SET 'planstep.measure-statistics' = 'false'; SELECT * FROM t1 JOIN t2 ON t1.id = t2.id");
        const std::vector<trace::Event>& events = stepOf(*planning.trace, "BatchPhysicalHashJoinRule").events;
        QCOMPARE(std::get<trace::ByteSize>(lastValue(events, "threshold")).bytes, 1'048'576);
        QCOMPARE(std::get<trace::ByteSize>(lastValue(events, "leftSize")).bytes, 1e8 * (8 + 3 * 8));
    }

    void whyNot_data() {
        QTest::addColumn<QString>("rule");
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("verdict");
        QTest::addColumn<QString>("reason");
        const QString rule = QString::fromStdString(transferRule);
        const QString join = "SELECT * FROM t1 JOIN t2 ON t1.id = t2.id";
        QTest::newRow("fired") << rule << QString::fromStdString(transferQuery) << "fired" << "see step 1";
        QTest::newRow("mode") << "StreamPhysicalJoinRule" << join << "not in this mode or phase"
                              << "only streaming mode";
        QTest::newRow("phase") << "FlinkJoinReorderRule" << join << "not in this mode or phase" << "join reorder is on";
        QTest::newRow("disabled") << "FlinkProjectJoinTransposeRule"
                                  << "SET 'planstep.rules.disabled' = 'flinkprojectjointransposerule';" + join
                                  << "disabled" << "names it";
        QTest::newRow("no such node") << rule << "SELECT id FROM t1" << "the pattern differs" << "starts from Join";
        QTest::newRow("operands") << "FlinkFilterIntoJoinRule" << "SELECT * FROM t1 WHERE id > 1"
                                  << "the pattern differs"
                                  << "input 1 of LogicalFilter is a LogicalTableScan, and the rule needs a Join";
        QTest::newRow("matches") << rule << join << "declined" << "matches returned false, at " + rule + ".scala:";
        QTest::newRow("onMatch") << "FlinkJoinConditionPushRule" << join << "declined"
                                 << "onMatch returned without a result, at FlinkFilterJoinRule.java:";
        QTest::newRow("cost") << "BatchPhysicalSortMergeJoinRule" << join << "lost on cost"
                              << "BatchPhysicalHashJoinRule is cheaper in";
    }
    void whyNot() {
        QFETCH(QString, rule);
        QFETCH(QString, sql);
        QFETCH(QString, verdict);
        QFETCH(QString, reason);
        const WhyNot answer = whyNot(rule.toStdString(), sql.toStdString()).front();
        QVERIFY2(answer.reason.toString().find(reason.toStdString()) != std::string::npos,
                 answer.reason.toString().c_str());
        QCOMPARE(std::string(nameOf(answer.verdict)), verdict.toStdString());
    }

    void aSearchInAProgramIsRecorded() {
        QVERIFY(
            planned("SET 'execution.runtime-mode' = 'streaming';"
                    "CREATE TABLE r (k INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH ('connector' = 'mysql-cdc');"
                    "SELECT k * 2 FROM r WHERE k IN (1, 2, 3)")
                .failures.empty());
    }

    void advice_data() { addAdviceCases(); }
    void advice() {
        QFETCH(QString, sql);
        checkAdvice(*planned(sql.toStdString()).trace);
    }

    void whyNotInStreams_data() { addStreamDeclines(); }
    void whyNotInStreams() {
        QFETCH_GLOBAL(QString, home);
        QFETCH(QString, sql);
        QFETCH(QString, rule);
        QFETCH(QString, reason);
        if (home == flink2 && rule == "StreamPhysicalDeduplicateRule") {
            QSKIP("Flink 2 has no such rule");
        }
        const QString given =
            QString::fromStdString(whyNot(rule.toStdString(), sql.toStdString()).front().reason.toString());
        QVERIFY2(given.contains(reason), qPrintable(given));
    }

    void aDeclineHasItsLocalsAndItsPlaceInTheTrace() {
        const Planning planning = planned("SELECT * FROM t1 LEFT JOIN t2 ON t1.id = t2.id AND t1.id = t2.score");
        const WhyNot answer = planning.planner().whyNot(planning, transferRule, std::nullopt, {}).front();
        QCOMPARE(std::get<std::string>(lastValue(answer.events, "joinType")), "LEFT");
        QVERIFY(answer.location);
        QCOMPARE(
            planning.trace->nodes[trace::nodeAt(*planning.trace, answer.location->root, answer.location->path)].title,
            "Left join");
        QVERIFY(errorOf([&] {
                    planning.planner().whyNot(planning, "FlinkFilterIntoJoinRul", std::nullopt, {});
                }).ends_with("did you mean 'FlinkFilterIntoJoinRule'?"));
    }

    void showingDeclinesChangesNoOtherStep() {
        const auto otherSteps = [](const trace::Trace& trace) {
            QStringList steps;
            for (const trace::Step& step : trace.steps) {
                if (step.kind != trace::StepKind::Declined) {
                    steps << QString::fromStdString(fmt::format("{}: {} to {}", step.rule, step.before, step.after));
                }
            }
            return steps;
        };
        const Planning plain = planned(transferQuery);
        const Planning full = planned(transferQuery, {}, true);
        QVERIFY(full.trace->steps.size() > plain.trace->steps.size() + 3);
        QCOMPARE(otherSteps(*full.trace), otherSteps(*plain.trace));
    }

    void aRuleThatThrowsIsAStep() {
        const Planning planning = planned(
            "SET 'execution.runtime-mode' = 'streaming';"
            "SELECT * FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY id ORDER BY tid) AS n FROM t1) WHERE n > 2");
        const trace::Step& last = planning.trace->steps.back();
        QCOMPARE(last.kind, trace::StepKind::Failure);
        QVERIFY2(last.sentence.toString().find("Rank end is not specified") != std::string::npos,
                 last.sentence.toString().c_str());
        QVERIFY(std::get<trace::TextTable>(lastValue(last.events, "stack")).rows.at(1).front().find("RankRule") !=
                std::string::npos);
        QVERIFY(std::holds_alternative<trace::NodeRef>(lastValue(last.events, "calc")));
        QVERIFY(!planning.trace->finalPlan && !planning.stackTrace.empty());
    }

    void aRuleThatOnlyFlinkHasCanBeSwitchedOff() {
        const std::string query = "SELECT id, COUNT(*) FROM t1 GROUP BY id HAVING id > 1";
        const auto firings = [&](const std::string& rule) {
            return std::ranges::count(planned("SET 'planstep.rules.disabled' = '" + rule + "';" + query).trace->steps,
                                      "FilterAggregateTransposeRule", &trace::Step::rule);
        };
        QVERIFY(firings("StreamPhysicalJoinRule") > 0);
        QCOMPARE(firings("FilterAggregateTransposeRule"), 0);
        QVERIFY(std::string(planned("SET 'planstep.rules.disabled' = 'NoSuchRule';" + query).failures.at(0).what())
                    .starts_with("unknown rule"));
    }

    void everyStepIsChecked_data() {
        QTest::addColumn<QString>("sql");
        QTest::newRow("joins")
            << "SELECT * FROM t1 FULL JOIN t2 ON t1.id = t2.id AND t1.tid < t2.tid JOIN t2 x ON x.id > t1.id";
        QTest::newRow("subqueries") << "SELECT id, (SELECT MAX(score) FROM t2 WHERE t2.id = t1.id) FROM t1 WHERE tid "
                                       "NOT IN (SELECT tid FROM t2)";
        QTest::newRow("aggregates")
            << "SELECT id, AVG(score), COUNT(DISTINCT tid), COUNT(DISTINCT score) FROM t1 GROUP BY id";
        QTest::newRow("windows")
            << "SELECT id, SUM(score + 1) OVER (PARTITION BY id ORDER BY tid RANGE 2 PRECEDING) FROM t1";
        QTest::newRow("rank")
            << "SELECT * FROM (SELECT *, RANK() OVER (PARTITION BY id ORDER BY tid) AS n FROM t1) WHERE n <= 2";
        QTest::newRow("limit") << "SELECT * FROM t1 ORDER BY id DESC, tid, score LIMIT 2 OFFSET 1";
        QTest::newRow("sets")
            << "SELECT id FROM t1 WHERE tid IN (1, 2, 22) EXCEPT SELECT id FROM t2 UNION ALL VALUES (7)";
        QTest::newRow("join reorder") << "SET 'table.optimizer.join-reorder-enabled' = 'true'; SELECT a.id FROM t1 a, "
                                         "t2 b, t1 c WHERE a.id = c.id AND b.tid = c.tid";
        QTest::newRow("a topic") << "SET 'execution.runtime-mode' = 'streaming';"
                                    "CREATE TABLE k (a INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH ('connector' "
                                    "= 'kafka', 'format' = 'json');"
                                    "SELECT k.a, COUNT(*) FROM k JOIN t1 ON k.a = t1.id WHERE ts > TIMESTAMP "
                                    "'2020-01-01 00:00:00' GROUP BY k.a";
    }
    void everyStepIsChecked() {
        QFETCH(QString, sql);
        const Verification verification = verified(sql.toStdString());
        QVERIFY(verification.wrong.empty() && verification.comparisons > 100);
        QCOMPARE(joined(verification.gaps, "; ", [](const Verification::Gap& gap) { return gap.reason.toString(); }),
                 "Flink's execution plan is recorded as text only");
    }

    void partsBelowAnUnknownFunctionAreStillChecked() {
        const Verification verification =
            verified("SELECT AGG_DECIMAL_PLUS(t1.id * 1.0, 1.0) FROM t1 JOIN t2 ON t1.id = t2.id WHERE t2.tid > 1");
        QVERIFY(verification.gaps.front().reason.toString().ends_with("this call of AGG_DECIMAL_PLUS"));
        QVERIFY(std::ranges::count(verification.verdicts, Verification::Verdict::NoDifference) > 3);
    }

    void verifyNamesFlinksWrongStep() {
        const Planning planning = planned(
            "SELECT id FROM t1 WHERE EXISTS (SELECT id FROM t2 WHERE t2.id = t1.id ORDER BY tid, score, id LIMIT 1)");
        const Verification verification = verifySteps(*planning.query, *planning.trace);
        QVERIFY(!verification.wrong.empty());
        QVERIFY(verification.wrong.front().in(*planning.trace).rule.starts_with("FlinkSubQueryRemoveRule"));
        QVERIFY(verification.wrong.front().counterexample.missingRows->rowCount() > 0);
    }

    void aFaultThatFlinkUndoesIsNoAlarm() {
        const Verification verification =
            verified("CREATE TABLE n (a INT NOT NULL); SELECT SUM(a), SUM(DISTINCT a) FROM n");
        QVERIFY(verification.wrong.empty());
        QVERIFY(std::ranges::count(verification.verdicts, Verification::Verdict::Undone) > 0);
    }

    void aSavedTraceRunsWithoutFlink() {
        const Planning live = planned(transferQuery);
        const trace::Trace saved =
            trace::fromJson(trace::toJson(*live.trace), [&](const trace::Trace&) { return *live.catalog; });
        QVERIFY(saved == *live.trace);
        const Planning planning = reopened(saved);
        Session session = sessionWith({"walkthrough/schema.sql"});
        QCOMPARE(runPlan(*planning.query, saved.nodes.plan(*saved.finalPlan)).rows->rowCount(),
                 resultOf(session, transferQuery)->rowCount());
    }

    void itStaysAfterAStopAndComesBackAfterADeath() {
        QVERIFY(planned(transferQuery).hasFinalPlan());
        const QList<qint64> resident = javaChildren();
        const JobControl job;
        const std::jthread stopper([&] {
            std::this_thread::sleep_for(std::chrono::milliseconds(30));
            job.stop();
        });
        std::string chain = "SELECT x0.id FROM t1 x0";
        for (int i = 1; i < 40; ++i) {
            chain += fmt::format(" JOIN t1 x{0} ON x{0}.id = x{1}.tid", i, i - 1);
        }
        QVERIFY_THROWS_EXCEPTION(Cancelled, planned(chain, job.token()));
        QCOMPARE(stepOf(*planned(transferQuery).trace, transferRule).kind, trace::StepKind::Firing);
        QCOMPARE(javaChildren(), resident);

        probes_.clear();
        QVERIFY(javaChildren().isEmpty());
        QVERIFY(planned(transferQuery).hasFinalPlan());
        finish("kill", {"-KILL", QString::number(javaChildren().front())});
        QVERIFY(planned(transferQuery).hasFinalPlan());
    }

    void whatExplainPrintsIsAPlanCheck() {
        QFETCH_GLOBAL(QString, home);
        const ScratchFolder folder;
        const Finished explained = onFlink("explain", {"--cost", "walkthrough.sql"}, home);
        QVERIFY2(explained.output.contains("rowcount = "), explained.messages);
        const QString kept = pathText(folder.append("plan.txt", explained.output.toStdString()));
        const QString other = pathText(folder.append(
            "other.txt", QByteArray(explained.output).replace("InnerJoin", "LeftOuterJoin").toStdString()));
        QCOMPARE(onFlink("compare", {"--explain", kept, "--explain", kept}).status, 0);
        QCOMPARE(onFlink("compare", {"--explain", kept, "--explain", other}).status, 1);
    }

    void theAgentRecordsAJobsOwnRule() {
        QFETCH_GLOBAL(QString, home);
        const ScratchFolder folder;
        const flink::Installation flink = flink::findInstallation(home.toStdString());
        // A job that adds a rule has the planner on its class path, in place of the loader.
        QStringList jars{pathText(folder.path() / "flink-table-planner.jar")};
        for (const auto& jar : std::filesystem::directory_iterator(flink.lib)) {
            if (jar.path().filename().string().starts_with("flink-table-planner-loader")) {
                QProcess unpack;
                unpack.setWorkingDirectory(pathText(folder.path()));
                unpack.start("jar", {"xf", pathText(jar.path()), "flink-table-planner.jar"});
                QVERIFY(unpack.waitForFinished(patience));
            } else {
                jars << pathText(jar.path());
            }
        }
        const Finished compiled = finish("javac", {"-g", "-cp", jars.join(':'), "-d", pathText(folder.path()),
                                                   pathText(sourcePath("tests/app/flink/OwnRuleJob.java"))});
        QVERIFY2(compiled.status == 0, compiled.messages);
        jars << pathText(folder.path());
        const Finished job = finish(pathText(flink.java), {"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
                                                           "-javaagent:" + onFlink("agent", {}, home).output.trimmed() +
                                                               "=" + pathText(folder.path()),
                                                           "-cp", jars.join(':'), "OwnRuleJob"});
        QVERIFY2(job.status == 0, job.messages);
        const Planning planning = openTrace(folder.path() / "trace-1.json", {}, {});
        const std::vector<trace::Event>& events = stepOf(*planning.trace, "FirstConjunctRule").events;
        QCOMPARE(readable(lastValue(events, "ofTrait")), "t.a $0 > 1; t.b $1 > 2");
        QCOMPARE(std::get<double>(lastValue(events, "ofSuperclass")), 2);
        QCOMPARE(std::get<trace::Expression>(lastValue(events, "ofClosure")).readable, "t.a $0 > 1");

        const Finished verified = finish(PLANSTEP_CLI, {"verify", pathText(folder.path() / "trace-1.json")});
        QVERIFY2(verified.output.contains("The first wrong step is step 1: FirstConjunctRule."),
                 verified.output + verified.messages);
        QCOMPARE(verified.status, 1);

        const QString jar = pathText(folder.path() / "rules.jar");
        QStringList packing{"cf", jar};
        for (const QString& name : QDir(pathText(folder.path())).entryList({"OwnRuleJob*.class"})) {
            packing << "-C" << pathText(folder.path()) << name;
        }
        QCOMPARE(finish("jar", packing).status, 0);
        const Finished named = onFlink("verify",
                                       {"--jar", jar, "--rule", "OwnRuleJob$FirstConjunctRule", "t2.csv", "-e",
                                        "SELECT id FROM t2 WHERE score > 1 AND tid < 30"},
                                       home);
        QVERIFY2(named.output.contains("✗ step 1: predicate_pushdown FirstConjunctRule"),
                 named.output + named.messages);
    }

    void aRuleInAFileJoinsAPhase() {
        QFETCH_GLOBAL(QString, home);
        const QString sample = "../rules/SplitOrJoinRule.java";
        const QString query = "SELECT t1.id FROM t1 JOIN t2 ON t1.id = t2.id OR t1.id = t2.tid";
        const Finished streamed = onFlink("trace",
                                          {sample, "--phase", "default_rewrite", "--format", "json", "t1.csv", "t2.csv",
                                           "-e", "SET 'execution.runtime-mode' = 'streaming';" + query},
                                          home);
        QVERIFY2(streamed.status == 0, streamed.messages);
        const trace::Trace trace = trace::fromJson(streamed.output.toStdString());
        QCOMPARE(stepOf(trace, "SplitOrJoinRule").phase, "default_rewrite");
        QCOMPARE(trace.ruleSources.at(0).name, "SplitOrJoinRule.java");

        const ScratchFolder folder;
        const QString looping =
            QString::fromStdString(readScript(sourcePath("sample_data/rules/SplitOrJoinRule.java"))->text)
                .replace("builder.push(first).push(second).union(true).build()",
                         "withCondition(join, builder.or(branches.get(0), "
                         "builder.equals(builder.literal(System.nanoTime()), "
                         "((org.apache.calcite.rex.RexCall) branches.get(0)).operands.get(0))))");
        const Finished looped = onFlink(
            "explain", {pathText(folder.append("Loop.java", looping.toStdString())), "t1.csv", "t2.csv", "-e", query},
            home);
        QVERIFY2(looped.messages.contains("in a loop: SplitOrJoinRule"), looped.messages);
    }
};

QTEST_GUILESS_MAIN(FlinkDebuggingTest)
#include "flink_debugging_test.moc"
