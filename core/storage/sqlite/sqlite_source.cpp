#include "core/storage/sqlite/sqlite_source.h"

#include <algorithm>

#include <atomic>
#include <ranges>
#include "core/storage/columns/column_measurer.h"
#include "core/storage/sqlite/key_lookup.h"
#include "core/storage/sqlite/table_reader.h"

namespace planstep::sqlite {
namespace {

constexpr std::size_t chunkRows = 32'768;

Fields fieldsAt(const Fields& fields, const std::vector<int>& positions) {
    Fields chosen;
    std::ranges::transform(positions, std::back_inserter(chosen), [&](int position) { return fields[position]; });
    return chosen;
}

}  // namespace

void SqliteSource::forEachChunk(const TableParts& parts, Progress::Stage stage, const LoadOptions& options,
                                const ChunkSink& sink) const {
    ProgressMeter meter(options.stop, stage, table_, knownRowCount().value_or(0));
    Fields wanted;
    std::ranges::copy_if(fields(), std::back_inserter(wanted), [&](const Field& each) { return options.wants(each); });
    const auto finish = [&](ChunkBuilder& builder) {
        Chunk chunk = builder.finish();
        meter.advance(chunk.rows);
        for (std::size_t i = 0; i < fields().size(); ++i) {
            if (!options.wants(fields()[i])) {
                chunk.columns.insert(chunk.columns.begin() + static_cast<std::ptrdiff_t>(i),
                                     Column::constant({}, fields()[i].type, chunk.rows));
            }
        }
        return chunk;
    };
    parts.forEach(wanted, [&](std::size_t part, Statement& rows) {
        ChunkBuilder builder(table_, wanted, notices_);
        while (rows.next()) {
            builder.appendRow(rows);
            if (builder.rows() == chunkRows && !sink(part, finish(builder))) {
                return;
            }
        }
        sink(part, finish(builder));
    });
}

void SqliteSource::read(const std::filesystem::path& file, const LoadOptions& options, const ChunkSink& sink) const {
    const TableParts parts(file, table_, options);
    // A chunk has no number until those of the parts before it are counted.
    std::vector<std::vector<Chunk>> waiting(parts.size());
    std::size_t number = 0;
    forEachChunk(parts, Progress::Stage::Loading, options, [&](std::size_t part, Chunk chunk) {
        if (part == 0) {
            return sink(number++, std::move(chunk));
        }
        waiting[part].push_back(std::move(chunk));
        return true;
    });
    for (Chunk& chunk : std::views::join(waiting)) {
        sink(number++, std::move(chunk));
    }
}

std::optional<TableStatistics> SqliteSource::measureInPlace(const LoadOptions& options) const {
    std::atomic<std::size_t> rows = 0;
    std::vector<ColumnMeasurer> measurers(fields().size());
    std::vector<std::mutex> turns(fields().size());
    const TableParts parts(path(), table_, options);
    forEachChunk(parts, Progress::Stage::Measuring, options, [&](std::size_t /*part*/, const Chunk& chunk) {
        rows += chunk.rows;
        for (std::size_t i = 0; i < measurers.size(); ++i) {
            const std::scoped_lock turn(turns[i]);
            measurers[i].add(chunk.columns[i]);
        }
        return true;
    });
    TableStatistics statistics{.rows = static_cast<double>(rows), .origin = StatisticsOrigin::Measured};
    for (const ColumnMeasurer& measurer : measurers) {
        statistics.columns.push_back(measurer.finish());
    }
    return statistics;
}

std::vector<std::string> SqliteSource::notices() const {
    return wasInspectedWhole() ? std::vector<std::string>() : notices_.all();
}

std::unique_ptr<KeyLookup> SqliteSource::openLookup(const std::vector<int>& keyColumns,
                                                    const std::vector<int>& columns) {
    return prepare(openWhole(path()), keyColumns, columns, FoundOrder::Any);
}

std::unique_ptr<KeyLookup> SqliteSource::openIndex(int keyColumn, std::size_t keys, const std::vector<int>& columns) {
    const std::vector<std::string> names = namesOf(fieldsAt(fields(), columns));
    if (hasLoaded({names.begin(), names.end()})) {
        return nullptr;
    }
    const Database database = openWhole(path());
    const std::string& key = fields()[keyColumn].name;
    const bool isIndexed =
        hasRowIds(database, table_) && ((isRowId(database, table_, key) && fields()[keyColumn].type.isInteger()) ||
                                        (keys == 1 && leadsIndex(database, table_, key)));
    return isIndexed ? prepare(database, {keyColumn}, columns, FoundOrder::OfRowIds) : nullptr;
}

std::unique_ptr<KeyLookup> SqliteSource::prepare(const Database& database, const std::vector<int>& keyColumns,
                                                 const std::vector<int>& columns, FoundOrder order) {
    const std::scoped_lock lock(searchableMutex_);
    for (const int column : keyColumns) {
        if (!searchable_.contains(column)) {
            searchable_.emplace(column, isSearchable(database, table_, fields()[column]));
        }
        if (!searchable_.at(column)) {
            return nullptr;
        }
    }
    return prepareLookup(database, table_, fieldsAt(fields(), keyColumns), fieldsAt(fields(), columns), order,
                         notices_);
}

}  // namespace planstep::sqlite
