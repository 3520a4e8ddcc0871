#pragma once

#include <vector>

#include "core/plan/operators/node.h"
#include "core/types/message.h"

/// Arguments for the sentences about streams.
namespace planstep {

/// Its title: `Group aggregate`, `Scan rides`.
Message::Argument titleOf(const Node& node);
/// `(a, b)`.
Message::Argument keyText(const Fields& fields, const std::vector<int>& columns);

/// A few words each for its upsert keys and its time attributes: `upsert key (id)`, `event time seen`.
std::vector<Message> keysAndTimesOf(const Node& node);

}  // namespace planstep
