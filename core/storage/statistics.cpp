#include "core/storage/statistics.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <utility>

#include "core/storage/column_measurer.h"
#include "core/storage/parallel.h"
#include "core/types/error.h"
#include "core/types/unicode.h"

namespace planstep {
namespace {

constexpr std::size_t mostHashesKept = std::size_t{1} << 16;
constexpr std::size_t rowsWorthThreads = 50'000;

std::uint64_t scramble(std::uint64_t bits) {
    const UInt128 product = UInt128{bits ^ 0x2D358DCCAA6C78A5ULL} * 0x9E3779B97F4A7C15ULL;
    return (static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U)) * 0xD6E8FEB86659FD93ULL;
}

template <class T>
std::uint64_t hashOf(T element) {
    if constexpr (std::is_same_v<T, std::string_view>) {
        return scramble(std::hash<T>{}(element));
    } else if constexpr (std::is_same_v<T, double>) {
        return scramble(std::bit_cast<std::uint64_t>(element + 0.0));
    } else if constexpr (std::is_same_v<T, Int128>) {
        return scramble(static_cast<std::uint64_t>(element) + scramble(static_cast<std::uint64_t>(element >> 64U)));
    } else {
        return scramble(static_cast<std::uint64_t>(element));
    }
}

}  // namespace

void DistinctCounter::insert(std::uint64_t hash) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = (hash >> 16U) & mask;
    while (slots_[slot] != hash && slots_[slot] != 0) {
        slot = (slot + 1) & mask;
    }
    if (slots_[slot] == hash) {
        return;
    }
    slots_[slot] = hash;
    if (++size_ > mostHashesKept) {
        largestKept_ >>= 1U;
        rebuild(slots_.size());
    } else if (2 * size_ > slots_.size()) {
        rebuild(2 * slots_.size());
    }
}

void DistinctCounter::rebuild(std::size_t slots) {
    size_ = 0;
    for (const std::uint64_t hash : std::exchange(slots_, std::vector<std::uint64_t>(slots))) {
        if (hash != 0) {
            add(hash);
        }
    }
}

double DistinctCounter::estimate() const {
    return std::ldexp(static_cast<double>(size_), std::countl_zero(largestKept_));
}

template <class T>
void ColumnMeasurer::addElements(const Column& column) {
    const T* elements = column.values<T>();
    std::optional<std::size_t> lowest;
    std::optional<std::size_t> highest;
    for (std::size_t row = 0; row < column.size(); ++row) {
        if (column.isNull(row)) {
            ++nulls_;
            continue;
        }
        const T element = elements[row];
        ++values_;
        distinct_.add(hashOf(element));
        if constexpr (std::is_same_v<T, std::string_view>) {
            const std::size_t length = characterCount(element);
            characters_ += length;
            longest_ = std::max(longest_, length);
        } else if (std::isfinite(static_cast<double>(element))) {
            lowest = !lowest || element < elements[*lowest] ? row : *lowest;
            highest = !highest || element > elements[*highest] ? row : *highest;
        }
    }
    if (lowest) {
        min_ = min_.isNull() ? column.valueAt(*lowest) : std::min(min_, column.valueAt(*lowest));
        max_ = std::max(max_, column.valueAt(*highest));
    }
}

void ColumnMeasurer::add(const Column& chunk) {
    isText_ = chunk.type().isString();
    withElementType(chunk.layout(), [&]<class T>() { addElements<T>(chunk.flattened()); });
}

ColumnStatistics ColumnMeasurer::finish() const {
    ColumnStatistics statistics{.distinct = std::min(distinct_.estimate(), static_cast<double>(values_)),
                                .nulls = static_cast<double>(nulls_),
                                .min = min_,
                                .max = max_,
                                .origin = StatisticsOrigin::Measured};
    if (isText_ && values_ > 0) {
        statistics.averageLength = static_cast<double>(characters_) / static_cast<double>(values_);
        statistics.maxLength = static_cast<double>(longest_);
    }
    return statistics;
}

TableStatistics measure(const ColumnTable& table, int threads, const std::stop_token& stop) {
    TableStatistics statistics{.rows = static_cast<double>(table.rowCount()), .origin = StatisticsOrigin::Measured};
    statistics.columns.resize(table.fields().size());
    std::atomic<std::size_t> next = 0;
    repeatInParallel(table.rowCount() < rowsWorthThreads ? 1 : threads, [&] {
        const std::size_t column = next++;
        if (column >= statistics.columns.size()) {
            return false;
        }
        ColumnMeasurer measurer;
        for (const Chunk& chunk : table.chunks()) {
            throwIfStopped(stop);
            measurer.add(chunk.columns[column]);
        }
        statistics.columns[column] = measurer.finish();
        return true;
    });
    return statistics;
}

}  // namespace planstep
