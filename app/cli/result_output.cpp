#include "app/cli/result_output.h"

#include <algorithm>

#include <fmt/format.h>
#include <unistd.h>

#include "app/cli/terminal.h"
#include "app/services/results/row_formats.h"
#include "core/types/error.h"
#include "core/types/text/unicode.h"
#include "core/types/value_text.h"

namespace planstep::cli {
namespace {

std::string cellText(const Value& value, const DataType& type) {
    const std::string text = printable(formatValue(value, type));
    // Tells the text from the value.
    return value.isString() && text == "NULL" ? "'NULL'" : text;
}

TableExcerpt allOf(const ColumnTable& table) { return TableExcerpt::whole(std::make_shared<const ColumnTable>(table)); }

FormulaGuard guardOf(const Invocation& invocation) { return invocation.raw ? FormulaGuard::Off : FormulaGuard::On; }

/// `widths` only grow, so that rows can go on below a header that is already printed.
void printAligned(const ColumnTable& table, std::size_t indent, std::vector<std::size_t>& widths) {
    const Fields& fields = table.fields();
    const auto header = [&](std::size_t column) { return printable(fields[column].name); };
    const auto cellsOf = [&](std::size_t row) {
        return [&, row](std::size_t column) { return cellText(table.valueAt(row, column), fields[column].type); };
    };
    const bool isFirst = widths.empty();
    widths.resize(fields.size());
    for (std::size_t column = 0; column < fields.size(); ++column) {
        widths[column] = std::max(widths[column], displayWidth(header(column)));
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            widths[column] = std::max(widths[column], displayWidth(cellsOf(row)(column)));
        }
    }
    const auto printLine = [&](const auto& cellAt, std::string_view separator) {
        std::string line(indent, ' ');
        for (std::size_t column = 0; column < fields.size(); ++column) {
            const std::string cell = cellAt(column);
            const std::string padding(widths[column] - displayWidth(cell), ' ');
            const bool isLast = column + 1 == fields.size();
            line += fields[column].type.isNumber() ? padding + cell : cell + (isLast ? "" : padding);
            line += isLast ? "" : separator;
        }
        print(line + "\n");
    };
    if (isFirst) {
        printLine(header, " | ");
        printLine([&](std::size_t column) { return std::string(widths[column], '-'); }, "-+-");
    }
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        printLine(cellsOf(row), " | ");
    }
}

void printJson(const Execution& run, const Milliseconds& milliseconds) {
    JsonWriter json;
    printJsonMembers(*run.rows, json.beginObject());
    if (run.changes) {
        writeJsonRows(TableExcerpt::whole(run.changes->withSigns()), json.key("changes"), print);
    }
    if (const std::uint64_t late = lateRowsIn(run.profile); late > 0) {
        json.key("lateRows").token(std::to_string(late));
    }
    json.key("milliseconds").beginObject();
    for (const auto& [name, value] :
         {std::pair{"load", milliseconds.load}, {"plan", milliseconds.plan}, {"run", milliseconds.run}}) {
        json.key(name).token(fmt::format("{:.3f}", value));
    }
    print(json.endObject().endObject().take() + "\n");
}

}  // namespace

void ChangePrinter::add(const ColumnTable& changes) {
    const std::string& format = invocation_.format;
    if (format == "json") {
        printJson({std::make_shared<const ColumnTable>(changes)}, {});
    } else if (format == "csv" || format == "markdown") {
        const auto write = [&](const ColumnTable& rows, std::string& text) {
            return writeRows(allOf(rows), format == "csv" ? RowFormat::Csv : RowFormat::Markdown, guardOf(invocation_),
                             [&](std::string_view piece) { text += piece; });
        };
        std::string header;
        std::string text;
        write(ColumnTable(changes.fields(), {}), header);
        if (write(changes, text) > 0 && !hasBegun_) {
            printMessage(
                "note",
                "cells such as +I get a ' in front, so that a spreadsheet runs no formula; --raw leaves it out");
        }
        print(std::string_view(text).substr(hasBegun_ ? header.size() : 0));
    } else {
        printAligned(changes, 0, widths_);
    }
    hasBegun_ = true;
    flushOutput();
}

void printTable(const ColumnTable& table, std::size_t indent) {
    std::vector<std::size_t> widths;
    printAligned(table, indent, widths);
    print(
        fmt::format("{}({} {})\n", std::string(indent, ' '), table.rowCount(), table.rowCount() == 1 ? "row" : "rows"));
}

void printJsonMembers(const ColumnTable& table, JsonWriter& json) { writeJsonMembers(allOf(table), json, print); }

void printResult(const Execution& run, const Invocation& invocation, const Milliseconds& milliseconds,
                 const JobToken& job) {
    const std::string& format = invocation.format;
    const FormulaGuard guard = guardOf(invocation);
    if (format == "json") {
        printJson(run, milliseconds);
        return;
    }
    const ColumnTablePtr shown = run.changes ? run.changes->withSigns() : run.rows;
    const ColumnTable& table = *shown;
    if (format == "csv") {
        if (const std::size_t cells = writeRows(allOf(table), RowFormat::Csv, guard, print, job); cells > 0) {
            printMessage("note", fmt::format("{} {} got a ' in front, so that a spreadsheet runs no formula; --raw "
                                             "leaves it out",
                                             cells, cells == 1 ? "cell" : "cells"));
        }
    } else if (format == "markdown") {
        writeRows(allOf(table), RowFormat::Markdown, guard, print, job);
    } else if (format == "xlsx") {
        if (isatty(STDOUT_FILENO) != 0) {
            throw Error("a workbook cannot be shown here; send it to a file, as with > results.xlsx");
        }
        writeRows(allOf(table), RowFormat::Xlsx, guard, print, job);
    } else {
        printTable(table);
    }
}

}  // namespace planstep::cli
