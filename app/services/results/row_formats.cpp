#include "app/services/results/row_formats.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "app/services/results/workbook_writer.h"
#include "core/platform/atomic_file.h"
#include "core/types/error.h"
#include "core/types/job_token.h"
#include "core/types/nested/value_json.h"
#include "core/types/text/strings.h"
#include "core/types/value_text.h"

namespace planstep {
namespace {

using namespace std::string_view_literals;

/// Gathers the text of rows into pieces that are worth a system call, and keeps watch between them.
class RowOutput {
public:
    RowOutput(const TableExcerpt& rows, const TextSink& sink, const JobToken& stop)
        : sink_(sink), stop_(stop), meter_(stop, Progress::Stage::Writing, {}, rows.rowCount()) {}

    std::string& text() { return text_; }

    void endRow() {
        constexpr std::size_t pieceBytes = std::size_t{1} << 16U;
        meter_.advance(1);
        if (text_.size() >= pieceBytes) {
            flush();
        }
    }

    void flush() {
        throwIfStopped(stop_);
        sink_(text_);
        text_.clear();
    }

private:
    const TextSink& sink_;
    const JobToken& stop_;
    ProgressMeter meter_;
    std::string text_;
};

bool isFiniteNumber(const Value& value, const DataType& type) {
    return type.isNumber() && (!value.isReal() || std::isfinite(value.real()));
}

/// A spreadsheet may trim a cell first, and East Asian ones take the full-width signs too.
bool looksLikeFormula(std::string_view text) {
    static constexpr std::array signs{"="sv, "+"sv, "-"sv, "@"sv, "＝"sv, "＋"sv, "－"sv, "＠"sv};
    return text.starts_with('\t') || text.starts_with('\r') ||
           std::ranges::any_of(signs,
                               [start = trimmed(text)](std::string_view sign) { return start.starts_with(sign); });
}

std::string fieldOf(const std::string& text, char separator) {
    // Whoever opens a CSV file may split it at another separator.
    const std::string_view special = separator == ',' ? ",;\t\"\r\n" : "\t\"\r\n";
    const bool needsQuotes = text.empty() || text.find_first_of(special) != std::string::npos || trimmed(text) != text;
    return needsQuotes ? enquoted(text, '"') : text;
}

std::size_t writeSeparated(const TableExcerpt& rows, char separator, bool hasHeader, FormulaGuard guard,
                           RowOutput& output) {
    std::size_t guarded = 0;
    const auto spreadsheetText = [&](const std::string& cell) {
        const bool isGuarded = guard == FormulaGuard::On && looksLikeFormula(cell);
        guarded += isGuarded ? 1 : 0;
        return isGuarded ? fieldOf("'" + cell, separator) : fieldOf(cell, separator);
    };
    std::string& text = output.text();
    const Fields& fields = rows.table->fields();
    const auto writeLine = [&](const auto& cellAt) {
        text += joined(rows.columns, {&separator, 1}, cellAt);
        text += '\n';
    };
    if (hasHeader) {
        writeLine([&](std::size_t column) { return spreadsheetText(fields[column].name); });
    }
    rows.forEachRow([&](std::size_t row) {
        writeLine([&](std::size_t column) {
            const Value value = rows.table->valueAt(row, column);
            const DataType& type = fields[column].type;
            if (value.isNull()) {
                return std::string();
            }
            return isFiniteNumber(value, type) ? formatValue(value, type) : spreadsheetText(formatValue(value, type));
        });
        output.endRow();
    });
    return guarded;
}

std::string markdownCell(std::string_view text) {
    std::string cell;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char byte = text[i];
        const bool startsLink =
            text.substr(i).starts_with("://") || (byte == '.' && text.substr(0, i).ends_with("www"));
        const bool isTrimmed = byte == ' ' && (i == 0 || i + 1 == text.size());
        if (byte == '\n') {
            cell += "<br>";
        } else if (isTrimmed || static_cast<unsigned char>(byte) < ' ' ||
                   "<>&"sv.find(byte) != std::string_view::npos) {
            // Unlike a backslash, an entity keeps HTML out in every dialect.
            cell += fmt::format("&#{};", static_cast<int>(byte));
        } else {
            cell += startsLink || R"(\`*_[]|~$)"sv.find(byte) != std::string_view::npos ? "\\" : "";
            cell += byte;
        }
    }
    return cell;
}

void writeMarkdown(const TableExcerpt& rows, RowOutput& output) {
    const Fields& fields = rows.table->fields();
    const auto writeLine = [&](const auto& cellAt) {
        output.text() += fmt::format("| {} |\n", joined(rows.columns, " | ", cellAt));
    };
    writeLine([&](std::size_t column) { return markdownCell(fields[column].name); });
    writeLine([&](std::size_t column) { return fields[column].type.isNumber() ? "--:" : "---"; });
    rows.forEachRow([&](std::size_t row) {
        writeLine([&](std::size_t column) {
            const Value value = rows.table->valueAt(row, column);
            if (value.isNull()) {
                return std::string("*NULL*");
            }
            const std::string text = formatValue(value, fields[column].type);
            return value.isString() || value.isBytes() ? markdownCell(text) : text;
        });
        output.endRow();
    });
}

void writeJsonRows(const TableExcerpt& rows, JsonWriter& json, RowOutput& output) {
    json.beginArray();
    std::string cell;
    rows.forEachRow([&](std::size_t row) {
        json.beginArray();
        for (const std::size_t column : rows.columns) {
            cell.clear();
            appendJson(cell, rows.table->valueAt(row, column), rows.table->fields()[column].type, JsonForm::Shown);
            json.token(cell);
        }
        output.text() += json.endArray().take();
        output.endRow();
    });
    json.endArray();
}

void writeJsonMembers(const TableExcerpt& rows, JsonWriter& json, RowOutput& output) {
    json.key("columns").beginArray();
    for (const Field& field : rows.fields()) {
        json.beginObject().key("name").string(field.name).key("type").string(sqlName(field.type)).endObject();
    }
    writeJsonRows(rows, json.endArray().key("rows"), output);
}

}  // namespace

std::size_t writeRows(const TableExcerpt& rows, RowFormat format, FormulaGuard guard, const TextSink& sink,
                      const JobToken& stop) {
    RowOutput output(rows, sink, stop);
    std::size_t guarded = 0;
    switch (format) {
        case RowFormat::Csv: guarded = writeSeparated(rows, ',', true, guard, output); break;
        case RowFormat::Tsv:
        case RowFormat::TsvWithoutHeader:
            guarded = writeSeparated(rows, '\t', format == RowFormat::Tsv, guard, output);
            break;
        case RowFormat::Markdown: writeMarkdown(rows, output); break;
        case RowFormat::Xlsx: writeWorkbook(rows, sink, stop); break;
        case RowFormat::Json: {
            JsonWriter json;
            writeJsonMembers(rows, json.beginObject(), output);
            output.text() += json.endObject().take();
            output.text() += '\n';
            break;
        }
    }
    output.flush();
    return guarded;
}

void writeJsonRows(const TableExcerpt& rows, JsonWriter& json, const TextSink& sink) {
    const JobToken never;
    RowOutput output(rows, sink, never);
    writeJsonRows(rows, json, output);
    output.flush();
}

void writeJsonMembers(const TableExcerpt& rows, JsonWriter& json, const TextSink& sink, const JobToken& stop) {
    RowOutput output(rows, sink, stop);
    writeJsonMembers(rows, json, output);
    output.flush();
}

std::size_t exportRows(const TableExcerpt& rows, RowFormat format, FormulaGuard guard,
                       const std::filesystem::path& file, const JobToken& stop) {
    AtomicFile output(file);
    const std::size_t guarded =
        writeRows(rows, format, guard, [&](std::string_view text) { output.write(text); }, stop);
    output.commit(stop);
    return guarded;
}

}  // namespace planstep
