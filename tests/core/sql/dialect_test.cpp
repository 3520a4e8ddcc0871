#include <QTest>

#include "core/types/limits.h"
#include "tests/support/rows.h"
#include "tests/support/scripts.h"

using namespace planstep;

namespace {

Session sessionWithTables() {
    Session session = test::sessionWith();
    test::lastQuery(session, R"(
        CREATE TABLE t (id INT NOT NULL, n INT, word STRING);
        INSERT INTO t VALUES (1, 7, 'a'), (2, 7, 'b'), (3, NULL, 'c');
        CREATE TABLE trips (`from` INT, `order` INT, `end` INT, `select` INT);
        INSERT INTO trips VALUES (1, 2, 3, 4);
        TABLE t)");
    return session;
}

QString errorIn(const QString& sql) {
    Session session = sessionWithTables();
    return QString::fromStdString(test::errorOf([&] { test::lastQuery(session, sql.toStdString()); }));
}

void add(const char* sql, const char* expected) { QTest::newRow(sql) << expected; }

}  // namespace

class DialectTest : public QObject {
    Q_OBJECT

private slots:
    void givesRows_data() {
        QTest::addColumn<QString>("rows");
        add("select ID, \"Word\" from T where t.N is null", "3|c");
        add("SELECT from, order, end - 1, t.select FROM trips t WHERE order > 1 ORDER BY order", "1|2|2|4");
        add("SELECT 1 + 2 * 3, -2 - -3, 7 % 4 * 2, NOT 1 = 2 AND FALSE, '1'::INT", "7|1|6|false|1");
        add("SELECT 'it''s' /* c */ AS 名字 -- d", "it's");
        add("SELECT ((SELECT 1) + 1), ((SELECT 2) EXCEPT (SELECT 3))", "2|2");
        add("SELECT id FROM ((SELECT 1 AS id) a JOIN t USING (id))", "1");
        add("SELECT 1 UNION SELECT 2 INTERSECT SELECT 3", "1");
        add("SELECT n AS m, COUNT(*) AS c FROM t GROUP BY m HAVING c > 1", "7|2");
        add("SELECT n + 1, COUNT(*) FROM t GROUP BY 1", "8|2 NULL|1");
        add("SELECT COUNT(*) FROM t GROUP BY GROUPING SETS ((n), (n), ())", "1 1 2 2 3");
        add("SELECT id + 1, GROUPING(id + 1) FROM t WHERE id = 1 GROUP BY ROLLUP (id + 1)", "2|0 NULL|1");
        add("SELECT n FROM t o GROUP BY n HAVING EXISTS (SELECT * FROM t WHERE id = MAX(o.id) AND word = 'b')", "7");
        add("SELECT (SELECT COUNT(o.id + i.id) FROM t i), MAX(id) OVER (PARTITION BY id) IS NULL "
            "FROM t o WHERE id = 1 GROUP BY ROLLUP (id)",
            "0|true 3|false");
        add("SELECT id FROM t WHERE (n, id) > (7, 1)", "2");
        add("SELECT id FROM t WHERE id IN (1, 2.5)", "1");
        add("SELECT id FROM t WHERE id > '1.5' AND id BETWEEN SYMMETRIC 2 AND 0", "2");
        add("SELECT CASE id WHEN 1, 3 THEN 'odd' END FROM t", "NULL odd odd");
        add("SELECT * FROM (VALUES (1, NULL), (NULL, 'a'))", "1|NULL NULL|a");
        add("SELECT * FROM (VALUES 1) a(k) FULL JOIN (VALUES 2) b(k) USING (k) FULL JOIN (VALUES 2) c(k) USING (k)",
            "1 2");
        add("WITH t AS (SELECT id + 1 AS id FROM t) SELECT MIN(id) FROM t", "2");
        add("SELECT SUM(id) OVER (w ORDER BY id) FROM t WINDOW w AS (PARTITION BY n)", "1 3 3");
        add("SELECT AVG(x) OVER () FROM (VALUES 2147483647, 2147483647) v(x)", "2147483647 2147483647");
        add("SELECT TIMESTAMP '2024-01-01 00:00:00' + INTERVAL '1 02:03' DAY TO MINUTE", "2024-01-02 02:03:00");
        add("INSERT INTO t (word, id) VALUES ('d', 4); SELECT * FROM t WHERE id = 4", "4|NULL|d");
        add("CREATE TABLE u AS SELECT id, id FROM t; SELECT MAX(id0) FROM u", "3");
        add("DROP TABLE t; DROP VIEW IF EXISTS t; SHOW TABLES LIKE 't%'", "trips");
        add("CREATE VIEW v AS TABLE t; USE other; SELECT COUNT(*) FROM default_database.v", "3");
        add("CREATE TABLE k (a INT PRIMARY KEY NOT ENFORCED, b AS a + 1); DESCRIBE k",
            "a|INT|false|PRI(a)|NULL|NULL b|INT|false|NULL|AS a + 1|NULL");
    }
    void givesRows() {
        QFETCH(QString, rows);
        Session session = sessionWithTables();
        QCOMPARE(QString::fromStdString(test::sortedText(*test::resultOf(session, QTest::currentDataTag()))), rows);
    }

    void namesTheCause_data() {
        QTest::addColumn<QString>("cause");
        add("SELEC 1", "did you mean 'SELECT'");
        add("SELECT id, FROM t", "expected an expression, but found 'FROM'");
        add("SELECT 'a", "never closed");
        add("SELECT 1，2", "found '，'");
        add("SELECT * FROM t JOIN trips", "expected ON or USING");
        add("SELECT wrod FROM t", "unknown column 'wrod'; did you mean 'word'");
        add("SELECT \"hello\" FROM t", "single quotes");
        add("SELECT t.id FROM t AS u", "unknown table 't'");
        add("SELECT * FROM trip", "did you mean 'trips'");
        add("SELECT UPER(word) FROM t", "did you mean 'UPPER'");
        add("SELECT n FROM t a, t b", "it may be a.n or b.n");
        add("SELECT * FROM t GROUP BY id", "'t.n' is neither in GROUP BY");
        add("SELECT (SELECT o.word) FROM t o GROUP BY id", "'o.word' is neither in GROUP BY");
        add("SELECT id FROM t WHERE RANK() OVER (ORDER BY n) = 1", "not allowed in WHERE");
        add("SELECT DISTINCT n FROM t ORDER BY id", "must be in the select list");
        add("SELECT id FROM t ORDER BY 2", "out of range");
        add("SELECT id FROM t WHERE id = word", "between INT and STRING");
        add("SELECT id FROM t UNION SELECT word FROM t", "INT and STRING have none");
        add("SELECT DATE '2023-02-29'", "not a valid literal");
        add("SELECT INTERVAL '1:60' HOUR TO MINUTE", "not a valid INTERVAL HOUR TO MINUTE");
        add("SELECT CAST(id AS DECIMAL(39))", "between 1 and 38");
        add("SELECT /*+ BRODCAST(t) */ id FROM t", "did you mean 'BROADCAST'");
        add("SELECT /*+ BROADCAST(t) */ 1 FROM t a, trips", "the inputs are a, trips");
        add("SELECT * FROM t WHERE id = ${wanted}", "--define wanted=");
        add("CREATE TABLE t (a INT)", "already exists");
        add("CREATE VIEW v AS SELECT nothing FROM t", "unknown column");
        add("INSERT INTO t (n) VALUES 1", "'id' is NOT NULL");
        add("INSERT INTO t VALUES ('a', 1, 'b')", "'id' is INT");
        add("SELECT id FROM t WHERE word = 1", "CAST");
        add("SELECT * FROM t PIVOT (SUM(id) FOR word IN ('a'))", "FILTER");
        add("CREATE FUNCTION twice AS 'my.Twice'; SELECT twice(id) FROM t", "--jar");
        add("SELECT CURRENT_WATERMARK(id) FROM t", "Flink");
        add("SELECT * EXCLUDE (wrod) FROM t", "did you mean 'word'");
        add("UPDATE t SET id = NULL", "NOT NULL");
        add("WITH RECURSIVE r(i) AS (SELECT i FROM r) TABLE r", "UNION");
        add("SELECT * FROM t MATCH_RECOGNIZE (PATTERN (a+))", "MATCH_RECOGNIZE is not supported");
        add("SELECT 1 FROM t GROUP BY TUMBLE(id, INTERVAL '1' DAY)", "requires the timecol to be TIMESTAMP");
    }
    void namesTheCause() {
        QFETCH(QString, cause);
        const QString message = errorIn(QTest::currentDataTag());
        QVERIFY2(message.contains(cause), qPrintable(message));
    }

    void anErrorHasItsPlace() {
        Session session = sessionWithTables();
        try {
            test::lastQuery(session, "SELECT id\nFROM t WHERE n > 1 AND word * 2 > 0");
            QFAIL("the query was accepted");
        } catch (const Error& error) {
            QCOMPARE(error.span().text(), "word * 2");
        }
    }

    void nestsUpToTheLimit_data() {
        QTest::addColumn<QStringList>("parts");
        QTest::newRow("parentheses") << QStringList{"SELECT ", "(", "1", ")"};
        QTest::newRow("calls") << QStringList{"SELECT ", "ABS(", "1", ")"};
        QTest::newRow("a chain of sums") << QStringList{"SELECT ", "", "1", " + 1"};
        QTest::newRow("derived tables") << QStringList{"", "SELECT id FROM (", "TABLE t", ")"};
        QTest::newRow("scalar subqueries") << QStringList{"", "SELECT (", "SELECT 1", ")"};
        QTest::newRow("WITH") << QStringList{"", "WITH w AS (", "SELECT 1", ") TABLE w"};
    }
    void nestsUpToTheLimit() {
        QFETCH(QStringList, parts);
        const auto nested = [&](int levels) {
            return parts[0] + parts[1].repeated(levels) + parts[2] + parts[3].repeated(levels);
        };
        QCOMPARE(errorIn(nested(limits::nestingLevels)), "no error");
        QVERIFY(errorIn(nested(limits::nestingLevels + 1)).contains("limit of 500 levels"));
    }

    void flatListsDoNotNest() {
        constexpr int length = 10'000;
        QCOMPARE(errorIn("SELECT id FROM t WHERE n > 0" + QString(" AND n > 0 OR id = 1").repeated(length)),
                 "no error");
        QCOMPARE(errorIn("SELECT id FROM t WHERE n IN (0" + QString(", 1").repeated(length) + ")"), "no error");
        QCOMPARE(errorIn("VALUES 0" + QString(", 1 + 1").repeated(length)), "no error");
    }

    void refusesAtOnceWhatMustPassTheLimitOfFirings() {
        const auto unionOf = [](int branches, bool differ) {
            QStringList selects;
            for (int i = 0; i < branches; ++i) {
                selects += QString("SELECT id FROM t WHERE n = %1").arg(differ ? i : 0);
            }
            return selects.join(" UNION ALL ");
        };
        constexpr int most = limits::firingsInQuery / 2;
        QCOMPARE(errorIn(unionOf(most, true)), "no error");
        QVERIFY(errorIn(unionOf(most + 1, true)).contains("limit of 100,000 rule firings"));
        QCOMPARE(errorIn(unionOf(most + 1, false)), "no error");
    }

    void stopsWhatWouldGrowWithoutBounds() {
        QString doubling = "WITH w0 AS (TABLE t)";
        QString tables = "SELECT 1 FROM t";
        for (int i = 1; i <= limits::tablesInQuery; ++i) {
            doubling += QString(", w%1 AS (TABLE w%2 UNION ALL TABLE w%2)").arg(i).arg(i - 1);
            tables += QString(", t t%1").arg(i);
        }
        QVERIFY(errorIn(tables).contains("limit of 200 tables"));
        QVERIFY(errorIn(doubling + " TABLE w40").contains("limit of 10000 times"));
        QVERIFY(errorIn("SELECT " + QString("NULLIF(").repeated(60) + "1" + QString(", 2)").repeated(60))
                    .contains("limit"));
        QVERIFY(
            errorIn("SELECT 1 FROM t GROUP BY CUBE (id" + QString(", n").repeated(40) + ")").contains("grouping sets"));
    }
};

QTEST_GUILESS_MAIN(DialectTest)
#include "dialect_test.moc"
