#include "core/plan/expr/expr_builders.h"
#include "core/plan/operators/operators.h"
#include "core/plan/streams/stream_lowering.h"
#include "core/storage/columns/column_builder.h"
#include "executor/operators/calculator.h"
#include "executor/operators/operators.h"
#include "executor/rows/chunks.h"
#include "executor/rows/ordering.h"
#include "executor/rows/row_buffer.h"
#include "executor/windows/time_windows.h"

namespace planstep::engine {

namespace {

/// Sends rows with their windows, a batch at a time.
class WindowedRows {
public:
    WindowedRows(const Chunk& rows, const Calculator& windowTime, Output output)
        : rows_(rows), windowTime_(windowTime), output_(std::move(output)) {}

    void add(std::size_t row, TimeSpan window) {
        picks_.push_back(static_cast<RowIndex>(row));
        starts_.append(window.start * 1'000);
        ends_.append(window.end * 1'000);
        if (picks_.size() == batchRows) {
            flush();
        }
    }

    void flush() {
        if (picks_.empty()) {
            return;
        }
        const Chunk bounds{.columns = {starts_.finish(), ends_.finish()}, .rows = picks_.size()};
        output_({beside(beside(gather(rows_, picks_), bounds), dense(windowTime_.project({bounds})))});
        picks_.clear();
    }

private:
    const Chunk& rows_;
    const Calculator& windowTime_;
    Output output_;
    std::vector<RowIndex> picks_;
    ColumnBuilder starts_{DataType::of(TypeId::Timestamp, 3).notNull()};
    ColumnBuilder ends_{DataType::of(TypeId::Timestamp, 3).notNull()};
};

/// `times` are in order within each partition. Sessions that touch are one, as in Flink.
void addSessions(const Column& times, const Selection& partitionStarts, std::int64_t gap, WindowedRows& output) {
    const auto timeAt = [&](std::size_t row) { return millisecondsOf(times.values<std::int64_t>()[row]); };
    for (std::size_t first = 0, end = 1; first < times.size(); first = end++) {
        if (times.isNull(first)) {
            continue;
        }
        while (end < times.size() && !std::ranges::binary_search(partitionStarts, end) &&
               timeAt(end) <= timeAt(end - 1) + gap) {
            ++end;
        }
        for (std::size_t row = first; row < end; ++row) {
            output.add(row, {timeAt(first), timeAt(end - 1) + gap});
        }
    }
}

}  // namespace

void runWindowTableFunction(Task& task, const Windowing& windowing) {
    const Plan& input = task.node().input();
    const DataType local = DataType::of(TypeId::Timestamp, 3);
    const Calculator localTime(task, {},
                               {convertTo(columnOf(input->fields(), *windowing.time),
                                          DataType::of(TypeId::Timestamp, windowing.timeType.precision))});
    const Calculator windowTime(task, {}, {windowTimeOf(Expr::column(1, local.notNull()), windowing.timeType)});
    const auto timesOf = [&](const Chunk& rows) {
        return dense(localTime.project({rows})).columns.front().flattened();
    };

    if (windowing.window.kind != TimeWindow::Kind::Session) {
        task.read(0, task.delivery(), [&](const Batch& batch, Lane lane) {
            const Chunk rows = dense(batch);
            const Column times = timesOf(rows);
            WindowedRows output(rows, windowTime, task.outputOn(lane));
            for (std::size_t row = 0; row < rows.rows; ++row) {
                if (!times.isNull(row)) {
                    forEachWindow(windowing.window, millisecondsOf(times.values<std::int64_t>()[row]),
                                  [&](TimeSpan window) { output.add(row, window); });
                }
            }
            output.flush();
        });
        return;
    }
    Collation order = ascendingBy(windowing.partition);
    order.push_back({*windowing.time});
    RowBuffer sorted(task.resources());
    task.read(makeNode(Sort{order}, {input}), Delivery::Parallel,
              [&](const Batch& batch, Lane lane) { sorted.add(dense(batch), lane.morsel); });
    sorted.seal();
    if (const Chunk rows = sorted.takeAll(input->fields()); rows.rows > 0) {
        WindowedRows output(rows, windowTime, task.outputOn(task.newLane()));
        addSessions(timesOf(rows), groupStarts(rows, ascendingBy(windowing.partition)), windowing.window.size, output);
        output.flush();
    }
}

}  // namespace planstep::engine
