#pragma once

#include <cstdint>
#include <vector>

#include "core/catalog/settings.h"
#include "core/plan/streams/changes.h"

namespace planstep {

/// Something worth knowing about one node of a streaming plan.
struct Advice {
    enum class Topic : std::uint8_t {
        Refusal,
        NonDeterminism,
        Materializer,
        Normalize,
        Updates,
        UpdateBefore,
        /// The operator is not the cheaper one that the query seems to aim at.
        NearMiss,
        State,
    };

    Topic topic = Topic::State;
    Path path;
    Message text;
    /// The nodes to blame.
    std::vector<Cause> causes;
    bool isWarning = false;
};

/// `Materializer`, `State`.
Message headingOf(Advice::Topic topic);

/// For a physical plan of either planner, by topic. None unless it streams.
std::vector<Advice> adviceOn(const Plan& root, const Options& options);

/// Why the node at `path` produces updates and who needs their old rows, and then the other advice on it.
std::vector<Advice> adviceOnNode(const Plan& root, const Path& path, const Options& options);

/// A sentence for a plan on which there is none.
Message whyNoAdvice(const Node& root);

/// A clause that says why a node, logical or physical, is not what the rule of Flink's with that name makes. Nothing
/// for another rule or operator, or if there is no obstacle.
std::optional<Message> obstacleToStreamRule(std::string_view rule, const Node& node);

}  // namespace planstep
