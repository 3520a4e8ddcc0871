#pragma once

#include <vector>

#include "core/plan/streams/advice.h"
#include "ui/widgets/shell/outline.h"

namespace planstep::ui {

/// Each piece of advice on the plan `root`, with its causes under it. `places` gets the node that each row is about,
/// and a row's payload is a position in it.
Outline adviceOutline(const Plan& root, const std::vector<Advice>& advice, std::vector<Path>& places);

}  // namespace planstep::ui
