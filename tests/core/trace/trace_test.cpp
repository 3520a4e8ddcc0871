#include <fmt/format.h>

#include <QTest>
#include <algorithm>
#include <limits>
#include <set>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/plan_builders.h"
#include "core/plan/plan_check.h"
#include "core/trace/json/trace_json.h"
#include "core/trace/recorder.h"
#include "core/trace/trace_text.h"
#include "tests/support/scripts.h"

using namespace planstep;
using namespace planstep::test;
using namespace planstep::trace;
using namespace std::string_literals;

namespace {

Trace traceOf(const std::string& sql) {
    Session session = sessionWith({"walkthrough/schema.sql"});
    return test::traceOf(lastQuery(session, sql));
}

const std::string walkthrough = "SELECT * FROM t1 JOIN t2 ON t1.id = t2.id AND t1.id = t2.score AND t1.id = t2.tid";

}  // namespace

class TraceTest : public QObject {
    Q_OBJECT

private slots:
    void aLongTraceMakesItsCopiesAgain() {
        std::string sql = "SELECT id, score FROM t1";
        for (int level = 0; level < 30; ++level) {
            sql = fmt::format("SELECT id, score + 1 AS score FROM ({}) WHERE score <> {}", sql, level * 7);
        }
        Session session = sessionWith({"walkthrough/schema.sql"});
        const trace::Trace trace = test::traceOf(lastQuery(session, sql));
        int released = 0;
        for (const Step& step : trace.steps) {
            const Plan passing = trace.nodes.passingPlan(step.after);
            const Plan& kept = trace.nodes.plan(step.after);
            released += passing != kept ? 1 : 0;
            QCOMPARE(planText(passing), planText(kept));
            if (step.kind == StepKind::Firing && step.produced.size() == 1) {
                const Path& place = step.produced.front();
                QVERIFY(nodeAt(kept, place) == trace.nodes.plan(trace::nodeAt(trace, step.after, place)));
                QVERIFY(replaceAt(trace.nodes.plan(step.before), place, nodeAt(kept, place))->sameDigest(*kept));
            }
        }
        QVERIFY(released > 100);
    }

    void withoutRoomItStillLeadsToTheFinalPlan() {
        Session session = sessionWith({"walkthrough/schema.sql"});
        const Query query = lastQuery(session, walkthrough);
        const trace::Trace whole = test::traceOf(query);
        PlanningEnvironment environment = planningEnvironment(query);
        std::set<std::string> phasesCut;
        for (environment.traceBytes = 0;; environment.traceBytes += 2000) {
            const trace::Trace cut = *optimize(query.plan, environment, Tracing::On).trace;
            const std::vector<Step>& steps = cut.steps;
            QVERIFY(cut.nodes.plan(*cut.finalPlan)->sameDigest(*whole.nodes.plan(*whole.finalPlan)));
            NodeId reached = cut.firstPlan;
            for (const Step& step : steps) {
                QVERIFY(cut.nodes.plan(step.before)->sameDigest(*cut.nodes.plan(reached)));
                reached = step.kind == StepKind::Alternative ? reached : step.after;
            }
            QCOMPARE(reached, *cut.finalPlan);
            const auto rest = std::ranges::find(steps, "UnrecordedSteps", &Step::rule);
            if (rest == steps.end()) {
                QVERIFY(steps == whole.steps);
                break;
            }
            phasesCut.insert(rest->phase);
            QVERIFY(cut.notices.back().message.toString().starts_with("The trace reached its limit"));
        }
        QVERIFY(phasesCut.contains("join_rewrite") && phasesCut.contains("physical"));
    }

    void endsEarlyIfTheLimitOfFiringsLiesAhead() {
        std::string sql = "SELECT id FROM t1";
        for (int level = 0; level < 480; ++level) {
            sql = fmt::format("SELECT id FROM ({}) WHERE id <> {}", sql, level);
        }
        Session session = sessionWith({"walkthrough/schema.sql"});
        const Query query = lastQuery(session, sql);
        const Optimized optimized = planQuery(query, Tracing::On);
        const Trace& trace = optimized.trace.value();
        QVERIFY2(trace.failure.find("limit of 100,000 rule firings") != std::string::npos, trace.failure.c_str());
        QVERIFY(!trace.steps.empty() && trace.steps.size() < 100);
        QVERIFY(trace.notices.back().message.toString().starts_with("The trace is cut short"));
        QVERIFY(fromJson(toJson(trace)).steps == trace.steps);
    }

    void everyKindOfValueSurvivesSaving() {
        Trace trace = traceOf(walkthrough + " /* \"\\ \x01 优化器 */");
        const Expression conjunct = trace.nodes[nodeAt(trace, trace.firstPlan, {0})].conjuncts.front();
        const std::vector<VariableValue> values = {true,
                                                   std::numeric_limits<double>::infinity(),
                                                   ByteSize{0.1 + 0.2},
                                                   "text"s,
                                                   conjunct,
                                                   Expressions{conjunct},
                                                   conjunct.columns,
                                                   ColumnGroups{conjunct.columns},
                                                   *trace.nodes[*trace.finalPlan].rows,
                                                   NodeRef{1},
                                                   TextTable{{"a"}, {{"b"}}}};
        QCOMPARE(values.size(), std::variant_size_v<VariableValue>);
        for (const VariableValue& value : values) {
            trace.steps.front().events.push_back({"extra", value});
        }
        trace.notices.push_back({{"%1", {arg::rule("R")}}, "SET 'a' = 'b';"});
        QVERIFY(fromJson(toJson(trace)) == trace);
    }

    void survivesAFailureToPlan() {
        const Trace trace = traceOf(
            "SET 'table.exec.disabled-operators' = 'NestedLoopJoin'; SELECT * FROM t1 JOIN t2 ON t1.id < t2.id");
        QVERIFY(!trace.finalPlan);
        QVERIFY(trace.failure.find("NestedLoopJoin") != std::string::npos);
        QCOMPARE(trace.steps.back().kind, StepKind::Declined);
        QVERIFY(fromJson(toJson(trace)) == trace);
    }

    void refusesWhatItCannotShow() {
        const Trace trace = traceOf(walkthrough);
        const std::string json = toJson(trace);
        const auto opening = [](const std::string& text) { return errorOf([&] { fromJson(text); }); };
        const auto afterDamage = [&](const std::function<void(Trace&)>& damage) {
            Trace damaged = trace;
            damage(damaged);
            return opening(toJson(damaged));
        };
        QCOMPARE(opening("[1]"), "this is not a planstep trace"s);
        QVERIFY(opening(json.substr(0, json.size() / 2)).starts_with("the trace is damaged"));
        QVERIFY(opening(R"({"format": "planstep-trace", "version": 2})").ends_with("use a newer planstep"));
        QVERIFY(
            opening(R"({"format": "planstep-trace", "version": 1, "nodes": 3})").ends_with("'nodes' is not a list"));
        QVERIFY(afterDamage([](Trace& t) { t.steps[0].after = 9999; }).ends_with("a node that it lacks"));
        QVERIFY(afterDamage([](Trace& t) { t.steps[0].matched = {{0, 7}}; }).ends_with("outside its plan"));
        QVERIFY(opening(R"({"format": "planstep-trace", "version": 1, "nodes": [{"inputs": [0]}]})")
                    .ends_with("does not stand before it"));
        QVERIFY(afterDamage([](Trace& t) { t.query->end = 9999; }).ends_with("outside its SQL"));
    }

    void aNodeIsDescribedOnceAndOnlyWhenAskedFor() {
        int descriptions = 0;
        Recorder recorder;
        recorder.begin(makeFilter(emptyValues({}), booleanLiteral(true)),
                       [&](const Plan&, trace::Node&) { ++descriptions; });
        const Trace trace = recorder.finish();
        QCOMPARE(nodeAt(trace, trace.firstPlan, {0}), 0);
        QCOMPARE(descriptions, 0);
        QCOMPARE(trace.nodes[1].title + trace.nodes[1].title, "FilterFilter"s);
        QCOMPARE(descriptions, 1);
    }

    void anOperatorThatMakesNoSenseIsOpaque_data() {
        QTest::addColumn<QString>("written");
        QTest::addColumn<QString>("damaged");
        QTest::newRow("a later operator") << R"("operator": "HashJoin")" << R"("operator": "QuantumJoin")";
        QTest::newRow("a column past the end") << R"("column": 5)" << R"("column": 50)";
        QTest::newRow("a column of another type")
            << R"("column": 5, "type": "INT NOT NULL")" << R"("column": 5, "type": "DATE")";
        QTest::newRow("a key past the end") << R"("keys": [0])" << R"("keys": [9])";
        QTest::newRow("too few inputs") << R"("operator": "Scan")" << R"("operator": "Exchange")";
        QTest::newRow("an expression within itself") << R"("operands": [0, 1])" << R"("operands": [0, 2])";
    }
    void anOperatorThatMakesNoSenseIsOpaque() {
        QFETCH(QString, written);
        QFETCH(QString, damaged);
        const Trace trace = traceOf("SET 'table.optimizer.join.broadcast-threshold' = '-1';" + walkthrough);
        const auto opaqueNodes = [](const Trace& of) {
            return std::ranges::count_if(of.nodes.ids(),
                                         [&](NodeId id) { return of.nodes.plan(id)->kind() == NodeKind::Opaque; });
        };
        QString json = QString::fromStdString(toJson(trace));
        QCOMPARE(opaqueNodes(fromJson(json.toStdString())), 0);
        const Trace read = fromJson(json.replace(written, damaged).toStdString());
        QVERIFY(opaqueNodes(read) > 0);
        QCOMPARE(planLines(read, *read.finalPlan), planLines(trace, *trace.finalPlan));
    }

    void aDiffKeepsNodesThatOnlyMoved() {
        const Trace trace = traceOf(walkthrough);
        std::string marks;
        for (const DiffLine& line : diffPlans(trace, trace.steps[1].before, trace, trace.steps[1].after)) {
            marks += " -+"[static_cast<int>(line.change)];
        }
        QCOMPARE(marks, " -+ + "s);
    }

    void conjunctsKnowTheirColumnsAndTheirSql() {
        const Trace trace = traceOf(walkthrough);
        const Expression& conjunct = trace.nodes[nodeAt(trace, trace.firstPlan, {0})].conjuncts[1];
        QCOMPARE(conjunct.readable, "t1.id $0 = t2.score $5"s);
        QVERIFY(conjunct.equatesColumns && !conjunct.columns[0].fromRight && conjunct.columns[1].fromRight);
        const auto [script, begin, end] = *conjunct.place;
        QCOMPARE(trace.scripts[script].text.substr(begin, end - begin), "t1.id = t2.score"s);
    }

    void aBrokenPlanNamesItsRule() {
        const DataType number = DataType::of(TypeId::Int);
        const Plan input = emptyValues({{"a", number}});
        const auto checking = [&](const Plan& after) {
            return errorOf([&] { checkPlan(*input, *after, "SomeRule"); });
        };
        QCOMPARE(checking(selectColumns(input, {0})), "no error"s);
        QCOMPARE(checking(selectColumns(input, {0, 0})), "SomeRule broke the plan: 1 columns became 2"s);
        QVERIFY(checking(makeFilter(input, makeCall(Op::IsNull, {Expr::column(1, number)})))
                    .ends_with("reads $1 of 1 columns"));
        QVERIFY(checking(makeProject(input, {integerLiteral(1, TypeId::BigInt)}))
                    .ends_with("was INT and became BIGINT NOT NULL"));
    }
};

QTEST_GUILESS_MAIN(TraceTest)
#include "trace_test.moc"
