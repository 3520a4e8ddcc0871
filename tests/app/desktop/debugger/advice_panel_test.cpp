#include <QTest>

#include "app/flink/explain_reader.h"
#include "core/trace/json/trace_json.h"
#include "tests/ui/support/window_driver.h"

using namespace planstep;
using namespace planstep::testing;

namespace {

const QString countsOfCounts =
    "SET 'execution.runtime-mode' = 'streaming'; CREATE TABLE words (word STRING);"
    "SELECT n, COUNT(*) FROM (SELECT word, COUNT(*) AS n FROM words GROUP BY word) GROUP BY n";

}  // namespace

class AdvicePanelTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> user_;

    void showFinalPlanOf(const QString& script) {
        user_->type(script);
        user_->press(Qt::Key_F5, Qt::ControlModifier);
        user_->press(Qt::Key_End, Qt::AltModifier);
        user_->press(Qt::Key_9, Qt::ControlModifier);
    }

private Q_SLOTS:
    void initTestCase() { useDefaultSettings(); }
    void init() { user_ = std::make_unique<WindowDriver>(); }
    void cleanup() { user_.reset(); }

    void eachEdgeHasItsChangesAndEachNodeItsKey() {
        showFinalPlanOf(countsOfCounts);
        QStringList modes;
        QStringList lines;
        for (const ui::Card& card : user_->picture("after").cards) {
            modes += card.edgeLabel;
            for (const ui::CardEntry& entry : card.entries) {
                lines += entry.lines;
            }
        }
        QCOMPARE(modes, QStringList({"I,UA,D", "I,UB,UA", "I,UB,UA", "I,UB,UA", "I", "I"}));
        QCOMPARE(lines.filter("upsert key"), QStringList({"upsert key (n)", "upsert key (word)"}));
        QCOMPARE(lines.filter("grows for ever").size(), 2);
    }

    void theReaderOfOldRowsIsOneClickAway() {
        showFinalPlanOf(countsOfCounts);
        user_->clickCard("after", "Calc");
        user_->press(Qt::Key_F4, Qt::ShiftModifier);
        QVERIFY(user_->text("adviceScope").startsWith("At Calc"));
        user_->clickRow("advice", "Group aggregate must take the old row");
        QCOMPARE(user_->services().state.selection()->node.path, std::optional(Path()));
        user_->clickRow("advice", "Group aggregate has no window");
        QCOMPARE(user_->services().state.selection()->node.path, std::optional(Path{0, 0, 0}));
    }

    void aBatchPlanHasNoAdviceTab() {
        showFinalPlanOf(overWalkthroughTables(walkthroughQuery));
        QCOMPARE(user_->panel("advice").needs().presence, ui::Panel::Presence::Absent);
    }

    static void aPastedPlanKeepsItsModesWhenSaved() {
        const trace::Trace trace = trace::fromJson(trace::toJson(
            flink::readExplain("GroupAggregate(groupBy=[a], select=[a], changelogMode=[I,UA])\n"
                               "+- TableSourceScan(table=[[c, d, t]], fields=[a], changelogMode=[I])\n")));
        QCOMPARE(trace.nodes[*trace.finalPlan].changelog, "I,UA");
        QVERIFY(trace.nodes.plan(*trace.finalPlan)->changelog().updatesAfter);
    }

    static void aLayoutFromBeforeAPanelExistedGainsIt() {
        const ui::Arrangement saved{{{30, {{{"plans"}, 1}}}, {70, {{{"editor", "results"}, 1}}}}};
        const ui::Arrangement standard{{{50, {{{"editor"}, 1}, {{"plans"}, 1}, {{"results", "advice"}, 1}}}}};
        const std::optional<ui::Arrangement> read = ui::Arrangement::fromText(saved.toText(), standard);
        QVERIFY(read);
        QCOMPARE(read->at({1, 0}).panels, QStringList({"editor", "results", "advice"}));
    }
};

QTEST_MAIN(AdvicePanelTest)
#include "advice_panel_test.moc"
