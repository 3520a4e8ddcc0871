#pragma once

#include <functional>
#include <vector>

#include "core/trace/trace.h"
#include "core/trace/trace_text.h"
#include "ui/render/plain/trace_page.h"

namespace planstep::cli {

/// The whole trace for a terminal: each step with its sentence, stages, variables and change to the plan.
void printTrace(const trace::Trace& trace);

/// Calls `record`, and prints the page if that added any trace to it, even if it then threw.
void printPageAfter(const ui::TracePage& page, const std::function<void()>& record);

/// The lines that differ between two plans, and those near them.
void printDiff(const trace::Trace& first, trace::NodeId before, const trace::Trace& second, trace::NodeId after);

/// Stages, with their variables under them.
void printEvents(const trace::Trace& trace, const std::vector<trace::Event>& events, std::size_t indent);

}  // namespace planstep::cli
