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

private:
    struct Entry {
        std::string declaration;
        RowSourcePtr source;
    };

    std::mutex mutex_;
    /// By table, so that a changed declaration frees the old rows.
    std::map<std::string, Entry> entries_;
};

}  // namespace planstep
