#include <sqlite3.h>

#include <QTemporaryDir>
#include <QTest>
#include <fstream>

#include "tests/support/rows.h"
#include "tests/support/scripts.h"

using namespace planstep;
using namespace planstep::test;
namespace fs = std::filesystem;

namespace {

/// Each column but the first three has its telling value long after the rows that are sampled.
constexpr const char* databaseSql = R"(
    CREATE TABLE t (id INTEGER PRIMARY KEY, name TEXT, tag TEXT, mixed INT, price DECIMAL(5, 1), day DATE, late, flag BOOLEAN);
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 40000)
    INSERT INTO t SELECT i * 2, 'n' || i, 't' || (i % 7), i % 5, 1.5, '2024-01-31', NULL, i % 2 FROM n;
    UPDATE t SET mixed = 'five', price = 1.125, day = 'never', late = 7, flag = 2, name = x'00ff' WHERE id = 79000;
    CREATE INDEX by_tag ON t (tag, name DESC);
    CREATE TABLE keyed (k TEXT PRIMARY KEY, v INT) WITHOUT ROWID;
    INSERT INTO keyed SELECT name, mixed FROM t;
    CREATE VIEW v AS SELECT id, mixed FROM t;)";

std::string textOf(const ColumnTable& rows) {
    std::string text = columnsLine(rows.fields());
    for (const std::string& line : rowLines(rows)) {
        text += "\n" + line;
    }
    return text;
}

}  // namespace

/// A session that reads only what a query mentions gives the rows and types of one that reads all.
class SparingReadsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    fs::path database_ = fs::path(folder_.path().toStdString()) / "data.db";

    static Session opened(const fs::path& file, bool isSparing) {
        Session session;
        session.settings().set("planstep.threads", "3");
        if (isSparing) {
            session.readSparingly();
        }
        session.openDataFile(file, {});
        return session;
    }

    static RowSource& sourceOf(const Session& session) {
        return *session.catalog().findTable(session.catalog().qualify({"t"}))->source;
    }

private Q_SLOTS:
    void initTestCase() {
        sqlite3* database = nullptr;
        sqlite3_open(database_.c_str(), &database);
        QCOMPARE(sqlite3_exec(database, databaseSql, nullptr, nullptr, nullptr), SQLITE_OK);
        sqlite3_close(database);
    }

    void aLargeDatabaseGivesTheSameAnswers() {
        const std::vector<std::string> queries{
            "SELECT name FROM t WHERE id = 78",
            "SELECT COUNT(*) FROM t",
            "SELECT name FROM t WHERE id IN (80, 4, 7) OR id BETWEEN 10 AND 14",
            "SELECT id FROM t WHERE id > 79990 AND id < 80004 AND tag <> 't1'",
            "SELECT id, name FROM t LIMIT 3 OFFSET 4",
            "SELECT id FROM t WHERE tag = 't3' LIMIT 3",
            "SELECT tag FROM t LIMIT 2",
            "SELECT MAX(mixed), SUM(price) FROM t",
            "SELECT TYPEOF(flag), CASE WHEN TRUE THEN NULL ELSE price END FROM t WHERE id = 2",
            "SELECT SUM(late) FROM t",
            "SELECT * FROM t WHERE id = 79000",
            "SELECT MAX(f) FROM t AS u(a, b, c, d, e, f, g, h)",
            "SELECT COUNT(*) FROM t JOIN v USING (id, mixed)",
            "SELECT v FROM keyed WHERE k = 'n4'",
            "SELECT id FROM t WHERE EXISTS (SELECT 1 FROM keyed WHERE v = t.mixed AND k = '00ff')",
            "CREATE OR REPLACE VIEW w AS SELECT `day` FROM t; SELECT MAX(`day`) FROM w",
            "DESCRIBE t"};
        Session whole = opened(database_, false);
        Session reused = opened(database_, true);
        for (const std::string& sql : queries) {
            const std::string expected = textOf(*resultOf(whole, sql));
            Session fresh = opened(database_, true);
            QCOMPARE(sql + textOf(*resultOf(fresh, sql)), sql + expected);
            QCOMPARE(sql + textOf(*resultOf(reused, sql)), sql + expected);
        }
    }

    void oneKeyIsFoundWithoutReadingTheTable() {
        Session session = opened(database_, true);
        QCOMPARE(sortedText(*resultOf(session, "SELECT name FROM t WHERE id = 79000")), "00ff");
        QCOMPARE(sortedText(*resultOf(session, "SELECT MAX(name) FROM t WHERE id BETWEEN 3 AND 8")), "n4");
        QCOMPARE(sortedText(*resultOf(session, "SELECT name FROM t LIMIT 2")), "n1 n2");
        QVERIFY(!sourceOf(session).knownRowCount());
        QCOMPARE(sourceOf(session).notices(),
                 std::vector<std::string>{"in column name of table t, BLOBs were read as hexadecimal text"});
    }

    void anIndexGivesRowsInTheOrderOfTheTable() {
        Session session = opened(database_, false);
        QCOMPARE(sortedText(*resultOf(session, "SELECT id FROM t WHERE tag = 't3' LIMIT 2")), "20 6");
        sourceOf(session).rows({.threads = 3});
        QCOMPARE(sortedText(*resultOf(session, "SELECT id FROM t WHERE tag = 't3' LIMIT 2")), "20 6");
    }

    void aFileIsFirstReadOnlyForItsMentionedColumns() {
        const std::map<std::string, std::string> files{
            {"t.csv", "a,b,c\n1,x,5\n2,y,6\n"}, {"t.json", R"({"a": 1, "b": "x", "c": 5} {"a": 2, "b": "y", "c": 6})"}};
        for (const auto& [name, text] : files) {
            const fs::path file = database_.parent_path() / name;
            std::ofstream(file) << text;
            Session session = opened(file, true);
            QCOMPARE(sortedText(*resultOf(session, "SELECT SUM(x.a + y.c) FROM t x JOIN t y ON x.a = y.a")), "14");
            QCOMPARE(sortedText(*sourceOf(session).rowsWith({"a"}, {})), "1|NULL|5 2|NULL|6");
            QCOMPARE(sourceOf(session).statisticsWith({"a"}, {}).columns[2].distinct, 2);
            QCOMPARE(sortedText(*resultOf(session, "SELECT b FROM t")), "x y");
            QCOMPARE(sourceOf(session).statistics({}).columns[1].distinct, 2);
        }
    }
};

QTEST_GUILESS_MAIN(SparingReadsTest)
#include "sparing_reads_test.moc"
