#pragma once

#include "core/storage/cached_source.h"
#include "core/storage/sqlite/key_lookup.h"
#include "core/storage/sqlite/table_parts.h"
#include "core/types/job_token.h"

namespace planstep::sqlite {

/// One table or view of a SQLite file, which is only ever opened read-only. Columns are matched by name.
class SqliteSource final : public CachedSource {
public:
    SqliteSource(FileStamp stamp, std::string table, Fields fields)
        : CachedSource(std::move(stamp), std::move(fields)), table_(std::move(table)) {}

    std::unique_ptr<KeyLookup> openLookup(const std::vector<int>& keyColumns, const std::vector<int>& columns) override;
    std::unique_ptr<KeyLookup> openIndex(int keyColumn, std::size_t keys, const std::vector<int>& columns) override;
    std::vector<std::string> notices() const override;

private:
    void read(const std::filesystem::path& file, const LoadOptions& options, const ChunkSink& sink) const override;
    std::optional<TableStatistics> measureInPlace(const LoadOptions& options) const override;
    /// `sink` gets the chunks of each part in order, with the part's number.
    void forEachChunk(const TableParts& parts, Progress::Stage stage, const LoadOptions& options,
                      const ChunkSink& sink) const;
    std::unique_ptr<KeyLookup> prepare(const Database& database, const std::vector<int>& keyColumns,
                                       const std::vector<int>& columns, FoundOrder order);

    std::string table_;
    mutable ColumnNotices notices_;
    std::mutex searchableMutex_;
    /// By column, since finding out may take a scan.
    std::map<int, bool> searchable_;
};

}  // namespace planstep::sqlite
