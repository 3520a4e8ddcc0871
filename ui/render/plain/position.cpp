#include "ui/render/plain/position.h"

#include <algorithm>

#include "core/trace/inquiries/code_lines.h"
#include "core/trace/trace_text.h"

namespace planstep::ui {

int outcomeOf(const trace::Trace& trace) { return static_cast<int>(trace.steps.size()) + 1; }

const trace::Step* stepAt(const trace::Trace& trace, Position position) {
    return position.step > 0 && position.step < outcomeOf(trace) ? &trace.steps[position.step - 1] : nullptr;
}

trace::NodeId planAt(const trace::Trace& trace, Position position) {
    if (const trace::Step* step = stepAt(trace, position)) {
        return step->after;
    }
    if (position.step == 0) {
        return trace.firstPlan;
    }
    return trace::lastPlanOf(trace);
}

std::vector<std::string_view> stagesOf(const trace::Step& step) {
    std::vector<std::string_view> stages;
    for (const trace::Event& event : step.events) {
        if (event.isStage()) {
            stages.emplace_back(event.name);
        }
    }
    return stages;
}

Position atLine(const trace::Trace& trace, int step, int line) {
    const trace::Step& within = trace.steps[step - 1];
    const auto end = line + 1 < std::ssize(within.lines) ? within.events.begin() + within.lines[line + 1].eventsBefore
                                                         : within.events.end();
    return {step, static_cast<int>(std::ranges::count_if(within.events.begin(), end, &trace::Event::isStage)) - 1,
            line};
}

std::optional<int> lineAt(const trace::Step& step, Position position) {
    if (step.lines.empty() || position.isOnLine()) {
        return step.lines.empty() ? std::nullopt : std::optional(position.line);
    }
    if (position.isInStage()) {
        int begun = 0;
        const auto start = std::ranges::find_if(
            step.events, [&](const trace::Event& event) { return event.isStage() && begun++ == position.stage; });
        return trace::lineOfEvent(step, static_cast<int>(start - step.events.begin()));
    }
    const bool endsEarly = step.kind == trace::StepKind::Failure || step.kind == trace::StepKind::Declined;
    return endsEarly ? std::optional(static_cast<int>(step.lines.size()) - 1) : std::nullopt;
}

std::span<const trace::Event> eventsThrough(const trace::Step& step, int stage, int line) {
    if (line != Position::noLine) {
        return std::span(step.events).first(trace::eventsThroughLine(step, line));
    }
    if (stage == Position::wholeStep) {
        return step.events;
    }
    int begun = 0;
    const auto end = std::ranges::find_if(
        step.events, [&](const trace::Event& event) { return event.isStage() && begun++ > stage; });
    return {step.events.begin(), end};
}

const trace::TextTable* tableNamed(std::string_view variable, std::span<const trace::Event> events) {
    const trace::TextTable* table = nullptr;
    for (const trace::Event& event : events) {
        table = event.name == variable && event.value ? std::get_if<trace::TextTable>(&*event.value) : table;
    }
    return table;
}

const trace::RuleInfo* ruleInfo(const trace::Trace& trace, std::string_view rule) {
    const auto found = std::ranges::find(trace.rules, rule, &trace::RuleInfo::name);
    return found == trace.rules.end() ? nullptr : &*found;
}

}  // namespace planstep::ui
