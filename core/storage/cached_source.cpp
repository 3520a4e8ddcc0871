#include "core/storage/cached_source.h"

#include <algorithm>

namespace planstep {
namespace {

std::size_t fingerprintOf(const std::filesystem::path& path) {
    std::vector<std::filesystem::path> files = dataFilesAt(path);
    // SQLite may keep recent changes in a log beside the database.
    files.emplace_back(path.string() + "-wal");
    std::size_t hash = 0;
    for (const std::filesystem::path& file : files) {
        std::error_code missing;
        if (const std::uintmax_t size = std::filesystem::file_size(file, missing); !missing && size > 0) {
            hash = combineHashes(hash, size);
            hash = combineHashes(hash, std::filesystem::last_write_time(file, missing).time_since_epoch().count());
        }
    }
    return hash;
}

}  // namespace

std::vector<std::filesystem::path> dataFilesAt(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!std::filesystem::is_directory(path, ignored)) {
        return {path};
    }
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator(path, ignored)) {
        const std::string name = entry.path().filename().string();
        if (!name.starts_with('.') && !name.starts_with('_')) {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

CachedSource::CachedSource(std::filesystem::path path) : path_(std::move(path)), fingerprint_(fingerprintOf(path_)) {}

ColumnTablePtr CachedSource::rows(const LoadOptions& options) {
    const std::scoped_lock lock(mutex_);
    if (!rows_) {
        rows_ = std::make_shared<const ColumnTable>(load(options));
        rememberRowCount(rows_->rowCount());
    }
    return rows_;
}

TableStatistics CachedSource::statistics(const LoadOptions& options) {
    const std::scoped_lock lock(mutex_);
    if (!statistics_ && !rows_) {
        statistics_ = measureInPlace(options);
    }
    if (!statistics_) {
        statistics_ = measure(*rows(options), options.threads, options.stop);
    }
    rememberRowCount(static_cast<std::size_t>(*statistics_->rows));
    return *statistics_;
}

std::optional<std::size_t> CachedSource::knownRowCount() const {
    const std::int64_t count = rowCount_;
    return count >= 0 ? std::optional<std::size_t>(count) : std::nullopt;
}

bool CachedSource::isStale() const { return fingerprintOf(path_) != fingerprint_; }

}  // namespace planstep
