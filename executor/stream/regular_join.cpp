#include <algorithm>

#include "core/plan/streams/upsert_keys.h"
#include "executor/stream/join_operator.h"
#include "executor/stream/keyed_state.h"
#include "executor/stream/operators.h"

namespace planstep::engine::stream {
namespace {

Plan rightSideOf(const Node& node) {
    const auto* lookup = node.as<LookupJoin>();
    return lookup != nullptr ? lookup->rightSide() : node.right();
}

/// Keeps the rows of both inputs by the join's key. A lookup join is the same, with a right input that is there from
/// the start and never changes, so that no left row need be kept.
class RegularJoin final : public JoinOperator {
public:
    explicit RegularJoin(const Setup& setup)
        : JoinOperator(setup, *joinOf(*setup.node), rightSideOf(*setup.node)->fields()),
          looksUp_(node().kind() == NodeKind::LookupJoin),
          sides_{stateOf(0), stateOf(1)} {
        if (looksUp_) {
            loadTable();
        }
    }

private:
    struct Held {
        std::string row;
        /// How many rows of the other input it matches.
        std::int64_t partners = 0;
        std::int64_t written = 0;
    };
    using Bucket = std::vector<Held>;
    struct Input {
        KeyedState<Bucket> buckets;
        int table = 0;
        /// Set if an update comes without the old row, which must then be found by this.
        std::optional<std::vector<int>> upsertKey;
    };

    Input stateOf(int input) {
        if (looksUp_) {
            return {KeyedState<Bucket>(0)};
        }
        std::optional<std::string> hint;
        for (const JoinHint& each : joinOf(node())->hints) {
            if (each.kind == JoinHint::Kind::StateTtl && inputOf(each.side) == static_cast<std::size_t>(input)) {
                hint = each.stateTtl;
            }
        }
        const Plan& sender = node().inputs()[input];
        const bool sendsUpserts = sender->changelog().updatesAfter && !sender->changelog().updatesBefore;
        const UpsertKeys keys = sendsUpserts ? upsertKeysInWorker(sender) : UpsertKeys();
        return {KeyedState<Bucket>(timeToLive(environment(), hint)),
                log().addTable(input == 0 ? say("Left rows") : say("Right rows"), fieldsOf(input)),
                keys.empty() ? std::nullopt : std::optional(keys.front())};
    }

    void loadTable() {
        const Changes table{environment().runInBatch(rightSideOf(node()))};
        prepare(1, table);
        for (RowIndex row = 0; row < table.rows.rows; ++row) {
            sides_[1].buckets.write(keyOf(1, row), 0).push_back({std::string(rowAt(1, row))});
        }
    }

    void onChange(int input, RowIndex row, ChangeKind kind) override {
        const std::string_view key = keyAt(input, row);
        const bool mayMatch = canMatch(input, row);
        if (looksUp_) {
            join(0, rowAt(0, row), mayMatch ? sides_[1].buckets.find(key) : nullptr, kind);
            return;
        }
        expire(key);
        Input& own = sides_[input];
        Bucket& bucket = own.buckets.write(key, clock());
        Bucket* others = mayMatch ? sides_[1 - input].buckets.find(key) : nullptr;
        const auto old = retracts(kind) || own.upsertKey ? placeOf(input, rowAt(input, row), bucket) : bucket.end();
        if (old != bucket.end()) {
            log().remove(own.table, {old->row});
            // Where nothing but the key decides, the new row's results replace the old one's.
            if (retracts(kind) || hasResidual() || sendsUpdateBefore()) {
                join(input, old->row, others,
                     retracts(kind)        ? kind
                     : sendsUpdateBefore() ? ChangeKind::UpdateBefore
                                           : ChangeKind::Delete);
            } else if (others != nullptr) {
                std::ranges::for_each(*others, [](Held& other) { other.partners -= 1; });
                replaces_ = true;
            }
            bucket.erase(old);
        } else if (retracts(kind)) {
            log().tell([] { return say("It has no such row to take back."); });
        }
        if (!retracts(kind)) {
            const std::size_t partners = join(input, rowAt(input, row), others, kind);
            log().add(
                own.table,
                {bucket.emplace_back(Held{std::string(rowAt(input, row)), static_cast<std::int64_t>(partners), clock()})
                     .row});
        }
        replaces_ = false;
        if (bucket.empty()) {
            own.buckets.erase(key);
        }
    }

    Bucket::iterator placeOf(int input, std::string_view row, Bucket& bucket) const {
        const std::optional<std::vector<int>>& key = sides_[input].upsertKey;
        return std::ranges::find_if(bucket, [&](const Held& held) {
            return !key ? held.row == row : std::ranges::all_of(*key, [&](int column) {
                return elementOf(held.row, fieldsOf(input), column) == elementOf(row, fieldsOf(input), column);
            });
        });
    }

    /// Each row has a time to live of its own.
    void expire(std::string_view key) {
        for (Input& side : sides_) {
            if (side.buckets.timeToLive() == 0) {
                continue;
            }
            const auto dropOldRows = [&](std::string_view, Bucket& bucket) {
                const auto young = std::ranges::find_if(
                    bucket, [&](const Held& held) { return held.written + side.buckets.timeToLive() > clock(); });
                std::for_each(bucket.begin(), young, [&](const Held& held) { log().remove(side.table, {held.row}); });
                bucket.erase(bucket.begin(), young);
            };
            side.buckets.expire(clock(), log(), dropOldRows);
            if (Bucket* bucket = side.buckets.find(key)) {
                dropOldRows(key, *bucket);
            }
        }
    }

    /// Sends what follows from one change, and gives the number of its partners.
    std::size_t join(int input, std::string_view row, Bucket* others, ChangeKind kind) {
        partners_.clear();
        if (others != nullptr) {
            std::ranges::transform(*others, std::back_inserter(partners_), [](Held& other) { return &other; });
        }
        keepPartners(input, row, partners_);
        tellOfPartners(partners_.size(), kind);
        // An outer join knows no updates, since the new row may be padded where the old one was not.
        const bool isPlain = !looksUp_ && (preserves(input) || (preserves(1 - input) && !retracts(kind)));
        const ChangeKind sent = !isPlain ? kind : retracts(kind) ? ChangeKind::Delete : ChangeKind::Insert;
        for (Held* other : partners_) {
            const trace::FactId fact = looksUp_ ? trace::noFact : log().find(sides_[1 - input].table, {other->row});
            other->partners -= retracts(kind) ? 1 : 0;
            const bool turns = other->partners == 0 && !replaces_;
            other->partners += retracts(kind) ? 0 : 1;
            if (!isSemiOrAnti(type())) {
                pair(input, row, *other, sent, turns, fact);
            } else if (input == 1 && turns) {
                because(fact);
                send(type() == JoinType::Semi ? kind
                     : retracts(kind)         ? ChangeKind::Insert
                                              : ChangeKind::Delete,
                     other->row);
            }
        }
        if (isSemiOrAnti(type()) && input == 0 && partners_.empty() == (type() == JoinType::Anti)) {
            because(partners_.empty() ? trace::noFact : log().find(sides_[1].table, {partners_.front()->row}));
            send(kind, row);
        } else if (!isSemiOrAnti(type()) && partners_.empty() && preserves(input)) {
            sendPadded(sent, input, row);
        }
        return partners_.size();
    }

    /// `turns` says that `other` gains its first partner or loses its last.
    void pair(int input, std::string_view row, const Held& other, ChangeKind kind, bool turns, trace::FactId fact) {
        const bool changesPadding = turns && preserves(1 - input);
        if (changesPadding && !retracts(kind)) {
            because(fact);
            sendPadded(ChangeKind::Delete, 1 - input, other.row);
        }
        because(fact);
        sendPair(kind, input, row, other.row);
        if (changesPadding && retracts(kind)) {
            because(fact);
            sendPadded(ChangeKind::Insert, 1 - input, other.row);
        }
    }

    bool looksUp_;
    std::array<Input, 2> sides_;
    std::vector<Held*> partners_;
    /// While a row takes the place of one with the same partners.
    bool replaces_ = false;
};

}  // namespace

OperatorPtr makeRegularJoin(const Setup& setup) { return std::make_unique<RegularJoin>(setup); }

}  // namespace planstep::engine::stream
