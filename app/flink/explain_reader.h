#pragma once

#include <string_view>

#include "core/trace/trace.h"

namespace planstep::flink {

/// Flink's EXPLAIN output, or one bare plan, as a trace with a step from each section to the next.
/// Throws `Error` if the text has no plan.
trace::Trace readExplain(std::string_view text);

/// A trace as EXPLAIN would show it, with one step from its first plan to its final one, to compare with an EXPLAIN.
trace::Trace asExplained(trace::Trace trace);

}  // namespace planstep::flink
