#include <sqlite3.h>

#include <QFile>
#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

#include "core/sql/data_file.h"
#include "core/storage/text/text_pieces.h"
#include "core/types/job_token.h"
#include "core/types/text/strings.h"
#include "tests/support/rows.h"
#include "tests/support/scripts.h"

using namespace planstep;
using namespace planstep::test;
using namespace std::string_literals;

namespace {

std::string describe(const ColumnTable& table) {
    return columnsLine(table.fields()) + " / " + joined(rowLines(table), " / ");
}

/// With double quotes for single ones, which moc reads more easily than a raw string.
std::string json(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return text;
}

std::string utf16(const QString& text, QStringConverter::Encoding order) {
    return QByteArray(QStringEncoder(order).encode(text)).toStdString();
}

std::string repeated(const std::string& text, int times) {
    return QByteArray::fromStdString(text).repeated(times).toStdString();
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
        form("German", "id;price;day;name\n1;1.234,50;31.01.2024;Zoë\n2;;01.02.2024;Al\n");
        form("American", "id,price,day,name\n1,\"1,234.50\",1/31/2024,Zoë\n2,N/A,2/1/2024,Al\n");
        form("month names", "id,price,day,name\n1,1234.50,31-Jan-2024,Zoë\n2,NA,\"February 1, 2024\",Al\n");
        form("captions", "Key,,Details,\nid,price,day,name\n1,１２３４.５０,2024-01-31,Zoë\n2,,2024-02-01,Al\n");
        form("sep= line", "sep=;\nid;price;day;name\n1;1234.50;2024-01-31;Zoë\n2;;2024-02-01;Al\n");
        form("title and empty rows",
             "Sales,,,\n\nid,price,day,name\n1,1234.50,2024-01-31,Zoë\n,,,\n2,,2024-02-01,Al\n\n");
        form("spaces and quotes",
             " id , price,\"day\", name\n 1 , \"1234.50\" ,2024-01-31, Zoë \n2, ,2024-02-01,\"Al\"\n");
        form("export details",
             "Sales, 2024\nExported,2024-03-01,by me\nid,price,day,name\n1,1234.50,2024-01-31,Zoë\n2,,2024-02-01,Al\n");
        form("separators after rows only", "id,price,day,name\n1,1234.50,2024-01-31,Zoë,,,,\n2,,2024-02-01,Al,,,,\n");
        form("French", "id;price;day;name\n1;1\u202F234,50;31/01/2024;Zoë\n2;#N/A;01/02/2024;Al\n");
        form("short years", "id,price,day,name\n1,1'234.50,1/31/24,Zoë\n2,-,1-Feb-24,Al\n");
        form("Chinese dates", "id,price,day,name\n1,1234.50,2024年1月31日,Zoë\n2,None,2024/2/1,Al\n");
        const QString text = "id,price,day,name\n1,1234.50,2024-01-31,Zoë\n2,,2024-02-01,Al\n";
        form("UTF-16", "\xFF\xFE" + utf16(text, QStringConverter::Utf16LE));
        form("UTF-16, big-endian", "\xFE\xFF" + utf16(text, QStringConverter::Utf16BE));

        const std::string first = json("{'id': 1, 'price': 1234.50, 'day': '2024-01-31', 'name': 'Zoë'}");
        const std::string second = json("{'name': 'Al', 'day': '2024-02-01', 'id': 2}");
        form("JSON Lines", first + "\n" + second + "\n");
        form("JSON Lines from Windows", "\xEF\xBB\xBF" + first + "\r\n\r\n" + second);
        form("JSON array", "[" + first + "," + second + "]");
        form("JSON array with a last comma", "[\n" + first + ",\n" + second + ",\n]\n");
        form("JSON array in an object", json("{'n': [2], 'rows': [") + first + "," + second + json("], 'next': {}}"));
        form("JSON in UTF-16",
             "\xFF\xFE" + utf16(QString::fromStdString(first + "\n" + second), QStringConverter::Utf16LE));
        form("JSON with escapes, and objects over several lines",
             json("{\n'id': 1, 'price': 1234.50,\n'day': '31\\/01\\/2024', 'name': 'Zo\\u00eb'\n}\n"
                  "{\n'id': '2', 'price': NaN, 'day': '2024-02-01', 'name': 'Al'\n}"));
        form(
            "comments",
            "# station 4, north, roof, 2024\n# by me\nid,price,day,name\n1,1234.50,2024-01-31,Zoë\n2,,2024-02-01,Al\n");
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
    }

    void namesTheEncodingThatItFinds() {
        const auto check = [&](const std::string& bytes, const std::string& lastName, const std::string& encoding) {
            const FoundTable table = openDataFile(write(bytes), {}).front();
            const ColumnTablePtr rows = table.source->rows({});
            QCOMPARE(rows->valueAt(rows->rowCount() - 1, 1).string(), lastName);
            QVERIFY2(table.notices.at(0).find("was read as " + encoding) != std::string::npos,
                     table.notices[0].c_str());
        };
        const std::string german = "id;name\n1;5 \x80\n" + repeated("2;plain\n", 20'000) + "3;M\xFCller\n";
        check(german, "Müller", "WINDOWS-1252");
        check(json("{'id': 1, 'name': 'Sch\xE4"
                   "fer, K\xF6ln, M\xFCnchen'}"),
              "Schäfer, Köln, München", "ISO-8859-1");
        check(
            "\xB1\xE0\xBA\xC5,\xC3\xFB\xD7\xD6\xB3\xC7\xCA\xD0\n1,\xD5\xC5\xC8\xFD\xB1\xB1\xBE\xA9\n"
            "2,\xC0\xEE\xCB\xC4\xC9\xCF\xBA\xA3\n3,\xCD\xF5\xCE\xE5\xB9\xE3\xD6\xDD\n",
            "王五广州", "GB18030");
    }

    void aCharacterThatIsCutByTheSampleIsStillUtf8() {
        for (const char* name : {"a", "ab", "abc"}) {
            const FoundTable table = openDataFile(write(name + "\n"s + repeated("€", 60'000)), {}).front();
            QCOMPARE(table.options.at("csv.encoding"), "UTF-8"s);
        }
    }

    void keepsTheLetterThatAnEncodingHoldsBack() {
        QCOMPARE(readDeclared("1,Hanoi", {{"csv.encoding", "WINDOWS-1258"}}), "1|Hanoi"s);
    }

    void aDateWithDotsFollowsTheOrderThatIsGiven() {
        const FoundTable table = openDataFile(write("a\n01.02.2024\n"), {{"csv.date-order", "mdy"}}, {}).front();
        QCOMPARE(describe(*table.source->rows({})), "a DATE / 2024-01-02"s);
        QCOMPARE(joined(table.notices), ""s);
    }

    void aGuessCanBeTakenBack() {
        const std::filesystem::path file = write("n,a,b,c\n1,12-,NA, x\n2,3,4,NULL\n");
        QCOMPARE(openDataFile(file, {}).front().notices.size(), 4);
        const FoundTable table = openDataFile(file, {{"type.a", "STRING"}, {"csv.lenient", "false"}}, {}).front();
        QCOMPARE(describe(*table.source->rows({})), "n BIGINT|a STRING|b STRING|c STRING / 1|12-|NA| x / 2|3|4|NULL"s);
        QCOMPARE(joined(table.notices), ""s);
    }

    void infersTypes_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("notice");
        const auto row = [](const char* name, const std::string& bytes, const std::string& table,
                            const char* notice = "") {
            QTest::newRow(name) << QByteArray::fromStdString(bytes) << QString::fromStdString(table) << notice;
        };
        row("truth values", "a,b,c,d\nTRUE,yes,Y,WAHR\nfalse,No,n,FALSCH\n",
            "a BOOLEAN|b BOOLEAN|c BOOLEAN|d BOOLEAN / true|true|true|true / false|false|false|false",
            "in columns b, c, d, values such as 'yes' were read as TRUE or FALSE");
        row("letters that are no pair", "a,b\nT,F\nN,F\n", "a STRING|b STRING / T|F / N|F", "'csv.header'");
        row("a country", "n,a\n1,NO\n2,NO\n", "n BIGINT|a STRING / 1|NO / 2|NO");
        row("addresses", "n;a\n1;172.217.169.110\n", "n BIGINT|a STRING / 1|172.217.169.110");
        row("versions", "n,a\n1,1.100.200\n", "n BIGINT|a STRING / 1|1.100.200", "csv.decimal-separator");
        row("thousands", "n;a\n1;1.100.200\n", "n BIGINT|a BIGINT / 1|1100200", "between the thousands");
        row("a decimal comma like the rest", "a;b\n1,5;1,234\n", "a DECIMAL(2, 1)|b DECIMAL(4, 3) / 1.5|1.234",
            "in column b, values such as '1,234' were read with a decimal comma");
        row("codes with an E", "a\n1E5\n123\n", "a STRING / 1E5 / 123", "'1E5' may be a code");
        row("exponents", "a,b\n1E5,1e+05\n0.5,2\n", "a DOUBLE|b DOUBLE / 100000.0|100000.0 / 0.5|2.0");
        row("all digits of a double", "a\n1.000000000000000056e-01\n", "a DOUBLE / 0.1");
        row("more digits than a double", "a\n1.000000000000000001e-01\n", "a STRING / 1.000000000000000001e-01",
            "all its digits");
        row("too small for a double", "a\n1.5e-999\n", "a STRING / 1.5e-999", "stays text");
        row("zeros after a sign", "n,a\n1,+007\n", "n BIGINT|a STRING / 1|+007");
        row("a minus behind", "a\n12-\n", "a BIGINT / -12", "'12-' were read as negative");
        row("parentheses", "a\n(3)\n", "a BIGINT / -3", "'(3)' were read as negative");
        row("releases", "a\n1.1\n1.10\n", "a DECIMAL(3, 2) / 1.10 / 1.10", "a last 0 makes no difference");
        row("prices", "a\n1.25\n1.10\n3\n", "a DECIMAL(3, 2) / 1.25 / 1.10 / 3.00");
        row("a plus", "a\n+49\n", "a BIGINT / 49", "without the plus");
        row("a word for NULL", "n,a\n1,x\n2,N/A\n", "n BIGINT|a STRING / 1|x / 2|NULL", "'N/A' were read as NULL");
        row("a quoted word for NULL", "n,a\n1,\"NULL\"\n2,NA\n", "n BIGINT|a STRING / 1|NULL / 2|NA");
        row("quotes around everything", json("'n','a'\n'1',''\n'2','x'\n"), "n BIGINT|a STRING / 1|NULL / 2|x",
            "csv.null-literal");
        row("a dash among numbers", "a\n1\n-\n", "a BIGINT / 1 / NULL", "'-' were read as NULL");
        row("spaces", "n,a\n 1, x\n", "n BIGINT|a STRING / 1|x", "in column a, the spaces around values");
        row("dots in a date", "a\n01.02.2024\n", "a DATE / 2024-02-01", "with the day first");
        row("dots in a certain date", "a\n01.02.2024\n13.02.2024\n", "a DATE / 2024-02-01 / 2024-02-13");
        row("the order of another column", "a,b\n1/31/2024,1/2/2024\n", "a DATE|b DATE / 2024-01-31|2024-01-02",
            "in column b, values such as '1/2/2024' were read with the month first");
        row("nanoseconds of a time", "a\n10:00:00.123456789\n", "a TIME(6) / 10:00:00.123456", "past the microsecond");
        row("text without a header", "Ada,London\nBo,Oslo\n", "Ada STRING|London STRING / Bo|Oslo",
            "'csv.header' = 'false'");
        row("a header with a hash", "# of items,a\n1,x\n", "# of items BIGINT|a STRING / 1|x");
        row("ditto marks", "n\ta\n0\tx\n1\t\"\n2\t\"\n", "n BIGINT|a STRING / 0|x / 1|\n2\t",
            "a quote in line 3 joins several lines");
        row("a path beside escaped quotes", "n,a\n1,\"a \\\"b\\\", c\"\n2,C:\\temp\\new\n",
            "n BIGINT|a STRING / 1|a \"b\", c / 2|" + std::string(R"(C:\temp\new)"), "csv.escape-character");
        row("escaped quotes", "n,a\n1,\"a \\\"b\\\", c\"\n2,\\N\n", "n BIGINT|a STRING / 1|a \"b\", c / 2|NULL",
            "csv.escape-character");
        row("a backslash at the end", "n,a\n1,\"C:\\new\\\"\n", "n BIGINT|a STRING / 1|C:\\new\\");
        row("times", "a,b\n1/31/2024 1:05 PM,10:15:30.25\n",
            "a TIMESTAMP(0)|b TIME(3) / 2024-01-31 13:05:00|10:15:30.250");
        row("offsets", "a\n2024-01-31T00:30:00+01:00\n2024-01-31 10:00:00-0230\n",
            "a TIMESTAMP(0) / 2024-01-30 23:30:00 / 2024-01-31 12:30:00", "converted to UTC");
        row("nanoseconds", "a\n2024-01-31 10:00:00.123456789\n", "a TIMESTAMP(6) / 2024-01-31 10:00:00.123456",
            "past the microsecond");
        row("a year that may come first", "a\n24/01/15\n", "a STRING / 24/01/15", "csv.date-order");
        row("a whole number that no double holds", "a\n9007199254740993\n1e3\n", "a STRING / 9007199254740993 / 1e3",
            "all its digits");
        row("two decimal marks", "a;b\n1.5;x\n2,5;y\n", "a STRING|b STRING / 1.5|x / 2,5|y", "in one way");
        row("quotes that are text", "a\tb\n\"Help\" he said\t1\n", "a STRING|b BIGINT / \"Help\" he said|1");
        row("JSON digits", json("{'id': 12345678901234567890, 'zip': '007', 'x': 1e2, 'y': -Infinity}"),
            "id DECIMAL(20, 0)|zip STRING|x DOUBLE|y DOUBLE / 12345678901234567890|007|100.0|-Infinity");
        row("JSON strings are not numbers", json("{'a': '12', 'b': 'NULL', 'c': '', 'd': null}"),
            "a STRING|b STRING|c STRING|d STRING / 12|NULL|(empty)|NULL", "values in quotes");
        row("JSON nesting", json("{'a': { 'b c' : [1, 'x y', {} ] }}\n{'a': 1, '': true}"),
            json("a STRING|unnamed BOOLEAN / {'b c':[1,'x y',{}]}|NULL / 1|true"));
        // NOLINTNEXTLINE(modernize-raw-string-literal): moc cannot read a raw string with quotes
        row("JSON surrogates", json("{'a': '\\ud83d\\ude00 \\ud83d\\u0041\\\\'}"), "a STRING / 😀 \uFFFDA\\");
    }

    void infersTypes() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, table);
        QFETCH(QString, notice);
        const FoundTable found = openDataFile(write(bytes.toStdString()), {}).front();
        QCOMPARE(QString::fromStdString(describe(*found.source->rows({}))), table);
        const QString notices = QString::fromStdString(joined(found.notices));
        QVERIFY2(notice.isEmpty() ? notices.isEmpty() : notices.contains(notice), qPrintable(notices));
    }

    /// After some rows, the common forms take a shorter way.
    void aLateValueStillDecidesTheType() {
        const auto typeWith = [&](const char* usual, const char* last) {
            const std::string text = "a|b\n" + repeated(usual + "|x\n"s, 100) + last + "|x\n";
            return sqlName(openDataFile(write(text), {}).front().fields.front().type);
        };
        QCOMPARE(typeWith("1", "007"), "STRING"s);
        QCOMPARE(typeWith("1", "-12,25"), "DECIMAL(4, 2)"s);
        QCOMPARE(typeWith("1.5", "123.125"), "DECIMAL(6, 3)"s);
        QCOMPARE(typeWith("1", "9223372036854775808"), "DECIMAL(19, 0)"s);
        QCOMPARE(typeWith("2024-01-31", "2024-02-30"), "STRING"s);
        QCOMPARE(typeWith("2024-01-31", "2024-02-29 10:00"), "TIMESTAMP(0)"s);
        QCOMPARE(typeWith("2024-01-31 00:00:00", "2024-01-31 00:00:01"), "TIMESTAMP(0)"s);
        QCOMPARE(typeWith("2024-01-31 09:30:00", "2024-01-31 09:30:00.5"), "TIMESTAMP(3)"s);
        QCOMPARE(typeWith("2024-01-31 09:30:00", "2024-01-31 09:60:00"), "STRING"s);
        QCOMPARE(typeWith("2024-01-31 09:30:00", "2024-01-3x 09:30:00"), "STRING"s);
    }

    void readsAccountantsNegatives() { QCOMPARE(opened("n\n(5)\n7-\n−1\n"), "n BIGINT / -5 / -7 / -1"s); }

    void readsNumbersBesideAnAmbiguousColumn() {
        QCOMPARE(opened("a;n\n1.234;(5)\n2.345;7-\n3.456;1 000\n"),
                 "a STRING|n BIGINT / 1.234|-5 / 2.345|-7 / 3.456|1000"s);
    }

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

    void refusesWithTheCause_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const std::string& bytes, const char* cause) {
            QTest::newRow(name) << QByteArray::fromStdString(bytes) << cause;
        };
        row("ragged", "a,b\n1,\"x\ny\"\n2\n", "line 4: the row has 1 field, but the table has 2 columns");
        row("open quote", "a,b\n1,\"x\n2,y\n", "line 2: a quote is never closed");
        row("stray quote", "a,b\n1,\"x\n2,5\" disk\n", "line 2: a quote is never closed");
        row("damaged UTF-8", "a\nZoë\nJosé\nRen\xE9\n", "line 4: the text is not UTF-8");
        row("xlsx", "PK\x03\x04", "spreadsheet");
        row("Parquet", "PAR1\x15", "Parquet");
        row("program", "\177ELF\2\1\1\0\0"s, "not a text file");
        row("UTF-16 without a mark", utf16("a,b\n1,2\n", QStringConverter::Utf16LE), "'csv.encoding' = 'UTF-16LE'");
        row("too little to tell the encoding", "n,\xC3\xFB\xD7\xD6\n1,\xD5\xC5\xC8\xFD\n",
            "name it with the option 'csv.encoding'");
        row("a comment among the rows", "a,b\n1,2\n# later\n3,4\n", "'csv.allow-comments' = 'true'");
        row("empty", "", "is empty");
        row("wide", repeated("a,", 5'000) + "a\n", "limit of 5000 columns");
        row("JSON cut off", json("[{'a': 1},\n{'a': 2},\n"),
            "line 2: expected a row, which is a JSON object in { }, but nothing follows");
        row("JSON line left open", json("{'a': 1\n{'a': 2}"), "(the row begins at line 1)");
        row("JSON after the array", json("[{'a': 1}]\n[{'a': 2}]"), "line 2: expected the end of the file");
        row("JSON item is no object", json("[{'a': 1}, 2]"), "but found '2]'");
        row("JSON key twice", json("{'a': 1}\n{'a': 1, 'a': 2}"), "line 2: an object has the key 'a' twice");
        row("JSON bad escape", json("{'a': 'C:\\Users'}"), "starts no escape");
        row("JSON deep", json("{'a':") + repeated("[", 100'000), "limit of 500 levels");
        row("JSON wide", "{" + repeated(json("'a':1,"), 5'001) + "}", "limit of 5000 columns");
    }

    void refusesWithTheCause() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        const QString error = QString::fromStdString(errorOf([&] { opened(bytes.toStdString()); }));
        QVERIFY2(error.contains(cause), qPrintable(error));
    }

    void aPreviewTakesOverridesAndItsOptionsReadTheSameInDdl() {
        const std::filesystem::path file = write("Days\nday;n;zip\n01/02/2024;1.234;10115\n03/04/2024;5;80331\n");
        const TablePreview detected = previewDataFile(file, {}, 1, {}).front();
        QCOMPARE(describe(*detected.firstRows), "day STRING|n STRING|zip BIGINT / 01/02/2024|1.234|10115"s);
        QCOMPARE(joined(detected.unsettledOptions), "csv.date-order, csv.decimal-separator"s);
        QCOMPARE(detected.table.options.at("csv.skip-lines"), "1"s);
        QCOMPARE(detected.table.source->knownRowCount(), 2);

        const FoundTable table = openDataFile(file,
                                              {{"csv.date-order", "dmy"},
                                               {"csv.decimal-separator", ","},
                                               {"type.zip", "string"},
                                               {"table-name", "days"}},
                                              {})
                                     .front();
        const std::string expected = "day DATE|n BIGINT|zip STRING / 2024-02-01|1234|10115 / 2024-04-03|5|80331";
        QCOMPARE(table.name, "days"s);
        QCOMPARE(describe(*table.source->rows({})), expected);
        QCOMPARE(describe(*openSource("t", table.fields, table.options)->rows({})), expected);

        const TablePreview failed = previewDataFile(file, {{"type.day", "DATE"}}, 1, {}).front();
        QVERIFY(
            failed.failure.find("line 3: '01/02/2024' is not a value of column day's type, DATE; 'csv.date-order'") !=
            std::string::npos);
        QCOMPARE(failed.table.options.at("csv.field-delimiter"), ";"s);
    }

    void aLargeJsonFileIsCutBetweenItsRows_data() {
        QTest::addColumn<bool>("isArray");
        QTest::newRow("lines") << false;
        QTest::newRow("array") << true;
    }

    void aLargeJsonFileIsCutBetweenItsRows() {
        QFETCH(bool, isArray);
        constexpr int rows = 5'000;
        const std::string padding = repeated("x", 900);
        std::string text = isArray ? "[" : "";
        for (int n = 0; n < rows; ++n) {
            text += json("{'n': " + std::to_string(n) + ", 'text': '},\\'{" + padding + "\\\\', 'list': [{},\n{}]}") +
                    (isArray ? "," : "\n");
        }
        const LoadOptions options{.threads = 2};
        const ColumnTablePtr table = openDataFile(write(text + json("{'late': 1}") + (isArray ? "]" : "")), options)
                                         .front()
                                         .source->rows(options);
        QVERIFY(table->chunks().size() > 2);
        QCOMPARE(columnsLine(table->fields()), "n BIGINT|text STRING|list STRING|late BIGINT"s);
        QCOMPARE(table->rowCount(), rows + 1);
        for (int row = 0; row < rows; ++row) {
            QCOMPARE(table->valueAt(row, 0).integer(), row);
        }
        QCOMPARE(table->valueAt(rows - 1, 1).string(), "},\"{" + padding + "\\");
        QVERIFY(errorOf([&] {
                    openDataFile(write(text + "{oops}"), options);
                }).find(isArray ? "line 5001:" : "line 10001:") != std::string::npos);
    }

    void readingShowsProgressAndCanBeStopped() {
        const std::filesystem::path file = write(repeated(repeated("x", 99) + "\n", 50'000));
        const CuttingRules rules{.wholeRecords = [](std::string_view text, bool) { return wholeLines(text); }};
        JobControl stop;
        std::vector<Progress> seen;
        const auto watch = [&](const Piece& piece) {
            seen.push_back(stop.progress().value());
            if (piece.number == 1) {
                stop.stop();
            }
            return true;
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 forEachPiece(file, rules, Progress::Stage::Loading, {.stop = stop.token()}, watch));
        QCOMPARE(seen.size(), 2);
        QVERIFY(seen[0].subject == "data.csv" && seen[0].done < seen[1].done && seen[1].total == 5'000'000);
        QVERIFY(!stop.progress());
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

    void aDeclaredJsonTableFollowsFlinksOptions() {
        const auto read = [&](const std::string& text, TableOptions options = {}) {
            options["format"] = "json";
            return readDeclared(json(text), options);
        };
        QCOMPARE(read("{'id': '1', 'name': [1, 2], 'other': 0}\n{'id': 2, 'NAME': 'x'}"), "1|[1,2] 2|NULL"s);
        QCOMPARE(read("{'id': 1}\nstarting up\n{'id': 2,\n{'id': 3}", {{"json.ignore-parse-errors", "true"}}),
                 "1|NULL 3|NULL"s);
        QCOMPARE(read("{'a': [{}], 'b': [{'id': 4}]}", {{"json.rows-key", "b"}}), "4|NULL"s);
        QVERIFY(errorOf([&] { read("{'id': 1}", {{"json.fail-on-missing-field", "true"}}); }).find("no key 'name'") !=
                std::string::npos);
        QVERIFY(errorOf([&] {
                    read("{'id': 1}\n{'id': 1.5}");
                }).ends_with("line 2: '1.5' is not a value of column id's type, INT"));
    }

    void neverReadsNewColumnsByOldTypes() {
        const RowSourcePtr grown = openDataFile(write("a,b\n1,2\n"), {}).front().source;
        write("a,b\n1,2\n3,4\n");
        QCOMPARE(grown->rows({})->rowCount(), 2);
        const RowSourcePtr swapped = openDataFile(write("a,b\n1,2\n"), {}).front().source;
        write("b,a\n20,10\n");
        QVERIFY(errorOf([&] { swapped->rows({}); }).find("have changed on disk") != std::string::npos);
    }

    void aSqliteFileIsNeverMisread() {
        const std::filesystem::path file = QDir(folder_.path()).filesystemPath() / "mixed.db";
        sqlite3* database = nullptr;
        sqlite3_open(file.c_str(), &database);
        sqlite3_exec(database, "CREATE TABLE t (a, b INTEGER); INSERT INTO t VALUES (9007199254740993, 1), (0.5, '')",
                     nullptr, nullptr, nullptr);
        sqlite3_close(database);
        const FoundTable table = openDataFile(file, {}).front();
        QCOMPARE(describe(*table.source->rows({})), "a STRING|b STRING / 9007199254740993|1 / 0.5|(empty)"s);
        QCOMPARE(table.notices.size(), 2);

        std::filesystem::resize_file(file, std::filesystem::file_size(file) - 100);
        QVERIFY(errorOf([&] { openDataFile(file, {}); }).ends_with("it ends in the middle of a page"));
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
