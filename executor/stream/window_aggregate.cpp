#include <map>

#include "core/plan/plan_builders.h"
#include "core/plan/streams/column_sources.h"
#include "core/plan/streams/stream_lowering.h"
#include "executor/aggregates/call_state.h"
#include "executor/rows/chunks.h"
#include "executor/stream/window_operator.h"

namespace planstep::engine::stream {
namespace {

/// Each open window is a hash aggregate of the batch engine's.
class WindowGroups final : public WindowOperator {
public:
    explicit WindowGroups(const Setup& setup)
        : WindowOperator(setup, {windowingOfAggregate(*setup.node)}),
          aggregation_(*aggregationOf(node())),
          keyFields_(fieldsAt(node().input()->fields(), aggregation_.keys)) {
        Fields grouped = aggregation_.fields(node().input()->fields());
        std::ranges::move(boundFields(), std::back_inserter(grouped));
        table_ = log().addTable(say("The results so far"), grouped);
        project(grouped, outputsOfWindows(node(), grouped));
    }

private:
    struct Pane {
        KeyTable keys;
        std::size_t groups = 0;
        std::vector<CallState> calls;
        /// Rows of the current input that are not yet added.
        Selection pending;
        /// For the log, each group's row.
        std::vector<std::string> shown;
    };

    void prepare(int input, const Changes& changes) override {
        WindowOperator::prepare(input, changes);
        input_ = changes.rows;
    }

    void onChange(int input, RowIndex row, ChangeKind /*kind*/) override {
        if (log()) {
            log().noteKey(EncodedRows(input_, aggregation_.keys)[row], keyFields_);
        }
        std::optional<TimeSpan> closed;
        std::size_t open = 0;
        forEachWindowOf(input, row, [&](const TimeSpan& window) {
            if (isClosed(window)) {
                closed = closed.value_or(window);
                return;
            }
            if (++open == 1) {
                log().tell(
                    [&] { return say("It is added to the window %1, which is still open.", windowText(window)); });
            }
            paneOf(window).pending.push_back(row);
        });
        if (open > 1) {
            log().tell([&] { return say("Windows that it falls into: %1.", open); });
        } else if (open == 0 && closed) {
            dropLateRow(input, row, *closed);
        }
    }

    Pane& paneOf(const TimeSpan& window) {
        const auto [pane, isNew] = panes_.try_emplace(window);
        if (isNew) {
            pane->second.calls = std::vector<CallState>(aggregation_.calls.begin(), aggregation_.calls.end());
            log().setTimer(closingTime(window));
        }
        if (pane->second.pending.empty()) {
            touched_.push_back(window);
        }
        return pane->second;
    }

    void addPending(const TimeSpan& window, Pane& pane) {
        if (pane.pending.empty()) {
            return;
        }
        const Batch rows{input_, std::exchange(pane.pending, {})};
        const Chunk keys = flatColumns(rows, aggregation_.keys);
        const std::vector<RowIndex> groups =
            keys.columns.empty() ? std::vector<RowIndex>(keys.rows) : pane.keys.insert(keys).ids;
        pane.groups = std::max<std::size_t>(pane.keys.size(), 1);
        for (std::size_t call = 0; call < pane.calls.size(); ++call) {
            pane.calls[call].accumulator().resize(pane.groups);
            pane.calls[call].add(groups, inputsOf(aggregation_.calls[call], rows));
        }
        if (log()) {
            pane.shown.resize(pane.groups);
            std::string& shown = pane.shown[groups.front()];
            const trace::FactId before = shown.empty() ? trace::noFact : log().remove(table_, {shown});
            shown = std::string(withResults(keys, pane, groups.front())[0]) + boundsOf(window);
            log().add(table_, {shown}, before);
        }
    }

    static EncodedRows withResults(Chunk keys, const Pane& pane, std::size_t firstGroup) {
        for (const CallState& call : pane.calls) {
            keys.columns.push_back(call.accumulator().results(firstGroup, keys.rows));
        }
        return EncodedRows(keys);
    }

    void onTime(std::int64_t /*milliseconds*/) override {
        for (; !panes_.empty() && isClosed(panes_.begin()->first); panes_.erase(panes_.begin())) {
            const TimeSpan window = panes_.begin()->first;
            Pane& pane = panes_.begin()->second;
            addPending(window, pane);
            log().tell([&] { return say("The window %1 closes.", windowText(window)); });
            log().clearTimer(closingTime(window));
            const EncodedRows results =
                withResults(keyFields_.empty() ? Chunk{.rows = 1} : pane.keys.takeKeys(), pane, 0);
            const std::string bounds = boundsOf(window);
            for (std::size_t group = 0; group < results.size(); ++group) {
                because(log().remove(table_, {results[group], bounds}));
                send(ChangeKind::Insert, results[group], bounds);
            }
        }
    }

    void finish() override {
        for (const TimeSpan& window : std::exchange(touched_, {})) {
            if (const auto pane = panes_.find(window); pane != panes_.end()) {
                addPending(window, pane->second);
            }
        }
    }

    const StreamAggregation& aggregation_;
    Fields keyFields_;
    int table_ = 0;
    std::map<TimeSpan, Pane, ByEnd> panes_;
    std::vector<TimeSpan> touched_;
    Chunk input_;
};

}  // namespace

OperatorPtr makeWindowAggregate(const Setup& setup) { return std::make_unique<WindowGroups>(setup); }

}  // namespace planstep::engine::stream
