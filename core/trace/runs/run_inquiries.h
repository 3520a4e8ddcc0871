#pragma once

#include <set>

#include "core/storage/columns/column_table.h"
#include "core/trace/runs/run_record.h"

namespace planstep::trace {

/// The values of a row: `3, amber`.
std::string rowText(std::string_view row, const Fields& fields);
/// `+I (3, amber)`.
std::string changeText(const Change& change, const Fields& fields);
/// Of a watermark or a timer.
std::string timeText(std::int64_t milliseconds, const DataType& type);

struct StateRow {
    enum class Age : std::uint8_t { Old, Added, Removed };

    std::string_view row;
    Age age = Age::Old;
};

/// An operator once a step is done.
struct OperatorView {
    /// For each of its tables, in the order of their bytes, with the rows that this step's event has removed.
    std::vector<std::vector<StateRow>> tables;
    std::optional<std::int64_t> watermark;
};
OperatorView viewOf(const RunRecord& run, int op, std::size_t step);

/// What the run has delivered once a step is done.
struct ResultSoFar {
    std::vector<const Change*> changes;
    /// What they amount to: for each row, the change that put it there.
    std::vector<const Change*> rows;
    std::size_t lateRows = 0;
};
ResultSoFar resultAt(const RunRecord& run, std::size_t step);

/// The steps at which the events arrived that a fact follows from, ascending.
std::vector<std::size_t> eventsBehind(const RunRecord& run, FactId fact);

/// Where a run stops: at a step that meets any one of these.
struct RunBreakpoints {
    std::set<int> operators;
    /// As `RunStep::key`; empty for none.
    std::string key;
    bool onRetractions = false;
    bool onLateRows = false;

    bool stopAt(const RunStep& step) const;
};

/// `direction` is 1 or -1. These stop at the first or last step.
std::size_t nextBreakpoint(const RunRecord& run, std::size_t step, int direction, const RunBreakpoints& breakpoints);
/// The last step of the next or the previous event. Forwards from within an event, that event's own.
std::size_t nextEventEnd(const RunRecord& run, std::size_t step, int direction);

}  // namespace planstep::trace
