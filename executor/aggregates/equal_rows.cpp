#include "executor/aggregates/equal_rows.h"

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "core/plan/plan_builders.h"
#include "executor/rows/chunks.h"
#include "executor/rows/ordering.h"

namespace planstep::engine {
namespace {

/// The first rows of a batch tell whether it has runs.
constexpr std::size_t trialRows = 32;

std::optional<EqualRows> byCodes(const Chunk& keys) {
    std::size_t combinations = 1;
    for (const Column& column : keys.columns) {
        if (!column.isEncoded() && !column.isConstant()) {
            return std::nullopt;
        }
        combinations *= column.isEncoded() ? column.dictionary().size() : 1;
        if (combinations > keys.rows) {
            return std::nullopt;
        }
    }
    EqualRows equal{.sets = std::vector<RowIndex>(keys.rows)};
    for (const Column& column : keys.columns) {
        if (column.isEncoded()) {
            const auto entries = static_cast<RowIndex>(column.dictionary().size());
            std::ranges::transform(equal.sets, std::span(column.codes(), keys.rows), equal.sets.begin(),
                                   [entries](RowIndex before, std::uint8_t code) { return (before * entries) + code; });
        }
    }
    std::vector<RowIndex> setOfCombination(combinations, noRow);
    for (RowIndex row = 0; row < keys.rows; ++row) {
        RowIndex& set = setOfCombination[equal.sets[row]];
        if (set == noRow) {
            set = static_cast<RowIndex>(equal.firsts.size());
            equal.firsts.push_back(row);
        }
        equal.sets[row] = set;
    }
    return equal;
}

std::optional<EqualRows> byRuns(const Chunk& keys) {
    const Collation allKeys = ascendingBy(indexRange(0, static_cast<int>(keys.columns.size())));
    if (groupStarts(slice(keys, 0, trialRows), allKeys).size() > trialRows / 2) {
        return std::nullopt;
    }
    EqualRows equal{groupStarts(keys, allKeys), std::vector<RowIndex>(keys.rows)};
    for (const RowIndex first : equal.firsts) {
        equal.sets[first] = 1;
    }
    equal.sets[0] = 0;
    std::partial_sum(equal.sets.begin(), equal.sets.end(), equal.sets.begin());
    return equal;
}

}  // namespace

std::optional<EqualRows> findEqualRows(const Chunk& keys) {
    if (keys.rows < 2 * trialRows) {
        return std::nullopt;
    }
    std::optional<EqualRows> equal = byCodes(keys);
    return equal ? std::move(equal) : byRuns(keys);
}

}  // namespace planstep::engine
