#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "core/trace/notes.h"
#include "core/trace/trace.h"

namespace planstep {

/// The position of `source` among the trace's scripts, to which it is added if need be.
int scriptNumber(trace::Trace& trace, const Source& source);

/// Builds a trace from live plans.
class Recorder {
public:
    /// Fills in a node's estimates and costs. The trace keeps it, and calls it on any thread.
    using Annotator = std::function<void(const Plan&, trace::Node&)>;

    /// Goes on with `earlier`.
    explicit Recorder(trace::Trace earlier = {});

    /// Records the plan as written.
    void begin(const Plan& firstPlan, Annotator annotator);
    /// `listener` hears of each node before it is recorded, and may throw.
    void setListener(std::function<void(const Plan&)> listener) { listener_ = std::move(listener); }

    trace::NodeId idOf(const Plan& plan);

    /// Appends a step to the last phase in `trace().phases`. The caller may complete it until the next one is added.
    trace::Step& addStep(trace::StepKind kind, std::string_view rule, const Plan& before, const Plan& after,
                         Message sentence, const Notes& notes);

    /// A rule's stages and variables, as a step holds them.
    std::vector<trace::Event> eventsOf(const Notes& notes);

    trace::Trace& trace() { return trace_; }
    trace::Trace finish() { return std::move(trace_); }

private:
    trace::Place placeOf(const SourceSpan& span);
    int sourceFileNumber(std::string_view file);
    std::vector<trace::CodeLine> linesOf(const Notes& notes);
    void noteScriptsOf(const Node& plan);
    void describeWith(Annotator annotator);
    void releaseCopies();

    trace::Trace trace_;
    trace::Nodes::Describer describer_;
    std::function<void(const Plan&)> listener_;
    std::unordered_map<const Node*, trace::NodeId> ids_;
    /// The first node with each list of fields. Only a copy over other inputs shares that list.
    std::unordered_map<const Fields*, trace::NodeId> models_;
    /// Those that something still held at the last look, oldest first, each with its model.
    std::vector<std::pair<trace::NodeId, trace::NodeId>> heldCopies_;
    std::size_t nodesLookedAt_ = 0;
    /// Positions in the trace's scripts.
    std::unordered_map<SourcePtr, int> scripts_;
};

}  // namespace planstep
