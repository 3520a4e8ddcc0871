#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "executor/joins/matcher.h"
#include "executor/joins/range_index.h"
#include "executor/rows/key_bitmap.h"
#include "executor/rows/key_table.h"
#include "executor/rows/row_buffer.h"

namespace planstep::engine {

/// A build side in memory. It is indexed by its keys, its bounds or both; without either, every row is a candidate.
class JoinTable {
public:
    /// What the index takes for each row.
    static std::size_t extraBytesPerRow(const JoinSpec& spec);

    JoinTable(const JoinSpec& spec, Chunk rows, const Resources& resources);

    /// As `Matcher::match`.
    void probe(const Batch& batch, Marks& marks, Round round, const Output& output);
    const Matcher& matcher() const { return matcher_; }
    const KeyBitmap* bitmap() const { return bitmap_ ? &*bitmap_ : nullptr; }
    bool hasRangeIndex() const { return ranges_.has_value(); }

private:
    std::vector<RowIndex> numberKeys(const Resources& resources);
    void indexRows(const std::vector<RowIndex>& ids, const Resources& resources);
    void orderByKey(const std::vector<RowIndex>& ids);
    std::size_t keyCount() const { return bitmap_ ? bitmap_->size() : keys_.size(); }
    std::size_t idLimit() const { return bitmap_ ? bitmap_->size() : keys_.idLimit(); }
    std::vector<RowIndex> idsOf(const Chunk& keys) const;
    Candidates find(const Chunk& keys) const;
    Candidates findThroughNulls(const Column& key) const;

    const JoinSpec& spec_;
    Matcher matcher_;
    std::optional<RangeIndex> ranges_;
    /// The bitmap numbers the keys if it can, and otherwise the table.
    std::optional<KeyBitmap> bitmap_;
    KeyTable keys_;
    /// The rows by key number, and those that can join nothing last. Empty if they already stand so.
    std::vector<RowIndex> order_;
    /// Where each key's rows begin in that order. Empty if each key has one row.
    std::vector<RowIndex> keyStarts_;
};

/// Joins with as much of `build` in memory at a time as the budget allows, and at least a batch.
/// Reads `probe` once for each such block.
void joinInBlocks(const JoinSpec& spec, const RowBuffer& build, const RowBuffer& probe, Resources& resources,
                  const Output& output);

}  // namespace planstep::engine
