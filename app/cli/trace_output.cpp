#include "app/cli/trace_output.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/cli/result_output.h"
#include "app/cli/terminal.h"
#include "core/trace/trace_text.h"
#include "core/types/error.h"
#include "core/types/text/strings.h"
#include "ui/render/plain/shown_value.h"

namespace planstep::cli {
namespace {

using namespace trace;

constexpr std::size_t stepIndent = 4;

void printLine(std::size_t indent, const std::string& text) { print(std::string(indent, ' ') + text + "\n"); }

void printHeading(std::string_view title) {
    print("\n" + styled(fmt::format("== {} ==", title), Style::Heading) + "\n");
}

/// A node's text may have lines of its own, where it holds a subquery.
void printPlanLine(std::size_t indent, std::string_view mark, std::string_view text, std::optional<Style> style) {
    for (bool isFirst = true; isFirst || !text.empty(); isFirst = false) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        const std::string line = fmt::format("{}{}{}", mark, isFirst ? "" : "      ", text.substr(0, end));
        printLine(indent, style ? styled(line, *style) : printable(line));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
}

void printPlan(const Trace& trace, NodeId root) {
    for (const std::string& line : planLines(trace, root)) {
        printPlanLine(0, "", line, std::nullopt);
    }
}

void printTextTable(const TextTable& table, std::size_t indent) {
    Fields fields;
    for (const std::string& name : table.header) {
        fields.push_back({name, DataType::of(TypeId::Varchar)});
    }
    std::vector<std::vector<Value>> rows;
    for (const std::vector<std::string>& cells : table.rows) {
        std::ranges::transform(cells, std::back_inserter(rows.emplace_back()), Value::ofString);
    }
    printTable(ColumnTable::fromRows(std::move(fields), rows), indent);
}

std::string costText(const Cost& cost) {
    return fmt::format("{} cpu, {} memory, {} network, {} io, {} rows", formatQuantity(cost.cpu),
                       formatQuantity(cost.memory), formatQuantity(cost.network), formatQuantity(cost.io),
                       formatQuantity(cost.rows));
}

std::string verdictOf(const Step& step) {
    if (step.kind == StepKind::Declined) {
        return "  (declined)";
    }
    if (step.kind != StepKind::Alternative || !step.search) {
        return {};
    }
    return step.search->chosen ? "  (chosen)" : "  (not chosen)";
}

void printStep(const Trace& trace, const Step& step, std::size_t number) {
    const auto rule = std::ranges::find(trace.rules, step.rule, &RuleInfo::name);
    std::string remark = verdictOf(step);
    if (rule != trace.rules.end() && !rule->formerNames.empty()) {
        remark += "  also called " + joined(rule->formerNames);
    }
    if (rule != trace.rules.end() && !rule->isFlinks) {
        remark += "  [not Flink's]";
    }
    print(fmt::format("\n{}{}\n", styled(fmt::format("Step {}: {}", number, step.rule), Style::Heading),
                      styled(remark, Style::Faint)));
    print(wrapped(step.sentence.toString(), stepIndent));
    printEvents(trace, step.events, stepIndent);
    if (step.search && step.kind == StepKind::Alternative) {
        for (const auto& [label, cost] :
             {std::pair{"own cost:  ", step.search->ownCost}, {"total cost:", step.search->totalCost}}) {
            if (cost) {
                printLine(stepIndent, fmt::format("{} {}", label, costText(*cost)));
            }
        }
    }
    if (step.before != step.after) {
        print("\n");
        printDiff(trace, step.before, trace, step.after);
    }
}

}  // namespace

void printPageAfter(const ui::TracePage& page, const std::function<void()>& record) {
    const auto printPage = [&] { print(page.isEmpty() ? std::string() : page.html()); };
    try {
        record();
    } catch (const Error&) {
        printPage();
        throw;
    }
    printPage();
}

void printDiff(const Trace& first, trace::NodeId before, const Trace& second, trace::NodeId after) {
    constexpr std::size_t context = 2;
    for (const DiffLine& line : diffPlans(first, before, second, after, context)) {
        switch (line.change) {
            case DiffLine::Change::Kept: printPlanLine(stepIndent, "  ", line.text, Style::Faint); break;
            case DiffLine::Change::Removed: printPlanLine(stepIndent, "- ", line.text, Style::Removed); break;
            case DiffLine::Change::Added: printPlanLine(stepIndent, "+ ", line.text, Style::Added); break;
            case DiffLine::Change::LeftOut: printLine(stepIndent, styled("  " + line.text, Style::Faint)); break;
        }
    }
}

void printEvents(const Trace& trace, const std::vector<Event>& events, std::size_t indent) {
    bool isInStage = false;
    for (const Event& event : events) {
        isInStage = isInStage || event.isStage();
        const std::size_t depth = indent + (isInStage ? 2 : 0);
        if (event.isStage()) {
            printLine(indent, styled(event.name + ":", Style::Faint));
        } else if (const auto* table = std::get_if<TextTable>(&*event.value)) {
            printLine(depth, printable(event.name) + " =");
            printTextTable(*table, depth + 2);
        } else {
            printPlanLine(depth, "", fmt::format("{} = {}", event.name, valueText(trace, *event.value)), std::nullopt);
        }
    }
}

void printTrace(const Trace& trace) {
    if (trace.query) {
        printPlanLine(0, "", ui::maskedQuery(trace), std::nullopt);
    }
    printHeading("The plan as written");
    printPlan(trace, trace.firstPlan);

    auto step = trace.steps.begin();
    std::vector<std::string> idlePhases;
    const auto printIdlePhases = [&] {
        if (!idlePhases.empty()) {
            print("\n" + wrapped("No change in " + joined(std::exchange(idlePhases, {})) + ".", 0));
        }
    };
    for (const std::string& phase : trace.phases) {
        if (step == trace.steps.end() || step->phase != phase) {
            idlePhases.push_back(phase);
            continue;
        }
        printIdlePhases();
        printHeading(phase);
        for (; step != trace.steps.end() && step->phase == phase; ++step) {
            printStep(trace, *step, step - trace.steps.begin() + 1);
        }
    }
    if (trace.finalPlan) {
        printIdlePhases();
        printHeading("The final plan");
        printPlan(trace, *trace.finalPlan);
    }
}

}  // namespace planstep::cli
