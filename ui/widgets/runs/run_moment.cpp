#include "ui/widgets/runs/run_moment.h"

#include <algorithm>

#include <ranges>
#include "core/plan/plan_tables.h"
#include "core/plan/streams/stream_wording.h"
#include "core/storage/changes/encoded_rows.h"
#include "core/types/value_text.h"
#include "ui/render/text.h"

namespace planstep::ui {
namespace {

using Age = trace::StateRow::Age;

constexpr std::size_t mostRowsShown = 200;

QStringList cellsOf(std::string_view row, const Fields& fields) {
    QStringList cells;
    for (const Value& value : valuesOf(row, fields)) {
        cells += onOneLine(qs(formatValue(value, fields[cells.size()].type)));
    }
    return cells;
}

/// `rowAt` is called for the rows around `focus`.
template <class RowAt>
ShownRows shownRows(QStringList header, std::size_t total, std::size_t focus, const RowAt& rowAt) {
    ShownRows shown{.header = std::move(header), .total = total};
    const std::size_t end = std::min(total, std::max(focus + (mostRowsShown / 2), mostRowsShown));
    for (std::size_t row = end - std::min(end, mostRowsShown); row < end; ++row) {
        shown.rows.push_back(rowAt(row));
    }
    return shown;
}

ShownRows stateRows(const trace::StateTable& table, const std::vector<trace::StateRow>& rows) {
    const auto changed = std::ranges::find_if(rows, [](const trace::StateRow& row) { return row.age != Age::Old; });
    ShownRows shown =
        shownRows(qs(namesOf(table.fields)), rows.size(), changed == rows.end() ? 0 : changed - rows.begin(),
                  [&](std::size_t row) { return ShownRows::Row{cellsOf(rows[row].row, table.fields), rows[row].age}; });
    shown.name = messageText(table.name);
    shown.total -= std::ranges::count(rows, Age::Removed, &trace::StateRow::age);
    return shown;
}

ShownRows resultRows(const trace::RunRecord& run, std::size_t step, const std::vector<const trace::Change*>& changes,
                     bool withKinds) {
    const Fields& fields = run.operators.back().node->fields();
    const QStringList kind = withKinds ? QStringList{"op"} : QStringList();
    return shownRows(kind + qs(run.columnNames.empty() ? namesOf(fields) : run.columnNames), changes.size(),
                     changes.size(), [&](std::size_t row) {
                         const trace::Change& change = *changes[row];
                         const bool isNew = std::ranges::any_of(
                             run.steps[step].sent, [&](const trace::Change& sent) { return &sent == &change; });
                         return ShownRows::Row{(withKinds ? QStringList{qs(signOf(change.kind))} : QStringList()) +
                                                   cellsOf(change.row, fields),
                                               !isNew                  ? Age::Old
                                               : retracts(change.kind) ? Age::Removed
                                                                       : Age::Added,
                                               change.fact};
                     });
}

/// The step's own operator if none has had any so far.
int latestWithState(const trace::RunRecord& run, std::size_t step) {
    const auto earlier = std::span(run.steps).first(step + 1) | std::views::reverse;
    const auto found = std::ranges::find_if(
        earlier, [&](const trace::RunStep& each) { return !run.operators[each.op].tables.empty(); });
    return (found != earlier.end() ? *found : run.steps[step]).op;
}

/// The edges have room only for the start of a row.
QString changesText(const trace::RunRecord& run, const trace::RunStep& step) {
    constexpr qsizetype longestText = 160;
    constexpr std::size_t mostChanges = 6;
    const Node& node = *run.operators[step.op].node;
    const auto textOf = [&](const trace::Change& change, const Fields& fields) {
        return qs(node.streams() ? trace::changeText(change, fields) : "(" + trace::rowText(change.row, fields) + ")");
    };
    QStringList parts;
    if (step.received) {
        parts += textOf(*step.received, node.inputs()[step.input]->fields());
    }
    for (const trace::Change& change : step.sent | std::views::take(mostChanges)) {
        parts += (&change == step.sent.data() ? "→ " : "") + textOf(change, node.fields());
    }
    return parts.isEmpty() ? QString() : u'\n' + shortened(onOneLine(parts.join(u' ')), longestText);
}

}  // namespace

RunMoment momentOf(const trace::RunRecord& run, const PlanPicture& plan, std::size_t step, std::optional<int> watched,
                   const trace::RunBreakpoints& breakpoints) {
    const trace::RunStep& now = run.steps[step];
    const auto title = [&](int op) { return qs(titleOf(*run.operators[op].node).text); };
    RunMoment moment{
        .picture = std::make_shared<const PlanPicture>(pictureAt(plan, run, step, breakpoints)),
        .place = Text::tr("Event %1 of %2, step %3").arg(now.event + 1).arg(run.steps.back().event + 1).arg(step + 1),
        .sentence = Text::tr("%1: %2").arg(title(now.op), messageText(now.sentence))};
    moment.sentence += changesText(run, now);
    if (run.isCut && step + 1 == run.steps.size()) {
        moment.sentence += u'\n' + Text::tr("The record ends here. The run went on, and Results has its rows.");
    }
    const int op = watched.value_or(latestWithState(run, step));
    const trace::OperatorView view = trace::viewOf(run, op, step);
    moment.stateHeading = !view.watermark
                              ? title(op)
                              : Text::tr("%1, at the time %2")
                                    .arg(title(op), qs(trace::timeText(*view.watermark, run.operators[op].timeType)));
    for (std::size_t table = 0; table < view.tables.size(); ++table) {
        moment.state.push_back(stateRows(run.operators[op].tables[table], view.tables[table]));
    }
    const trace::ResultSoFar result = trace::resultAt(run, step);
    moment.changelog = resultRows(run, step, result.changes, true);
    moment.table = resultRows(run, step, result.rows, false);
    moment.resultCaption = rowsText(result.rows.size()) + lateRowsText(result.lateRows);
    return moment;
}

ShownRows eventsBehindRow(const trace::RunRecord& run, trace::FactId fact) {
    const std::vector<std::size_t> steps = trace::eventsBehind(run, fact);
    ShownRows shown = shownRows(
        {Text::tr("event"), Text::tr("table"), Text::tr("change")}, steps.size(), steps.size(), [&](std::size_t row) {
            const trace::RunStep& step = run.steps[steps[row]];
            const Node& source = *run.operators[step.op].node;
            return ShownRows::Row{{QString::number(step.event + 1), qs(tableNameOf(source)),
                                   onOneLine(qs(trace::changeText(step.sent.front(), source.fields())))},
                                  Age::Old,
                                  static_cast<int>(steps[row])};
        });
    shown.name = Text::tr("The events behind the row");
    return shown;
}

}  // namespace planstep::ui
