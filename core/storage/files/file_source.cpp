#include "core/storage/files/file_source.h"

#include <algorithm>
#include <mutex>

#include "core/storage/files/file_formats.h"
#include "core/storage/files/file_metadata.h"
#include "core/storage/files/file_options.h"
#include "core/storage/files/file_union.h"
#include "core/storage/option_reader.h"
#include "core/storage/text/unpacker.h"

namespace planstep {
namespace {

std::uint64_t bytesOf(const Chunk& chunk) {
    std::uint64_t bytes = 0;
    for (const Column& column : chunk.columns) {
        bytes += column.bytes();
    }
    return bytes;
}

void insertColumns(const std::map<int, Value>& values, const Fields& fields, Chunk& chunk) {
    for (const auto& [position, value] : values) {
        const Column column = Column::constant(value, fields[position].type, chunk.rows).flattened().compacted();
        chunk.columns.insert(chunk.columns.begin() + position, column);
    }
}

}  // namespace

std::shared_ptr<FileTable> fileTableOf(std::filesystem::path path, Fields fields, TableOptions options,
                                       PathFields pathFields) {
    Fields stored;
    for (int i = 0; i < std::ssize(fields); ++i) {
        if (!pathFields.metadata.contains(i) && std::ranges::count(pathFields.partitionKeys, i) == 0) {
            stored.push_back(fields[i]);
        }
    }
    auto table = std::make_shared<FileTable>();
    if (const FileFormat* format = findFileFormat(formatOf(options))) {
        table->reader = OptionReader(options, "").flag(detectEachKey)
                            ? detectingReader(*format, std::move(stored), options)
                            : format->reader(std::move(stored), options);
    }
    table->path = std::move(path);
    table->fields = std::move(fields);
    table->pathFields = std::move(pathFields);
    table->options = std::move(options);
    return table;
}

FileSource::FileSource(FileStamp stamp, std::shared_ptr<FileTable> table, std::vector<Value> partitionValues)
    : CachedSource(std::move(stamp), table->fields),
      table_(std::move(table)),
      partitionValues_(std::move(partitionValues)) {}

void FileSource::read(const std::filesystem::path& path, const LoadOptions& options, const ChunkSink& sink) const {
    const std::uint64_t limit = options.unpackedBytes > 0 ? options.unpackedBytes : usableMemory();
    std::mutex mutex;
    std::size_t chunks = 0;
    std::uint64_t unpacked = 0;
    bool wantsMore = true;
    for (const std::filesystem::path& file : filesToRead(path, table_->path, table_->options)) {
        if (!wantsMore) {
            return;
        }
        if (file != path && isEmptyFile(file)) {
            continue;
        }
        const std::map<int, Value> values = pathValues(file);
        const bool isPacked = isCompressed(file) || findFileFormat(formatOf(table_->options))->isPacked;
        table_->reader(file, options, table_->notices, [&, earlierChunks = chunks](std::size_t number, Chunk chunk) {
            insertColumns(values, fields(), chunk);
            const std::uint64_t bytes = isPacked ? bytesOf(chunk) : 0;
            const std::scoped_lock lock(mutex);
            unpacked += bytes;
            requireRoomToUnpack(table_->path, table_->unpackedBytes + unpacked, limit);
            chunks = std::max(chunks, earlierChunks + number + 1);
            return wantsMore = sink(earlierChunks + number, std::move(chunk)) && wantsMore;
        });
    }
    table_->unpackedBytes += wantsMore ? unpacked : 0;
}

std::map<int, Value> FileSource::pathValues(const std::filesystem::path& file) const {
    std::map<int, Value> values;
    for (std::size_t i = 0; i < partitionValues_.size(); ++i) {
        values[table_->pathFields.partitionKeys[i]] = partitionValues_[i];
    }
    for (const auto& [position, key] : table_->pathFields.metadata) {
        values[position] = fileMetadataFor(fields()[position].name, key).of(file);
    }
    return values;
}

}  // namespace planstep
