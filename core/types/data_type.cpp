#include "core/types/data_type.h"

#include <algorithm>

#include <fmt/compile.h>
#include <fmt/format.h>

#include "core/types/text/strings.h"

namespace planstep {
namespace {

int defaultPrecision(TypeId id) {
    switch (id) {
        case TypeId::Decimal: return 10;
        case TypeId::Char:
        case TypeId::FixedBinary: return 1;
        case TypeId::Varchar:
        case TypeId::Binary: return DataType::maxStringLength;
        case TypeId::Timestamp:
        case TypeId::TimestampLtz: return 6;
        default: return 0;
    }
}

std::string intervalName(const DataType& type, const char* defaultUnit) {
    return fmt::format("INTERVAL {}", type.intervalUnit != nullptr ? type.intervalUnit : defaultUnit);
}

DataType withChildren(TypeId id, Fields children) {
    DataType type = DataType::of(id);
    type.children = std::make_shared<const Fields>(std::move(children));
    return type;
}

std::string nestedName(const DataType& type, std::string (*nameOf)(const DataType&)) {
    switch (type.id) {
        case TypeId::Array: return fmt::format("ARRAY<{}>", nameOf(type.child(0)));
        case TypeId::Multiset: return fmt::format("MULTISET<{}>", nameOf(type.child(0)));
        case TypeId::Map: return fmt::format("MAP<{}, {}>", nameOf(type.child(0)), nameOf(type.child(1)));
        default: break;
    }
    const auto fieldText = [&](const Field& field) { return enquoted(field.name, '`') + ' ' + nameOf(field.type); };
    return fmt::format("ROW<{}>", joined(*type.children, ", ", fieldText));
}

}  // namespace

DataType DataType::of(TypeId id) { return of(id, defaultPrecision(id)); }

DataType DataType::of(TypeId id, int precision) { return {.id = id, .precision = precision}; }

DataType DataType::decimal(int precision, int scale) {
    return {.id = TypeId::Decimal, .precision = precision, .scale = scale};
}

DataType DataType::row(Fields fields) { return withChildren(TypeId::Row, std::move(fields)); }

DataType DataType::array(DataType element) { return withChildren(TypeId::Array, {{"element", std::move(element)}}); }

DataType DataType::map(DataType key, DataType value) {
    return withChildren(TypeId::Map, {{"key", std::move(key)}, {"value", std::move(value)}});
}

DataType DataType::multiset(DataType element) {
    return withChildren(TypeId::Multiset, {{"key", std::move(element)}, {"value", of(TypeId::Int)}});
}

DataType DataType::json(DataType shape) { return withChildren(TypeId::Varchar, {{"shape", std::move(shape)}}); }

DataType DataType::jsonDocument() {
    static const DataType type = withChildren(TypeId::Varchar, {});
    return type;
}

bool DataType::isRunnable() const {
    return isNested() ? std::ranges::all_of(*children, &DataType::isRunnable, &Field::type) : id != TypeId::Raw;
}

const DataType* DataType::jsonShape() const {
    return isString() && children && !children->empty() ? &child(0) : nullptr;
}

bool DataType::isJsonDocument() const { return isString() && children && children->empty(); }

DataType DataType::withNullable(bool isNullable) const {
    DataType result = *this;
    result.nullable = isNullable;
    return result;
}

DataType DataType::withTimeAttribute(TimeAttribute attribute) const {
    DataType result = *this;
    result.timeAttribute = attribute;
    return result;
}

bool DataType::equalsIgnoringNullability(const DataType& other) const {
    if (id != other.id || precision != other.precision || scale != other.scale) {
        return false;
    }
    if (!isNested() || children == other.children) {
        return true;
    }
    return std::ranges::equal(*children, *other.children, [](const Field& a, const Field& b) {
        return a.name == b.name && a.type.equalsIgnoringNullability(b.type);
    });
}

bool DataType::operator==(const DataType& other) const {
    return nullable == other.nullable && equalsIgnoringNullability(other);
}

std::vector<std::string> namesOf(const Fields& fields) {
    std::vector<std::string> names;
    names.reserve(fields.size());
    for (const Field& field : fields) {
        names.push_back(field.name);
    }
    return names;
}

std::string sqlName(const DataType& type) {
    const bool unbounded = type.precision == DataType::maxStringLength;
    switch (type.id) {
        case TypeId::Null: return "NULL";
        case TypeId::Boolean: return "BOOLEAN";
        case TypeId::TinyInt: return "TINYINT";
        case TypeId::SmallInt: return "SMALLINT";
        case TypeId::Int: return "INT";
        case TypeId::BigInt: return "BIGINT";
        case TypeId::Decimal: return fmt::format(FMT_COMPILE("DECIMAL({}, {})"), type.precision, type.scale);
        case TypeId::Float: return "FLOAT";
        case TypeId::Double: return "DOUBLE";
        case TypeId::Char: return fmt::format("CHAR({})", type.precision);
        case TypeId::Varchar: return unbounded ? "STRING" : fmt::format("VARCHAR({})", type.precision);
        case TypeId::Date: return "DATE";
        case TypeId::Time: return fmt::format("TIME({})", type.precision);
        case TypeId::Timestamp: return fmt::format("TIMESTAMP({})", type.precision);
        case TypeId::TimestampLtz: return fmt::format("TIMESTAMP_LTZ({})", type.precision);
        case TypeId::IntervalMonths: return intervalName(type, "MONTH");
        case TypeId::IntervalMillis: return intervalName(type, "SECOND");
        case TypeId::Symbol: return "SYMBOL";
        case TypeId::Binary: return unbounded ? "BYTES" : fmt::format("VARBINARY({})", type.precision);
        case TypeId::FixedBinary: return fmt::format("BINARY({})", type.precision);
        case TypeId::Row:
        case TypeId::Array:
        case TypeId::Map:
        case TypeId::Multiset: return nestedName(type, sqlName);
        case TypeId::Raw: return "RAW";
    }
    return {};
}

std::string sqlNameWithNullability(const DataType& type) {
    return (type.isNested() ? nestedName(type, sqlNameWithNullability) : sqlName(type)) +
           (type.nullable ? "" : " NOT NULL");
}

std::string plannerName(const DataType& type) {
    switch (type.id) {
        case TypeId::Int: return "INTEGER";
        case TypeId::Varchar: return fmt::format("VARCHAR({})", type.precision);
        case TypeId::Binary: return fmt::format("VARBINARY({})", type.precision);
        case TypeId::TimestampLtz: return fmt::format("TIMESTAMP_WITH_LOCAL_TIME_ZONE({})", type.precision);
        case TypeId::Array: return plannerName(type.child(0)) + " ARRAY";
        case TypeId::Multiset: return plannerName(type.child(0)) + " MULTISET";
        case TypeId::Map: return fmt::format("({}, {}) MAP", plannerName(type.child(0)), plannerName(type.child(1)));
        case TypeId::Row: return fmt::format("RecordType:peek_no_expand({})", plannerFieldList(*type.children));
        default: return sqlName(type);
    }
}

std::string plannerFieldList(const Fields& fields) {
    return joined(fields, ", ", [](const Field& field) {
        const std::string_view mark = timeAttributeMarks.at(static_cast<std::size_t>(field.type.timeAttribute));
        const bool isInstant = !mark.empty() && field.type.id == TypeId::TimestampLtz;
        return fmt::format("{}{} {}", isInstant ? sqlName(field.type) : plannerName(field.type), mark, field.name);
    });
}

}  // namespace planstep
