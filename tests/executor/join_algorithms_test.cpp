#include <fmt/format.h>

#include <array>
#include <map>

#include "core/plan/expr/expr_walk.h"
#include "tests/executor/hand_plans.h"
#include "tests/support/rows.h"
#include "tests/support/scripts.h"

using namespace planstep;
using namespace planstep::hand;

namespace {

constexpr std::array joinTypes{JoinType::Inner, JoinType::Left, JoinType::Right,
                               JoinType::Full,  JoinType::Semi, JoinType::Anti};

struct Condition {
    Expr expr;
    std::string sql;
};

/// Over two random tables called `l` and `r`. The first five have key pairs.
std::vector<Condition> conditionsOf(const Plan& left, const Plan& right) {
    const Fields fields = joinInputFields(*left, *right);
    const auto compare = [&](Op op, int index) {
        return makeCall(op, {columnOf(fields, index), columnOf(fields, 4 + index)});
    };
    const auto isNull = [&](int index) { return makeCall(Op::IsNull, {columnOf(fields, index)}); };
    const Expr sameKey = compare(Op::Equals, 0);
    return {
        {sameKey, "l.k = r.k"},
        {compare(Op::IsNotDistinctFrom, 0), "l.k IS r.k"},
        {allOf({sameKey, compare(Op::Less, 2)}), "l.k = r.k AND l.v < r.v"},
        {allOf({compare(Op::IsNotDistinctFrom, 1), sameKey}), "l.s IS r.s AND l.k = r.k"},
        {allOf({sameKey, compare(Op::Equals, 1), compare(Op::NotEquals, 2)}), "l.k = r.k AND l.s = r.s AND l.v <> r.v"},
        {compare(Op::Greater, 2), "l.v > r.v"},
        {booleanLiteral(true), "1"},
        {anyOf({isNull(0), isNull(4), sameKey}), "l.k IS NULL OR r.k IS NULL OR l.k = r.k"},
        {anyOf({sameKey, isNull(0)}), "l.k = r.k OR l.k IS NULL"},
        {allOf({anyOf({isNull(4), sameKey}), compare(Op::Less, 2)}), "(r.k IS NULL OR l.k = r.k) AND l.v < r.v"},
    };
}

std::string sqlOf(JoinType type, const std::string& condition) {
    if (isSemiOrAnti(type)) {
        return fmt::format("SELECT * FROM l WHERE {} EXISTS (SELECT 1 FROM r WHERE {})",
                           type == JoinType::Anti ? "NOT" : "", condition);
    }
    return fmt::format("SELECT * FROM l {} JOIN r ON {}", nameOf(type), condition);
}

/// The join as a Correlate whose right input filters by the condition.
Plan correlated(const Join& join, const Plan& left, const Plan& right) {
    const Expr condition = replaceColumns(join.condition, [&](const Expr& read) {
        return read.index() < left->width() ? Expr::outerColumn({0, read.index()}, read.type())
                                            : shift(read, -left->width());
    });
    return makeNode(Correlate{join.type, 0}, {left, makeFilter(right, condition)});
}

std::map<std::string, Plan> algorithmsFor(const Join& join, const Plans& inputs, bool withLoops = true) {
    std::map<std::string, Plan> plans{{"logical", makeNode(join, inputs)},
                                      {"hash, left built", makePhysical(HashJoin{join, Side::Left}, inputs)},
                                      {"hash, right built", makePhysical(HashJoin{join, Side::Right}, inputs)},
                                      {"sort-merge", makePhysical(SortMergeJoin{join}, inputs)}};
    if (withLoops) {
        plans["loop, left built"] = makePhysical(NestedLoopJoin{join, Side::Left}, inputs);
        plans["loop, right built"] = makePhysical(NestedLoopJoin{join, Side::Right}, inputs);
    }
    if (withLoops && !padsLeftWithNulls(join.type)) {
        plans["correlate"] = correlated(join, inputs[0], inputs[1]);
    }
    return plans;
}

/// Names the first algorithm that gives other rows; empty if there is none.
QString firstWrong(const std::map<std::string, Plan>& plans, const QStringList& expected,
                   std::initializer_list<std::size_t> limits) {
    for (const auto& [name, plan] : plans) {
        for (const std::size_t limit : limits) {
            if (sorted(linesOf(run(plan, limit))) != expected) {
                return QString("%1 under a limit of %2").arg(name.c_str()).arg(limit);
            }
        }
    }
    return {};
}

Join equiJoin(JoinType type, const Plan& left, const Plan& right) {
    const Fields fields = joinInputFields(*left, *right);
    return {type, makeCall(Op::Equals, {columnOf(fields, 0), columnOf(fields, left->width())})};
}

/// Answers lookups on the first column, and refuses to be loaded.
class KeyedSource final : public RowSource {
public:
    explicit KeyedSource(ColumnTablePtr rows) : rows_(std::move(rows)) {}

    ColumnTablePtr rows(const LoadOptions& /*options*/) override { throw Error("the table was loaded"); }
    TableStatistics statistics(const LoadOptions& /*options*/) override { return {}; }
    std::optional<std::size_t> knownRowCount() const override { return std::nullopt; }
    std::unique_ptr<KeyLookup> openLookup(const std::vector<int>& /*keys*/,
                                          const std::vector<int>& /*columns*/) override {
        return std::make_unique<Lookup>(rows_);
    }

private:
    struct Lookup final : KeyLookup {
        explicit Lookup(ColumnTablePtr table) : rows(std::move(table)) {}

        Matches find(const Chunk& keys) override {
            Rows found;
            std::vector<RowIndex> keyRows;
            for (RowIndex key = 0; key < keys.rows; ++key) {
                for (std::size_t row = 0; row < rows->rowCount() && !keys.columns[0].isNull(key); ++row) {
                    if (rows->valueAt(row, 0) == keys.columns[0].valueAt(key)) {
                        found.push_back(rows->rowAt(row));
                        keyRows.push_back(key);
                    }
                }
            }
            return {found.empty() ? Chunk{} : ColumnTable::fromRows(rows->fields(), found).chunks().front(), keyRows};
        }

        ColumnTablePtr rows;
    };

    ColumnTablePtr rows_;
};

}  // namespace

class JoinAlgorithmsTest : public QObject {
    Q_OBJECT

private slots:
    void smallRandomJoinsAgreeWithSqlite_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < 30; ++seed) {
            QTest::addRow("seed %d", seed) << seed;
        }
    }

    void smallRandomJoinsAgreeWithSqlite() {
        QFETCH(int, seed);
        std::mt19937 random(seed);
        const auto among = [&](const std::vector<int>& choices) { return choices[random() % choices.size()]; };
        const int keys = among({1, 4, 30});
        const Plan left = randomTable("l", random(), among({0, 1, 9, 30, 30}), keys, among({4, 100}));
        const Plan right = randomTable("r", random(), among({0, 1, 9, 30, 30}), keys, among({4, 100}),
                                       seed % 3 == 0 ? TypeId::BigInt : TypeId::Int);
        const std::vector<Condition> conditions = conditionsOf(left, right);
        const Condition& condition = conditions[seed % conditions.size()];
        for (const JoinType type : joinTypes) {
            const std::string sql = sqlOf(type, condition.sql);
            const QString wrong = firstWrong(algorithmsFor({type, condition.expr}, {left, right}),
                                             sorted(judged(sql, {left, right})), {ampleMemory, noMemory});
            QVERIFY2(wrong.isEmpty(), qPrintable(wrong + ": " + sql.c_str()));
        }
    }

    /// Many morsels, and filters below, so that batches carry a selection.
    void largeRandomJoinsAgreeWithSqlite() {
        const Plan left = randomTable("l", 7, 4500, 4000, 1000);
        const Plan right = randomTable("r", 17, 2500, 4000, 1000);
        const auto filtered = [](const Plan& input) {
            return makeFilter(input, makeCall(Op::NotEquals, {column(input, 2), integerLiteral(0)}));
        };
        const Plans inputs{filtered(left), filtered(right)};
        const std::string views =
            "WITH l AS MATERIALIZED (SELECT * FROM main.l WHERE v <> 0), r AS MATERIALIZED (SELECT * FROM main.r WHERE "
            "v <> 0) ";
        for (std::size_t i = 0; i < joinTypes.size(); ++i) {
            const Condition condition = conditionsOf(left, right)[i % 2 == 0 ? 2 : 0];
            const std::string sql = views + sqlOf(joinTypes[i], condition.sql);
            const QString wrong = firstWrong(algorithmsFor({joinTypes[i], condition.expr}, inputs, false),
                                             sorted(judged(sql, {left, right})), {ampleMemory, 100'000});
            QVERIFY2(wrong.isEmpty(), qPrintable(wrong + ": " + sql.c_str()));
        }
    }

    void oneHugeKeyIsJoinedInBlocks_data() {
        QTest::addColumn<bool>("leftIsHuge");
        QTest::addColumn<int>("conditionNumber");
        QTest::newRow("right, with a residual") << false << 2;
        QTest::newRow("left, with a residual") << true << 2;
        QTest::newRow("right, NOT IN") << false << 9;
    }

    void oneHugeKeyIsJoinedInBlocks() {
        QFETCH(bool, leftIsHuge);
        QFETCH(int, conditionNumber);
        const Plan few = randomTable(leftIsHuge ? "r" : "l", 1, 5, 2, 100);
        const Plan huge = randomTable(leftIsHuge ? "l" : "r", 11, 7000, 1, 1000);
        const Plans inputs = leftIsHuge ? Plans{huge, few} : Plans{few, huge};
        const Condition condition = conditionsOf(inputs[0], inputs[1])[conditionNumber];
        for (const JoinType type : joinTypes) {
            const Join join{type, condition.expr};
            const QStringList expected = sorted(judged(sqlOf(type, condition.sql), inputs));
            const Execution hashed =
                run(makePhysical(HashJoin{join, leftIsHuge ? Side::Left : Side::Right}, inputs), 100'000);
            QCOMPARE(sorted(linesOf(hashed)), expected);
            QVERIFY(remarksOf(hashed).contains("a block of build rows at a time"));
            if (leftIsHuge == (type == JoinType::Right)) {
                const Execution merged = run(makePhysical(SortMergeJoin{join}, inputs), 100'000);
                QCOMPARE(sorted(linesOf(merged)), expected);
                QVERIFY(remarksOf(merged).contains("a block of build rows at a time"));
            }
        }
    }

    void aLargePartitionIsDividedAgain() {
        const Plan rows = numbers(80'000);
        const Execution execution =
            run(makePhysical(HashJoin{equiJoin(JoinType::Semi, rows, rows)}, {rows, rows}), 100'000);
        QCOMPARE(execution.rows->rowCount(), 80'000U);
        QVERIFY(remarksOf(execution).contains("partition by partition"));
        QVERIFY(!remarksOf(execution).contains("block"));
    }

    void keysCompareAsEqualsDoes_data() {
        QTest::addColumn<int>("pair");
        QTest::addColumn<QStringList>("expected");
        QTest::newRow("signed zero and NaN") << 0 << QStringList{"-0.0|0.0", "1.5|1.5"};
        QTest::newRow("integer and decimal") << 1 << QStringList{"2|2.00"};
        QTest::newRow("decimals that no type holds") << 2 << QStringList{"1|1.00000000000000000000"};
    }

    void keysCompareAsEqualsDoes() {
        QFETCH(int, pair);
        QFETCH(QStringList, expected);
        const auto keys = [](const DataType& type, const std::vector<std::string>& texts) {
            Rows rows;
            for (const std::string& text : texts) {
                rows.push_back({parseValue(text, type).value()});
            }
            return table("t", {{"k", type}}, rows);
        };
        const DataType real = DataType::of(TypeId::Double);
        const Plans inputs = std::vector<Plans>{
            {keys(real, {"-0.0", "NaN", "1.5"}), keys(real, {"NaN", "0.0", "1.5"})},
            {keys(DataType::of(TypeId::Int), {"2", "200", "3"}), keys(DataType::decimal(5, 2), {"2", "2.5", "0.03"})},
            {keys(DataType::decimal(38, 0), {"1", "1E37"}), keys(DataType::decimal(38, 20), {"1.1", "1"})},
        }[pair];
        const Join join = equiJoin(JoinType::Inner, inputs[0], inputs[1]);
        QCOMPARE(firstWrong(algorithmsFor(join, inputs), expected, {ampleMemory, noMemory}), QString());
    }

    void sortMergeKeepsThePreservedSideInKeyOrder() {
        const Plans inputs{randomTable("l", 2, 200, 60, 16), randomTable("r", 12, 200, 60, 16)};
        for (const JoinType type : {JoinType::Inner, JoinType::Left, JoinType::Right, JoinType::Semi, JoinType::Anti}) {
            for (const std::size_t limit : {ampleMemory, noMemory}) {
                const Join join{type, conditionsOf(inputs[0], inputs[1])[2].expr};
                const ColumnTablePtr rows = run(makePhysical(SortMergeJoin{join}, inputs), limit).rows;
                const int key = type == JoinType::Right ? 4 : 0;
                for (std::size_t row = 1; row < rows->rowCount(); ++row) {
                    QVERIFY(rows->valueAt(row - 1, key) <= rows->valueAt(row, key));
                }
            }
        }
    }

    void notInDoesNotTryEveryPair() {
        const Plan rows = numbers(50'000);
        const Join equal = equiJoin(JoinType::Anti, rows, rows);
        const Expr notIn = anyOf({makeCall(Op::IsNull, {equal.condition.operand(0)}),
                                  makeCall(Op::IsNull, {equal.condition.operand(1)}), equal.condition});
        const Execution execution = run(makePhysical(NestedLoopJoin{{JoinType::Anti, notIn}}, {rows, rows}));
        QCOMPARE(execution.rows->rowCount(), 0U);
        QVERIFY(remarksOf(execution).contains("NOT IN"));
    }

    void aNestedLoopSaysHowManyPairsItSpared() {
        const Plan rows = numbers(100'000);
        const Join equal = equiJoin(JoinType::Inner, rows, rows);
        const Exprs& sides = equal.condition.operands();
        const Join near{
            JoinType::Inner,
            allOf({makeCall(Op::Less, sides),
                   makeCall(Op::LessOrEqual, {sides[1], makeCall(Op::Plus, {sides[0], integerLiteral(2)})})})};
        const Execution hashed = run(makePhysical(NestedLoopJoin{equal}, {rows, rows}));
        QCOMPARE(hashed.rows->rowCount(), 100'000U);
        QVERIFY(remarksOf(hashed).contains("hash table; Flink's nested loop has 10,000,000,000 pairs"));
        const Execution ranged = run(makePhysical(NestedLoopJoin{near}, {rows, rows}));
        QCOMPARE(ranged.rows->rowCount(), 199'997U);
        QVERIFY(remarksOf(ranged).contains("sorted index"));
    }

    /// Trying each pair would not end within the test's time.
    void aLongIntervalOrAnOrLeavesFewPairs() {
        Session session;
        const auto count = [&](const std::string& condition) {
            return test::sortedText(*test::resultOf(session, "SELECT COUNT(*) FROM t a JOIN t b ON " + condition));
        };
        test::resultOf(session,
                       "CREATE TABLE t AS SELECT i, 399999 - i AS j, IF(i = 0, 400000, i + 1) AS hi FROM RANGE(400000) "
                       "r(i); SELECT 1");
        QCOMPARE(count("a.i <= b.i AND b.i < a.hi"), "799999");
        QCOMPARE(count("b.i <= a.i AND a.i < b.hi"), "799999");
        QCOMPARE(count("a.i % 2 = b.i % 2 AND b.i BETWEEN a.i AND a.i + 2"), "799998");
        QCOMPARE(count("a.i = b.i OR a.j = b.i OR a.j = b.j"), "800000");
    }

    void rangeJoinsAgreeWithSqlite() {
        const Plans inputs{randomTable("l", 4, 60, 12, 25), randomTable("r", 14, 70, 12, 100, TypeId::BigInt)};
        const Fields fields = joinInputFields(*inputs[0], *inputs[1]);
        const auto at = [&](int index) { return columnOf(fields, index); };
        const auto ratio = [&](int index) { return makeCall(Op::Divide, {integerLiteral(20), at(index)}); };
        const auto isNotZero = [&](int index) { return makeCall(Op::NotEquals, {at(index), integerLiteral(0)}); };
        const std::vector<Condition> conditions{
            {allOf({makeCall(Op::LessOrEqual, {at(6), at(0)}), makeCall(Op::Less, {at(0), at(4)})}),
             "r.v <= l.k AND l.k < r.k"},
            {allOf({makeCall(Op::GreaterOrEqual, {at(1), at(5)}), makeCall(Op::Greater, {at(6), at(2)})}),
             "l.s >= r.s AND r.v > l.v"},
            {makeCall(Op::Equals, {makeCall(Op::Plus, {at(0), at(2)}), at(4)}), "l.k + l.v = r.k"},
            {allOf({isNotZero(2), isNotZero(6), makeCall(Op::Less, {ratio(2), ratio(6)})}),
             "l.v <> 0 AND r.v <> 0 AND 20 / l.v < 20 / r.v"},
            {allOf({isNotZero(2), makeCall(Op::Less, {ratio(2), at(6)})}), "l.v <> 0 AND 20 / l.v < r.v"},
            {anyOf({makeCall(Op::Equals, {at(1), at(5)}), makeCall(Op::Equals, {at(2), at(6)}),
                    makeCall(Op::Less, {at(3), at(4)})}),
             "l.s = r.s OR l.v = r.v OR l.id < r.k"},
            {allOf({makeCall(Op::LessOrEqual, {at(7), at(3)}),
                    makeCall(Op::Less, {at(2), makeCall(Op::Minus, {at(4), at(7)})})}),
             "r.id <= l.id AND l.v < r.k - r.id"},
        };
        for (const Condition& condition : conditions) {
            for (const JoinType type : joinTypes) {
                const std::string sql = sqlOf(type, condition.sql);
                auto plans = algorithmsFor({type, condition.expr}, inputs);
                plans.erase("correlate");
                const QString wrong = firstWrong(plans, sorted(judged(sql, inputs)), {ampleMemory, noMemory});
                QVERIFY2(wrong.isEmpty(), qPrintable(wrong + ": " + sql.c_str()));
            }
        }
    }

    void rangesWithinKeysAgreeWithSqlite() {
        const Plans inputs{randomTable("l", 5, 330, 2, 100), randomTable("r", 15, 340, 2, 100)};
        const Fields fields = joinInputFields(*inputs[0], *inputs[1]);
        const auto at = [&](int index) { return columnOf(fields, index); };
        const Expr within =
            allOf({makeCall(Op::LessOrEqual, {at(7), at(3)}),
                   makeCall(Op::Less, {at(3), makeCall(Op::Plus, {at(7), makeCall(Op::Times, {at(6), at(6)})})})});
        for (const auto& [key, name] : {std::pair(0, "k"), {1, "s"}}) {
            const Expr condition = allOf({makeCall(Op::Equals, {at(key), at(key + 4)}), within});
            for (const JoinType type : joinTypes) {
                const std::string sql =
                    sqlOf(type, fmt::format("l.{0} = r.{0} AND r.id <= l.id AND l.id < r.id + r.v * r.v", name));
                const QString wrong = firstWrong(algorithmsFor({type, condition}, inputs, false),
                                                 sorted(judged(sql, inputs)), {ampleMemory});
                QVERIFY2(wrong.isEmpty(), qPrintable(wrong + ": " + sql.c_str()));
            }
        }
    }

    void lookupJoinAsksByKeyOrIndexesTheRows() {
        const Plan left = randomTable("l", 3, 60, 12, 25, TypeId::BigInt);
        const Plan right = randomTable("r", 13, 40, 9, 100);
        const TablePtr loaded = right->to<Scan>().table;
        const auto keyed = std::make_shared<const Table>(
            plainTable("r", right->fields(), {}, std::make_shared<KeyedSource>(loaded->source->rows({}))));
        const Calc positive{
            columnsOf(right->fields()), {}, makeCall(Op::Greater, {column(right, 2), integerLiteral(0)})};
        const Condition condition = conditionsOf(left, right)[2];
        for (const JoinType type : {JoinType::Inner, JoinType::Left}) {
            const QStringList expected = sorted(judged(sqlOf(type, condition.sql + " AND r.v > 0"), {left, right}));
            for (const TablePtr& asked : {keyed, loaded}) {
                const LookupJoin lookup{{type, condition.expr}, {asked}, positive, {{0, column(left, 0)}}};
                QCOMPARE(sorted(linesOf(run(makePhysical(lookup, {left})))), expected);
            }
        }
    }
};

QTEST_APPLESS_MAIN(JoinAlgorithmsTest)
#include "join_algorithms_test.moc"
