#include "executor/operators/partial_read.h"

#include <memory>

#include <utility>
#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_builders.h"

namespace planstep::engine {
namespace {

constexpr std::size_t mostKeysSought = 10'000;

using Keys = std::vector<std::vector<Value>>;

/// None if they are too many.
Keys integersIn(const RangeSet& values) {
    Keys keys;
    for (const auto& [low, high] : values.ranges()) {
        if (!low.value.isInteger() || !high.value.isInteger() ||
            Int128{high.value.integer()} - low.value.integer() + keys.size() > mostKeysSought) {
            return {};
        }
        const Int128 end = Int128{high.value.integer()} + (high.included ? 1 : 0);
        for (Int128 key = Int128{low.value.integer()} + (low.included ? 0 : 1); key < end; ++key) {
            keys.push_back({Value::ofInteger(static_cast<std::int64_t>(key))});
        }
    }
    return keys;
}

/// The values of its column for which a conjunct can hold, ascending; none if that is not plain.
Keys keysAdmittedBy(const Expr& conjunct) {
    if (conjunct.kind() == ExprKind::Search) {
        const Expr& column = conjunct.operand(0);
        const bool isPlain =
            column.isColumn() && column.type().id == TypeId::BigInt && conjunct.sarg().nullAs != NullAs::True;
        return isPlain ? integersIn(conjunct.sarg().values) : Keys();
    }
    if (!conjunct.is(Op::Equals)) {
        return {};
    }
    const bool isReversed = conjunct.operand(0).isLiteral();
    const Expr& column = conjunct.operand(isReversed ? 1 : 0);
    const Expr& literal = conjunct.operand(isReversed ? 0 : 1);
    if (!column.isColumn() || !literal.isLiteral() || literal.value().isNull()) {
        return {};
    }
    const DataType& own = literal.type();
    const TypeId wanted = column.type().id;
    const bool fits = (own.isInteger() && wanted == TypeId::BigInt) || (own.isString() && wanted == TypeId::Varchar) ||
                      (own.id == wanted && (own.isInteger() || wanted == TypeId::Date));
    return fits ? Keys{{literal.value()}} : Keys();
}

std::optional<PartialRead> openByKey(const Scan& scan, const Expr& condition, RowSource& source) {
    const std::vector<int> columns = scan.tableColumns();
    for (const Expr& conjunct : conjunctsOf(condition)) {
        Keys keys = keysAdmittedBy(conjunct);
        if (keys.empty()) {
            continue;
        }
        const int keyColumn = columns[columnsRead(conjunct).front()];
        if (std::shared_ptr<KeyLookup> index = source.openIndex(keyColumn, keys.size(), columns)) {
            const Field& key = scan.table->fields[keyColumn];
            const auto find = [index = std::move(index), keys = std::move(keys), &key, &scan] {
                return ColumnTable(scan.deriveFields({}),
                                   {index->find(ColumnTable::fromRows({key}, keys).chunks().front()).rows});
            };
            return PartialRead{find, {"read only the rows that the index on %1 found", {arg::code(key.name)}}};
        }
    }
    return std::nullopt;
}

std::optional<PartialRead> openFirstRows(const Scan& scan, std::size_t count, RowSource& source,
                                         const LoadOptions& options) {
    std::function<ColumnTable()> read = source.openStart(count, columnsWanted(scan, nullptr), options);
    if (!read) {
        return std::nullopt;
    }
    const auto project = [read = std::move(read), &scan] {
        std::vector<Chunk> chunks = read().chunks();
        for (Chunk& chunk : chunks) {
            const std::vector<Column> all = std::exchange(chunk.columns, {});
            for (const int column : scan.tableColumns()) {
                chunk.columns.push_back(all[column]);
            }
        }
        return ColumnTable(scan.deriveFields({}), std::move(chunks));
    };
    return PartialRead{project, {"read only the first rows"}};
}

}  // namespace

ColumnNames columnsWanted(const Scan& scan, const Node* reader) {
    const std::vector<int> columns = scan.tableColumns();
    const bool projects = reader != nullptr && reader->kind() == NodeKind::Calc;
    ColumnNames names;
    for (const int position :
         projects ? columnsRead(reader->expressions()) : indexRange(0, static_cast<int>(columns.size()))) {
        names.insert(scan.table->fields[columns[position]].name);
    }
    return names;
}

std::optional<PartialRead> openPartialRead(const Scan& scan, const Node* reader, RowSource& source,
                                           const LoadOptions& options) {
    if (scan.limit) {
        return openFirstRows(scan, *scan.limit, source, options);
    }
    if (const auto* limit = reader != nullptr ? reader->as<Limit>() : nullptr;
        limit != nullptr && limit->keys.empty() && limit->fetch) {
        return openFirstRows(scan, static_cast<std::size_t>(limit->offset) + *limit->fetch, source, options);
    }
    const auto* calc = reader != nullptr ? reader->as<Calc>() : nullptr;
    return calc != nullptr && calc->condition ? openByKey(scan, calc->condition, source) : std::nullopt;
}

}  // namespace planstep::engine
