#include <algorithm>
#include <map>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/plan_builders.h"
#include "core/plan/streams/temporal_condition.h"
#include "core/plan/streams/time_attributes.h"
#include "executor/stream/join_operator.h"
#include "executor/stream/keyed_state.h"
#include "executor/stream/operators.h"

/// The joins whose state time frees.
namespace planstep::engine::stream {
namespace {

class IntervalJoinOperator final : public JoinOperator {
public:
    explicit IntervalJoinOperator(const Setup& setup)
        : JoinOperator(setup, withoutTimeBounds(setup.node->to<IntervalJoin>()), setup.node->right()->fields()),
          bounds_(node().to<IntervalJoin>().bounds),
          tables_{log().addTable(say("Left rows"), fieldsOf(0)), log().addTable(say("Right rows"), fieldsOf(1))} {
        if (fieldsOf(0)[bounds_.leftTime].type.timeAttribute == TimeAttribute::Processing) {
            followClock();
        } else {
            holdWatermarkBack(std::max({reachOf(0).second, reachOf(1).second, std::int64_t{0}}) + 1);
        }
    }

private:
    struct Held {
        std::string row;
        bool hasPartner = false;
    };
    using ByTime = std::multimap<std::int64_t, Held>;
    struct Timer {
        int input = 0;
        RowMap<ByTime>::value_type* bucket = nullptr;
        ByTime::iterator place;
    };

    /// The least and the most by which a partner's time can exceed that of a row of `input`.
    std::pair<std::int64_t, std::int64_t> reachOf(int input) const {
        const std::int64_t lower = bounds_.lower.milliseconds;
        const std::int64_t upper = bounds_.upper.milliseconds;
        return input == 0 ? std::pair(-upper, -lower) : std::pair(lower, upper);
    }

    void prepare(int input, const Changes& changes) override {
        JoinOperator::prepare(input, changes);
        times_[input] = changes.rows.columns[input == 0 ? bounds_.leftTime : bounds_.rightTime].flattened();
    }

    void onChange(int input, RowIndex row, ChangeKind kind) override {
        const std::string_view key = keyAt(input, row);
        const std::int64_t time = timeOf(times_[input], row);
        const auto [least, most] = reachOf(input);
        std::vector<Held*> partners;
        if (const auto others = held_[1 - input].find(key); others != held_[1 - input].end() && canMatch(input, row)) {
            for (auto each = others->second.lower_bound(time + least);
                 each != others->second.end() && each->first <= time + most; ++each) {
                partners.push_back(&each->second);
            }
        }
        keepPartners(input, rowAt(input, row), partners);
        const bool mayMeetMore = time + most >= timeReached();
        if (!mayMeetMore && partners.empty() && !preserves(input) && time < timeReached()) {
            dropLateRow(time);
            return;
        }
        tellOfPartners(partners.size(), kind);
        for (Held* other : partners) {
            other->hasPartner = true;
            because(log().find(tables_[1 - input], {other->row}));
            sendPair(ChangeKind::Insert, input, rowAt(input, row), other->row);
        }
        if (mayMeetMore) {
            log().tell([&, last = time + most] { return say("It waits for partners up to %1.", log().time(last)); });
            auto& bucket = *held_[input].try_emplace(std::string(key)).first;
            timers_.emplace(time + most + 1, Timer{input, &bucket,
                                                   bucket.second.emplace(
                                                       time, Held{std::string(rowAt(input, row)), !partners.empty()})});
            log().add(tables_[input], {rowAt(input, row)});
            log().setTimer(time + most + 1);
        } else if (partners.empty() && preserves(input)) {
            sendPadded(ChangeKind::Insert, input, rowAt(input, row));
        }
    }

    void onTime(std::int64_t milliseconds) override {
        std::size_t freed = 0;
        for (; !timers_.empty() && timers_.begin()->first <= milliseconds; timers_.erase(timers_.begin()), ++freed) {
            const auto [input, bucket, place] = timers_.begin()->second;
            const trace::FactId fact = log().remove(tables_[input], {place->second.row});
            log().clearTimer(timers_.begin()->first);
            if (!place->second.hasPartner && preserves(input)) {
                because(fact);
                sendPadded(ChangeKind::Insert, input, place->second.row);
            }
            bucket->second.erase(place);
            if (bucket->second.empty()) {
                held_[input].erase(held_[input].find(bucket->first));
            }
        }
        if (freed > 0) {
            log().tell([&] { return say("Rows that can meet no more partners, and are freed: %1.", freed); });
        }
    }

    IntervalJoin::Bounds bounds_;
    std::array<int, 2> tables_;
    std::array<RowMap<ByTime>, 2> held_;
    std::multimap<std::int64_t, Timer> timers_;
    std::array<Column, 2> times_;
};

TemporalCondition temporalConditionOf(const Node& node) {
    return TemporalCondition::in(joinOf(node)->condition).value();
}

Join withPlainCondition(const Node& node) {
    const TemporalCondition temporal = temporalConditionOf(node);
    const Fields row = fieldsReadBy(node);
    Exprs conjuncts = conjunctsOf(temporal.rest);
    for (std::size_t key = 0; key < std::min(temporal.leftKeys.size(), temporal.rightKeys.size()); ++key) {
        const Expr equality = makeCall(Op::Equals, columnsOf(row, {temporal.leftKeys[key], temporal.rightKeys[key]}));
        if (std::ranges::count(conjuncts, equality) == 0) {
            conjuncts.push_back(equality);
        }
    }
    return {joinOf(node)->type, allOf(conjuncts)};
}

class TemporalJoinOperator final : public JoinOperator {
public:
    explicit TemporalJoinOperator(const Setup& setup)
        : JoinOperator(setup, withPlainCondition(*setup.node), setup.node->right()->fields()),
          timeColumns_{temporalConditionOf(node()).leftTime,
                       temporalConditionOf(node()).rightTime - node().left()->width()},
          waitingTable_(log().addTable(say("Left rows that wait"), fieldsOf(0))),
          versionTable_(log().addTable(say("Versions"), fieldsOf(1))),
          versions_(timeToLive(environment())) {}

private:
    struct Waiting {
        std::string row;
        /// Absent if it can equal none.
        std::optional<std::string> key;
        ChangeKind kind = ChangeKind::Insert;
    };
    struct Version {
        /// Empty from a deletion on.
        std::string row;
    };
    /// By the time from which each holds.
    using History = std::map<std::int64_t, Version>;

    void prepare(int input, const Changes& changes) override {
        JoinOperator::prepare(input, changes);
        times_[input] = changes.rows.columns[timeColumns_[input]].flattened();
    }

    void onChange(int input, RowIndex row, ChangeKind kind) override {
        versions_.expire(clock(), log(), [&](std::string_view, History& history) { forget(history, history.end()); });
        const std::string_view key = keyAt(input, row);
        const std::int64_t time = timeOf(times_[input], row);
        if (input == 0) {
            log().tell([&] { return say("It waits until all versions up to %1 have come.", log().time(time)); });
            log().add(waitingTable_, {rowAt(0, row)});
            log().setTimer(time + 1);
            waiting_.emplace(time, Waiting{std::string(rowAt(0, row)),
                                           canMatch(0, row) ? std::optional<std::string>(key) : std::nullopt, kind});
        } else if (kind != ChangeKind::UpdateBefore) {
            log().tell([&] {
                return retracts(kind) ? say("%1 has no version from %2 on.", log().key(), log().time(time))
                                      : say("It is the version of %1 from %2 on.", log().key(), log().time(time));
            });
            History& history = versions_.write(key, clock());
            Version& version = history[time];
            forget(version);
            version.row = retracts(kind) ? std::string_view() : rowAt(1, row);
            if (!retracts(kind)) {
                log().add(versionTable_, {version.row});
            }
            const std::int64_t oldest = std::min(timeReached(), waiting_.empty() ? endOfTime : waiting_.begin()->first);
            if (const auto later = history.upper_bound(oldest); later != history.begin()) {
                forget(history, std::prev(later));
            }
        }
    }

    void forget(const Version& version) {
        if (!version.row.empty()) {
            log().remove(versionTable_, {version.row});
        }
    }

    void forget(History& history, History::iterator end) {
        std::for_each(history.begin(), end, [&](const auto& entry) { forget(entry.second); });
        history.erase(history.begin(), end);
    }

    void onTime(std::int64_t milliseconds) override {
        for (; !waiting_.empty() && waiting_.begin()->first < milliseconds; waiting_.erase(waiting_.begin())) {
            const std::int64_t time = waiting_.begin()->first;
            const Waiting& left = waiting_.begin()->second;
            std::vector<Version*> found;
            if (History* history = left.key ? versions_.find(*left.key) : nullptr) {
                const auto later = history->upper_bound(time);
                if (later != history->begin() && !std::prev(later)->second.row.empty()) {
                    found.push_back(&std::prev(later)->second);
                }
            }
            keepPartners(0, left.row, found);
            log().tell([&] {
                return found.empty() ? say("The row of %1 has no version to join.", log().time(time))
                                     : say("The row of %1 is joined with the version of that time.", log().time(time));
            });
            log().clearTimer(time + 1);
            const trace::FactId fact = log().remove(waitingTable_, {left.row});
            if (!found.empty()) {
                because(fact);
                because(log().find(versionTable_, {found.front()->row}));
                sendPair(left.kind, 0, left.row, found.front()->row);
            } else if (preserves(0)) {
                because(fact);
                sendPadded(left.kind, 0, left.row);
            }
        }
    }

    std::array<int, 2> timeColumns_;
    int waitingTable_;
    int versionTable_;
    KeyedState<History> versions_;
    std::multimap<std::int64_t, Waiting> waiting_;
    std::array<Column, 2> times_;
};

}  // namespace

OperatorPtr makeIntervalJoin(const Setup& setup) { return std::make_unique<IntervalJoinOperator>(setup); }
OperatorPtr makeTemporalJoin(const Setup& setup) { return std::make_unique<TemporalJoinOperator>(setup); }

}  // namespace planstep::engine::stream
