#pragma once

#include <map>
#include "core/plan/operators/operators.h"
#include "core/storage/changes/encoded_rows.h"
#include "executor/aggregates/accumulator.h"
#include "executor/batch.h"

namespace planstep::engine {

/// An aggregate call of a stream, which has a result after each row.
class RunningCall {
public:
    /// Unless it `retracts`, it passes over rows that are taken back.
    RunningCall(const AggregateCall& call, bool retracts);

    /// Makes a move for each row, and gives its group's result after it. All groups are below `groups`.
    Column follow(std::vector<Move> moves, const Chunk& rows, std::size_t groups);

private:
    using Counts = std::map<std::string, std::int64_t, std::less<>>;

    /// For DISTINCT, and for the calls whose accumulator cannot follow the moves.
    struct Group {
        /// The distinct arguments, each with its count. They sort as their values do.
        Counts counts;
        /// The arguments in their order, to start again from when one is taken back.
        std::vector<std::string> history;
        std::unique_ptr<Accumulator> accumulator;
    };

    /// Gives the group's counts. The move is passed over unless a value comes for the first time or goes for the last.
    const Counts& count(Move& move, std::string_view arguments);
    Column followExtreme(std::vector<Move>& moves, const Chunk& arguments);
    Column recompute(Moves moves, const Chunk& arguments);

    AggregateCall call_;
    bool retracts_;
    std::unique_ptr<Accumulator> accumulator_;
    std::vector<Group> groups_;
};

}  // namespace planstep::engine
