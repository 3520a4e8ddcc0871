#include <algorithm>
#include <deque>
#include <map>

#include "core/plan/expr/expr_builders.h"
#include "core/types/type_rules.h"
#include "executor/aggregates/running_call.h"
#include "executor/rows/ordering.h"
#include "executor/stream/keyed_state.h"
#include "executor/stream/operators.h"
#include "executor/stream/row_operator.h"
#include "executor/stream/sort_keys.h"

/// The operators that work through their rows in the order of time.
namespace planstep::engine::stream {
namespace {

/// Holds each row until the watermark has reached it.
class InTimeOrder : public RowOperator {
public:
    /// Rows of one time come out by `order`, and those that are equal in that together.
    InTimeOrder(Setup setup, int time, Collation order)
        : RowOperator(std::move(setup)),
          time_(time),
          order_(std::move(order)),
          table_(log().addTable(say("Rows that wait"), node().input()->fields())) {
        if (node().input()->fields()[time].type.timeAttribute == TimeAttribute::Processing) {
            followClock();
        }
    }

protected:
    struct Due {
        std::string row;
        trace::FactId fact = trace::noFact;
    };

    virtual bool isLate(std::int64_t time, std::string_view key) = 0;
    /// `key` is the sort key of all the `rows`.
    virtual void onDue(std::int64_t time, std::string_view key, std::span<Due> rows) = 0;

private:
    void prepare(int /*input*/, const Changes& changes) override {
        rows_ = EncodedRows(changes.rows);
        keys_ = sortKeysOf(changes.rows, order_);
        times_ = changes.rows.columns[time_].flattened();
    }

    void onChange(int /*input*/, RowIndex row, ChangeKind /*kind*/) override {
        const std::int64_t time = timeOf(times_, row);
        Due due{std::string(rows_[row])};
        if (followsClock()) {
            onDue(time, keys_[row], {&due, 1});
        } else if (isLate(time, keys_[row])) {
            dropLateRow(time);
        } else {
            log().tell([&] { return say("It waits until the watermark reaches %1.", log().time(time)); });
            log().setTimer(time);
            due.fact = log().add(table_, {due.row});
            waiting_[{time, std::string(keys_[row])}].push_back(std::move(due));
        }
    }

    void onTime(std::int64_t milliseconds) override {
        std::size_t released = 0;
        for (; !waiting_.empty() && waiting_.begin()->first.first <= milliseconds; waiting_.erase(waiting_.begin())) {
            auto& [when, rows] = *waiting_.begin();
            for (const Due& due : rows) {
                log().remove(table_, {due.row});
                log().clearTimer(when.first);
            }
            released += rows.size();
            onDue(when.first, when.second, rows);
        }
        if (released > 0) {
            log().tell(
                [&] { return say("Rows that the watermark has reached, and that go on in order: %1.", released); });
        }
    }

    int time_;
    Collation order_;
    int table_;
    std::map<std::pair<std::int64_t, std::string>, std::vector<Due>> waiting_;
    EncodedRows rows_;
    EncodedRows keys_;
    Column times_;
};

class TemporalSort final : public InTimeOrder {
public:
    explicit TemporalSort(const Setup& setup)
        : InTimeOrder(setup, setup.node->to<Sort>().keys.front().column, setup.node->to<Sort>().keys) {}

private:
    bool isLate(std::int64_t time, std::string_view /*key*/) override { return time <= lastSent_; }

    void onDue(std::int64_t time, std::string_view /*key*/, std::span<Due> rows) override {
        lastSent_ = time;
        for (const Due& due : rows) {
            because(due.fact);
            send(ChangeKind::Insert, due.row);
        }
    }

    std::int64_t lastSent_ = beforeAllTime;
};

bool isAggregate(const Window::Call& call) { return call.aggregate.function < AggregateFunction::NthValue; }

std::int64_t lagOf(const AggregateCall& call) {
    return call.arguments.size() > 1 ? call.arguments[1].value().integer() : 1;
}

/// Rows enter the frame of their partition as they fall due, and leave it as later ones push them out.
class OverAggregate final : public InTimeOrder {
public:
    explicit OverAggregate(const Setup& setup)
        : InTimeOrder(setup, setup.node->to<Window>().order.front().column,
                      ascendingBy(setup.node->to<Window>().partition)),
          window_(node().to<Window>()),
          frames_(timeToLive(environment())),
          table_(log().addTable(say("The latest results"), node().fields())) {
        if (const auto first = std::ranges::find_if(window_.calls, isAggregate); first != window_.calls.end()) {
            frame_ = first->frame;
        }
        for (const Window::Call& call : window_.calls) {
            running_.push_back(isAggregate(call) ? std::make_unique<RunningCall>(call.aggregate, isBounded())
                                                 : nullptr);
            longestLag_ =
                std::max(longestLag_, call.aggregate.function == AggregateFunction::Lag ? lagOf(call.aggregate) : 0);
        }
        if (isBounded()) {
            frameTable_ = log().addTable(say("Rows in a frame"), node().input()->fields());
        }
    }

private:
    struct Frame {
        RowIndex slot = 0;
        std::int64_t rows = 0;
        std::int64_t times = 0;
        std::int64_t lastTime = 0;
        /// Only if rows leave it.
        std::deque<std::pair<std::int64_t, std::string>> members;
        /// For LAG, the latest last.
        std::deque<std::string> earlier;
    };
    /// A row whose aggregates are still to be computed.
    struct Result {
        Tick tick = 0;
        RowIndex slot = 0;
        std::size_t move = 0;
        Due due;
        /// For each call that is no aggregate.
        std::vector<std::string> elements;
    };

    bool isBounded() const { return frame_.start.edge != WindowFrame::Edge::UnboundedPreceding; }

    /// Flink lets a bounded frame take a row behind the watermark, unless its partition has moved past it.
    bool isLate(std::int64_t time, std::string_view key) override {
        const Frame* frame = frames_.find(key);
        return isBounded() ? frame != nullptr && time <= frame->lastTime : time <= timeReached();
    }

    void onDue(std::int64_t time, std::string_view key, std::span<Due> rows) override {
        frames_.expire(clock(), log(), [&](std::string_view, const Frame& frame) {
            std::ranges::for_each(frame.members,
                                  [&](const auto& member) { log().remove(frameTable_, {member.second}); });
        });
        Frame& frame = frames_.write(key, clock());
        frame.slot = frame.rows == 0 ? slots_++ : frame.slot;
        const std::int64_t rank = frame.rows + 1;
        ++frame.times;
        frame.lastTime = time;
        const std::size_t first = results_.size();
        for (Due& due : rows) {
            enter(frame, time, due);
            std::vector<std::string> elements = navigate(frame, due.row, rank);
            results_.push_back({tick(), frame.slot, moves_.size() - 1, std::move(due), std::move(elements)});
        }
        for (std::size_t peer = first; !frame_.countsRows && peer < results_.size(); ++peer) {
            results_[peer].move = moves_.size() - 1;
        }
    }

    void enter(Frame& frame, std::int64_t time, const Due& due) {
        const auto reach = static_cast<std::int64_t>(frame_.start.distance.toDouble());
        const auto isOut = [&] {
            return frame_.countsRows ? std::ssize(frame.members) > reach : frame.members.front().first < time - reach;
        };
        for (; !frame.members.empty() && isOut(); frame.members.pop_front()) {
            log().remove(frameTable_, {frame.members.front().second});
            moves_.push_back({frame.slot, -1});
            moved_.add(frame.members.front().second);
        }
        moves_.push_back({frame.slot, 1, frame.rows++ == 0});
        moved_.add(due.row);
        if (isBounded()) {
            log().add(frameTable_, {due.row}, due.fact);
            frame.members.emplace_back(time, due.row);
        }
    }

    /// The results of the ranking functions and of LAG.
    std::vector<std::string> navigate(Frame& frame, const std::string& row, std::int64_t rank) const {
        std::vector<std::string> elements;
        for (const Window::Call& call : window_.calls) {
            const AggregateFunction function = call.aggregate.function;
            if (function == AggregateFunction::Lag) {
                elements.push_back(lag(call.aggregate, frame, row));
            } else if (!isAggregate(call)) {
                nested::appendNumber(elements.emplace_back(), function == AggregateFunction::RowNumber ? frame.rows
                                                              : function == AggregateFunction::Rank    ? rank
                                                                                                       : frame.times);
            }
        }
        if (longestLag_ > 0) {
            frame.earlier.push_back(row);
        }
        if (std::ssize(frame.earlier) > longestLag_) {
            frame.earlier.pop_front();
        }
        return elements;
    }

    std::string lag(const AggregateCall& call, const Frame& frame, const std::string& row) const {
        const std::int64_t back = lagOf(call);
        const bool exists = back <= std::ssize(frame.earlier);
        const Expr value = exists                      ? call.arguments[0]
                           : call.arguments.size() > 2 ? call.arguments[2]
                                                       : nullLiteral(call.type);
        if (value.isColumn()) {
            return std::string(elementOf(exists && back > 0 ? *(frame.earlier.end() - back) : row,
                                         node().input()->fields(), value.index()));
        }
        std::string element;
        nested::appendValue(element, value.value(), call.type);
        return element;
    }

    void finish() override {
        if (results_.empty()) {
            return;
        }
        const Chunk rows = std::exchange(moved_, {}).decoded(node().input()->fields());
        std::vector<EncodedRows> aggregates;
        aggregates.reserve(running_.size());
        for (const std::unique_ptr<RunningCall>& call : running_) {
            aggregates.push_back(call ? EncodedRows({{call->follow(moves_, rows, slots_)}, rows.rows}) : EncodedRows());
        }
        for (const Result& result : results_) {
            std::string values;
            auto element = result.elements.begin();
            for (std::size_t call = 0; call < running_.size(); ++call) {
                values += running_[call] ? aggregates[call][result.move] : std::string_view(*element++);
            }
            if (log()) {
                show(result, values);
            }
            sendAt(result.tick, ChangeKind::Insert, result.due.row, values);
        }
        moves_.clear();
        results_.clear();
    }

    void show(const Result& result, const std::string& values) {
        std::string& latest = shown_[result.slot];
        const trace::FactId before = latest.empty() ? trace::noFact : log().remove(table_, {latest});
        latest = result.due.row + values;
        because(log().add(table_, {latest}, log().recorder().addFact({before, result.due.fact})));
    }

    const NodeOf<Window>& window_;
    WindowFrame frame_;
    std::int64_t longestLag_ = 0;
    /// Null for a call that is no aggregate.
    std::vector<std::unique_ptr<RunningCall>> running_;
    KeyedState<Frame> frames_;
    RowIndex slots_ = 0;
    int table_;
    int frameTable_ = 0;
    std::map<RowIndex, std::string> shown_;

    std::vector<Move> moves_;
    EncodedRows moved_;
    std::vector<Result> results_;
};

}  // namespace

bool looksOnlyBack(const NodeOf<Window>& node) {
    const auto aggregate = std::ranges::find_if(node.calls, isAggregate);
    const auto isKnown = [&](const Window::Call& call) {
        using enum AggregateFunction;
        const AggregateCall& function = call.aggregate;
        if (isAggregate(call)) {
            return call.frame == aggregate->frame && call.frame.end.edge == WindowFrame::Edge::CurrentRow;
        }
        if (function.function != Lag) {
            return function.function >= RowNumber && function.function <= DenseRank;
        }
        const Exprs& arguments = function.arguments;
        return (arguments.size() < 2 ||
                (arguments[1].isLiteral() && arguments[1].value().isInteger() && lagOf(function) >= 0)) &&
               (arguments.size() < 3 || storedAlike(arguments[2].type(), function.type));
    };
    return node.order.size() == 1 && sortsByTime(node.order, node.fields()) && std::ranges::all_of(node.calls, isKnown);
}

OperatorPtr makeTemporalSort(const Setup& setup) { return std::make_unique<TemporalSort>(setup); }
OperatorPtr makeOverAggregate(const Setup& setup) { return std::make_unique<OverAggregate>(setup); }

}  // namespace planstep::engine::stream
