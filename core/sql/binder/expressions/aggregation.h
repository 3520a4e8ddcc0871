#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/plan/expr/constant_evaluator.h"
#include "core/plan/operators/time/windowing.h"
#include "core/sql/parser/ast.h"

namespace planstep::sql {

/// An aggregate's result type. Throws `Error` at `span` when the arguments do not fit.
DataType aggregateType(AggregateFunction function, const Exprs& arguments, bool mayBeEmpty, const SourceSpan& span);

/// Gathers the keys and the aggregate calls of one SELECT, and makes its Aggregate.
///
/// The select list, HAVING and ORDER BY are bound over the FROM row, in which the result of each call
/// stands in as a further column. `lift` then moves them above the Aggregate.
class Aggregation {
public:
    explicit Aggregation(Plan input, std::optional<std::string> stateTtl = {})
        : input_(std::move(input)), stateTtl_(std::move(stateTtl)) {}

    void groupBy(const std::vector<ast::GroupingElement>& elements,
                 const std::function<Expr(const ast::Expression&)>& bindKey);
    /// Returns the column that stands in for the call. `filter` may be a null handle.
    Expr addCall(AggregateFunction function, Exprs arguments, bool distinct, const Expr& filter,
                 const SourceSpan& span);
    /// Returns the key that stands for the windows of `GROUP BY TUMBLE(time, …)` or its kind.
    Expr setWindow(const Expr& time, const TimeWindow& window, const SourceSpan& span);
    /// What stands in for `START`, `END`, `ROWTIME` or `PROCTIME` of those windows.
    Expr windowProperty(std::string_view property, const Expr& time, const TimeWindow& window, const SourceSpan& span);
    /// A key or call that is a whole select item takes the name of the last such item.
    void offerName(const Expr& item, const std::string& name);

    bool isNeeded() const { return isGrouped_ || !calls_.empty(); }
    /// With several grouping sets, a key is NULL in the rows of those that lack it, whatever its type says.
    bool padsKeys() const { return sets_.size() > 1; }
    Plan build(const ConstantEvaluator& evaluator);
    /// After `build`. Throws `Error` for a column that is not grouped.
    Expr lift(const Expr& expr) const;

private:
    using KeySet = std::vector<int>;
    using KeySets = std::vector<KeySet>;

    KeySets setsOf(const ast::GroupingElement& element, const std::function<Expr(const ast::Expression&)>& bindKey);
    int operandColumn(const Expr& operand);
    std::optional<int> keyOf(const Expr& expr) const;
    Expr keyArgument(const Expr& argument) const;
    std::vector<std::string> operandNames() const;
    Plan projectOperands(const ConstantEvaluator& evaluator) const;
    Plan aggregate(const Plan& input) const;
    Plan aggregateByWindow(const Plan& input) const;
    Expr withKeysStandingIn(const Expr& expr) const;

    Plan input_;
    std::optional<std::string> stateTtl_;
    bool isGrouped_ = false;
    /// The key that `setWindow` gave, or a null handle.
    Expr windowKey_;
    TimeWindow window_;
    bool readsWindow_ = false;
    /// The keys, and then what the calls read.
    Exprs operands_;
    std::unordered_map<Expr, int, ExprHash> operandColumns_;
    std::vector<std::string> keyNames_;
    KeySets sets_{KeySet{}};
    std::vector<AggregateCall> calls_;
    /// `COUNT(id)` shares the call of `COUNT(*)`, and only the form that came first can name it.
    std::vector<Exprs> writtenArguments_;
    bool isLastCallFirstForm_ = true;
    std::unordered_multimap<std::size_t, int> callsByHash_;
    Fields output_;
};

}  // namespace planstep::sql
