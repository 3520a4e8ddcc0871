#pragma once

#include "executor/stream/operators.h"
#include "executor/stream/row_operator.h"
#include "executor/windows/time_windows.h"

namespace planstep::engine::stream {

/// What the operators that wait for windows share. Windows lie in local time, and watermarks in that of their column.
class WindowOperator : public RowOperator {
public:
    /// With the windowing of each input.
    WindowOperator(Setup setup, std::vector<Windowing> windowings);

    Changes process(std::span<const Changes> inputs, Ticks ticks) override;

protected:
    /// Windows close in this order.
    struct ByEnd {
        bool operator()(const TimeSpan& a, const TimeSpan& b) const {
            return std::tie(a.end, a.start) < std::tie(b.end, b.start);
        }
    };

    void prepare(int input, const Changes& changes) override;
    const Windowing& windowing(int input = 0) const { return windowings_[input]; }
    /// It sends `columns`, from which `outputs` compute the node's own.
    void project(Fields columns, const Exprs& outputs);

    /// Calls `use` for each window of a row. A session is that of this row alone.
    template <class Use>
    void forEachWindowOf(int input, RowIndex row, const Use& use) const {
        const Times& times = times_[input];
        if (windowings_[input].time) {
            forEachWindow(windowings_[input].window, toLocal(timeOf(times.first, row)), use);
        } else if (!times.first.isNull(row) && !times.second.isNull(row)) {
            use(TimeSpan{millisecondsOf(times.first.values<std::int64_t>()[row]),
                         millisecondsOf(times.second.values<std::int64_t>()[row])});
        }
    }
    std::int64_t closingTime(const TimeSpan& window) const;
    bool isClosed(const TimeSpan& window) const { return closingTime(window) <= timeReached(); }
    void dropLateRow(int input, RowIndex row, const TimeSpan& window);

    /// The columns `window_start` and `window_end`, and a window as a row of them.
    Fields boundFields() const;
    static std::string boundsOf(const TimeSpan& window);
    /// `10:00:00 – 10:00:10`, for a sentence.
    static Message::Argument windowText(const TimeSpan& window);

private:
    /// The time of each row, or else its window's start and end.
    using Times = std::pair<Column, Column>;

    std::int64_t toLocal(std::int64_t milliseconds) const;

    std::vector<Windowing> windowings_;
    /// UTC unless the time is a TIMESTAMP_LTZ.
    TimeZone zone_;
    std::vector<Times> times_;
    Projection projection_;
};

}  // namespace planstep::engine::stream
