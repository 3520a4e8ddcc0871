#pragma once

#include "core/storage/cached_source.h"
#include "core/storage/csv/csv_format.h"

namespace planstep::csv {

/// The rows of a CSV file, or of a folder of them. A column of a type that cannot be run is all NULL.
class CsvSource final : public CachedSource {
public:
    CsvSource(std::filesystem::path path, Fields fields, Format format)
        : CachedSource(std::move(path)), fields_(std::move(fields)), format_(std::move(format)) {}

private:
    ColumnTable load(const LoadOptions& options) const override;

    Fields fields_;
    Format format_;
};

/// Detects a CSV file's encoding, separator, header and spellings, and infers its types from all its rows.
FoundTable openCsvFile(const std::filesystem::path& file, const LoadOptions& options);

}  // namespace planstep::csv
