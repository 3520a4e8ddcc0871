#pragma once

#include <limits>

#include "core/plan/plan_walk.h"
#include "core/storage/changes/change_kind.h"
#include "core/types/message.h"

/// The record of a run, row by row, which is stepped through as a trace is.
namespace planstep::trace {

/// A watermark that says that an input has ended.
inline constexpr std::int64_t endOfTime = std::numeric_limits<std::int64_t>::max();

/// A position in `RunRecord::facts`.
using FactId = int;
inline constexpr FactId noFact = -1;

/// An event, a change or a row of state, with the earlier ones that it follows from.
struct Fact {
    /// Of an event, the step at which it arrives.
    std::optional<std::size_t> arrival;
    std::vector<FactId> causes;
};

struct Change {
    ChangeKind kind = ChangeKind::Insert;
    /// As in `EncodedRows`.
    std::string row;
    FactId fact = noFact;
};

struct StateTable {
    Message name;
    Fields fields;
};

struct StateEdit {
    /// A position in the operator's `tables`.
    int table = 0;
    bool adds = true;
    std::string row;
};

struct RunOperator {
    Path path;
    /// The one at `path`, unless it does the work of several.
    Plan node;
    std::vector<StateTable> tables;
    /// In which its watermark is shown.
    DataType timeType;
};

/// What one operator did about one change or watermark.
struct RunStep {
    /// A position in `RunRecord::operators`.
    int op = 0;
    /// The steps that follow from one input event have the same number.
    std::size_t event = 0;
    /// What it got, and from which input.
    std::optional<Change> received;
    int input = 0;
    /// In milliseconds, if it moved.
    std::optional<std::int64_t> watermark;
    std::vector<Change> sent;
    std::vector<StateEdit> edits;
    Message sentence;
    /// The values of the key that it worked on: `3, amber`.
    std::string key;
    bool dropsLateRow = false;
};

struct RunRecord {
    /// The plan as it ran.
    Plan plan;
    /// Of the result, if they are not the plan's own.
    std::vector<std::string> columnNames;
    /// The last one delivers the result.
    std::vector<RunOperator> operators;
    /// The key by which the result's changes replace its rows, if they come without the old rows.
    std::optional<std::vector<int>> resultKey;
    std::vector<RunStep> steps;
    std::vector<Fact> facts;
    /// Whether the run went on past the last step.
    bool isCut = false;
};

}  // namespace planstep::trace
