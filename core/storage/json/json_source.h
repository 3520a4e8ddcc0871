#pragma once

#include "core/storage/cached_source.h"
#include "core/storage/json/json_format.h"

namespace planstep::json {

/// The objects of a JSON file, or of a folder of them. A column takes the member of exactly its name, as in Flink.
class JsonSource final : public CachedSource {
public:
    JsonSource(FileStamp stamp, Fields fields, Format format)
        : CachedSource(std::move(stamp), std::move(fields)), format_(std::move(format)) {}

private:
    void read(const std::filesystem::path& file, const LoadOptions& options, const ChunkSink& sink) const override;

    Format format_;
};

}  // namespace planstep::json
