#include "executor/execute.h"

#include <deque>

#include "core/plan/plan_walk.h"
#include "executor/operators/operators.h"
#include "executor/runtime/counters.h"
#include "executor/runtime/run_context.h"
#include "executor/runtime/run_log.h"
#include "executor/runtime/task.h"

namespace planstep {
namespace {

Execution runCounted(const Plan& plan, const ExecutionOptions& options, engine::CounterTree& counters) {
    engine::RunContext context(options);
    ColumnTablePtr rows = engine::Task::runRoot(plan, context, counters);
    Execution execution{rows, counters.toProfile()};
    execution.changes = options.keepsChanges ? std::optional(Changelog{rows}) : std::nullopt;
    return execution;
}

void attachLogs(const Plan& node, const Path& path, engine::CounterTree& counters, engine::RunRecorder& recorder,
                std::deque<engine::OperatorLog>& logs) {
    for (std::size_t input = 0; input < node->inputs().size(); ++input) {
        attachLogs(node->inputs()[input], extended(path, input), counters.inputs[input], recorder, logs);
    }
    counters.counters.log = &logs.emplace_back(&recorder, recorder.addOperator(path, node));
}

}  // namespace

void loadTables(const Plan& plan, const ExecutionOptions& options) {
    if (!runsAsStream(plan, options)) {
        engine::loadScans(plan, options);
        return;
    }
    forEachNode(plan, [&](const Plan& node, const Path& /*path*/) {
        if (const auto* scan = node->as<Scan>(); scan != nullptr && scan->table->source) {
            scan->source()->changes({options.threads, options.stop});
        }
    });
}

Execution execute(const Plan& plan, const ExecutionOptions& options) {
    engine::CounterTree counters;
    counters.growTo(*plan);
    if (!options.recordsSteps) {
        return runCounted(plan, options, counters);
    }
    ExecutionOptions watched = options;
    watched.threads = 1;
    watched.earlyFilterRows.reset();
    engine::RunRecorder recorder(plan, options.timeZone);
    std::deque<engine::OperatorLog> logs;
    attachLogs(plan, {}, counters, recorder, logs);
    Execution execution = runCounted(plan, watched, counters);
    recorder.endOpenStep();
    execution.record = std::make_shared<trace::RunRecord>(std::move(recorder.record()));
    return execution;
}

}  // namespace planstep
