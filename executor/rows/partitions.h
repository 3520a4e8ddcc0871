#pragma once

#include <cstddef>
#include <deque>

#include "executor/rows/row_buffer.h"

namespace planstep::engine {

/// Rows divided by the hash of their keys, so that each part can be joined or aggregated alone.
class Partitions {
public:
    static constexpr std::size_t count = 32;
    /// Each level reads other bits of the hash, and so divides a part of the level before.
    static constexpr int levels = 4;

    Partitions(Resources& resources, int level, std::size_t extraBytesPerRow = 0);

    /// Thread-safe.
    void add(const Batch& batch, const Chunk& keys);
    void keepOnDisk();
    void seal();
    bool isSpilled() const;

    RowBuffer& operator[](std::size_t index) { return parts_[index]; }

private:
    int level_;
    std::deque<RowBuffer> parts_;
};

}  // namespace planstep::engine
