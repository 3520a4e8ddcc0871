#include <algorithm>
#include <chrono>

#include "core/plan/plan_walk.h"
#include "core/plan/streams/update_before.h"
#include "core/plan/streams/upsert_keys.h"
#include "core/types/error.h"
#include "executor/execute.h"
#include "executor/operators/operators.h"
#include "executor/rows/chunks.h"
#include "executor/runtime/run_context.h"
#include "executor/stream/stream_recording.h"

namespace planstep {

namespace engine::stream {
namespace {

/// The key by which the changes at the plan's top replace rows, if they come without the old rows.
std::optional<std::vector<int>> keyOfResult(const Node& top) {
    const auto* sink = top.as<Sink>();
    const Node& sender = sink != nullptr ? *top.input() : top;
    const bool sendsUpserts = sender.changelog().updatesAfter && !sender.changelog().updatesBefore;
    if (sink != nullptr && (sink->materializes || sendsUpserts) && !keyOfSink(*sink).empty()) {
        return keyOfSink(*sink);
    }
    const UpsertKeys keys = sendsUpserts ? upsertKeys(sender) : UpsertKeys();
    return keys.empty() ? std::nullopt : std::optional(keys.front());
}

/// A query's client wants the old rows of updates, and so does a result that has no key to find them by.
Plan asRun(const Plan& plan) {
    if (const auto* set = plan->as<StatementSet>()) {
        return replaceAt(plan, extended({}, set->shown), asRun(shownStatement(plan)));
    }
    if (plan->kind() != NodeKind::Sink) {
        return withUpdateBefore(plan);
    }
    return keyOfResult(*plan) ? plan : plan->withInputs({withUpdateBefore(plan->input())});
}

/// Gathers what one stage sends.
class Collector {
public:
    Collector(const Node& node, bool keepsChanges) : fields_(node.fields()), keepsChanges_(keepsChanges) {
        const std::optional<std::vector<int>> key = keyOfResult(node);
        if (key || (node.kind() == NodeKind::Sink ? *node.input() : node).changelog().revises()) {
            fold_.emplace(fields_, key);
        }
    }

    void add(const Changes& changes) {
        if (changes.rows.rows == 0) {
            return;
        }
        if (fold_) {
            fold_->add(changes.rows, changes.kinds);
        }
        if (!fold_ || keepsChanges_) {
            chunks_.push_back(dense({changes.rows}));
        }
        if (keepsChanges_) {
            kinds_.insert(kinds_.end(), changes.kinds.begin(), changes.kinds.end());
        }
    }

    Changelog changes() const { return {std::make_shared<const ColumnTable>(fields_, chunks_), kinds_}; }
    ColumnTablePtr rows() const { return fold_ ? fold_->rows() : changes().rows; }

private:
    Fields fields_;
    bool keepsChanges_;
    std::optional<ChangeFold> fold_;
    std::vector<Chunk> chunks_;
    std::vector<ChangeKind> kinds_;
};

class StreamRun {
public:
    StreamRun(const Plan& plan, const ExecutionOptions& options)
        : plan_(asRun(plan)),
          environment_{
              options,
              {.runSubquery =
                   [this](const Plan& subquery) { return execute(subquery, environment_.batchOptions()).rows; },
               .startTime = options.stream.clockStart.value_or(startTimeOf(options)),
               .timeZone = options.timeZone}},
          recorder_(options.recordsSteps ? std::make_unique<RunRecorder>(plan_, options.timeZone) : nullptr),
          arrival_(environment_),
          pipeline_(plan_, environment_, arrival_, recorder_.get()),
          outputs_(stages().size()),
          facts_(stages().size()),
          counters_(stages().size()) {}

    Execution run() {
        const ExecutionOptions& options = environment_.options;
        Collector result(stages().back().op->node(), options.keepsChanges);
        const std::optional<int> ordered = stageOfOrder();
        Collector top(stages()[ordered.value_or(0)].op->node(), false);
        while (!arrival_.isOver()) {
            throwIfStopped(options.stop);
            runRound();
            result.add(outputs_.back());
            if (ordered) {
                top.add(outputs_[*ordered]);
            }
        }
        Execution execution{ordered ? inOrder(*ordered, top.rows()) : result.rows(), profile()};
        execution.changes = options.keepsChanges ? std::optional(result.changes()) : std::nullopt;
        if (recorder_) {
            recorder_->record().resultKey = keyOfResult(stages().back().op->node());
            execution.record = std::make_shared<trace::RunRecord>(std::move(recorder_->record()));
        }
        return execution;
    }

private:
    std::vector<Pipeline::Stage>& stages() { return pipeline_.stages(); }

    void runRound() {
        if (recorder_) {
            recorder_->nextEvent();
        }
        const bool records = recorder_ && recorder_->isOn();
        const Ticks ticks = arrival_.advance(records ? 1 : batchRows);
        for (std::size_t position = 0; position < stages().size(); ++position) {
            const auto start = std::chrono::steady_clock::now();
            Pipeline::Stage& stage = stages()[position];
            std::vector<Changes> several;
            std::span<const Changes> inputs(
                stage.inputs.empty() ? &arrival_.arrivedFrom(stage.feed) : &outputs_[stage.inputs.front()], 1);
            if (stage.inputs.size() > 1) {
                std::ranges::transform(stage.inputs, std::back_inserter(several),
                                       [&](int input) { return outputs_[input]; });
                inputs = several;
            }
            outputs_[position] =
                records ? processRecorded(stage, inputs, ticks, facts_) : stage.op->process(inputs, ticks);
            counters_[position].rows += outputs_[position].rows.rows;
            counters_[position].milliseconds +=
                std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
        }
    }

    /// A changelog has no order, but the table of `ORDER BY … LIMIT` is expected in one.
    std::optional<int> stageOfOrder() {
        int stage = static_cast<int>(stages().size()) - 1;
        const auto isPlainCalc = [](const Node& node) {
            return node.kind() == NodeKind::Calc && std::ranges::all_of(node.expressions(), &Expr::isDeterministic);
        };
        while (isPlainCalc(stages()[stage].op->node())) {
            stage = stages()[stage].inputs.front();
        }
        const auto* limit = stages()[stage].op->node().as<Limit>();
        return limit != nullptr && !limit->keys.empty() ? std::optional(stage) : std::nullopt;
    }

    ColumnTablePtr inOrder(int stage, ColumnTablePtr rows) {
        const auto& limit = stages()[stage].op->node().to<Limit>();
        const Plan sorted =
            makeNode(Sort{limit.keys}, {makeNode(WorkTable{.columns = limit.fields(), .rows = std::move(rows)}, {})});
        return execute(replaceAt(plan_, stages()[stage].path, sorted), environment_.batchOptions()).rows;
    }

    RunProfile profile() {
        RunProfile profile;
        for (std::size_t position = 0; position < stages().size(); ++position) {
            counters_[position].lateRows = stages()[position].op->lateRows();
            profile[stages()[position].path] = counters_[position];
        }
        return profile;
    }

    Plan plan_;
    Environment environment_;
    std::unique_ptr<RunRecorder> recorder_;
    Arrival arrival_;
    Pipeline pipeline_;
    /// For each stage.
    std::vector<Changes> outputs_;
    std::vector<std::vector<trace::FactId>> facts_;
    std::vector<NodeCounters> counters_;
};

/// What decides whether the batch engine gives the same rows.
struct Dependence {
    bool onOrderOrTime = false;
    /// The shortest time to live, in milliseconds.
    std::optional<std::int64_t> timeToLive;
    std::vector<const Scan*> scans;

    void addTimeToLive(std::int64_t milliseconds) {
        timeToLive = milliseconds > 0 ? std::min(milliseconds, timeToLive.value_or(milliseconds)) : timeToLive;
    }

    void add(const Node& node) {
        static constexpr NodeKind timelessKinds[] = {NodeKind::Values,
                                                     NodeKind::Calc,
                                                     NodeKind::Exchange,
                                                     NodeKind::Expand,
                                                     NodeKind::SetOperation,
                                                     NodeKind::TableFunction,
                                                     NodeKind::GroupAggregate,
                                                     NodeKind::StreamingJoin,
                                                     NodeKind::LookupJoin,
                                                     NodeKind::WatermarkAssigner,
                                                     NodeKind::MiniBatchAssigner,
                                                     NodeKind::Spool,
                                                     NodeKind::Sink,
                                                     NodeKind::Correlate};
        if (const auto* scan = node.as<Scan>()) {
            scans.push_back(scan);
            onOrderOrTime = onOrderOrTime || node.changelog().revises();
        } else {
            onOrderOrTime = onOrderOrTime || std::ranges::count(timelessKinds, node.kind()) == 0;
        }
        if (const auto* aggregate = node.as<GroupAggregate>()) {
            addTimeToLive(parseDuration(aggregate->stateTtl.value_or("")).value_or(0));
        } else if (const auto* join = node.as<StreamingJoin>()) {
            std::ranges::for_each(join->join.hints, [&](const JoinHint& hint) {
                addTimeToLive(parseDuration(hint.stateTtl).value_or(0));
            });
        }
        std::ranges::for_each(node.inputs(), [this](const Plan& input) { add(*input); });
    }

    bool stateMayExpire(const ExecutionOptions& options) const {
        std::int64_t events = 0;
        for (const Scan* scan : timeToLive ? std::span(scans) : std::span<const Scan* const>()) {
            requireRunnable(*scan, options);
            events += static_cast<std::int64_t>(
                          sourceFor(*scan, options)->rows({options.threads, options.stop})->rowCount()) +
                      1;
        }
        return timeToLive && events * options.stream.clockStep >= *timeToLive;
    }
};

}  // namespace

}  // namespace engine::stream

bool runsAsStream(const Plan& plan, const ExecutionOptions& options) {
    const Plan statement = shownStatement(plan);
    const Node& sender = statement->kind() == NodeKind::Sink ? *statement->input() : *statement;
    if (!sender.streams() || sender.changelog().isEmpty()) {
        return false;
    }
    const StreamOptions& stream = options.stream;
    const bool isStaged = stream.arrival.kind != ArrivalOrder::Kind::EventTime || !stream.arrival.first.empty() ||
                          stream.clockStart || stream.clockStep != StreamOptions().clockStep;
    engine::stream::Dependence dependence;
    dependence.addTimeToLive(stream.stateTtl);
    dependence.add(*statement);
    return options.keepsChanges || options.recordsSteps || isStaged || dependence.onOrderOrTime ||
           dependence.stateMayExpire(options);
}

Execution executeStream(const Plan& plan, const ExecutionOptions& options) {
    return engine::stream::StreamRun(plan, options).run();
}

}  // namespace planstep
