#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "core/trace/notes.h"
#include "core/trace/trace.h"

namespace planstep {

/// A trace, and beside it the plans that it describes, so that any step can be run or asked again.
struct Recording {
    trace::Trace trace;
    /// By `trace::NodeId`.
    Plans plans;
};

/// The position of `source` among the trace's scripts, to which it is added if need be.
int scriptNumber(trace::Trace& trace, const Source& source);

/// Builds a trace from live plans, describing each node once.
class Recorder {
public:
    /// Fills in a new node's estimates and costs.
    using Annotator = std::function<void(const Plan&, trace::Node&)>;

    Recorder() = default;
    /// Goes on with an earlier recording.
    explicit Recorder(Recording recording);

    void setAnnotator(Annotator annotator) { annotator_ = std::move(annotator); }

    trace::NodeId idOf(const Plan& plan);
    std::optional<trace::Place> placeOf(const SourceSpan& span);

    /// Appends a step to the last phase in `trace().phases`. The caller may complete it until the next one is added.
    trace::Step& addStep(trace::StepKind kind, std::string_view rule, const Plan& before, const Plan& after,
                         Message sentence, const Notes& notes);

    /// A rule's stages and variables, as a step holds them.
    std::vector<trace::Event> eventsOf(const Notes& notes);

    trace::Trace& trace() { return recording_.trace; }
    Recording finish() { return std::move(recording_); }

private:
    class Describer;

    Recording recording_;
    Annotator annotator_;
    std::unordered_map<const Node*, trace::NodeId> ids_;
    /// Positions in the trace's scripts.
    std::unordered_map<SourcePtr, int> scripts_;
};

}  // namespace planstep
