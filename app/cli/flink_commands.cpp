#include "app/cli/flink_commands.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "app/cli/comparison_output.h"
#include "app/cli/inputs.h"
#include "app/cli/inquiry_output.h"
#include "app/cli/result_output.h"
#include "app/cli/terminal.h"
#include "app/cli/trace_output.h"
#include "app/flink/explain_reader.h"
#include "app/flink/probe.h"
#include "app/flink/probe_jar.h"
#include "app/flink/runner.h"
#include "app/flink/sql_export.h"
#include "app/flink/why_not.h"
#include "app/services/explain.h"
#include "app/services/planning/saved_trace.h"
#include "core/trace/json/trace_json.h"
#include "core/trace/trace_text.h"

namespace planstep::cli {
namespace {

using flink::Task;

class FlinkRunner {
public:
    FlinkRunner(const Invocation& invocation, JobToken stop)
        : invocation_(invocation),
          asked_(*invocation.flink),
          options_{asked_.home, asked_.address, asked_.jars, asked_.keepConverters},
          stop_(std::move(stop)) {
        for (const std::string& file : asked_.explainFiles) {
            explained_.push_back(readExplainFile(file));
        }
        options_.keepsChanges = invocation_.changes;
        options_.maxChanges = asked_.maxChanges.value_or(options_.maxChanges);
        reader_.session().defines() = invocation_.defines;
        addRules();
        if (asked_.command != Invocation::Flink::Command::Run) {
            readInputs([this](const SourcePtr& script) {
                std::ranges::move(reader_.read(script), std::back_inserter(tasks_));
            });
        }
    }

    ExitStatus run() {
        using enum Invocation::Flink::Command;
        switch (asked_.command) {
            case Trace: printPageAfter(page_, [this] { traceSteps(); }); break;
            case Explain: explain(); break;
            case WhyNot: askWhyNot(); break;
            case Verify: verify(); break;
            case Compare: compare(); break;
            case Run: runScripts(); break;
            case Export: exportQueries(); break;
            case Agent: print(flink::probeJar(flink::findInstallation(options_.home), stop_).string() + "\n"); break;
        }
        return status_;
    }

private:
    void addRules() {
        for (const SourcePtr& file : ruleFilesOf(invocation_, RuleLanguage::Lua)) {
            if (asked_.command != Invocation::Flink::Command::Compare) {
                throw Error(
                    say("%1 is a rule in Lua, which only the built-in planner takes: leave out `flink`", file->name));
            }
            reader_.session().addRule(file);
        }
        std::ranges::transform(ruleFilesOf(invocation_, RuleLanguage::Java), std::back_inserter(options_.rules),
                               flink::JavaRule::inFile);
        std::ranges::transform(asked_.ruleClasses, std::back_inserter(options_.rules), flink::JavaRule::inJar);
        for (flink::JavaRule& rule : options_.rules) {
            rule.phase = asked_.phase.empty() ? rule.phase : asked_.phase;
        }
    }

    static trace::Trace readExplainFile(const std::string& file) {
        const SourcePtr text = readText(file);
        try {
            return flink::readExplain(text->text);
        } catch (const Error& error) {
            throw Error(fmt::format("{}: {}", text->name, error.what()));
        }
    }

    static void tell(const trace::Notice& notice) { printMessage("note", notice.message.toString()); }

    [[noreturn]] static void refuseEmptyInput() {
        throw Error("the input holds no query; add one with -e \"SELECT ...\"");
    }

    void readInputs(const std::function<void(const SourcePtr&)>& onScript) {
        forEachInput(invocation_, onScript, [this](const std::filesystem::path& file) {
            if (isSavedTrace(file)) {
                throw Error(Message{"%1 is a saved trace, which needs no Flink: leave out `flink`",
                                    {arg::code(file.string())}});
            }
            openTables(reader_.session(), file, {.onNotice = tell}, stop_);
        });
    }

    const std::vector<Task>& tasks() const {
        if (tasks_.empty()) {
            refuseEmptyInput();
        }
        return tasks_;
    }

    void traceSteps() {
        for (const trace::Trace& trace : explained_) {
            show(trace);
        }
        if (explained_.empty() || !tasks_.empty()) {
            record([this](const Task&, const trace::Trace& trace) { show(trace); });
        }
    }

    void tellNotices(const trace::Trace& trace) {
        for (const trace::Notice& notice : trace.notices) {
            if (told_.insert(notice.message.toString()).second) {
                tell(notice);
            }
        }
    }

    void record(const std::function<void(const Task&, const trace::Trace&)>& use) {
        for (const Task& task : tasks()) {
            const flink::Recorded recorded = probe_.record(task, options_, stop_);
            tellNotices(recorded.trace);
            use(task, recorded.trace);
            flushOutput();
            if (recorded.failure) {
                throw flink::FlinkError(*recorded.failure);
            }
        }
    }

    void explain() {
        std::vector<std::string> details;
        for (const auto& [isAsked, word] : {std::pair{invocation_.details.cost, "ESTIMATED_COST"},
                                            {invocation_.details.changelog, "CHANGELOG_MODE"},
                                            {invocation_.details.advice, "PLAN_ADVICE"}}) {
            if (isAsked) {
                details.emplace_back(word);
            }
        }
        for (const Task& task : tasks()) {
            separateFromLast();
            std::string advice;
            if (invocation_.details.advice) {
                const auto [trace, failure] = probe_.record(task, options_, stop_);
                advice = adviceText(trace.nodes.plan(trace::lastPlanOf(trace)), task.settings.options());
                if (failure) {
                    print(printableLines(advice));
                    flushOutput();
                    throw flink::FlinkError(*failure);
                }
            }
            const auto [text, notices] = probe_.explain(task, options_, details, stop_);
            tellNotices({.notices = notices});
            print(printableLines(advice.empty() ? text : fmt::format("{}\n{}", text, advice)));
        }
    }

    /// A query that cannot be planned is a good reason to ask, so the failure is only a note here.
    void askWhyNot() {
        for (const Task& task : tasks()) {
            const std::vector<flink::FlinkRule> rules = probe_.rules(task.settings, options_, stop_);
            const flink::FlinkRule& rule = flink::flinkRuleNamed(invocation_.rule, rules);
            separateFromLast();
            print(styled(rule.info.name, Style::Heading) + styled("  on " + rule.operands, Style::Faint) + "\n");
            if (const auto absence = flink::whyAbsent(rule, task.settings)) {
                printWhyNot({*absence}, {});
                continue;
            }
            const auto [watched, failure] = probe_.record(task, options_, stop_, {rule.info.name});
            const trace::Trace shown = flink::withoutAttempts(watched);
            tellNotices(shown);
            printWhyNot(flink::whyNot(rule, watched, shown, std::nullopt), shown);
            if (failure) {
                printMessage("note", std::string("planning failed: ") + failure->what());
            }
        }
    }

    void verify() {
        record([this](const Task& task, const trace::Trace& trace) {
            const std::optional<Query> query = flink::queryFor(task, trace);
            if (!query) {
                throw Error("planstep's engine can run no part of Flink's plans for this query", task.span);
            }
            separateFromLast();
            if (!verifyAndPrint(*query, trace, invocation_.format, stop_)) {
                status_ = ExitStatus::Fault;
            }
        });
    }

    void show(const trace::Trace& trace) {
        if (invocation_.format == "html") {
            page_.add(trace, stop_);
            return;
        }
        separateFromLast();
        if (invocation_.format == "json") {
            print(trace::toJson(trace) + "\n");
            return;
        }
        print(styled("Recorded from " + trace.planner, Style::Heading) + "\n");
        printTrace(trace);
    }

    void compare() {
        const std::vector<std::string>& files = asked_.explainFiles;
        if (explained_.size() > 1) {
            if (explained_.size() > 2 || !tasks_.empty()) {
                throw Error("compare takes two EXPLAINs, or one and a query");
            }
            showComparison({explained_[0], files[0]}, {explained_[1], files[1]});
            return;
        }
        // Flink is slow to start, so planstep's refusal comes first.
        std::vector<trace::Trace> own;
        for (const Task& task : tasks()) {
            own.push_back(flink::ownTrace(task, stop_));
        }
        if (explained_.empty()) {
            record([&](const Task& task, const trace::Trace& trace) {
                showComparison({own[&task - tasks_.data()], "planstep"}, {trace, trace.planner});
            });
        } else {
            std::ranges::for_each(own.back().notices, tell);
            showComparison({flink::asExplained(own.back()), "planstep"}, {explained_[0], files[0]});
        }
    }

    void showComparison(const trace::LabelledTrace& left, const trace::LabelledTrace& right) {
        separateFromLast();
        const trace::Alignment alignment = trace::align(left.trace, right.trace);
        (invocation_.format == "json" ? printComparisonJson : printComparison)(alignment, left, right);
        if (!alignment.sameFinalPlan || alignment.isInconclusive) {
            status_ = ExitStatus::Fault;
        }
    }

    void runScripts() {
        flink::Runner runner(options_, stop_);
        bool hasRun = false;
        const auto runTask = [&](const Task& task) {
            hasRun = true;
            runOne(runner, task);
        };
        readInputs([&](const SourcePtr& script) { reader_.runThrough(script, runTask, stop_); });
        if (!hasRun) {
            refuseEmptyInput();
        }
    }

    void runOne(flink::Runner& runner, const Task& task) {
        const auto start = std::chrono::steady_clock::now();
        std::optional<ChangePrinter> printer;
        const auto printChanges = [&](const ColumnTable& changes) {
            if (!printer) {
                separateFromLast();
                printer.emplace(invocation_);
            }
            printer->add(changes);
        };
        const auto [rows, wasCut, changes] =
            runner.run(task, {[](const std::string& state) { printMessage("job", state); }, tell, printChanges});
        const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - start;
        if (wasCut) {
            printMessage("note", fmt::format("the query has no end, and was stopped after {} changes; --max-changes "
                                             "sets that number",
                                             options_.maxChanges));
        }
        if (!rows) {
            return;
        }
        separateFromLast();
        if (task.kind == Task::Kind::Explain && (invocation_.format.empty() || invocation_.format == "table")) {
            print(printableLines(rows->valueAt(0, 0).string()));
        } else {
            printResult({.rows = rows, .changes = changes}, invocation_, {.run = spent.count()}, stop_);
        }
        flushOutput();
    }

    void exportQueries() { print(flink::exportScript(tasks().back(), stop_)); }

    void separateFromLast() {
        if (printed_++ > 0 && invocation_.format != "json") {
            print("\n");
        }
    }

    const Invocation& invocation_;
    const Invocation::Flink& asked_;
    flink::FlinkOptions options_;
    std::vector<trace::Trace> explained_;
    flink::TaskReader reader_{Session()};
    std::vector<Task> tasks_;
    flink::Probe probe_{flink::Conversation::Length::Brief};
    std::set<std::string> told_;
    ui::TracePage page_;
    JobToken stop_;
    int printed_ = 0;
    ExitStatus status_ = ExitStatus::Success;
};

}  // namespace

ExitStatus carryOutOnFlink(const Invocation& invocation, const JobToken& stop) {
    try {
        return FlinkRunner(invocation, stop).run();
    } catch (const flink::FlinkError& error) {
        printMessage("error", error.report());
        for (const Error& further : error.further) {
            printMessage("error", further.report());
        }
        if (invocation.flink->stackTrace) {
            printMessage("stack trace", error.stackTrace());
        } else if (!error.stackTrace().empty()) {
            printMessage("note", "--stack-trace shows Java's own account");
        }
    }
    return ExitStatus::Fault;
}

}  // namespace planstep::cli
