#include "ui/render/verdict.h"

#include "ui/render/language.h"
#include "ui/render/text.h"

namespace planstep::ui {

using trace::StepKind;

QString verdictOf(const trace::Step& step) {
    if (step.kind == StepKind::Declined) {
        return Text::tr("declined");
    }
    if (step.kind != StepKind::Alternative || !step.search) {
        return {};
    }
    if (step.search->chosen) {
        return Text::tr("chosen");
    }
    if (!step.search->totalCost) {
        return Text::tr("no plan");
    }
    return step.search->decidedBy == "order" ? Text::tr("tied") : Text::tr("costlier");
}

QString outcomeText(const trace::Step& step) {
    if (step.kind == StepKind::Declined) {
        return Text::tr("declined: %1").arg(messageText(step.sentence));
    }
    const trace::Search& search = *step.search;
    if (search.chosen) {
        return "✓ " + verdictOf(step);
    }
    if (search.decidedBy == "order") {
        return Text::tr("tied, but offered later");
    }
    return search.decidedBy.empty() ? verdictOf(step) : Text::tr("lost on %1").arg(plannerWords(search.decidedBy));
}

}  // namespace planstep::ui
