#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/plan/operators/operators.h"
#include "executor/batch.h"
#include "executor/expressions/compiled_expr.h"
#include "executor/runtime/early_filter.h"
#include "executor/runtime/rank_limit.h"
#include "executor/runtime/resources.h"

/// The contract between the engine and an operator.
///
/// An operator is a function of a `Task`. It `read`s its inputs one after another, and `emit`s batches.
/// One that streams emits from inside its consumer, so a chain of them is a pipeline that each thread
/// runs on morsels of its own. One that blocks emits after the read, through `forEachMorsel`.
///
/// - Order. Rows are ordered by their lane's morsel number, and within a morsel by arrival. An operator
///   keeps order by emitting on the lane that it was given.
/// - Memory. What grows with the input is held under a `Reservation`, and spilled when that is refused.
/// - Stopping. `emit` and `forEachMorsel` check for it; any other long loop calls `checkStop`. Stop and
///   failure are exceptions, so all clean-up is in destructors.
/// - Counters. Rows, time, memory and spilled bytes are booked to the node without the operator's help.
/// - Sharing. An input that equals another may be replayed instead of run; its reader cannot tell.
/// - Early filters. They pass down to the inputs without the operator's help; only a scan applies them.
namespace planstep::engine {

/// Where a batch travels. One thread carries a whole morsel.
struct Lane {
    /// Below `Task::workers()`, and never used by two threads at once: an index for per-thread state.
    std::size_t worker = 0;
    std::uint64_t morsel = 0;
};

enum class Delivery : std::uint8_t {
    Parallel,  ///< from many threads at once
    InOrder,   ///< from the calling thread, in the rows' order
};

/// Never gets an empty batch.
using Consumer = std::function<void(const Batch&, Lane)>;
/// A consumer whose lane is settled. It may get an empty batch.
using Output = std::function<void(const Batch&)>;

class RowBuffer;
class SharedResults;
struct SharedResult;

/// One run of one node.
class Task {
public:
    /// Runs a whole plan.
    static ColumnTablePtr runRoot(const Plan& plan, RunContext& context, CounterTree& counters);

    const Node& node() const { return *node_; }
    /// How the parent wants this node's rows. A streaming operator asks the same of its input.
    Delivery delivery() const { return parent_.delivery; }
    std::size_t workers() const { return resources_.context().threads(); }
    Resources& resources() { return resources_; }
    const ExecutionOptions& options() const { return resources_.context().options(); }

    /// Null unless the run is recorded, and this is a node of its plan or does a lookup join's work. Its inputs then
    /// come a row at a time.
    OperatorLog* log() const;
    /// Null for a node that the plan does not have.
    const CounterTree* counterTree() const { return place_.tree; }
    /// On this node's columns, from the joins above.
    const EarlyFilters& earlyFilters() const { return place_.filters; }

    /// On this node's rows, from a filter above its window.
    const std::optional<RankLimit>& rankLimit() const { return place_.rankLimit; }
    /// Notes that this node, and its reader, give fewer rows than the plan has them give.
    void markFilteredEarly();

    /// The node that has this one for its input, if that is its only reader and the run is not recorded.
    const Node* reader() const { return log() == nullptr ? parent_.node : nullptr; }
    /// The columns that the parent reads, ascending, if that is known. The others may hold anything.
    std::optional<std::vector<int>> wantedColumns() const;

    /// Runs an input to its end. To end it early, read it in order and throw from the consumer.
    /// The input may leave out rows that fail `filters`.
    void read(std::size_t input, Delivery delivery, const Consumer& consumer, EarlyFilters filters = {});
    /// Runs a plan that does part of this node's work. The node's inputs within it keep their own counters.
    void read(const Plan& helper, Delivery delivery, const Consumer& consumer);
    /// Runs an input with other literals in it. Any thread may call this; the input's counters add up.
    void readVariant(std::size_t input, const Plan& variant, const Consumer& consumer);

    void emit(const Batch& batch, Lane lane);
    /// These call `emit`.
    Consumer emitter();
    Output outputOn(Lane lane);

    /// Starts a pipeline, on as many threads as `delivery()` allows. Its rows follow all emitted so far.
    void forEachMorsel(std::size_t count, const std::function<void(std::size_t index, Lane)>& body);
    /// The same over `rows` rows, a batch at a time, or up to `batchesAtOnce`.
    void forEachBatch(std::size_t rows, const std::function<void(std::size_t first, std::size_t count, Lane)>& body,
                      std::size_t batchesAtOnce = 1);
    /// For a pipeline of one morsel, on the calling thread.
    Lane newLane();

    /// The result is valid while this task is.
    CompiledExpr compile(const Expr& expr) { return {expr, evaluation()}; }
    EvaluationContext evaluation();

private:
    struct Parent {
        const Consumer& consumer;
        Delivery delivery;
        Counters* counters;
        /// Null unless it has this node for its input, and is its only reader.
        const Node* node = nullptr;
    };
    struct Place {
        /// Null for a node that the user's plan does not have.
        CounterTree* tree = nullptr;
        /// The task that such a node works for, if that one has a tree.
        Task* owner = nullptr;
        SharedResults* shared = nullptr;
        EarlyFilters filters;
        std::optional<RankLimit> rankLimit;
    };

    Task(Plan node, RunContext& context, Counters& counters, Parent parent, Place place);

    void runChild(const Plan& plan, Place place, Delivery delivery, const Consumer& consumer);
    void emitRecorded(const Batch& batch, Lane lane);
    void replay(SharedResult& shared);
    void replay(const Spool& spool);
    void fill(SharedResult& shared);
    void emitAll(const RowBuffer& rows);
    CounterTree* claimInput(const Plan& plan);
    ColumnTablePtr collect(const Plan& plan, Place place);
    Place placeOfHelper(const Plan& helper);

    Plan node_;
    Resources resources_;
    Parent parent_;
    Place place_;
    std::vector<bool> claimedInputs_;
};

/// Calls the function for the task's operator.
void runOperator(Task& task);

}  // namespace planstep::engine
