#include "core/storage/row_source.h"

#include <fmt/format.h>

#include "core/storage/csv/csv_source.h"
#include "core/storage/json/json_source.h"
#include "core/storage/sqlite/sqlite_source.h"
#include "core/types/error.h"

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
    Unreachable(const std::string& table, const std::string& reason, FileStamp stamp)
        : reason_(fmt::format("table '{}' can be planned but not run: {}", table, reason)), stamp_(std::move(stamp)) {}

    ColumnTablePtr rows(const LoadOptions& /*options*/) override { throw Error(reason_); }
    TableStatistics statistics(const LoadOptions& /*options*/) override { return {}; }
    std::optional<std::size_t> knownRowCount() const override { return std::nullopt; }
    bool isStale() const override { return stamp_.isOutdated(); }

private:
    std::string reason_;
    FileStamp stamp_;
};

std::string optionOr(const TableOptions& options, const std::string& key, const std::string& fallback) {
    const auto found = options.find(key);
    return found != options.end() ? found->second : fallback;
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

    const FileStamp stamp(path);
    RowSourcePtr source = openFileSource(stamp, tableName, fields, options);
    if (!source) {
        return std::make_shared<Unreachable>(
            tableName, fmt::format("planstep does not read the format '{}'", options.at("format")), stamp);
    }
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
        return std::make_shared<Unreachable>(tableName, fmt::format("there is no file '{}' on this machine", path),
                                             stamp);
    }
    return source;
}

std::shared_ptr<CachedSource> openFileSource(FileStamp stamp, const std::string& tableName, const Fields& fields,
                                             const TableOptions& options) {
    if (options.at("connector") == "sqlite") {
        return std::make_shared<sqlite::SqliteSource>(std::move(stamp), optionOr(options, "table-name", tableName),
                                                      fields);
    }
    const std::string format = optionOr(options, "format", "csv");
    if (format == "csv") {
        return std::make_shared<csv::CsvSource>(std::move(stamp), fields, csv::formatFrom(options));
    }
    if (format == "json") {
        return std::make_shared<json::JsonSource>(std::move(stamp), fields, json::formatFrom(options));
    }
    return nullptr;
}

}  // namespace planstep
