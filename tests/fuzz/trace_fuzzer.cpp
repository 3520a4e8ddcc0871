#include <cstdint>
#include <cstdlib>

#include "core/trace/inquiries/lineage.h"
#include "core/trace/inquiries/trace_alignment.h"
#include "core/trace/json/trace_json.h"
#include "core/trace/trace_text.h"
#include "core/types/error.h"
#include "executor/execute.h"

namespace {

using namespace planstep::trace;

/// Follows every id, path and place, as the window would.
void show(const Trace& trace) {
    for (const Step& step : trace.steps) {
        diffPlans(trace, step.before, trace, step.after);
        lineageOfNode(trace, trace.steps.size(), step.after);
        for (const Event& event : step.events) {
            if (event.value) {
                valueText(trace, *event.value);
            }
        }
    }
    describeDivergence(align(trace, trace), {trace, "left"}, {trace, "right"}).toString();
}

/// Runs each step's plan over empty tables, which is enough for every operator to be set up.
void run(const Trace& trace) {
    planstep::ExecutionOptions options{.workLimit = 100'000};
    options.substituteRows = [](const planstep::Table& table) {
        return std::make_shared<const planstep::ColumnTable>(planstep::ColumnTable::fromRows(table.fields, {}));
    };
    for (const Step& step : trace.steps) {
        try {
            planstep::execute(trace.nodes.plan(step.after), options);
        } catch (const std::exception&) {
            continue;
        }
    }
}

}  // namespace

/// Any bytes are refused with an `Error`, or give a trace that can be shown, run, saved and read again.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    Trace trace;
    try {
        trace = fromJson({reinterpret_cast<const char*>(data), size});
    } catch (const planstep::Error&) {
        return 0;
    }
    show(trace);
    run(trace);
    if (fromJson(toJson(trace)).steps.size() != trace.steps.size()) {
        std::abort();
    }
    return 0;
}
