#pragma once

#include <memory>

#include "executor/aggregates/accumulator.h"
#include "executor/rows/key_table.h"

namespace planstep::engine {

/// A call's arguments, and then its FILTER column if it has one. None is constant.
Chunk inputsOf(const AggregateCall& call, const Batch& batch);

/// An accumulator behind its call's FILTER and DISTINCT.
class CallState {
public:
    explicit CallState(const AggregateCall& call);

    /// `inputs` are laid out as by `inputsOf`.
    void add(Groups groups, Chunk inputs);

    Accumulator& accumulator() const { return *accumulator_; }
    std::size_t bytes() const { return accumulator_->bytes() + seen_.bytes(); }

private:
    bool hasFilter_;
    bool isDistinct_;
    std::unique_ptr<Accumulator> accumulator_;
    /// The arguments and the group of each row so far, for DISTINCT.
    KeyTable seen_;
};

}  // namespace planstep::engine
