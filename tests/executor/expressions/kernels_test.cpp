#include <QTest>
#include <random>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/plan_builders.h"
#include "core/storage/columns/column_builder.h"
#include "core/types/error.h"
#include "core/types/numbers/decimal_arithmetic.h"
#include "core/types/value_text.h"
#include "executor/execute.h"
#include "executor/expressions/compiled_expr.h"
#include "executor/expressions/functions/text_search.h"

using namespace planstep;

namespace {

using Texts = std::vector<std::string>;

const DataType& intType() {
    static const DataType type = DataType::of(TypeId::Int);
    return type;
}

/// Text that is no value of the type, such as `NULL`, gives NULL.
Column columnOf(const DataType& type, const Texts& texts) {
    ColumnBuilder builder(type);
    for (const std::string& text : texts) {
        builder.appendValue(text == "NULL" ? Value() : parseValue(text, type).value_or(Value()));
    }
    return builder.finish();
}

Batch batchOf(std::vector<Column> columns) {
    const std::size_t rows = columns.front().size();
    return {.chunk = {std::move(columns), rows}};
}

QString shown(const Column& column) {
    QStringList texts;
    for (std::size_t row = 0; row < column.size(); ++row) {
        texts << QString::fromStdString(formatValue(column.valueAt(row), column.type()));
    }
    return texts.join(' ');
}

QString evaluated(const Expr& expr, const Batch& batch) { return shown(CompiledExpr(expr, {}).evaluate(batch)); }

Expr intColumn(int index) { return Expr::column(index, intType()); }
Expr isPositive(const Expr& expr) { return makeCall(Op::Greater, {expr, integerLiteral(0)}); }
Expr tenOver(const Expr& expr) { return makeCall(Op::Divide, {integerLiteral(10), expr}); }

/// SEARCH spelled out as comparisons with literals of `type`.
Expr asComparisons(const Expr& operand, const RangeSet& values, const DataType& type) {
    Exprs alternatives;
    for (const auto& [low, high] : values.ranges()) {
        Exprs tests;
        if (!low.isInfinite()) {
            tests.push_back(
                makeCall(low.included ? Op::GreaterOrEqual : Op::Greater, {operand, Expr::literal(low.value, type)}));
        }
        if (!high.isInfinite()) {
            tests.push_back(
                makeCall(high.included ? Op::LessOrEqual : Op::Less, {operand, Expr::literal(high.value, type)}));
        }
        alternatives.push_back(allOf(tests));
    }
    return anyOf(alternatives);
}

std::mt19937 repeatableRandom() {
    return std::mt19937(1);  // NOLINT(bugprone-random-generator-seed): a failure must come again
}

Texts randomNumerals(std::mt19937& random, int count, int mostDigits) {
    Texts numerals;
    for (int i = 0; i < count; ++i) {
        std::string digits(1 + (random() % mostDigits), '0');
        std::ranges::generate(digits, [&] { return static_cast<char>('0' + (random() % 10)); });
        numerals.push_back((random() % 2 == 0 ? "-" : "") + digits + (random() % 2 == 0 ? ".5" : ""));
    }
    return numerals;
}

}  // namespace

class KernelsTest : public QObject {
    Q_OBJECT

private slots:
    void selectsPositionsInTheChunk() {
        Batch batch = batchOf({columnOf(intType(), {"1", "2", "NULL", "0", "5", "6"})});
        batch.selection = Selection{1, 2, 3, 5};
        const Expr positive = isPositive(intColumn(0));
        QCOMPARE(CompiledExpr(positive, {}).select(batch), (Selection{1, 5}));
        QCOMPARE(CompiledExpr(anyOf({positive, makeCall(Op::IsNull, {intColumn(0)})}), {}).select(batch),
                 (Selection{1, 2, 5}));
        QCOMPARE(CompiledExpr(booleanLiteral(true), {}).select(batch), *batch.selection);
        QCOMPARE(evaluated(positive, batch), "true NULL false true");
    }

    void noRowNeedsAFailingConstant() {
        const CompiledExpr failing(isPositive(tenOver(integerLiteral(0))), {});
        QCOMPARE(failing.evaluate({}).size(), 0U);
        QVERIFY(failing.select({}).empty());
        QVERIFY_THROWS_EXCEPTION(ValueError, failing.select({.chunk = {.rows = 1}}));
    }

    void branchesGetOnlyTheirRows() {
        const Batch batch = batchOf({columnOf(intType(), {"5", "0", "NULL", "-2"})});
        const Expr x = intColumn(0);
        const Expr isZero = makeCall(Op::Equals, {x, integerLiteral(0)});
        QCOMPARE(evaluated(makeCall(Op::Case, {isZero, integerLiteral(7, TypeId::BigInt), tenOver(x)}), batch),
                 "2 7 NULL -5");
        const Expr failsUnlessNull = tenOver(makeCall(Op::Times, {x, integerLiteral(0)}));
        QCOMPARE(evaluated(makeCall(Op::Coalesce, {x, failsUnlessNull, integerLiteral(9)}), batch), "5 0 9 -2");
        QCOMPARE(evaluated(anyOf({isPositive(tenOver(x)), isZero}), batch), "true true NULL false");
        QCOMPARE(CompiledExpr(allOf({isPositive(tenOver(x)), isPositive(x)}), {}).select(batch), Selection{0});
    }

    void twoFailingOperandsMayGuardEachOther() {
        const Expr both = allOf({isPositive(tenOver(intColumn(0))), isPositive(tenOver(intColumn(1)))});
        const Column a = columnOf(intType(), {"0", "-1", "1", "0"});
        QCOMPARE(evaluated(both, batchOf({a, columnOf(intType(), {"-1", "0", "1", "-1"})})), "false false true false");
        QVERIFY_THROWS_EXCEPTION(ValueError, evaluated(both, batchOf({a, columnOf(intType(), {"-1", "0", "1", "1"})})));
    }

    void searchAgreesWithItsComparisons() {
        std::mt19937 random = repeatableRandom();
        const DataType text = DataType::of(TypeId::Varchar);
        const DataType real = DataType::of(TypeId::Double);
        const DataType tenths = DataType::decimal(5, 1);
        const std::vector<std::pair<DataType, DataType>> operandAndBounds{{DataType::of(TypeId::TinyInt), tenths},
                                                                          {DataType::of(TypeId::BigInt), intType()},
                                                                          {intType(), real},
                                                                          {DataType::decimal(30, 2), tenths},
                                                                          {real, tenths},
                                                                          {text, text}};
        for (int round = 0; round < 240; ++round) {
            const auto& [type, boundType] = operandAndBounds[round % operandAndBounds.size()];
            const Texts numerals = randomNumerals(random, 2 + (2 * static_cast<int>(random() % 16)), 3);
            std::vector<Value> ends;
            for (const std::string& numeral : numerals) {
                ends.push_back(*parseValue(numeral, boundType));
            }
            std::ranges::sort(ends);
            const bool points = random() % 2 == 0;
            std::vector<Range> ranges{RangeSet::point(ends[0]).ranges()};
            for (std::size_t i = 0; i < ends.size(); i += 2) {
                ranges.push_back(
                    {{ends[i], points || random() % 2 == 0}, {ends[points ? i : i + 1], points || random() % 2 == 0}});
            }
            const RangeSet values = random() % 2 == 0 ? RangeSet(ranges) : RangeSet(ranges).complement();

            Texts probes = randomNumerals(random, 20, 3);
            probes.insert(probes.end(), numerals.begin(), numerals.end());
            probes.emplace_back("NULL");
            const Batch batch = batchOf({columnOf(type, probes)});
            const Expr operand = Expr::column(0, type);
            QCOMPARE(evaluated(Expr::search(operand, {values}), batch),
                     evaluated(asComparisons(operand, values, boundType), batch));
        }
    }

    void searchTreatsNaNAndNullAsComparisonsWould() {
        const DataType real = DataType::of(TypeId::Double);
        const Batch batch = batchOf({columnOf(real, {"NaN", "-0.0", "Infinity", "NULL"})});
        const auto search = [&](const RangeSet& values, NullAs nullAs) {
            return evaluated(Expr::search(Expr::column(0, real), {values, nullAs}), batch);
        };
        const RangeSet zero = RangeSet::point(Value::ofInteger(0));
        QCOMPARE(search(zero, NullAs::True), "false true false true");
        QCOMPARE(search(zero.complement(), NullAs::False), "true false true false");
        QCOMPARE(search(RangeSet({Range{{Value::ofInteger(0), false}, {}}}), NullAs::Unknown), "false false true NULL");
    }

    void equalitiesOfOneTextAreSearchedTogether() {
        const DataType text = DataType::of(TypeId::Varchar);
        const Batch batch = batchOf({columnOf(text, {"a", "b", "c", "NULL"}), columnOf(text, {"c", "c", "c", "c"})});
        const auto compare = [&](Op op, int column, const char* sought) {
            return makeCall(op, {Expr::column(column, text), Expr::literal(Value::ofString(sought), text)});
        };
        const auto eitherAOr = [&](const Expr& other) {
            return evaluated(makeCall(Op::Or, {compare(Op::Equals, 0, "a"), other}), batch);
        };
        const auto truths = [](const Texts& values) { return shown(columnOf(DataType::of(TypeId::Boolean), values)); };
        QCOMPARE(eitherAOr(compare(Op::Equals, 0, "c")), truths({"true", "false", "true", "NULL"}));
        QCOMPARE(eitherAOr(compare(Op::NotEquals, 0, "a")), truths({"true", "true", "true", "NULL"}));
        QCOMPARE(eitherAOr(compare(Op::Equals, 1, "c")), truths({"true", "true", "true", "true"}));
    }

    void textSearchesAgreeWithTheStandardLibrary() {
        std::mt19937 random = repeatableRandom();
        const auto randomText = [&](std::size_t length) {
            std::string text(length, 'a');
            std::ranges::generate(text, [&] { return random() % 8 == 0 ? '\xE9' : 'a'; });
            return text;
        };
        for (std::size_t round = 0; round < 20'000; ++round) {
            const std::string sought = randomText(round % 20);
            const std::string text = randomText(round % 3 == 0 ? sought.size() : random() % 50);
            QCOMPARE(kernels::findText(text, sought), text.find(sought));
            std::uint8_t mark = 0;
            kernels::markEqual(std::array{std::string_view(text)}, sought, &mark);
            QCOMPARE(mark == 1, text == sought);
        }
    }

    void machineWordsAgreeWithExactArithmetic() {
        std::mt19937 random = repeatableRandom();
        const auto randomType = [&] {
            const int scale = static_cast<int>(random() % 12);
            return DataType::decimal(scale + 1 + static_cast<int>(random() % 26), scale);
        };
        const std::array operations{std::pair{Op::Plus, &add}, std::pair{Op::Minus, &subtract},
                                    std::pair{Op::Times, &multiply}};
        for (int round = 0; round < 600; ++round) {
            const auto& [op, exact] = operations[round % operations.size()];
            const int digits = 1 + static_cast<int>(random() % 15);
            const Column a = columnOf(randomType(), randomNumerals(random, 4, digits));
            const Column b = columnOf(randomType(), randomNumerals(random, 4, digits));
            const Expr expr = makeCall(op, {Expr::column(0, a.type()), Expr::column(1, b.type())});
            ColumnBuilder expected(expr.type());
            for (std::size_t row = 0; row < a.size(); ++row) {
                expected.appendValue(a.isNull(row) || b.isNull(row)
                                         ? Value()
                                         : Value::ofDecimal(*exact(a.valueAt(row).decimal(), b.valueAt(row).decimal(),
                                                                   expr.type().scale)));
            }
            QCOMPARE(evaluated(expr, batchOf({a, b})), shown(expected.finish()));
        }
    }

    void runsASubqueryOnceForEachOuterValue() {
        int runs = 0;
        const EvaluationContext context{.runSubquery = [&](const Plan& plan) {
            ++runs;
            return execute(plan, {}).rows;
        }};
        const auto selecting = [&](const Expr& value) {
            const Plan oneRow = makeNode(Values{{{"one", intType()}}, {{Value::ofInteger(1)}}}, {});
            const Subquery subquery{.plan = makeProject(oneRow, {value}), .variable = 0};
            return CompiledExpr(Expr::subquery(subquery, {}, intType()), context);
        };
        const Batch batch = batchOf({columnOf(intType(), {"5", "2", "NULL", "5"})});

        const CompiledExpr uncorrelated = selecting(integerLiteral(7));
        QCOMPARE(runs, 0);
        QCOMPARE(shown(uncorrelated.evaluate(batch)), "7 7 7 7");
        QCOMPARE(shown(uncorrelated.evaluate(batch)), "7 7 7 7");
        QCOMPARE(std::exchange(runs, 0), 1);

        QCOMPARE(shown(selecting(tenOver(Expr::outerColumn({0, 0, "x"}, intType()))).evaluate(batch)), "2 5 NULL 2");
        QCOMPARE(runs, 3);
    }
};

QTEST_GUILESS_MAIN(KernelsTest)
#include "kernels_test.moc"
