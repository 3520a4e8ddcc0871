#include "app/desktop/debugger/step_drawing.h"

#include <algorithm>
#include <utility>

#include "ui/render/text.h"

namespace planstep::desktop {
namespace {

using ui::Text;

QString headingOf(const trace::Step& step) {
    switch (step.kind) {
        case trace::StepKind::Alternative: return Text::tr("With this candidate");
        case trace::StepKind::Declined: return Text::tr("Unchanged");
        default: return Text::tr("After");
    }
}

/// More never fit at a readable size, so they are not even laid out to see whether they do.
constexpr std::size_t mostNodesThatFit = 24;

QSizeF roomNeededBy(const ui::StepPictures& pictures) {
    const QSizeF after = (pictures.after->bounds + ui::PlanView::margins).size();
    if (!pictures.before) {
        return after;
    }
    const QSizeF larger = after.expandedTo((pictures.before->bounds + ui::PlanView::margins).size());
    return {2 * larger.width(), larger.height()};
}

}  // namespace

Headline headlineOf(const trace::Trace& trace, ui::Position position) {
    if (const trace::Step* step = ui::stepAt(trace, position)) {
        const trace::RuleInfo* rule = ui::ruleInfo(trace, step->rule);
        const QString title = ui::stepTitle(trace, *step);
        const QString sentence = ui::messageText(step->sentence);
        return {title, rule != nullptr && title == ui::qs(step->rule) ? ui::ruleRemark(*rule) : QString(),
                step->kind == trace::StepKind::Declined ? Text::tr("Declined: %1").arg(sentence) : sentence};
    }
    if (position.step == 0) {
        return {Text::tr("The plan as written"),
                {},
                Text::tr("The query as a tree of operators, before any rule. Rows flow from the bottom up.")};
    }
    if (trace.finalPlan) {
        return {Text::tr("The final plan"),
                {},
                Text::tr("Select a node to see where its estimate and its cost come from.")};
    }
    return {Text::tr("Planning failed"), {}, ui::qs(trace.failure)};
}

QString captionOf(const trace::Trace& trace, ui::Position position) {
    const Headline headline = headlineOf(trace, position);
    if (ui::stepAt(trace, position) == nullptr) {
        return Text::tr("%1, by %2.").arg(headline.title, ui::qs(trace.planner));
    }
    return Text::tr("Step %1 of %2, %3: %4")
        .arg(QString::number(position.step), QString::number(trace.steps.size()), headline.title,
             ui::onOneLine(headline.sentence));
}

ui::PlanFigure figureOf(const ui::StepPictures& pictures) {
    ui::PlanFigure figure;
    if (pictures.before) {
        figure.sides.push_back({pictures.beforeHeading, pictures.before});
    }
    figure.sides.push_back({pictures.afterHeading, pictures.after});
    return figure;
}

bool Drawing::suits(QSizeF room) const {
    return !roomNeeded || isFolded == (roomNeeded->width() > room.width() || roomNeeded->height() > room.height());
}

Drawing draw(const trace::Trace& trace, ui::Position position, const DrawingOptions& options, const JobToken& stop) {
    using Kind = ui::CardEntry::Kind;
    const auto profileOf = [run = options.measurements](trace::NodeId root) {
        return run != nullptr && run->root == root ? &run->profile : nullptr;
    };
    const ui::ShortNames names(trace);
    const auto pictureOf = [&](const ui::PlacedNodes& nodes, Kind changedAs) {
        const ui::PictureOptions how{changedAs, profileOf(nodes.front().id), options.folding ? &names : nullptr};
        return std::make_shared<const ui::PlanPicture>(ui::drawUpPlan(trace, nodes, how, stop));
    };
    const auto whole = [&](const ui::PlacedNodes& nodes) {
        return options.folding ? ui::compacted(nodes, options.folding->opened) : nodes;
    };
    const trace::Step* step = ui::stepAt(trace, position);
    const trace::NodeId root = ui::planAt(trace, position);
    const ui::StepChanges changes =
        step != nullptr ? ui::changesOf(trace, *step) : ui::StepChanges{.after = ui::unfold(trace, root)};
    Drawing drawing;
    ui::StepPictures& pictures = drawing.pictures;
    if (options.page == ui::StepView::Page::Text) {
        pictures.diff = trace::diffPlans(trace, step != nullptr ? step->before : root, trace, root);
    } else if (options.page == ui::StepView::Page::Outline) {
        pictures.outline = ui::planRows(trace, changes.after, profileOf(root), names);
    }
    if (step == nullptr) {
        pictures.after = pictureOf(whole(changes.after), Kind::Added);
        return drawing;
    }
    const auto drawSides = [&](const ui::StepChanges& sides) {
        pictures.before = pictureOf(sides.before, Kind::Removed);
        pictures.after = step->kind == trace::StepKind::Declined ? std::exchange(pictures.before, nullptr)
                                                                 : pictureOf(sides.after, Kind::Added);
    };
    drawing.marks = ui::sqlMarksOf(trace, changes);
    pictures.beforeHeading = Text::tr("Before");
    pictures.afterHeading = headingOf(*step);
    // A run is about all of the plan.
    if (!options.folding || !options.folding->room || profileOf(step->after) != nullptr) {
        drawSides({whole(changes.before), whole(changes.after)});
        return drawing;
    }
    if (std::max(changes.before.size(), changes.after.size()) <= mostNodesThatFit) {
        drawSides({whole(changes.before), whole(changes.after)});
        drawing.roomNeeded = roomNeededBy(pictures);
        if (drawing.suits(*options.folding->room)) {
            return drawing;
        }
    }
    drawSides(ui::foldAroundChange(trace, *step, changes, options.folding->opened));
    drawing.isFolded = true;
    return drawing;
}

ui::StepPictures draw(const ui::Comparison& comparison, std::size_t row, const JobToken& stop) {
    const trace::Trace& left = *comparison.left.trace;
    const trace::Trace& right = *comparison.right.trace;
    const std::vector<trace::Alignment::Row>& rows = comparison.alignment.rows;
    const bool isFinal = row == rows.size();
    const trace::NodeId leftRoot = isFinal ? ui::planAt(left, {ui::outcomeOf(left)}) : rows[row].left.plan;
    const trace::NodeId rightRoot = isFinal ? ui::planAt(right, {ui::outcomeOf(right)}) : rows[row].right.plan;
    ui::StepChanges nodes = ui::differencesOf(left, leftRoot, right, rightRoot);

    const auto headingOf = [&](const ui::Contender& side) {
        if (!isFinal) {
            return Text::tr("%1: the plan at this row").arg(side.label);
        }
        return (side.trace->finalPlan ? Text::tr("%1: the final plan") : Text::tr("%1: where planning failed"))
            .arg(side.label);
    };
    return {.before = std::make_shared<const ui::PlanPicture>(ui::drawUpPlan(left, std::move(nodes.before), {}, stop)),
            .after = std::make_shared<const ui::PlanPicture>(ui::drawUpPlan(right, std::move(nodes.after), {}, stop)),
            .beforeHeading = headingOf(comparison.left),
            .afterHeading = headingOf(comparison.right),
            .diff = trace::diffPlans(left, leftRoot, right, rightRoot)};
}

}  // namespace planstep::desktop
