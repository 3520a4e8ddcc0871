#include "executor/operators/piece_sorter.h"

#include <algorithm>
#include <utility>

#include <numeric>
#include <ranges>
#include "executor/aggregates/equal_rows.h"
#include "executor/rows/key_table.h"
#include "executor/rows/radix_sort.h"

namespace planstep::engine {
namespace {

constexpr std::size_t leastRowsInPiece = 64;
constexpr std::size_t piecesInMorsel = 64;

EqualRows equalRowsOf(const Chunk& keys) {
    if (std::optional<EqualRows> equal = findEqualRows(keys)) {
        return *std::move(equal);
    }
    auto [ids, newRows] = KeyTable().insert(keys);
    return {std::move(newRows), std::move(ids)};
}

}  // namespace

PieceSorter::PieceSorter(Task& task, Collation keys, Sorter& fallback)
    : task_(task), keys_(std::move(keys)), fallback_(fallback) {
    while (shares_.size() < task.workers()) {
        shares_.emplace_back(task.resources());
    }
}

void PieceSorter::add(const Batch& batch, Lane lane) {
    Share& share = shares_[lane.worker];
    if (hasGivenUp_ || !tryCutting(batch, lane.morsel, share)) {
        hasGivenUp_ = true;
        handOver(share);
        fallback_.add(dense(batch), lane.morsel);
    }
}

bool PieceSorter::tryCutting(const Batch& batch, std::uint64_t morsel, Share& share) const {
    share.rows += batch.size();
    if (share.rows < leastRowsInPiece) {
        return false;
    }
    Chunk keys{.rows = batch.size()};
    for (const SortKey& key : keys_) {
        keys.columns.push_back(batch.storedColumn(key.column));
    }
    const EqualRows equal = equalRowsOf(keys);
    if ((share.pieces.size() + equal.firsts.size()) * leastRowsInPiece > share.rows ||
        !share.memory.tryResize(share.memory.bytes() + (bytesOf(batch.chunk) * batch.size() / batch.chunk.rows))) {
        return false;
    }
    std::vector<RowIndex> ends(equal.firsts.size() + 1);
    for (const RowIndex set : equal.sets) {
        ++ends[set + 1];
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<RowIndex> bySet(keys.rows);
    for (RowIndex row = 0; row < keys.rows; ++row) {
        bySet[ends[equal.sets[row]]++] = batch.selection ? (*batch.selection)[row] : row;
    }
    const Chunk rows = gather(batch.chunk, bySet);
    for (std::size_t set = 0, first = 0; set < equal.firsts.size(); first = ends[set++]) {
        share.pieces.push_back({morsel, slice(rows, first, ends[set] - first)});
    }
    return true;
}

void PieceSorter::handOver(Share& share) {
    share.memory.resize(0);
    for (MorselChunk& piece : std::exchange(share.pieces, {})) {
        fallback_.add(dense({std::move(piece.chunk)}), piece.morsel);
    }
}

bool PieceSorter::tryEmit() {
    std::vector<MorselChunk> all;
    for (Share& share : shares_) {
        if (hasGivenUp_) {
            handOver(share);
        }
        std::ranges::move(share.pieces, std::back_inserter(all));
    }
    if (all.empty()) {
        return false;
    }
    const std::vector<Chunk> pieces = inMorselOrder(std::move(all));
    std::vector<Chunk> firstRows;
    firstRows.reserve(pieces.size());
    std::ranges::transform(pieces, std::back_inserter(firstRows), [](const Chunk& rows) { return repeat(rows, 0, 1); });
    const std::vector<RowIndex> order =
        sortedOrder(concatenate(std::move(firstRows), task_.resources()), keys_, task_.resources());
    task_.forEachMorsel((order.size() + piecesInMorsel - 1) / piecesInMorsel, [&](std::size_t morsel, Lane lane) {
        for (const RowIndex piece :
             order | std::views::drop(morsel * piecesInMorsel) | std::views::take(piecesInMorsel)) {
            task_.emit({pieces[piece]}, lane);
        }
    });
    return true;
}

}  // namespace planstep::engine
