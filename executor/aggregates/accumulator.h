#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "core/plan/operators/operators.h"
#include "executor/batch.h"

namespace planstep::engine {

/// The group of each row.
using Groups = std::span<const RowIndex>;
/// None of them constant.
using Columns = std::span<const Column>;

/// What one row of a stream does to its group.
struct Move {
    RowIndex group = 0;
    /// 1 to add the row, -1 to take it back, 0 to pass over it.
    std::int8_t sign = 1;
    /// Whether the group first forgets all that it has seen.
    bool startsAnew = false;
};
using Moves = std::span<const Move>;

/// The state of one aggregate function for many groups.
class Accumulator {
public:
    virtual ~Accumulator() = default;

    /// New groups have seen no row.
    virtual void resize(std::size_t groups) = 0;
    virtual void add(Groups groups, Columns arguments) = 0;
    /// Takes in other states, as if their rows came after those seen so far.
    virtual void merge(Groups groups, Columns buffers) = 0;

    /// The states of `count` groups, laid out as in `aggregateBuffers` but with sums at their full width.
    virtual std::vector<Column> buffers(std::size_t first, std::size_t count) const = 0;
    virtual std::size_t bufferCount() const { return 1; }
    virtual Column results(std::size_t first, std::size_t count) const = 0;

    virtual std::size_t bytes() const = 0;

    enum class Following : std::uint8_t { Nothing, Additions, Retractions };
    /// Which moves `follow` takes.
    virtual Following following() const { return Following::Nothing; }
    /// Makes a move for each row, and after each copies its group's state to the group of that row's number in
    /// `copies`, which is of the same call.
    virtual void follow(Moves /*moves*/, Columns /*arguments*/, Accumulator& /*copies*/) {}
};

/// Leaves DISTINCT and FILTER to the caller.
std::unique_ptr<Accumulator> makeAccumulator(const AggregateCall& call);

/// Gives a buffer or a sum the narrower type that the plan declares. Throws `ValueError` if one does not fit.
Column narrowSums(const Column& sums, const DataType& type);

}  // namespace planstep::engine
