#pragma once

#include <QString>

#include "core/trace/trace.h"

namespace planstep::ui {

/// What became of a step of the physical search: `chosen`, `costlier`, `declined`. Empty for other steps.
QString verdictOf(const trace::Step& step);

/// Of an entry of a contest, that verdict with its reason: `lost on cpu`.
QString outcomeText(const trace::Step& step);

}  // namespace planstep::ui
