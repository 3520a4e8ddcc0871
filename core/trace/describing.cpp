#include "core/trace/describing.h"

#include <algorithm>

#include "core/plan/expr/expr_walk.h"
#include "core/plan/notation/expr_text.h"
#include "core/plan/operators/joins/join.h"
#include "core/plan/plan_builders.h"
#include "core/plan/plan_tables.h"

namespace planstep::trace {

RowDescriber::RowDescriber(Fields row, int leftWidth, PlaceFinder places)
    : row_(std::move(row)), leftWidth_(leftWidth), places_(std::move(places)) {}

RowDescriber::RowDescriber(const planstep::Node& reader, PlaceFinder places)
    : row_(fieldsReadBy(reader)),
      leftWidth_(joinOf(reader) != nullptr ? reader.left()->width() : static_cast<int>(row_.size())),
      places_(std::move(places)) {}

ColumnRef RowDescriber::operator()(int column) const {
    const bool known = column >= 0 && std::cmp_less(column, row_.size());
    return {column, known ? displayName(row_[column]) : std::string(), known && column >= leftWidth_};
}

Expression RowDescriber::operator()(const Expr& expr) const {
    if (!expr) {
        return {.digest = "true", .readable = "TRUE"};
    }
    return {.digest = digestText(expr),
            .readable = readableText(expr, row_),
            .columns = (*this)(columnsInOrderOfUse({expr})),
            .equatesColumns = expr.is(Op::Equals) && std::ranges::all_of(expr.operands(), &Expr::isColumn),
            .place = expr.span() && places_ ? places_(expr.span()) : std::nullopt};
}

template <class Result, class Item>
Result RowDescriber::each(const std::vector<Item>& items) const {
    Result described;
    described.reserve(items.size());
    for (const Item& item : items) {
        described.push_back((*this)(item));
    }
    return described;
}

Expressions RowDescriber::operator()(const Exprs& exprs) const { return each<Expressions>(exprs); }

ColumnList RowDescriber::operator()(const std::vector<int>& columns) const { return each<ColumnList>(columns); }

ColumnGroups RowDescriber::operator()(const std::vector<std::vector<int>>& groups) const {
    return each<ColumnGroups>(groups);
}

Node describe(const planstep::Node& node, const PlaceFinder& places) {
    const RowDescriber reading(node, places);
    Summary summary = node.summary(reading.row());
    Node described{.notation = flinkNotation(node),
                   .title = std::move(summary.title),
                   .table = tableNameOf(node),
                   .conjuncts = reading(summary.conjuncts),
                   .details = std::move(summary.details),
                   .changelog = node.changelog().isEmpty() ? "" : node.changelog().toString()};
    described.columns.reserve(node.fields().size());
    for (const Field& field : node.fields()) {
        described.columns.push_back({field.name, sqlName(field.type), field.origin});
    }
    return described;
}

}  // namespace planstep::trace
