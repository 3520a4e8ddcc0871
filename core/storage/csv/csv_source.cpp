#include "core/storage/csv/csv_source.h"

#include "core/storage/csv/csv_records.h"

namespace planstep::csv {

void CsvSource::read(const std::filesystem::path& file, const LoadOptions& options, const ChunkSink& sink) const {
    const std::vector<std::string> names = namesOf(fields());
    forEachPiece(file, cuttingRules(format_), Progress::Stage::Loading, options, [&](const Piece& piece) {
        RowReader rows(piece, names, format_);
        return sink(piece.number,
                    readChunk(piece, fields(), format_.cells, piece.lineEnds + 1, [&] { return rows.nextGrid(); }));
    });
}

}  // namespace planstep::csv
