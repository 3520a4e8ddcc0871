#pragma once

#include "core/storage/cached_source.h"
#include "core/storage/csv/csv_format.h"

namespace planstep::csv {

/// The rows of a CSV file, or of a folder of them.
class CsvSource final : public CachedSource {
public:
    CsvSource(FileStamp stamp, Fields fields, Format format)
        : CachedSource(std::move(stamp), std::move(fields)), format_(std::move(format)) {}

private:
    void read(const std::filesystem::path& file, const LoadOptions& options, const ChunkSink& sink) const override;

    Format format_;
};

}  // namespace planstep::csv
