#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/storage/columns/column_table.h"
#include "core/storage/columns/text_hash.h"

namespace planstep {

/// Rows as strings of bytes, for what keeps them one at a time. A row is encoded as a ROW value is (see
/// nested/elements.h), so rows hash, compare and concatenate as their bytes do.
class EncodedRows {
public:
    EncodedRows() = default;
    explicit EncodedRows(const Chunk& chunk);
    EncodedRows(const Chunk& chunk, const std::vector<int>& columns);

    std::size_t size() const { return starts_.size() - 1; }
    std::string_view operator[](std::size_t row) const {
        return std::string_view(bytes_).substr(starts_[row], starts_[row + 1] - starts_[row]);
    }

    /// A row of these parts, side by side.
    void add(std::string_view first, std::string_view second = {}) {
        bytes_.append(first).append(second);
        starts_.push_back(bytes_.size());
    }

    Chunk decoded(const Fields& fields) const;

private:
    std::string bytes_;
    std::vector<std::size_t> starts_{0};
};

struct RowHash {
    using is_transparent = void;  // NOLINT(readability-identifier-naming)
    std::size_t operator()(std::string_view row) const noexcept { return hashText(row); }
};

/// By encoded row or key. It is searched with a view.
template <class T>
using RowMap = std::unordered_map<std::string, T, RowHash, std::equal_to<>>;

std::vector<Value> valuesOf(std::string_view row, const Fields& fields);
/// The bytes of one column.
std::string_view elementOf(std::string_view row, const Fields& fields, int column);

}  // namespace planstep
