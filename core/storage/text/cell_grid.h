#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/storage/text/cell_text.h"
#include "core/storage/text/text_pieces.h"

/// From the cells that a format's parser finds, to typed columns.
namespace planstep {

struct Cell {
    enum class Kind : std::uint8_t { Plain, Quoted, Null };

    std::string_view text;
    Kind kind = Kind::Plain;
    /// Spaces around it were left out.
    bool wasTrimmed = false;
};

/// Some records of a piece: few enough to stay in the processor's cache while each column is read in turn.
struct CellGrid {
    std::size_t width = 0;
    /// Row by row.
    std::vector<Cell> cells;
    /// Each row's offset in the piece.
    std::vector<std::size_t> starts;

    std::size_t rows() const { return starts.size(); }
    const Cell& at(std::size_t row, std::size_t column) const { return cells[(row * width) + column]; }
    bool isFull() const { return cells.size() >= 2'048 && rows() >= 8; }
    void clear() {
        cells.clear();
        starts.clear();
    }
};

/// What the text of a cell means.
struct CellRules {
    /// `csv.` or `json.`, for messages that name an option.
    std::string_view optionPrefix;
    Spelling spelling;
    std::optional<std::string> nullLiteral;
    /// Between the parts of an ARRAY or a ROW. Empty if those are always JSON.
    std::string elementSeparator;
    /// Ignores spaces around values, and knows the usual spellings of NULL.
    bool lenient = false;
    /// A value that does not fit becomes NULL.
    bool ignoreErrors = false;
};

/// Keeps one notice for each column of a table. Thread-safe.
class ColumnNotices {
public:
    void add(const std::string& column, const std::string& notice);
    std::vector<std::string> all() const;

private:
    mutable std::mutex mutex_;
    std::map<std::string, std::string> notices_;
};

/// Reads the grids that `nextGrid` gives until one is null. Their text must last until then.
/// A column that `load` does not want, or whose type cannot be run, is all NULL. Throws `Error`, with the line, for a
/// value that does not fit.
Chunk readChunk(const Piece& piece, const Fields& fields, const CellRules& rules, const LoadOptions& load,
                std::size_t expectedRows, ColumnNotices& notices, const std::function<const CellGrid*()>& nextGrid);

}  // namespace planstep
