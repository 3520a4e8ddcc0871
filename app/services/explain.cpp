#include "app/services/explain.h"

#include <fmt/format.h>

#include "core/plan/notation/plan_text.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_walk.h"
#include "core/plan/streams/advice.h"
#include "core/plan/streams/stream_wording.h"
#include "core/trace/trace_text.h"
#include "core/types/text/strings.h"
#include "core/types/value_text.h"
#include "optimizer/estimates/cost_model.h"

namespace planstep {
namespace {

std::string costText(const Plan& node, Estimator& estimator) {
    const Cost cost = totalCost(node, estimator);
    return fmt::format(": rowcount = {}, cumulative cost = {{{} rows, {} cpu, {} io, {} network, {} memory}}",
                       formatDouble(estimator.rows(node)), formatDouble(cost.rows), formatDouble(cost.cpu),
                       formatDouble(cost.io), formatDouble(cost.network), formatDouble(cost.memory));
}

std::string countersText(double estimatedRows, const NodeCounters& counters) {
    const auto rows = static_cast<double>(counters.rows);
    std::string text = fmt::format("estimated {} rows, actual {}", formatQuantity(estimatedRows), formatQuantity(rows));
    if (const double factor = misestimateFactor(estimatedRows, rows);
        factor >= largeMisestimate && !counters.isFilteredEarly) {
        text += fmt::format(" (!! estimate {} times too {})", formatQuantity(std::round(factor)),
                            estimatedRows > rows ? "high" : "low");
    }
    text += counters.isFilteredEarly ? " (filtered early)" : "";
    text += fmt::format(", {:.2f} ms", counters.milliseconds);
    for (const auto& [bytes, label] : {std::pair{counters.peakMemoryBytes, "memory"},
                                       {counters.spilledBytes, "spilled"},
                                       {counters.exchangedBytes, "exchanged"}}) {
        if (bytes > 0) {
            text += fmt::format(", {} {}", formatBytes(static_cast<double>(bytes)), label);
        }
    }
    text += counters.lateRows > 0 ? fmt::format(", {} late rows dropped", counters.lateRows) : "";
    for (const Message& remark : counters.remarks) {
        text += "; " + remark.toString();
    }
    return "  -- " + text;
}

std::string sections(const std::string& firstPlan, const std::string& physicalPlan) {
    return fmt::format("== Abstract Syntax Tree ==\n{}\n== Optimized Physical Plan ==\n{}", firstPlan, physicalPlan);
}

}  // namespace

std::string explainText(const Query& query, const Plan& physicalPlan, ExplainDetails details, const RunProfile* run) {
    const PlanningEnvironment environment = planningEnvironment(query);
    Estimator estimator(environment.statistics, environment.options);
    const auto lineOf = [&](const Plan& node, const Path& path) {
        const NodeText notation = flinkNotation(*node);
        std::string text = (details.changelog ? withChangelogMode(notation, *node) : notation).toString() +
                           (details.cost ? costText(node, estimator) : "");
        if (run != nullptr && run->contains(path)) {
            text += countersText(estimator.rows(node), run->at(path));
        }
        return text;
    };
    return sections(planText(query.plan), planText(physicalPlan, lineOf)) +
           (details.advice ? "\n" + adviceText(physicalPlan, environment.options) : "");
}

std::string adviceText(const Plan& physicalPlan, const Options& options) {
    const std::vector<Advice> all = adviceOn(physicalPlan, options);
    std::string text = "== Advice ==\n";
    for (const Advice& advice : all) {
        text += fmt::format("{}{}, at {}: {}\n", advice.isWarning ? "[!] " : "", headingOf(advice.topic).toString(),
                            titleOf(*nodeAt(physicalPlan, advice.path)).text, advice.text.toString());
        for (const Cause& cause : advice.causes) {
            text += fmt::format("    {}\n", cause.sentence.toString());
        }
    }
    return all.empty() ? text + whyNoAdvice(*physicalPlan).toString() + "\n" : text;
}

std::string explainText(const trace::Trace& trace, ExplainDetails details) {
    const auto textOf = [&](trace::NodeId root) {
        return planText(trace.nodes.plan(root), [&](const Plan& node, const Path& path) {
            const NodeText& notation = trace.nodes[trace::nodeAt(trace, root, path)].notation;
            return (details.changelog ? withChangelogMode(notation, *node) : notation).toString();
        });
    };
    const std::string plans = sections(textOf(trace.firstPlan), textOf(*trace.finalPlan));
    return details.advice ? plans + "\n" + adviceText(trace.nodes.plan(*trace.finalPlan), trace.basis.options())
                          : plans;
}

}  // namespace planstep
