#pragma once

#include <optional>

#include "core/plan/operators/order/rank_strategy.h"
#include "core/plan/operators/tables/sink.h"
#include "core/plan/streams/changes.h"

/// An update is two changes: UPDATE_BEFORE with the old row, and UPDATE_AFTER with the new one. The first is left out
/// where the reader can find the old row by a key. All of these need the kinds of change to be inferred.
namespace planstep {

/// What a node asks of an input that sends updates.
struct UpdateDemand {
    enum class Kind : std::uint8_t {
        AsAsked,    ///< UPDATE_BEFORE just if its own reader wants that
        Before,     ///< always UPDATE_BEFORE
        OnlyAfter,  ///< no UPDATE_BEFORE, unless the input cannot do without
    };

    Kind kind = Kind::AsAsked;
    /// For `Before`: a sentence.
    Message reason;
};

UpdateDemand demandOf(const Node& node, int input);

/// The node, at or below `path`, for whose sake the node there must send UPDATE_BEFORE, whatever its reader wants.
std::optional<Cause> obstacleToOnlyAfter(const Node& node, const Path& path = {});

/// For a node that sends UPDATE_BEFORE: the node that needs it.
std::optional<Cause> whoNeedsUpdateBefore(const Plan& root, const Path& path);

/// The plan as Flink runs it for a client, which wants the old row of each update.
Plan withUpdateBefore(const Plan& node);

/// The best that a top-N, which is a Rank or a Limit with keys, can do on its input.
RankStrategy bestStrategyFor(const Node& topN);

/// The sink's primary key, as columns of its input.
std::vector<int> keyOfSink(const NodeOf<Sink>& sink);

}  // namespace planstep
