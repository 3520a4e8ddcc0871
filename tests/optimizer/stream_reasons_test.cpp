#include "tests/support/stream_reasons.h"

#include <QTest>

#include "app/services/reference/rule_names.h"
#include "optimizer/rule_catalog.h"
#include "optimizer/why_not.h"
#include "tests/support/scripts.h"

using namespace planstep;
using namespace planstep::test;

/// flink_debugging_test asks the same of real Flink.
class StreamReasonsTest : public QObject {
    Q_OBJECT

private slots:
    void advice_data() { addAdviceCases(); }
    void advice() {
        QFETCH(QString, sql);
        Session session = sessionWith();
        checkAdvice(traceOf(lastQuery(session, sql.toStdString())));
    }

    void whyNot_data() { addStreamDeclines(); }
    void whyNot() {
        QFETCH(QString, sql);
        QFETCH(QString, rule);
        QFETCH(QString, reason);
        Session session = sessionWith();
        const Query query = lastQuery(session, sql.toStdString());
        const auto answers =
            planstep::whyNot(ruleNamed(rule.toStdString()), traceOf(query), planningEnvironment(query));
        const QString given = QString::fromStdString(answers.front().reason.toString());
        QVERIFY2(given.contains(reason), qPrintable(given));
    }
};

QTEST_GUILESS_MAIN(StreamReasonsTest)
#include "stream_reasons_test.moc"
