#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>

#include "core/plan/plan_builders.h"
#include "executor/aggregates/group_table.h"
#include "executor/aggregates/merging.h"

namespace planstep::engine {
namespace {

/// At most a batch of the groups that a thread first met in one morsel.
struct Segment {
    const GroupTable* table = nullptr;
    std::uint64_t morsel = 0;
    std::size_t first = 0;
    std::size_t count = 0;

    Batch withBuffers() const { return {table->withBuffers(first, count)}; }
};

/// One thread's groups.
struct Partial {
    Partial(const Aggregation& aggregation, Resources& resources) : table(aggregation, resources) {}

    /// Returns whether the table still fits.
    bool add(const Batch& batch, std::uint64_t morsel) {
        std::size_t next = table.size();
        const bool fits = table.add(batch);
        while (next < table.size()) {
            if (segments.empty() || segments.back().morsel != morsel || segments.back().count == batchRows) {
                segments.push_back({&table, morsel, next});
            }
            const std::size_t more = std::min(table.size() - next, batchRows - segments.back().count);
            segments.back().count += more;
            next += more;
        }
        return fits;
    }

    GroupTable table;
    std::vector<Segment> segments;
};

/// Each thread aggregates its own morsels, and their groups are merged at the end.
class ParallelAggregator {
public:
    ParallelAggregator(Task& task, const Aggregation& aggregation, const Consumer& consumer)
        : task_(task), aggregation_(aggregation), consumer_(consumer), partials_(task.workers()) {}

    void add(const Batch& batch, Lane lane) {
        std::unique_ptr<Partial>& partial = partials_[lane.worker];
        if (!partial) {
            partial = std::make_unique<Partial>(aggregation_, task_.resources());
        }
        const bool fits = partial->add(batch, lane.morsel);
        // Where the rows come ordered by their keys, a larger table would merge no more of them.
        const bool hasMovedOn = partial->table.oldestGroupMet() > fewGroups;
        const bool mayPassOn = aggregation_.deliversBuffers && task_.delivery() == Delivery::Parallel;
        if (!fits || (hasMovedOn && mayPassOn)) {
            partial->table.seal();
            mayPassOn ? passOn(*partial, fits, lane) : spill(*partial);
            partial.reset();
        }
    }

    void finish() {
        std::erase(partials_, nullptr);
        std::vector<Segment> segments;
        std::size_t groups = 0;
        for (const auto& partial : partials_) {
            partial->table.seal();
            segments.insert(segments.end(), partial->segments.begin(), partial->segments.end());
            groups += partial->table.size();
        }
        std::ranges::stable_sort(segments, {}, &Segment::morsel);
        const bool needsNoMerge = partials_.size() <= 1 || (aggregation_.deliversBuffers && groups > batchRows);
        if (!hasSpilled_ && needsNoMerge) {
            deliver(segments, groups);
        } else if (!hasSpilled_ && groups <= fewGroups) {
            mergeInOrder(segments);
        } else {
            mergeByPartitions();
        }
    }

private:
    void passOn(const Partial& partial, bool fits, Lane lane) {
        if (!fits) {
            task_.resources().remarkOnLimit("passed partial groups on early, to stay within the memory limit of %1");
        }
        for (const Segment& segment : partial.segments) {
            consumer_(segment.withBuffers(), lane);
        }
    }

    void spill(const Partial& partial) {
        hasSpilled_ = true;
        partitions().keepOnDisk();
        addToPartitions(partial.table);
    }

    Partitions& partitions() {
        const std::scoped_lock lock(mutex_);
        return partitions_ ? *partitions_ : partitions_.emplace(task_.resources(), 0);
    }

    void addToPartitions(const GroupTable& table) {
        for (std::size_t first = 0; first < table.size(); first += rowsToDivide) {
            task_.resources().checkStop();
            const Batch groups{table.withBuffers(first, std::min(rowsToDivide, table.size() - first))};
            partitions().add(groups, flatColumns(groups, indexRange(0, static_cast<int>(aggregation_.keys.size()))));
        }
    }

    void deliver(const std::vector<Segment>& segments, std::size_t groups) {
        if (partials_.size() == 1) {
            task_.forEachBatch(groups, [&](std::size_t first, std::size_t count, Lane lane) {
                consumer_({partials_.front()->table.delivered(first, count)}, lane);
            });
        } else {
            task_.forEachMorsel(segments.size(),
                                [&](std::size_t index, Lane lane) { consumer_(segments[index].withBuffers(), lane); });
        }
    }

    void mergeInOrder(const std::vector<Segment>& segments) {
        const Aggregation merging = aggregation_.merging();
        GroupTable merged(merging, task_.resources());
        for (const Segment& segment : segments) {
            merged.add(segment.withBuffers());
        }
        partials_.clear();
        merged.seal();
        task_.forEachBatch(merged.size(), [&](std::size_t first, std::size_t count, Lane lane) {
            consumer_({merged.delivered(first, count)}, lane);
        });
    }

    void mergeByPartitions() {
        task_.resources().parallelFor(partials_.size(), [&](std::size_t index) {
            addToPartitions(partials_[index]->table);
            partials_[index].reset();
        });
        aggregatePartitions(task_, aggregation_.merging(), partitions(), consumer_);
    }

    Task& task_;
    const Aggregation& aggregation_;
    const Consumer& consumer_;
    std::vector<std::unique_ptr<Partial>> partials_;
    std::mutex mutex_;
    std::optional<Partitions> partitions_;
    std::atomic<bool> hasSpilled_ = false;
};

}  // namespace

void aggregateByHash(Task& task, const Aggregation& aggregation, const Feed& feed, const Consumer& consumer) {
    if (aggregation.isParallel() && aggregation.readsBuffers && !aggregation.keys.empty()) {
        mergeBuffers(task, aggregation, feed, consumer);
        return;
    }
    if (aggregation.isParallel()) {
        ParallelAggregator aggregator(task, aggregation, consumer);
        feed(Delivery::Parallel, [&](const Batch& batch, Lane lane) { aggregator.add(batch, lane); });
        aggregator.finish();
        return;
    }
    BoundedAggregator aggregator(aggregation, task.resources());
    feed(Delivery::InOrder, [&](const Batch& batch, Lane) { aggregator.add(batch); });
    aggregator.finish([&, lane = task.newLane()](const Batch& groups) { consumer(groups, lane); });
}

}  // namespace planstep::engine
