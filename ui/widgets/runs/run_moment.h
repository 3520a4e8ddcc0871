#pragma once

#include <QStringList>

#include "ui/render/run_picture.h"

namespace planstep::ui {

/// Rows as text. Of many, only those around the first that changed.
struct ShownRows {
    struct Row {
        QStringList cells;
        trace::StateRow::Age age = trace::StateRow::Age::Old;
        /// What a click on it stands for: a fact, or for an event its step.
        int payload = trace::noFact;
    };

    QString name;
    QStringList header;
    std::vector<Row> rows;
    std::size_t total = 0;
};

/// All that is shown of a run at one step.
struct RunMoment {
    PlanPicturePtr picture;
    QString place;
    QString sentence;
    /// Of the operator that is looked at.
    QString stateHeading;
    std::vector<ShownRows> state;
    ShownRows changelog;
    ShownRows table;
    QString resultCaption;
};

/// `watched` is the operator whose state is shown, if not the latest to work that has any. Any thread may call it.
RunMoment momentOf(const trace::RunRecord& run, const PlanPicture& plan, std::size_t step, std::optional<int> watched,
                   const trace::RunBreakpoints& breakpoints);
/// The events behind a row of the result.
ShownRows eventsBehindRow(const trace::RunRecord& run, trace::FactId fact);

}  // namespace planstep::ui
