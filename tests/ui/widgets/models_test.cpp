#include <QAbstractItemModelTester>
#include <QTest>
#include <latch>

#include "core/plan/operators/operators.h"
#include "tests/ui/support/window_driver.h"
#include "ui/widgets/debugger/steps_outline.h"
#include "ui/widgets/debugger/value_outlines.h"
#include "ui/widgets/search/contests.h"

using namespace planstep;
using namespace planstep::testing;
using namespace planstep::ui;

namespace {

trace::Trace traceWithPhases() {
    trace::Trace trace{.phases = {"a", "b", "rewrite", "c", "physical", "d", "e"},
                       .rules = {{.name = "HashRule", .formerNames = {"OldHashRule"}}},
                       .finalPlan = 0};
    trace.nodes.add({});
    trace.steps = {
        {.phase = "rewrite",
         .rule = "PushRule",
         .events = {{"matches"}, {"x", 1.0}, {"push"}, {"x", 2.0}, {"y", true}}},
        {.kind = trace::StepKind::Declined, .phase = "physical", .rule = "HashRule", .search = trace::Search{}}};
    return trace;
}

}  // namespace

class ModelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void listsStepsByPhase_data() {
        QTest::addColumn<QString>("filter");
        QTest::addColumn<QStringList>("lines");
        const QStringList push{"rewrite", " PushRule", "  matches", "  push"};
        const QStringList hash{"physical", " HashRule | declined"};
        QTest::newRow("all") << ""
                             << QStringList{"2 phases with no change", " a", " b"} + push +
                                    QStringList{"c | no change"} + hash +
                                    QStringList{"2 phases with no change", " d", " e"};
        QTest::newRow("rule") << "pushr" << push;
        QTest::newRow("former name") << "OldHash" << hash;
        QTest::newRow("phase and rule") << "physical rule" << hash;
        QTest::newRow("nothing") << "zzz" << QStringList();
    }
    void listsStepsByPhase() {
        QFETCH(QString, filter);
        QFETCH(QStringList, lines);
        OutlineModel model;
        const QAbstractItemModelTester tester(&model);
        model.setOutline(stepsOutline(std::make_shared<const trace::Trace>(traceWithPhases()), filter).outline);
        QCOMPARE(linesOf(model.outline()),
                 QStringList{"Start: the plan as written"} + lines + QStringList{"The final plan"});
    }

    void aVariableKeepsItsEarlierValues() {
        const trace::Trace trace = traceWithPhases();
        QCOMPARE(linesOf(variablesOutline(trace, trace.steps.front(), 0)), QStringList{"x | 1"});
        QCOMPARE(linesOf(variablesOutline(trace, trace.steps.front(), 1)),
                 QStringList({"x | 2", " earlier values | 1", "  value 1 | 1", "y | true"}));
    }

    void aRulesOwnLocalsComeBeforeThoseOfItsHelpers() {
        const trace::Step step{.events = {{"onMatch"}, {"helper"}, {"inner", 1.0}, {"own", 2.0}},
                               .lines = {{.line = 10, .eventsBefore = 1},
                                         {.line = 30, .depth = 1, .eventsBefore = 2},
                                         {.line = 10, .eventsBefore = 3}}};
        QCOMPARE(linesOf(variablesOutline({}, step, Position::wholeStep)), QStringList({"own | 2", "inner | 1"}));
        QCOMPARE(linesOf(variablesOutline({}, step, 1)), QStringList({"inner | 1", "own | 2"}));
    }

    void anEstimateOpensToItsFormula() {
        const Formula rows{"rows",
                           600,
                           "{input rows} × {selectivity}",
                           {{"input rows", 4000, Provenance::Measured}, {"selectivity", 0.15, Provenance::Default}},
                           Provenance::Default};
        QCOMPARE(linesOf(nodeOutline({.rows = rows}, *makeNode(Values{}, {}), nullptr)).mid(0, 5),
                 QStringList({"Estimated rows | 600, assumed", " input rows × selectivity", " = 4,000 × 0.15",
                              " input rows | 4,000, measured", " selectivity | 0.15, assumed"}));
    }

    void resultsTellNullFromText() {
        ResultsModel model;
        const QAbstractItemModelTester tester(&model);
        model.setRows(std::make_shared<const ColumnTable>(ColumnTable::fromRows(
            {{"s", DataType::of(TypeId::Varchar)}}, {{Value()}, {Value::ofString("")}, {Value::ofString("NULL")}})));
        const auto shown = [&](int row) {
            const QModelIndex cell = model.index(row, 0);
            return cell.data().toString() + (cell.data(Qt::FontRole).value<QFont>().italic() ? " in italics" : "");
        };
        QCOMPARE(QStringList({shown(0), shown(1), shown(2)}), QStringList({"NULL in italics", "", "NULL"}));
    }

    void resultsScrollThroughMillionsOfRows() {
        constexpr std::size_t many = 20'000'000;
        const DataType type = DataType::of(TypeId::Int);
        const std::vector<Chunk> chunks{{{Column::constant(Value::ofInteger(1), type, many)}, many},
                                        {{Column::constant(Value::ofInteger(7), type, 1)}, 1}};
        ResultsView view;
        view.show();
        view.setRows(std::make_shared<const ColumnTable>(Fields{{"n", type}}, chunks));
        QTest::keyClick(&view, Qt::Key_Down);
        QTest::keyClick(&view, Qt::Key_End, Qt::ControlModifier);
        QCOMPARE(view.currentIndex().row(), many);
        QCOMPARE(view.currentIndex().data().toString(), "7");
    }

    void aContestRanksItsCandidates() {
        const auto trace = traceOf(overWalkthroughTables(walkthroughQuery));
        const std::vector<Contest> contests = contestsOf(*trace);
        const auto join = std::ranges::find_if(
            contests, [&](const Contest& c) { return trace->nodes[c.subject].inputs.size() == 2; });
        QVERIFY(join != contests.end());
        ContestModel model;
        const QAbstractItemModelTester tester(&model);
        model.setContest(trace, *join, &Cost::cpu);
        const auto barOf = [&](int row) {
            return model.index(row, ContestModel::TotalCost).data(ContestModel::barRole).toDouble();
        };
        QCOMPARE(model.index(0, ContestModel::Outcome).data().toString(), "✓ chosen");
        QCOMPARE(model.index(1, ContestModel::Outcome).data().toString(), "lost on cpu");
        QVERIFY(barOf(0) > 0 && barOf(0) < barOf(1));
        QCOMPARE(model.stepOf(model.rowCount({}) - 2).kind, trace::StepKind::Declined);
        QVERIFY(model.index(model.rowCount({}) - 1, ContestModel::OwnCost).data().toString().contains("threshold"));
    }

    void aJobDropsAStaleResult() {
        desktop::Workers workers;
        QStringList heard;
        desktop::Job job(workers, [&](const desktop::Failure& failure) { heard += failure.message; });
        const auto hear = [&](const QString& result) { heard += result; };
        std::latch begun(1);
        std::latch overtaken(1);
        job.start(
            "first", [&](const JobToken&) { return begun.count_down(), overtaken.wait(), QString("stale"); }, hear);
        begun.wait();
        job.start("second", [](const JobToken&) { return QString("fresh"); }, hear);
        overtaken.count_down();
        QTRY_VERIFY(workers.isIdle());
        job.start("third", [](const JobToken&) -> QString { throw Error("bad input"); }, hear);
        QTRY_VERIFY(workers.isIdle());
        QCOMPARE(heard, QStringList({"fresh", "bad input"}));
        QCOMPARE(workers.activity(), "");
    }
};

QTEST_MAIN(ModelsTest)
#include "models_test.moc"
