#pragma once

#include "core/trace/run_profile.h"
#include "ui/render/plain/position.h"
#include "ui/widgets/shell/outline.h"

/// Outlines of what a trace holds. A row's payload is the `QStringList` of the columns that it mentions, or
/// the `QString` of its name if it is a table too wide for an outline.
namespace planstep::ui {

/// A step's variables as they stand at the end of `line`, or else of `stage`; those that it set are accented.
Outline variablesOutline(const trace::Trace& trace, const trace::Step& step, int stage, int line = Position::noLine);

/// A node in full: its estimate and costs with their formulas, what it did in a run, its conditions and columns.
Outline nodeOutline(const trace::Node& node, const Node& plan, const NodeCounters* counters);

}  // namespace planstep::ui
