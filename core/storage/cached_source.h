#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <mutex>

#include "core/storage/row_source.h"

namespace planstep {

/// Tells whether a file or folder has changed since the stamp was taken, by sizes and times.
class FileStamp {
public:
    explicit FileStamp(std::filesystem::path path);

    const std::filesystem::path& path() const { return path_; }
    bool isOutdated() const;

    /// Calls `read`, and throws `Error` if the file has changed by the time that returns or fails: what it
    /// found, or found fault with, may then be a mix of two files.
    void guard(const std::function<void()>& read) const;

private:
    std::filesystem::path path_;
    std::size_t fingerprint_;
};

/// Takes a file's chunks with their numbers, from 0, on any thread. Returns whether it wants more.
using ChunkSink = std::function<bool(std::size_t number, Chunk chunk)>;

/// A source that reads a file or folder, and remembers the rows and their statistics.
///
/// Of an inspected file it first reads only the columns that are asked for, and all of them once others are. A
/// declared table is always read whole, since nothing else checks its values against its types.
class CachedSource : public RowSource {
public:
    CachedSource(FileStamp stamp, Fields fields) : stamp_(std::move(stamp)), fields_(std::move(fields)) {}

    ColumnTablePtr rows(const LoadOptions& options) final;
    TableStatistics statistics(const LoadOptions& options) final;
    ColumnTablePtr rowsWith(const ColumnNames& columns, const LoadOptions& options) final;
    TableStatistics statisticsWith(const ColumnNames& columns, const LoadOptions& options) final;
    std::function<ColumnTable()> openStart(std::size_t rows, const ColumnNames& columns,
                                           const LoadOptions& options) final;
    std::optional<std::size_t> knownRowCount() const final;
    bool isStale() const final { return stamp_.isOutdated(); }

    /// Reads little more than these, and keeps nothing.
    ColumnTable firstRows(std::size_t count, const JobToken& stop, std::optional<ColumnNames> columns = {}) const;

    /// For a table whose declaration was found by inspecting the file, before the source is shared. Should the file
    /// change before its rows are read, `confirm` is called first, and throws if the declaration no longer holds.
    /// There is no count of `rows` if the inspection did not read them all.
    void rememberInspection(std::optional<std::size_t> rows, std::function<void(const LoadOptions&)> confirm);

protected:
    const std::filesystem::path& path() const { return stamp_.path(); }
    const Fields& fields() const { return fields_; }
    bool wasInspectedWhole() const { return wasInspectedWhole_; }
    /// Does not wait for a load, and says false during one.
    bool hasLoaded(const ColumnNames& columns);

private:
    /// Whether `read` gives the rows of one moment, whatever is written meanwhile.
    virtual bool readsSnapshot() const { return true; }
    virtual void read(const std::filesystem::path& file, const LoadOptions& options, const ChunkSink& sink) const = 0;
    /// Nothing if loading the rows is the way to measure them.
    virtual std::optional<TableStatistics> measureInPlace(const LoadOptions& /*options*/) const { return std::nullopt; }

    bool holds(const ColumnNames& columns) const;
    void load(std::optional<ColumnNames> columns, LoadOptions options);
    std::vector<Chunk> readChunks(const LoadOptions& options, std::size_t enoughRows) const;
    std::unique_lock<std::recursive_timed_mutex> waitForTurn(const JobToken& stop);

    FileStamp stamp_;
    Fields fields_;
    std::function<void(const LoadOptions&)> confirm_;
    bool wasInspectedWhole_ = false;
    /// -1 while unknown. Apart from the lock, so that the window can ask during a load.
    std::atomic<std::int64_t> rowCount_ = -1;
    std::recursive_timed_mutex mutex_;
    ColumnTablePtr rows_;
    std::optional<TableStatistics> statistics_;
    /// The columns that `rows_` holds, and their statistics, unless it holds all.
    std::optional<ColumnNames> someColumns_;
    std::optional<TableStatistics> someStatistics_;
};

/// The source of a table in the files that `stamp` names. Throws `Error` for a bad option.
std::shared_ptr<CachedSource> openFileSource(FileStamp stamp, const std::string& tableName, const Fields& fields,
                                             const TableOptions& options);

}  // namespace planstep
