#include "core/storage/cached_source.h"

#include <algorithm>
#include <limits>

#include "core/storage/columns/column_measurer.h"
#include "core/storage/files/listing.h"
#include "core/types/error.h"

namespace planstep {
namespace {

std::size_t fingerprintOf(const std::filesystem::path& path) {
    std::vector<std::filesystem::path> files = dataFilesAt(path);
    // SQLite may keep recent changes in a log beside the database.
    files.emplace_back(path.string() + "-wal");
    std::error_code unknown;
    std::size_t hash = std::filesystem::exists(path, unknown) ? 1 : 0;
    for (const std::filesystem::path& file : files) {
        std::error_code missing;
        if (const std::uintmax_t size = std::filesystem::file_size(file, missing); !missing && size > 0) {
            hash = combineHashes(combineHashes(hash, std::filesystem::hash_value(file)), size);
            hash = combineHashes(hash, std::filesystem::last_write_time(file, missing).time_since_epoch().count());
        }
    }
    return hash;
}

}  // namespace

FileStamp::FileStamp(std::filesystem::path path) : path_(std::move(path)), fingerprint_(fingerprintOf(path_)) {}

bool FileStamp::isOutdated() const { return fingerprintOf(path_) != fingerprint_; }

void FileStamp::guard(const std::function<void()>& read) const {
    try {
        read();
        if (!isOutdated()) {
            return;
        }
    } catch (const Error&) {
        if (!isOutdated()) {
            throw;
        }
    }
    throw Error(say("'%1' changed while it was read; try again once it is written", path_.string()));
}

ColumnTablePtr CachedSource::rows(const LoadOptions& options) {
    const auto turn = waitForTurn(options.stop);
    if (!rows_ || someColumns_) {
        load(std::nullopt, options);
    }
    return rows_;
}

ColumnTablePtr CachedSource::rowsWith(const ColumnNames& columns, const LoadOptions& options) {
    const auto turn = waitForTurn(options.stop);
    const auto isWanted = [&](const Field& field) { return columns.contains(field.name); };
    if (!rows_ && confirm_ && !std::ranges::all_of(fields_, isWanted)) {
        load(columns, options);
    }
    return holds(columns) ? rows_ : rows(options);
}

TableStatistics CachedSource::statisticsWith(const ColumnNames& columns, const LoadOptions& options) {
    const auto turn = waitForTurn(options.stop);
    if (!statistics_ && confirm_) {
        rowsWith(columns, options);
    }
    if (statistics_ || !someColumns_) {
        return statistics(options);
    }
    if (!someStatistics_) {
        someStatistics_ = measure(*rows_, path().filename().string(), options.threads, options.stop,
                                  std::bind_front(&LoadOptions::wants, LoadOptions{.columns = someColumns_}));
    }
    return *someStatistics_;
}

TableStatistics CachedSource::statistics(const LoadOptions& options) {
    const auto turn = waitForTurn(options.stop);
    if (!statistics_ && (!rows_ || someColumns_)) {
        statistics_ = measureInPlace(options);
    }
    if (!statistics_) {
        statistics_ = measure(*rows(options), path().filename().string(), options.threads, options.stop);
    }
    rowCount_ = static_cast<std::int64_t>(*statistics_->rows);
    return *statistics_;
}

std::optional<std::size_t> CachedSource::knownRowCount() const {
    const std::int64_t count = rowCount_;
    return count >= 0 ? std::optional<std::size_t>(count) : std::nullopt;
}

std::function<ColumnTable()> CachedSource::openStart(std::size_t rows, const ColumnNames& columns,
                                                     const LoadOptions& options) {
    constexpr std::size_t mostRows = 10'000;
    if (rows > mostRows || !confirm_ || hasLoaded(columns) || isStale()) {
        return nullptr;
    }
    return [this, rows, columns, stop = options.stop] { return firstRows(rows, stop, columns); };
}

ColumnTable CachedSource::firstRows(std::size_t count, const JobToken& stop, std::optional<ColumnNames> columns) const {
    std::vector<Chunk> chunks = readChunks({.stop = stop, .columns = std::move(columns)}, count);
    for (Chunk& chunk : chunks) {
        chunk.rows = std::min(chunk.rows, count);
        count -= chunk.rows;
        for (Column& column : chunk.columns) {
            column = column.slice(0, chunk.rows);
        }
    }
    return ColumnTable(fields_, std::move(chunks));
}

void CachedSource::rememberInspection(std::optional<std::size_t> rows,
                                      std::function<void(const LoadOptions&)> confirm) {
    wasInspectedWhole_ = rows.has_value();
    rowCount_ = rows ? static_cast<std::int64_t>(*rows) : -1;
    confirm_ = std::move(confirm);
}

bool CachedSource::hasLoaded(const ColumnNames& columns) {
    const std::unique_lock turn(mutex_, std::try_to_lock);
    return turn && holds(columns);
}

bool CachedSource::holds(const ColumnNames& columns) const {
    const auto isMissing = [&](const Field& field) {
        return someColumns_ && columns.contains(field.name) && !someColumns_->contains(field.name);
    };
    return rows_ && std::ranges::none_of(fields_, isMissing);
}

void CachedSource::load(std::optional<ColumnNames> columns, LoadOptions options) {
    std::vector<Chunk> chunks;
    const auto readFile = [&] {
        if (confirm_ && isStale()) {
            confirm_(options);
        }
        options.columns = columns;
        chunks = readChunks(options, std::numeric_limits<std::size_t>::max());
    };
    readsSnapshot() ? readFile() : FileStamp(path()).guard(readFile);
    rows_ = std::make_shared<const ColumnTable>(fields_, std::move(chunks));
    someColumns_ = std::move(columns);
    rowCount_ = static_cast<std::int64_t>(rows_->rowCount());
}

std::vector<Chunk> CachedSource::readChunks(const LoadOptions& options, std::size_t enoughRows) const {
    std::vector<Chunk> chunks;
    std::size_t rows = 0;
    std::mutex mutex;
    read(path(), options, [&](std::size_t number, Chunk chunk) {
        const std::scoped_lock lock(mutex);
        rows += chunk.rows;
        chunks.resize(std::max(chunks.size(), number + 1));
        chunks[number] = std::move(chunk);
        return rows < enoughRows;
    });
    return chunks;
}

/// Other work may be reading the file, and stopping must not wait for that.
std::unique_lock<std::recursive_timed_mutex> CachedSource::waitForTurn(const JobToken& stop) {
    std::unique_lock turn(mutex_, std::defer_lock);
    // GCC 12's ThreadSanitizer does not see a lock that waits by the steady clock.
    while (!turn.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(20))) {
        throwIfStopped(stop);
    }
    return turn;
}

}  // namespace planstep
