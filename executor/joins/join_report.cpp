#include "executor/joins/join_report.h"

#include <algorithm>

#include "core/types/nested/elements.h"
#include "executor/rows/chunks.h"

namespace planstep::engine {
namespace {

Fields sideBySide(Fields first, const Fields& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Field countField(const char* name) { return {name, DataType::of(TypeId::BigInt)}; }

std::string countElement(std::size_t count) {
    std::string element;
    nested::appendNumber(element, static_cast<std::int64_t>(count));
    return element;
}

/// How many rows went into the aggregates that make `node` distinct. Nothing if it has none.
std::optional<std::uint64_t> rowsBeforeDistinct(const Node& node, const CounterTree& counters) {
    const auto* aggregate = node.as<PhysicalAggregate>();
    const bool isDistinct = aggregate != nullptr && aggregate->calls.empty();
    if (!isDistinct && node.kind() != NodeKind::Exchange && node.kind() != NodeKind::Sort) {
        return std::nullopt;
    }
    const std::optional<std::uint64_t> below = rowsBeforeDistinct(*node.input(), counters.inputs.front());
    return below || !isDistinct ? below : counters.inputs.front().counters.rows.load();
}

}  // namespace

JoinReport::JoinReport(OperatorLog& log, const JoinSpec& spec)
    : log_(log), spec_(spec), algorithm_(log.recorder().record().operators[log.op()].node->kind()) {
    for (const JoinSpec::Key& key : spec.keys) {
        keyFields_.push_back({"key", key.type});
    }
}

std::string JoinReport::noteKey(Side side, const Batch& row) {
    std::string key(EncodedRows(spec_.keysOf(side, row))[0]);
    log_.noteKey(key, keyFields_);
    return key;
}

void JoinReport::built(const Batch& rows) {
    if (!log_ || algorithm_ == NodeKind::LookupJoin) {
        return;
    }
    const int table = log_.addTable(keyFields_.empty() ? say("The build side") : say("The hash table"),
                                    sideBySide(keyFields_, spec_.fieldsOf(spec_.build)));
    log_.add(table, {noteKey(spec_.build, rows), EncodedRows(dense(rows))[0]});
    log_.tell([&] {
        return keyFields_.empty() ? say("Build: the row is kept, for each row of the other input to try.")
                                  : say("Build: the row goes into the hash table, under the key %1.", log_.key());
    });
}

void JoinReport::buildEnded(const CounterTree* counters, std::size_t rows) {
    if (!log_ || counters == nullptr || algorithm_ == NodeKind::LookupJoin) {
        return;
    }
    log_.tell([&] { return say("The build side is complete. Its rows: %1.", rows); });
    const std::size_t build = inputOf(spec_.build);
    const Node& join = *log_.recorder().record().operators[log_.op()].node;
    if (const auto before = rowsBeforeDistinct(*join.inputs()[build], counters->inputs[build]);
        before && !spec_.deliversPairs()) {
        log_.tell([&] {
            return say("It had %1 before it was made distinct, which spares each probe row up to %2 pairs.", *before,
                       *before - rows);
        });
    }
    log_.recorder().endOpenStep();
}

void JoinReport::sorted(Side side, const Batch& rows, std::size_t run) {
    if (!log_) {
        return;
    }
    const int table = log_.addTable(side == Side::Left ? say("The left sorter") : say("The right sorter"),
                                    sideBySide(sideBySide({countField("run")}, keyFields_), spec_.fieldsOf(side)));
    log_.add(table, {countElement(run), noteKey(side, rows), EncodedRows(dense(rows))[0]});
    log_.tell([&] {
        return say(
            "Sort: the row goes into run %1. A full run is sorted and written out, and the runs are merged at the end.",
            run);
    });
}

void JoinReport::probed(const Batch& probe, const Candidates& candidates, const Chunk& build) {
    if (!log_ || (algorithm_ == NodeKind::LookupJoin && keyFields_.empty())) {
        return;
    }
    const RowRange range = candidates.ranges.front();
    const std::size_t count = range.end - range.begin;
    if (algorithm_ == NodeKind::LookupJoin) {
        requested(spec_.keysOf(spec_.probe(), probe), count);
        return;
    }
    if (algorithm_ == NodeKind::SortMergeJoin) {
        log_.recorder().endOpenStep();
    }
    const std::string key = noteKey(spec_.probe(), probe);
    if (algorithm_ != NodeKind::SortMergeJoin) {
        log_.tell([&] {
            return keyFields_.empty()
                       ? say("Probe: the row is tried with each row of the build side, of which there are %1.", count)
                       : say("Probe: rows that the hash table has under the key %1: %2.", log_.key(), count);
        });
        return;
    }
    const auto cursor = [&](Side side, std::int64_t position, std::string_view at) {
        std::string row;
        nested::appendText(row, side == Side::Left ? "left" : "right");
        return row.append(countElement(position)).append(at);
    };
    std::vector<std::string> cursors{cursor(spec_.probe(), ++probeRows_, key)};
    if (range.begin < build.rows) {
        cursors.push_back(cursor(spec_.build, buildRowsPassed_ + range.begin + 1,
                                 EncodedRows(spec_.keysOf(spec_.build, {slice(build, range.begin, 1)}))[0]));
    }
    show(log_.addTable(say("Cursors"),
                       sideBySide({{"side", DataType::of(TypeId::Varchar)}, countField("row")}, keyFields_)),
         std::move(cursors));
    log_.tell([&] {
        return say(
            "Merge: one cursor stands on the key %1, and the other has passed all smaller keys. Rows there with that "
            "key: %2.",
            log_.key(), count);
    });
}

void JoinReport::tried(const Chunk& build, std::span<const RowIndex> tried, const Selection& kept) {
    constexpr std::size_t mostShown = 100;
    if (!log_) {
        return;
    }
    const EncodedRows rows(gather(build, tried.first(std::min(tried.size(), mostShown))));
    std::vector<std::string> pairs;
    for (RowIndex pair = 0; pair < rows.size(); ++pair) {
        nested::appendNumber<std::uint8_t>(pairs.emplace_back(rows[pair]),
                                           std::ranges::binary_search(kept, pair) ? 1 : 0);
    }
    show(log_.addTable(say("The rows that it was tried with"),
                       sideBySide(spec_.fieldsOf(spec_.build), {{"passes", DataType::of(TypeId::Boolean)}})),
         std::move(pairs));
    log_.tell([&] { return say("Pairs that pass the condition: %1 of %2.", kept.size(), tried.size()); });
}

void JoinReport::requested(const Chunk& key, std::size_t rowsFound) {
    if (!log_) {
        return;
    }
    Fields fields;
    std::ranges::transform(key.columns, std::back_inserter(fields),
                           [](const Column& column) { return Field{"key", column.type()}; });
    const EncodedRows bytes(key);
    log_.noteKey(bytes[0], fields);
    log_.add(
        log_.addTable(say("Requests"), sideBySide(sideBySide({countField("request")}, fields), {countField("rows")})),
        {countElement(++probeRows_), bytes[0], countElement(rowsFound)});
    log_.tell([&] { return say("It asks the table for the key %1. Rows that come back: %2.", log_.key(), rowsFound); });
}

void JoinReport::show(int table, std::vector<std::string> rows) {
    std::ranges::sort(rows);
    std::vector<std::string> gone;
    std::vector<std::string> fresh;
    std::ranges::set_difference(shown_[table], rows, std::back_inserter(gone));
    std::ranges::set_difference(rows, shown_[table], std::back_inserter(fresh));
    for (const std::string& row : gone) {
        log_.remove(table, {row});
    }
    for (const std::string& row : fresh) {
        log_.add(table, {row});
    }
    shown_[table] = std::move(rows);
}

std::unique_ptr<JoinReport> attachReport(const Task& task, JoinSpec& spec) {
    std::unique_ptr<JoinReport> report =
        task.log() != nullptr ? std::make_unique<JoinReport>(*task.log(), spec) : nullptr;
    spec.report = report.get();
    return report;
}

}  // namespace planstep::engine
