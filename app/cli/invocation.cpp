#include "app/cli/invocation.h"

#include <CLI/CLI.hpp>

#include "app/services/query.h"

namespace planstep::cli {
namespace {

using Command = Invocation::Command;

class Parser {
public:
    Parser() {
        app_.set_version_flag("--version", programVersion());
        app_.require_subcommand(1);
        app_.footer(
            "An INPUT is a .sql script, a data file (a table named after the file), a SQLite database (all its\n"
            "tables), a .planstep workspace (its tables, links and settings), a saved trace, a .lua rule (for\n"
            "`flink`, a .java rule), or - for a script on standard input. Files are taken in order, then each -e.\n"
            "The command applies to each query and trace; other statements just take effect.\n\n"
            "Example: planstep-cli trace t1.csv t2.csv -e \"SELECT * FROM t1 JOIN t2 ON t1.id = t2.id\"");

        CLI::App& run = addCommand(Command::Run, "run", "Run each query and print its rows");
        addRunOptions(run, {"table", "csv", "json", "markdown", "xlsx"});

        CLI::App& explain =
            addCommand(Command::Explain, "explain", "Print each query's first and final plan, as Flink does");
        addExplainDetails(explain);
        explain.add_flag("--analyze", invocation_.analyze, "Run the plan, and add what each node did");
        addInputs(explain, {});

        CLI::App& trace = addCommand(Command::Trace, "trace", "Print every step of the optimizer, with its variables");
        addInputs(trace, {"text", "json", "html"});

        CLI::App& whyNot = addCommand(Command::WhyNot, "why-not", "Say why a rule did not fire, or lost on cost");
        whyNot.add_option("RULE", invocation_.rule, "A rule's name, or a former one")->required();
        addInputs(whyNot, {});

        CLI::App& verify = addCommand(Command::Verify, "verify",
                                      "Compare the rows before and after every step; exit 1 if they differ");
        addInputs(verify, {"text", "json"});

        CLI::App& rules = addCommand(Command::Rules, "rules", "List the optimizer's rules, or describe one");
        rules.add_option("RULE", invocation_.rule, "A rule's name, a former one, or a .lua file");
        rules.add_option("--format", invocation_.format, "Default: text")->check(CLI::IsMember({"text", "markdown"}));
        addFlinkCommands();
    }

    std::variant<Invocation, ExitStatus> parse(int count, const char* const* arguments) {
        try {
            app_.parse(count, arguments);
        } catch (const CLI::ParseError& error) {
            return app_.exit(error) == 0 ? ExitStatus::Success : ExitStatus::WrongUsage;
        }
        if (app_.got_subcommand("flink")) {
            invocation_.flink = flink_;
        }
        return invocation_;
    }

private:
    CLI::App& addCommand(Command command, const std::string& name, const std::string& description) {
        return *app_.add_subcommand(name, description)->preparse_callback([this, command](std::size_t) {
            invocation_.command = command;
        });
    }

    void addFlinkCommands() {
        using enum Invocation::Flink::Command;
        CLI::App& flink = *app_.add_subcommand("flink", "Ask real Flink, which needs Flink and a JDK");
        flink.require_subcommand(1);
        const auto add = [&](Invocation::Flink::Command command, const char* name, const char* description) -> auto& {
            CLI::App& added = *flink.add_subcommand(name, description);
            added.preparse_callback([this, command](std::size_t) { flink_.command = command; });
            if (command != Export) {
                added.add_option("--flink-home", flink_.home, "The folder that has Flink's lib/. Default: FLINK_HOME")
                    ->type_name("DIR");
                added.add_flag("--stack-trace", flink_.stackTrace, "Print Java's stack trace for a failure");
            }
            return added;
        };
        CLI::App& trace = add(Trace, "trace", "Print every step of Flink's optimizer");
        CLI::App& explain = add(Explain, "explain", "Print Flink's own EXPLAIN");
        CLI::App& whyNot = add(WhyNot, "why-not", "Say why one of Flink's rules did not fire, or lost on cost");
        CLI::App& verify =
            add(Verify, "verify", "Compare the rows before and after Flink's steps; exit 1 if they differ");
        CLI::App& compare = add(Compare, "compare", "Compare planstep's plan with Flink's; exit 1 if they differ");
        CLI::App& run = add(Run, "run", "Run each query on Flink and print its rows");
        addInputs(add(Export, "export", "Print the last query as a script for Flink's SQL client"), {});
        add(Agent, "agent", "Print the path of the jar that records your own job, as a -javaagent");

        for (CLI::App* command : {&trace, &compare, &run}) {
            command->add_option("--address", flink_.address, "A session cluster for `run`. Default: an embedded Flink")
                ->type_name("HOST:PORT");
        }
        for (CLI::App* command : {&trace, &explain, &whyNot, &verify, &compare, &run}) {
            addRepeatable(*command, "--jar", "FILE", "A jar with connectors, formats, functions or rules", flink_.jars);
            addRepeatable(*command, "--rule", "CLASS", "A rule in one of the jars", flink_.ruleClasses);
            command->add_option("--phase", flink_.phase, "Where rules in Java go. Default: predicate_pushdown")
                ->type_name("NAME");
        }
        for (CLI::App* command : {&trace, &compare}) {
            addRepeatable(*command, "--explain", "FILE", "Text of Flink's EXPLAIN, or -, to use instead of Flink",
                          flink_.explainFiles);
        }
        run.add_option("--max-changes", flink_.maxChanges,
                       "Stop a query without an end after this many. Default: 100000")
            ->type_name("N")
            ->check(CLI::PositiveNumber);
        addInputs(trace, {"text", "json", "html"});
        addExplainDetails(explain);
        addInputs(explain, {});
        whyNot.add_option("RULE", invocation_.rule, "A rule's name, as Flink prints it")->required();
        addInputs(whyNot, {});
        addInputs(verify, {"text", "json"});
        addInputs(compare, {"text", "json"});
        trace.add_flag("--keep-converters", flink_.keepConverters, "Keep the steps that only change a node's traits");
        addRunOptions(run, {"table", "csv", "json", "markdown"});
    }

    static void addRepeatable(CLI::App& command, const char* name, const char* type, const char* description,
                              std::vector<std::string>& values) {
        command.add_option(name, values, description)->type_name(type)->allow_extra_args(false);
    }

    void addExplainDetails(CLI::App& command) {
        command.add_flag("--cost", invocation_.details.cost, "Add estimated rows and costs");
        command.add_flag("--changelog", invocation_.details.changelog, "Add each node's changelog mode");
        command.add_flag("--advice", invocation_.details.advice,
                         "Add the reasons for a streaming plan's updates, and its state");
    }

    void addRunOptions(CLI::App& command, const std::vector<std::string>& formats) {
        command.add_flag("--changes", invocation_.changes, "Print the changelog: +I, -U, +U and -D");
        command.add_flag("--raw", invocation_.raw, "In csv, put no ' before text that looks like a formula");
        addInputs(command, formats);
    }

    void addInputs(CLI::App& command, const std::vector<std::string>& formats) {
        if (!formats.empty()) {
            command.add_option("--format", invocation_.format, "Default: " + formats.front())
                ->check(CLI::IsMember(formats));
        }
        command.add_option("INPUT", invocation_.files, "Scripts and data files");
        const auto addEach = [&](const char* name, const char* type, const char* description, const auto& take) {
            command.add_option_function<std::string>(name, take, description)->type_name(type)->trigger_on_parse();
        };
        addEach("-e", "SQL", "A script", [this](const std::string& sql) { invocation_.scripts.push_back(sql); });
        addEach("--define", "NAME=VALUE", "What ${NAME} stands for in scripts",
                [this](const std::string& text) { define(text); });
        command.callback([this] {
            if (invocation_.files.empty() && invocation_.scripts.empty() && flink_.explainFiles.empty()) {
                throw CLI::RequiredError("An INPUT or -e SQL");
            }
        });
    }

    void define(const std::string& assignment) {
        const std::size_t equals = assignment.find('=');
        if (equals == 0 || equals == std::string::npos) {
            throw CLI::ValidationError("--define", "expected NAME=VALUE, not '" + assignment + "'");
        }
        invocation_.defines[assignment.substr(0, equals)] = assignment.substr(equals + 1);
    }

    CLI::App app_{"Steps through the optimization of SQL queries as Apache Flink would do it, and runs them.",
                  "planstep-cli"};
    Invocation invocation_;
    Invocation::Flink flink_;
};

}  // namespace

std::variant<Invocation, ExitStatus> parseArguments(int count, const char* const* arguments) {
    return Parser().parse(count, arguments);
}

}  // namespace planstep::cli
