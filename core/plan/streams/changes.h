#pragma once

#include <optional>
#include <vector>

#include "core/plan/operators/node.h"
#include "core/plan/plan_walk.h"
#include "core/types/message.h"

/// Where updates and deletes come from, and who can take them.
namespace planstep {

/// A node of a plan, and a sentence that says what it has to do with the question.
struct Cause {
    Path path;
    Message sentence;
};

/// The kinds of change that a physical node sends if its inputs send `inputs`. Only a scan's has UPDATE_BEFORE.
ChangelogMode changesSentBy(const Node& node, const std::vector<ChangelogMode>& inputs);
/// What the node sends: as it says, or else as follows from its inputs.
ChangelogMode changesOf(const Node& node);

/// Whether it sends each change on as it came, and so asks of its inputs what is asked of it.
bool passesChangesOn(const Node& node);

/// A reader that takes only inserts, and gets more.
struct RefusedChanges {
    Path consumer;
    Path producer;
    /// In Flink's words.
    Message message;
};

std::optional<RefusedChanges> findRefusedChanges(const Plan& root);

/// The nearest nodes, at or below `path`, that would send updates or deletes even if they got none.
std::vector<Cause> causesOfUpdates(const Plan& root, const Path& path);

}  // namespace planstep
