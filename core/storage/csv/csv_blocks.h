#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/storage/csv/record_splitter.h"

namespace planstep::csv {

/// A run of whole records of one file, as a grid of cells.
class Block {
public:
    /// Throws `Error` for a ragged row, an open quote, or text that is not UTF-8.
    /// `names` gives the width; `holdsStart` says that a header may come first.
    Block(const std::filesystem::path& file, std::string text, std::size_t firstLine, bool holdsStart,
          const std::vector<std::string>& names, const Format& format);
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;

    std::size_t rows() const { return recordStarts_.size(); }
    const Cell& cell(std::size_t row, std::size_t column) const { return cells_[(row * width_) + column]; }
    /// `'orders.csv', line 12`.
    std::string placeOf(std::size_t row) const { return placeAt(recordStarts_[row]); }

private:
    std::string placeAt(std::size_t offset) const;
    void requireUtf8() const;
    void fitToWidth(std::size_t first, const Format& format);

    const std::filesystem::path& file_;
    std::string text_;
    std::size_t firstLine_;
    std::size_t width_;
    RecordSplitter splitter_;
    std::vector<Cell> cells_;
    std::vector<std::size_t> recordStarts_;
};

/// Reads a file in blocks of bounded size, and hands each to `consume` with its number, on any of the threads.
void forEachBlock(const std::filesystem::path& file, const std::vector<std::string>& names, const Format& format,
                  const LoadOptions& options, const std::function<void(std::size_t, const Block&)>& consume);

}  // namespace planstep::csv
