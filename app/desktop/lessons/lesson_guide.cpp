#include "app/desktop/lessons/lesson_guide.h"

#include "core/trace/trace_text.h"
#include "ui/render/text.h"

namespace planstep::desktop {

void LessonGuide::show(const lessons::Target& target, const lessons::Spot& spot) const {
    using Kind = lessons::Target::Kind;
    switch (target.kind) {
        case Kind::WhyNot:
            state().setSelection({});
            commands().askWhyNot(ui::qs(target.step.rule));
            break;
        case Kind::RowByRow: commands().watchRun(); break;
        case Kind::Verify: commands().verify(); break;
        case Kind::Advice:
            moveTo(spot);
            commands().advise();
            break;
        case Kind::WhatIf: commands().whatIf.action()->setChecked(true); break;
        case Kind::Steps: commands().showLessonSteps.action()->setChecked(true); break;
        case Kind::Alternatives:
            moveTo(spot);
            commands().showAlternatives();
            break;
        case Kind::Run:
            moveTo(spot);
            commands().runStep();
            break;
        default: moveTo(spot);
    }
}

void LessonGuide::moveTo(const lessons::Spot& spot) const {
    // That panel covers the variables and the node's details.
    if (spot.stage || spot.node) {
        commands().whatIf.action()->setChecked(false);
    }
    state().setPosition({spot.step, spot.stage.value_or(ui::Position::wholeStep)});
    std::optional<NodeSelection> selection;
    if (spot.node) {
        selection = {spot.root, {.id = trace::nodeAt(*state().trace(), spot.root, *spot.node), .path = spot.node}};
    }
    state().setSelection(std::move(selection));
}

}  // namespace planstep::desktop
