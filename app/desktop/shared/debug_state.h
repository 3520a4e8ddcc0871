#pragma once

#include <QObject>
#include <QStringList>
#include <optional>

#include "app/desktop/shell/job.h"
#include "app/services/planning/planning.h"
#include "app/services/results/row_formats.h"
#include "core/trace/inquiries/breakpoints.h"
#include "ui/render/comparison.h"
#include "ui/render/plain/position.h"
#include "ui/render/plain/step_changes.h"
#include "ui/widgets/debugger/steps_outline.h"
#include "ui/widgets/shell/messages_view.h"

namespace planstep::desktop {

struct NodeSelection {
    /// Of the plan in which it was picked.
    trace::NodeId root = 0;
    ui::PlacedNode node;
    /// A position among the node's conjuncts.
    std::optional<int> conjunct;
};

/// What the nodes of one plan did when it, or a part of it, last ran.
struct Measurements {
    trace::NodeId root = 0;
    RunProfile profile;
};

/// What the user is looking at.
class DebugState : public QObject {
    Q_OBJECT

public:
    /// Never null.
    const PlanningPtr& planning() const { return planning_; }
    /// Null while no query is planned.
    const std::shared_ptr<const trace::Trace>& trace() const { return planning_->trace; }
    /// Why rules cannot be called again or plans run, or else why the query cannot be planned anew.
    QString whyNotLive() const;
    /// Also signals a change of position.
    void setPlanning(PlanningPtr planning, ui::Position position);

    ui::Position position() const { return position_; }
    /// Null at the start, at the outcome, and without a trace.
    const trace::Step* step() const;
    /// A step out of range is taken as the nearest.
    void setPosition(ui::Position position);

    const std::optional<NodeSelection>& selection() const { return selection_; }
    void setSelection(std::optional<NodeSelection> selection);
    /// How many steps led to the plan that the selection is in.
    std::size_t stepsBehindSelection() const;

    const std::vector<trace::Breakpoint>& breakpoints() const { return breakpoints_; }
    void setBreakpoints(std::vector<trace::Breakpoint> breakpoints);
    /// Adds a breakpoint on that line of a source file, or removes those that are there.
    void toggleLineBreakpoint(const std::string& file, int line);

    /// Whether a panel with the source of rules is in view.
    bool showsSource() const { return showsSource_; }
    void setShowsSource(bool showsSource) { showsSource_ = showsSource; }

    /// The two traces that stand side by side in place of the current one, or null.
    const ui::ComparisonPtr& comparison() const { return comparison_; }
    bool isComparing() const { return comparison_ != nullptr; }
    void setComparison(ui::ComparisonPtr comparison);

    /// A new planning starts with none.
    const ui::StepMarks& marks() const { return marks_; }
    void setStops(std::set<ui::Position> stops);
    void setVerdicts(std::vector<Verification::Verdict> verdicts);

    /// Null until something has run.
    const std::shared_ptr<const Measurements>& measurements() const { return measurements_; }
    void setMeasurements(std::shared_ptr<const Measurements> measurements);

    /// For all copies and exports of rows.
    FormulaGuard formulaGuard() const { return formulaGuard_; }
    void setFormulaGuard(FormulaGuard guard) { formulaGuard_ = guard; }

    const std::vector<ui::Report>& reports() const { return reports_; }
    void report(const trace::Notice& notice, const QString& listing = {});
    void report(const Failure& failure);
    void clearReports();

    /// For a new window, which has heard of nothing yet.
    void announceAll();

Q_SIGNALS:
    void planningChanged();
    /// Comes before `positionChanged`, when more than the stage has changed.
    void stepChanged();
    void positionChanged();
    void selectionChanged();
    void breakpointsChanged();
    void comparingChanged();
    void marksChanged();
    void measurementsChanged();
    void reportsChanged();
    void failureReported(const planstep::desktop::Failure& failure);

    /// Any feature may emit these.
    void breakpointToggled(planstep::ui::Position position);
    void columnsMarked(const QStringList& columns);
    void sqlMarked(const std::vector<planstep::ui::SqlMark>& marks);

private:
    void add(ui::Report report);
    void announceStep();

    PlanningPtr planning_ = std::make_shared<const Planning>(Planning{.catalog = Catalog()});
    ui::Position position_;
    std::optional<NodeSelection> selection_;
    std::vector<trace::Breakpoint> breakpoints_;
    bool showsSource_ = false;
    ui::ComparisonPtr comparison_;
    ui::StepMarks marks_;
    std::shared_ptr<const Measurements> measurements_;
    FormulaGuard formulaGuard_ = FormulaGuard::On;
    std::vector<ui::Report> reports_;
};

}  // namespace planstep::desktop
