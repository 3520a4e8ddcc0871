#include <QTest>

#include "tests/support/scripts.h"

using namespace planstep;
using namespace planstep::test;

/// Where planstep's plan is not Flink's on purpose, a step says so; and no step does where the fault cannot arise.
class DeparturesTest : public QObject {
    Q_OBJECT

private slots:
    void aStepSaysWhatFlinkDoes_data() {
        QTest::addColumn<QString>("exposed");
        QTest::addColumn<QString>("safe");
        QTest::addColumn<QString>("words");
        QTest::newRow("self comparison") << "SELECT id FROM shops WHERE region = region"
                                         << "SELECT id FROM shops WHERE id = id"
                                         << "Flink takes a value to equal itself";
        QTest::newRow("variance") << "SELECT VAR_POP(qty) FROM orders" << "SELECT VAR_POP(total) FROM orders"
                                  << "Flink squares and adds";
        QTest::newRow("NULL in a correlation")
            << "SELECT (SELECT MAX(id) FROM items i WHERE i.shelf > s.region OR i.id = 1) FROM shops s"
            << "SELECT (SELECT MAX(id) FROM items i WHERE i.shelf > s.id OR i.id = 1) FROM shops s"
            << "Flink joins with =";
        QTest::newRow("count") << "SELECT region IN (SELECT shelf FROM items i WHERE i.maker = s.id) FROM shops s"
                               << "SELECT id IN (SELECT id FROM items i WHERE i.maker = s.id) FROM shops s"
                               << "where Flink leaves NULL";
        QTest::newRow("two levels")
            << "SELECT id FROM shops s WHERE EXISTS (SELECT 1 FROM items i WHERE i.shelf = "
               "s.region AND EXISTS (SELECT 1 FROM orders o WHERE o.shop = s.id AND o.item = i.id))"
            << "SELECT id FROM shops s WHERE EXISTS (SELECT 1 FROM items i WHERE i.shelf = "
               "s.region AND EXISTS (SELECT 1 FROM orders o WHERE o.item = i.id))"
            << "Flink takes that query's column";
        QTest::newRow("two subqueries")
            << "SELECT id FROM shops WHERE region IN (SELECT shelf FROM items) OR region IN (SELECT qty FROM orders)"
            << "SELECT id FROM shops WHERE region IN (SELECT shelf FROM items) OR region = 1"
            << "Flink reads the first one's";
        QTest::newRow("union") << "SELECT region FROM shops UNION SELECT shelf FROM items WHERE FALSE"
                               << "SELECT MAX(region) FROM shops UNION SELECT shelf FROM items WHERE FALSE"
                               << "Flink keeps their duplicates";
        QTest::newRow("grand total") << "SELECT COUNT(*) FROM shops GROUP BY ROLLUP (region)"
                                     << "SELECT COUNT(*) FROM shops GROUP BY GROUPING SETS (region, manager)"
                                     << "which Flink loses";
    }

    void aStepSaysWhatFlinkDoes() {
        QFETCH(QString, exposed);
        QFETCH(QString, safe);
        QFETCH(QString, words);
        Session session = sessionWith({"shop/schema.sql"});
        const auto sentencesOf = [&](const QString& sql) {
            QString sentences;
            for (const trace::Step& step : traceOf(lastQuery(session, sql.toStdString())).steps) {
                sentences += QString::fromStdString(step.sentence.toString()) + "\n";
            }
            return sentences;
        };

        QVERIFY2(sentencesOf(exposed).contains(words), qPrintable(sentencesOf(exposed)));
        QVERIFY2(!sentencesOf(safe).contains(words), qPrintable(sentencesOf(safe)));
    }
};

QTEST_GUILESS_MAIN(DeparturesTest)
#include "departures_test.moc"
