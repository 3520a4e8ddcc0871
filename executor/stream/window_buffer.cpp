#include <algorithm>
#include <map>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/plan_builders.h"
#include "core/plan/streams/column_sources.h"
#include "core/plan/streams/stream_lowering.h"
#include "executor/stream/window_operator.h"

namespace planstep::engine::stream {
namespace {

std::vector<Windowing> windowingsOf(const Node& node) {
    if (const auto* join = node.as<WindowJoin>()) {
        return {join->leftWindows, join->rightWindows};
    }
    if (const auto* function = node.as<WindowTableFunction>()) {
        return {function->windowing};
    }
    if (aggregationOf(node) != nullptr) {
        return {windowingOfAggregate(node)};
    }
    return {(node.kind() == NodeKind::Rank ? node.to<Rank>().windowing : node.to<Deduplicate>().windowing).value()};
}

/// Keeps the rows of each open window. When some close, the batch engine does the node's work on their rows.
class WindowBuffer final : public WindowOperator {
public:
    explicit WindowBuffer(const Setup& setup)
        : WindowOperator(setup, windowingsOf(*setup.node)),
          hasSessions_(windowing().time && windowing().window.kind == TimeWindow::Kind::Session),
          key_(aggregationOf(node()) != nullptr && !hasSessions_ ? aggregationOf(node())->keys
               : hasSessions_                                    ? windowing().partition
                                                                 : std::vector<int>()),
          keyFields_(fieldsAt(node().input()->fields(), key_)) {
        for (const Plan& input : node().inputs()) {
            Fields fields = input->fields();
            if (windowing().time) {
                std::ranges::move(boundFields(), std::back_inserter(fields));
            }
            const Message name = node().inputs().size() == 1 ? say("Rows of open windows")
                                 : inputs_.empty()           ? say("Left rows")
                                                             : say("Right rows");
            inputs_.push_back({.table = log().addTable(name, fields), .fields = std::move(fields)});
        }
        const Fields columns = workOnClosedRows()->fields();
        if (aggregationOf(node()) != nullptr) {
            project(columns, outputsOfWindows(node(), columns));
        } else if (node().kind() == NodeKind::WindowTableFunction) {
            Exprs outputs = columnsOf(columns);
            outputs.push_back(windowTimeOf(outputs.back(), windowing().timeType));
            project(columns, outputs);
        }
    }

private:
    struct Input {
        int table = 0;
        /// With the window's start and end, if the rows come without.
        Fields fields;
        EncodedRows rows;
        EncodedRows keys;
        /// Of the windows that have closed since `finish`.
        EncodedRows closed;
    };
    /// A window's end and start, and a key.
    using Name = std::tuple<std::int64_t, std::int64_t, std::string>;
    /// Of each input.
    using Rows = std::array<std::vector<std::string>, 2>;
    struct Origin {
        std::string key;
        std::string row;
        std::int64_t end = 0;
        trace::FactId fact = trace::noFact;
    };

    static TimeSpan spanOf(const Name& name) { return {std::get<1>(name), std::get<0>(name)}; }
    std::string suffixOf(const TimeSpan& window) const { return windowing().time ? boundsOf(window) : std::string(); }

    void prepare(int input, const Changes& changes) override {
        WindowOperator::prepare(input, changes);
        inputs_[input].rows = EncodedRows(changes.rows);
        inputs_[input].keys = EncodedRows(changes.rows, key_);
    }

    void onChange(int input, RowIndex row, ChangeKind kind) override {
        const std::string key(inputs_[input].keys[row]);
        const std::string_view values = inputs_[input].rows[row];
        log().noteKey(key, keyFields_);
        std::optional<TimeSpan> closed;
        bool isKept = false;
        forEachWindowOf(input, row, [&](TimeSpan window) {
            window = hasSessions_ ? mergeSessions(key, window) : window;
            if (isClosed(window)) {
                closed = closed.value_or(window);
                return;
            }
            if (!std::exchange(isKept, true)) {
                log().tell([&] {
                    return retracts(kind)
                               ? say("It is taken out of the window %1, which is still open.", windowText(window))
                               : say("It is added to the window %1, which is still open.", windowText(window));
                });
            }
            std::vector<std::string>& rows = rowsOf(window, key)[input];
            if (!retracts(kind)) {
                log().add(inputs_[input].table, {rows.emplace_back(values), log() ? suffixOf(window) : ""});
            } else if (const auto gone = std::ranges::find(rows, values); gone != rows.end()) {
                log().remove(inputs_[input].table, {values, suffixOf(window)});
                rows.erase(gone);
            }
        });
        if (!isKept && closed) {
            dropLateRow(input, row, *closed);
        }
    }

    Rows& rowsOf(const TimeSpan& window, const std::string& key) {
        const auto [entry, isNew] = windows_.try_emplace({window.end, window.start, key});
        if (isNew) {
            log().setTimer(closingTime(window));
        }
        if (isNew && hasSessions_) {
            sessions_[{key, window.end}] = window.start;
        }
        return entry->second;
    }

    /// Makes one session of `alone` and the open ones of the key that touch it.
    TimeSpan mergeSessions(const std::string& key, const TimeSpan& alone) {
        std::vector<TimeSpan> parts;
        TimeSpan whole = alone;
        for (auto each = sessions_.lower_bound({key, alone.start});
             each != sessions_.end() && each->first.first == key && each->second <= alone.end; ++each) {
            parts.push_back({each->second, each->first.second});
            whole = {std::min(whole.start, parts.back().start), std::max(whole.end, parts.back().end)};
        }
        std::erase(parts, whole);
        for (const TimeSpan& part : parts) {
            sessions_.erase({key, part.end});
            log().clearTimer(closingTime(part));
            std::vector<std::string> rows = std::move(windows_.extract({part.end, part.start, key}).mapped()[0]);
            for (const std::string& row : log() ? std::span(rows) : std::span<std::string>()) {
                log().add(inputs_[0].table, {row, boundsOf(whole)},
                          log().remove(inputs_[0].table, {row, boundsOf(part)}));
            }
            std::vector<std::string>& merged = rowsOf(whole, key)[0];
            if (merged.empty()) {
                merged = std::move(rows);
            } else {
                std::ranges::move(rows, std::back_inserter(merged));
            }
        }
        if (!parts.empty()) {
            sessions_[{key, whole.end}] = whole.start;
        }
        return whole;
    }

    void onTime(std::int64_t /*milliseconds*/) override {
        for (; !windows_.empty() && isClosed(spanOf(windows_.begin()->first)); windows_.erase(windows_.begin())) {
            const TimeSpan window = spanOf(windows_.begin()->first);
            const std::string& key = std::get<2>(windows_.begin()->first);
            if (closedAt_.emplace(window.end, tick()).second) {
                log().tell([&] { return say("The window %1 closes.", windowText(window)); });
            }
            log().clearTimer(closingTime(window));
            sessions_.erase({key, window.end});
            const std::string suffix = suffixOf(window);
            for (std::size_t input = 0; input < inputs_.size(); ++input) {
                for (const std::string& row : windows_.begin()->second[input]) {
                    inputs_[input].closed.add(row, suffix);
                    if (log()) {
                        causes_.push_back({key, row, window.end, log().remove(inputs_[input].table, {row, suffix})});
                    }
                }
            }
        }
    }

    Plan workOnClosedRows() {
        Plans rows;
        for (Input& input : inputs_) {
            rows.push_back(planOf(input.fields, std::exchange(input.closed, {}).decoded(input.fields)));
        }
        if (const StreamAggregation* aggregation = aggregationOf(node())) {
            Windowing attached = windowing();
            if (std::exchange(attached.time, std::nullopt)) {
                attached.start = node().input()->width();
                attached.end = attached.start + 1;
            }
            return aggregatedByWindow(rows.front(), *aggregation, attached);
        }
        return node().kind() == NodeKind::WindowTableFunction ? rows.front() : node().withInputs(std::move(rows));
    }

    void finish() override {
        if (closedAt_.empty()) {
            return;
        }
        const Chunk results = environment().runInBatch(workOnClosedRows());
        const bool endIsLast = windowing().time || aggregationOf(node()) != nullptr;
        const Column& ends = endIsLast ? results.columns.back() : results.columns[windowing().end];
        std::vector<std::pair<std::int64_t, std::size_t>> byEnd;
        for (std::size_t row = 0; row < results.rows; ++row) {
            // An outer join may have padded the left row.
            const Column& end = ends.isNull(row) ? results.columns[node().left()->width() + windowing(1).end] : ends;
            byEnd.emplace_back(millisecondsOf(end.valueAt(row).integer()), row);
        }
        std::ranges::sort(byEnd);
        const EncodedRows rows(results);
        for (const auto& [end, row] : byEnd) {
            blameRowsOf(rows[row], end);
            sendAt(closedAt_.at(end), ChangeKind::Insert, rows[row]);
        }
        closedAt_.clear();
        causes_.clear();
    }

    void blameRowsOf(std::string_view result, std::int64_t end) {
        for (const Origin& cause : causes_) {
            const bool isPart = aggregationOf(node()) != nullptr
                                    ? result.starts_with(cause.key)
                                    : result.starts_with(cause.row) || result.ends_with(cause.row);
            if (isPart && cause.end == end) {
                because(cause.fact);
            }
        }
    }

    bool hasSessions_;
    std::vector<int> key_;
    Fields keyFields_;
    std::vector<Input> inputs_;
    std::map<Name, Rows> windows_;
    /// The start of each open session, by its key and its end.
    std::map<std::pair<std::string, std::int64_t>, std::int64_t> sessions_;
    /// By the ends of the windows that have closed since `finish`.
    std::map<std::int64_t, Tick> closedAt_;
    std::vector<Origin> causes_;
};

}  // namespace

OperatorPtr makeWindowBuffer(const Setup& setup) { return std::make_unique<WindowBuffer>(setup); }

}  // namespace planstep::engine::stream
