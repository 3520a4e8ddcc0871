#include "executor/stream/window_operator.h"

#include "core/trace/runs/run_inquiries.h"
#include "core/types/nested/elements.h"

namespace planstep::engine::stream {

WindowOperator::WindowOperator(Setup setup, std::vector<Windowing> windowings)
    : RowOperator(std::move(setup)),
      windowings_(std::move(windowings)),
      zone_(windowing().timeType.id == TypeId::TimestampLtz ? environment().evaluation.timeZone : TimeZone()),
      times_(windowings_.size()) {
    if (!windowing().isEventTime()) {
        followClock();
    }
}

Changes WindowOperator::process(std::span<const Changes> inputs, Ticks ticks) {
    Changes changes = RowOperator::process(inputs, ticks);
    return projection_ ? projection_(changes) : changes;
}

void WindowOperator::project(Fields columns, const Exprs& outputs) {
    projection_ = projectionOf(environment(), static_cast<int>(columns.size()), outputs);
    sendColumns(std::move(columns));
}

void WindowOperator::prepare(int input, const Changes& changes) {
    const Windowing& own = windowings_[input];
    const std::vector<Column>& columns = changes.rows.columns;
    times_[input] = own.time ? Times(columns[*own.time].flattened(), {})
                             : Times(columns[own.start].flattened(), columns[own.end].flattened());
}

std::int64_t WindowOperator::toLocal(std::int64_t milliseconds) const {
    return zone_.isUtc() ? milliseconds : millisecondsOf(zone_.localTimeAt(milliseconds * 1'000));
}

std::int64_t WindowOperator::closingTime(const TimeSpan& window) const {
    return zone_.isUtc() ? window.end - 1 : millisecondsOf(zone_.instantAt((window.end - 1) * 1'000));
}

void WindowOperator::dropLateRow(int input, RowIndex row, const TimeSpan& window) {
    RowOperator::dropLateRow(windowings_[input].time ? timeOf(times_[input].first, row) : closingTime(window));
    log().tell([&] { return say("Its window %1 is closed.", windowText(window)); });
}

Fields WindowOperator::boundFields() const {
    Fields fields = windowFields(windowing().timeType);
    fields.pop_back();
    return fields;
}

std::string WindowOperator::boundsOf(const TimeSpan& window) {
    std::string row;
    nested::appendNumber(row, window.start * 1'000);
    nested::appendNumber(row, window.end * 1'000);
    return row;
}

Message::Argument WindowOperator::windowText(const TimeSpan& window) {
    const DataType type = DataType::of(TypeId::Timestamp, 3);
    const std::string start = trace::timeText(window.start, type);
    const std::string end = trace::timeText(window.end, type);
    const std::size_t date = start.find(' ') + 1;
    return arg::text(start + " – " + end.substr(start.compare(0, date, end, 0, date) == 0 ? date : 0));
}

}  // namespace planstep::engine::stream
