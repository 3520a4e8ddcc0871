#include "core/storage/sqlite/table_parts.h"

#include <fmt/format.h>
#include <algorithm>
#include <atomic>
#include <limits>

#include "core/platform/thread_pool.h"
#include "core/storage/sqlite/table_reader.h"

namespace planstep::sqlite {
namespace {

constexpr std::size_t leastRowIdsInPart = 16'384;
constexpr std::size_t mostParts = 256;

/// Changes whenever another connection commits.
Value dataVersion(const Database& database) {
    Statement version(database, "PRAGMA data_version");
    version.next();
    return version.value(0);
}

void beginReading(const Database& database) { database.execute("BEGIN; SELECT 1 FROM sqlite_schema LIMIT 1"); }

}  // namespace

bool hasRowIds(const Database& database, const std::string& table) {
    Statement found(database,
                    "SELECT 1 FROM pragma_table_list(?1) WHERE type = 'table' AND NOT wr AND NOT EXISTS "
                    "(SELECT 1 FROM pragma_table_xinfo(?1) WHERE name = '_rowid_' COLLATE NOCASE)");
    found.bind(1, Value::ofString(table));
    return found.next();
}

bool isRowId(const Database& database, const std::string& table, const std::string& column) {
    // Any other key has an index of its own.
    Statement found(database,
                    "SELECT 1 FROM pragma_table_xinfo(?1) WHERE pk = 1 AND name = ?2 COLLATE NOCASE "
                    "AND NOT EXISTS (SELECT 1 FROM pragma_index_list(?1) WHERE origin = 'pk')");
    found.bind(1, Value::ofString(table));
    found.bind(2, Value::ofString(column));
    return found.next();
}

TableParts::TableParts(const std::filesystem::path& file, std::string table, const LoadOptions& options)
    : table_(std::move(table)), connections_{openWhole(file, options.stop)} {
    if (options.threads > 1 && hasRowIds(database(), table_)) {
        divide(file, options);
    }
}

void TableParts::divide(const std::filesystem::path& file, const LoadOptions& options) {
    Int128 first = 0;
    Int128 width = 0;
    if (Statement ends(database(), fmt::format("SELECT (SELECT min(_rowid_) FROM {0}), (SELECT max(_rowid_) FROM {0})",
                                               quotedName(table_)));
        ends.next()) {
        first = ends.stored(0).integer;
        width = ends.stored(1).integer - first;
    }
    const auto parts = static_cast<std::size_t>(std::min<Int128>(width / leastRowIdsInPart, mostParts));
    if (parts < 2) {
        return;
    }
    const Value version = dataVersion(database());
    std::vector<Database> readers;
    while (readers.size() < std::min<std::size_t>(options.threads, parts)) {
        beginReading(readers.emplace_back(Database::openReadOnly(file, options.stop)));
    }
    // After a commit in between, they would see different rows.
    if (dataVersion(database()) != version) {
        return;
    }
    connections_ = std::move(readers);
    starts_ = {std::numeric_limits<std::int64_t>::min()};
    for (std::size_t part = 1; part < parts; ++part) {
        starts_.push_back(static_cast<std::int64_t>(first + (width * part / parts)));
    }
}

void TableParts::forEach(const Fields& fields, const std::function<void(std::size_t, Statement&)>& read) const {
    // An index that covers the fields would give the rows in another order.
    const std::string select = selectFrom(table_, fields) + " NOT INDEXED";
    if (size() == 1) {
        Statement rows(database(), select);
        read(0, rows);
        requireNoForeignSearch(database(), table_);
        return;
    }
    std::atomic<std::size_t> next = 0;
    ThreadPool pool;
    pool.share(connections_.size(), [&](std::size_t worker) {
        Statement rows(connections_[worker], select + " WHERE _rowid_ BETWEEN ?1 AND ?2");
        for (std::size_t part = next++; part < size() && !pool.hasFailed(); part = next++) {
            rows.reset();
            rows.bind(1, Value::ofInteger(starts_[part]));
            rows.bind(2, Value::ofInteger(part + 1 < size() ? starts_[part + 1] - 1
                                                            : std::numeric_limits<std::int64_t>::max()));
            read(part, rows);
        }
    });
}

}  // namespace planstep::sqlite
