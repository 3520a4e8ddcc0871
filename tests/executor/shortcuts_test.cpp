#include <fmt/format.h>

#include <limits>
#include <map>
#include <ranges>

#include "executor/rows/key_table.h"
#include "tests/executor/hand_plans.h"
#include "tests/support/rows.h"
#include "tests/support/scripts.h"

using namespace planstep;
using namespace planstep::hand;

namespace {

Plan joinOn(JoinType type, const Plan& left, int leftKey, const Plan& right, int rightKey, Side build = Side::Right) {
    const Fields fields = joinInputFields(*left, *right);
    const Expr equal = makeCall(Op::Equals, {columnOf(fields, leftKey), columnOf(fields, left->width() + rightKey)});
    return makePhysical(HashJoin{{type, equal}, build}, {left, right});
}

Plan keysOf(const std::vector<std::int64_t>& keys, TypeId type = TypeId::BigInt) {
    Rows rows{{Value()}};
    for (const std::int64_t key : keys) {
        rows.push_back({number(key)});
    }
    return table("keys", {field("k", type)}, rows);
}

Execution runUnfiltered(const Plan& plan) { return execute(plan, {.threads = 2, .earlyFilterRows = std::nullopt}); }

Plan countBy(const Plan& input, const std::vector<int>& keys) {
    return makeNode(Aggregate{keys, {makeAggregateCall(AggregateFunction::Count, {}, true)}}, {input});
}

ColumnTablePtr encoded(const ColumnTable& table) {
    Chunk chunk = ColumnTable::fromRows(table.fields(), test::rowsOf(table)).chunks().front();
    for (Column& each : chunk.columns) {
        each = each.compacted();
    }
    return std::make_shared<const ColumnTable>(table.fields(), std::vector{chunk});
}

}  // namespace

/// The ways in which the engine saves work, none of which may change a row.
class ShortcutsTest : public QObject {
    Q_OBJECT

private slots:
    void aScanDropsRowsThatAJoinWouldNotFind() {
        const Plan plan = joinOn(JoinType::Inner, countBy(numbers(5000), {0}), 0, keysOf({7, 4000, 9000}), 0);
        const Execution execution = run(plan);
        QCOMPARE(sorted(linesOf(execution)), (QStringList{"4000|1|4000", "7|1|7"}));
        QCOMPARE(execution.profile.at({0, 0}).rows, 2U);
        QVERIFY(remarksOf(execution, {0, 0}).contains("dropped 4,998 rows early"));
        QVERIFY(execution.profile.at({0, 0}).isFilteredEarly && execution.profile.at({0}).isFilteredEarly);
        QVERIFY(!execution.profile.at({}).isFilteredEarly && !execution.profile.at({1}).isFilteredEarly);
    }

    void aSmallTableOrAWeakFilterKeepsItsTrueCounts() {
        const Plan selective = joinOn(JoinType::Inner, numbers(5000), 0, keysOf({7}), 0);
        QCOMPARE(execute(selective, {}).profile.at({0}).rows, 5000U);
        QCOMPARE(run(joinOn(JoinType::Inner, numbers(5000), 0, numbers(4500), 0)).profile.at({0}).rows, 5000U);
    }

    void theSettingSwitchesEarlyFiltersOff() {
        Settings settings;
        QVERIFY(executionOptions(settings).earlyFilterRows);
        settings.set("planstep.early-filters", "false");
        QVERIFY(!executionOptions(settings).earlyFilterRows);
    }

    void filtersPassOnlyWhereTheyChangeNoRow() {
        using enum JoinType;
        const Plan a = randomTable("a", 1, 300, 40, 128);
        const Plan b = randomTable("b", 2, 60, 50, 128);
        Plans below{makeNode(Sort{{{3}}, {}, 100}, {a}), makeNode(Sort{{{3}}}, {a}), countBy(a, {0, 1}),
                    makeNode(Aggregate{{0}, {}, {{0}, {}}}, {a}), selectColumns(countBy(a, {3, 0}), {1, 2})};
        for (const int partition : {0, 1}) {
            const Window::Call count{makeAggregateCall(AggregateFunction::Count, {}, true), {}};
            below.push_back(makeNode(Window{{partition}, {{3}}, {count}}, {a}));
        }
        for (const JoinType type : {Inner, Left, Right, Full, Semi, Anti}) {
            below.push_back(joinOn(type, a, 0, b, 0, Side::Left));
            below.push_back(joinOn(type, b, 0, a, 0, Side::Right));
        }
        const Plan few = keysOf({1, 2, 3, 45});
        for (const Plan& lower : below) {
            for (int key = 0; key < lower->width(); key += 4) {
                for (const JoinType type : {Inner, Left, Right, Semi, Anti}) {
                    for (const Plan& plan :
                         {joinOn(type, lower, key, few, 0), joinOn(type, few, 0, lower, key, Side::Left)}) {
                        QCOMPARE(sorted(linesOf(run(plan))), sorted(linesOf(runUnfiltered(plan))));
                    }
                }
            }
        }
    }

    void aLimitOnRanksDropsOnlyRowsThatCannotWin() {
        Session session = test::sessionWith();
        test::lastQuery(session,
                        "CREATE TABLE t AS SELECT i, NULLIF(i % 7, 3) AS k, NULLIF(i * 7919 % 2003 - 900, 5) AS v "
                        "FROM RANGE(9000) AS r(i); TABLE t");
        for (const char* rank : {"ROW_NUMBER() OVER (PARTITION BY k ORDER BY v DESC, i)", "RANK() OVER (ORDER BY v)",
                                 "RANK() OVER (PARTITION BY k ORDER BY k, v / 1e1 NULLS LAST)"}) {
            const Query query = test::lastQuery(session, fmt::format("SELECT i, {} AS r FROM t QUALIFY r <= 3", rank));
            const Plan plan = test::physicalPlanOf(query);
            const Execution execution = run(plan);
            QCOMPARE(sorted(linesOf(execution)), sorted(linesOf(runUnfiltered(query.plan))));
            QVERIFY2(execution.profile.at({0}).isFilteredEarly && execution.profile.at({0}).rows < 2000, rank);
        }
    }

    void aRadixSortAgreesWithComparing() {
        Session session = test::sessionWith();
        const ColumnTablePtr rows =
            test::resultOf(session,
                           "SELECT i % 5 - 2, v, v * 1e-1 * (i % 3 - 1), CAST(v AS DECIMAL(20, 0)) * 3000000000000000, "
                           "'a shared start ' || REPEAT('é', CAST(i % 11 AS INT)) || CAST(v / 9 AS STRING), "
                           "REPEAT(CHR(0), CAST(i % 17 AS INT)) "
                           "FROM (SELECT i, NULLIF(i * 7919 % 20011 - 9000, 5) AS v FROM RANGE(70000) AS r(i))");
        const Rows all = test::rowsOf(*rows);
        const Plan input = table("t", rows->fields(), all);
        for (int key = 1; key < input->width(); ++key) {
            const Collation keys{{key, {key % 2 == 0, key % 3 == 0}}, {0, {true}}};
            Rows expected = all;
            std::ranges::stable_sort(expected, [&](const auto& a, const auto& b) {
                if (a[key].isNull() != b[key].isNull()) {
                    return a[key].isNull() == keys[0].order.nullsFirst;
                }
                if (a[key] < b[key] || b[key] < a[key]) {
                    return (a[key] < b[key]) != keys[0].order.descending;
                }
                return b[0] < a[0];
            });
            QVERIFY(test::rowsOf(*run(makeNode(Sort{keys}, {input})).rows) == expected);
        }
    }

    void aSharedSubtreeIsNotFilteredForOneOfItsReaders() {
        const Plan groups = countBy(numbers(100), {0});
        const Plan filtered = selectColumns(joinOn(JoinType::Inner, groups, 0, keysOf({7}), 0), {0, 1});
        const Plan both = makeNode(SetOperation{SetOperation::Kind::Union, true}, {filtered, groups});
        QCOMPARE(run(both).rows->rowCount(), 101U);
    }

    void integerKeysJoinWhereverTheyLie_data() {
        constexpr qint64 lowest = std::numeric_limits<qint64>::min();
        constexpr qint64 highest = std::numeric_limits<qint64>::max();
        QTest::addColumn<QList<qint64>>("built");
        QTest::newRow("none") << QList<qint64>{};
        QTest::newRow("around zero, out of order") << QList<qint64>{33, -1, 0, 31, 32, -33};
        QTest::newRow("repeated, in order") << QList<qint64>{-1, -1, 31, 32, 32, 32};
        QTest::newRow("repeated, out of order") << QList<qint64>{32, -1, 32, 0};
        QTest::newRow("at the bottom") << QList<qint64>{lowest, lowest + 1};
        QTest::newRow("at the top") << QList<qint64>{highest - 1, highest};
        QTest::newRow("as far apart as can be") << QList<qint64>{lowest, 0, highest};
    }

    void integerKeysJoinWhereverTheyLie() {
        QFETCH(QList<qint64>, built);
        constexpr std::int64_t highest = std::numeric_limits<std::int64_t>::max();
        const std::vector<std::int64_t> probed{-highest - 1, -highest, -34, -33, -1, 0, 1, 31, 32, 33, 64, highest};
        QStringList expected;
        for (const qint64 key : built) {
            if (std::ranges::count(probed, key) > 0) {
                expected << QString("%1|%1").arg(key);
            }
        }
        Rows withoutNull;
        for (const qint64 key : built) {
            withoutNull.push_back({number(key)});
        }
        for (const Plan& build :
             {keysOf({built.begin(), built.end()}), table("b", {field("k", TypeId::BigInt)}, withoutNull)}) {
            QCOMPARE(sorted(linesOf(run(joinOn(JoinType::Inner, keysOf(probed), 0, build, 0)))), sorted(expected));
        }
    }

    void encodedColumnsGiveTheSameRows_data() {
        QTest::addColumn<QString>("query");
        for (const char* query : {
                 "SELECT * FROM t",
                 "SELECT a, b, COUNT(*), MIN(b), COUNT(DISTINCT b) FROM t GROUP BY a, b",
                 "SELECT a, n / 50, SUM(n) FROM t GROUP BY ROLLUP (a, n / 50)",
                 "SELECT n FROM t WHERE a IS NULL OR a LIKE 'p%' OR a = b",
                 "SELECT UPPER(a) || '!', COALESCE(a, 'none'), CASE WHEN a < 'b' THEN b ELSE a END FROM t WHERE n > 9",
                 "SELECT CAST(b AS INT) FROM t WHERE n > 200",
                 "SELECT x.a, y.b FROM t x LEFT JOIN (SELECT * FROM t WHERE n < 3) y ON x.a = y.a",
                 "SELECT y.a FROM (SELECT * FROM t WHERE n < 2) x JOIN t y ON x.a < y.a",
                 "SELECT a FROM t EXCEPT SELECT b FROM t",
                 "SELECT a, n FROM t ORDER BY a DESC, n LIMIT 7",
                 "SELECT n, LAG(a) OVER (PARTITION BY b ORDER BY n) FROM t",
                 "SELECT n FROM t WHERE a NOT IN (SELECT b FROM t WHERE n < 9)",
             }) {
            QTest::newRow(query) << query;
        }
    }

    void encodedColumnsGiveTheSameRows() {
        QFETCH(QString, query);
        const std::vector<std::string> words{"NULL", "''", "'plan'", "'é'", "'a text of more than sixteen bytes'"};
        std::string script = "CREATE TABLE t (n INT, a STRING, b STRING); INSERT INTO t VALUES (0, 'plan', 'plan')";
        for (int n = 1; n < 300; ++n) {
            script += fmt::format(", ({}, {}, '{}')", n, words[(n * n / 7) % words.size()], n % 3);
        }
        Session session = test::sessionWith();
        const Query asked = test::lastQuery(session, script + ";" + query.toStdString());
        const Plan plan = test::physicalPlanOf(asked);
        ExecutionOptions options{.substituteRows = [](const Table& table) { return encoded(*table.source->rows({})); }};
        QVERIFY(encoded(*test::resultOf(session, "SELECT a FROM t"))->chunks()[0].columns[0].isEncoded());
        const QStringList expected = sorted(linesOf(execute(plan, {})));
        for (const std::size_t limit : {ampleMemory, noMemory}) {
            options.memoryLimit = limit;
            QCOMPARE(sorted(linesOf(execute(plan, options))), expected);
            QCOMPARE(sorted(linesOf(execute(asked.plan, options))), expected);
        }
    }

    void keysKeepTheirNumbersBetweenGridAndSlots() {
        for (unsigned seed = 0; seed < 60; ++seed) {
            std::mt19937_64 random(seed);
            const auto origin = std::to_array({std::int64_t{-5}, std::numeric_limits<std::int64_t>::min(),
                                               std::numeric_limits<std::int64_t>::max() - 4000})[seed % 3];
            Fields fields(1 + (seed % 2), field("k", TypeId::BigInt));
            engine::KeyTable keys;
            std::map<std::vector<Value>, RowIndex> numbers;
            for (int round = 0; round < 12; ++round) {
                const std::uint64_t width = random() % 5 == 0 ? 4000 : 1 + (round * 4);
                Rows rows(1 + (random() % 90), std::vector<Value>(fields.size()));
                for (Value& value : std::views::join(rows)) {
                    value = random() % 9 == 0 ? Value() : number(origin + static_cast<std::int64_t>(random() % width));
                }
                const Chunk chunk = ColumnTable::fromRows(fields, rows).chunks().front();
                const std::vector<RowIndex> found = keys.find(chunk);
                for (std::size_t row = 0; row < rows.size(); ++row) {
                    QCOMPARE(found[row], numbers.contains(rows[row]) ? numbers[rows[row]] : noRow);
                }
                const std::vector<RowIndex> ids = keys.insert(chunk).ids;
                for (std::size_t row = 0; row < rows.size(); ++row) {
                    QCOMPARE(ids[row], numbers.try_emplace(rows[row], ids[row]).first->second);
                }
                QCOMPARE(keys.size(), numbers.size());
            }
            const ColumnTable stored(fields, {keys.takeKeys()});
            for (const auto& [key, id] : numbers) {
                QVERIFY(stored.rowAt(id) == key);
            }
        }
    }

    void threadsFillOneTableOfTextKeys() {
        Session session;
        test::resultOf(session,
                       "SET 'planstep.threads' = '3'; CREATE TABLE t AS SELECT CAST(i AS STRING) AS own, CAST(i / 3 AS "
                       "STRING) AS run, "
                       "NULLIF(CAST(i % 70000 AS STRING), '0') AS spread FROM RANGE(210000) r(i); SELECT 1");
        for (const auto& [key, pairs] : {std::pair("own", "210000"), {"run", "630000"}, {"spread", "629991"}}) {
            QCOMPARE(test::sortedText(
                         *test::resultOf(session, fmt::format("SELECT COUNT(*) FROM t a JOIN t b USING ({})", key))),
                     pairs);
        }
    }

    void aSortOfFewKeysIsStableHoweverItEnds() {
        Rows rows;
        for (int n = 0; n < 12'000; ++n) {
            rows.push_back({n % 11 == 0 ? Value() : Value::ofString(std::string(n * 7 % 3, 'a')),
                            number(n < 9000 ? n % 2 : n), number(n)});
        }
        const Plan t = table("t", {field("few", TypeId::Varchar), field("manyLater"), field("n")}, rows, 1000);
        for (const std::size_t memory : {ampleMemory, std::size_t{400'000}}) {
            QCOMPARE(linesOf(run(makeNode(Sort{{{0, {true, false}}}}, {t}), memory, memory == ampleMemory ? 3 : 1)),
                     judged("SELECT * FROM t ORDER BY few DESC, n", {t}));
        }
        QCOMPARE(linesOf(run(makeNode(Sort{{{1}}}, {t}))), judged("SELECT * FROM t ORDER BY manyLater, n", {t}));
    }

    void groupsOfOrderedKeysArePassedOnEarly() {
        Session session;
        QCOMPARE(test::sortedText(
                     *test::resultOf(session,
                                     "SET 'table.optimizer.agg-phase-strategy' = 'TWO_PHASE'; "
                                     "CREATE TABLE t AS SELECT i / 3 AS k FROM RANGE(600000) r(i); "
                                     "SELECT COUNT(*), MIN(n), MAX(n) FROM (SELECT COUNT(*) n FROM t GROUP BY k)")),
                 "200000|3|3");
    }

    void runsOfEqualKeysAreGroupedLikeOthers() {
        Rows rows;
        for (int n = 0; n < 1000; ++n) {
            rows.push_back({(n / 7) % 5 == 0 ? Value() : number((n / 7) % 30), number(n / 300)});
        }
        const Plan t = table("t", {field("a"), field("b")}, rows, 400);
        QCOMPARE(sorted(linesOf(run(countBy(t, {0, 1})))),
                 sorted(judged("SELECT a, b, count(*) FROM t GROUP BY a, b", {t})));
    }
};

QTEST_APPLESS_MAIN(ShortcutsTest)
#include "shortcuts_test.moc"
