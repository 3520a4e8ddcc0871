#include "core/sql/data_file.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/sql/parser/type_names.h"
#include "core/storage/cached_source.h"
#include "core/storage/files/file_formats.h"
#include "core/types/error.h"
#include "core/types/text/strings.h"

namespace planstep {
namespace {

constexpr std::string_view typePrefix = "type.";

bool canBeGivenToAColumn(const DataType& type) {
    static constexpr std::array ids{TypeId::Boolean, TypeId::Int,  TypeId::BigInt, TypeId::Decimal,
                                    TypeId::Double,  TypeId::Date, TypeId::Time,   TypeId::Timestamp};
    return type.nullable && (std::ranges::count(ids, type.id) > 0 || type == DataType::of(TypeId::Varchar));
}

DataType overridingType(const std::string& key, const std::string& written) {
    const auto refusal = [&] {
        return Error(
            say("'%1' must be BOOLEAN, INT, BIGINT, DECIMAL(p, s), DOUBLE, DATE, TIME, TIMESTAMP or STRING, not '%2'",
                key, written));
    };
    DataType type;
    try {
        // In DDL a bare TIME has no fraction, which here would drop digits that the file has.
        type = sql::parseType(equalsIgnoringCase(trimmed(written), "TIME") ? "TIME(6)" : written);
    } catch (const Error&) {
        throw refusal();
    }
    return canBeGivenToAColumn(type) ? type : throw refusal();
}

/// True if a value might not fit its column's new type.
bool overrideTypes(Inspection& inspection, const TableOptions& overrides) {
    bool mayNotFit = false;
    for (Field& field : inspection.table.fields) {
        if (const auto given = overrides.find(fmt::format("{}{}", typePrefix, field.name)); given != overrides.end()) {
            const DataType type = overridingType(given->first, given->second);
            mayNotFit = mayNotFit || (!type.isString() && type != field.type);
            overrideType(field, type, inspection);
        }
    }
    return mayNotFit;
}

bool readAlike(const FoundTable& a, const FoundTable& b) {
    const auto isSame = [](const Field& x, const Field& y) { return x.name == y.name && x.type == y.type; };
    return a.options == b.options && std::ranges::equal(a.fields, b.fields, isSame);
}

/// Gives an inspected table its final types and its source.
std::shared_ptr<CachedSource> complete(Inspection& inspection, const FileStamp& stamp, const TableOptions& overrides,
                                       const LoadOptions& options) {
    FoundTable& table = inspection.table;
    const auto confirm = [earlier = table, file = stamp.path(), overrides,
                          columns = options.columns](LoadOptions current) {
        current.columns = columns;
        std::vector<Inspection> now;
        inspectFile(file, overrides, current, now);
        if (std::ranges::none_of(now, [&](const Inspection& each) { return readAlike(each.table, earlier); })) {
            throw Error(say("the columns of '%1' have changed on disk since it was opened; plan the query again",
                            file.string()));
        }
    };
    const bool mayNotFit = overrideTypes(inspection, overrides);
    publishRemarks(inspection);
    std::shared_ptr<CachedSource> source = openFileSource(stamp, table.name, table.fields, table.options);
    source->rememberInspection(inspection.hasAllRows ? std::optional(inspection.rows) : std::nullopt, confirm);
    if (mayNotFit) {
        source->rows({options.threads, options.stop, options.unpackedBytes});
    }
    table.source = source;
    return source;
}

FileStamp stampOf(const std::filesystem::path& file) {
    return FileStamp(std::filesystem::absolute(file).lexically_normal());
}

}  // namespace

std::vector<FoundTable> openDataFile(const std::filesystem::path& file, const LoadOptions& options) {
    return openDataFile(file, {}, options);
}

std::vector<FoundTable> openDataFile(const std::filesystem::path& file, const TableOptions& overrides,
                                     const LoadOptions& options) {
    const FileStamp stamp = stampOf(file);
    std::vector<Inspection> inspections;
    inspectFile(stamp.path(), overrides, options, inspections);
    std::vector<FoundTable> tables;
    for (Inspection& inspection : inspections) {
        complete(inspection, stamp, overrides, options);
        tables.push_back(std::move(inspection.table));
    }
    return tables;
}

std::vector<TablePreview> previewDataFile(const std::filesystem::path& file, const TableOptions& overrides,
                                          std::size_t rows, const LoadOptions& options) {
    const FileStamp stamp = stampOf(file);
    std::vector<Inspection> inspections;
    try {
        inspectFile(stamp.path(), overrides, options, inspections);
    } catch (const Error& error) {
        if (inspections.empty()) {
            throw;
        }
        return {{.table = std::move(inspections.front().table), .failure = error.what()}};
    }
    std::vector<TablePreview> previews;
    for (Inspection& inspection : inspections) {
        TablePreview& preview = previews.emplace_back();
        try {
            preview.firstRows = std::make_shared<const ColumnTable>(
                complete(inspection, stamp, overrides, options)->firstRows(rows, options.stop));
        } catch (const Error& error) {
            preview.failure = error.what();
        }
        preview.table = std::move(inspection.table);
        preview.unsettledOptions = std::move(inspection.unsettledOptions);
    }
    return previews;
}

}  // namespace planstep
