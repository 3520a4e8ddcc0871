#pragma once

#include <map>
#include <mutex>
#include <string>

#include "core/catalog/table.h"

namespace planstep {

/// Hands a script that is run again the sources of its last run, so that files are read once. Thread-safe.
class SourceCache {
public:
    RowSourcePtr open(const Table& table);
    /// Inspects the file only if it, or the overrides, changed since the last call.
    std::vector<FoundTable> openAgain(const std::filesystem::path& file, const TableOptions& overrides,
                                      const LoadOptions& options);

private:
    struct Entry {
        std::string declaration;
        RowSourcePtr source;
    };

    struct FileEntry {
        TableOptions overrides;
        std::vector<FoundTable> tables;
    };

    std::mutex mutex_;
    /// By table, so that a changed declaration frees the old rows.
    std::map<std::string, Entry> entries_;
    std::map<std::filesystem::path, FileEntry> files_;
};

}  // namespace planstep
