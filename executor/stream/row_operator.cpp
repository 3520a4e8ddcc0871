#include "executor/stream/row_operator.h"

#include <algorithm>

#include "core/plan/streams/stream_wording.h"
#include "core/types/error.h"
#include "executor/windows/time_windows.h"

namespace planstep::engine::stream {

RowOperator::RowOperator(Setup setup)
    : Operator(std::move(setup)),
      sentFields_(node().fields()),
      sendsUpdateBefore_(node().changelog().updatesBefore),
      inputWatermarks_(node().inputs().size(), beforeAllTime) {}

Changes RowOperator::process(std::span<const Changes> inputs, Ticks ticks) {
    constexpr Tick never = std::numeric_limits<Tick>::max();
    const auto count = static_cast<int>(inputs.size());
    std::vector<RowIndex> nextRow(count);
    std::vector<std::size_t> nextWatermark(count);
    for (int input = 0; input < count; ++input) {
        if (inputs[input].rows.rows > 0) {
            prepare(input, inputs[input]);
        }
    }
    for (Tick clockTick = followsClock_ ? ticks.first : ticks.end;;) {
        Tick next = clockTick < ticks.end ? clockTick : never;
        for (int input = 0; input < count; ++input) {
            const Changes& changes = inputs[input];
            next = std::min({next, nextRow[input] < changes.ticks.size() ? changes.ticks[nextRow[input]] : never,
                             nextWatermark[input] < changes.watermarks.size()
                                 ? changes.watermarks[nextWatermark[input]].tick
                                 : never});
        }
        if (next == never) {
            break;
        }
        tick_ = next;
        for (int input = 0; input < count; ++input) {
            const Changes& changes = inputs[input];
            for (RowIndex& row = nextRow[input]; row < changes.ticks.size() && changes.ticks[row] == tick_; ++row) {
                onChange(input, row, changes.kinds[row]);
            }
        }
        for (int input = 0; input < count; ++input) {
            const std::vector<WatermarkAt>& watermarks = inputs[input].watermarks;
            for (std::size_t& each = nextWatermark[input]; each < watermarks.size() && watermarks[each].tick == tick_;
                 ++each) {
                takeWatermark(input, watermarks[each].milliseconds);
            }
        }
        if (clockTick == tick_ && clockTick < ticks.end) {
            reach(clock());
            ++clockTick;
        }
    }
    finish();
    output_.rows = std::exchange(sent_, {}).decoded(sentFields_);
    return std::exchange(output_, {});
}

void RowOperator::takeWatermark(int input, std::int64_t milliseconds) {
    inputWatermarks_[input] = milliseconds;
    const std::int64_t least = std::ranges::min(inputWatermarks_);
    if (least <= watermark_) {
        return;
    }
    watermark_ = least;
    if (!followsClock_ || least == endOfTime) {
        reach(least);
    }
    output_.watermarks.push_back({tick_, least == endOfTime ? least : least - delay_});
}

void RowOperator::reach(std::int64_t milliseconds) {
    if (milliseconds <= timeReached_) {
        return;
    }
    timeReached_ = milliseconds;
    if (log()) {
        log().recorder().step().watermark = milliseconds;
    }
    onTime(milliseconds);
}

std::int64_t RowOperator::timeOf(const Column& times, RowIndex row) const {
    if (followsClock_) {
        return clock();
    }
    if (times.isNull(row)) {
        throw ValueError(
            say("%1 got a row whose event time is NULL; filter such rows out, or give them a time with COALESCE",
                titleOf(node())));
    }
    return millisecondsOf(times.values<std::int64_t>()[row]);
}

void RowOperator::dropLateRow(std::int64_t time) {
    countLateRow();
    log().tell([&] {
        return time == timeReached_
                   ? say("Dropped: the watermark has reached %1 already.", log().time(time))
                   : say("Dropped: %1 is behind the watermark %2.", log().time(time), log().time(timeReached_));
    });
}

}  // namespace planstep::engine::stream
