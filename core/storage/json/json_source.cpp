#include "core/storage/json/json_source.h"

#include <algorithm>

#include "core/storage/json/json_records.h"
#include "core/types/error.h"

namespace planstep::json {
namespace {

/// Lays the objects of a piece out as rows.
class RowReader {
public:
    RowReader(const Piece& piece, const Shape& shape, const KeyIndex& columns, const Format& format)
        : piece_(piece),
          columns_(columns),
          format_(format),
          objects_(piece, shape, format),
          grid_{.width = columns.size()},
          nullRow_(columns.size(), {.kind = Cell::Kind::Null}),
          isFilled_(columns.size()) {}

    const CellGrid* nextGrid() {
        grid_.clear();
        while (hasMore_ && !grid_.isFull()) {
            hasMore_ = objects_.next();
            if (hasMore_) {
                appendRow();
            }
        }
        return grid_.rows() > 0 ? &grid_ : nullptr;
    }

private:
    void appendRow() {
        const std::size_t first = grid_.cells.size();
        grid_.cells.insert(grid_.cells.end(), nullRow_.begin(), nullRow_.end());
        grid_.starts.push_back(objects_.objectStart());
        std::ranges::fill(isFilled_, 0);
        std::size_t guess = 0;
        for (const Member& member : objects_.members()) {
            if (const std::size_t column = columns_.find(member.key, guess); column < grid_.width) {
                if (std::exchange(isFilled_[column], 1) != 0) {
                    objects_.refuseRepeated(member);
                }
                grid_.cells[first + column] = member.value;
                guess = column + 1;
            }
        }
        if (format_.failOnMissingKey) {
            if (const auto missing = std::ranges::find(isFilled_, 0); missing != isFilled_.end()) {
                throw Error(say("%1: the object has no key '%2', and 'json.fail-on-missing-field' is set",
                                piece_.placeAt(objects_.objectStart()), columns_[missing - isFilled_.begin()]));
            }
        }
    }

    const Piece& piece_;
    const KeyIndex& columns_;
    const Format& format_;
    ObjectReader objects_;
    CellGrid grid_;
    std::vector<Cell> nullRow_;
    std::vector<std::uint8_t> isFilled_;
    bool hasMore_ = true;
};

/// At least the number of rows.
std::size_t countBraces(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = text.find('{'); at != std::string_view::npos; at = text.find('{', at + 1)) {
        ++count;
    }
    return count;
}

}  // namespace

FileReader fileReader(Fields fields, const TableOptions& options) {
    return
        [fields = std::move(fields), format = formatFrom(options)](
            const std::filesystem::path& file, const LoadOptions& load, ColumnNotices& notices, const ChunkSink& sink) {
            KeyIndex columns;
            for (const Field& field : fields) {
                columns.add(field.name);
            }
            const Shape shape = shapeOf(file, format, load.stop);
            forEachPiece(file, cuttingRules(shape, format), Progress::Stage::Loading, load, [&](const Piece& piece) {
                RowReader rows(piece, shape, columns, format);
                const auto nextGrid = [&] { return rows.nextGrid(); };
                return sink(piece.number,
                            readChunk(piece, fields, format.cells, load, countBraces(piece.text), notices, nextGrid));
            });
        };
}

}  // namespace planstep::json
