#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <mutex>

#include "core/storage/row_source.h"

namespace planstep {

/// A source that reads a file or folder once, and remembers the rows and their statistics.
class CachedSource : public RowSource {
public:
    explicit CachedSource(std::filesystem::path path);

    ColumnTablePtr rows(const LoadOptions& options) final;
    TableStatistics statistics(const LoadOptions& options) final;
    std::optional<std::size_t> knownRowCount() const final;
    bool isStale() const final;

    /// For a count that came by another way than loading.
    void rememberRowCount(std::size_t rows) { rowCount_ = static_cast<std::int64_t>(rows); }

protected:
    const std::filesystem::path& path() const { return path_; }

private:
    virtual ColumnTable load(const LoadOptions& options) const = 0;
    /// Nothing if loading the rows is the way to measure them.
    virtual std::optional<TableStatistics> measureInPlace(const LoadOptions& /*options*/) const { return std::nullopt; }

    std::filesystem::path path_;
    std::size_t fingerprint_;
    /// -1 while unknown. Apart from the lock, so that the window can ask during a load.
    std::atomic<std::int64_t> rowCount_ = -1;
    std::recursive_mutex mutex_;
    ColumnTablePtr rows_;
    std::optional<TableStatistics> statistics_;
};

/// The file itself or, as in Flink, the files in a folder that do not begin with `.` or `_`, sorted.
std::vector<std::filesystem::path> dataFilesAt(const std::filesystem::path& path);

}  // namespace planstep
