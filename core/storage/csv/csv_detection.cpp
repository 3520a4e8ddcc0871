#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <ranges>

#include "core/storage/csv/csv_blocks.h"
#include "core/storage/csv/csv_source.h"
#include "core/storage/text_file.h"
#include "core/storage/type_inference.h"
#include "core/types/error.h"
#include "core/types/limits.h"
#include "core/types/strings.h"

namespace planstep::csv {
namespace {

constexpr std::size_t sampleBytes = std::size_t{512} << 10;
constexpr std::size_t sampleRecords = 200;

struct SampleRecord {
    std::vector<std::string> cells;
    /// Without trailing empty cells.
    std::size_t usedWidth = 0;
    std::size_t filledCells = 0;
    std::size_t linesBefore = 0;
};
using Sample = std::vector<SampleRecord>;

/// The first records that hold a value.
Sample splitSample(std::string_view text, const Format& format) {
    Sample sample;
    std::size_t position = format.skipLines > 0 ? afterLine(text, 0) : 0;
    std::size_t lines = format.skipLines;
    text.remove_prefix(std::exchange(position, 0));
    RecordSplitter splitter(text, format);
    for (std::vector<Cell> cells; sample.size() < sampleRecords && splitter.appendRecord(cells); cells.clear()) {
        SampleRecord record{.linesBefore = lines};
        for (const Cell& cell : cells) {
            record.cells.emplace_back(trimmedOfSpaces(cell.text));
            if (!record.cells.back().empty()) {
                record.usedWidth = record.cells.size();
                ++record.filledCells;
            }
        }
        lines += countLineEnds(text.substr(position, splitter.position() - position));
        position = splitter.position();
        if (record.filledCells > 0) {
            sample.push_back(std::move(record));
        }
    }
    return sample;
}

/// The most common number of cells, and how many records have it.
std::pair<std::size_t, std::size_t> usualWidth(const Sample& sample) {
    std::map<std::size_t, std::size_t> records;
    for (const SampleRecord& record : sample) {
        ++records[record.cells.size()];
    }
    std::pair<std::size_t, std::size_t> best;
    for (const auto& entry : records) {
        best = entry.second >= best.second ? std::pair<std::size_t, std::size_t>(entry) : best;
    }
    return best;
}

/// The separator that splits the most records alike. A comma loses a tie, since it also stands in numbers.
char detectDelimiter(std::string_view text, Format format) {
    char best = ',';
    std::size_t bestRecords = 0;
    for (const char candidate : {'\t', ';', '|', ','}) {
        format.delimiter = candidate;
        const Sample sample = splitSample(text, format);
        const auto [width, records] = usualWidth(sample);
        // Under a one-word header, the commas of a single column are decimal commas or part of the text.
        const bool isOneColumn = width == 2 && sample.front().cells.size() == 1 && sample.size() > 1 &&
                                 plainNumber(joined(sample[1].cells, std::string(1, candidate)), DecimalMark::Comma);
        if (isOneColumn) {
            return ';';
        }
        if (width > 1 && records > bestRecords) {
            best = candidate;
            bestRecords = records;
        }
    }
    return best;
}

/// Drops a title or notes above the table: leading records with one value, over a table that is wider.
void dropTitle(Sample& sample) {
    const std::size_t width = usualWidth(sample).first;
    const auto isTitle = [&](const SampleRecord& record) {
        return (record.filledCells == 1 && record.usedWidth == 1) || (2 * record.cells.size() <= width);
    };
    const auto tableStart = std::ranges::find_if_not(sample, isTitle);
    if (width > 1 && tableStart != sample.end() && tableStart->filledCells > 1) {
        sample.erase(sample.begin(), tableStart);
    }
}

bool isTyped(const TypeEvidence& evidence) {
    return !evidence.type({DecimalMark::Point, DateOrder::DayFirst}).isString() ||
           !evidence.type({DecimalMark::Comma, DateOrder::MonthFirst}).isString();
}

/// Whether a column of these records holds numbers, dates or truth values.
bool isTyped(std::span<const SampleRecord> records, std::size_t column) {
    TypeEvidence evidence;
    for (const SampleRecord& record : records) {
        evidence.see(column < record.cells.size() ? record.cells[column] : "");
    }
    return isTyped(evidence);
}

/// Whether the first record has text where all below it have something else.
bool standsOverTypedValues(std::span<const SampleRecord> records, std::size_t width) {
    return std::ranges::any_of(std::views::iota(std::size_t{0}, width), [&](std::size_t column) {
        return isTyped(records.subspan(1), column) && !isTyped(records, column);
    });
}

/// Without such text, a first record is data if one of its values fits in with those below; years may be names.
bool hasHeader(const Sample& sample, std::size_t width) {
    const auto continuesColumn = [&](std::size_t column) {
        const std::string& top = sample.front().cells[column];
        const bool isYear = column > 0 && top.size() == 4 && (top.starts_with("19") || top.starts_with("20"));
        return !isYear && !spellsMissingValue(top) && isTyped(sample, column);
    };
    return standsOverTypedValues(sample, width) ||
           std::ranges::none_of(std::views::iota(std::size_t{0}, width), continuesColumn);
}

/// Drops a row of captions over groups of columns, which has gaps and stands above the real header.
void dropCaptions(Sample& sample) {
    const std::size_t width = usualWidth(sample).first;
    if (sample.size() > 2 && 2 * sample[0].filledCells <= width && sample[1].filledCells == width &&
        standsOverTypedValues(std::span(sample).subspan(1), width)) {
        sample.erase(sample.begin());
    }
}

std::string readSample(const std::filesystem::path& file, const std::string& encoding) {
    std::string text;
    TextFile(file, encoding).appendTo(text, sampleBytes);
    if (text.size() >= sampleBytes / 2 && text.find_last_of("\r\n") != std::string::npos) {
        text.resize(text.find_last_of("\r\n"));
    }
    if (text.find('\0') != std::string::npos) {
        throw Error(fmt::format("'{}' is not a text file", file.string()));
    }
    return text;
}

/// Settles everything but the spelling, and returns the column names.
std::vector<std::string> detectLayout(const std::filesystem::path& file, Format& format,
                                      std::vector<std::string>& notices) {
    const std::string text = readSample(file, format.encoding);
    if (text.size() > 4 && equalsIgnoringCase(text.substr(0, 4), "sep=") && afterLine(text, 0) <= 7) {
        format.skipLines = 1;
        format.delimiter = text[4];
    } else {
        format.delimiter = detectDelimiter(text, format);
    }
    Sample sample = splitSample(text, format);
    if (sample.empty()) {
        throw Error(fmt::format("'{}' is empty: it needs at least a line of column names", file.string()));
    }
    const std::size_t recordsWithTitle = sample.size();
    dropTitle(sample);
    dropCaptions(sample);
    format.skipLines = sample.front().linesBefore;
    if (sample.size() < recordsWithTitle) {
        notices.push_back(
            fmt::format("the table starts at line {}; what stands above it was left out", format.skipLines + 1));
    }

    std::vector<std::string> names = sample.front().cells;
    const std::size_t widest = std::ranges::max(sample, {}, &SampleRecord::usedWidth).usedWidth;
    names.resize(std::min(names.size(), widest));
    if (names.size() > limits::columnsInTable) {
        throw Error(fmt::format("'{}' has more than the limit of {} columns", file.string(), limits::columnsInTable));
    }
    format.header = hasHeader(sample, names.size()) ? Format::Header::Present : Format::Header::Absent;
    if (format.header == Format::Header::Absent) {
        names.assign(names.size(), "");
        notices.emplace_back("the first line is data, so the columns are called column1, column2 and so on");
    }
    return usableNames(std::move(names));
}

bool isTotalsRow(const Block& block, std::size_t row) {
    const std::string label = asciiLower(block.cell(row, 0).text);
    return std::ranges::any_of(std::array{"total", "totals", "grand total", "sum", "summe", "gesamt", "合计", "总计"},
                               [&](const char* word) { return label == word; });
}

void noteAmbiguity(const std::string& column, const TypeEvidence& evidence, const Spelling& spelling,
                   std::vector<std::string>& notices) {
    const auto note = [&](const std::string& example, std::string_view doubt, std::string_view option) {
        if (!example.empty()) {
            notices.push_back(fmt::format("column {} stays text, because in '{}' {}; declare the table with {}", column,
                                          example, doubt, option));
        }
    };
    if (const std::string misfit = evidence.misfit(); !misfit.empty()) {
        notices.push_back(
            fmt::format("column {} stays text because of the value '{}'; TRY_CAST reads the others", column, misfit));
    }
    note(evidence.ambiguousNumber(spelling), "the mark may be a decimal or a thousands separator",
         "'csv.decimal-separator' = '.' or ','");
    note(evidence.ambiguousDate(spelling), "the day or the month may come first", "'csv.date-order' = 'dmy' or 'mdy'");
}

}  // namespace

FoundTable openCsvFile(const std::filesystem::path& file, const LoadOptions& options) {
    FoundTable table{.name = file.stem().string()};
    Format format{.encoding = detectEncoding(file, options.stop), .lenient = true};
    if (!format.encoding.starts_with("UTF-")) {
        table.notices.push_back(fmt::format(
            "it is not UTF-8, and was read as {}; the option 'csv.encoding' names another", format.encoding));
    }
    const std::vector<std::string> names = detectLayout(file, format, table.notices);

    std::vector<TypeEvidence> columns(names.size());
    std::size_t rows = 0;
    std::mutex mutex;
    forEachBlock(file, names, format, options, [&](std::size_t, const Block& block) {
        std::vector<TypeEvidence> seen(names.size());
        for (std::size_t row = 0; row < block.rows(); ++row) {
            for (std::size_t column = 0; column < names.size(); ++column) {
                seen[column].see(block.cell(row, column).text);
            }
        }
        const std::scoped_lock lock(mutex);
        rows += block.rows();
        if (block.rows() > 1 && isTotalsRow(block, block.rows() - 1)) {
            table.notices.push_back(block.placeOf(block.rows() - 1) +
                                    " looks like a row of totals, and was read as data");
        }
        for (std::size_t column = 0; column < names.size(); ++column) {
            columns[column].merge(seen[column]);
        }
    });

    // Semicolons are the separator where the comma is the decimal mark, so there `1.234` may be a thousand.
    format.spelling =
        agreedSpelling(columns, format.delimiter == ';' ? std::nullopt : std::optional(DecimalMark::Point));
    for (std::size_t column = 0; column < names.size(); ++column) {
        table.fields.push_back({names[column], columns[column].type(format.spelling)});
        noteAmbiguity(names[column], columns[column], format.spelling, table.notices);
    }
    table.options = optionsFor(format);
    table.options.insert({{"connector", "filesystem"}, {"path", file.string()}});
    auto source = std::make_shared<CsvSource>(file, table.fields, std::move(format));
    source->rememberRowCount(rows);
    table.source = std::move(source);
    return table;
}

}  // namespace planstep::csv
