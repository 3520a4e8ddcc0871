#include "core/trace/recorder.h"

#include <algorithm>
#include <unordered_set>

#include <ranges>
#include <utility>
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_walk.h"
#include "core/trace/describing.h"

namespace planstep {

int scriptNumber(trace::Trace& trace, const Source& source) {
    const auto isIt = [&](const trace::Script& each) { return each.name == source.name && each.text == source.text; };
    const auto position = std::ranges::find_if(trace.scripts, isIt) - trace.scripts.begin();
    if (position == std::ssize(trace.scripts)) {
        trace.scripts.push_back({source.name, source.text});
    }
    return static_cast<int>(position);
}

Recorder::Recorder(trace::Trace earlier) : trace_(std::move(earlier)), nodesLookedAt_(trace_.nodes.size()) {
    for (const trace::NodeId id : trace_.nodes.ids()) {
        ids_.emplace(trace_.nodes.plan(id).get(), id);
    }
    describeWith(nullptr);
}

void Recorder::begin(const Plan& firstPlan, Annotator annotator) {
    noteScriptsOf(*firstPlan);
    describeWith(std::move(annotator));
    trace_.firstPlan = idOf(firstPlan);
}

/// Rules write no SQL, so these are all the scripts that a later node can have a place in.
void Recorder::noteScriptsOf(const Node& plan) {
    std::vector<const Node*> waiting{&plan};
    std::unordered_set<const Node*> seen{&plan};
    const auto visit = [&](const Plan& below) {
        if (seen.insert(below.get()).second) {
            waiting.push_back(below.get());
        }
    };
    while (!waiting.empty()) {
        const Node& node = *waiting.back();
        waiting.pop_back();
        std::ranges::for_each(node.inputs(), visit);
        for (const Expr& expr : node.expressions()) {
            forEachPart(expr, [&](const Expr& part) {
                if (part.span()) {
                    placeOf(part.span());
                }
                if (part.kind() == ExprKind::Subquery) {
                    visit(part.asSubquery().plan);
                }
            });
        }
    }
}

void Recorder::describeWith(Annotator annotator) {
    const trace::PlaceFinder places = [scripts = scripts_](const SourceSpan& span) -> std::optional<trace::Place> {
        const auto script = scripts.find(span.source);
        return script != scripts.end() ? std::optional(trace::Place{script->second, span.begin, span.end})
                                       : std::nullopt;
    };
    describer_ = std::make_shared<trace::Nodes::Describer::element_type>(
        [places, annotator = std::move(annotator)](const Plan& plan) {
            trace::Node node = trace::describe(*plan, std::cref(places));
            if (annotator) {
                annotator(plan, node);
            }
            return node;
        });
}

trace::NodeId Recorder::idOf(const Plan& plan) {
    if (const auto known = ids_.find(plan.get()); known != ids_.end()) {
        return known->second;
    }
    trace::Nodes::Links links;
    links.inputs.reserve(plan->inputs().size());
    for (const Plan& input : plan->inputs()) {
        links.inputs.push_back(idOf(input));
    }
    for (const Plan& subquery : subqueriesOf(*plan)) {
        links.subqueries.push_back(idOf(subquery));
    }
    if (listener_) {
        listener_(plan);
    }
    const trace::NodeId id = trace_.nodes.add(plan, std::move(links), describer_);
    ids_.emplace(plan.get(), id);
    return id;
}

/// Each step copies every node above its change, and so a deep plan's trace is mostly copies.
void Recorder::releaseCopies() {
    constexpr std::size_t harmlessNodes = 4'096;
    trace::Nodes& nodes = trace_.nodes;
    if (nodes.size() - nodesLookedAt_ < std::max(harmlessNodes, heldCopies_.size() / 4)) {
        return;
    }
    for (const trace::NodeId id : nodes.ids() | std::views::drop(std::exchange(nodesLookedAt_, nodes.size()))) {
        const Node& node = *nodes.plan(id);
        const trace::NodeId model = models_.try_emplace(&node.fields(), id).first->second;
        const Node& first = *nodes.plan(model);
        if (model != id && node.convention() == first.convention() && node.streams() == first.streams() &&
            node.changelog() == first.changelog()) {
            heldCopies_.emplace_back(id, model);
        }
    }
    // Parents first, since they hold their inputs.
    std::vector<std::pair<trace::NodeId, trace::NodeId>> held;
    for (const auto& [id, model] : std::views::reverse(heldCopies_)) {
        if (nodes.plan(id).use_count() > 1) {
            held.emplace_back(id, model);
        } else {
            ids_.erase(nodes.plan(id).get());
            nodes.release(id, model);
        }
    }
    heldCopies_.assign(held.rbegin(), held.rend());
}

trace::Place Recorder::placeOf(const SourceSpan& span) {
    const auto [entry, isNew] = scripts_.try_emplace(span.source);
    if (isNew) {
        entry->second = scriptNumber(trace_, *span.source);
    }
    return {entry->second, span.begin, span.end};
}

std::vector<trace::Event> Recorder::eventsOf(const Notes& notes) {
    std::vector<trace::Event> events;
    std::optional<trace::RowDescriber> describer;
    const Node* reader = nullptr;
    for (const Notes::Entry& entry : notes.entries()) {
        if (entry.name.empty()) {
            continue;
        }
        events.push_back({.name = std::string(entry.name)});
        if (!entry.value) {
            continue;
        }
        const auto described = [&]<class T>(const T& held) -> trace::VariableValue {
            if constexpr (std::is_same_v<T, Plan>) {
                return trace::NodeRef{idOf(held)};
            } else if constexpr (std::is_constructible_v<trace::VariableValue, std::in_place_type_t<T>, T>) {
                return held;
            } else {
                if (!describer || reader != entry.reader.get()) {
                    reader = entry.reader.get();
                    describer.emplace(*reader, [this](const SourceSpan& span) { return placeOf(span); });
                }
                return (*describer)(held);
            }
        };
        events.back().value = std::visit(described, *entry.value);
    }
    return events;
}

int Recorder::sourceFileNumber(std::string_view file) {
    // The compiler gives the path on the machine that built the program.
    const std::size_t inProject = file.rfind("optimizer/");
    file.remove_prefix(inProject != std::string_view::npos ? inProject : file.rfind('/') + 1);
    const auto position = std::ranges::find(trace_.sourceFiles, file) - trace_.sourceFiles.begin();
    if (position == std::ssize(trace_.sourceFiles)) {
        trace_.sourceFiles.emplace_back(file);
    }
    return static_cast<int>(position);
}

std::vector<trace::CodeLine> Recorder::linesOf(const Notes& notes) {
    std::vector<trace::CodeLine> lines;
    const Notes::Line* last = nullptr;
    int events = 0;
    for (const Notes::Entry& entry : notes.entries()) {
        const Notes::Line& line = entry.line;
        if (last == nullptr || entry.name.empty() || line != *last) {
            const bool staysInFile = last != nullptr && line.file == last->file;
            lines.push_back(
                {staysInFile ? lines.back().file : sourceFileNumber(line.file), line.number, line.depth, events});
        }
        last = &line;
        events += entry.name.empty() ? 0 : 1;
    }
    return lines;
}

trace::Step& Recorder::addStep(trace::StepKind kind, std::string_view rule, const Plan& before, const Plan& after,
                               Message sentence, const Notes& notes) {
    releaseCopies();
    return trace_.steps.emplace_back(trace::Step{.kind = kind,
                                                 .phase = trace_.phases.empty() ? std::string() : trace_.phases.back(),
                                                 .rule = std::string(rule),
                                                 .before = idOf(before),
                                                 .after = idOf(after),
                                                 .sentence = std::move(sentence),
                                                 .events = eventsOf(notes),
                                                 .lines = linesOf(notes)});
}

}  // namespace planstep
