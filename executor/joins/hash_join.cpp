#include <atomic>

#include "executor/joins/join_report.h"
#include "executor/joins/join_table.h"
#include "executor/operators/operators.h"
#include "executor/rows/partitions.h"

/// The hash join and the nested loop. Both index their build side if the condition allows it.
namespace planstep::engine {
namespace {

/// Whether the plan has every pair tried, and an index spares that.
bool sparesPairs(const Task& task, const JoinSpec& spec, const JoinTable& table) {
    return task.node().kind() == NodeKind::NestedLoopJoin && table.matcher().buildRows().rows > 1 &&
           (table.hasRangeIndex() || (!spec.keys.empty() && !spec.isNotIn()));
}

void joinInMemory(Task& task, const JoinSpec& spec, RowBuffer& build) {
    JoinTable table(spec, build.takeAll(spec.fieldsOf(spec.build)), task.resources());
    std::atomic<std::uint64_t> probeRows = 0;
    const Consumer probe = [&](const Batch& batch, Lane lane) {
        probeRows += batch.size();
        Marks marks(batch.size());
        table.probe(batch, marks, Round::Last, task.outputOn(lane));
    };
    // The count of pairs needs all probe rows.
    const bool countsPairs = sparesPairs(task, spec, table);
    task.read(inputOf(spec.probe()), task.delivery(), probe,
              countsPairs ? EarlyFilters() : spec.earlyFilters(table.matcher().buildRows(), table.bitmap()));
    if (countsPairs) {
        const Message::Argument pairs = arg::count(probeRows * table.matcher().buildRows().rows);
        task.resources().counters().remark(
            table.hasRangeIndex()
                ? Message{"found partners through a sorted index; Flink's nested loop has %1 pairs to compare", {pairs}}
                : Message{"found partners through a hash table; Flink's nested loop has %1 pairs to compare", {pairs}});
    }
    task.forEachBatch(table.matcher().trackedBuildRows(), [&](std::size_t first, std::size_t count, Lane lane) {
        table.matcher().deliverBuildRows(first, count, task.outputOn(lane));
    });
}

void joinSpilledLoop(Task& task, const JoinSpec& spec, const RowBuffer& build) {
    RowBuffer probe(task.resources());
    probe.keepOnDisk();
    task.read(inputOf(spec.probe()), Delivery::Parallel,
              [&](const Batch& batch, Lane lane) { probe.add(dense(batch), lane.morsel); });
    probe.seal();
    joinInBlocks(spec, build, probe, task.resources(), task.outputOn(task.newLane()));
}

/// Both sides on disk, divided by the same bits of their keys' hash.
class PartitionedJoin {
public:
    PartitionedJoin(const JoinSpec& spec, Resources& resources, int level)
        : spec_(spec),
          resources_(resources),
          level_(level),
          build_(resources, level, JoinTable::extraBytesPerRow(spec)),
          probe_(resources, level) {
        build_.keepOnDisk();
        probe_.keepOnDisk();
    }

    void add(Side side, const Batch& batch) { partitionsOf(side).add(batch, spec_.keysOf(side, batch)); }
    void seal(Side side) { partitionsOf(side).seal(); }

    void moveFrom(Side side, RowBuffer& rows) {
        for (std::size_t index = 0; index < rows.chunkCount(); ++index) {
            add(side, {rows.chunk(index)});
        }
        seal(side);
        buildRows_ += side == spec_.build ? rows.rowCount() : 0;
        rows.clear();
    }

    void joinPart(std::size_t part, const Output& output) {
        if (!isWorthDividing(build_[part])) {
            joinInBlocks(spec_, build_[part], probe_[part], resources_, output);
            return;
        }
        PartitionedJoin finer(spec_, resources_, level_ + 1);
        finer.moveFrom(spec_.build, build_[part]);
        finer.moveFrom(spec_.probe(), probe_[part]);
        for (std::size_t finerPart = 0; finerPart < Partitions::count; ++finerPart) {
            finer.joinPart(finerPart, output);
        }
    }

private:
    Partitions& partitionsOf(Side side) { return side == spec_.build ? build_ : probe_; }

    /// A part that kept nearly all the rows is one huge key, which no hash divides.
    bool isWorthDividing(const RowBuffer& part) const {
        return level_ + 1 < Partitions::levels && part.rowCount() > batchRows &&
               part.rowCount() < buildRows_ / 10 * 9 && !Reservation(resources_).wouldAllow(part.bytes());
    }

    const JoinSpec& spec_;
    Resources& resources_;
    int level_;
    Partitions build_;
    Partitions probe_;
    std::size_t buildRows_ = 0;
};

void joinByPartitions(Task& task, const JoinSpec& spec, RowBuffer& build) {
    task.resources().remarkOnLimit(
        "the build side passed its share of the memory limit of %1, so both inputs were spilled and joined partition "
        "by partition");
    PartitionedJoin join(spec, task.resources(), 0);
    join.moveFrom(spec.build, build);
    task.read(inputOf(spec.probe()), Delivery::Parallel,
              [&](const Batch& batch, Lane) { join.add(spec.probe(), batch); });
    join.seal(spec.probe());
    task.forEachMorsel(Partitions::count,
                       [&](std::size_t part, Lane lane) { join.joinPart(part, task.outputOn(lane)); });
}

void buildAndProbe(Task& task, JoinSpec spec) {
    const std::unique_ptr<JoinReport> report = attachReport(task, spec);
    if (spec.isNotIn()) {
        task.resources().counters().remark(
            {"found the matches of NOT IN through a hash table, not by trying every pair"});
    }
    RowBuffer build(task.resources(), JoinTable::extraBytesPerRow(spec));
    task.read(inputOf(spec.build), Delivery::Parallel, [&](const Batch& batch, Lane lane) {
        if (report) {
            report->built(batch);
        }
        build.add(dense(batch), lane.morsel);
    });
    build.seal();
    if (report) {
        report->buildEnded(task.counterTree(), build.rowCount());
    }
    if (!build.isSpilled()) {
        joinInMemory(task, spec, build);
    } else if (spec.keys.empty() || spec.isNotIn()) {
        joinSpilledLoop(task, spec, build);
    } else {
        joinByPartitions(task, spec, build);
    }
}

}  // namespace

void runHashJoin(Task& task, const Join& join, Side build) {
    buildAndProbe(task, JoinSpec(task, join, build, JoinSpec::Keys::Any));
}

void runNestedLoopJoin(Task& task, const Join& join, Side build) {
    // A recorded run is there to show the algorithm that the plan names.
    buildAndProbe(task,
                  JoinSpec(task, join, build, task.log() != nullptr ? JoinSpec::Keys::NotIn : JoinSpec::Keys::Any));
}

}  // namespace planstep::engine
