#include <algorithm>
#include <memory>
#include <utility>

#include "executor/aggregates/accumulator.h"
#include "executor/rows/chunks.h"
#include "executor/rows/key_table.h"
#include "executor/windows/frames.h"

namespace planstep::engine {
namespace {

/// For each row the number of its value, or `noRow` if it does not count. Without DISTINCT, no two are the same.
std::vector<RowIndex> valueNumbersOf(const AggregateCall& call, const Chunk& inputs, const Resources& resources) {
    KeyTable values;
    std::vector<RowIndex> ids;
    inBatches(inputs.rows, [&](std::size_t first, std::size_t count) {
        resources.checkStop();
        const std::vector<RowIndex> some =
            call.distinct ? values.insert(slice(inputs, first, count)).ids : rowRange(first, count);
        ids.insert(ids.end(), some.begin(), some.end());
    });
    for (const Column& column : inputs.columns) {
        const bool isFilter = call.filter && &column == &inputs.columns.back();
        for (RowIndex row = 0; (isFilter || column.validity() != nullptr) && row < inputs.rows; ++row) {
            if (column.isNull(row) || (isFilter && column.values<std::uint8_t>()[row] == 0)) {
                ids[row] = noRow;
            }
        }
    }
    return ids;
}

/// Taking a real number back out of a sum would leave its rounding behind.
bool canTakeBack(const AggregateCall& call) {
    return makeAccumulator(call)->following() == Accumulator::Following::Retractions &&
           (call.function == AggregateFunction::Count || call.arguments.front().type().isExactNumber());
}

}  // namespace

bool canSlide(const Window::Call& call) {
    return canTakeBack(call.aggregate) ||
           (!call.aggregate.distinct && call.frame.start.edge == WindowFrame::Edge::UnboundedPreceding &&
            makeAccumulator(call.aggregate)->following() != Accumulator::Following::Nothing);
}

/// Moves one frame along. A value is added when its first row comes in, and taken back when its last goes out.
Column slide(const AggregateCall& call, const Chunk& inputs, std::span<const RowRange> frames,
             const Resources& resources) {
    const bool takesBack = canTakeBack(call);
    const std::vector<RowIndex> ids = valueNumbersOf(call, inputs, resources);
    const std::unique_ptr<Accumulator> state = makeAccumulator(call);
    state->resize(1);
    std::vector<RowIndex> uses(inputs.rows);
    RowRange held;
    std::vector<Chunk> results;
    inBatches(frames.size(), [&](std::size_t first, std::size_t count) {
        resources.checkStop();
        // The first move changes nothing, so that each frame has a last one.
        std::vector<Move> moves{{.sign = 0}};
        std::vector<RowIndex> rows{0};
        std::vector<RowIndex> lastMoves;
        const auto move = [&](RowIndex row, std::int8_t sign) {
            if (ids[row] != noRow && std::exchange(uses[ids[row]], uses[ids[row]] + sign) == (sign > 0 ? 0U : 1U)) {
                moves.push_back({.sign = sign});
                rows.push_back(row);
            }
        };
        for (const RowRange frame : frames.subspan(first, count)) {
            if (!takesBack && frame.begin != held.begin) {
                moves.push_back({.sign = 0, .startsAnew = true});
                rows.push_back(0);
                held = {frame.begin, frame.begin};
            }
            for (; held.end < frame.end; ++held.end) {
                move(held.end, 1);
            }
            for (; held.begin < frame.begin; ++held.begin) {
                move(held.begin, -1);
            }
            lastMoves.push_back(static_cast<RowIndex>(moves.size() - 1));
        }
        const std::unique_ptr<Accumulator> afterMoves = makeAccumulator(call);
        afterMoves->resize(moves.size());
        const Chunk moved = gather(inputs, rows);
        state->follow(moves, Columns(moved.columns).first(call.arguments.size()), *afterMoves);
        // Only these have to fit the result's type.
        const std::unique_ptr<Accumulator> ofFrames = makeAccumulator(call);
        ofFrames->resize(count);
        ofFrames->merge(rowRange(0, count), gather({afterMoves->buffers(0, moves.size())}, lastMoves).columns);
        results.push_back({{ofFrames->results(0, count)}, count});
    });
    return concatenate(std::move(results), resources).columns.front();
}

}  // namespace planstep::engine
