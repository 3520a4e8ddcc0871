#include "executor/expressions/compiler.h"

#include <algorithm>
#include <array>

#include <span>
#include "core/plan/expr/captured_errors.h"
#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/types/error.h"
#include "executor/expressions/cast.h"
#include "executor/expressions/comparison.h"
#include "executor/expressions/conditionals.h"
#include "executor/expressions/over_dictionary.h"
#include "executor/expressions/subquery.h"

namespace planstep::kernels {
namespace {

class ColumnReference final : public Kernel {
public:
    ColumnReference(int index, DataType type) : index_(index), type_(std::move(type)) {}

    Column evaluate(const Rows& rows) const override {
        Column column = rows.column(index_);
        return column.type().id == TypeId::Null ? castColumn(column, type_) : column;
    }

private:
    int index_;
    DataType type_;
};

class Constant final : public Kernel {
public:
    explicit Constant(Column column) : column_(std::move(column)) {}

    const Column& column() const { return column_; }
    Column evaluate(const Rows& rows) const override { return column_.repeat(0, rows.size()); }

private:
    Column column_;
};

const Constant* asConstant(const KernelPtr& kernel) { return dynamic_cast<const Constant*>(kernel.get()); }

/// A function that needs all its operands.
class Call final : public Kernel {
public:
    Call(const Function& function, Operation operation, const Expr& expr, Kernels operands,
         const EvaluationContext& context)
        : function_(function),
          operation_(std::move(operation)),
          type_(expr.type()),
          span_(expr.span()),
          operands_(std::move(operands)),
          startTime_(context.startTime),
          timeZone_(context.timeZone) {}

    Column evaluate(const Rows& rows) const override {
        Arguments arguments{function_.name, type_, rows.size(), {}, startTime_, timeZone_};
        arguments.columns.reserve(operands_.size());
        for (const KernelPtr& operand : operands_) {
            arguments.columns.push_back(operand->evaluate(rows));
        }
        if (function_.isStrict && std::ranges::any_of(arguments.columns, isAllNull)) {
            return Column::constant(Value(), type_, rows.size());
        }
        if (!function_.isDeterministic || !std::ranges::all_of(arguments.columns, &Column::isConstant)) {
            return apply(arguments);
        }
        arguments.rows = 1;
        for (Column& column : arguments.columns) {
            column = column.slice(0, 1);
        }
        return apply(arguments).repeat(0, rows.size());
    }

private:
    static bool isAllNull(const Column& column) {
        return column.type().id == TypeId::Null || (column.isConstant() && column.isNull(0));
    }

    Column apply(Arguments& arguments) const {
        try {
            return operation_(arguments);
        } catch (const ValueError& error) {
            throw ValueError(error.message(), span_);
        }
    }

    const Function& function_;
    Operation operation_;
    DataType type_;
    SourceSpan span_;
    Kernels operands_;
    std::int64_t startTime_;
    TimeZone timeZone_;
};

using MakeConditional = KernelPtr (*)(Kernels, const DataType&);

MakeConditional findConditional(const Function& function) {
    static constexpr auto conditionals = std::to_array<std::pair<std::string_view, MakeConditional>>({
        {"AND", conjunction},
        {"OR", disjunction},
        {"CASE", firstThatHolds},
        {"IF", firstThatHolds},
        {"COALESCE", firstNotNull},
        {"IFNULL", firstNotNull},
        {errorOfFunction.name, errorOf},
    });
    for (const auto& [name, make] : conditionals) {
        if (name == function.name) {
            return make;
        }
    }
    return nullptr;
}

/// A constant in the type of what it is compared with, if that changes nothing, so that the column needs no conversion.
KernelPtr adaptedTo(const DataType& type, const KernelPtr& kernel) {
    const Constant* constant = asConstant(kernel);
    if (constant == nullptr || !type.isExactNumber() || !constant->column().type().isExactNumber()) {
        return kernel;
    }
    const Column adapted = castOrNull(constant->column(), type);
    return adapted.valueAt(0) == constant->column().valueAt(0) ? std::make_shared<Constant>(adapted) : kernel;
}

/// Kernels convert between types without a zone. So a date or a TIMESTAMP that meets an instant becomes one first.
Exprs withCommonClock(const Expr& call) {
    Exprs operands = call.operands();
    // The fields of a row, and the members of a JSON value, never meet.
    const bool keepsApart = call.type().id == TypeId::Row || call.type().isJsonDocument();
    const auto isInstant = [](const Expr& operand) { return operand.type().id == TypeId::TimestampLtz; };
    if (!keepsApart && std::ranges::any_of(operands, isInstant)) {
        for (Expr& operand : operands) {
            if (operand.type().id == TypeId::Date || operand.type().id == TypeId::Timestamp) {
                operand = convertTo(operand, DataType::of(TypeId::TimestampLtz, operand.type().precision));
            }
        }
    }
    return operands;
}

Kernels compileOperands(const Expr& expr, const EvaluationContext& context) {
    // A subquery costs the most, so AND and OR come to it last.
    const bool mayReorder = expr.is(Op::And) || expr.is(Op::Or);
    Kernels kernels;
    Kernels costly;
    for (const Expr& operand : withCommonClock(expr)) {
        (mayReorder && operand.contains(ExprKind::Subquery) ? costly : kernels).push_back(compile(operand, context));
    }
    kernels.insert(kernels.end(), costly.begin(), costly.end());
    if (isComparison(expr.op())) {
        const std::size_t side = asConstant(kernels[1]) != nullptr ? 1 : 0;
        kernels[side] = adaptedTo(expr.operand(1 - side).type(), kernels[side]);
    }
    return kernels;
}

/// `text = 'a'` or `text <> 'a'` as a SEARCH, which is faster; otherwise a null handle.
Expr asTextSearch(const Expr& expr) {
    if (!expr.is(Op::Equals) && !expr.is(Op::NotEquals)) {
        return {};
    }
    const std::size_t side = expr.operand(1).isLiteral() ? 1 : 0;
    const Expr& sought = expr.operand(side);
    const Expr& text = expr.operand(1 - side);
    if (!text.type().isString() || !sought.isLiteral() || !sought.value().isString()) {
        return {};
    }
    const RangeSet point = RangeSet::point(sought.value());
    return Expr::search(text, {expr.is(Op::Equals) ? point : point.complement()});
}

/// `f(x) = 'a' OR f(x) = 'b'` as one SEARCH, which computes `f(x)` once; otherwise a null handle.
Expr asOneTextSearch(std::span<const Expr> disjuncts) {
    if (disjuncts.size() == 1) {
        return asTextSearch(disjuncts.front());
    }
    const Expr first = asOneTextSearch(disjuncts.first(disjuncts.size() / 2));
    const Expr second = first ? asOneTextSearch(disjuncts.subspan(disjuncts.size() / 2)) : Expr();
    if (!second || first.operand(0) != second.operand(0) || !first.isDeterministic()) {
        return {};
    }
    return Expr::search(first.operand(0), {first.sarg().values.unite(second.sarg().values)});
}

KernelPtr callKernel(const Expr& expr, Kernels operands, const EvaluationContext& context) {
    if (expr.kind() == ExprKind::Search) {
        static constexpr Function search{.name = "SEARCH", .isStrict = false};
        return std::make_shared<Call>(search, searchOperation(expr.sarg(), expr.operand(0).type()), expr,
                                      std::move(operands), context);
    }
    const Function& function = expr.function();
    if (const MakeConditional make = findConditional(function)) {
        return make(std::move(operands), expr.type());
    }
    return std::make_shared<Call>(function, *findOperation(function), expr, std::move(operands), context);
}

/// The column of strings that alone decides the value of `expr`, if there is one.
std::optional<int> soleTextColumn(const Expr& expr) {
    if (expr.isColumn()) {
        return expr.type().isString() ? std::optional(expr.index()) : std::nullopt;
    }
    std::optional<int> sole;
    for (const Expr& operand : expr.operands()) {
        if (operand.contains(ExprKind::Column)) {
            const std::optional<int> own = soleTextColumn(operand);
            if (!own || (sole && sole != own)) {
                return std::nullopt;
            }
            sole = own;
        }
    }
    return sole;
}

KernelPtr compileCall(const Expr& expr, const EvaluationContext& context) {
    if (const Expr search = expr.is(Op::Or) ? asOneTextSearch(expr.operands()) : asTextSearch(expr)) {
        return compileCall(search, context);
    }
    Kernels operands = compileOperands(expr, context);
    const bool isConstant = expr.isDeterministic() && std::ranges::all_of(operands, asConstant);
    KernelPtr kernel = callKernel(expr, std::move(operands), context);
    if (expr.draw() != 0) {
        return drawnOnce(std::move(kernel), expr.draw());
    }
    if (!isConstant) {
        const auto column =
            expr.isDeterministic() && !expr.contains(ExprKind::Subquery) ? soleTextColumn(expr) : std::nullopt;
        return column ? overDictionary(std::move(kernel), *column) : kernel;
    }
    try {
        const Batch oneRow{.chunk = {.rows = 1}};
        Draws none;
        return std::make_shared<Constant>(kernel->evaluate(Rows(oneRow, none)));
    } catch (const ValueError&) {
        return kernel;  // It fails again if a row needs it.
    }
}

}  // namespace

KernelPtr compile(const Expr& expr, const EvaluationContext& context) {
    if (expr.kind() == ExprKind::Call && !hasKernel(expr.function())) {
        throw Error(say("%1 can be planned, but not run", expr.function().name), expr.span());
    }
    if (!expr.type().isRunnable()) {
        throw Error(say("values of type %1 can be planned, but not run", sqlName(expr.type())), expr.span());
    }
    switch (expr.kind()) {
        case ExprKind::Column: return std::make_shared<ColumnReference>(expr.index(), expr.type());
        case ExprKind::Literal: {
            const DataType type = expr.type().id == TypeId::Symbol ? DataType::of(TypeId::Varchar) : expr.type();
            return std::make_shared<Constant>(Column::constant(expr.value(), type, 1));
        }
        case ExprKind::Call:
        case ExprKind::Search: return compileCall(expr, context);
        case ExprKind::Subquery: return subqueryKernel(expr, compileOperands(expr, context), context);
        case ExprKind::OuterColumn:
        case ExprKind::Over: break;
    }
    throw std::logic_error("an outer column or a window function reached the expression compiler");
}

bool hasKernel(const Function& function) {
    return !function.isOpaque && (findConditional(function) != nullptr || findOperation(function) != nullptr);
}

}  // namespace planstep::kernels
