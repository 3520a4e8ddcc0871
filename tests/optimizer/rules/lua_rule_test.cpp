#include <QTemporaryDir>
#include <QTest>
#include <fstream>
#include <thread>

#include "app/services/planning/saved_trace.h"
#include "app/services/rules/rule_file.h"
#include "app/services/rules/rule_trial.h"
#include "app/services/verify/verifier.h"
#include "core/trace/inquiries/breakpoints.h"
#include "core/trace/inquiries/code_lines.h"
#include "core/trace/json/trace_json.h"
#include "core/trace/trace_text.h"
#include "core/types/limits.h"
#include "core/types/text/strings.h"
#include "optimizer/why_not.h"
#include "tests/support/case_file.h"
#include "tests/support/scripts.h"

using namespace planstep;
using namespace planstep::test;

namespace {

const std::filesystem::path samples = sourcePath("sample_data");

constexpr const char* tables = "CREATE TABLE t (a INT, b INT NOT NULL, s STRING); CREATE TABLE u (c INT, d INT);";
constexpr const char* filterQuery = "SELECT * FROM t WHERE a > 1 AND b < 5";

SourcePtr fileOf(std::string text, std::string name = "rules/mine.lua") {
    return std::make_shared<const Source>(Source{std::move(name), std::move(text)});
}

/// The body starts on line 2.
SourcePtr ruleOf(const std::string& body, const std::string& pattern = "Filter") {
    return fileOf("local function apply(node)\n" + body +
                  "\nend\nreturn { name = \"Mine\", phase = \"default_rewrite\", pattern = \"" + pattern +
                  "\", apply = apply }\n");
}

Query queryWith(const SourcePtr& rule, const std::string& sql = filterQuery) {
    Session session = sessionWith();
    session.addRule(rule);
    return lastQuery(session, tables + sql);
}

QString placed(const Error& error) {
    const SourceSpan& span = error.span();
    return QString("%1:%2: %3")
        .arg(fileNameOf(*span.source).c_str())
        .arg(locate(span.source->text, span.begin).line)
        .arg(error.what());
}

QString faultOf(const SourcePtr& rule, Tracing tracing) {
    try {
        const Optimized optimized = planQuery(queryWith(rule), tracing);
        return optimized.failure ? placed(*optimized.failure) : "none";
    } catch (const Error& error) {
        return placed(error);
    }
}

const trace::Step& stepOf(const trace::Trace& trace, std::string_view rule = "Mine") {
    const auto step = std::ranges::find(trace.steps, rule, &trace::Step::rule);
    return step != trace.steps.end() ? *step : throw std::logic_error("the rule took no step");
}

/// `3 x=1`: a line, indented by its depth, with what it changed.
QStringList linesOf(const trace::Trace& trace, const trace::Step& step) {
    QStringList lines;
    for (std::size_t i = 0; i < step.lines.size(); ++i) {
        const trace::CodeLine& line = step.lines[i];
        std::string text = std::string(line.depth, '>') + std::to_string(line.line);
        const auto end = i + 1 < step.lines.size() ? step.lines[i + 1].eventsBefore : std::ssize(step.events);
        for (int event = line.eventsBefore; event < end; ++event) {
            const trace::VariableValue& value = *step.events[event].value;
            text += " " + step.events[event].name +
                    (std::holds_alternative<trace::NodeRef>(value) ? "" : "=" + trace::valueText(trace, value));
        }
        lines += QString::fromStdString(text);
    }
    return lines;
}

const std::string withHelper =
    "local function twice(n)\n"
    "  local sum = n + n\n"
    "  return sum\n"
    "end\n"
    "local tests = node.condition.conjuncts\n"
    "local count = twice(#tests)\n"
    "print(tests[1], { 1, k = true })\n"
    "if count < 4 then return decline(\"one test\") end\n"
    "return Filter { input = node:with { condition = tests[1] }, condition = tests[2] }";

}  // namespace

class LuaRuleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theTransferRuleGivesTheBuiltInOnesPlans() {
        const SourcePtr rule = readScript(samples / "rules/equality_transfer.lua");
        int firings = 0;
        for (const Case& each : readAllCases()) {
            if (each.file.filename() != "equality.cases") {
                continue;
            }
            Session builtIn = sessionWith(each.setup);
            Session lua = builtIn;
            lua.addRule(rule);
            lua.settings().set("planstep.rules.disabled", "JoinConditionEqualityTransferRule");
            const trace::Trace expected = traceOf(lastQuery(builtIn, each.sql));
            const trace::Trace actual = traceOf(lastQuery(lua, each.sql));
            QCOMPARE(actual.steps.size(), expected.steps.size());
            for (std::size_t i = 0; i < actual.steps.size(); ++i) {
                QCOMPARE(trace::planLines(actual, actual.steps[i].after),
                         trace::planLines(expected, expected.steps[i].after));
            }
            firings += static_cast<int>(std::ranges::count(actual.steps, "EqualityTransfer", &trace::Step::rule));
        }
        QVERIFY(firings > 20);
    }

    void eachSampleFiresAndIsNeverWrong_data() {
        QTest::addColumn<QString>("name");
        for (const auto& entry : std::filesystem::directory_iterator(samples / "rules")) {
            if (entry.path().extension() == ".lua") {
                QTest::newRow(entry.path().filename().c_str()) << QString(entry.path().c_str());
            }
        }
        QTest::newRow("the template") << QString();
    }
    void eachSampleFiresAndIsNeverWrong() {
        QFETCH(const QString, name);
        const SourcePtr rule =
            name.isEmpty() ? fileOf(ruleTemplate(RuleLanguage::Lua, "Fresh")) : readScript(name.toStdString());
        const RuleTrial trial = tryRule(rule, {}, sampleSuite(samples, rule), {});
        QVERIFY(trial.queries > 50);
        QVERIFY(std::ranges::count(trial.cases, Verification::Verdict::NoDifference, &RuleTrial::Case::verdict) > 0);
        for (const RuleTrial::Case& each : trial.cases) {
            QVERIFY2(!each.failure, each.failure ? each.failure->report().c_str() : "");
            QVERIFY2(!each.counterexample, std::string(each.query.text()).c_str());
        }
    }

    void aTrialOverAFolderFindsTheSmallestCounterexample() {
        const QTemporaryDir folder;
        const std::filesystem::path path = folder.path().toStdString();
        std::ofstream(path / "schema.sql") << tables;
        std::ofstream(path / "a.sql")
            << "SELECT a FROM t JOIN u ON a = c WHERE b > 0 AND d > 0;\nSELECT z FROM t;\nSELECT 1;\n"
            << filterQuery;
        const SourcePtr rule = ruleOf(
            "local all = node.condition.conjuncts\n"
            "return #all > 1 and node:with { condition = all[1] } or decline(\"one\")");
        const RuleTrial trial = tryRule(rule, {}, suiteIn(path, {}), {});
        QCOMPARE(trial.queries, 4);
        QCOMPARE(trial.unplannable, 1);
        QCOMPARE(trial.cases.size(), 2);
        QVERIFY(trial.cases[0].counterexample && trial.cases[0].costWith != trial.cases[0].costWithout);
        QCOMPARE(trial.smallestWrong()->query.text(), filterQuery);
        QVERIFY(
            errorOf([&] { tryRule(fileOf("return +"), {}, suiteIn(path, {}), {}); }).starts_with("unexpected symbol"));
    }

    void localsAreVariablesOfTheLinesThatSetThem() {
        const trace::Trace trace = traceOf(queryWith(ruleOf(withHelper)));
        QCOMPARE(linesOf(trace, stepOf(trace)),
                 (QStringList{"5 node", "6 tests=[>($0, 1), <($1, 5)]", "7", ">3 n=2 sum=4", ">4", "7 count=4",
                              "8 print=t.a > 1 {k = true, 1}", "9", "10"}));
        QCOMPARE(trace.sourceFiles[stepOf(trace).lines.front().file], "mine.lua");
    }

    void linesAreSteppedIntoOverAndOutOf() {
        using enum trace::Stride;
        const trace::Trace trace = traceOf(queryWith(ruleOf(withHelper)));
        const trace::Step& step = stepOf(trace);
        QCOMPARE(trace::lineAlong(step, 2, Into, 1), 3);
        QCOMPARE(trace::lineAlong(step, 2, Over, 1), 6);
        QCOMPARE(trace::lineAlong(step, 6, Over, -1), 2);
        QCOMPARE(trace::lineAlong(step, 3, Out, 1), 5);
        QCOMPARE(trace::lineAlong(step, 4, Out, -1), 2);
        QCOMPARE(trace::lineAlong(step, 2, Out, 1), std::nullopt);
        QCOMPARE(step.events[trace::eventsThroughLine(step, 2) - 1].name, "count");
        const std::vector<trace::Hit> hits = trace::hitsOf(trace, {.file = "mine.lua", .line = 7});
        QCOMPARE(hits.size(), 1);
        QCOMPARE(hits.front().line, 2);
        QVERIFY(trace::hitsOf(trace, {.file = "ine.lua", .line = 7}).empty());
    }

    void builtInRulesHaveLinesToo() {
        Session session = sessionWith();
        const trace::Trace trace =
            traceOf(lastQuery(session, std::string(tables) + "SELECT * FROM t JOIN u ON a = c AND a = d"));
        const trace::Step& step = stepOf(trace, "JoinConditionEqualityTransferRule");
        const auto event =
            std::ranges::find(step.events, "optimizableFilters", &trace::Event::name) - step.events.begin();
        const trace::CodeLine& line = step.lines[trace::lineOfEvent(step, static_cast<int>(event))];
        const SourcePtr source = readScript(sourcePath(trace.sourceFiles[line.file]));
        QVERIFY(spanOfLine(source, line.line).text().starts_with("notes.record(\"optimizableFilters\""));
    }

    void itTakesPartInSettingsWhyNotAndSavedTraces() {
        const SourcePtr rule = ruleOf(withHelper);
        const trace::Trace off =
            traceOf(queryWith(rule, std::string("SET 'planstep.rules.disabled' = 'mine';") + filterQuery));
        QCOMPARE(std::ranges::count(off.steps, "Mine", &trace::Step::rule), 0);

        const trace::Trace trace = traceOf(queryWith(rule));
        const Planning saved = reopened(trace::fromJson(trace::toJson(trace)));
        QCOMPARE(stepOf(*saved.trace).lines, stepOf(trace).lines);
        const std::vector<trace::WhyNot> answers = builtInPlanner()->whyNot(saved, "Mine", std::nullopt, {});
        QCOMPARE(answers.front().verdict, trace::WhyNot::Verdict::Fired);
        QCOMPARE(answers.at(1).reason.toString(), "one test");
    }

    void aResultThatKnowsMoreOfNullsIsCastBack() {
        const SourcePtr rule = ruleOf(
            "if node.outputs[1].kind ~= \"column\" then return decline(\"done\") end\n"
            "return node:with { outputs = { 7 } }",
            "Project");
        const trace::Trace trace = traceOf(queryWith(rule, "SELECT a FROM t"));
        QVERIFY(trace.nodes.plan(stepOf(trace).after)->fields().front().type.nullable);
    }

    void aFaultNamesItsFileAndLine_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        const auto body = [](const char* name, const std::string& text, const char* expected) {
            QTest::newRow(name) << QString::fromStdString(ruleOf(text)->text) << QString("mine.lua:") + expected;
        };
        const auto changed = [](const char* name, const char* from, const char* to, const char* expected) {
            QTest::newRow(name) << QString::fromStdString(ruleOf("return node")->text).replace(from, to)
                                << QString("mine.lua:") + expected;
        };
        body("syntax", "local x = 1\nif x = 1 then end", "3: 'then' expected near '='");
        body("runtime", "local x\nreturn x.y", "3: attempt to index a nil value (local 'x')");
        body("in a helper", "local function f() return 1 end\nreturn f() + {}", "3: attempt to perform arithmetic");
        body("own error", "\nerror(\"oh: no\")", "3: oh: no");
        body("error of no text", "error({})", "2: the rule raised an error that is no text");
        body("misspelt name", "return declin(\"x\")", "2: unknown name 'declin'; did you mean 'decline'?");
        body("misspelt member", "return node.conditon", "2: Filter has no 'conditon'; it has condition, kind");
        body("dot for colon", "return node.with { condition = true }", "2: call a method with a colon");
        body("no result", "local x = 1", "3: apply(…) must be a node or decline(\"the reason\"), not nil");
        body("an expression", "return node.condition",
             "2: apply(…) must be a node or decline(\"the reason\"), not expression");
        body("fewer columns", "return Project { input = node, outputs = { node.columns[1] } }",
             "2: the result has 1 column, where the Filter that it replaces has 3 columns");
        body("other types", "local c = node.columns\nreturn Project { input = node, outputs = { c[3], c[2], c[1] } }",
             "3: column $0 of the result is STRING, where t.a is INT");
        body("nullable", "local c = node.columns\nreturn Project { input = node, outputs = { c[1], c[1], c[3] } }",
             "3: column $1 of the result can be NULL, where t.b cannot");
        body("column out of range", "return node:with { condition = node.condition:shift(5) }",
             "2: the Filter reads column $5");
        body("column of another type", "return node:with { condition = node.condition:shift(1) }",
             "2: the Filter takes column $2 for INT, but in its input that is t.s");
        body("no condition", "return node:with { condition = \"a > 1\" }",
             "2: Filter needs a condition, and this is CHAR(5)");
        body("unknown member", "return Filter { input = node, where = true }", "2: Filter has no 'where'");
        body("join type", "return Join { left = node, right = node, condition = true, type = \"INNER\" }",
             "2: Join.type must be 'inner' or 'left'");
        body("GROUPING of a literal",
             "return Aggregate { input = node, calls = { { func = \"GROUPING\", arguments = { 1 } } } }",
             "2: the arguments of an aggregate call are columns");
        body("fires for ever", "return Filter { input = node, condition = true }", "1: the optimizer is in a loop");
        body("undoes itself",
             "local c = node.condition.conjuncts\nreturn node:with { condition = And(c[2], c[1], c[3] or c[1]) }",
             "1: the optimizer is in a loop");
        body("doubles", "return node:with { condition = Or(node.condition, Not(node.condition)) }",
             "2: an expression has at most");
        body("endless", "\nwhile true do end", "3: the rule ran for more than 1 s");
        body("endless under pcall", "while true do pcall(function() while true do end end) end",
             "2: the rule ran for more than 1 s");
        body("greedy under pcall",
             "local s = \"x\" while true do pcall(function() s = " + joined(std::vector<std::string>(26, "s"), " .. ") +
                 " end) end",
             "2: the rule needs more than its 256 MB");
        body("recursion", "local function f() return 1 + f() end\nreturn f()", "2: ");
        body("sparse list", "local t = {} for i = 40, 0, -1 do t[1 << i] = 1 end table.insert(t, 1, 1) return t",
             "2: ");
        for (const std::string name : {"io", "os", "require", "load", "loadfile", "dofile", "package", "debug"}) {
            body(name.c_str(), "return " + name, "2: a rule cannot use");
        }
        for (const std::string name : {"setmetatable", "getmetatable", "collectgarbage", "coroutine", "xpcall"}) {
            body(name.c_str(), "return " + name, "2: unknown name");
        }
        body("string.dump", "return (\"\"):dump()", "2: attempt to call a nil value");
        changed("phase", "default_rewrite", "physical", "4: a rule in Lua cannot be in the phase 'physical'");
        changed("pattern", "\"Filter\"", "\"Filter(Jion)\"", "4: a pattern has no operator 'Jion'");
        changed("open pattern", "\"Filter\"", "\"Filter(any\"", "4: the pattern lacks a closing parenthesis");
        changed("taken name", "Mine", "FilterMergeRule", "4: there is already a rule called 'FilterMergeRule'");
        changed("before", "phase =", "before = \"CalcMergeRule\", phase =", "4: the phase default_rewrite has no rule");
        changed("unknown key", "phase =", "fase =", "4: return {…} has no 'fase'");
        QTest::newRow("empty") << "" << "mine.lua:1: the file must end in return";
        QTest::newRow("bytecode") << "\x1bLua" << "mine.lua:1: attempt to load a binary chunk";
    }
    void aFaultNamesItsFileAndLine() {
        QFETCH(const QString, text);
        QFETCH(const QString, expected);
        QCOMPARE(faultOf(fileOf(text.toStdString()), Tracing::On).left(expected.size()), expected);
    }

    void theStepsUpToAFaultStay() {
        const SourcePtr rule = fileOf(
            "return { name = \"Mine\", phase = \"logical\", pattern = \"Filter\", apply = function(node)\n"
            "local seen = node.input.kind\nreturn seen + 1\nend }");
        const Optimized optimized =
            planQuery(queryWith(rule, "SELECT a FROM t JOIN u ON a = c WHERE b > 0"), Tracing::On);
        const trace::Trace& trace = *optimized.trace;
        QVERIFY(trace.steps.size() > 1 && !trace.finalPlan);
        QCOMPARE(trace.steps.back().kind, trace::StepKind::Failure);
        QCOMPARE(trace.steps.back().lines.back().line, 3);
        QCOMPARE(trace.steps.back().events.back().name, "seen");
    }

    void readingStatisticsIsNotTheRulesTime() {
        const Query query = queryWith(ruleOf("local rows = node.rowCount\nreturn decline(\"\" .. rows)"));
        PlanningEnvironment environment = planningEnvironment(query);
        environment.statistics = [measure = environment.statistics](const Scan& scan) {
            std::this_thread::sleep_for(limits::luaTime + std::chrono::milliseconds(50));
            return measure(scan);
        };
        QVERIFY(optimize(query.plan, environment, Tracing::Off).plan);
    }

    void noCallSeesAnother() {
        const SourcePtr rule = fileOf(
            "local calls = 0\nreturn { name = \"Mine\", phase = \"default_rewrite\", pattern = \"any\", apply = "
            "function()\n"
            "calls = calls + 1\nlocal keys = {}\nfor key in pairs { z = 1, a = 1, m = 1, 5 } do keys[#keys + 1] = key "
            "end\n"
            "return decline(calls .. table.concat(keys)) end }");
        const Query query = queryWith(rule);
        const trace::Trace trace = traceOf(query);
        const auto answers = whyNot(*query.rules->find("Mine"), trace, replayEnvironment(query, trace));
        QCOMPARE(joined(answers, " ", [](const trace::WhyNot& each) { return each.reason.toString(); }),
                 "11amz 11amz 11amz");
    }
};

QTEST_GUILESS_MAIN(LuaRuleTest)
#include "lua_rule_test.moc"
