#include "executor/operators/index_search.h"

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"

namespace planstep::engine {
namespace {

/// Whether the literal's value is one of that type as it stands.
bool isValueFor(const Expr& literal, const DataType& type) {
    const DataType& own = literal.type();
    return !literal.value().isNull() &&
           ((own.isInteger() && type.id == TypeId::BigInt) || (own.isString() && type.id == TypeId::Varchar) ||
            (own.id == type.id && (own.isInteger() || own.id == TypeId::Date)));
}

}  // namespace

std::optional<IndexSearch> IndexSearch::open(const Scan& scan, const Node* reader, RowSource& source) {
    const auto* calc = reader != nullptr ? reader->as<Calc>() : nullptr;
    if (calc == nullptr || !calc->condition || scan.limit) {
        return std::nullopt;
    }
    const std::vector<int> columns = scan.tableColumns();
    for (const Expr& conjunct : conjunctsOf(calc->condition)) {
        if (!conjunct.is(Op::Equals)) {
            continue;
        }
        const bool isReversed = conjunct.operand(0).isLiteral();
        const Expr& column = conjunct.operand(isReversed ? 1 : 0);
        const Expr& literal = conjunct.operand(isReversed ? 0 : 1);
        if (!column.isColumn() || !literal.isLiteral() || !isValueFor(literal, column.type())) {
            continue;
        }
        if (std::unique_ptr<KeyLookup> index = source.openIndex(columns[column.index()], columns)) {
            return IndexSearch(std::move(index), scan.table->fields[columns[column.index()]], literal.value());
        }
    }
    return std::nullopt;
}

Chunk IndexSearch::rows() const { return index_->find({{Column::constant(value_, key_.type, 1)}, 1}).rows; }

}  // namespace planstep::engine
