#include "executor/rows/key_types.h"

#include "executor/expressions/compiled_expr.h"

namespace planstep::engine {

bool storedAlike(const DataType& a, const DataType& b) {
    const bool sameFamily = a.id == b.id || (a.isString() && b.isString()) || (a.isExactNumber() && b.isExactNumber());
    return sameFamily && layoutOf(a) == layoutOf(b) && a.scale == b.scale;
}

Column inKeyType(const Column& column, const DataType& type) {
    return (storedAlike(column.type(), type) ? column : castColumn(column, type)).flattened();
}

}  // namespace planstep::engine
