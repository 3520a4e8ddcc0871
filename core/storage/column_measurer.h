#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/storage/statistics.h"

namespace planstep {

/// Counts distinct hashes in bounded memory: exactly up to 65,536, and beyond that by keeping only
/// the hashes with some leading zero bits, which is within about 1%.
class DistinctCounter {
public:
    void add(std::uint64_t hash) {
        if (hash <= largestKept_) {
            insert(hash | 1U);
        }
    }
    double estimate() const;

private:
    void insert(std::uint64_t hash);
    void rebuild(std::size_t slots);

    /// Open addressing; 0 is an empty slot.
    std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(16);
    std::size_t size_ = 0;
    std::uint64_t largestKept_ = ~std::uint64_t{0};
};

/// Gathers one column's statistics from its chunks, without keeping them.
class ColumnMeasurer {
public:
    void add(const Column& chunk);
    ColumnStatistics finish() const;

private:
    template <class T>
    void addElements(const Column& column);

    DistinctCounter distinct_;
    std::size_t values_ = 0;
    std::size_t nulls_ = 0;
    Value min_;
    Value max_;
    bool isText_ = false;
    std::size_t characters_ = 0;
    std::size_t longest_ = 0;
};

}  // namespace planstep
