#include "core/plan/expr/expr.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <functional>
#include <variant>

#include "core/plan/operators/node.h"

namespace planstep {
namespace {

std::uint8_t bitOf(ExprKind kind) { return static_cast<std::uint8_t>(1U << static_cast<unsigned>(kind)); }

bool isSymmetric(Op op) {
    return op == Op::Equals || op == Op::NotEquals || (op >= Op::IsDistinctFrom && op <= Op::IsSameAs);
}

bool canMirror(Op op, const Exprs& operands) {
    return isComparison(op) || isSymmetric(op) || ((op == Op::And || op == Op::Or) && operands.size() == 2);
}

/// Stricter than `==`: 1.0 and 1.00 print differently, and 1 / -0.0 is not 1 / 0.0.
bool sameLiteral(const Value& a, const Value& b) {
    return a == b && (!a.isReal() || !b.isReal() || std::signbit(a.real()) == std::signbit(b.real()));
}

}  // namespace

struct Expr::Data {
    ExprKind kind;
    DataType type;
    Exprs operands;
    /// In the order of ExprKind. The larger ones are shared, to keep a column reference small.
    std::variant<int, Value, const Function*, std::shared_ptr<const Sarg>, OuterColumn, Subquery,
                 std::shared_ptr<const Over>>
        payload;
    SourceSpan span;
    DrawId draw = 0;
    std::shared_ptr<const std::string> spelling;
    Op op = Op::Other;
    std::uint8_t containedKinds = 0;
    bool isDeterministic = true;
    std::size_t hash = 0;

    std::size_t payloadHash() const;
    std::size_t computeHash() const;
};

std::size_t Expr::Data::payloadHash() const {
    switch (kind) {
        case ExprKind::Column: return std::get<int>(payload);
        case ExprKind::Literal: return std::get<Value>(payload).hash();
        case ExprKind::Call: return std::hash<std::string_view>{}(std::get<const Function*>(payload)->name);
        case ExprKind::Search: {
            const std::vector<Range>& ranges = std::get<std::shared_ptr<const Sarg>>(payload)->values.ranges();
            // The first and last ranges only: an IN list may be long, and its expression is copied often.
            const auto hashOf = [](const Range& range) {
                return combineHashes(range.low.value.hash(), range.high.value.hash());
            };
            return ranges.empty()
                       ? 0
                       : combineHashes(combineHashes(ranges.size(), hashOf(ranges.front())), hashOf(ranges.back()));
        }
        case ExprKind::OuterColumn: {
            const auto& column = std::get<OuterColumn>(payload);
            return combineHashes(column.variable, column.index);
        }
        case ExprKind::Subquery: return std::get<Subquery>(payload).plan->digestHash();
        case ExprKind::Over: break;
    }
    return static_cast<std::size_t>(std::get<std::shared_ptr<const Over>>(payload)->function);
}

std::size_t Expr::Data::computeHash() const {
    if (canMirror(op, operands)) {
        // A comparison and its mirror image hash alike.
        const auto oneWay = [](Op way, const Expr& first, const Expr& second) {
            return combineHashes(
                combineHashes(combineHashes(static_cast<std::size_t>(way), first.hash()), second.hash()), 0);
        };
        return oneWay(op, operands[0], operands[1]) + oneWay(mirrored(op), operands[1], operands[0]);
    }
    std::size_t result = combineHashes(static_cast<std::size_t>(kind) + 1, payloadHash());
    for (const Expr& operand : operands) {
        result = combineHashes(result, operand.hash());
    }
    return result;
}

Expr::Expr(Data data) {
    data.containedKinds = bitOf(data.kind);
    data.isDeterministic = true;
    if (data.kind == ExprKind::Call) {
        const Function& called = *std::get<const Function*>(data.payload);
        data.op = called.op;
        data.isDeterministic = called.isDeterministic;
    }
    for (const Expr& operand : data.operands) {
        data.containedKinds |= operand.data_->containedKinds;
        data.isDeterministic = data.isDeterministic && operand.isDeterministic();
    }
    data.hash = data.computeHash();
    data_ = std::make_shared<const Data>(std::move(data));
}

Expr Expr::column(int index, DataType type) { return Expr({ExprKind::Column, std::move(type), {}, index}); }

Expr Expr::literal(Value value, const DataType& type) {
    return Expr({ExprKind::Literal, type.withNullable(value.isNull()), {}, std::move(value)});
}

Expr Expr::call(const Function& function, Exprs operands, DataType type) {
    static std::atomic<DrawId> draws = 0;
    const DrawId draw = function.isDeterministic ? 0 : ++draws;
    return Expr({ExprKind::Call, std::move(type), std::move(operands), &function, {}, draw});
}

Expr Expr::search(Expr operand, Sarg sarg) {
    DataType type =
        DataType::of(TypeId::Boolean).withNullable(operand.type().nullable && sarg.nullAs == NullAs::Unknown);
    return Expr(
        {ExprKind::Search, std::move(type), {std::move(operand)}, std::make_shared<const Sarg>(std::move(sarg))});
}

Expr Expr::outerColumn(OuterColumn column, DataType type) {
    return Expr({ExprKind::OuterColumn, std::move(type), {}, std::move(column)});
}

Expr Expr::subquery(Subquery subquery, Exprs operands, DataType type) {
    return Expr({ExprKind::Subquery, std::move(type), std::move(operands), std::move(subquery)});
}

Expr Expr::over(Over over, Exprs operands, DataType type) {
    return Expr({ExprKind::Over, std::move(type), std::move(operands), std::make_shared<const Over>(std::move(over))});
}

ExprKind Expr::kind() const { return data_->kind; }
const DataType& Expr::type() const { return data_->type; }
const Exprs& Expr::operands() const { return data_->operands; }
const SourceSpan& Expr::span() const { return data_->span; }
std::string_view Expr::spelling() const { return data_->spelling ? *data_->spelling : std::string_view(); }
Op Expr::op() const { return data_->op; }

bool Expr::isTrue() const { return isLiteral() && value().isBoolean() && value().boolean(); }
bool Expr::isFalse() const { return isLiteral() && value().isBoolean() && !value().boolean(); }
bool Expr::isNullLiteral() const { return isLiteral() && value().isNull(); }

int Expr::index() const { return std::get<int>(data_->payload); }
const Value& Expr::value() const { return std::get<Value>(data_->payload); }
const Function& Expr::function() const { return *std::get<const Function*>(data_->payload); }
DrawId Expr::draw() const { return data_->draw; }
const Sarg& Expr::sarg() const { return *std::get<std::shared_ptr<const Sarg>>(data_->payload); }
const OuterColumn& Expr::asOuterColumn() const { return std::get<OuterColumn>(data_->payload); }
const Subquery& Expr::asSubquery() const { return std::get<Subquery>(data_->payload); }
const Over& Expr::asOver() const { return *std::get<std::shared_ptr<const Over>>(data_->payload); }

bool Expr::contains(ExprKind wanted) const { return (data_->containedKinds & bitOf(wanted)) != 0; }
bool Expr::isDeterministic() const { return data_->isDeterministic; }

Expr Expr::withOperands(Exprs operands) const {
    return Expr({kind(), type(), std::move(operands), data_->payload, span(), draw(), data_->spelling});
}

Expr Expr::withType(DataType type) const {
    return Expr({kind(), std::move(type), operands(), data_->payload, span(), draw(), data_->spelling});
}

Expr Expr::at(SourceSpan span) const {
    return Expr({kind(), type(), operands(), data_->payload, std::move(span), draw(), data_->spelling});
}

Expr Expr::spelled(std::string spelling) const {
    return Expr({kind(), type(), operands(), data_->payload, span(), draw(),
                 std::make_shared<const std::string>(std::move(spelling))});
}

std::size_t Expr::hash() const { return data_ ? data_->hash : 0; }

bool Expr::operator==(const Expr& other) const {
    if (data_ == other.data_) {
        return true;
    }
    if (!data_ || !other.data_ || hash() != other.hash() || kind() != other.kind()) {
        return false;
    }
    switch (kind()) {
        case ExprKind::Column: return index() == other.index();
        case ExprKind::Literal: return type() == other.type() && sameLiteral(value(), other.value());
        case ExprKind::Call:
            if (&function() == &other.function() && operands() == other.operands()) {
                // Only a cast's type does not follow from its operands.
                return (!is(Op::Cast) && !is(Op::TryCast)) || type() == other.type();
            }
            return canMirror(op(), operands()) && other.is(mirrored(op())) && other.operands().size() == 2 &&
                   operand(0) == other.operand(1) && operand(1) == other.operand(0);
        case ExprKind::Search: return operands() == other.operands() && sarg() == other.sarg();
        case ExprKind::OuterColumn:
            return asOuterColumn().variable == other.asOuterColumn().variable &&
                   asOuterColumn().index == other.asOuterColumn().index;
        case ExprKind::Subquery: {
            const Subquery& a = asSubquery();
            const Subquery& b = other.asSubquery();
            return a.kind == b.kind && a.comparison == b.comparison && a.holdsWithNaN == b.holdsWithNaN &&
                   a.variable == b.variable && operands() == other.operands() && a.plan->sameDigest(*b.plan);
        }
        case ExprKind::Over: break;
    }
    return asOver() == other.asOver() && type().id == other.type().id && operands() == other.operands();
}

Op mirrored(Op op) {
    switch (op) {
        case Op::Less: return Op::Greater;
        case Op::LessOrEqual: return Op::GreaterOrEqual;
        case Op::Greater: return Op::Less;
        case Op::GreaterOrEqual: return Op::LessOrEqual;
        default: return op;
    }
}

std::optional<Op> negated(Op op) {
    static constexpr std::pair<Op, Op> opposites[] = {
        {Op::Equals, Op::NotEquals},    {Op::Less, Op::GreaterOrEqual},
        {Op::Greater, Op::LessOrEqual}, {Op::IsDistinctFrom, Op::IsNotDistinctFrom},
        {Op::IsNull, Op::IsNotNull},    {Op::IsTrue, Op::IsNotTrue},
        {Op::IsFalse, Op::IsNotFalse},
    };
    for (const auto& [one, other] : opposites) {
        if (op == one || op == other) {
            return op == one ? other : one;
        }
    }
    return std::nullopt;
}

}  // namespace planstep
