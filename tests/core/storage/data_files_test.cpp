#include <QFile>
#include <QTemporaryDir>
#include <QTest>

#include "core/storage/column_builder.h"
#include "core/storage/row_source.h"
#include "core/types/strings.h"
#include "tests/support/rows.h"
#include "tests/support/scripts.h"

using namespace planstep;
using namespace planstep::test;
using namespace std::string_literals;

namespace {

std::string describe(const ColumnTable& table) {
    return columnsLine(table.fields()) + " / " + joined(rowLines(table), " / ");
}

const Fields declared = {{"id", DataType::of(TypeId::Int).notNull()}, {"name", DataType::of(TypeId::Varchar)}};

}  // namespace

class DataFilesTest : public QObject {
    Q_OBJECT

private slots:
    void readsAsTheCleanFile_data() {
        QTest::addColumn<QByteArray>("bytes");
        const auto form = [](const char* name, const std::string& bytes) {
            QTest::newRow(name) << QByteArray::fromStdString(bytes);
        };
        form("clean", "id,price,day,name\n1,1234.50,2024-01-31,Zoë\n2,,2024-02-01,Al\n");
        form("no final line break", "id,price,day,name\n1,1234.50,2024-01-31,Zoë\n2,,2024-02-01,Al");
        form("CRLF and a byte order mark",
             "\xEF\xBB\xBFid,price,day,name\r\n1,1234.50,2024-01-31,Zoë\r\n2,,2024-02-01,Al\r\n");
        form("CR", "id,price,day,name\r1,1234.50,2024-01-31,Zoë\r2,,2024-02-01,Al\r");
        form("tabs", "id\tprice\tday\tname\n1\t1234.50\t2024-01-31\tZoë\n2\tNULL\t2024-02-01\tAl\n");
        form("bars, trailing", "id|price|day|name|\n1|1234.50|2024-01-31|Zoë|\n2|\\N|2024-02-01|Al|\n");
        form("German", "id;price;day;name\n1;1.234,50;31.01.2024;Zo\xEB\n2;;01.02.2024;Al\n");
        form("American", "id,price,day,name\n1,\"1,234.50\",1/31/2024,Zoë\n2,N/A,2/1/2024,Al\n");
        form("month names", "id,price,day,name\n1,1234.50,31-Jan-2024,Zoë\n2,NA,\"February 1, 2024\",Al\n");
        form("captions", "Key,,Details,\nid,price,day,name\n1,１２３４.５０,2024-01-31,Zoë\n2,,2024-02-01,Al\n");
        form("sep= line", "sep=;\nid;price;day;name\n1;1234.50;2024-01-31;Zoë\n2;;2024-02-01;Al\n");
        form("title and empty rows",
             "Sales,,,\n\nid,price,day,name\n1,1234.50,2024-01-31,Zoë\n,,,\n2,,2024-02-01,Al\n\n");
        form("spaces and quotes",
             " id , price,\"day\", name\n 1 , \"1234.50\" ,2024-01-31, Zoë \n2, ,2024-02-01,\"Al\"\n");
        const QString text = u"\uFEFFid,price,day,name\n1,1234.50,2024-01-31,Zoë\n2,,2024-02-01,Al\n"_qs;
        QTest::newRow("UTF-16") << QByteArray(reinterpret_cast<const char*>(text.utf16()), text.size() * 2);
    }

    void readsAsTheCleanFile() {
        QFETCH(QByteArray, bytes);
        QCOMPARE(
            opened(bytes.toStdString()),
            "id BIGINT|price DECIMAL(6, 2)|day DATE|name STRING / 1|1234.50|2024-01-31|Zoë / 2|NULL|2024-02-01|Al"s);
    }

    void losesNothing() {
        QCOMPARE(opened("zip,id,phone\n007,12345678901234567890,+4915112345678\n"),
                 "zip STRING|id DECIMAL(20, 0)|phone STRING / 007|12345678901234567890|+4915112345678"s);
        QCOMPARE(opened("a,b\n\"x,\"\"y\"\"\r\nz\",NA\n5\" disk,Chad\n"),
                 "a STRING|b STRING / x,\"y\"\nz|NA / 5\" disk|Chad"s);
        QCOMPARE(opened("n,\xC3\xFB\xD7\xD6\n1,\xD5\xC5\xC8\xFD\n"), "n BIGINT|名字 STRING / 1|张三"s);
    }

    void readsAccountantsNegatives() { QCOMPARE(opened("n\n(5)\n7-\n−1\n"), "n BIGINT / -5 / -7 / -1"s); }

    void tellsEmptyTextFromNull() { QCOMPARE(opened("a,b\n1,\"\"\n2,\n"), "a BIGINT|b STRING / 1|(empty) / 2|NULL"s); }

    void pointsOutRowsThatDoNotBelong() {
        const std::string notices =
            joined(openDataFile(write("item,n\na,1\nb,#DIV/0!\nc,3\nTotal,4\n"), {}).front().notices);
        QVERIFY(notices.find("line 5 looks like a row of totals") != std::string::npos);
        QVERIFY(notices.find("column n stays text, because of the value '#DIV/0!'") != std::string::npos);
    }

    void namesEveryColumn() {
        QCOMPARE(opened("a,,a\n1,2,3\n"), "a BIGINT|column2 BIGINT|a_2 BIGINT / 1|2|3"s);
        QCOMPARE(opened("1,x\n2,y\n"), "column1 BIGINT|column2 STRING / 1|x / 2|y"s);
    }

    void keepsAmbiguousValuesAsTextAndNamesTheOption() {
        const FoundTable table = openDataFile(write("day;n\n01/02/2024;1.234\n"), {}).front();
        QCOMPARE(describe(*table.source->rows({})), "day STRING|n STRING / 01/02/2024|1.234"s);
        QVERIFY(table.notices.at(0).find("csv.date-order") != std::string::npos);
        QVERIFY(table.notices.at(1).find("csv.decimal-separator") != std::string::npos);
    }

    void refusesWithTheCause() {
        const auto says = [&](const std::string& bytes, const char* cause) {
            return errorOf([&] { opened(bytes); }).find(cause) != std::string::npos;
        };
        QVERIFY(says("a,b\n1,\"x\ny\"\n2\n", "line 4: the row has 1 field, but the table has 2 columns"));
        QVERIFY(says("a,b\n1,\"x\n2,y\n", "line 2: a quote is never closed"));
        QVERIFY(says("PK\x03\x04", "spreadsheet"));
        QVERIFY(says("PAR1\x15", "Parquet"));
        QVERIFY(says("", "is empty"));
    }

    void aLargeFileIsTypedByAllItsRowsAndKeepsTheirOrder() {
        constexpr int rows = 120'000;
        std::string text = "n,note\n";
        for (int n = 1; n < rows; ++n) {
            text += std::to_string(n) + ",\"two\r\nlines\"\r\n";
        }
        const LoadOptions options{.threads = 2};
        const RowSourcePtr source = openDataFile(write(text + "0.5,end\n"), options).front().source;
        const ColumnTablePtr table = source->rows(options);
        QVERIFY(table->chunks().size() > 1);
        QCOMPARE(table->rowCount(), rows);
        for (int row = 0; row < rows - 1; row += 997) {
            QVERIFY(table->rowAt(row) == std::vector({Value::ofInteger(row + 1), Value::ofString("two\nlines")}));
        }
        const TableStatistics statistics = source->statistics(options);
        QVERIFY(std::abs(*statistics.columns[0].distinct - rows) < rows / 50.0);
        QCOMPARE(statistics.columns[0].min.toDouble(), 0.5);
        QCOMPARE(statistics.columns[1].distinct, 2);
        QCOMPARE(statistics.columns[1].maxLength, 9);
    }

    void aDeclaredTableFollowsFlinksOptions() {
        QCOMPARE(readDeclared("ID,name\n1, x\n2,\n", {}), "1| x 2|(empty)"s);
        QCOMPARE(readDeclared("#c\n1;a\\;b\n2;-\n", {{"csv.field-delimiter", ";"},
                                                     {"csv.allow-comments", "true"},
                                                     {"csv.escape-character", "\\"},
                                                     {"csv.null-literal", "-"}}),
                 "1|a;b 2|NULL"s);
        QVERIFY(errorOf([&] {
                    readDeclared("1,a\n2.5,b\n", {});
                }).ends_with("line 2: '2.5' is not a value of column id's type, INT"));
        QVERIFY(errorOf([&] { readDeclared("3000000000,b\n", {}); }).ends_with("INT"));
        QVERIFY(errorOf([&] { readDeclared(",a\n", {}); }).ends_with("declared NOT NULL"));
        QVERIFY(errorOf([&] { readDeclared("1,a\n", {{"csv.null-litteral", ""}}); }).ends_with("'csv.null-literal'?"));
    }

    void noticesThatAFileChanged() {
        const RowSourcePtr source = openDataFile(write("a\n1\n"), {}).front().source;
        QVERIFY(!source->isStale());
        write("a\n1\n2\n");
        QVERIFY(source->isStale());
    }

    void looksUpSqliteRowsByBoundKeys() {
        const FoundTable dim = openDataFile(sourcePath("tests/cases/walkthrough/data/dim.db"), {}).front();
        QCOMPARE(columnsLine(dim.fields), "id BIGINT|name STRING|level BIGINT"s);
        const ColumnTable keys = ColumnTable::fromRows(
            {dim.fields[1]}, {{Value::ofString("x' OR '1' = '1")}, {Value()}, {Value::ofString("two")}});
        const KeyLookup::Matches matches = dim.source->openLookup({1}, {2, 0})->find(keys.chunks().front());
        QCOMPARE(sortedText(ColumnTable({dim.fields[2], dim.fields[0]}, {matches.rows})), "5|2"s);
        QCOMPARE(matches.keyRows, std::vector<RowIndex>{2});
    }

private:
    std::filesystem::path write(const std::string& bytes) {
        QFile file(folder_.filePath("data.csv"));
        if (!file.open(QIODevice::WriteOnly) || file.write(QByteArray::fromStdString(bytes)) != std::ssize(bytes)) {
            qFatal("cannot write the test file");
        }
        return file.filesystemFileName();
    }

    std::string opened(const std::string& bytes) {
        return describe(*openDataFile(write(bytes), {}).front().source->rows({}));
    }

    std::string readDeclared(const std::string& bytes, TableOptions options) {
        options.insert({{"connector", "filesystem"}, {"format", "csv"}, {"path", write(bytes).string()}});
        return sortedText(*openSource("t", declared, options)->rows({}));
    }

    QTemporaryDir folder_;
};

QTEST_GUILESS_MAIN(DataFilesTest)
#include "data_files_test.moc"
