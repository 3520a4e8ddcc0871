#include "core/storage/csv/csv_blocks.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "core/storage/parallel.h"
#include "core/storage/text_file.h"
#include "core/types/error.h"
#include "core/types/limits.h"
#include "core/types/strings.h"
#include "core/types/unicode.h"

namespace planstep::csv {
namespace {

constexpr std::size_t blockBytes = std::size_t{1} << 20;

bool isEmpty(const Cell& cell) { return cell.text.empty(); }

/// The length of the records in `text` that are certainly whole.
std::size_t wholeRecords(std::string_view text, const Format& format) {
    // A final CR may be half of a CRLF.
    text.remove_suffix(text.ends_with('\r') ? 1 : 0);
    if (!format.escape && (!format.quote || text.find(*format.quote) == std::string_view::npos)) {
        return text.find_last_of("\r\n") + 1;
    }
    RecordSplitter splitter(text, format);
    for (std::vector<Cell> cells; splitter.appendRecord(cells);) {
        cells.clear();
    }
    return splitter.recordStart();
}

/// Cuts a file into pieces that end where a record does.
class PieceReader {
public:
    struct Piece {
        std::size_t number = 0;
        std::size_t firstLine = 0;
        std::string text;
    };

    PieceReader(const std::filesystem::path& path, const Format& format)
        : path_(path), file_(path, format.encoding), format_(format) {}

    std::optional<Piece> next() {
        const std::scoped_lock lock(mutex_);
        std::string text = std::exchange(rest_, {});
        std::size_t whole = 0;
        while (whole == 0) {
            if (text.size() > limits::csvRecordBytes) {
                throw Error(
                    fmt::format("'{}', line {}: a record is longer than the limit of {} MB; is a quote left open?",
                                path_.string(), line_, limits::csvRecordBytes >> 20U));
            }
            const bool hasMore = file_.appendTo(text, std::max(blockBytes, text.size() / 2));
            for (; line_ <= format_.skipLines && !text.empty(); ++line_) {
                text.erase(0, afterLine(text, 0));
            }
            whole = hasMore ? wholeRecords(text, format_) : text.size();
            if (!hasMore && text.empty()) {
                return std::nullopt;
            }
        }
        rest_ = text.substr(whole);
        text.resize(whole);
        const std::size_t firstLine = std::exchange(line_, line_ + countLineEnds(text));
        return Piece{pieces_++, firstLine, std::move(text)};
    }

private:
    std::mutex mutex_;
    const std::filesystem::path& path_;
    TextFile file_;
    const Format& format_;
    std::string rest_;
    std::size_t pieces_ = 0;
    std::size_t line_ = 1;
};

bool isHeader(std::span<const Cell> record, const std::vector<std::string>& names, const Format& format) {
    if (format.header != Format::Header::IfItRepeatsTheNames) {
        return format.header == Format::Header::Present;
    }
    return std::ranges::equal(record, names, [](const Cell& cell, const std::string& name) {
        return equalsIgnoringCase(trimmed(cell.text), name);
    });
}

}  // namespace

Block::Block(const std::filesystem::path& file, std::string text, std::size_t firstLine, bool holdsStart,
             const std::vector<std::string>& names, const Format& format)
    : file_(file), text_(std::move(text)), firstLine_(firstLine), width_(names.size()), splitter_(text_, format) {
    requireUtf8();
    for (std::size_t first = 0; splitter_.appendRecord(cells_); first = cells_.size()) {
        if (splitter_.endedInQuote()) {
            throw Error(placeAt(splitter_.recordStart()) + ": a quote is never closed");
        }
        const std::span<Cell> record = std::span(cells_).subspan(first);
        if (format.lenient) {
            for (Cell& cell : record) {
                cell.text = cell.isQuoted ? cell.text : trimmedOfSpaces(cell.text);
            }
        }
        // In a declared table of one column, an empty line is a row.
        const bool isBlank =
            (format.lenient || (record.size() == 1 && width_ > 1)) && std::ranges::all_of(record, isEmpty);
        if (isBlank || (std::exchange(holdsStart, false) && isHeader(record, names, format))) {
            cells_.resize(first);
            continue;
        }
        fitToWidth(first, format);
        recordStarts_.push_back(splitter_.recordStart());
    }
}

std::string Block::placeAt(std::size_t offset) const {
    return fmt::format("'{}', line {}", file_.string(),
                       firstLine_ + countLineEnds(std::string_view(text_).substr(0, offset)));
}

void Block::requireUtf8() const {
    if (isValidUtf8(text_)) {
        return;
    }
    std::size_t line = 0;
    while (isValidUtf8(std::string_view(text_).substr(line, afterLine(text_, line) - line))) {
        line = afterLine(text_, line);
    }
    throw Error(placeAt(line) + ": the text is not UTF-8; name its encoding with the option 'csv.encoding'");
}

void Block::fitToWidth(std::size_t first, const Format& format) {
    const std::size_t count = cells_.size() - first;
    if (count == width_) {
        return;
    }
    const bool onlyTrailingSeparators =
        count > width_ && std::ranges::all_of(std::span(cells_).last(count - width_), isEmpty);
    if (!onlyTrailingSeparators && !format.ignoreErrors) {
        throw Error(fmt::format("{}: the row has {} {}, but the table has {} {}", placeAt(splitter_.recordStart()),
                                count, count == 1 ? "field" : "fields", width_, width_ == 1 ? "column" : "columns"));
    }
    cells_.resize(first + width_);
}

void forEachBlock(const std::filesystem::path& file, const std::vector<std::string>& names, const Format& format,
                  const LoadOptions& options, const std::function<void(std::size_t, const Block&)>& consume) {
    PieceReader reader(file, format);
    std::error_code unknownSize;
    const bool isSmall = std::filesystem::file_size(file, unknownSize) <= blockBytes;
    repeatInParallel(isSmall ? 1 : options.threads, [&] {
        throwIfStopped(options.stop);
        std::optional<PieceReader::Piece> piece = reader.next();
        if (piece) {
            consume(piece->number,
                    Block(file, std::move(piece->text), piece->firstLine, piece->number == 0, names, format));
        }
        return piece.has_value();
    });
}

}  // namespace planstep::csv
