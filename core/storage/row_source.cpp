#include "core/storage/row_source.h"

#include "core/storage/changes/change_sources.h"
#include "core/storage/files/file_formats.h"
#include "core/storage/files/listing.h"
#include "core/storage/files/partitioned_source.h"
#include "core/storage/option_reader.h"
#include "core/storage/sqlite/sqlite_source.h"
#include "core/types/error.h"

namespace planstep {
namespace {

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
class Unreachable final : public RowSource, public std::enable_shared_from_this<Unreachable> {
public:
    /// `folders` lists the partitions, if there are any to list.
    Unreachable(const std::string& table, const Message& reason, FileStamp stamp, RowSourcePtr folders = nullptr)
        : reason_(say("table '%1' can be planned but not run: %2", table, reason)),
          stamp_(std::move(stamp)),
          folders_(std::move(folders)) {}

    ColumnTablePtr rows(const LoadOptions& /*options*/) override { throw Error(reason_); }
    TableStatistics statistics(const LoadOptions& /*options*/) override { return {}; }
    std::optional<std::size_t> knownRowCount() const override { return std::nullopt; }
    bool isStale() const override { return stamp_.isOutdated(); }
    const std::vector<Partition>* partitions() override { return folders_ ? folders_->partitions() : nullptr; }
    RowSourcePtr within(const std::vector<int>& /*partitions*/) override { return shared_from_this(); }

private:
    Message reason_;
    FileStamp stamp_;
    RowSourcePtr folders_;
};

}  // namespace

RowSourcePtr sourceOf(ColumnTablePtr rows) { return std::make_shared<HeldRows>(std::move(rows)); }

RowSourcePtr openSource(const std::string& tableName, const Fields& fields, const TableOptions& options,
                        const PathFields& pathFields) {
    const std::string connector = optionOr(options, "connector", "");
    if (connector.empty()) {
        return sourceOf(std::make_shared<const ColumnTable>(fields));
    }
    if (connector != "filesystem" && connector != "sqlite") {
        return nullptr;
    }
    const std::string path = optionOr(options, "path", "");
    if (path.empty()) {
        throw Error(say("a table of the connector '%1' needs the option 'path'", connector));
    }
    const FileStamp stamp(path);
    const bool exists = isPresent(path);
    RowSourcePtr source;
    if (connector == "sqlite") {
        source = openFileSource(stamp, tableName, fields, options);
    } else if (optionOr(options, "format", "") == "debezium-json" && pathFields.partitionKeys.empty()) {
        source = debeziumSource(tableName, fields, options);
    } else {
        const std::shared_ptr<FileTable> table = fileTableOf(path, fields, options, pathFields);
        source = pathFields.partitionKeys.empty() ? std::make_shared<FileSource>(stamp, table)
                                                  : partitionedSource(stamp, table);
        if (!table->reader) {
            return std::make_shared<Unreachable>(tableName, whyUnread(options.at("format")), stamp,
                                                 exists ? source : nullptr);
        }
    }
    if (!exists) {
        return std::make_shared<Unreachable>(tableName, say("there is no file '%1' on this machine", path), stamp);
    }
    return source;
}

std::shared_ptr<CachedSource> openFileSource(FileStamp stamp, const std::string& tableName, const Fields& fields,
                                             const TableOptions& options) {
    if (options.at("connector") == "sqlite") {
        return std::make_shared<sqlite::SqliteSource>(std::move(stamp), optionOr(options, "table-name", tableName),
                                                      fields);
    }
    std::shared_ptr<FileTable> table = fileTableOf(stamp.path(), fields, options, {});
    return std::make_shared<FileSource>(std::move(stamp), std::move(table));
}

}  // namespace planstep
