#include <QTemporaryDir>
#include <QTest>
#include <fstream>

#include "app/services/lessons/exercise.h"
#include "app/services/lessons/open_lesson.h"
#include "app/services/lessons/shelf.h"
#include "core/types/text/strings.h"
#include "core/types/value_text.h"
#include "tests/support/scripts.h"

using namespace planstep;
using namespace planstep::lessons;

namespace {

const std::filesystem::path shelf = test::sourcePath("resources/lessons");
const std::filesystem::path samples = test::sourcePath("sample_data");

/// The lessons hold no answers, but each page goes on as if the last had these. A translation has the same.
const std::map<std::string, QStringList> answersThatTheTextAssumes{
    {"01-reading-a-plan", {"About right", "FlinkFilterIntoJoinRule"}},
    {"02-equality-transfer",
     {"FlinkJoinConditionPushRule", "It does not fire", "2, 22, 22, NULL, NULL, NULL + 3, 333, 33, NULL, NULL, NULL",
      "The rows are the same"}},
    {"03-filter-push-down", {"51, damaged + 51, NULL", "Some rows are lost", "It does not fire", "It does not fire"}},
    {"04-subqueries", {"Some rows are added", "Some rows are lost", "Nested-loop join"}},
    {"05-broadcast-or-shuffle",
     {"Broadcast hash join", "Shuffled hash join", "Broadcast hash join", "Shuffled hash join"}},
    {"06-four-more-joins",
     {"Sort-merge join", "Nested-loop join", "Nested-loop join", "Single-row join", "Lookup join"}},
    {"07-estimates-and-join-order",
     {"About right", "Too low: under half the real number", "Too low: under half the real number",
      "The rows are the same"}},
    {"08-find-the-bug", {"FaultyCountDecorrelationRule", "The rows are the same", "FaultyNotInAntiJoinRule"}},
    {"09-your-first-rule", {"The plan of query 1 has Sort where it should have HashAggregate."}},
    {"10-repair-a-rule", {"In query 2, step 1 changes the rows. Verify shows on which tables."}},
    {"11-updates-and-sinks", {}},
    {"13-follow-a-retraction", {}},
    {"12-time", {"It does not fire", "It does not fire"}},
};

const QString overTwoTables =
    "# Test\n"
    "```sql data\n"
    "CREATE TABLE a (x INT, y INT); INSERT INTO a VALUES (1, 1), (2, 3);\n"
    "CREATE TABLE b (x INT); INSERT INTO b VALUES (1) -- no semicolon\n"
    "```\n"
    "```sql\n"
    "SELECT * FROM a JOIN b ON a.x = b.x WHERE a.y > 0\n"
    "```\n";

/// The right choices, or else why the question does not apply.
QString answerText(const OpenLesson& open, const Prediction& prediction) {
    if (prediction.kind == Prediction::Kind::Exercise) {
        return QString::fromStdString(
            checkExercise(open, prediction, open.lesson.ruleOf(prediction.query)).findings.front().toString());
    }
    std::optional<PlannedQuery> previous;
    if (prediction.isAgainstPrevious) {
        previous = planLessonQuery(open, prediction.query - 1);
    }
    const Answer answer = answerTo(prediction, planLessonQuery(open, prediction.query), previous);
    const std::vector<Message> choices = choicesOf(prediction);
    return QString::fromStdString(answer.right
                                      ? joined(*answer.right, " + ", [&](int i) { return choices.at(i).toString(); })
                                      : answer.findings.front().toString());
}

QString placed(const Error& error) {
    return QString("%1: %2").arg(locate(error.span().source->text, error.span().begin).line).arg(error.what());
}

}  // namespace

class LessonsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    std::filesystem::path write(const QString& name, const QString& text) {
        const std::filesystem::path file = folder_.filePath(name).toStdString();
        std::filesystem::create_directories(file.parent_path());
        std::ofstream(file) << text.toStdString();
        return file;
    }
    OpenLesson open(const QString& text) { return openLesson(write("lesson.md", text), samples); }

    QString firstMistake(const QString& text) {
        try {
            const std::vector<Error> mistakes = mistakesIn(open(text));
            return mistakes.empty() ? "none" : placed(mistakes.front());
        } catch (const Error& error) {
            return placed(error);
        }
    }

private Q_SLOTS:
    void shippedLesson_data();
    void shippedLesson();
    void onlyARightRuleSolvesAnExercise();
    void translationLeadsToTheSamePlaces();
    void shelfPrefersTheLanguage();
    void mistake_data();
    void mistake();
    void prediction_data();
    void prediction();
    void linksAreFoundByRuleAndStage();
    void declarationsRunFromAnyFolder();
};

void LessonsTest::shippedLesson_data() {
    QTest::addColumn<QString>("file");
    for (const auto& entry : std::filesystem::directory_iterator(shelf)) {
        QTest::newRow(entry.path().filename().c_str()) << QString::fromStdString(entry.path().string());
    }
}

void LessonsTest::shippedLesson() {
    QFETCH(const QString, file);
    const OpenLesson lesson = openLesson(file.toStdString(), samples);
    QStringList mistakes;
    std::ranges::transform(mistakesIn(lesson), std::back_inserter(mistakes), placed);
    QVERIFY2(mistakes.isEmpty(), qPrintable(mistakes.join(u'\n')));

    QVERIFY(!lesson.lesson.links.empty());
    for (const Link& link : lesson.lesson.links) {
        QVERIFY2(link.target.concernsQuery() || std::filesystem::exists(link.target.address),
                 link.target.address.c_str());
    }
    QStringList answers;
    for (const Prediction& prediction : lesson.lesson.predictions) {
        answers += answerText(lesson, prediction);
    }
    QCOMPARE(answers, answersThatTheTextAssumes.at(QFileInfo(file).baseName().toStdString()));
}

void LessonsTest::onlyARightRuleSolvesAnExercise() {
    const auto solves = [](const char* lesson, const QString& old, const QString& fresh) {
        const OpenLesson open = openLesson(shelf / lesson, samples);
        const std::string text = QString::fromStdString(open.lesson.ruleOf(0)->text).replace(old, fresh).toStdString();
        return !checkExercise(open, open.lesson.predictions.front(),
                              std::make_shared<const Source>(Source{"a.lua", text}))
                    .fallsShort;
    };
    const QString unwritten = "decline(\"not written yet\")";
    QVERIFY(solves("09-your-first-rule.md", unwritten,
                   "kind == 'Aggregate' and #input.keys == 0 and input or decline('')"));
    QVERIFY(!solves("09-your-first-rule.md", unwritten, "input"));
    QVERIFY(!solves("09-your-first-rule.md", unwritten, "("));
    QVERIFY(solves("10-repair-a-rule.md", "#rightKeys == 0", "not join.right:isUnique(rightKeys)"));
    QVERIFY(!solves("10-repair-a-rule.md", "#rightKeys == 0", "true"));
}

void LessonsTest::translationLeadsToTheSamePlaces() {
    const auto skeletonOf = [](const std::filesystem::path& file) {
        const Lesson lesson = parseLesson(readScript(file), samples);
        return joined(lesson.queries, "", [](const SourceSpan& query) { return query.text(); }) +
               joined(lesson.links, "\n", [](const Link& link) { return link.span.text(); });
    };
    const std::filesystem::path original = shelf / "02-equality-transfer.md";
    QVERIFY(inLanguage(original, "zh_CN") != original);
    QCOMPARE(skeletonOf(inLanguage(original, "zh_CN")), skeletonOf(original));
}

void LessonsTest::shelfPrefersTheLanguage() {
    QCOMPARE(lessonsIn(shelf, "en").size(), answersThatTheTextAssumes.size());
    QCOMPARE(lessonsIn(shelf, "en")[1].title, "2. Equality transfer");
    QCOMPARE(lessonsIn(shelf, "zh_CN")[1].title, "2. 等值传递");
    QCOMPARE(lessonsIn(shelf, "zh_CN")[2].title, "3. Filter push-down");
    QVERIFY(lessonsIn(shelf / "missing", "en").empty());
}

void LessonsTest::mistake_data() {
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("expected");
    const auto whole = [](const char* name, const QString& text, const QString& expected) {
        QTest::newRow(name) << text << expected;
    };
    // It starts at line 9.
    const auto appended = [&](const char* name, const QString& text, const QString& expected) {
        whole(name, overTwoTables + text, expected);
    };
    whole("empty", "", "1: a lesson needs a query");
    whole("no title", "\nHello\n", "2: a lesson starts with its title");
    whole("link first", "# T\n\n[x](planstep:final)\n", "3: this is about the nearest query above it");
    whole("Windows line ends", QString(overTwoTables + "\n[x](planstep:final)\n").replace("\n", "\r\n"), "none");
    appended("open fence", "\n```sql\nSELECT 1", "10: this block of code is never closed");
    appended("kind of block", "```sql date\n```", "9: a block of SQL starts with");
    appended("verb", "text\n[x](planstep:finale)", "10: unknown kind of link 'finale'; did you mean 'final'?");
    appended("no verb", "[x](planstep:)", "9: unknown kind of link ''; there are: predict, sample, exercise, start");
    appended("rule", "[x](planstep:step/FilterMergRule)", "9: unknown rule 'FilterMergRule'; did you mean");
    appended("no rule", "[x](planstep:why-not)", "9: 'why-not' needs a rule");
    appended("surplus part", "[x](planstep:final/Calc)", "9: nothing can follow 'final' here");
    appended("option", "[x](planstep:final?nod=Calc)", "9: unknown option 'nod'; did you mean 'node'?");
    appended("hit", "[x](planstep:run/FilterMergeRule?hit=0)", "9: 'hit' takes a whole number from 1, not '0'");
    appended("by reference", "[x]: planstep:final", "9: write the address in the link itself");
    appended("in code", "`[x](planstep:no)` and \\](planstep:no)\n```\n[x](planstep:no)\n```", "none");
    appended("in indented code", "\n    [x](planstep:no)", "none");
    appended("in HTML", "<div>\n[x](planstep:no)\n</div>", "10: unknown kind of link 'no'");
    appended("in a list", "1. First\n   ```sql\n   SELECT z FROM a\n   ```", "11: unknown column 'z'");
    appended("escaped", "[x](planstep:step/ReduceExpressionsRule\\(Join\\))",
             "9: ReduceExpressionsRule(Join) does not");
    appended("silent rule", "[x](planstep:step/ReduceExpressionsRule(Join))",
             "9: ReduceExpressionsRule(Join) does not fire for this query.");
    appended("stage", "[x](planstep:step/FlinkFilterIntoJoinRule/sort)",
             "9: FlinkFilterIntoJoinRule does not reach the stage sort. Its stages are: simplifyJoin, ");
    appended("late hit", "[x](planstep:step/FlinkFilterIntoJoinRule?hit=9)",
             "9: FlinkFilterIntoJoinRule fires fewer than 9 times");
    appended("node", "[x](planstep:start?node=Scan%20c)", "9: The plan has no node called Scan c.");
    appended("loose prediction", "[x](planstep:predict/join)", "9: a prediction stands in a quote of its own");
    appended("no candidates", "> [x](planstep:predict/next-rule)", "9: list the rules to choose from");
    appended("candidate", "> [x](planstep:predict/next-rule)\n> - Nonsense", "10: unknown rule 'Nonsense'");
    appended("needless list", "> [x](planstep:predict/join)\n> - hash", "10: this kind of prediction has its own");
    appended("exercise without a rule", "> [x](planstep:exercise)", "9: an exercise needs a block of ```lua rule");
    appended("no previous", "> [x](planstep:predict/rows?against=previous)", "9: there is no previous query");
    appended("no such join", "> [x](planstep:predict/join?table=c)", "9: The plan has no join above the table c.");
    appended("query", "```sql\nSELECT\n  z FROM a\n```", "11: unknown column 'z'");
    appended("two queries", "```sql\nSELECT 1; SELECT 2\n```", "10: a block of ```sql holds one query");
    appended("declaration", "```sql data\n\nDROP TABLE c\n```", "11: unknown table 'c'");
    appended("missing data", "[x](gone.csv \"data\")", "9: cannot ");
    appended("remote data", "[x](https://example.invalid/a.csv \"data\")", "9: a lesson's data must be a file on");
}

void LessonsTest::mistake() {
    QFETCH(const QString, text);
    QFETCH(const QString, expected);
    QCOMPARE(firstMistake(text).left(expected.size()), expected);
}

void LessonsTest::prediction_data() {
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("expected");
    const auto add = [](const QString& sql, const QString& question, const QString& expected) {
        QTest::newRow(qPrintable(expected))
            << QString("%1```sql\n%2\n```\n> [x](planstep:predict/%3").arg(overTwoTables, sql, question) << expected;
    };
    const QString join = "SELECT * FROM a JOIN b ON a.x = b.x";
    add(join, "next-rule)\n> - FilterMergeRule", "None of these");
    add(join + " WHERE y > 0", "fires/FlinkFilterIntoJoinRule)", "It fires");
    add(join, "rows/FilterMergeRule)", "FilterMergeRule does not fire for this query.");
    add("SELECT x, y + 1, x FROM a", "rows?against=previous)", "Some are lost, and others added");
    add("SELECT x, y, x FROM a", "rows?against=previous)\n> - 1,1,1\n> - `2,3,  2`", "2,3,  2");
    add("SELECT x FROM a", "rows?against=previous)",
        "The two queries have different columns, so their rows cannot be compared.");
    add("SET 'planstep.stats.a.rows' = '900'; SELECT * FROM a", "estimate)", "Too high: over twice the real number");
    add("SET 'execution.runtime-mode' = 'streaming';" + join, "join)",
        "In streaming mode, this join has no algorithms to choose from.");

    const QString twoJoins =
        "SELECT /*+ SHUFFLE_MERGE(b), SHUFFLE_HASH(c) */ * FROM a JOIN b ON a.x = b.x JOIN (SELECT y FROM a) c ON a.y "
        "= c.y";
    add(twoJoins, "join)", "Shuffled hash join");
    add(twoJoins, "join?table=b)", "Sort-merge join");
}

void LessonsTest::prediction() {
    QFETCH(const QString, text);
    QFETCH(const QString, expected);
    const OpenLesson lesson = open(text);
    QCOMPARE(answerText(lesson, lesson.lesson.predictions.at(0)), expected);
}

void LessonsTest::linksAreFoundByRuleAndStage() {
    const OpenLesson lesson = open(overTwoTables +
                                   "[by a former name](planstep:step/BatchExecHashJoinRule/checkBroadcast), "
                                   "[a node](<planstep:start?node=scan b>), [other](file:///x) ![picture](a.png)");
    QCOMPARE(lesson.lesson.pages.at(0).blocks.back().markdown,
             "[by a former name](link:0:planstep:step/BatchExecHashJoinRule/checkBroadcast), "
             "[a node](<link:1:planstep:start?node=scan b>), [other](none:file:///x) ![picture](none:a.png)");
    const trace::Trace trace = planLessonQuery(lesson, 0).trace;
    const Spot stage = std::get<Spot>(seek(lesson.lesson.links.at(0).target, trace));
    QCOMPARE(trace.steps.at(stage.step - 1).rule, "BatchPhysicalHashJoinRule");
    QCOMPARE(stage.stage, 1);
    QCOMPARE(std::get<Spot>(seek(lesson.lesson.links.at(1).target, trace)).node, Path({0, 0, 1}));
}

void LessonsTest::declarationsRunFromAnyFolder() {
    write("my data/it's.csv", "k;price\n1;2,50\n2;3,75\n");
    write("my data/near.csv", "2\n");
    write("my data/schema.sql",
          "CREATE TABLE near (k INT) WITH ('connector' = 'filesystem', 'path' = 'near.csv', 'format' = 'csv')");
    const OpenLesson lesson =
        // NOLINTNEXTLINE(modernize-raw-string-literal): moc cannot read a raw string with quotes
        open(overTwoTables + "[one](my%20data/it's.csv \"data\") and [two](<my data/schema.sql> \"data\")");
    Session elsewhere;
    const ColumnTablePtr rows =
        test::resultOf(elsewhere, lesson.declarations + "SELECT price FROM `it's` t JOIN near ON t.k = near.k, b");
    QCOMPARE(rows->rowCount(), 1);
    QCOMPARE(formatValue(rows->valueAt(0, 0), rows->fields()[0].type), "3.75");
}

QTEST_GUILESS_MAIN(LessonsTest)
#include "lessons_test.moc"
