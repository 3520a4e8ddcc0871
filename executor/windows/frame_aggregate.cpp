#include <algorithm>
#include <optional>

#include "executor/aggregates/accumulators.h"
#include "executor/aggregates/call_state.h"
#include "executor/rows/chunks.h"
#include "executor/windows/frames.h"

/// Any aggregate function over any frames, through the accumulators of GROUP BY: each frame is a group.
namespace planstep::engine {
namespace {

/// While the frames overlap no more than this, adding up each one's rows beats building a tree.
constexpr std::size_t maxDirectOverlap = 8;

using Frames = std::span<const RowRange>;

/// Rows, or nodes of a tree, and the frame that each goes to.
struct Picks {
    std::vector<RowIndex> rows;
    std::vector<RowIndex> frames;

    void add(RowIndex row, RowIndex frame) {
        rows.push_back(row);
        frames.push_back(frame);
    }
};

Column aggregateDirectly(const AggregateCall& call, const Chunk& inputs, Frames frames, const Resources& resources) {
    CallState state(call);
    state.accumulator().resize(frames.size());
    Picks picks;
    const auto flush = [&] {
        resources.checkStop();
        state.add(picks.frames, gather(inputs, picks.rows));
        picks = {};
    };
    for (RowIndex frame = 0; frame < frames.size(); ++frame) {
        RowIndex row = frames[frame].begin;
        for (; frames[frame].end - row >= batchRows; row += batchRows) {
            resources.checkStop();
            if (!picks.rows.empty()) {
                flush();
            }
            state.add(std::vector<RowIndex>(batchRows, frame), slice(inputs, row, batchRows));
        }
        for (; row < frames[frame].end; ++row) {
            picks.add(row, frame);
            if (picks.rows.size() == batchRows) {
                flush();
            }
        }
    }
    flush();
    return state.accumulator().results(0, frames.size());
}

/// A segment tree: level `n` has the buffers of each aligned stretch of 2^n rows, and a frame is
/// at most two stretches of each level.
class FrameTree {
public:
    FrameTree(const AggregateCall& call, const Chunk& inputs, std::size_t longestFrame, const Resources& resources)
        : call_(call) {
        for (std::size_t stretch = 1; stretch <= longestFrame; stretch *= 2) {
            const Chunk& below = levels_.empty() ? inputs : levels_.back();
            std::vector<Chunk> parts;
            inBatches(below.rows, [&](std::size_t first, std::size_t count) {
                resources.checkStop();
                parts.push_back(levels_.empty() ? leavesOf(slice(below, first, count))
                                                : parentsOf(slice(below, first, count)));
            });
            levels_.push_back(concatenate(std::move(parts), resources));
        }
    }

    Column aggregate(Frames frames) const {
        const auto accumulator = makeAccumulator(call_);
        accumulator->resize(frames.size());
        std::vector<RowRange> rest(frames.begin(), frames.end());
        std::vector<Picks> fromRight(levels_.size());
        for (std::size_t level = 0; level < levels_.size(); ++level) {
            Picks fromLeft;
            for (RowIndex frame = 0; frame < rest.size(); ++frame) {
                auto& [begin, end] = rest[frame];
                if (begin < end && begin % 2 == 1) {
                    fromLeft.add(begin++, frame);
                }
                if (begin < end && end % 2 == 1) {
                    fromRight[level].add(--end, frame);
                }
                rest[frame] = {begin / 2, end / 2};
            }
            accumulator->merge(fromLeft.frames, gather(levels_[level], fromLeft.rows).columns);
        }
        // Longest first, so that each frame takes its stretches in the rows' order.
        for (std::size_t level = levels_.size(); level-- > 0;) {
            accumulator->merge(fromRight[level].frames, gather(levels_[level], fromRight[level].rows).columns);
        }
        return accumulator->results(0, frames.size());
    }

private:
    Chunk leavesOf(const Chunk& inputs) const {
        CallState state(call_);
        state.accumulator().resize(inputs.rows);
        state.add(rowRange(0, inputs.rows), inputs);
        return {state.accumulator().buffers(0, inputs.rows), inputs.rows};
    }

    Chunk parentsOf(const Chunk& children) const {
        std::vector<RowIndex> parents = rowRange(0, children.rows);
        std::ranges::for_each(parents, [](RowIndex& child) { child /= 2; });
        const std::size_t count = (children.rows + 1) / 2;
        const auto accumulator = makeAccumulator(call_);
        accumulator->resize(count);
        accumulator->merge(parents, children.columns);
        return {accumulator->buffers(0, count), count};
    }

    const AggregateCall& call_;
    std::vector<Chunk> levels_;
};

/// In frames that start with their partition, DISTINCT is a FILTER on each value's first row.
void turnDistinctIntoFilter(AggregateCall& call, Chunk& inputs, const WindowRows& window, const Resources& resources) {
    ColumnBuilder isFirst(DataType::of(TypeId::Boolean), inputs.rows);
    std::fill_n(isFirst.values<std::uint8_t>(), inputs.rows, 0);
    KeyTable seen;
    inBatches(inputs.rows, [&](std::size_t first, std::size_t count) {
        resources.checkStop();
        std::vector<RowIndex> partitions(count);
        std::ranges::transform(window.partitionOfRows().subspan(first, count), partitions.begin(), &RowRange::begin);
        for (const RowIndex row :
             seen.insert(beside(slice(inputs, first, count), {{indexColumn(partitions)}})).newRows) {
            isFirst.values<std::uint8_t>()[first + row] = 1;
        }
    });
    call.distinct = false;
    call.filter = static_cast<int>(inputs.columns.size());
    inputs.columns.push_back(isFirst.finish());
}

/// A function that keeps all the values of each frame takes fewer of them.
std::size_t framesAtOnce(Frames frames, AggregateFunction function) {
    constexpr std::size_t mostRowsKept = std::size_t{1} << 20U;
    const bool keepsValues = function >= AggregateFunction::ArrayAgg && function <= AggregateFunction::Product;
    std::size_t count = 0;
    for (std::size_t rows = 0; count < std::min(frames.size(), batchRows) && rows < mostRowsKept; ++count) {
        rows += keepsValues ? frames[count].size() : 0;
    }
    return count;
}

}  // namespace

Column aggregateFrames(const WindowRows& input, const Window::Call& call, const Resources& resources) {
    std::vector<RowRange> frames;
    std::vector<RowIndex> frameOfRow;
    std::size_t totalLength = 0;
    if (isWholePartition(call.frame)) {
        frames.assign(input.partitions().begin(), input.partitions().end());
        for (RowIndex frame = 0; frames.size() > 1 && frame < frames.size(); ++frame) {
            frameOfRow.resize(frames[frame].end, frame);
        }
    } else {
        frameOfRow.reserve(input.rows().rows);
        for (const RowRange frame : framesOf(input, call.frame, resources)) {
            if (frames.empty() || frames.back() != frame) {
                frames.push_back(frame);
                totalLength += frame.size();
            }
            frameOfRow.push_back(static_cast<RowIndex>(frames.size() - 1));
        }
    }
    const auto forEachRow = [&](const Column& ofFrames) {
        return frames.size() == 1 ? ofFrames.repeat(0, input.rows().rows) : ofFrames.gather(frameOfRow);
    };
    AggregateCall aggregate = call.aggregate;
    Chunk inputs = inputsOf(aggregate, {input.rows()});
    const bool overlapsMuch = totalLength > maxDirectOverlap * inputs.rows;
    if ((aggregate.distinct || overlapsMuch) && canSlide(call)) {
        return forEachRow(slide(aggregate, inputs, frames, resources));
    }
    if (aggregate.distinct && !aggregate.filter && call.frame.start.edge == WindowFrame::Edge::UnboundedPreceding) {
        turnDistinctIntoFilter(aggregate, inputs, input, resources);
    }
    std::optional<FrameTree> tree;
    if (!aggregate.distinct && overlapsMuch) {
        tree.emplace(aggregate, inputs, std::ranges::max(frames, {}, &RowRange::size).size(), resources);
    }
    std::vector<Chunk> results;
    for (Frames rest = frames; !rest.empty();) {
        resources.checkStop();
        const Frames some = rest.first(framesAtOnce(rest, aggregate.function));
        results.push_back(
            {{tree ? tree->aggregate(some) : aggregateDirectly(aggregate, inputs, some, resources)}, some.size()});
        rest = rest.subspan(some.size());
    }
    return forEachRow(concatenate(std::move(results), resources).columns.front());
}

}  // namespace planstep::engine
