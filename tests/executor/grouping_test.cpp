#include <array>

#include <fmt/format.h>

#include "tests/executor/hand_plans.h"

using namespace planstep;
using namespace planstep::hand;

namespace {

using Algorithm = PhysicalAggregate::Algorithm;
using Phase = PhysicalAggregate::Phase;
using Edge = WindowFrame::Edge;
using enum AggregateFunction;

AggregateCall callOf(AggregateFunction function, Exprs arguments) {
    return makeAggregateCall(function, std::move(arguments), true);
}

Plan sortedBy(const Plan& input, const std::vector<int>& columns) {
    Sort sort;
    for (const int index : columns) {
        sort.keys.push_back({index});
    }
    return makePhysical(sort, {input});
}

Plan inOnePhase(Algorithm algorithm, Phase phase, const Plan& input, const std::vector<int>& keys,
                const std::vector<AggregateCall>& calls) {
    return makePhysical(PhysicalAggregate{algorithm, phase, keys, {}, calls},
                        {algorithm == Algorithm::Sort ? sortedBy(input, keys) : input});
}

/// The logical aggregate, and each algorithm in one and two phases.
Plans allWaysToAggregate(const Plan& input, const std::vector<int>& keys, const std::vector<AggregateCall>& calls) {
    Plans plans{makeNode(Aggregate{keys, calls}, {input})};
    for (const Algorithm algorithm : {Algorithm::Hash, Algorithm::Sort}) {
        plans.push_back(inOnePhase(algorithm, Phase::Complete, input, keys, calls));
        const Plan local = inOnePhase(algorithm, Phase::Local, input, keys, calls);
        plans.push_back(
            inOnePhase(algorithm, Phase::Final, local, indexRange(0, static_cast<int>(keys.size())), calls));
    }
    return plans;
}

Plan valuesOf(const DataType& type, const std::vector<std::string>& texts) {
    Rows rows;
    for (const std::string& text : texts) {
        rows.push_back({text == "NULL" ? Value() : parseValue(text, type).value()});
    }
    return table("t", {{"x", type}}, rows, 2);
}

std::string sqlOf(WindowFrame::End end) {
    const std::array<std::string, 5> words{"UNBOUNDED PRECEDING", "{} PRECEDING", "CURRENT ROW", "{} FOLLOWING",
                                           "UNBOUNDED FOLLOWING"};
    return fmt::format(fmt::runtime(words.at(static_cast<std::size_t>(end.edge))), end.distance.toString());
}

}  // namespace

class GroupingTest : public QObject {
    Q_OBJECT

private slots:
    void aggregatesAgreeWithSqlite_data() {
        QTest::addColumn<int>("rows");
        QTest::addColumn<int>("keys");
        QTest::addColumn<int>("chunkRows");
        QTest::addColumn<int>("limit");
        QTest::newRow("empty") << 0 << 1 << 10 << 1;
        QTest::newRow("small, a run for each chunk") << 90 << 9 << 7 << 1;
        QTest::newRow("many morsels") << 7000 << 900 << 1500 << 100'000;
    }

    void aggregatesAgreeWithSqlite() {
        QFETCH(int, rows);
        QFETCH(int, keys);
        QFETCH(int, chunkRows);
        QFETCH(int, limit);
        const Plan t = randomTable("t", rows, rows, keys, chunkRows);
        const Expr v = column(t, 2);
        const std::vector calls{callOf(Count, {}), callOf(Count, {v}), callOf(Sum, {v}),           callOf(Sum0, {v}),
                                callOf(Avg, {v}),  callOf(Min, {v}),   callOf(Max, {column(t, 1)})};
        const std::string sql =
            "COUNT(*), COUNT(v), SUM(v), IFNULL(SUM(v), 0), SUM(v) / COUNT(v), MIN(v), MAX(s) FROM t";
        for (const std::vector<int>& by : {std::vector<int>{}, {0, 1}}) {
            const QStringList expected =
                sorted(judged(by.empty() ? "SELECT " + sql : "SELECT k, s, " + sql + " GROUP BY k, s", {t}));
            for (const Plan& plan : allWaysToAggregate(t, by, calls)) {
                QCOMPARE(sorted(linesOf(run(plan))), expected);
                QCOMPARE(sorted(linesOf(run(plan, limit))), expected);
            }
        }
    }

    void distinctAndFilterFallBackToSorting() {
        const Plan t = randomTable("t", 1, 400, 30, 16);
        const Plan input = makeProject(
            t, {column(t, 0), column(t, 1), column(t, 2), makeCall(Op::Greater, {column(t, 2), integerLiteral(0)})});
        std::vector calls{callOf(Count, {column(t, 1)}), callOf(Sum, {column(t, 2)}), callOf(Count, {}),
                          callOf(ListAgg, {column(t, 1)})};
        calls[0].distinct = calls[1].distinct = true;
        calls[1].filter = calls[2].filter = 3;
        const Plan plan = makeNode(Aggregate{{0}, calls}, {input});
        const QStringList expected = sorted(
            judged("SELECT k, COUNT(DISTINCT s), SUM(DISTINCT v) FILTER (WHERE v > 0), COUNT(*) FILTER (WHERE v > 0), "
                   "(SELECT substr(group_concat(',' || s, ''), 2) FROM t u WHERE u.k IS t.k) FROM t GROUP BY k",
                   {t}));
        QCOMPARE(sorted(linesOf(run(plan))), expected);
        const Execution spilled = run(plan, noMemory);
        QCOMPARE(sorted(linesOf(spilled)), expected);
        QVERIFY(remarksOf(spilled).contains("found by sorting"));
    }

    void manyGroupsAreMergedByPartition() {
        const Plan n = numbers(40'000);
        const Plan twice = makeNode(SetOperation{SetOperation::Kind::Union, true}, {n, n});
        const Plan local = inOnePhase(Algorithm::Hash, Phase::Local, twice, {0}, {callOf(Count, {})});
        for (const Plan& counts : {makeNode(Aggregate{{0}, {callOf(Count, {})}}, {twice}),
                                   inOnePhase(Algorithm::Hash, Phase::Final, local, {0}, {callOf(Count, {})})}) {
            const Plan plan = makeNode(Aggregate{{1}, {callOf(Count, {})}}, {counts});
            QCOMPARE(linesOf(run(plan)), QStringList{"2|40000"});
            const Execution spilled = run(plan, 400'000);
            QCOMPARE(linesOf(spilled), QStringList{"2|40000"});
            QVERIFY(remarksOf(spilled, {0}).contains("spilled"));
            QVERIFY(spilled.profile.at({0}).spilledBytes > 0);
        }
    }

    void groupsComeInTheSameOrderOnAnyNumberOfThreads() {
        const Plan plan = makeNode(Aggregate{{0}, {callOf(Count, {})}}, {randomTable("t", 2, 12'000, 5000, batchRows)});
        QCOMPARE(linesOf(run(plan, ampleMemory, 4)), linesOf(run(plan, ampleMemory, 1)));
    }

    void eachTypeHasItsArithmetic() {
        struct Case {
            AggregateFunction function;
            DataType type;
            std::vector<std::string> values;
            QString expected;
        };
        const DataType integer = DataType::of(TypeId::Int);
        const DataType real = DataType::of(TypeId::Double);
        const DataType text = DataType::of(TypeId::Varchar);
        const std::vector<Case> cases{
            {Sum, integer, {"2147483647", "2147483647", "-2147483647"}, "2147483647"},
            {Sum, DataType::decimal(5, 2), {"999.99", "0.02", "NULL"}, "1000.01"},
            {Avg, integer, {"-1", "-2"}, "-1"},
            {Avg, DataType::decimal(5, 2), {"1", "1", "0"}, "0.666667"},
            {Avg, real, {"1", "2", "NULL"}, "1.5"},
            {Max, real, {"1", "NaN", "2"}, "NaN"},
            {Min, real, {"NaN", "1", "2"}, "1.0"},
            {ListAgg, text, {"a", "NULL", "b", "c"}, "a,b,c"},
            {SingleValue, text, {"a"}, "a"},
            {SingleValue, text, {}, "NULL"},
            {FirstValue, text, {"NULL", "a", "b"}, "a"},
            {LastValue, text, {"a", "b", "NULL"}, "b"},
            {VarPop, real, {"1000000001", "1000000003"}, "1.0"},
            {VarSamp, real, {"1"}, "NULL"},
            {VarSamp, integer, {"1000000001", "1000000002", "1000000006"}, "7"},
            {StddevPop, integer, {"-1", "-2", "-9"}, "3"},
            {StddevSamp, DataType::decimal(5, 2), {"1", "2"}, "0.707107"},
        };
        for (const Case& each : cases) {
            const Plan input = valuesOf(each.type, each.values);
            const std::vector calls{callOf(each.function, {column(input, 0)})};
            const bool merges = !aggregateBuffers(each.function, {each.type}).empty();
            for (const Plan& plan :
                 merges ? allWaysToAggregate(input, {}, calls) : Plans{makeNode(Aggregate{{}, calls}, {input})}) {
                QCOMPARE(linesOf(run(plan)), QStringList{each.expected});
            }
        }
    }

    void overflowAndASecondValueAreErrors() {
        const Plan input = valuesOf(DataType::of(TypeId::Int), {"2147483647", "NULL", "1"});
        for (const Plan& plan : allWaysToAggregate(input, {}, {callOf(Sum, {column(input, 0)})})) {
            QVERIFY(failureOf<ValueError>(plan).contains("out of range for INT"));
        }
        for (const Plan& plan : allWaysToAggregate(input, {}, {callOf(SingleValue, {column(input, 0)})})) {
            QVERIFY(failureOf(plan).contains("more than one row"));
        }
    }

    void zerosAndNaNsEachMakeOneGroup() {
        const Plan input = valuesOf(DataType::of(TypeId::Double), {"0.0", "NaN", "-0.0", "NULL", "NaN", "NULL"});
        for (const Plan& plan : allWaysToAggregate(input, {0}, {callOf(Count, {})})) {
            QCOMPARE(sorted(linesOf(run(plan))), (QStringList{"0.0|2", "NULL|2", "NaN|2"}));
        }
    }

    void aRollupHasItsTotalEvenOfNoRows() {
        const auto rollup = [](const std::vector<std::string>& values) {
            const Plan input = valuesOf(DataType::of(TypeId::Int), values);
            const Aggregate aggregate{{0}, {callOf(Count, {}), callOf(Grouping, {column(input, 0)})}, {{0}, {}}};
            return sorted(linesOf(run(makeNode(aggregate, {input}))));
        };
        QCOMPARE(rollup({"1", "1", "NULL"}), (QStringList{"1|2|0", "NULL|1|0", "NULL|3|1"}));
        QCOMPARE(rollup({}), QStringList{"NULL|0|1"});
    }

    void setOperationsCountRowsOfACommonType() {
        using Kind = SetOperation::Kind;
        const Plans inputs{valuesOf(DataType::of(TypeId::Int), {"1", "1", "1", "2", "NULL", "NULL"}),
                           valuesOf(DataType::of(TypeId::BigInt), {"1", "1", "3", "NULL"})};
        const std::vector<std::pair<SetOperation, QString>> cases{{{Kind::Union, true}, "1 1 1 1 1 2 3 NULL NULL NULL"},
                                                                  {{Kind::Union, false}, "1 2 3 NULL"},
                                                                  {{Kind::Intersect, true}, "1 1 NULL"},
                                                                  {{Kind::Intersect, false}, "1 NULL"},
                                                                  {{Kind::Except, true}, "1 2 NULL"},
                                                                  {{Kind::Except, false}, "2"}};
        for (const auto& [operation, expected] : cases) {
            for (const std::size_t limit : {ampleMemory, noMemory}) {
                QCOMPARE(sorted(linesOf(run(makeNode(operation, inputs), limit))).join(' '), expected);
            }
        }
    }

    void replicateRepeatsRows() {
        const Plan input =
            table("t", {field("n", TypeId::BigInt), field("x")}, {{number(2), number(7)}, {number(0), number(8)}});
        QCOMPARE(
            linesOf(run(makeNode(TableFunction{TableFunction::Kind::Replicate, columnsOf(input->fields())}, {input}))),
            (QStringList{"2|7|7", "2|7|7"}));
    }

    void framesAgreeWithSqlite() {
        const Plan t = randomTable("t", 3, 150, 2, 32);
        const std::vector<WindowFrame::End> ends{{Edge::UnboundedPreceding}, {Edge::Preceding, {20}},
                                                 {Edge::Preceding, {1}},     {Edge::CurrentRow},
                                                 {Edge::Following, {2}},     {Edge::UnboundedFollowing}};
        for (std::size_t start = 0; start + 1 < ends.size(); ++start) {
            for (std::size_t end = std::max<std::size_t>(start, 1); end < ends.size(); ++end) {
                for (const bool countsRows : {true, false}) {
                    const SortOrder order{(start + end) % 2 == 0, (start + end) % 4 < 2};
                    const WindowFrame frame{countsRows, ends[start], ends[end]};
                    Window window{{0},
                                  {{2, order}},
                                  {{callOf(Sum, {column(t, 3)}), frame},
                                   {callOf(Count, {}), frame},
                                   {callOf(Min, {column(t, 1)}), frame}}};
                    if (countsRows) {
                        window.order.push_back({3});
                        window.calls.push_back({callOf(FirstValue, {column(t, 3)}), frame});
                        window.calls.push_back({callOf(LastValue, {column(t, 3)}), frame});
                    }
                    const std::string sql = fmt::format(
                        "SELECT *, SUM(id) OVER w, COUNT(*) OVER w, MIN(s) OVER w {} FROM t WINDOW w AS (PARTITION BY "
                        "k ORDER BY v {} NULLS {} {} BETWEEN {} AND {}) ORDER BY id",
                        countsRows ? ", FIRST_VALUE(id) OVER w, LAST_VALUE(id) OVER w" : "",
                        order.descending ? "DESC" : "ASC", order.nullsFirst ? "FIRST" : "LAST",
                        countsRows ? ", id ROWS" : "RANGE", sqlOf(frame.start), sqlOf(frame.end));
                    QVERIFY2(
                        linesOf(run(makeNode(window, {t}), end % 3 == 0 ? ampleMemory : noMemory)) == judged(sql, {t}),
                        sql.c_str());
                }
            }
        }
    }

    void ranksAndNeighboursAgreeWithSqlite() {
        const Plan t = randomTable("t", 4, 5000, 3, batchRows);
        const Window ranks{{0},
                           {{2}},
                           {{callOf(AggregateFunction::Rank, {})},
                            {callOf(DenseRank, {})},
                            {callOf(PercentRank, {})},
                            {callOf(CumeDist, {})},
                            {callOf(Sum, {column(t, 2)})}}};
        const Window neighbours{{},
                                {{2}, {3}},
                                {{callOf(RowNumber, {})},
                                 {callOf(Ntile, {integerLiteral(7)})},
                                 {callOf(Lag, {column(t, 1)})},
                                 {callOf(Lead, {column(t, 0), integerLiteral(3), integerLiteral(-1)})},
                                 {callOf(Sum, {column(t, 2)})}}};
        QCOMPARE(
            linesOf(run(makeNode(neighbours, {makeNode(ranks, {t})}))),
            judged("SELECT *, RANK() OVER a, DENSE_RANK() OVER a, PERCENT_RANK() OVER a, CUME_DIST() OVER a, SUM(v) "
                   "OVER a, "
                   "ROW_NUMBER() OVER b, NTILE(7) OVER b, LAG(s) OVER b, LEAD(k, 3, -1) OVER b, SUM(v) OVER b FROM t "
                   "WINDOW a AS (PARTITION BY k ORDER BY v), b AS (ORDER BY v, id) ORDER BY id",
                   {t}));
    }

    void windowsOverSortedRowsAgreeOnAnyNumberOfThreads() {
        const WindowFrame whole{false, {Edge::UnboundedPreceding}, {Edge::UnboundedFollowing}};
        for (const int keys : {2, 3000}) {
            const Plan t = randomTable("t", 6, 20'000, keys, batchRows);
            const Window window{
                {0}, {}, {{callOf(Sum, {column(t, 2)}), whole}, {callOf(Lead, {column(t, 3), integerLiteral(2)})}}};
            const Plan plan = makeNode(window, {makeNode(Sort{{{0}}}, {t})});
            const QStringList expected = judged(
                "SELECT *, SUM(v) OVER (PARTITION BY k), LEAD(id, 2) OVER (PARTITION BY k ORDER BY id) FROM t ORDER BY "
                "k, id",
                {t});
            QCOMPARE(linesOf(run(plan, ampleMemory, 1)), expected);
            QCOMPARE(linesOf(run(plan, ampleMemory, 3)), expected);
        }
    }

    void distinctValuesInSlidingFramesAgreeWithSqlite() {
        const Plan t = randomTable("t", 5, 300, 3, 64);
        AggregateCall count = callOf(Count, {column(t, 1)});
        AggregateCall sum = callOf(Sum, {column(t, 2)});
        count.distinct = sum.distinct = true;
        for (const auto& [from, to] : {std::pair(-3, 1), {2, 4}, {-9, -8}}) {
            const auto edge = [](int offset) {
                return WindowFrame::End{offset < 0 ? Edge::Preceding : Edge::Following, {std::abs(offset)}};
            };
            const WindowFrame frame{false, edge(from), edge(to)};
            const Window window{{0}, {{3}}, {{count, frame}, {sum, frame}}};
            const std::string inFrame =
                fmt::format("FROM t u WHERE u.k IS t.k AND u.id - t.id BETWEEN {} AND {}", from, to);
            QCOMPARE(
                linesOf(run(makeNode(window, {t}))),
                judged(fmt::format(
                           "SELECT *, (SELECT COUNT(DISTINCT s) {0}), (SELECT SUM(DISTINCT v) {0}) FROM t ORDER BY id",
                           inFrame),
                       {t}));
        }
    }

    void windowsInAProjectCountDistinctValuesAndDays() {
        const Plan days =
            valuesOf(DataType::of(TypeId::Date), {"2024-01-01", "2024-01-02", "2024-01-02", "2024-01-04"});
        const auto count = [&](bool distinct, WindowFrame frame) {
            return Expr::over({Count, distinct, 1, 0, {{}}, frame}, {column(days, 0), column(days, 0)},
                              DataType::of(TypeId::BigInt));
        };
        const WindowFrame dayAndAHalf{false, {Edge::Preceding, {Int128{36} * 3'600'000}}};
        const Plan plan = makeProject(days, {count(true, {}), count(false, dayAndAHalf), count(true, dayAndAHalf)});
        QCOMPARE(linesOf(run(plan)), (QStringList{"1|1|1", "2|3|2", "2|3|2", "3|1|1"}));
    }
};

QTEST_APPLESS_MAIN(GroupingTest)
#include "grouping_test.moc"
