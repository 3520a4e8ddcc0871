#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include <utility>
#include "core/plan/operators/time/windowing.h"
#include "core/sql/binder/binding_context.h"
#include "core/sql/binder/expressions/coercion.h"
#include "core/sql/binder/scope.h"
#include "core/types/message.h"

namespace planstep::sql {

class Aggregation;

/// What the clause in which an expression stands allows.
struct Clause {
    /// For messages: `WHERE`.
    Message name;
    /// Takes the aggregate calls; null where there may be none.
    Aggregation* aggregation = nullptr;
    /// Those of the WINDOW clause; null where there may be no window function.
    const std::vector<ast::NamedWindow>* windows = nullptr;
    /// The select item of that name, or a null handle. Asked before the columns if `aliasesFirst`, else after.
    std::function<Expr(const ast::Name&)> findAlias;
    bool aliasesFirst = false;
    bool takesUnnest = false;

    bool padsKeys() const;
};

/// Stands for UNNEST in a select list, until that is given its table function.
inline constexpr Function unnestInSelect{.name = "UNNEST"};

/// A call's argument, once bound.
struct Argument {
    Expr value;
    /// As it is written.
    std::string_view text;
    /// How many parts it has, which count against a limit where a spelling repeats it.
    std::size_t parts = 0;
};

using Arguments = std::vector<Argument>;

Exprs valuesOf(const Arguments& arguments);

/// All of an aggregate call but its name and its arguments, once bound.
struct AggregateUse {
    struct Keys {
        Exprs values;
        std::vector<SortOrder> order;
    };

    struct Window {
        Exprs partition;
        Keys order;
        std::optional<WindowFrame> frame;
    };

    bool distinct = false;
    /// Or a null handle.
    Expr filter;
    Keys order;
    ast::NullTreatment nulls = ast::NullTreatment::Unsaid;
    std::optional<Window> window;
};

struct FunctionSpelling;

/// Turns expressions into typed ones over one row: the input of the node that will own them.
/// It is also how a subquery reaches that row.
class ExpressionBinder {
public:
    ExpressionBinder(const Environment& environment, const Scope& scope, const Fields& row, Clause clause);

    Expr bind(const ast::Expression& expression);
    Expr bindCondition(const ast::Expression& expression);
    /// A conjunct `IS NOT DISTINCT FROM` stays one operator here, so that it can be a join key.
    Expr bindJoinCondition(const ast::Expression& expression);
    Expr valueOf(const Scope::Column& column, const SourceSpan& span);

    Exprs bindAll(const ast::Expressions& expressions);

    /// A query that may read the row. If it does, `variable` is what it calls that.
    Relation bindLateral(const ast::Query& query);
    std::optional<CorrelationId> variable() const { return variable_; }

    /// A null handle unless `key` is a group window, which is then that of `aggregation`, whose rows are `input`.
    Expr bindGroupWindow(const ast::Expression& key, Aggregation& aggregation, const Plan& input);

    void enter(Clause clause) { clause_ = std::move(clause); }

private:
    /// A spelling whose body is being bound, in place of a call.
    struct Expansion {
        const FunctionSpelling& spelling;
        Arguments arguments;
        /// What the aggregates in it take over. Null if it has none.
        const AggregateUse* use;
        SourceSpan span;
        std::vector<bool> isUsed = std::vector<bool>(arguments.size());
    };

    /// For an operand that the plan will hold `copies` times.
    Expr bindRepeated(const ast::Expression& expression, std::size_t copies);
    /// The fields of a row constructor, or the one value.
    Exprs bindRow(const ast::Expression& expression, std::size_t copies = 1);

    // expression_binder.cpp
    Expr bindForm(const ast::Operation& operation, const SourceSpan& span);
    Expr bindForm(const ast::Cast& cast, const SourceSpan& span);
    Expr bindForm(const ast::Case& choice, const SourceSpan& span);
    Expr bindForm(const ast::Between& between, const SourceSpan& span);
    Expr bindForm(const ast::InList& list, const SourceSpan& span);
    Expr bindForm(const ast::Row& row, const SourceSpan& span);
    Expr bindForm(const ast::Subquery& subquery, const SourceSpan& span);
    static Expr bindForm(const ast::Literal& literal, const SourceSpan& span);
    Expr bindLogic(const ast::Operation& operation, const SourceSpan& span);
    Expr bindComparison(const ast::Operation& operation, const SourceSpan& span);
    Expr bindDistinctness(const ast::Operation& operation, const SourceSpan& span);
    Expr matchRow(const Exprs& subject, const ast::Expression& value, const SourceSpan& span);
    Exprs subjectOf(const ast::Subquery& subquery, Plan& plan);

    // bind_name.cpp
    Expr bindForm(const ast::Name& name, const SourceSpan& span);
    Expr bindForm(const ast::FieldAccess& access, const SourceSpan& span);
    Expr findColumn(const ast::Name& name, bool exactCase);
    Expr seenFromSubquery(const Expr& expr);
    [[noreturn]] void failUnknownColumn(const ast::Name& name) const;

    // bind_call.cpp
    Expr bindForm(const ast::Call& call, const SourceSpan& span);
    Arguments bindArguments(const std::string& name, const ast::Expressions& written);
    Expr applyFunction(const std::string& name, const Arguments& arguments, const SourceSpan& span);
    Expr applyShorthand(const std::string& name, const Arguments& arguments, const SourceSpan& span);
    static Expr addToTimestamp(const Exprs& arguments, const SourceSpan& span);
    Expr adaptedCall(const Function& function, Exprs operands, const SourceSpan& span);

    // bind_spelling.cpp
    /// A null handle if no spelling of that name fits the arguments.
    Expr applySpelling(const std::string& name, const Arguments& arguments, const AggregateUse* use,
                       const SourceSpan& span);
    Expr parameterNamed(const ast::Name& name);

    // bind_aggregate.cpp
    Expr bindAggregateCall(const std::string& name, const ast::Call& call, const SourceSpan& span);
    AggregateUse bindUse(const ast::Call& call, const AggregateUse* inherited);
    AggregateUse::Keys bindKeys(const std::vector<ast::OrderItem>& items);
    Expr applyAggregate(AggregateFunction function, Exprs arguments, AggregateUse use, const SourceSpan& span);
    Expr withoutNulls(AggregateFunction function, Exprs arguments, AggregateUse use, const SourceSpan& span);
    Expr applyInOrder(AggregateFunction function, Exprs arguments, AggregateUse use, const SourceSpan& span);
    Expr addToGroup(AggregateFunction function, Exprs operands, const AggregateUse& use, const SourceSpan& span);

    // bind_group_window.cpp
    /// A null handle unless it is TUMBLE_START or its kind.
    Expr bindWindowProperty(const ast::Call& call, const SourceSpan& span);
    std::pair<Expr, TimeWindow> groupWindowOf(const ast::Identifier& function, const ast::Expressions& arguments);

    // bind_window.cpp
    AggregateUse::Window bindWindow(const ast::Window& window, const SourceSpan& span);
    Expr applyOver(AggregateFunction function, Exprs arguments, const AggregateUse& use, const SourceSpan& span);
    ast::Window completed(const ast::Window& window) const;
    WindowFrame bindFrame(const ast::Frame& frame, const Exprs& orderKeys, const SourceSpan& span);
    WindowFrame::End bindFrameEnd(const ast::FrameEnd& end, bool countsRows, const Exprs& orderKeys);

    const Environment& environment_;
    BindingContext& context_;
    const Scope& scope_;
    const Fields& row_;
    Clause clause_;
    Coercion coercion_;
    /// What subqueries call the row, once one has read it.
    std::optional<CorrelationId> variable_;
    Expansion* expansion_ = nullptr;
};

/// Binds an expression that can read no column of its own query.
Expr bindWithoutRow(const ast::Expression& expression, const Environment& environment, const Message& clause);

}  // namespace planstep::sql
