#pragma once

#include <memory>
#include <span>

#include "core/plan/operators/operators.h"
#include "executor/execute.h"
#include "executor/expressions/compiled_expr.h"
#include "executor/runtime/run_log.h"

/// The contract between the stream engine and an operator.
///
/// An operator behaves as if it took one change at a time, as Flink's do at parallelism 1. It is handed those of many
/// events at once, so that expressions and accumulators still work on columns. While a run is recorded it is handed
/// one.
namespace planstep::engine::stream {

/// The number of an input event. All that follows from it has the same.
using Tick = std::int64_t;

using trace::endOfTime;
inline constexpr std::int64_t beforeAllTime = std::numeric_limits<std::int64_t>::min();

struct WatermarkAt {
    Tick tick = 0;
    std::int64_t milliseconds = 0;
};

/// What travels on one edge during some ticks. Within a tick, the changes come before the watermark.
struct Changes {
    Chunk rows;
    std::vector<ChangeKind> kinds;
    std::vector<Tick> ticks;
    std::vector<WatermarkAt> watermarks;

    /// The same changes with other rows, one for each of `sources`.
    Changes madeFrom(std::span<const RowIndex> sources, Chunk made) const;
    bool ends() const { return !watermarks.empty() && watermarks.back().milliseconds == endOfTime; }
};

/// From `first` up to but without `end`: the ticks through which the clock moves after the inputs.
struct Ticks {
    Tick first = 0;
    Tick end = 0;
};

/// What the operators of one run share.
struct Environment {
    const ExecutionOptions& options;
    EvaluationContext evaluation;

    /// Processing time, in milliseconds.
    std::int64_t clockAt(Tick tick) const { return (evaluation.startTime / 1'000) + (tick * options.stream.clockStep); }
    ExecutionOptions batchOptions() const;
    /// For the work on a finished set of rows, such as a closed window's.
    Chunk runInBatch(const Plan& plan) const;
};

/// What an operator is made from.
struct Setup {
    Plan node;
    const Environment& environment;
    OperatorLog log;
};

class Operator {
public:
    explicit Operator(Setup setup)
        : node_(std::move(setup.node)), environment_(setup.environment), log_(std::move(setup.log)) {}
    Operator(const Operator&) = delete;
    Operator& operator=(const Operator&) = delete;
    virtual ~Operator() = default;

    virtual Changes process(std::span<const Changes> inputs, Ticks ticks) = 0;

    const Node& node() const { return *node_; }
    OperatorLog& log() { return log_; }
    std::uint64_t lateRows() const { return lateRows_; }

protected:
    const Environment& environment() const { return environment_; }
    void countLateRow();

private:
    Plan node_;
    const Environment& environment_;
    OperatorLog log_;
    std::uint64_t lateRows_ = 0;
};

using OperatorPtr = std::unique_ptr<Operator>;

/// A plan that gives these rows.
Plan planOf(const Fields& fields, Chunk rows);

}  // namespace planstep::engine::stream
