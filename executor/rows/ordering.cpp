#include "executor/rows/ordering.h"

#include <algorithm>

#include "executor/rows/chunks.h"
#include "executor/rows/elements.h"
#include "executor/rows/row_range.h"

namespace planstep::engine {
namespace {

std::weak_ordering compareByKey(RowRef a, RowRef b, const SortKey& key) {
    const Column& columnA = a.chunk.columns[key.column];
    const Column& columnB = b.chunk.columns[key.column];
    const bool aIsNull = columnA.isNull(a.row);
    const bool bIsNull = columnB.isNull(b.row);
    if (aIsNull || bIsNull) {
        return key.order.nullsFirst ? bIsNull <=> aIsNull : aIsNull <=> bIsNull;
    }
    return withElementType(columnA.layout(), [&]<class T>() {
        const T& x = columnA.values<T>()[columnA.isConstant() ? 0 : a.row];
        const T& y = columnB.values<T>()[columnB.isConstant() ? 0 : b.row];
        if (sameElement(x, y)) {
            return std::weak_ordering::equivalent;
        }
        return elementPrecedes(x, y) != key.order.descending ? std::weak_ordering::less : std::weak_ordering::greater;
    });
}

}  // namespace

Collation ascendingBy(const std::vector<int>& columns) {
    Collation keys;
    for (const int column : columns) {
        keys.push_back({column});
    }
    return keys;
}

std::weak_ordering compareRows(RowRef a, RowRef b, const Collation& keys) {
    for (const SortKey& key : keys) {
        if (const std::weak_ordering order = compareByKey(a, b, key); std::is_neq(order)) {
            return order;
        }
    }
    return std::weak_ordering::equivalent;
}

std::size_t countRowsBefore(const Chunk& sorted, RowRef bound, const Collation& keys, Ties ties) {
    const auto isBefore = [&](RowIndex row) {
        const std::weak_ordering order = compareRows({sorted, row}, bound, keys);
        return ties == Ties::Included ? std::is_lteq(order) : std::is_lt(order);
    };
    return RowRange{0, static_cast<RowIndex>(sorted.rows)}.firstWhereNot(isBefore);
}

Selection groupStarts(const Chunk& sorted, const Collation& keys) {
    const std::size_t rows = sorted.rows;
    std::vector<std::uint8_t> differs(rows);
    for (const SortKey& key : keys) {
        const Column column = sorted.columns[key.column].flattened();
        withElementType(column.layout(), [&, out = differs.data(), valid = column.validity()]<class T>() {
            const T* values = column.values<T>();
            for (std::size_t row = 1; row < rows; ++row) {
                const bool isSame = valid == nullptr || (valid[row] & valid[row - 1]) != 0
                                        ? sameElement(values[row], values[row - 1])
                                        : valid[row] == valid[row - 1];
                out[row] |= isSame ? 0 : 1;
            }
        });
    }
    return rowsWhere(rows, [&](RowIndex row) { return row == 0 || differs[row] != 0; });
}

}  // namespace planstep::engine
