#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <vector>

#include "executor/rows/chunks.h"

namespace planstep::engine {

/// Rows kept for later: in memory while the budget allows, and on disk after that.
/// Many threads may add; after `seal`, many may read.
class RowBuffer {
public:
    /// `extraBytesPerRow` is reserved too, for what the caller will build over the rows.
    explicit RowBuffer(Resources& resources, std::size_t extraBytesPerRow = 0);

    void add(Chunk chunk, std::uint64_t morsel = 0);
    /// From now on, rows go to disk as soon as they fill a batch, and at `seal`.
    void keepOnDisk();
    /// Puts the chunks in morsel order.
    void seal();

    bool isSpilled() const { return isSpilled_; }
    std::size_t rowCount() const { return rows_; }
    /// In memory or not, with the extra bytes.
    std::size_t bytes() const { return bytes_; }

    std::size_t chunkCount() const { return pieces_.size(); }
    Chunk chunk(std::size_t index) const;

    /// All rows as one chunk, which stays reserved while the buffer lives. `fields` serve when there is none.
    Chunk takeAll(const Fields& fields);
    void clear();

private:
    struct Piece {
        std::uint64_t morsel = 0;
        Chunk chunk;
        /// Has types if the rows are on disk.
        SpillFile::Extent extent;
    };

    void spillResidentPieces();

    Resources& resources_;
    std::size_t extraBytesPerRow_;
    std::mutex mutex_;
    Reservation memory_;
    std::vector<Piece> pieces_;
    /// Until `seal`, those on disk come first.
    std::size_t spilledPieces_ = 0;
    std::size_t residentRows_ = 0;
    std::size_t rows_ = 0;
    std::size_t bytes_ = 0;
    bool isSpilled_ = false;
};

}  // namespace planstep::engine
