#include "app/cli/commands.h"

#include <algorithm>
#include <chrono>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "app/cli/flink_commands.h"
#include "app/cli/inputs.h"
#include "app/cli/inquiry_output.h"
#include "app/cli/interrupt.h"
#include "app/cli/progress_line.h"
#include "app/cli/result_output.h"
#include "app/cli/rule_output.h"
#include "app/cli/terminal.h"
#include "app/cli/trace_output.h"
#include "app/services/data_file_guard.h"
#include "app/services/explain.h"
#include "app/services/notices/file_notices.h"
#include "app/services/notices/whole_divisions.h"
#include "app/services/planning/saved_trace.h"
#include "app/services/reference/rule_names.h"
#include "app/services/session.h"
#include "core/catalog/table_statistics.h"
#include "core/plan/notation/plan_text.h"
#include "core/plan/operators/operators.h"
#include "core/plan/operators/tables/statement_set.h"
#include "core/sql/parser/placeholders.h"
#include "core/trace/json/trace_json.h"
#include "core/types/text/strings.h"
#include "optimizer/why_not.h"

namespace planstep::cli {
namespace {

using Command = Invocation::Command;

/// Adds the time that `work` takes to `milliseconds`, and returns its result.
template <class Work>
decltype(auto) timed(double& milliseconds, const Work& work) {
    struct Stopwatch {
        double& total;
        std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
        ~Stopwatch() {
            total += std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
        }
    };
    const Stopwatch stopwatch{milliseconds};
    return work();
}

/// What the optimizer cannot plan, Flink may, unless the fault is in a rule's file.
[[noreturn]] void refusePlan(const Error& failure) {
    const bool isInRule = failure.span() && ruleLanguageOf(failure.span().source->name);
    throw Error(isInRule ? ErrorCode::Invalid : ErrorCode::Unsupported, failure.message(), failure.span());
}

/// Applies the command to each query of the inputs.
class Runner {
public:
    Runner(const Invocation& invocation, JobToken job) : invocation_(invocation), job_(std::move(job)) {
        session_.defines() = invocation.defines;
        session_.ledger().disownLaterCreations();
        if (invocation.command == Command::Run && !invocation.analyze) {
            session_.readSparingly();
        }
    }

    ExitStatus run() {
        if (invocation_.command == Command::Rules) {
            printRules(invocation_.rule, invocation_.format == "markdown");
        } else {
            printPageAfter(page_, [this] { readInputs(); });
        }
        return status_;
    }

private:
    void addRules() {
        if (const auto java = ruleFilesOf(invocation_, RuleLanguage::Java); !java.empty()) {
            throw Error(say("%1 is a rule in Java, which only the `flink` commands take", java.front()->name));
        }
        for (const SourcePtr& file : ruleFilesOf(invocation_, RuleLanguage::Lua)) {
            session_.addRule(file);
        }
    }

    void readInputs() {
        addRules();
        const ScriptListener listener{
            .onQuery = [this](const Query& query) { apply(query); },
            .onStored =
                [this](const Query& query) {
                    lastStored_ = query;
                    if (invocation_.command == Command::Run) {
                        tellWholeDivisions(query);
                    }
                },
            .onExplain = [this](const Query& query, ExplainDetails details) { explainStatement(query, details); },
            .onNotice = [this](const trace::Notice& notice) { tell(notice); }};
        // They come last, so that all tables are at hand.
        std::vector<std::filesystem::path> traces;
        forEachInput(
            invocation_,
            [&](const SourcePtr& script) {
                const SourcePtr filled = sql::fillPlaceholders(script, session_.defines());
                session_.ledger().insistIfAlone({filled, 0, filled->text.size()});
                session_.runScript(script, listener, job_);
            },
            [&](const std::filesystem::path& file) {
                if (isSavedTrace(file)) {
                    traces.push_back(file);
                } else {
                    timed(spent_.load, [&] { openTables(session_, file, listener, job_); });
                }
            });
        for (const std::filesystem::path& file : traces) {
            session_.settleTypes(nullptr, listener, job_);
            applyToSaved(openTrace(file, {.session = session_}, job_), file);
        }
        if (queries_ == 0 && lastStored_ && invocation_.command != Command::Run) {
            apply(*lastStored_);
        }
        if (queries_ == 0 && !lastStored_) {
            printMessage("note", "the input holds no query; add one with -e \"SELECT ...\"");
        }
    }

    /// The plan of a statement set is that of all its statements, and is shown with the first.
    static bool repeatsPlan(const Query& query) {
        return query.plan->kind() == NodeKind::StatementSet && query.plan->to<StatementSet>().shown > 0;
    }

    void apply(const Query& query) {
        const bool runs =
            invocation_.command == Command::Run || invocation_.command == Command::Verify || invocation_.analyze;
        if (!runs && repeatsPlan(query)) {
            return;
        }
        requireNoDataFile(standardOutput, tablesReadBy(query.plan));
        separateFromLast();
        switch (invocation_.command) {
            case Command::Run: printRows(query); break;
            case Command::Explain: explain(query, invocation_.details); break;
            case Command::Trace: traceSteps(query); break;
            case Command::WhyNot: askWhyNot(query, *optimize(query, Tracing::On).trace); break;
            case Command::Verify: verify(query); break;
            case Command::Rules: break;
        }
        flushOutput();
    }

    void applyToSaved(const Planning& saved, const std::filesystem::path& file) {
        const trace::Trace& trace = *saved.trace;
        const Command command = invocation_.command;
        const auto refuse = [&](const char* reason) { throw Error(Message{reason, {arg::code(file.string())}}); };
        if (!saved.query && command != Command::Trace && command != Command::Explain) {
            refuse("%1 has only the text of its plans, which can be shown and not run");
        }
        if (!trace.finalPlan && (command == Command::Run || command == Command::Explain)) {
            refuse("%1 has no final plan");
        }
        if (trace.isFromFlink() && command == Command::WhyNot) {
            refuse("%1 is from Flink, which has to be asked: give its SQL to `planstep-cli flink why-not`");
        }
        separateFromLast();
        switch (command) {
            case Command::Run: show(execute(*saved.query, trace.nodes.plan(*trace.finalPlan))); break;
            case Command::Explain: print(printableLines(explainText(trace, invocation_.details))); break;
            case Command::Trace: show(trace); break;
            case Command::WhyNot: askWhyNot(*saved.query, trace); break;
            case Command::Verify: verify(*saved.query, trace); break;
            case Command::Rules: break;
        }
        flushOutput();
    }

    /// Under `run`, EXPLAIN is a query whose result is the plan. The other commands look through it.
    void explainStatement(const Query& query, ExplainDetails details) {
        if (invocation_.command != Command::Run && invocation_.command != Command::Explain) {
            apply(query);
            return;
        }
        if (repeatsPlan(query)) {
            return;
        }
        separateFromLast();
        if (invocation_.format.empty() || invocation_.format == "table") {
            explain(query, details | invocation_.details);
            return;
        }
        const Value text = Value::ofString(explainText(query, physicalPlan(query), details));
        show(Execution{std::make_shared<const ColumnTable>(
            ColumnTable::fromRows({{"result", DataType::of(TypeId::Varchar)}}, {{text}}))});
    }

    void separateFromLast() {
        if (queries_ > 0 && invocation_.format == "xlsx") {
            throw Error("a workbook holds the result of one query, and it has the first; give --format xlsx only one");
        }
        if (queries_++ > 0 && invocation_.format != "json" && invocation_.format != "html") {
            print("\n");
        }
    }

    void tell(const trace::Notice& notice) {
        const std::string text = notice.message.toString() + (notice.remedy.empty() ? "" : "\n  " + notice.remedy);
        if (told_.insert(text).second) {
            printMessage("note", text);
        }
    }

    Optimized optimize(const Query& query, Tracing tracing) {
        const Activity activity("planning");
        Optimized optimized = timed(spent_.plan, [&] { return planQuery(query, tracing, job_); });
        for (const trace::Notice& notice : optimized.notices) {
            tell(notice);
        }
        return optimized;
    }

    Plan physicalPlan(const Query& query) {
        timed(spent_.load, [&] {
            for (const TablePtr& table : tablesReadBy(query.plan)) {
                // Only planning tells which partitions are needed.
                if (table->partitionKeys.empty()) {
                    statisticsInUse(*table, query.settings, job_, query.measuredColumns);
                }
            }
        });
        const Optimized optimized = optimize(query, Tracing::Off);
        if (optimized.failure) {
            refusePlan(*optimized.failure);
        }
        return optimized.plan;
    }

    /// Scanned tables are read first, so that no node's time includes that.
    QueryRun execute(const Query& query, const Plan& plan) {
        timed(spent_.load, [&] { loadTables(plan, executionOptions(query.settings, job_)); });
        const Activity activity("running");
        QueryRun run = timed(spent_.run, [&] {
            if (invocation_.changes || invocation_.analyze) {
                return runPlan(query, plan, job_, invocation_.changes ? RunDetail::Changes : RunDetail::Rows);
            }
            return runForRows(query, plan, job_);
        });
        std::ranges::for_each(fileNotices(plan), [this](const trace::Notice& notice) { tell(notice); });
        if (run.detour) {
            tell(*run.detour);
        }
        if (run.reordered) {
            printMessage("note", fmt::format("the plan that ran:\n{}", trimmed(planText(run.reordered))));
        }
        if (const std::uint64_t late = lateRowsIn(run.profile); late > 0) {
            printMessage("note", fmt::format("{} late {} dropped, behind the watermark", late,
                                             late == 1 ? "row was" : "rows were"));
        }
        return run;
    }

    void show(const Execution& run) { printResult(run, invocation_, std::exchange(spent_, {}), job_); }

    void printRows(const Query& query) {
        show(execute(query, physicalPlan(query)));
        tellWholeDivisions(query);
    }

    void tellWholeDivisions(const Query& query) {
        for (const WholeDivision& division : wholeDivisionsIn(query, session_)) {
            tell({division.message});
        }
    }

    void explain(const Query& query, ExplainDetails details) {
        const Plan plan = physicalPlan(query);
        const RunProfile profile = invocation_.analyze ? execute(query, plan).profile : RunProfile{};
        print(printableLines(explainText(query, plan, details, &profile)));
    }

    void show(const trace::Trace& trace) {
        if (invocation_.format == "json") {
            print(trace::toJson(trace) + "\n");
        } else if (invocation_.format == "html") {
            page_.add(trace);
        } else {
            printTrace(trace);
        }
    }

    void traceSteps(const Query& query) {
        const Optimized optimized = optimize(query, Tracing::On);
        show(*optimized.trace);
        if (optimized.failure) {
            refusePlan(*optimized.failure);
        }
    }

    /// A query that cannot be planned is a good reason to ask, so the failure is only a note here.
    void askWhyNot(const Query& query, const trace::Trace& trace) {
        const RuleDescription& rule = ruleNamed(invocation_.rule, *query.rules);
        printRuleName(rule);
        printWhyNot(whyNot(rule, trace, replayEnvironment(query, trace, job_)), trace);
        if (!trace.failure.empty()) {
            printMessage("note", "planning failed: " + trace.failure);
        }
    }

    void verify(Query query) {
        query.settings.set(std::string(Settings::checkPlansKey), "true");
        const Optimized optimized = optimize(query, Tracing::On);
        if (optimized.failure) {
            refusePlan(*optimized.failure);
        }
        verify(query, *optimized.trace);
    }

    void verify(const Query& query, const trace::Trace& trace) {
        if (!verifyAndPrint(query, trace, invocation_.format, job_)) {
            status_ = ExitStatus::Fault;
        }
    }

    const Invocation& invocation_;
    /// Only for progress, since Ctrl+C ends the program.
    JobToken job_;
    Session session_;
    Milliseconds spent_;
    int queries_ = 0;
    std::optional<Query> lastStored_;
    std::set<std::string> told_;
    ui::TracePage page_;
    ExitStatus status_ = ExitStatus::Success;
};

}  // namespace

ExitStatus carryOut(const Invocation& invocation, const JobControl& job) {
    try {
        // A job on a cluster must be cancelled before the program ends.
        const auto interrupt = invocation.flink ? std::make_optional<Interrupt>(job) : std::nullopt;
        const ExitStatus status =
            invocation.flink ? carryOutOnFlink(invocation, job.token()) : Runner(invocation, job.token()).run();
        flushOutput();
        return status;
    } catch (const Cancelled&) {
        printMessage("note", "stopped");
    } catch (const Error& error) {
        printMessage("error", error.report());
        if (error.code() == ErrorCode::Unsupported) {
            printMessage("note", "`planstep-cli flink trace` gives the same input to Flink's own planner");
        }
    } catch (const std::bad_alloc&) {
        printMessage("error", "out of memory");
    } catch (const std::exception& fault) {
        printMessage("error", fmt::format("a fault in planstep: {}", fault.what()));
    }
    return ExitStatus::Fault;
}

}  // namespace planstep::cli
