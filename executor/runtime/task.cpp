#include "executor/runtime/task.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/plan/expr/expr_walk.h"
#include "executor/rows/chunks.h"
#include "executor/runtime/run_log.h"
#include "executor/runtime/shared_results.h"
#include "executor/runtime/spools.h"

namespace planstep::engine {
namespace {

constexpr std::size_t maxBatchesInMorsel = 16;
/// Enough that the threads end at about the same time.
constexpr std::size_t wantedMorsels = 64;

}  // namespace

Task::Task(Plan node, RunContext& context, Counters& counters, Parent parent, Place place)
    : node_(std::move(node)), resources_(context, counters), parent_(parent), place_(std::move(place)) {}

ColumnTablePtr Task::runRoot(const Plan& plan, RunContext& context, CounterTree& counters) {
    SharedResults shared(plan);
    const Consumer nobody;
    Task caller(plan, context, counters.counters, {nobody, Delivery::Parallel, nullptr}, {});
    return caller.collect(plan, {.tree = &counters, .shared = counters.counters.log == nullptr ? &shared : nullptr});
}

ColumnTablePtr Task::collect(const Plan& plan, Place place) {
    std::mutex mutex;
    std::vector<MorselChunk> pieces;
    runChild(plan, std::move(place), Delivery::Parallel, [&](const Batch& batch, Lane lane) {
        Chunk chunk = dense(batch);
        const std::scoped_lock lock(mutex);
        pieces.push_back({lane.morsel, std::move(chunk)});
    });
    return std::make_shared<const ColumnTable>(plan->fields(), inMorselOrder(std::move(pieces)));
}

std::optional<std::vector<int>> Task::wantedColumns() const {
    const Node* above = reader();
    const bool projects = above != nullptr && (above->kind() == NodeKind::Calc || above->kind() == NodeKind::Project);
    return projects ? std::optional(columnsRead(above->expressions())) : std::nullopt;
}

void Task::markFilteredEarly() {
    resources_.counters().isFilteredEarly = true;
    parent_.counters->isFilteredEarly = true;
}

void Task::read(std::size_t input, Delivery delivery, const Consumer& consumer, EarlyFilters filters) {
    const Plan& plan = node_->inputs()[input];
    Place place = place_.tree != nullptr ? Place{.tree = &place_.tree->inputs[input], .shared = place_.shared}
                                         : placeOfHelper(plan);
    place.filters = std::move(filters);
    place.rankLimit = rankLimitForInput(*node_, place_.rankLimit);
    std::ranges::move(filtersForInput(*node_, input, place_.filters), std::back_inserter(place.filters));
    if (place.tree != nullptr) {
        for (EarlyFilter& filter : place.filters) {
            filter.passed.push_back(&place.tree->counters);
        }
    }
    runChild(plan, std::move(place), delivery, consumer);
}

void Task::read(const Plan& helper, Delivery delivery, const Consumer& consumer) {
    runChild(helper, placeOfHelper(helper), delivery, consumer);
}

Task::Place Task::placeOfHelper(const Plan& helper) {
    Task* owner = place_.tree != nullptr ? this : place_.owner;
    return {owner != nullptr ? owner->claimInput(helper) : nullptr, owner, place_.shared};
}

void Task::readVariant(std::size_t input, const Plan& variant, const Consumer& consumer) {
    CounterTree* tree = place_.tree != nullptr ? &place_.tree->inputs[input] : nullptr;
    runChild(variant, {.tree = tree}, Delivery::InOrder, consumer);
}

CounterTree* Task::claimInput(const Plan& plan) {
    claimedInputs_.resize(node_->inputs().size());
    for (std::size_t input = 0; input < claimedInputs_.size(); ++input) {
        if (!claimedInputs_[input] && node_->inputs()[input] == plan) {
            claimedInputs_[input] = true;
            return &place_.tree->inputs[input];
        }
    }
    return nullptr;
}

void Task::runChild(const Plan& plan, Place place, Delivery delivery, const Consumer& consumer) {
    resources_.checkStop();
    Counters& counters = place.tree != nullptr ? place.tree->counters : resources_.counters();
    const Stopwatch stopwatch(&counters);
    SharedResult* shared = place.shared != nullptr ? place.shared->find(plan) : nullptr;
    const Node* reader = node_->inputs().size() == 1 && node_->input() == plan ? node_.get() : nullptr;
    Task child(plan, resources_.context(), counters, {consumer, delivery, &resources_.counters(), reader},
               std::move(place));
    if (shared != nullptr) {
        child.replay(*shared);
    } else if (const auto* spool = plan->as<Spool>()) {
        child.replay(*spool);
    } else {
        runOperator(child);
    }
}

void Task::replay(SharedResult& shared) {
    fill(shared);
    const auto store = --shared.readers > 0 ? shared.store : std::move(shared.store);
    emitAll(store->rows);
}

void Task::replay(const Spool& spool) {
    SpooledRows& spooled = resources_.context().spools().of(spool);
    {
        const std::scoped_lock lock(spooled.filling);
        fill(spooled.result);
    }
    if (!spool.condition) {
        emitAll(spooled.result.store->rows);
        return;
    }
    const Lane lane = newLane();
    for (const Batch& batch : spooled.find(spool.condition.operand(0).index(), spool.condition.operand(1).value())) {
        emit(batch, lane);
    }
}

/// Runs the node, unless another reader has.
void Task::fill(SharedResult& shared) {
    // Other readers want other rows.
    place_.filters.clear();
    place_.rankLimit.reset();
    if (!shared.store) {
        auto store = std::make_shared<SharedResult::Store>(resources_.context(), resources_.counters());
        const Consumer keep = [&](const Batch& batch, Lane lane) { store->rows.add(dense(batch), lane.morsel); };
        Task producer(node_, resources_.context(), resources_.counters(),
                      {keep, Delivery::Parallel, &resources_.counters()}, place_);
        runOperator(producer);
        store->rows.seal();
        shared.store = std::move(store);
        shared.producer = place_.tree;
    } else if (place_.tree != nullptr && place_.tree != shared.producer) {
        place_.tree->sameAs = shared.producer;
    }
    place_.tree = nullptr;  // The producer has counted the rows.
}

void Task::emitAll(const RowBuffer& rows) {
    const std::size_t morsels = std::min(rows.chunkCount(), (rows.rowCount() + batchRows - 1) / batchRows);
    forEachMorsel(morsels, [&](std::size_t morsel, Lane lane) {
        const std::size_t end = (morsel + 1) * rows.chunkCount() / morsels;
        for (std::size_t index = morsel * rows.chunkCount() / morsels; index < end; ++index) {
            emit({rows.chunk(index)}, lane);
        }
    });
}

void Task::emit(const Batch& batch, Lane lane) {
    resources_.checkStop();
    resources_.context().countWork(batch.size());
    if (batch.size() == 0) {
        return;
    }
    if (place_.tree != nullptr) {
        place_.tree->counters.rows += batch.size();
    }
    const Stopwatch stopwatch(parent_.counters);
    if (place_.tree != nullptr && log() != nullptr) {
        emitRecorded(batch, lane);
    } else {
        parent_.consumer(batch, lane);
    }
}

void Task::emitRecorded(const Batch& batch, Lane lane) {
    OperatorLog& own = *log();
    const Chunk rows = dense(batch);
    const EncodedRows encoded(rows);
    std::size_t row = 0;
    for (; row < rows.rows && own; ++row) {
        own.recorder().passOn(own.op(), std::string(encoded[row]),
                              parent_.counters->log != &own ? parent_.counters->log : nullptr,
                              [&] { parent_.consumer({slice(rows, row, 1)}, lane); });
    }
    if (row < rows.rows) {
        parent_.consumer({slice(rows, row, rows.rows - row)}, lane);
    }
}

OperatorLog* Task::log() const {
    OperatorLog* log = resources_.counters().log;
    const bool isWatched =
        place_.tree != nullptr || (place_.owner != nullptr && place_.owner->node().kind() == NodeKind::LookupJoin);
    return log != nullptr && *log && isWatched ? log : nullptr;
}

Consumer Task::emitter() {
    return [this](const Batch& batch, Lane lane) { emit(batch, lane); };
}

Output Task::outputOn(Lane lane) {
    return [this, lane](const Batch& batch) { emit(batch, lane); };
}

void Task::forEachMorsel(std::size_t count, const std::function<void(std::size_t, Lane)>& body) {
    RunContext& context = resources_.context();
    const std::uint64_t firstMorsel = context.takeMorselNumbers(count);
    const auto job = [&](std::size_t index, std::size_t worker) { body(index, {worker, firstMorsel + index}); };
    if (delivery() == Delivery::InOrder) {
        context.serialFor(count, job);
    } else {
        context.parallelFor(count, resources_.counters(), job);
    }
}

void Task::forEachBatch(std::size_t rows, const std::function<void(std::size_t, std::size_t, Lane)>& body,
                        std::size_t batchesAtOnce) {
    const std::size_t stride = batchesAtOnce * batchRows;
    const std::size_t morselRows =
        batchRows * std::clamp<std::size_t>(rows / (batchRows * wantedMorsels), 1, maxBatchesInMorsel);
    forEachMorsel((rows + morselRows - 1) / morselRows, [&](std::size_t morsel, Lane lane) {
        const std::size_t end = std::min(rows, (morsel + 1) * morselRows);
        for (std::size_t first = morsel * morselRows; first < end; first += stride) {
            body(first, std::min(stride, end - first), lane);
        }
    });
}

Lane Task::newLane() { return {0, resources_.context().takeMorselNumbers(1)}; }

EvaluationContext Task::evaluation() {
    return {.runSubquery = [this](const Plan& plan) { return collect(plan, {}); },
            .startTime = resources_.context().startTime(),
            .timeZone = options().timeZone};
}

}  // namespace planstep::engine
