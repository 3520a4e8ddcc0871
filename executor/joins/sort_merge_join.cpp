#include <utility>

#include "core/plan/expr/join_keys.h"
#include "core/plan/plan_builders.h"
#include "executor/joins/join_report.h"
#include "executor/joins/join_table.h"
#include "executor/operators/operators.h"
#include "executor/rows/elements.h"
#include "executor/rows/sorter.h"

namespace planstep::engine {
namespace {

/// Narrows each probe row's range, in which the build rows agree in all earlier keys, to those equal in this one.
template <class T>
void narrowByKey(std::vector<RowRange>& ranges, const Column& probe, const Column& build) {
    const T* values = build.values<T>();
    for (std::size_t row = 0; row < ranges.size(); ++row) {
        RowRange& range = ranges[row];
        if (probe.isNull(row)) {
            range.end = range.firstWhereNot([&](RowIndex place) { return build.isNull(place); });
            continue;
        }
        const T& value = probe.values<T>()[row];
        range.begin = range.firstWhereNot(
            [&](RowIndex place) { return build.isNull(place) || elementPrecedes(values[place], value); });
        range.end = range.firstWhereNot([&](RowIndex place) { return !elementPrecedes(value, values[place]); });
    }
}

/// Sorts both sides with their keys in front, in a common type. Then it takes the build side a block
/// of whole keys at a time, and with it the probe rows up to the block's last key.
class SortMerge {
public:
    SortMerge(Task& task, const JoinSpec& spec)
        : task_(task),
          spec_(spec),
          order_(ascendingBy(indexRange(0, static_cast<int>(spec.keys.size())))),
          build_(task.resources(), order_),
          probe_(task.resources(), order_) {}

    void run(const Output& output) {
        sortInput(Side::Left);
        sortInput(Side::Right);
        while (!build_.atEnd()) {
            joinNextBlock(output);
        }
        while (spec_.tracksMatches(spec_.probe()) && !probe_.atEnd()) {
            deliverUnmatched(probe_.next(), output);
        }
    }

private:
    void sortInput(Side side) {
        Sorter& sorter = side == spec_.build ? build_ : probe_;
        // A watched sorter makes its first runs short, so that a small table shows several.
        constexpr std::size_t shortRun = 4;
        constexpr std::size_t shortRuns = 8;
        std::size_t watchedRows = 0;
        task_.read(inputOf(side), Delivery::Parallel, [&](const Batch& batch, Lane lane) {
            const Batch rows{dense(batch)};
            if (spec_.report != nullptr) {
                spec_.report->sorted(side, rows, sorter.runCount() + 1);
            }
            sorter.add(beside(spec_.keysOf(side, rows), rows.chunk), lane.morsel);
            if (spec_.report != nullptr && ++watchedRows % shortRun == 0 && sorter.runCount() < shortRuns) {
                sorter.writeRun();
            }
        });
        sorter.finish();
    }

    Chunk withoutKeys(Chunk rows) const {
        rows.columns.erase(rows.columns.begin(), rows.columns.begin() + std::ssize(order_));
        return rows;
    }

    void joinNextBlock(const Output& output) {
        RowBuffer block(task_.resources());
        Chunk last;
        build_.takeWholeGroups(order_, [&](Chunk rows) {
            last = rows;
            block.add(withoutKeys(std::move(rows)));
        });
        if (block.isSpilled() && block.rowCount() > last.rows) {
            joinHugeKey(block, lastRowOf(last), output);
            return;
        }
        const bool isOneChunk = block.rowCount() == last.rows;
        Matcher matcher(spec_, isOneChunk ? withoutKeys(last) : block.takeAll({}), task_.resources());
        const Chunk keys = isOneChunk ? last : spec_.keysOf(spec_.build, {matcher.buildRows()});
        probe_.takeBefore(lastRowOf(last), order_, Ties::Included, [&](const Chunk& rows) {
            const std::size_t stride = task_.log() != nullptr ? 1 : rows.rows;
            for (std::size_t first = 0; first < rows.rows; first += stride) {
                const Chunk part = slice(rows, first, stride);
                matcher.match({withoutKeys(part)}, findEqual(part, keys), output);
            }
        });
        if (spec_.report != nullptr) {
            spec_.report->blockPassed(keys.rows);
        }
        matcher.deliverBuildRows(output);
    }

    void joinHugeKey(RowBuffer& build, RowRef key, const Output& output) {
        probe_.takeBefore(key, order_, Ties::Excluded, [&](Chunk rows) { deliverUnmatched(std::move(rows), output); });
        RowBuffer probe(task_.resources());
        probe_.takeBefore(key, order_, Ties::Included, [&](Chunk rows) { probe.add(withoutKeys(std::move(rows))); });
        build.seal();
        probe.seal();
        joinInBlocks(spec_, build, probe, task_.resources(), output);
    }

    void deliverUnmatched(Chunk rows, const Output& output) {
        const Candidates none{std::vector<RowRange>(rows.rows)};
        Matcher(spec_, nullRows(spec_.fieldsOf(spec_.build), 0), task_.resources())
            .match({withoutKeys(std::move(rows))}, none, output);
    }

    /// Both have the keys as their first columns.
    Candidates findEqual(const Chunk& probe, const Chunk& build) const {
        std::vector<RowRange> ranges(probe.rows);
        for (const RowIndex row : spec_.joinableRows(probe)) {
            ranges[row].end = static_cast<RowIndex>(build.rows);
        }
        for (std::size_t key = 0; key < order_.size(); ++key) {
            withElementType(probe.columns[key].layout(),
                            [&]<class T>() { narrowByKey<T>(ranges, probe.columns[key], build.columns[key]); });
        }
        return {std::move(ranges)};
    }

    Task& task_;
    const JoinSpec& spec_;
    Collation order_;
    Sorter build_;
    Sorter probe_;
};

/// The order of the join's key pairs, on the side that streams through it.
Collation promisedOrder(const JoinSpec& spec, const Join& join) {
    const auto leftWidth = static_cast<int>(spec.leftFields.size());
    Collation order;
    for (const KeyPair& pair : splitJoinCondition(join.condition, leftWidth).pairs) {
        order.push_back({spec.probe() == Side::Left ? pair.left : leftWidth + pair.right});
    }
    return order;
}

}  // namespace

void runSortMergeJoin(Task& task, const Join& join) {
    // The probe side keeps its order, so it is the one that is never padded.
    JoinSpec spec(task, join, join.type == JoinType::Right ? Side::Left : Side::Right, JoinSpec::Keys::Pairs);
    const std::unique_ptr<JoinReport> report = attachReport(task, spec);
    SortMerge merge(task, spec);
    if (spec.keysAreExact) {
        merge.run(task.outputOn(task.newLane()));
        return;
    }
    // Keys that differ may have become equal in the common type, and so be out of order.
    Sorter result(task.resources(), promisedOrder(spec, join));
    merge.run([&](const Batch& batch) { result.add(dense(batch)); });
    result.finish();
    for (const Lane lane = task.newLane(); !result.atEnd();) {
        task.emit({result.next()}, lane);
    }
}

}  // namespace planstep::engine
