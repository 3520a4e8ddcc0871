#pragma once

#include <string_view>

#include "core/plan/expr/constant_evaluator.h"
#include "core/types/message.h"

namespace planstep::sql {

/// `makeCall` for what stands at `span`, which is also the place of its error.
Expr callAt(const Function& function, Exprs operands, const SourceSpan& span);
Expr callAt(Op op, Exprs operands, const SourceSpan& span);

/// `condition`, which must be a BOOLEAN or a bare NULL. `owner` names what needs it, such as `WHERE`.
Expr requireBoolean(const Expr& condition, const Message& owner);

/// The common type of a type so far and one more. `what` names those that must agree, such as `the results of CASE`.
DataType widen(const DataType& soFar, const DataType& next, const Message& what, const SourceSpan& span);

/// `value` where the condition holds, and NULL elsewhere. A null handle always holds.
Expr nullUnless(const Expr& condition, const Expr& value, const SourceSpan& span);

/// Text that is known to be JSON, as the nested value that it spells. Anything else stays as it is.
Expr withShape(const Expr& expr);

/// Puts in the casts that Flink does. A literal takes the new type without a cast where it keeps its value.
class Coercion {
public:
    explicit Coercion(const ConstantEvaluator& evaluator) : evaluator_(evaluator) {}

    /// Keeps the nullability of `expr`.
    Expr convert(const Expr& expr, const DataType& type) const;
    /// Converts each to their common type, and returns that.
    DataType unify(Exprs& exprs, const Message& what) const;
    Expr explicitCast(const Expr& expr, const DataType& type, bool nullOnFailure, const SourceSpan& span) const;

    /// For the six comparisons and the two null-safe ones.
    Expr compare(Op op, Expr left, Expr right, const SourceSpan& span) const;
    /// For a comparison that is written as one. Flink's plans then show a text that is equated with a time as it is.
    Expr compareAsWritten(Op op, Exprs sides, const SourceSpan& span) const;
    /// `subject = value` as part of an IN list, where a literal adapts to the subject if it can.
    Expr matchListValue(const Expr& subject, const Expr& value, const SourceSpan& span) const;

    /// `parts` are conditions and results in turn, then the result for ELSE.
    Expr choose(Exprs parts, const SourceSpan& span) const;

private:
    std::optional<Expr> retyped(const Expr& expr, const DataType& type) const;

    const ConstantEvaluator& evaluator_;
};

}  // namespace planstep::sql
