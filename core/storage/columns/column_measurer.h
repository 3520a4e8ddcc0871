#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <functional>
#include "core/storage/columns/statistics.h"

namespace planstep {

/// Counts distinct hashes in bounded memory: exactly up to 65,536, and beyond that by keeping only
/// the hashes with some leading zero bits, which is within about 1%.
class DistinctCounter {
public:
    void add(std::uint64_t hash) {
        if (hash <= largestKept_) {
            // A column of few values nearly always finds its hash at once.
            hash |= 1U;
            if (slots_[slotOf(hash)] != hash) {
                insert(hash);
            }
        }
    }
    double estimate() const;

private:
    std::size_t slotOf(std::uint64_t hash) const { return (hash >> 16U) & (slots_.size() - 1); }
    void insert(std::uint64_t hash);
    void rebuild(std::size_t slots);

    /// Open addressing; 0 is an empty slot.
    std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(256);
    std::size_t size_ = 0;
    std::uint64_t largestKept_ = ~std::uint64_t{0};
};

/// Gathers one column's statistics from its chunks, without keeping them.
class ColumnMeasurer {
public:
    void add(const Column& chunk);
    ColumnStatistics finish() const;

private:
    void addEncodedStrings(const Column& column);
    void addStrings(const Column& column);
    void addString(std::string_view text, std::size_t times);
    template <class T>
    void addNumbers(const Column& column);

    DistinctCounter distinct_;
    std::size_t values_ = 0;
    std::size_t nulls_ = 0;
    Value min_;
    Value max_;
    bool isText_ = false;
    std::size_t characters_ = 0;
    std::size_t longest_ = 0;
};

/// As `measure`, with the name under which its progress is shown, and only for the fields that `isWanted` picks, if it
/// is given.
TableStatistics measure(const ColumnTable& table, const std::string& subject, int threads, const JobToken& stop,
                        const std::function<bool(const Field&)>& isWanted = {});

}  // namespace planstep
