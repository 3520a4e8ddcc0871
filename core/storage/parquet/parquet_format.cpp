#include "core/storage/parquet/parquet_format.h"

#ifdef PLANSTEP_HAS_PARQUET

#include <algorithm>
#include <atomic>

#include <arrow/api.h>
#include <arrow/io/file.h>
#include <fmt/format.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/schema.h>
#include <parquet/exception.h>

#include "core/platform/machine.h"
#include "core/platform/thread_pool.h"
#include "core/storage/files/file_union.h"
#include "core/storage/parquet/arrow_columns.h"
#include "core/storage/text/unpacker.h"
#include "core/types/error.h"
#include "core/types/type_rules.h"

namespace planstep::parquet {
namespace {

constexpr std::int64_t rowsInBatch = 65'536;

/// One thread uses it at a time.
class ParquetFile {
public:
    explicit ParquetFile(std::filesystem::path path) : path_(std::move(path)) {
        ::parquet::ArrowReaderProperties properties;
        properties.set_batch_size(rowsInBatch);
        properties.set_arrow_extensions_enabled(true);
        // Old files have timestamps of 96 bits, whose years would overflow as nanoseconds.
        properties.set_coerce_int96_timestamp_unit(arrow::TimeUnit::MICRO);
        ::parquet::ReaderProperties checked;
        checked.set_page_checksum_verification(true);
        ::parquet::arrow::FileReaderBuilder builder;
        require(builder.Open(valueOf(arrow::io::ReadableFile::Open(path_.string())), checked));
        reader_ = valueOf(builder.properties(properties)->Build());
        require(reader_->GetSchema(&schema_));
    }

    const arrow::FieldVector& fields() const { return schema_->fields(); }
    const ::parquet::FileMetaData& metadata() const { return *reader_->parquet_reader()->metadata(); }

    /// Gives the batches of a row group to `take`, until that returns false.
    bool readGroup(int group, const Fields& wanted, const std::function<bool(const arrow::RecordBatch&)>& take) {
        std::vector<int> leaves;
        for (int leaf = 0; leaf < metadata().num_columns(); ++leaf) {
            if (std::ranges::count(wanted, metadata().schema()->GetColumnRoot(leaf)->name(), &Field::name) > 0) {
                leaves.push_back(leaf);
            }
        }
        const auto batches = valueOf(reader_->GetRecordBatchReader({group}, leaves));
        while (const std::shared_ptr<arrow::RecordBatch> batch = valueOf(batches->Next())) {
            require(batch->ValidateFull());
            if (!take(*batch)) {
                return false;
            }
        }
        return true;
    }

private:
    void require(const arrow::Status& status) const {
        if (!status.ok()) {
            throw Error(say("cannot read '%1': %2", path_.string(), status.message()));
        }
    }

    template <class T>
    T valueOf(arrow::Result<T> result) const {
        require(result.status());
        return std::move(result).ValueUnsafe();
    }

    std::filesystem::path path_;
    std::unique_ptr<::parquet::arrow::FileReader> reader_;
    std::shared_ptr<arrow::Schema> schema_;
};

Chunk chunkOf(const arrow::RecordBatch& batch, const Fields& fields, const LoadOptions& load,
              const std::filesystem::path& file) {
    Chunk chunk{.rows = static_cast<std::size_t>(batch.num_rows())};
    for (const Field& field : fields) {
        if (!load.wants(field)) {
            chunk.columns.push_back(Column::constant({}, field.type, chunk.rows));
            continue;
        }
        try {
            const std::shared_ptr<arrow::Array> array = batch.GetColumnByName(field.name);
            const Column& column =
                chunk.columns.emplace_back(columnOf(array.get(), chunk.rows, field.type).compacted());
            if (!field.type.nullable && column.validity() != nullptr) {
                throw Error(say("it has a NULL, but is declared NOT NULL"));
            }
        } catch (const Error& error) {
            throw Error(say("'%1', column %2: %3", file.string(), field.name, error.message()));
        }
    }
    return chunk;
}

void readFile(const Fields& fields, const std::filesystem::path& file, const LoadOptions& load, ColumnNotices& notices,
              const ChunkSink& sink) {
    const ParquetFile first(file);
    const ::parquet::FileMetaData& metadata = first.metadata();
    Fields wanted;
    std::ranges::copy_if(fields, std::back_inserter(wanted), [&](const Field& field) { return load.wants(field); });
    // A value takes a byte at least, however well the file packs it.
    requireRoomToUnpack(file, metadata.num_rows() * wanted.size(), usableMemory());
    for (const Field& field : wanted) {
        if (std::ranges::none_of(first.fields(), [&](const auto& held) { return held->name() == field.name; })) {
            notices.add(field.name,
                        fmt::format("{} has no column {}, which is NULL there", file.filename().string(), field.name));
        }
    }
    std::vector<std::size_t> firstChunks{0};
    for (int group = 0; group < metadata.num_row_groups(); ++group) {
        firstChunks.push_back(firstChunks.back() +
                              ((metadata.RowGroup(group)->num_rows() + rowsInBatch - 1) / rowsInBatch));
    }
    ProgressMeter meter(load.stop, Progress::Stage::Loading, file.filename().string(), metadata.num_rows());
    std::atomic<int> nextGroup = 0;
    ThreadPool pool;
    pool.share(std::clamp(metadata.num_row_groups(), 1, load.threads), [&](std::size_t /*worker*/) {
        ParquetFile own(file);
        for (int group = nextGroup++; group < metadata.num_row_groups() && !pool.hasFailed(); group = nextGroup++) {
            std::size_t number = firstChunks[group];
            const bool wantsMore = own.readGroup(group, wanted, [&](const arrow::RecordBatch& batch) {
                throwIfStopped(load.stop);
                meter.advance(batch.num_rows());
                if (number == firstChunks[group + 1]) {
                    throw Error(say("cannot read '%1': %2", file.string(), say("it has more rows than it says")));
                }
                return sink(number++, chunkOf(batch, fields, load, file));
            });
            if (!wantsMore) {
                break;
            }
        }
    });
}

}  // namespace

bool recognizes(std::string_view start) { return start.starts_with("PAR1\x15"); }

void inspect(Files files, const LoadOptions& /*options*/, Inspection& inspection) {
    Fields& fields = inspection.table.fields;
    inspectEach(files, inspection.table, [&](const std::filesystem::path& path, FoundTable& part) {
        const ParquetFile file(path);
        inspection.rows += file.metadata().num_rows();
        std::vector<std::string> names;
        for (const std::shared_ptr<arrow::Field>& held : file.fields()) {
            if (std::ranges::count(names, held->name()) > 0) {
                throw Error(say("'%1' has two columns named %2", path.string(), held->name()));
            }
            const std::string& name = names.emplace_back(held->name());
            const DataType type = typeOf(*held->type(), name, part.notices);
            const auto earlier = std::ranges::find(fields, name, &Field::name);
            if (earlier == fields.end()) {
                fields.push_back({name, type});
                continue;
            }
            const std::optional<DataType> common = commonType(earlier->type, type);
            if (!common) {
                throw Error(say("column %1 is %2 in '%3', but %4 in the files before it", name, sqlName(type),
                                path.string(), sqlName(earlier->type)));
            }
            earlier->type = *common;
        }
        return names;
    });
    for (Field& field : fields) {
        field.type = field.type.id == TypeId::Null ? DataType::of(TypeId::Varchar) : field.type;
    }
}

std::vector<std::string> detect(const std::filesystem::path& /*file*/, const JobToken& /*stop*/,
                                FoundTable& /*table*/) {
    return {};
}

FileReader fileReader(Fields fields, const TableOptions& /*options*/) {
    return std::bind_front(readFile, std::move(fields));
}

}  // namespace planstep::parquet

#endif
