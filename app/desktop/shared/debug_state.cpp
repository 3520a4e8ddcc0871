#include "app/desktop/shared/debug_state.h"

#include <algorithm>

#include "ui/render/text.h"

namespace planstep::desktop {

void DebugState::setPlanning(PlanningPtr planning, ui::Position position) {
    planning_ = std::move(planning);
    position_ = position;
    selection_.reset();
    marks_ = {};
    measurements_.reset();
    Q_EMIT planningChanged();
    announceStep();
    for (const Error& failure : planning_->failures) {
        report(failureOf(failure));
    }
    for (const trace::Notice& notice : planning_->notices) {
        report(notice);
    }
}

QString DebugState::whyNotLive() const {
    if (!planning_->trace) {
        return tr("No query is planned. Type one, then press F5.");
    }
    return planning_->query
               ? tr("A saved trace cannot be changed. Open the query's tables and plan it with Ctrl+F5.")
               : tr("This trace has only the text of its plans. Open the query's tables and plan it with Ctrl+F5.");
}

const trace::Step* DebugState::step() const { return trace() ? ui::stepAt(*trace(), position_) : nullptr; }

void DebugState::setPosition(ui::Position position) {
    if (!trace()) {
        return;
    }
    position.step = std::clamp(position.step, 0, ui::outcomeOf(*trace()));
    const ui::Position previous = std::exchange(position_, position);
    if (position.step != previous.step) {
        selection_.reset();
        announceStep();
    } else if (position != previous) {
        Q_EMIT positionChanged();
    }
}

void DebugState::announceStep() {
    Q_EMIT stepChanged();
    Q_EMIT positionChanged();
    Q_EMIT selectionChanged();
    Q_EMIT columnsMarked({});
}

void DebugState::announceAll() {
    Q_EMIT planningChanged();
    announceStep();
    Q_EMIT reportsChanged();
    if (measurements_) {
        Q_EMIT measurementsChanged();
    }
}

void DebugState::setSelection(std::optional<NodeSelection> selection) {
    selection_ = std::move(selection);
    Q_EMIT selectionChanged();
}

std::size_t DebugState::stepsBehindSelection() const {
    const bool isBefore = selection_ && step() != nullptr && selection_->root != step()->after;
    return std::min<std::size_t>(position_.step - (isBefore ? 1 : 0), trace()->steps.size());
}

void DebugState::setBreakpoints(std::vector<trace::Breakpoint> breakpoints) {
    breakpoints_ = std::move(breakpoints);
    Q_EMIT breakpointsChanged();
}

void DebugState::toggleLineBreakpoint(const std::string& file, int line) {
    const auto isThere = [&](const trace::Breakpoint& each) {
        return each.line == line && trace::isSameSourceFile(each.file, file);
    };
    if (std::erase_if(breakpoints_, isThere) == 0) {
        breakpoints_.push_back({.file = file, .line = line});
    }
    Q_EMIT breakpointsChanged();
}

void DebugState::setComparison(ui::ComparisonPtr comparison) {
    comparison_ = std::move(comparison);
    Q_EMIT comparingChanged();
}

void DebugState::setStops(std::set<ui::Position> stops) {
    if (stops != marks_.stops) {
        marks_.stops = std::move(stops);
        Q_EMIT marksChanged();
    }
}

void DebugState::setVerdicts(std::vector<Verification::Verdict> verdicts) {
    marks_.verdicts = std::move(verdicts);
    Q_EMIT marksChanged();
}

void DebugState::setMeasurements(std::shared_ptr<const Measurements> measurements) {
    measurements_ = std::move(measurements);
    Q_EMIT measurementsChanged();
}

void DebugState::report(const trace::Notice& notice, const QString& listing) {
    add({.text = ui::messageText(notice.message), .remedy = ui::qs(notice.remedy), .listing = listing});
}

void DebugState::report(const Failure& failure) {
    if (failure.wasStopped()) {
        return;
    }
    QString text = failure.message;
    if (const SourcePtr& source = failure.span.source) {
        const LineAndColumn place = locate(source->text, failure.span.begin);
        text = tr("%1, line %2, column %3: %4")
                   .arg(ui::qs(source->name), QString::number(place.line), QString::number(place.column), text);
    }
    add({.isError = true, .text = text});
    Q_EMIT failureReported(failure);
}

void DebugState::add(ui::Report report) {
    if (std::ranges::find(reports_, report.text, &ui::Report::text) == reports_.end()) {
        reports_.insert(report.isError ? std::ranges::find(reports_, false, &ui::Report::isError) : reports_.end(),
                        std::move(report));
        Q_EMIT reportsChanged();
    }
}

void DebugState::clearReports() {
    reports_.clear();
    Q_EMIT reportsChanged();
}

}  // namespace planstep::desktop
