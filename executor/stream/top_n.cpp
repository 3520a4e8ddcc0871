#include <algorithm>
#include <map>

#include "executor/stream/keyed_state.h"
#include "executor/stream/operators.h"
#include "executor/stream/row_operator.h"
#include "executor/stream/sort_keys.h"

namespace planstep::engine::stream {
namespace {

Rank rankOf(const Node& node) {
    const auto* limit = node.as<Limit>();
    if (limit == nullptr) {
        return node.to<Rank>().op();
    }
    const bool isEndless = !limit->fetch || *limit->fetch > Rank::endless - limit->offset;
    return {.order = limit->keys,
            .first = limit->offset + 1,
            .last = isEndless ? Rank::endless : limit->offset + *limit->fetch,
            .strategy = limit->strategy};
}

class TopN final : public RowOperator {
public:
    explicit TopN(Setup setup)
        : RowOperator(std::move(setup)),
          rank_(rankOf(node())),
          keyFields_(fieldsAt(node().fields(), rank_.partition)),
          updatesByKey_(rank_.strategy.kind == RankStrategy::Kind::UpdateFast),
          keepsAll_(!updatesByKey_ && node().input()->changelog().revises()),
          rankings_(timeToLive(environment())),
          table_(log().addTable(keepsAll_ ? say("All rows") : say("The rows at the top"), node().input()->fields())) {}

private:
    struct Ranked {
        std::string row;
        /// Its upsert key, if rows are updated by that.
        std::string key;
    };
    /// By sort key, and then by arrival.
    using Rows = std::multimap<std::string, Ranked, std::less<>>;
    using Place = Rows::iterator;
    struct Ranking {
        Rows rows;
        RowMap<Place> byKey;
        std::int64_t last = 0;
    };

    void prepare(int /*input*/, const Changes& changes) override {
        rows_ = EncodedRows(changes.rows);
        keys_ = EncodedRows(changes.rows, rank_.partition);
        sortKeys_ = sortKeysOf(changes.rows, rank_.order);
        upsertKeys_ = EncodedRows(changes.rows, rank_.strategy.key);
        ends_ = rank_.lastColumn ? changes.rows.columns[*rank_.lastColumn] : Column();
    }

    void onChange(int /*input*/, RowIndex row, ChangeKind kind) override {
        rankings_.expire(clock(), log(), [&](std::string_view, const Ranking& ranking) {
            std::ranges::for_each(ranking.rows, [&](const auto& entry) { log().remove(table_, {entry.second.row}); });
        });
        log().noteKey(keys_[row], keyFields_);
        Ranking& ranking = rankings_.write(keys_[row], clock());
        if (ranking.rows.empty()) {
            ranking.last = !rank_.lastColumn ? rank_.last : ends_.isNull(row) ? 0 : ends_.valueAt(row).integer();
        }
        const auto known = updatesByKey_ ? ranking.byKey.find(upsertKeys_[row]) : ranking.byKey.end();
        if (retracts(kind) && keepsAll_) {
            takeBack(ranking, row);
        } else if (known != ranking.byKey.end() && !retracts(kind)) {
            update(ranking, known->second, row);
        } else if (!retracts(kind)) {
            add(ranking, row);
        }
        if (ranking.rows.empty()) {
            rankings_.erase(keys_[row]);
        }
    }

    /// Whether the output is thought of as numbered places, whose rows are updated, and not as a set of rows.
    bool hasPlaces(const Ranking& ranking) const {
        const bool isFastTopOne = !keepsAll_ && ranking.last == 1 && !rank_.lastColumn;
        return !rank_.rankName.empty() || rank_.first > 1 || isFastTopOne;
    }

    /// From 1. Past the last that is kept, it stops counting.
    static std::int64_t rankAt(Ranking& ranking, Place place) {
        std::int64_t rank = 1;
        for (auto each = ranking.rows.begin(); each != place && rank <= ranking.last; ++each) {
            ++rank;
        }
        return rank;
    }

    Place store(Ranking& ranking, RowIndex row) {
        const auto place =
            ranking.rows.emplace(sortKeys_[row], Ranked{std::string(rows_[row]), std::string(upsertKeys_[row])});
        if (updatesByKey_) {
            ranking.byKey.insert_or_assign(place->second.key, place);
        }
        log().add(table_, {rows_[row]});
        return place;
    }

    void drop(Ranking& ranking, Place place) {
        if (const auto known = ranking.byKey.find(place->second.key);
            known != ranking.byKey.end() && known->second == place) {
            ranking.byKey.erase(known);
        }
        log().remove(table_, {place->second.row});
        ranking.rows.erase(place);
    }

    void add(Ranking& ranking, RowIndex row) {
        Rows& rows = ranking.rows;
        const auto tellOfMiss = [&] { return say("It does not reach the top %1.", ranking.last); };
        if (!keepsAll_ && std::ssize(rows) >= ranking.last &&
            (rows.empty() || sortKeys_[row] >= rows.rbegin()->first)) {
            log().tell(tellOfMiss);
            return;
        }
        const auto place = store(ranking, row);
        if (!hasPlaces(ranking) && std::ssize(rows) <= ranking.last) {
            log().tell([&] { return say("The top %1 still has room for it.", ranking.last); });
            emit(ChangeKind::Insert, place, rank_.first);
            return;
        }
        const std::int64_t rank = rankAt(ranking, place);
        log().tell([&] {
            return rank <= ranking.last ? say("It takes place %1, and the rows after it move down.", rank)
                                        : tellOfMiss();
        });
        if (rank <= ranking.last && hasPlaces(ranking)) {
            shift(ranking, place, rank, true);
        } else if (rank <= ranking.last) {
            emit(ChangeKind::Delete, std::next(place, ranking.last - rank + 1), rank_.first);
            emit(ChangeKind::Insert, place, rank_.first);
        }
        if (!keepsAll_ && std::ssize(rows) > ranking.last) {
            drop(ranking, std::prev(rows.end()));
        }
    }

    void takeBack(Ranking& ranking, RowIndex row) {
        const auto [first, end] = ranking.rows.equal_range(sortKeys_[row]);
        const auto place = std::find_if(first, end, [&](const auto& entry) { return entry.second.row == rows_[row]; });
        if (place == end) {
            log().tell([] { return say("It has no such row to take back."); });
            return;
        }
        const std::int64_t rank = rankAt(ranking, place);
        log().tell([&] {
            return rank <= ranking.last ? say("It leaves place %1, and the rows after it move up.", rank)
                                        : say("It was not in the top %1.", ranking.last);
        });
        if (rank <= ranking.last && hasPlaces(ranking)) {
            shift(ranking, place, rank, false);
        } else if (rank <= ranking.last) {
            emit(ChangeKind::Delete, place, rank_.first);
            if (std::ssize(ranking.rows) > ranking.last) {
                emit(ChangeKind::Insert, std::next(place, ranking.last - rank + 1), rank_.first);
            }
        }
        drop(ranking, place);
    }

    /// The planner has made sure that an updated row can only rise.
    void update(Ranking& ranking, Place old, RowIndex row) {
        const std::int64_t from = rankAt(ranking, old);
        if (old->first == sortKeys_[row]) {
            log().tell([&] { return say("It stays in place %1.", from); });
            emit(ChangeKind::UpdateBefore, old, from);
            log().remove(table_, {old->second.row});
            log().add(table_, {old->second.row = rows_[row]});
            emit(ChangeKind::UpdateAfter, old, from);
            return;
        }
        const auto place = store(ranking, row);
        const std::int64_t rank = rankAt(ranking, place);
        log().tell([&] { return say("It moves from place %1 to place %2.", from, rank); });
        if (!hasPlaces(ranking)) {
            replace(old, place, rank_.first);
        } else if (rank > from) {
            for (auto each = old; each != place; ++each) {
                replace(each, std::next(each), rankAt(ranking, each));
            }
        } else {
            rise(place, rank, old, from);
        }
        drop(ranking, old);
    }

    /// As Flink does, it takes the old row back before it sends the new one, so that no reader has both at once.
    void rise(Place place, std::int64_t rank, Place old, std::int64_t from) {
        for (const Place risen = place; place != old; ++place, ++rank) {
            if (rank < from) {
                emit(ChangeKind::UpdateBefore, std::next(place), rank);
            }
            if (place == risen) {
                emit(ChangeKind::UpdateBefore, old, from);
            }
            emit(ChangeKind::UpdateAfter, place, rank);
        }
    }

    /// Sends what happens to the places from `rank` on, when the row at `place` has come or is to go.
    void shift(Ranking& ranking, Place place, std::int64_t rank, bool hasCome) {
        for (; rank <= ranking.last; ++place, ++rank) {
            const auto next = std::next(place);
            if (next == ranking.rows.end()) {
                emit(hasCome ? ChangeKind::Insert : ChangeKind::Delete, place, rank);
                return;
            }
            replace(hasCome ? next : place, hasCome ? place : next, rank);
        }
    }

    void replace(Place old, Place fresh, std::int64_t rank) {
        emit(ChangeKind::UpdateBefore, old, rank);
        emit(ChangeKind::UpdateAfter, fresh, rank);
    }

    void emit(ChangeKind kind, Place place, std::int64_t rank) {
        if (rank < rank_.first || (kind == ChangeKind::UpdateBefore && !sendsUpdateBefore())) {
            return;
        }
        std::string number;
        if (!rank_.rankName.empty()) {
            nested::appendNumber(number, rank);
        }
        because(log().find(table_, {place->second.row}));
        send(kind, place->second.row, number);
    }

    Rank rank_;
    Fields keyFields_;
    bool updatesByKey_;
    bool keepsAll_;
    KeyedState<Ranking> rankings_;
    int table_;
    EncodedRows rows_;
    EncodedRows keys_;
    EncodedRows sortKeys_;
    EncodedRows upsertKeys_;
    Column ends_;
};

}  // namespace

OperatorPtr makeTopN(Setup setup) { return std::make_unique<TopN>(std::move(setup)); }

}  // namespace planstep::engine::stream
