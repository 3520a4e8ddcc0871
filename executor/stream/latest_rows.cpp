#include <algorithm>

#include "core/plan/streams/update_before.h"
#include "executor/stream/keyed_state.h"
#include "executor/stream/operators.h"
#include "executor/stream/row_operator.h"

/// The operators that choose one row for each key.
namespace planstep::engine::stream {
namespace {

/// Flink's ChangelogNormalize and Deduplicate.
class KeepOneRow final : public RowOperator {
public:
    explicit KeepOneRow(Setup setup)
        : RowOperator(std::move(setup)),
          deduplicate_(node().as<Deduplicate>()),
          key_(deduplicate_ != nullptr ? deduplicate_->key : node().to<ChangelogNormalize>().key),
          keyFields_(fieldsAt(node().fields(), key_)),
          byEventTime_(deduplicate_ != nullptr &&
                       node().fields()[deduplicate_->time].type.timeAttribute == TimeAttribute::Event),
          kept_(timeToLive(environment())),
          table_(log().addTable(say("The row of each key"), node().fields())) {}

private:
    struct Kept {
        std::string row;
        std::int64_t time = 0;
    };

    void prepare(int /*input*/, const Changes& changes) override {
        rows_ = EncodedRows(changes.rows);
        keys_ = EncodedRows(changes.rows, key_);
        times_ = byEventTime_ ? changes.rows.columns[deduplicate_->time].flattened() : Column();
    }

    void onChange(int /*input*/, RowIndex row, ChangeKind kind) override {
        kept_.expire(clock(), log(), [&](std::string_view, const Kept& kept) { log().remove(table_, {kept.row}); });
        log().noteKey(keys_[row], keyFields_);
        const Kept* old = kept_.find(keys_[row]);
        const std::int64_t time = byEventTime_ ? timeOf(times_, row) : tick();
        if (retracts(kind)) {
            takeBack(keys_[row], old);
        } else if (old == nullptr) {
            log().tell([&] { return say("It is the first row of %1.", log().key()); });
            send(ChangeKind::Insert, rows_[row]);
            keep(row, time);
        } else if (deduplicate_ != nullptr && (deduplicate_->keepsLast ? time < old->time : time >= old->time)) {
            log().tell([&] {
                return deduplicate_->keepsLast ? say("%1 has a later row already.", log().key())
                                               : say("%1 has an earlier row already.", log().key());
            });
        } else if (!byEventTime_ && kept_.timeToLive() == 0 && old->row == rows_[row]) {
            log().tell([&] { return say("%1 has this very row already.", log().key()); });
        } else {
            log().tell([&] { return say("It replaces the row of %1.", log().key()); });
            const trace::FactId replaced = log().remove(table_, {old->row});
            if (sendsUpdateBefore()) {
                because(replaced);
                send(ChangeKind::UpdateBefore, old->row);
            }
            send(ChangeKind::UpdateAfter, rows_[row]);
            keep(row, time);
        }
    }

    void keep(RowIndex row, std::int64_t time) {
        Kept& kept = kept_.write(keys_[row], clock());
        kept.row = rows_[row];
        kept.time = time;
        log().add(table_, {kept.row});
    }

    void takeBack(std::string_view key, const Kept* old) {
        if (old == nullptr) {
            log().tell([&] { return say("%1 has no row to take back.", log().key()); });
            return;
        }
        log().tell([&] { return say("The row that it kept for %1 is deleted.", log().key()); });
        because(log().remove(table_, {old->row}));
        send(ChangeKind::Delete, old->row);
        kept_.erase(key);
    }

    const NodeOf<Deduplicate>* deduplicate_;
    std::vector<int> key_;
    Fields keyFields_;
    bool byEventTime_;
    KeyedState<Kept> kept_;
    int table_;
    EncodedRows rows_;
    EncodedRows keys_;
    Column times_;
};

/// Of the rows of a key that are not taken back, the sink gets the latest.
class Materializer final : public RowOperator {
public:
    explicit Materializer(Setup setup)
        : RowOperator(std::move(setup)),
          key_(keyOfSink(node().to<Sink>())),
          keyFields_(fieldsAt(node().fields(), key_)),
          getsUpserts_(!node().input()->changelog().updatesBefore && node().input()->changelog().updatesAfter),
          history_(timeToLive(environment())),
          table_(log().addTable(say("Rows that are not taken back"), node().fields())) {}

private:
    using History = std::vector<std::string>;

    void prepare(int /*input*/, const Changes& changes) override {
        rows_ = EncodedRows(changes.rows);
        keys_ = EncodedRows(changes.rows, key_);
    }

    void onChange(int /*input*/, RowIndex row, ChangeKind kind) override {
        history_.expire(clock(), log(), [&](std::string_view, History& rows) { clear(rows); });
        log().noteKey(keys_[row], keyFields_);
        History& rows = history_.write(keys_[row], clock());
        if (!retracts(kind)) {
            send(rows.empty() ? ChangeKind::Insert : ChangeKind::UpdateAfter, rows_[row]);
            if (getsUpserts_) {
                clear(rows);
            }
            log().add(table_, {rows.emplace_back(rows_[row])});
            log().tell([&] { return say("It is now the latest row of %1.", log().key()); });
        } else if (const auto gone = getsUpserts_ ? rows.begin() : std::ranges::find(rows, rows_[row]);
                   gone != rows.end()) {
            takeBack(rows, gone);
        }
        if (rows.empty()) {
            history_.erase(keys_[row]);
        }
    }

    void takeBack(History& rows, History::iterator gone) {
        log().remove(table_, {*gone});
        if (rows.size() == 1) {
            log().tell([&] { return say("%1 has no row left.", log().key()); });
            send(ChangeKind::Delete, *gone);
        } else if (gone + 1 == rows.end()) {
            log().tell([&] { return say("The row before it is the latest of %1 again.", log().key()); });
            because(log().find(table_, {*(gone - 1)}));
            send(ChangeKind::UpdateAfter, *(gone - 1));
        } else {
            log().tell([&] { return say("%1 has a later row already, which stays.", log().key()); });
        }
        rows.erase(gone);
    }

    void clear(History& rows) {
        std::ranges::for_each(rows, [&](const std::string& row) { log().remove(table_, {row}); });
        rows.clear();
    }

    std::vector<int> key_;
    Fields keyFields_;
    bool getsUpserts_;
    KeyedState<History> history_;
    int table_;
    EncodedRows rows_;
    EncodedRows keys_;
};

}  // namespace

OperatorPtr makeKeepOneRow(Setup setup) { return std::make_unique<KeepOneRow>(std::move(setup)); }
OperatorPtr makeMaterializer(Setup setup) { return std::make_unique<Materializer>(std::move(setup)); }

}  // namespace planstep::engine::stream
