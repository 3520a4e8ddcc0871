#include "executor/joins/matcher.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

#include "executor/joins/join_report.h"
#include "executor/rows/chunks.h"

namespace planstep::engine {
namespace {

constexpr auto relaxed = std::memory_order_relaxed;

/// Takes the same rows from many columns, and copies nothing if they are one row repeated or a stretch of rows.
class RowPicker {
public:
    explicit RowPicker(std::vector<RowIndex> rows) : rows_(std::move(rows)) {
        RowIndex notRepeated = 0;
        RowIndex notStretch = 0;
        for (RowIndex i = 0; i < rows_.size(); ++i) {
            notRepeated |= rows_[i] ^ rows_[0];
            notStretch |= rows_[i] ^ (rows_[0] + i);
            hasNull_ |= rows_[i] == noRow;
        }
        isRepeated_ = notRepeated == 0;
        isStretch_ = notStretch == 0;
    }

    Column pick(const Column& column) const {
        if (hasNull_) {
            return column.gatherOrNull(rows_);
        }
        if (isStretch_) {
            return column.slice(rows_[0], rows_.size());
        }
        return isRepeated_ ? column.repeat(rows_[0], rows_.size()) : column.gather(rows_);
    }

    Chunk pick(const Chunk& chunk) const {
        Chunk result{.rows = rows_.size()};
        result.columns.reserve(chunk.columns.size());
        for (const Column& column : chunk.columns) {
            result.columns.push_back(pick(column));
        }
        return result;
    }

private:
    std::vector<RowIndex> rows_;
    bool hasNull_ = false;
    bool isRepeated_ = false;
    bool isStretch_ = false;
};

RowPicker pickerOf(const Batch& batch, std::vector<RowIndex> positions) {
    if (batch.selection) {
        for (RowIndex& position : positions) {
            position = (*batch.selection)[position];
        }
    }
    return RowPicker(std::move(positions));
}

/// Puts the sides in the order left, right.
Chunk arrange(Side side, const Chunk& rows, const Chunk& others) {
    return side == Side::Left ? beside(rows, others) : beside(others, rows);
}

Selection rowsMarked(std::span<const std::uint8_t> marks, bool wanted) {
    return rowsWhere(marks.size(), [&](RowIndex row) { return (marks[row] != 0) == wanted; });
}

}  // namespace

std::vector<RowRange> rangesOfKeys(std::span<const RowIndex> ids, std::span<const RowIndex> keyStarts) {
    std::vector<RowRange> ranges(ids.size());
    std::ranges::transform(ids, ranges.begin(), [keyStarts, end = keyStarts.size() - 1](std::size_t id) {
        return RowRange{keyStarts[std::min(id, end)], keyStarts[std::min(id + 1, end)]};
    });
    return ranges;
}

/// Walks the candidates of one probe batch, about a batch of pairs at a time.
class Matcher::Pairs {
public:
    explicit Pairs(const Candidates& candidates) : candidates_(candidates) {}

    bool atEnd() const { return row_ == candidates_.ranges.size(); }

    /// May skip the probe rows that are marked in `settled`, if it is given.
    void takeNext(const Marks* settled) {
        candidates_.atMostOneEach ? takeAllSingles() : takeFromRanges(settled);
        if (!candidates_.order.empty()) {
            std::ranges::transform(build, build.begin(), [&](RowIndex place) { return candidates_.order[place]; });
        }
    }

    void keep(const Selection& positions) {
        for (std::size_t i = 0; i < positions.size(); ++i) {
            probe[i] = probe[positions[i]];
            build[i] = build[positions[i]];
        }
        probe.resize(positions.size());
        build.resize(positions.size());
    }

    /// Pairs with `noRow`, in its place, each probe row that has now met all its candidates in vain.
    void padUnmatched(const Marks& marks) {
        std::vector<RowIndex> paddedProbe;
        std::vector<RowIndex> paddedBuild;
        std::size_t pair = 0;
        const auto copyPairsBefore = [&](RowIndex row) {
            for (; pair < probe.size() && probe[pair] < row; ++pair) {
                paddedProbe.push_back(probe[pair]);
                paddedBuild.push_back(build[pair]);
            }
        };
        for (; padded_ < row_; ++padded_) {
            if (marks[padded_] == 0) {
                copyPairsBefore(padded_);
                paddedProbe.push_back(padded_);
                paddedBuild.push_back(noRow);
            }
        }
        if (!paddedProbe.empty()) {
            copyPairsBefore(noRow);
            probe = std::move(paddedProbe);
            build = std::move(paddedBuild);
        }
    }

    /// Positions among the probe rows that count, and build rows.
    std::vector<RowIndex> probe;
    std::vector<RowIndex> build;

private:
    /// A range this long gets a batch to itself, in which the probe row is a constant.
    static constexpr std::size_t longRange = batchRows / 4;

    /// This many pairs of a row are written whether it has them or not, which saves a branch that cannot be guessed.
    static constexpr std::size_t shortRange = 8;

    void takeAllSingles() {
        const std::vector<RowRange>& ranges = candidates_.ranges;
        probe = rowsWhere(ranges.size(), [&](RowIndex row) { return !ranges[row].isEmpty(); });
        build.resize(probe.size());
        std::ranges::transform(probe, build.begin(), [&](RowIndex row) { return ranges[row].begin; });
        row_ = ranges.size();
    }

    void takeFromRanges(const Marks* settled) {
        std::array<RowIndex, batchRows + shortRange> probeRows;
        std::array<RowIndex, batchRows + shortRange> places;
        std::size_t count = 0;
        const auto write = [&](RowIndex row, RowIndex first, std::size_t length) {
            for (std::size_t i = 0; i < length; ++i) {
                probeRows[count + i] = row;
                places[count + i] = first + i;
            }
        };
        for (; !atEnd() && count < batchRows; ++row_, taken_ = 0) {
            const RowRange range = candidates_.ranges[row_];
            const std::size_t left = settled != nullptr && (*settled)[row_] != 0 ? 0 : range.size() - taken_;
            if (left >= longRange && count > 0) {
                break;
            }
            const std::size_t more = std::min(left, batchRows - count);
            more <= shortRange ? write(row_, range.begin + taken_, shortRange)
                               : write(row_, range.begin + taken_, more);
            count += more;
            if (more < left) {
                taken_ += more;
                break;
            }
        }
        probe.assign(probeRows.begin(), probeRows.begin() + count);
        build.assign(places.begin(), places.begin() + count);
    }

    const Candidates& candidates_;
    RowIndex row_ = 0;
    RowIndex taken_ = 0;
    RowIndex padded_ = 0;
};

Matcher::Matcher(const JoinSpec& spec, Chunk build, const Resources& resources)
    : spec_(spec), build_(std::move(build)), resources_(resources) {
    if (spec.tracksMatches(spec.build)) {
        buildMarks_.resize(build_.rows);
        markedUpTo_.resize(!spec.deliversPairs() && !spec.residual ? build_.rows : 0);
    }
}

void Matcher::markBuildRow(RowIndex row) { std::atomic_ref(buildMarks_[row]).store(1, relaxed); }

bool Matcher::isBuildRowMarked(RowIndex row) { return std::atomic_ref(buildMarks_[row]).load(relaxed) != 0; }

void Matcher::match(const Batch& probe, const Candidates& candidates, const Output& output) {
    Marks marks(probe.size());
    match(probe, candidates, marks, Round::Last, output);
}

void Matcher::match(const Batch& probe, const Candidates& candidates, Marks& marks, Round round, const Output& output) {
    if (spec_.report != nullptr && probe.size() == 1 && round == Round::Last) {
        spec_.report->probed(probe, candidates, build_);
    }
    if (spec_.deliversPairs() || spec_.residual) {
        matchPairs(probe, candidates, marks, round, output);
    } else {
        markWithoutPairs(candidates, marks);
    }
    if (round == Round::Last && !spec_.deliversPairs() && spec_.probe() == Side::Left) {
        output(narrowed(probe, rowsMarked(marks, spec_.type == JoinType::Semi)));
    }
}

void Matcher::markWithoutPairs(const Candidates& candidates, Marks& marks) {
    if (spec_.probe() == Side::Left) {
        for (std::size_t row = 0; row < marks.size(); ++row) {
            marks[row] |= candidates.ranges[row].isEmpty() ? 0 : 1;
        }
        return;
    }
    for (const RowRange range : candidates.ranges) {
        if (range.isEmpty() || std::atomic_ref(markedUpTo_[range.begin]).load(relaxed) >= range.end) {
            continue;
        }
        for (RowIndex place = range.begin; place < range.end; ++place) {
            markBuildRow(candidates.order.empty() ? place : candidates.order[place]);
        }
        std::atomic_ref(markedUpTo_[range.begin]).store(range.end, relaxed);
    }
}

void Matcher::matchPairs(const Batch& probe, const Candidates& candidates, Marks& marks, Round round,
                         const Output& output) {
    const bool oneMatchSettlesProbeRow = !spec_.deliversPairs() && spec_.probe() == Side::Left;
    const bool oneMatchSettlesBuildRow = !spec_.deliversPairs() && spec_.build == Side::Left;
    for (Pairs pairs(candidates); !pairs.atEnd();) {
        resources_.checkStop();
        pairs.takeNext(oneMatchSettlesProbeRow ? &marks : nullptr);
        for (const Candidates& earlier : candidates.earlier) {
            pairs.keep(rowsWhere(pairs.build.size(),
                                 [&](RowIndex pair) { return !earlier.has(pairs.probe[pair], pairs.build[pair]); }));
        }
        if (oneMatchSettlesBuildRow) {
            pairs.keep(
                rowsWhere(pairs.build.size(), [&](RowIndex pair) { return !isBuildRowMarked(pairs.build[pair]); }));
        }
        applyResidual(probe, pairs);
        if (spec_.tracksMatches(spec_.probe())) {
            std::ranges::for_each(pairs.probe, [&](RowIndex row) { marks[row] = 1; });
        }
        if (spec_.tracksMatches(spec_.build)) {
            std::ranges::for_each(pairs.build, [&](RowIndex row) { markBuildRow(row); });
        }
        if (round == Round::Last && spec_.preserves(spec_.probe())) {
            pairs.padUnmatched(marks);
        }
        if (spec_.deliversPairs() && !pairs.probe.empty()) {
            output({arrange(spec_.build, RowPicker(pairs.build).pick(build_),
                            pickerOf(probe, pairs.probe).pick(probe.chunk))});
        }
    }
}

void Matcher::applyResidual(const Batch& probe, Pairs& pairs) const {
    if (!spec_.residual || pairs.probe.empty()) {
        return;
    }
    const RowPicker fromProbe = pickerOf(probe, pairs.probe);
    const RowPicker fromBuild(pairs.build);
    const std::size_t leftWidth = spec_.leftFields.size();
    Chunk both{std::vector<Column>(leftWidth + spec_.rightFields.size()), pairs.probe.size()};
    for (const std::size_t column : spec_.residualColumns) {
        const Side side = column < leftWidth ? Side::Left : Side::Right;
        const std::size_t own = side == Side::Left ? column : column - leftWidth;
        both.columns[column] =
            side == spec_.build ? fromBuild.pick(build_.columns[own]) : fromProbe.pick(probe.chunk.columns[own]);
    }
    const Selection kept = spec_.residual->select({std::move(both)});
    if (spec_.report != nullptr) {
        spec_.report->tried(build_, pairs.build, kept);
    }
    pairs.keep(kept);
}

void Matcher::deliverBuildRows(std::size_t first, std::size_t count, const Output& output) const {
    const Batch rows = narrowed({slice(build_, first, count)},
                                rowsMarked(std::span(buildMarks_).subspan(first, count), spec_.type == JoinType::Semi));
    if (!spec_.deliversPairs()) {
        output(rows);
    } else if (rows.size() > 0) {
        output({arrange(spec_.build, rows.chunk, nullRows(spec_.fieldsOf(spec_.probe()), count)), rows.selection});
    }
}

void Matcher::deliverBuildRows(const Output& output) const {
    inBatches(trackedBuildRows(),
              [&](std::size_t first, std::size_t count) { deliverBuildRows(first, count, output); });
}

}  // namespace planstep::engine
