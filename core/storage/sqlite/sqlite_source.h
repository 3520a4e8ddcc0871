#pragma once

#include <functional>

#include "core/storage/cached_source.h"

namespace planstep::sqlite {

/// One table or view of a SQLite file, which is only ever opened read-only. Columns are matched by name.
class SqliteSource final : public CachedSource {
public:
    SqliteSource(std::filesystem::path file, std::string table, Fields fields)
        : CachedSource(std::move(file)), table_(std::move(table)), fields_(std::move(fields)) {}

    std::unique_ptr<KeyLookup> openLookup(const std::vector<int>& keyColumns, const std::vector<int>& columns) override;

private:
    ColumnTable load(const LoadOptions& options) const override;
    std::optional<TableStatistics> measureInPlace(const LoadOptions& options) const override;
    void forEachChunk(const LoadOptions& options, const std::function<void(Chunk)>& consume) const;

    std::string table_;
    Fields fields_;
};

/// All tables and views of a database, with the types that their values have.
std::vector<FoundTable> openSqliteFile(const std::filesystem::path& file, const LoadOptions& options);

}  // namespace planstep::sqlite
