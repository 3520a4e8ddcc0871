#include "core/storage/columns/statistics.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/platform/thread_pool.h"
#include "core/storage/columns/column_builder.h"
#include "core/storage/columns/column_measurer.h"
#include "core/storage/columns/text_hash.h"
#include "core/types/error.h"
#include "core/types/job_token.h"
#include "core/types/text/unicode.h"

namespace planstep {
namespace {

constexpr std::size_t mostHashesKept = std::size_t{1} << 16;
constexpr std::size_t mostHashesKeptSparsely = 4'096;
constexpr std::size_t rowsWorthThreads = 50'000;

std::uint64_t scramble(std::uint64_t bits) {
    const UInt128 product = UInt128{bits ^ 0x2D358DCCAA6C78A5ULL} * 0x9E3779B97F4A7C15ULL;
    return (static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U)) * 0xD6E8FEB86659FD93ULL;
}

template <class T>
std::uint64_t hashOf(T element) {
    if constexpr (std::is_same_v<T, std::string_view>) {
        return scramble(hashText(element));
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
    std::size_t slot = slotOf(hash);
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
    } else if (size_ > slots_.size() / (size_ < mostHashesKeptSparsely ? 8 : 2)) {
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

void ColumnMeasurer::addString(std::string_view text, std::size_t times) {
    const std::size_t length = characterCount(text);
    distinct_.add(hashOf(text));
    characters_ += length * times;
    longest_ = std::max(longest_, length);
}

void ColumnMeasurer::addStrings(const Column& column) {
    const auto* texts = column.values<std::string_view>();
    for (std::size_t row = 0; row < column.size(); ++row) {
        if (!column.isNull(row)) {
            addString(texts[row], 1);
        }
    }
}

void ColumnMeasurer::addEncodedStrings(const Column& column) {
    std::array<std::size_t, 256> uses{};
    for (const std::uint8_t code : std::span(column.codes(), column.size())) {
        ++uses[code];
    }
    const Column& dictionary = column.dictionary();
    for (std::size_t code = 0; code < dictionary.size(); ++code) {
        if (uses[code] > 0 && !dictionary.isNull(code)) {
            addString(dictionary.values<std::string_view>()[code], uses[code]);
        }
    }
}

template <class T>
void ColumnMeasurer::addNumbers(const Column& column) {
    const std::span elements(column.values<T>(), column.size());
    const std::uint8_t* validity = column.validity();
    const auto isBound = [&](std::size_t row) {
        return (validity == nullptr || validity[row] != 0) &&
               (!std::is_same_v<T, double> || std::isfinite(static_cast<double>(elements[row])));
    };
    for (std::size_t row = 0; row < elements.size(); ++row) {
        if (validity == nullptr || validity[row] != 0) {
            distinct_.add(hashOf(elements[row]));
        }
    }
    std::size_t row = 0;
    while (row < elements.size() && !isBound(row)) {
        ++row;
    }
    if (row == elements.size()) {
        return;
    }
    T lowest = elements[row];
    T highest = lowest;
    for (; row < elements.size(); ++row) {
        if (isBound(row)) {
            lowest = std::min(lowest, elements[row]);
            highest = std::max(highest, elements[row]);
        }
    }
    ColumnBuilder builder(column.type());
    builder.append(lowest);
    builder.append(highest);
    const Column bounds = builder.finish();
    min_ = min_.isNull() ? bounds.valueAt(0) : std::min(min_, bounds.valueAt(0));
    max_ = std::max(max_, bounds.valueAt(1));
}

void ColumnMeasurer::add(const Column& chunk) {
    isText_ = chunk.type().isString();
    const Column column = chunk.isEncoded() ? chunk : chunk.flattened();
    const std::size_t nulls =
        column.validity() != nullptr ? std::count(column.validity(), column.validity() + column.size(), 0) : 0;
    nulls_ += nulls;
    values_ += column.size() - nulls;
    withElementType(column.layout(), [&]<class T>() {
        if constexpr (!std::is_same_v<T, std::string_view>) {
            addNumbers<T>(column);
        } else if (column.isEncoded()) {
            addEncodedStrings(column);
        } else {
            addStrings(column);
        }
    });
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

TableStatistics measure(const ColumnTable& table, int threads, const JobToken& stop) {
    return measure(table, "", threads, stop);
}

TableStatistics measure(const ColumnTable& table, const std::string& subject, int threads, const JobToken& stop,
                        const std::function<bool(const Field&)>& isWanted) {
    TableStatistics statistics{.rows = static_cast<double>(table.rowCount()), .origin = StatisticsOrigin::Measured};
    statistics.columns.resize(table.fields().size());
    std::vector<std::size_t> order(table.fields().size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t column) { return isWanted && !isWanted(table.fields()[column]); });
    ProgressMeter meter(stop, Progress::Stage::Measuring, subject, table.rowCount() * order.size());
    // Strings take longest, so they go first and the threads end together.
    std::ranges::stable_partition(order, [&](std::size_t column) { return table.fields()[column].type.isString(); });
    std::atomic<std::size_t> next = 0;
    ThreadPool().repeat(table.rowCount() < rowsWorthThreads ? 1 : threads, [&] {
        const std::size_t turn = next++;
        if (turn >= order.size()) {
            return false;
        }
        const std::size_t column = order[turn];
        ColumnMeasurer measurer;
        for (const Chunk& chunk : table.chunks()) {
            throwIfStopped(stop);
            measurer.add(chunk.columns[column]);
            meter.advance(chunk.rows);
        }
        statistics.columns[column] = measurer.finish();
        return true;
    });
    return statistics;
}

}  // namespace planstep
