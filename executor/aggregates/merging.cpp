#include "executor/aggregates/merging.h"

#include <algorithm>
#include <deque>
#include <iterator>
#include <mutex>
#include <utility>

#include "executor/aggregates/group_table.h"

namespace planstep::engine {
namespace {

class BufferMerger {
public:
    BufferMerger(Task& task, const Aggregation& aggregation) : task_(task), aggregation_(aggregation) {
        while (pending_.size() < task.workers()) {
            pending_.emplace_back(task.resources());
        }
    }

    void add(const Batch& batch, Lane lane) {
        Pending& pending = pending_[lane.worker];
        pending.pieces.push_back({lane.morsel, dense(batch)});
        pending.rows += batch.size();
        const std::size_t bytes = pending.memory.bytes() + bytesOf(pending.pieces.back().chunk);
        if (pending.rows > rowsToDivide || !pending.memory.tryResize(bytes)) {
            divide(pending);
        }
    }

    void finish(const Consumer& consumer) {
        std::size_t rows = 0;
        std::ranges::for_each(pending_, [&](const Pending& pending) { rows += pending.rows; });
        if (!partitions_ && rows <= fewGroups) {
            mergeInOrder(consumer);
            return;
        }
        task_.resources().parallelFor(pending_.size(), [&](std::size_t worker) { divide(pending_[worker]); });
        aggregatePartitions(task_, aggregation_, *partitions_, consumer);
    }

private:
    struct Pending {
        explicit Pending(Resources& resources) : memory(resources) {}

        Reservation memory;
        std::vector<MorselChunk> pieces;
        std::size_t rows = 0;
    };

    void divide(Pending& pending) {
        std::call_once(partitionsMade_, [&] { partitions_.emplace(task_.resources(), 0); });
        pending.memory.resize(0);
        if (std::exchange(pending.rows, 0) > 0) {
            const Batch rows{concatenate(inMorselOrder(std::exchange(pending.pieces, {})), task_.resources())};
            partitions_->add(rows, flatColumns(rows, aggregation_.keys));
        }
    }

    void mergeInOrder(const Consumer& consumer) {
        std::vector<MorselChunk> pieces;
        for (Pending& pending : pending_) {
            std::ranges::move(pending.pieces, std::back_inserter(pieces));
        }
        BoundedAggregator aggregator(aggregation_, task_.resources());
        for (Chunk& chunk : inMorselOrder(std::move(pieces))) {
            aggregator.add({std::move(chunk)});
        }
        aggregator.finish([&, lane = task_.newLane()](const Batch& groups) { consumer(groups, lane); });
    }

    Task& task_;
    const Aggregation& aggregation_;
    std::deque<Pending> pending_;
    std::once_flag partitionsMade_;
    std::optional<Partitions> partitions_;
};

}  // namespace

void aggregatePartitions(Task& task, const Aggregation& aggregation, Partitions& partitions, const Consumer& consumer) {
    partitions.seal();
    if (partitions.isSpilled()) {
        task.resources().remarkOnLimit(
            "the groups passed their share of the memory limit of %1, so partial groups were spilled and merged "
            "partition by partition");
    }
    task.forEachMorsel(Partitions::count, [&](std::size_t index, Lane lane) {
        RowBuffer& part = partitions[index];
        BoundedAggregator aggregator(aggregation, task.resources());
        for (std::size_t chunk = 0; chunk < part.chunkCount(); ++chunk) {
            aggregator.add({part.chunk(chunk)});
        }
        part.clear();
        aggregator.finish([&](const Batch& groups) { consumer(groups, lane); });
    });
}

void mergeBuffers(Task& task, const Aggregation& aggregation, const Feed& feed, const Consumer& consumer) {
    BufferMerger merger(task, aggregation);
    feed(Delivery::Parallel, [&](const Batch& batch, Lane lane) { merger.add(batch, lane); });
    merger.finish(consumer);
}

}  // namespace planstep::engine
