#include "executor/rows/row_buffer.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace planstep::engine {

RowBuffer::RowBuffer(Resources& resources, std::size_t extraBytesPerRow)
    : resources_(resources), extraBytesPerRow_(extraBytesPerRow), memory_(resources) {}

void RowBuffer::add(Chunk chunk, std::uint64_t morsel) {
    const std::size_t bytes = bytesOf(chunk) + (chunk.rows * extraBytesPerRow_);
    const std::scoped_lock lock(mutex_);
    rows_ += chunk.rows;
    residentRows_ += chunk.rows;
    bytes_ += bytes;
    pieces_.push_back({morsel, std::move(chunk)});
    if ((isSpilled_ && residentRows_ >= batchRows) || !memory_.tryResize(memory_.bytes() + bytes)) {
        spillResidentPieces();
    }
}

void RowBuffer::keepOnDisk() {
    const std::scoped_lock lock(mutex_);
    isSpilled_ = true;
}

void RowBuffer::seal() {
    if (isSpilled_) {
        spillResidentPieces();
    }
    std::ranges::stable_sort(pieces_, {}, &Piece::morsel);
}

void RowBuffer::spillResidentPieces() {
    const auto firstResident = pieces_.begin() + static_cast<std::ptrdiff_t>(spilledPieces_);
    std::vector<Piece> resident(std::make_move_iterator(firstResident), std::make_move_iterator(pieces_.end()));
    pieces_.erase(firstResident, pieces_.end());
    for (auto piece = resident.begin(); piece != resident.end();) {
        const std::uint64_t morsel = piece->morsel;
        std::vector<Chunk> neighbours;
        for (std::size_t rows = 0; piece != resident.end() && piece->morsel == morsel && rows < batchRows; ++piece) {
            rows += piece->chunk.rows;
            neighbours.push_back(std::move(piece->chunk));
        }
        pieces_.push_back({morsel, {}, resources_.spill(concatenate(std::move(neighbours), resources_))});
        ++spilledPieces_;
    }
    isSpilled_ = true;
    residentRows_ = 0;
    memory_.resize(0);
}

Chunk RowBuffer::chunk(std::size_t index) const {
    resources_.checkStop();
    const Piece& piece = pieces_[index];
    return piece.extent.types ? resources_.readSpilled(piece.extent) : piece.chunk;
}

Chunk RowBuffer::takeAll(const Fields& fields) {
    if (pieces_.empty()) {
        return nullRows(fields, 0);
    }
    memory_.resize(bytes_);
    std::vector<Chunk> chunks;
    chunks.reserve(pieces_.size());
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
        chunks.push_back(chunk(index));
    }
    pieces_.clear();
    return concatenate(std::move(chunks), resources_);
}

void RowBuffer::clear() {
    pieces_.clear();
    spilledPieces_ = residentRows_ = rows_ = bytes_ = 0;
    memory_.resize(0);
}

}  // namespace planstep::engine
