#include <QFile>
#include <QTest>
#include <algorithm>
#include <functional>
#include <ranges>
#include <set>

#include "app/services/reference/rule_markdown.h"
#include "app/services/reference/rule_names.h"
#include "app/services/reference/rule_reference.h"
#include "tests/support/scripts.h"

using namespace planstep;

namespace {

QString qs(std::string_view text) { return QString::fromUtf8(QByteArrayView(text)); }

/// For the variables of a branch that no rule's example takes.
constexpr const char* furtherQueries[] = {
    "SELECT id FROM customers WHERE tier IN (SELECT status FROM orders)",
    "SELECT name, (SELECT MAX(amount) FROM refunds WHERE amount < p.price) FROM products p",
    "SET 'table.optimizer.join-reorder-enabled' = 'true'; SELECT * FROM orders o FULL JOIN refunds r ON o.id = r.id",
    "SELECT COUNT(*) FROM orders a JOIN orders b ON a.id = b.id AND a.status = b.status"};

/// Rules that share a helper share its variables, so it is enough that one of them is seen to record each.
QString identityOf(const RuleVariable& variable) { return qs(variable.name) + ": " + qs(variable.meaning); }

RuleVariables variablesOf(const RuleEntry& entry) { return entry.rule->variables + entry.searchVariables; }

}  // namespace

class RuleReferenceTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        shop_.runScript(readScript(test::sourcePath("sample_data") / exampleTablesScript),
                        {.onQuery = [](const Query&) {}});
        shop_.settings().set(std::string(Settings::checkPlansKey), "true");
    }

    void everyExampleShowsItsRule_data() {
        QTest::addColumn<QString>("name");
        for (const RuleEntry& entry : ruleReference()) {
            QTest::newRow(std::string(entry.rule->name).c_str()) << qs(entry.rule->name);
        }
    }

    void everyExampleShowsItsRule() {
        QFETCH(const QString, name);
        const RuleDescription& rule = ruleNamed(name.toStdString());
        QVERIFY(!rule.declines.empty());
        QVERIFY(rule.family == RuleFamily::Flink || rule.className.empty());

        const trace::Trace trace = traceOf(rule.example);
        const std::optional<std::size_t> step = stepShowing(rule, trace);
        QVERIFY2(step, "the rule takes no step in its example");
        const bool alwaysDeclines = rule.declines == "Always.";
        QCOMPARE(trace.steps[step.value_or(0)].kind == trace::StepKind::Declined, alwaysDeclines);
        QCOMPARE(trace.finalPlan.has_value(), !alwaysDeclines && trace.steps.back().kind != trace::StepKind::Failure);
    }

    void theVariablesDescribedAreThoseRecorded() {
        std::vector<std::string_view> queries(std::begin(furtherQueries), std::end(furtherQueries));
        std::set<QString> unseen;
        for (const RuleEntry& entry : ruleReference()) {
            queries.push_back(entry.rule->example);
            std::ranges::transform(variablesOf(entry), std::inserter(unseen, unseen.end()), identityOf);
        }

        for (const std::string_view query : queries) {
            for (const trace::Step& step : traceOf(query).steps) {
                const RuleVariables described = variablesOf(entryOf(ruleNamed(step.rule)));
                for (const trace::Event& event :
                     step.events | std::views::filter(std::not_fn(&trace::Event::isStage))) {
                    const auto variable = std::ranges::find(described, event.name, &RuleVariable::name);
                    QVERIFY2(variable != described.end(),
                             qPrintable(qs(step.rule) + " does not describe " + qs(event.name)));
                    unseen.erase(identityOf(*variable));
                }
            }
        }
        QVERIFY2(unseen.empty(), qPrintable("never recorded: " + QStringList(unseen.begin(), unseen.end()).join("; ")));
    }

    void anEntryKnowsItsPhasesAndMode() {
        const auto placesOf = [](const char* rule) { return qs(placesText(entryOf(ruleNamed(rule)))); };
        QCOMPARE(placesOf("JoinConditionEqualityTransferRule"), "join_rewrite, in batch mode only");
        QCOMPARE(placesOf("StreamExecJoinRule"), "physical, in streaming mode only");
        QCOMPARE(placesOf("FlinkCalcMergeRule"), "logical, logical_rewrite, physical, physical_rewrite");
    }

    void theManualIsCurrent() {
        QFile page(test::sourcePath("docs/rules.md"));
        QVERIFY(page.open(QFile::ReadOnly));
        QVERIFY2(page.readAll().toStdString() == ruleReferenceMarkdown(), "docs/rules.md is stale: run ./dev rules");
    }

private:
    trace::Trace traceOf(std::string_view sql) const {
        Session session = shop_;
        return planQuery(test::lastQuery(session, std::string(sql)), Tracing::On).trace.value();
    }

    Session shop_;
};

QTEST_GUILESS_MAIN(RuleReferenceTest)
#include "rule_reference_test.moc"
