#include "core/storage/sqlite/sqlite_detection.h"

#include <fmt/format.h>

#include <algorithm>

#include <mutex>
#include "core/storage/sqlite/column_evidence.h"
#include "core/storage/sqlite/table_parts.h"
#include "core/storage/sqlite/table_reader.h"
#include "core/types/job_token.h"
#include "core/types/text/strings.h"

namespace planstep::sqlite {
namespace {

/// How many rows give the types of the columns that are not wanted.
constexpr std::size_t sampleRows = 2'000;

class TableInspector {
public:
    TableInspector(const Database& database, const std::filesystem::path& file, const std::string& name)
        : database_(database),
          file_(file),
          table_{.name = name, .options = {{"connector", "sqlite"}, {"path", file.string()}, {"table-name", name}}} {
        Statement columns(database, "SELECT name, upper(type), pk FROM pragma_table_xinfo(?1) WHERE hidden <> 1");
        columns.bind(1, Value::ofString(name));
        const bool isOrdinary = hasRowIds(database, name);
        while (columns.next()) {
            table_.fields.push_back({.name = columns.value(0).string()});
            const ColumnEvidence& evidence = evidence_.emplace_back(
                columns.value(1).string(),
                columns.stored(2).integer == 1 && isRowId(database, name, table_.fields.back().name));
            // A view or a virtual table may give anything.
            isSettled_.push_back(isOrdinary && evidence.isCertain());
        }
    }

    Inspection inspect(const LoadOptions& options) && {
        const ProgressMeter meter(options.stop, Progress::Stage::Inspecting, table_.name, 0);
        std::vector<int> wanted;
        for (int i = 0; i < std::ssize(evidence_); ++i) {
            if (options.wants(table_.fields[i])) {
                wanted.push_back(i);
            }
        }
        if (options.columns) {
            readSample();
        }
        if (!options.columns || !std::ranges::all_of(wanted, [&](int column) { return isSettled_[column]; })) {
            readWhole(wanted, options);
        }
        Inspection inspection{.table = std::move(table_), .rows = rows_.value_or(0), .hasAllRows = rows_.has_value()};
        for (std::size_t i = 0; i < evidence_.size(); ++i) {
            Field& field = inspection.table.fields[i];
            field.type = evidence_[i].type();
            if (isSettled_[i]) {
                inspection.remarks[field.name].notices = evidence_[i].notices(field.name, inspection.table.name);
            } else {
                inspection.table.guessedColumns.insert(field.name);
            }
        }
        return inspection;
    }

private:
    static void see(const Statement& row, std::vector<ColumnEvidence>& evidence) {
        for (std::size_t i = 0; i < evidence.size(); ++i) {
            evidence[i].see(row.stored(static_cast<int>(i)));
        }
    }

    void readSample() {
        database_.forgetComparisons();
        std::size_t count = 0;
        for (Statement rows(database_, selectFrom(table_.name, table_.fields)); count < sampleRows && rows.next();
             ++count) {
            see(rows, evidence_);
        }
        requireNoForeignSearch(database_, table_.name);
        if (count < sampleRows) {
            rows_ = count;
            isSettled_.assign(isSettled_.size(), true);
            noteCollations(database_);
        }
    }

    void readWhole(const std::vector<int>& columns, const LoadOptions& options) {
        Fields fields;
        std::vector<ColumnEvidence> before;
        for (const int column : columns) {
            fields.push_back(table_.fields[column]);
            before.push_back(evidence_[column]);
            isSettled_[column] = true;
        }
        const TableParts parts(file_, table_.name, options);
        std::mutex mutex;
        std::size_t total = 0;
        parts.forEach(fields, [&](std::size_t /*part*/, Statement& rows) {
            std::vector<ColumnEvidence> found = before;
            std::size_t count = 0;
            for (; rows.next(); ++count) {
                see(rows, found);
            }
            const std::scoped_lock lock(mutex);
            total += count;
            for (std::size_t i = 0; i < columns.size(); ++i) {
                evidence_[columns[i]].merge(found[i]);
            }
        });
        rows_ = total;
        noteCollations(parts.database());
    }

    void noteCollations(const Database& database) {
        for (const auto& [collation, hasCompared] : database.foreignCollations()) {
            if (hasCompared) {
                table_.notices.push_back(
                    fmt::format("the view {} compared text byte by byte, because only the application "
                                "that made the database has the collation {}",
                                table_.name, collation));
            }
        }
    }

    const Database& database_;
    const std::filesystem::path& file_;
    FoundTable table_;
    /// These two by column.
    std::vector<ColumnEvidence> evidence_;
    std::vector<bool> isSettled_;
    std::optional<std::size_t> rows_;
};

}  // namespace

std::vector<Inspection> inspect(const std::filesystem::path& file, const std::string& onlyTable,
                                const LoadOptions& options) {
    const Database database = openWhole(file, options.stop);
    std::vector<Inspection> tables;
    std::vector<Message> leftOut;
    Statement names(database,
                    R"(SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*')");
    while (names.next()) {
        const std::string name = names.value(0).string();
        try {
            if (onlyTable.empty() || equalsIgnoringCase(name, onlyTable)) {
                tables.push_back(TableInspector(database, file, name).inspect(options));
            }
        } catch (const Error& error) {
            leftOut.push_back(say("%1 was left out: %2", name, error.message()));
        }
    }
    if (tables.empty() && !leftOut.empty()) {
        throw Error(leftOut.front());
    }
    if (tables.empty()) {
        throw Error(onlyTable.empty()
                        ? say("the SQLite database '%1' has no table", file.string())
                        : say("the SQLite database '%1' has no table named '%2'", file.string(), onlyTable));
    }
    std::ranges::transform(leftOut, std::back_inserter(tables.front().table.notices), &Message::toString);
    return tables;
}

}  // namespace planstep::sqlite
