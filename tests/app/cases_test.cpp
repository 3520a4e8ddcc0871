#include <QRegularExpression>
#include <QTest>
#include <algorithm>
#include <cmath>
#include <map>

#include "app/services/reference/rule_names.h"
#include "core/plan/notation/flink_notation.h"
#include "core/plan/notation/plan_text.h"
#include "core/plan/unknown_parts.h"
#include "core/trace/json/trace_json.h"
#include "core/trace/trace_text.h"
#include "core/types/text/strings.h"
#include "core/types/value_text.h"
#include "tests/support/case_file.h"
#include "tests/support/rows.h"
#include "tests/support/scripts.h"

using namespace planstep;
using namespace planstep::test;

namespace {

using Lines = std::vector<std::string>;

/// What is wrong, or nothing.
using Complaint = std::optional<std::string>;

Complaint compare(const Lines& expected, const Lines& actual) {
    if (expected == actual) {
        return std::nullopt;
    }
    return "expected\n" + joined(expected, "\n") + "\nbut got\n" + joined(actual, "\n");
}

std::string replaced(const std::string& text, const char* pattern, const char* replacement) {
    return QString::fromStdString(text).replace(QRegularExpression(pattern), replacement).toStdString();
}

/// What was pushed into a scan depends on the connector, so it is left out.
Lines comparablePlan(Lines lines) {
    std::erase(lines, "");
    for (std::string& line : lines) {
        line = replaced(line,
                        R"(TableSourceScan\(table=\[\[\w+, \w+, (\w+).*fields=(\[[^\]]*\]).*?(, changelogMode=.*)?\)$)",
                        R"(Scan(\1, \2\3))");
    }
    return lines;
}

Lines comparableColumns(const std::string& line) {
    return {replaced(replaced(line, " NOT NULL", ""), R"( (VAR)?CHAR\(\d+\))", " STRING")};
}

/// Floating-point cells keep 12 digits, and decimals lose their trailing zeros.
Lines comparableRows(Lines lines, const Fields& fields, bool ordered) {
    for (std::string& line : lines) {
        QStringList cells = QString::fromStdString(line).split('|');
        for (qsizetype i = 0; cells.size() == std::ssize(fields) && i < cells.size(); ++i) {
            if (fields[i].type.isApproximate() && cells[i] != "NULL") {
                cells[i] = QString::number(
                    parseValue(cells[i].toStdString(), DataType::of(TypeId::Double)).value().real() + 0.0, 'g', 12);
            } else if (fields[i].type.id == TypeId::Decimal && cells[i].contains('.')) {
                cells[i].remove(QRegularExpression(R"(\.?0*$)"));
            }
        }
        line = cells.join('|').toStdString();
    }
    if (!ordered) {
        std::ranges::sort(lines);
    }
    return lines;
}

Lines firingsOf(const trace::Trace& trace) {
    Lines firings;
    for (const trace::Step& step : trace.steps) {
        if (step.kind == trace::StepKind::Firing && step.phase != "logical" && step.phase != "physical") {
            firings.push_back(step.phase + " " + step.rule);
        }
    }
    return firings;
}

class CaseRun {
public:
    explicit CaseRun(const Case& testCase)
        : session_(sessionWith(testCase.setup)), query_(lastQuery(session_, testCase.sql)), trace_(traceOf(query_)) {
        if (!trace_.finalPlan) {
            throw Error(trace_.failure);
        }
    }

    const trace::Trace& trace() const { return trace_; }
    ColumnTablePtr result() const { return runPlan(query_, trace_.nodes.plan(*trace().finalPlan)).rows; }

    /// For a section `plan`, `changelog` or `fired`.
    Lines answerTo(const Case::Section& section) const {
        if (section.kind == "changelog") {
            Lines lines = splitLines(planText(trace_.nodes.plan(*trace_.finalPlan), [](const Plan& node, const Path&) {
                return withChangelogMode(flinkNotation(*node), *node).toString();
            }));
            std::erase(lines, "");
            return lines;
        }
        return section.kind == "plan" ? trace::planLines(trace(), *trace().finalPlan) : firingsOf(trace());
    }

    Complaint check(const Case::Section& section) const {
        if (section.kind == "rows") {
            return checkRows(section);
        }
        if (section.kind == "columns") {
            return compare(comparableColumns(section.lines.at(0)), comparableColumns(columnsLine(result()->fields())));
        }
        if (section.kind == "plan" || section.kind == "changelog" || section.kind == "fired") {
            return compare(comparablePlan(section.lines), comparablePlan(answerTo(section)));
        }
        if (section.kind == "fires" || section.kind == "does-not-fire") {
            return fires(section.argument) == (section.kind == "fires") ? Complaint() : "the opposite holds";
        }
        return "there is no such kind of section";
    }

private:
    Complaint checkRows(const Case::Section& section) const {
        const bool ordered = section.argument == "ordered";
        std::vector<std::pair<const char*, ColumnTablePtr>> results{{"optimized: ", result()}};
        if (section.argument != "optimized") {
            results.emplace_back("as written: ", runPlan(query_, query_.plan).rows);
        }
        for (const auto& [which, rows] : results) {
            if (const Complaint complaint = compare(comparableRows(section.lines, rows->fields(), ordered),
                                                    comparableRows(rowLines(*rows), rows->fields(), ordered))) {
                return which + *complaint;
            }
        }
        return std::nullopt;
    }

    bool fires(const std::string& name) const {
        const RuleDescription& rule = ruleNamed(name);
        return std::ranges::any_of(trace().steps, [&](const trace::Step& step) {
            return step.rule == rule.name && step.kind != trace::StepKind::Declined;
        });
    }

    Session session_;
    Query query_;
    trace::Trace trace_;
};

/// Flink's answer, where the case has planstep's beside it.
bool isKnownToDiffer(const Case& testCase, const Case::Section& section) {
    return !section.isPlanstepsOwn() && std::ranges::any_of(testCase.sections, [&](const Case::Section& other) {
        return other.kind == section.kind && other.isPlanstepsOwn();
    });
}

}  // namespace

/// Runs tests/cases, whose README tells of the variables `CASES` and `REWRITE`.
class CasesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { cases_ = readAllCases(); }

    void cleanupTestCase() {
        for (const auto& [file, answers] : newAnswers_) {
            rewriteAnswers(file, answers);
            qInfo("rewrote %zu answers in %s", answers.size(), file.c_str());
        }
    }

    void holds_data() {
        QTest::addColumn<int>("position");
        const QRegularExpression wanted(qEnvironmentVariable("CASES"));
        for (int i = 0; i < std::ssize(cases_); ++i) {
            if (QString::fromStdString(cases_[i].id).contains(wanted)) {
                QTest::newRow(cases_[i].id.c_str()) << i;
            }
        }
    }

    void holds() {
        QFETCH(int, position);
        const Case& testCase = cases_[position];
        QVERIFY(!testCase.sections.empty());
        try {
            testCase.sections.front().kind == "error" ? checkError(testCase) : checkSections(testCase);
        } catch (const std::exception& error) {
            QFAIL(error.what());
        }
    }

private:
    void checkError(const Case& testCase) {
        const std::string message = errorOf([&] { CaseRun(testCase).result(); });
        QVERIFY(message != "no error");
        const Case::Section& section = testCase.sections.front();
        Lines actual = splitLines(message);
        std::erase(actual, "");
        if (const Complaint complaint = compare(section.lines, actual); complaint && isRewriting_) {
            newAnswers_[testCase.file][section.position] = actual;
        } else if (complaint) {
            QFAIL(complaint->c_str());
        }
    }

    void checkSections(const Case& testCase) {
        const CaseRun run(testCase);
        for (const Case::Section& section : testCase.sections) {
            const Complaint complaint = run.check(section);
            if (isKnownToDiffer(testCase, section)) {
                QVERIFY2(complaint, "this now agrees with Flink: remove planstep's own answer from the case");
            } else if (complaint && isRewriting_ && section.isPlanstepsOwn()) {
                newAnswers_[testCase.file][section.position] = run.answerTo(section);
            } else if (complaint) {
                qInfo().noquote() << QString::fromStdString(testCase.sql + *complaint);
                QFAIL((section.kind + " " + section.argument).c_str());
            }
        }
        const trace::Trace saved = trace::fromJson(trace::toJson(run.trace()));
        QVERIFY2(saved == run.trace(), "saving and reopening changed the trace");
        for (const trace::NodeId id : saved.nodes.ids()) {
            const Node& node = *saved.nodes.plan(id);
            const std::string text = saved.nodes[id].notation.toString();
            QVERIFY2(
                unknownPartOf(node) == unknownPartOf(*run.trace().nodes.plan(id)) && node.kind() != NodeKind::Opaque,
                text.c_str());
            QCOMPARE(flinkNotation(node).toString(), text);
        }
    }

    std::vector<Case> cases_;
    bool isRewriting_ = qEnvironmentVariableIntValue("REWRITE") != 0;
    std::map<std::filesystem::path, NewAnswers> newAnswers_;
};

QTEST_GUILESS_MAIN(CasesTest)
#include "cases_test.moc"
