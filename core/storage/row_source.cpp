#include "core/storage/row_source.h"

#include <fmt/format.h>

#include "core/storage/csv/csv_source.h"
#include "core/storage/sqlite/sqlite_source.h"
#include "core/storage/text_file.h"
#include "core/types/error.h"
#include "core/types/strings.h"

namespace planstep {
namespace {

using namespace std::string_view_literals;

class HeldRows final : public RowSource {
public:
    explicit HeldRows(ColumnTablePtr rows) : rows_(std::move(rows)) {}

    ColumnTablePtr rows(const LoadOptions& /*options*/) override { return rows_; }
    std::optional<std::size_t> knownRowCount() const override { return rows_->rowCount(); }

    TableStatistics statistics(const LoadOptions& options) override {
        const std::scoped_lock lock(mutex_);
        if (!statistics_) {
            statistics_ = measure(*rows_, options.threads, options.stop);
        }
        return *statistics_;
    }

private:
    ColumnTablePtr rows_;
    std::mutex mutex_;
    std::optional<TableStatistics> statistics_;
};

/// A table whose rows cannot be had here. It is planned without statistics, and running it says why.
class Unreachable final : public RowSource {
public:
    explicit Unreachable(std::string reason) : reason_(std::move(reason)) {}

    ColumnTablePtr rows(const LoadOptions& /*options*/) override { throw Error(reason_); }
    TableStatistics statistics(const LoadOptions& /*options*/) override { return {}; }
    std::optional<std::size_t> knownRowCount() const override { return std::nullopt; }
    bool isStale() const override { return true; }

private:
    std::string reason_;
};

std::string optionOr(const TableOptions& options, const std::string& key, const std::string& fallback) {
    const auto found = options.find(key);
    return found != options.end() ? found->second : fallback;
}

RowSourcePtr unreachable(const std::string& table, const std::string& reason) {
    return std::make_shared<Unreachable>(fmt::format("table '{}' can be planned but not run: {}", table, reason));
}

void refuseOtherFormats(const std::filesystem::path& file, std::string_view start) {
    struct Foreign {
        std::string_view magic;
        std::string_view what;
        std::string_view remedy;
    };
    static constexpr Foreign formats[] = {
        {"PK\x03\x04", "a spreadsheet (.xlsx, .ods) or a ZIP archive", "save the sheet as CSV, or unpack it"},
        {"\xD0\xCF\x11\xE0", "an Excel workbook (.xls)", "save the sheet as CSV"},
        {"PAR1", "a Parquet file", "export it as CSV"},
        {"\x1F\x8B", "a gzip archive", "unpack it"},
    };
    const std::string extension = asciiLower(file.extension().string());
    if (extension == ".json" || extension == ".jsonl" || extension == ".ndjson") {
        throw Error(fmt::format("'{}' is JSON, which planstep does not read: export it as CSV", file.string()));
    }
    for (const auto& [magic, what, remedy] : formats) {
        if (start.starts_with(magic)) {
            throw Error(fmt::format("'{}' is {}, which planstep does not read: {}", file.string(), what, remedy));
        }
    }
}

}  // namespace

RowSourcePtr sourceOf(ColumnTablePtr rows) { return std::make_shared<HeldRows>(std::move(rows)); }

RowSourcePtr openSource(const std::string& tableName, const Fields& fields, const TableOptions& options) {
    const std::string connector = optionOr(options, "connector", "");
    if (connector.empty()) {
        return sourceOf(std::make_shared<const ColumnTable>(fields));
    }
    if (connector != "filesystem" && connector != "sqlite") {
        return nullptr;
    }
    std::string path = optionOr(options, "path", "");
    if (path.empty()) {
        throw Error(fmt::format("a table of the connector '{}' needs the option 'path'", connector));
    }
    path.erase(0, path.starts_with("file://") ? "file://"sv.size() : 0);

    const std::string format = optionOr(options, "format", "csv");
    if (connector == "filesystem" && format != "csv") {
        return unreachable(tableName, fmt::format("planstep does not read the format '{}'", format));
    }
    const csv::Format csvFormat = csv::formatFrom(options);
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
        return unreachable(tableName, fmt::format("there is no file '{}' on this machine", path));
    }
    if (connector == "sqlite") {
        return std::make_shared<sqlite::SqliteSource>(path, optionOr(options, "table-name", tableName), fields);
    }
    return std::make_shared<csv::CsvSource>(path, fields, csvFormat);
}

std::vector<FoundTable> openDataFile(const std::filesystem::path& file, const LoadOptions& options) {
    constexpr std::string_view sqliteMagic = "SQLite format 3\0"sv;
    const std::string start = firstBytes(file, sqliteMagic.size());
    if (!std::filesystem::is_regular_file(file)) {
        throw Error(fmt::format("'{}' is not a regular file, and a table is read more than once", file.string()));
    }
    const std::filesystem::path absolute = std::filesystem::absolute(file).lexically_normal();
    if (start == sqliteMagic) {
        return sqlite::openSqliteFile(absolute, options);
    }
    refuseOtherFormats(file, start);
    return {csv::openCsvFile(absolute, options)};
}

}  // namespace planstep
