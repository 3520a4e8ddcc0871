#include "core/storage/csv/csv_source.h"

#include "core/storage/csv/csv_records.h"

namespace planstep::csv {

void read(const std::filesystem::path& file, const Fields& fields, const Format& format, const LoadOptions& load,
          ColumnNotices& notices, const ChunkSink& sink) {
    const std::vector<std::string> names = namesOf(fields);
    forEachPiece(file, cuttingRules(format), Progress::Stage::Loading, load, [&](const Piece& piece) {
        RowReader rows(piece, names, format);
        const auto nextGrid = [&] { return rows.nextGrid(); };
        return sink(piece.number, readChunk(piece, fields, format.cells, load, piece.lineEnds + 1, notices, nextGrid));
    });
}

FileReader fileReader(Fields fields, const TableOptions& options) {
    return [fields = std::move(fields), format = formatFrom(options)](
               const std::filesystem::path& file, const LoadOptions& load, ColumnNotices& notices,
               const ChunkSink& sink) { read(file, fields, format, load, notices, sink); };
}

}  // namespace planstep::csv
