#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <string_view>
#include "core/catalog/aggregate_function.h"
#include "core/catalog/function.h"
#include "core/plan/expr/range_set.h"
#include "core/types/source.h"

namespace planstep {

class Node;
using Plan = std::shared_ptr<const Node>;

/// The N of `$corN`: a row of an enclosing query.
using CorrelationId = int;

/// Tells the copies of one written RAND() or UUID(), which have one value for a row, from other such calls.
using DrawId = std::uint64_t;

enum class ExprKind : std::uint8_t { Column, Literal, Call, Search, OuterColumn, Subquery, Over };

struct OuterColumn {
    CorrelationId variable = 0;
    int index = 0;
    std::string name;
};

/// A query inside an expression. The expression's operands are the left side of IN or SOME.
/// `x > ALL (q)` is `NOT(x <= SOME (q))`.
struct Subquery {
    enum class Kind : std::uint8_t { Scalar, Exists, In, Some };

    Kind kind = Kind::Scalar;
    Plan plan;
    /// The comparison of SOME.
    Op comparison = Op::Equals;
    /// What `plan` calls the row on which this expression is evaluated, if it reads that row.
    std::optional<CorrelationId> variable;
    /// Whether the comparison of SOME also holds with a NaN, as it must where it stands for a failure of ALL.
    bool holdsWithNaN = false;
};

struct SortOrder {
    bool descending = false;
    bool nullsFirst = true;

    bool operator==(const SortOrder&) const = default;
};

struct WindowFrame {
    /// In frame order.
    enum class Edge : std::uint8_t { UnboundedPreceding, Preceding, CurrentRow, Following, UnboundedFollowing };
    struct End {
        Edge edge = Edge::CurrentRow;
        /// In rows; or, for RANGE, in the order key's numbers, or milliseconds if it is a date or time.
        Decimal distance;

        bool operator==(const End&) const = default;
    };

    bool countsRows = false;
    End start{Edge::UnboundedPreceding};
    End end{Edge::CurrentRow};

    bool operator==(const WindowFrame&) const = default;
};

/// A window function. The expression's operands are its arguments, partition keys and order keys.
struct Over {
    AggregateFunction function = AggregateFunction::Count;
    bool distinct = false;
    int argumentCount = 0;
    int partitionCount = 0;
    std::vector<SortOrder> order;
    WindowFrame frame;

    bool operator==(const Over&) const = default;
};

/// An immutable scalar expression over the columns of one row; a cheap handle, null by default.
///
/// Equality is the planner's digest: `x = y` equals `y = x`, `x < y` equals `y > x`, and an AND or OR of two terms
/// equals their swap. Neither the place in the SQL, the spelling nor the draw counts.
class Expr {
public:
    Expr() = default;

    static Expr column(int index, DataType type);
    /// The type is made nullable exactly when the value is NULL.
    static Expr literal(Value value, const DataType& type);
    static Expr call(const Function& function, std::vector<Expr> operands, DataType type);
    static Expr search(Expr operand, Sarg sarg);
    static Expr outerColumn(OuterColumn column, DataType type);
    static Expr subquery(Subquery subquery, std::vector<Expr> operands, DataType type);
    static Expr over(Over over, std::vector<Expr> operands, DataType type);

    explicit operator bool() const { return data_ != nullptr; }

    ExprKind kind() const;
    const DataType& type() const;
    const std::vector<Expr>& operands() const;
    const Expr& operand(std::size_t position) const { return operands()[position]; }
    const SourceSpan& span() const;
    /// What Flink prints for a literal or a function's name, where the value or function alone does not tell: `6.50`
    /// for a DOUBLE, or `coalesce`. Empty otherwise.
    std::string_view spelling() const;

    bool isColumn() const { return kind() == ExprKind::Column; }
    bool isLiteral() const { return kind() == ExprKind::Literal; }
    /// `Op::Other` for all but calls.
    Op op() const;
    bool is(Op wanted) const { return op() == wanted; }
    bool isTrue() const;
    bool isFalse() const;
    bool isNullLiteral() const;

    /// Each of these is for its own kind of expression.
    int index() const;
    const Value& value() const;
    const Function& function() const;
    /// Of a call that is not deterministic; 0 for all else.
    DrawId draw() const;
    const Sarg& sarg() const;
    const OuterColumn& asOuterColumn() const;
    const Subquery& asSubquery() const;
    const Over& asOver() const;

    /// Whether it or any operand is of that kind. Constant time; does not look into subqueries.
    bool contains(ExprKind wanted) const;
    bool isDeterministic() const;

    /// These keep all else, the type and the place in the SQL included.
    Expr withOperands(std::vector<Expr> operands) const;
    Expr withType(DataType type) const;
    Expr at(SourceSpan span) const;
    Expr spelled(std::string spelling) const;

    std::size_t hash() const;
    bool operator==(const Expr& other) const;
    /// Whether both are the same object: a cheap sign that a rewrite changed nothing.
    bool isSameObject(const Expr& other) const { return data_ == other.data_; }

private:
    struct Data;
    explicit Expr(Data data);

    std::shared_ptr<const Data> data_;
};
using Exprs = std::vector<Expr>;

struct ExprHash {
    std::size_t operator()(const Expr& expr) const { return expr.hash(); }
};

/// `=`, `<>`, `<`, `<=`, `>` or `>=`.
inline bool isComparison(Op op) { return op >= Op::Equals && op <= Op::GreaterOrEqual; }
/// The operator for swapped operands: `>` for `<`. Others are their own.
Op mirrored(Op op);
/// The opposite of a comparison or an IS test: `>=` for `<`. Nothing for other operators.
std::optional<Op> negated(Op op);

}  // namespace planstep
