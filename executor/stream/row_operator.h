#pragma once

#include "executor/stream/operator.h"

namespace planstep::engine::stream {

/// An operator with state. It gets the changes and watermarks of its inputs one by one, in the order of their ticks.
class RowOperator : public Operator {
public:
    explicit RowOperator(Setup setup);

    Changes process(std::span<const Changes> inputs, Ticks ticks) override;

protected:
    /// For the work on whole columns, before the changes in them come.
    virtual void prepare(int input, const Changes& changes) = 0;
    virtual void onChange(int input, RowIndex row, ChangeKind kind) = 0;
    /// With the least watermark of the inputs, or with the clock after `followClock`.
    virtual void onTime(std::int64_t /*milliseconds*/) {}
    /// The last chance to send.
    virtual void finish() {}

    void followClock() { followsClock_ = true; }
    /// For an operator that sends rows older than its inputs' watermark.
    void holdWatermarkBack(std::int64_t milliseconds) { delay_ = milliseconds; }
    /// Where its columns differ from the node's.
    void sendColumns(Fields fields) { sentFields_ = std::move(fields); }

    bool followsClock() const { return followsClock_; }
    /// The last argument of `onTime`.
    std::int64_t timeReached() const { return timeReached_; }
    Tick tick() const { return tick_; }
    std::int64_t clock() const { return environment().clockAt(tick_); }
    /// The clock, or else that row's event time in milliseconds. Throws `ValueError` for a NULL.
    std::int64_t timeOf(const Column& times, RowIndex row) const;

    /// A row of two parts, side by side.
    void send(ChangeKind kind, std::string_view first, std::string_view second = {}) {
        sendAt(tick_, kind, first, second);
    }
    void sendAt(Tick tick, ChangeKind kind, std::string_view first, std::string_view second = {}) {
        sent_.add(first, second);
        output_.kinds.push_back(kind);
        output_.ticks.push_back(tick);
    }
    /// The next change that it sends follows from that fact.
    void because(trace::FactId fact) { log().blame(sent_.size(), fact); }
    bool sendsUpdateBefore() const { return sendsUpdateBefore_; }
    void dropLateRow(std::int64_t time);

private:
    void takeWatermark(int input, std::int64_t milliseconds);
    void reach(std::int64_t milliseconds);

    Fields sentFields_;
    bool sendsUpdateBefore_;
    bool followsClock_ = false;
    std::int64_t delay_ = 0;
    std::vector<std::int64_t> inputWatermarks_;
    std::int64_t watermark_ = beforeAllTime;
    std::int64_t timeReached_ = beforeAllTime;
    Tick tick_ = 0;
    EncodedRows sent_;
    Changes output_;
};

}  // namespace planstep::engine::stream
