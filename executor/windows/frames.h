#pragma once

#include <vector>

#include <span>
#include "core/plan/operators/operators.h"
#include "executor/rows/row_range.h"
#include "executor/runtime/resources.h"

namespace planstep::engine {

/// Whole partitions of a window's input, sorted. One thread at a time may ask what is worked out on demand.
class WindowRows {
public:
    WindowRows(Chunk sorted, const Window& window);

    const Chunk& rows() const { return rows_; }
    const Collation& order() const { return window_.order; }
    /// In order.
    std::span<const RowRange> partitions() const { return partitions_; }
    /// For each row, its partition, and the rows of it that the order does not tell from this one.
    std::span<const RowRange> partitionOfRows() const;
    std::span<const RowRange> peersOfRows() const;

private:
    Chunk rows_;
    const Window& window_;
    std::vector<RowRange> partitions_;
    mutable std::vector<RowRange> partitionOfRows_;
    mutable std::vector<RowRange> peersOfRows_;
};

bool isWholePartition(const WindowFrame& frame);

/// For each row, the rows of its frame.
std::vector<RowRange> framesOf(const WindowRows& input, const WindowFrame& frame, const Resources& resources);

/// An aggregate function over each row's frame.
Column aggregateFrames(const WindowRows& input, const Window::Call& call, const Resources& resources);

/// Whether `slide` can compute the call.
bool canSlide(const Window::Call& call);
/// The aggregate of each of these frames, neither edge of which ever moves back. `inputs` are as from `inputsOf`.
Column slide(const AggregateCall& call, const Chunk& inputs, std::span<const RowRange> frames,
             const Resources& resources);

/// Any window function, for each row.
Column evaluateCall(const WindowRows& input, const Window::Call& call, const Resources& resources);

/// The keys that a window sorts by: its partition and then its order.
Collation sortKeysOf(const Window& window);

}  // namespace planstep::engine
