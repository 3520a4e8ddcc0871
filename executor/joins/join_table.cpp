#include "executor/joins/join_table.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace planstep::engine {

std::size_t JoinTable::extraBytesPerRow(const JoinSpec& spec) {
    std::size_t bytes = spec.keys.empty() ? 1 : 32;
    for (const JoinSpec::Bounds& bounds : spec.branches) {
        bytes += 32 + (bounds.size() * sizeof(Int128));
    }
    for (const JoinSpec::Key& key : spec.keys) {
        bytes += elementSize(layoutOf(key.type));
    }
    return bytes;
}

JoinTable::JoinTable(const JoinSpec& spec, Chunk rows, const Resources& resources)
    : spec_(spec), matcher_(spec, std::move(rows), resources) {
    if (spec.keys.empty()) {
        ranges_ =
            RangeIndex::of(spec, matcher_.buildRows(), {std::vector<RowIndex>(matcher_.buildRows().rows)}, resources);
        return;
    }
    const Chunk& all = matcher_.buildRows();
    if (spec.keys.size() == 1 && !spec.keys.front().nullSafe) {
        bitmap_ = KeyBitmap::of(spec.keysOf(spec.build, {all}).columns.front(), resources);
    }
    const bool needsOnlyKeys = !spec.deliversPairs() && !spec.residual && spec.probe() == Side::Left;
    if (bitmap_ && needsOnlyKeys) {
        return;
    }
    const std::vector<RowIndex> ids = numberKeys(resources);
    // Few rows of a key are sooner tried than searched.
    constexpr std::size_t leastRowsPerKey = 64;
    if (spec.report == nullptr && all.rows >= leastRowsPerKey * keyCount()) {
        ranges_ = RangeIndex::of(spec, all, {ids, idLimit()}, resources);
    }
    if (!needsOnlyKeys && !ranges_) {
        indexRows(ids, resources);
    }
}

/// For each row its key's number, or `noRow` if it can join nothing.
std::vector<RowIndex> JoinTable::numberKeys(const Resources& resources) {
    const Chunk& rows = matcher_.buildRows();
    if (!bitmap_) {
        const Chunk keys = spec_.keysOf(spec_.build, {rows});
        return keys_.fill(keys, spec_.joinableRows(keys), resources);
    }
    std::vector<RowIndex> ids(rows.rows, noRow);
    resources.parallelStretches(rows.rows, [&](std::size_t first, std::size_t count) {
        bitmap_->find(spec_.keysOf(spec_.build, {slice(rows, first, count)}).columns.front(),
                      std::span(ids).subspan(first, count));
    });
    return ids;
}

void JoinTable::indexRows(const std::vector<RowIndex>& ids, const Resources& resources) {
    const bool isUnique = keyCount() == ids.size();
    const bool isSorted = std::ranges::is_sorted(ids) && (ids.empty() || ids.back() != noRow);
    if (!isUnique && !isSorted) {
        orderByKey(ids);
    } else if (!isSorted) {
        order_.resize(ids.size());
        resources.parallelStretches(ids.size(), [&](std::size_t first, std::size_t count) {
            for (std::size_t row = first; row < first + count; ++row) {
                order_[ids[row]] = row;
            }
        });
    } else if (!isUnique) {
        keyStarts_.assign(idLimit() + 1, ids.size());
        for (auto row = static_cast<RowIndex>(ids.size()); row-- > 0;) {
            keyStarts_[ids[row]] = row;
        }
        // A number that no key has gets an empty range.
        std::inclusive_scan(keyStarts_.rbegin(), keyStarts_.rend(), keyStarts_.rbegin(), std::ranges::min);
    }
}

void JoinTable::orderByKey(const std::vector<RowIndex>& ids) {
    const auto unjoinable = static_cast<RowIndex>(idLimit());
    keyStarts_.resize(idLimit() + 1);
    for (const RowIndex id : ids) {
        ++keyStarts_[std::min(id, unjoinable)];
    }
    std::partial_sum(keyStarts_.begin(), keyStarts_.end(), keyStarts_.begin());
    order_.resize(ids.size());
    for (auto row = static_cast<RowIndex>(ids.size()); row-- > 0;) {
        order_[--keyStarts_[std::min(ids[row], unjoinable)]] = row;
    }
}

std::vector<RowIndex> JoinTable::idsOf(const Chunk& keys) const {
    if (!bitmap_) {
        return keys_.find(keys);
    }
    std::vector<RowIndex> ids(keys.rows);
    bitmap_->find(keys.columns.front(), ids);
    return ids;
}

Candidates JoinTable::find(const Chunk& keys) const {
    const std::vector<RowIndex> ids = idsOf(keys);
    if (!keyStarts_.empty()) {
        return {rangesOfKeys(ids, keyStarts_), order_};
    }
    Candidates candidates{std::vector<RowRange>(keys.rows), order_, true};
    std::ranges::transform(ids, candidates.ranges.begin(),
                           [](RowIndex id) { return RowRange{id, id + (id != noRow ? 1 : 0)}; });
    return candidates;
}

/// The candidates that a NULL on either side of NOT IN adds.
Candidates JoinTable::findThroughNulls(const Column& key) const {
    const Chunk nullKey{{Column::constant({}, key.type(), 1).flattened()}, 1};
    const RowRange nulls = spec_.nullMatchesAll(spec_.build) ? find(nullKey).ranges.front() : RowRange{};
    Candidates candidates{std::vector<RowRange>(key.size(), nulls), order_};
    for (std::size_t row = 0; row < key.size(); ++row) {
        if (key.isNull(row) && spec_.nullMatchesAll(spec_.probe())) {
            candidates.ranges[row] = {0, static_cast<RowIndex>(matcher_.buildRows().rows)};
        }
    }
    return candidates;
}

void JoinTable::probe(const Batch& batch, Marks& marks, Round round, const Output& output) {
    if (ranges_) {
        const std::vector<Candidates> layers =
            ranges_->find(batch, spec_.keys.empty() ? std::vector<RowIndex>(batch.size())
                                                    : idsOf(spec_.keysOf(spec_.probe(), batch)));
        for (const Candidates& layer : layers) {
            matcher_.match(batch, layer, marks, &layer == &layers.back() ? round : Round::NotLast, output);
        }
        return;
    }
    if (spec_.keys.empty()) {
        const RowRange all{0, static_cast<RowIndex>(matcher_.buildRows().rows)};
        matcher_.match(batch, {std::vector<RowRange>(batch.size(), all)}, marks, round, output);
        return;
    }
    const Chunk keys = spec_.keysOf(spec_.probe(), batch);
    if (spec_.isNotIn()) {
        matcher_.match(batch, findThroughNulls(keys.columns.front()), marks, Round::NotLast, output);
    }
    matcher_.match(batch, find(keys), marks, round, output);
}

void joinInBlocks(const JoinSpec& spec, const RowBuffer& build, const RowBuffer& probe, Resources& resources,
                  const Output& output) {
    std::vector<Marks> marks(probe.chunkCount());
    std::size_t next = 0;
    do {
        Reservation memory(resources);
        std::vector<Chunk> block{nullRows(spec.fieldsOf(spec.build), 0)};
        std::size_t blockRows = 0;
        for (bool fits = true; fits && next < build.chunkCount(); ++next) {
            const Chunk& rows = block.emplace_back(build.chunk(next));
            const std::size_t bytes = memory.bytes() + bytesOf(rows) + (rows.rows * JoinTable::extraBytesPerRow(spec));
            blockRows += rows.rows;
            fits = blockRows < batchRows || memory.wouldAllow(bytes);
            memory.resize(bytes);
        }
        const Round round = next == build.chunkCount() ? Round::Last : Round::NotLast;
        if (round == Round::NotLast) {
            resources.remarkOnLimit(
                "joined a block of build rows at a time, as they do not fit the memory limit of %1 together");
        }
        JoinTable table(spec, concatenate(std::move(block), resources), resources);
        for (std::size_t index = 0; index < probe.chunkCount(); ++index) {
            const Batch batch{probe.chunk(index)};
            marks[index].resize(batch.size());
            table.probe(batch, marks[index], round, output);
        }
        table.matcher().deliverBuildRows(output);
    } while (next < build.chunkCount());
}

}  // namespace planstep::engine
