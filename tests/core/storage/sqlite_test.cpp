#include <fmt/format.h>
#include <sqlite3.h>

#include <QTemporaryDir>
#include <QTest>
#include <random>

#include "core/types/text/strings.h"
#include "tests/support/rows.h"
#include "tests/support/scripts.h"

using namespace planstep;
using namespace planstep::test;
using namespace std::string_literals;
namespace fs = std::filesystem;

namespace {

/// As an application would, that has the collation BACKWARDS.
void writeDatabase(const fs::path& file, const std::string& sql) {
    fs::remove(file);
    sqlite3* database = nullptr;
    sqlite3_open(file.c_str(), &database);
    const auto backwards = [](void* /*state*/, int leftSize, const void* left, int rightSize, const void* right) {
        return std::string_view(static_cast<const char*>(right), rightSize)
            .compare(std::string_view(static_cast<const char*>(left), leftSize));
    };
    sqlite3_create_collation(database, "BACKWARDS", SQLITE_UTF8, nullptr, backwards);
    const std::string script = "PRAGMA synchronous = OFF;" + sql;
    const bool failed = sqlite3_exec(database, script.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK;
    const std::string failure = sqlite3_errmsg(database);
    sqlite3_close(database);
    if (failed) {
        throw std::logic_error(failure + " in " + sql);
    }
}

using Words = std::vector<std::string>;

/// A type of planstep, and cells that read as it: first those that are stored in the usual way.
struct KeyKind {
    std::string type;
    Words usual;
    Words unusual;
    /// Values that the keys are joined with, by type.
    Words probes;
};

std::vector<KeyKind> keyKinds() {
    return {{"BIGINT",
             {"1", "2", "-3", "7", "9007199254740992", "9007199254740993"},
             {"'1'", "2.0", "'007'", "' 2'", "'7.0'", "'+1'", "'1e0'", "x'07'", "1.2345678901234568e18"},
             {"7", "CAST(2 AS TINYINT)", "1.0", "1.5", "9007199254740992E0"}},
            {"DOUBLE",
             {"0.5", "2.0", "0.1", "0.0", "1e300", "9e999"},
             {"2", "'0.50'", "-0.0", "'1e-1'", "9007199254740993", "'NaN'"},
             {"2", "0.1", "CAST(0.5 AS FLOAT)", "9007199254740992"}},
            {"STRING",
             {"'a'", "'A'", "'a '", "'b'", "''", "'6869'", "'é'"},
             {"7", "'7'", "'007'", "0.5", "7.0", "1e-7", "x'6869'", "x''", "x'ff00'", "9e999"},
             {"'a'", "'7'", "CAST('a' AS CHAR(2))"}},
            {"DATE",
             {"'2020-01-31'", "'2020-02-01'", "'0001-01-01'"},
             {"'2020-01-31 00:00:00'", "'2020-02-01T00:00:00Z'", "'31.01.2020'", "' 2020-01-31'", "'2020/2/1'"},
             {"DATE '2020-01-31'", "TIMESTAMP '2020-02-01 00:00:00'"}},
            {"TIMESTAMP(3)",
             {"'2020-01-31 10:00:00'", "'2020-01-31 10:00:00.500'"},
             {"'2020-01-31T11:00:00+01:00'", "'2020-01-31 10:00:00.5'"},
             {"TIMESTAMP '2020-01-31 10:00:00'"}},
            {"DECIMAL(10, 2)", {"0.1", "2", "2.5"}, {"'0.10'", "'2.00'"}, {"2", "0.100", "2.5E0"}},
            {"BOOLEAN", {"0", "1"}, {"'true'", "'no'"}, {"TRUE"}}};
}

/// The SQL of a database whose `dim` has the columns `k` and `n`.
std::string randomDatabase(const KeyKind& kind, std::mt19937& random) {
    const auto pick = [&](const Words& words) { return words[random() % words.size()]; };
    // Each of these makes planstep load the table, so together they must be rare enough to leave lookups to test.
    const auto rarely = [&](const char* rare, const std::string& usual) { return random() % 10 == 0 ? rare : usual; };
    const std::string affinity = pick({"", "", "TEXT", "INTEGER", "REAL", "NUMERIC", "DATE", "DECIMAL(10, 2)"});
    const std::string collation = rarely("BACKWARDS", pick({"BINARY", "NOCASE", "RTRIM"}));
    const std::string key = rarely("label", pick({"", "", "k, n"}));
    const std::string table = rarely("base", "dim");
    std::string sql = pick({"", "", "PRAGMA encoding = 'UTF-16';"});
    sql += fmt::format("CREATE TABLE {} (k {} COLLATE {}, n INT, label TEXT COLLATE BACKWARDS{};", table, affinity,
                       collation, key.empty() ? ")" : fmt::format(", PRIMARY KEY ({})) WITHOUT ROWID", key));
    sql += table == "base" ? "CREATE VIEW dim AS SELECT k, n FROM base;" : "";
    if (const std::string index = rarely("k COLLATE BACKWARDS", pick({"", "k", "n, k"})); !index.empty()) {
        sql += fmt::format("CREATE INDEX by_key ON {} ({});", table, index);
    }
    const bool isTidy = random() % 3 == 0;
    for (int row = 0; row < 8; ++row) {
        const std::string cell = isTidy || random() % 4 != 0 ? pick(kind.usual) : pick(kind.unusual);
        sql += fmt::format("INSERT OR IGNORE INTO {0} VALUES ({1}, {2}, 'row {2}');", table,
                           random() % 12 == 0 ? "NULL" : cell, row);
    }
    return sql;
}

}  // namespace

class SqliteTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    fs::path file_ = fs::path(folder_.path().toStdString()) / "data.db";
    Session session_;
    QString notices_;

    void open(const std::string& sql) {
        writeDatabase(file_, sql);
        session_ = sessionWith();
        notices_.clear();
        session_.openDataFile(file_, {.onNotice = [this](const trace::Notice& notice) {
                                  notices_ += QString::fromStdString(notice.message.toString() + "\n");
                              }});
    }

    std::string declared(const std::string& name, const std::string& columns, const std::string& table) const {
        return fmt::format("CREATE TABLE {} ({}) WITH ('connector' = 'sqlite', 'path' = '{}', 'table-name' = '{}');",
                           name, columns, file_.string(), table);
    }

    std::string rows(const std::string& sql) { return sortedText(*resultOf(session_, sql)); }
    const Table& table(const std::string& name) const {
        return *session_.catalog().findTable(session_.catalog().qualify({name}));
    }

private Q_SLOTS:
    void aLookupJoinFindsWhatThePlainJoinFinds() {
        int searched = 0;
        int loaded = 0;
        for (unsigned seed = 0; seed < 400; ++seed) {
            std::mt19937 random(seed);
            const KeyKind kind = keyKinds()[random() % 2 == 0 ? random() % 4 : random() % keyKinds().size()];
            const std::string database = randomDatabase(kind, random);
            open(database);
            // Either the type that was detected, or a declared one. An affinity may have spoiled a cell for that.
            const bool isDeclared = random() % 3 != 0;
            const std::string create = isDeclared ? declared("dim", "k " + kind.type + ", n INT", "dim") : "";
            if (errorOf([&] { rows(create + "SELECT k FROM dim"); }) != "no error") {
                continue;
            }
            ++(table("dim").source->openLookup({0}, {1}) ? searched : loaded);
            const std::string probe = kind.probes[random() % kind.probes.size()];
            std::vector<std::pair<std::string, std::string>> joins{{"k", "o.k = d.k"},
                                                                   {"k", "o.k = d.k AND o.n = d.n"}};
            // A key that needs a cast on the table's side is no lookup key, so these have a second one.
            if (isDeclared) {
                joins.insert(joins.end(), {{probe, "o.k = d.k AND o.n = d.n"}, {"k", "o.n = d.n AND d.k = " + probe}});
            }
            for (const auto& [key, condition] : joins) {
                const auto joinedBy = [&](std::string_view asOf) {
                    return rows(
                        fmt::format("SELECT o.n, d.n FROM (SELECT {} AS k, n, PROCTIME() AS pt FROM dim) o "
                                    "LEFT JOIN dim {} d ON {}",
                                    key, asOf, condition));
                };
                const std::string plain = joinedBy("");
                const std::string lookup = joinedBy("FOR SYSTEM_TIME AS OF o.pt");
                QVERIFY2(lookup == plain, fmt::format("seed {}: {} {} with {} on {} gives {} and not {}", seed,
                                                      database, create, key, condition, lookup, plain)
                                              .c_str());
            }
        }
        QVERIFY2(searched > 80 && loaded > 80, fmt::format("{} searched, {} loaded", searched, loaded).c_str());
    }

    void aViewKeepsSqlitesOwnCollationInUtf16() {
        open(
            "PRAGMA encoding = 'UTF-16le'; CREATE TABLE t (s TEXT); INSERT INTO t VALUES ('a'), ('A'), ('b');"
            "CREATE VIEW v AS SELECT s FROM t WHERE s = 'a' COLLATE NOCASE");
        QCOMPARE(rows("SELECT s FROM v"), "A a"s);
        QCOMPARE(notices_, "");
    }

    void usualKeysAreLookedUpWithoutLoading() {
        open(
            "CREATE TABLE t (id INTEGER PRIMARY KEY, code TEXT COLLATE NOCASE, uuid BLOB, day DATE, share REAL);"
            "INSERT INTO t VALUES (9007199254740993, '7', x'00ff', '2020-01-31', 0.5);");
        for (int column = 0; column < 5; ++column) {
            QVERIFY(table("t").source->openLookup({column}, {0}));
        }
        rows(declared("u", "code INT", "t") + "SELECT 1");
        QVERIFY(table("u").source->openLookup({0}, {0}));
    }

    void aDecimalKeepsEveryDigit_data() {
        for (const char* column : {"declaration", "values", "type", "read"}) {
            QTest::addColumn<QString>(column);
        }
        QTest::addColumn<bool>("hasNotice");
        const auto row = [](const char* declaration, const char* values, const char* type, const char* read,
                            bool hasNotice) {
            QTest::addRow("%s %s", declaration, values) << declaration << values << type << read << hasNotice;
        };
        row("DECIMAL(10,2)", "(0.1), (2), (NULL)", "DECIMAL(10, 2)", "0.10 2.00 NULL", false);
        row("numeric (5, 5)", "(0.00001), (0)", "DECIMAL(5, 5)", "0.00000 0.00001", false);
        row("DECIMAL(10,2)", "(1.005)", "DECIMAL(11, 3)", "1.005", true);
        row("DECIMAL(3,2)", "(-1234.5)", "DECIMAL(6, 2)", "-1234.50", true);
        row("DECIMAL(10,2)", "(0.1 + 0.2)", "DECIMAL(25, 17)", "0.30000000000000004", true);
        row("DECIMAL(10,2)", "(1e-40), (1)", "DOUBLE", "1.0 1.0E-40", true);
        row("DECIMAL", "(9007199254740993), (0.5)", "DECIMAL(17, 1)", "0.5 9007199254740993.0", false);
        row("DECIMAL_TEXT", "('12345678901234567890.10')", "DECIMAL(22, 2)", "12345678901234567890.10", false);
        row("DECIMAL(10,2)", "(1.5), ('none')", "STRING", "1.5 none", true);
        row("NUMERIC", "(1), (2)", "BIGINT", "1 2", false);
        row("NUMERIC", "(1), (2.25)", "DECIMAL(3, 2)", "1.00 2.25", false);
    }

    void aDecimalKeepsEveryDigit() {
        QFETCH(const QString, declaration);
        QFETCH(const QString, values);
        open(QString("CREATE TABLE t (p %1); INSERT INTO t VALUES %2").arg(declaration, values).toStdString());
        QTEST(QString::fromStdString(sqlName(table("t").fields[0].type)), "type");
        QTEST(QString::fromStdString(rows("SELECT p FROM t")), "read");
        QTEST(!notices_.isEmpty(), "hasNotice");
    }

    void aDecimalIsNotRoundedToFitCreateTable() {
        open("CREATE TABLE t (p DECIMAL(10, 2)); INSERT INTO t VALUES (0.1), (0.2), (1.005)");
        QCOMPARE(rows("SELECT SUM(p) = 0.3 FROM t WHERE p < 1"), "true"s);
        QCOMPARE(rows(declared("wide", "p DECIMAL(10, 4)", "t") + "SELECT MAX(p) FROM wide"), "1.0050"s);
        QVERIFY(errorOf([&] {
                    rows(declared("narrow", "p DECIMAL(10, 2)", "t") + "SELECT p FROM narrow");
                }).starts_with("'1.005' in column p of the SQLite table t is not a value of type DECIMAL(10, 2)"));
    }

    void tablesWithAForeignCollationAreRead() {
        open(
            "CREATE TABLE shelf (label TEXT COLLATE BACKWARDS PRIMARY KEY, n INT) WITHOUT ROWID;"
            "INSERT INTO shelf VALUES ('a', 1), ('b', 2), ('c', 3);"
            "CREATE VIEW sorted AS SELECT * FROM shelf ORDER BY label;"
            "CREATE VIEW searched AS SELECT * FROM shelf WHERE label = 'a';");
        QCOMPARE(rows("SELECT * FROM shelf"), "a|1 b|2 c|3"s);
        QCOMPARE(rows("SELECT * FROM sorted"), "a|1 b|2 c|3"s);
        // Searching that index by bytes would find no row.
        QCOMPARE(notices_.count(u'\n'), 1);
        QVERIFY(notices_.contains("searched was left out") && notices_.contains("collation BACKWARDS"));
        QVERIFY(errorOf([&] {
                    rows(declared("s", "n INT", "searched") + "SELECT * FROM s");
                }).find("collation BACKWARDS") != std::string::npos);
    }

    void aViewThatComparesByAForeignCollationSaysSo() {
        open(
            "CREATE TABLE shelf (label TEXT COLLATE BACKWARDS, n INT); INSERT INTO shelf VALUES ('b', 1), ('a', 2);"
            "CREATE VIEW sorted AS SELECT * FROM shelf ORDER BY label; CREATE VIEW plain AS SELECT * FROM shelf");
        QCOMPARE(rows("SELECT * FROM sorted"), "a|2 b|1"s);
        QCOMPARE(notices_.count(u'\n'), 1);
        QVERIFY(notices_.contains("the view sorted compared text byte by byte"));
    }

    void blobsAndOffsetsHaveANotice() {
        open(
            "CREATE TABLE t (b BLOB, seen TIMESTAMP, plain TIMESTAMP);"
            "INSERT INTO t VALUES (x'6869', '2020-01-31 10:00:00+02:00', '2020-01-31 10:00:00')");
        QCOMPARE(rows("SELECT b, seen FROM t"), "6869|2020-01-31 08:00:00"s);
        QCOMPARE(notices_,
                 "data.db: in column b of table t, BLOBs were read as hexadecimal text.\n"
                 "data.db: in column seen of table t, times with an offset were converted to UTC.\n");
    }
};

QTEST_GUILESS_MAIN(SqliteTest)
#include "sqlite_test.moc"
