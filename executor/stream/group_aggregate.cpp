#include <algorithm>

#include "executor/aggregates/running_call.h"
#include "executor/rows/chunks.h"
#include "executor/stream/keyed_state.h"
#include "executor/stream/operators.h"
#include "executor/stream/row_operator.h"

namespace planstep::engine::stream {
namespace {

/// Finds each row's group as the row comes, and computes the results for all of them together afterwards.
class RunningGroups final : public RowOperator {
public:
    explicit RunningGroups(Setup setup)
        : RowOperator(std::move(setup)),
          aggregation_(node().to<GroupAggregate>().aggregation),
          keyFields_(fieldsAt(node().input()->fields(), aggregation_.keys)),
          groups_(timeToLive(environment(), node().to<GroupAggregate>().stateTtl)),
          table_(log().addTable(say("The results of each group"), node().fields())) {
        for (int call = 0; call < std::ssize(aggregation_.calls); ++call) {
            // A call that is spared retractions must never lose its result, and a deletion could make it.
            const bool retracts =
                std::ranges::count(aggregation_.retracting, call) > 0 || node().input()->changelog().deletes;
            calls_.emplace_back(aggregation_.calls[call], retracts);
        }
    }

private:
    struct Group {
        RowIndex slot = 0;
        std::int64_t rows = 0;
    };
    struct Arrival {
        Tick tick = 0;
        bool emptiesGroup = false;
    };

    void prepare(int /*input*/, const Changes& changes) override {
        input_ = changes.rows;
        keys_ = EncodedRows(changes.rows, aggregation_.keys);
    }

    void onChange(int /*input*/, RowIndex row, ChangeKind kind) override {
        groups_.expire(clock(), log(), [&](std::string_view key, const Group& group) {
            log().remove(table_, {key, results_[group.slot]});
            freeSlots_.push_back(group.slot);
        });
        log().noteKey(keys_[row], keyFields_);
        if (retracts(kind) && groups_.find(keys_[row]) == nullptr) {
            log().tell([&] { return say("%1 has no row to take back.", log().key()); });
            return;
        }
        Group& group = groups_.write(keys_[row], clock());
        const bool isNew = group.rows == 0;
        if (isNew) {
            group.slot = takeSlot();
        }
        const std::int8_t sign = retracts(kind) ? -1 : 1;
        group.rows += sign;
        taken_.push_back(row);
        moves_.push_back({group.slot, sign, isNew});
        arrivals_.push_back({tick(), group.rows == 0});
        if (group.rows == 0) {
            freeSlots_.push_back(group.slot);
            groups_.erase(keys_[row]);
        }
    }

    RowIndex takeSlot() {
        if (freeSlots_.empty()) {
            results_.emplace_back();
            return static_cast<RowIndex>(results_.size()) - 1;
        }
        const RowIndex slot = freeSlots_.back();
        freeSlots_.pop_back();
        return slot;
    }

    /// SQL has a row for an aggregate of nothing. Flink never sends it.
    void onTime(std::int64_t milliseconds) override {
        if (milliseconds != endOfTime || !groups_.empty() || (groups_.timeToLive() > 0 && !results_.empty())) {
            return;
        }
        finish();
        const Fields& input = node().input()->fields();
        const EncodedRows rows(environment().runInBatch(node().withInputs({planOf(input, {})})));
        for (std::size_t row = 0; row < rows.size(); ++row) {
            log().tell([] { return say("The input has ended without a row, so it sends the result for none."); });
            send(ChangeKind::Insert, rows[row]);
        }
    }

    void finish() override {
        if (moves_.empty()) {
            return;
        }
        const Chunk rows = taken_.size() == input_.rows ? input_ : gather(input_, taken_);
        Chunk columns{.rows = rows.rows};
        for (RunningCall& call : calls_) {
            columns.columns.push_back(call.follow(moves_, rows, results_.size()));
        }
        const EncodedRows results(columns);
        for (std::size_t each = 0; each < moves_.size(); ++each) {
            report(moves_[each], arrivals_[each], keys_[taken_[each]], results[each]);
        }
        taken_.clear();
        moves_.clear();
        arrivals_.clear();
    }

    void report(const Move& move, const Arrival& arrival, std::string_view key, std::string_view result) {
        std::string& old = results_[move.group];
        const trace::FactId before = move.startsAnew ? trace::noFact : log().remove(table_, {key, old});
        const auto emit = [&](ChangeKind kind, std::string_view values) {
            because(before);
            sendAt(arrival.tick, kind, key, values);
        };
        if (arrival.emptiesGroup) {
            log().tell([&] { return say("The group %1 has no row left, so its result is deleted.", log().key()); });
            emit(ChangeKind::Delete, old);
            return;
        }
        log().add(table_, {key, result}, before);
        if (move.startsAnew) {
            log().tell([&] { return say("It is the first row of the group %1.", log().key()); });
            emit(ChangeKind::Insert, result);
        } else if (old == result && groups_.timeToLive() == 0) {
            log().tell([&] { return say("The result of the group %1 stays the same.", log().key()); });
        } else {
            log().tell([&] {
                return move.sign > 0 ? say("It is added to the group %1, whose result changes.", log().key())
                                     : say("It is taken out of the group %1, whose result changes.", log().key());
            });
            if (sendsUpdateBefore()) {
                emit(ChangeKind::UpdateBefore, old);
            }
            emit(ChangeKind::UpdateAfter, result);
        }
        old = result;
    }

    const StreamAggregation& aggregation_;
    Fields keyFields_;
    KeyedState<Group> groups_;
    int table_;
    std::vector<RunningCall> calls_;
    /// What was last sent, by slot.
    std::vector<std::string> results_;
    std::vector<RowIndex> freeSlots_;

    Chunk input_;
    EncodedRows keys_;
    /// For each row that has come since `finish`.
    Selection taken_;
    std::vector<Move> moves_;
    std::vector<Arrival> arrivals_;
};

}  // namespace

OperatorPtr makeGroupAggregate(Setup setup) { return std::make_unique<RunningGroups>(std::move(setup)); }

}  // namespace planstep::engine::stream
