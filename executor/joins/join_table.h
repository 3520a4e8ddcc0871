#pragma once

#include <cstddef>
#include <vector>

#include "executor/joins/matcher.h"
#include "executor/rows/key_table.h"
#include "executor/rows/row_buffer.h"

namespace planstep::engine {

/// A build side in memory. It is indexed by its keys; without keys, every row is a candidate.
class JoinTable {
public:
    /// What the index takes for each row.
    static std::size_t extraBytesPerRow(const JoinSpec& spec);

    JoinTable(const JoinSpec& spec, Chunk rows, const Resources& resources);

    /// As `Matcher::match`.
    void probe(const Batch& batch, Marks& marks, Round round, const Output& output);
    const Matcher& matcher() const { return matcher_; }

private:
    std::vector<RowIndex> numberKeys(const Resources& resources);
    void orderByKey(const std::vector<RowIndex>& ids);
    Candidates find(const Chunk& keys) const;
    Candidates findThroughNulls(const Column& key) const;

    const JoinSpec& spec_;
    Matcher matcher_;
    KeyTable keys_;
    /// The rows by key number, and those that can join nothing last. Both are empty if each row's
    /// key has the row's own number, as with a primary key.
    std::vector<RowIndex> order_;
    std::vector<RowIndex> keyStarts_;
};

/// Joins with as much of `build` in memory at a time as the budget allows, and at least a batch.
/// Reads `probe` once for each such block.
void joinInBlocks(const JoinSpec& spec, const RowBuffer& build, const RowBuffer& probe, Resources& resources,
                  const Output& output);

}  // namespace planstep::engine
