#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "executor/joins/join_spec.h"
#include "executor/rows/row_range.h"

namespace planstep::engine {

/// For each probe row, the build rows that it may match. Finding them is all that the algorithms differ in.
struct Candidates {
    std::vector<RowRange> ranges;
    /// The build rows in the order that the ranges count in; empty for their own order.
    std::span<const RowIndex> order;
    /// A promise that lets pairs be listed without a branch.
    bool atMostOneEach = false;
    /// For each build row its place in `order`, or `noRow`. Only of those that are `earlier` for others.
    std::span<const RowIndex> places;
    /// Of the same probe rows. A pair that is among these has had its turn.
    std::span<const Candidates> earlier;

    bool has(RowIndex probe, RowIndex build) const {
        return places[build] >= ranges[probe].begin && places[build] < ranges[probe].end;
    }
};

/// For each key's number the stretch that begins at its start; an empty one for `noRow`.
std::vector<RowRange> rangesOfKeys(std::span<const RowIndex> ids, std::span<const RowIndex> keyStarts);

/// For each row, 1 once it has a partner.
using Marks = std::vector<std::uint8_t>;

/// Whether a probe row may still meet other build rows after this call.
enum class Round : std::uint8_t { NotLast, Last };

/// Turns candidates into the rows of any type of join, for build rows that are in memory.
/// Pairs come in probe order. Any number of threads may match at once.
class Matcher {
public:
    Matcher(const JoinSpec& spec, Chunk build, const Resources& resources);

    const Chunk& buildRows() const { return build_; }

    /// In the last round it also delivers, each in its place, the probe rows that the join type
    /// wants for having or lacking a partner. `marks` has an entry for each probe row that counts.
    void match(const Batch& probe, const Candidates& candidates, Marks& marks, Round round, const Output& output);
    /// A first and last round.
    void match(const Batch& probe, const Candidates& candidates, const Output& output);

    /// How many build rows `deliverBuildRows` has to look at, after all matching.
    std::size_t trackedBuildRows() const { return buildMarks_.size(); }
    /// Delivers those of these build rows that the join type wants for having or lacking a partner.
    void deliverBuildRows(std::size_t first, std::size_t count, const Output& output) const;
    void deliverBuildRows(const Output& output) const;

private:
    class Pairs;

    void markWithoutPairs(const Candidates& candidates, Marks& marks);
    void matchPairs(const Batch& probe, const Candidates& candidates, Marks& marks, Round round, const Output& output);
    void applyResidual(const Batch& probe, Pairs& pairs) const;
    void markBuildRow(RowIndex row);
    bool isBuildRowMarked(RowIndex row);

    const JoinSpec& spec_;
    Chunk build_;
    const Resources& resources_;
    Marks buildMarks_;
    /// By a range's beginning, how far it is known to be marked; so that duplicates do not mark it again.
    std::vector<RowIndex> markedUpTo_;
};

}  // namespace planstep::engine
