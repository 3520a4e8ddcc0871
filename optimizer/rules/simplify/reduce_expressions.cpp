#include <algorithm>
#include <unordered_map>
#include <utility>

#include <ranges>
#include <span>
#include <unordered_set>
#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_builders.h"
#include "core/plan/simplify/range_tests.h"
#include "core/plan/simplify/simplify.h"
#include "core/types/type_rules.h"
#include "optimizer/estimates/estimator.h"
#include "optimizer/rules/heuristic_rules.h"
#include "optimizer/rules/rewriting.h"
#include "optimizer/rules/simplify/known_predicates.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

bool isConstant(const Expr& expr) { return expr.isLiteral() || (expr.is(Op::Cast) && expr.operand(0).isLiteral()); }

/// Flink does not take a ROW for a constant, and so looks into it.
bool readsOnlyConstants(const Expr& expr) {
    if (expr.contains(ExprKind::Column) || !expr.isDeterministic()) {
        return false;
    }
    const bool isOperation = expr.kind() == ExprKind::Search ||
                             (expr.kind() == ExprKind::Call && !expr.is(Op::Proctime) && expr.function().name != "ROW");
    return expr.isLiteral() || (isOperation && std::ranges::all_of(expr.operands(), readsOnlyConstants));
}

/// `literal` with the type and the place of `part`; `part` itself if that type has no NULL for it.
Expr inPlaceOf(const Expr& part, const Expr& literal) {
    return literal.isNullLiteral() && !part.type().nullable ? part : castTo(literal, part.type()).at(part.span());
}

/// `CASE WHEN c THEN x ELSE y END > 2` as `CASE WHEN c THEN x > 2 ELSE y > 2 END`, which simplifies further.
Expr pushTestIntoCase(const Expr& test) {
    const Exprs& operands = test.operands();
    const auto isCase = [](const Expr& operand) { return operand.is(Op::Case); };
    if (test.kind() != ExprKind::Call || test.type().id != TypeId::Boolean || test.is(Op::Case) || test.is(Op::And) ||
        test.is(Op::Or) || test.contains(ExprKind::Subquery) || std::ranges::none_of(operands, isCase)) {
        return test;
    }
    // Each branch of one CASE gets a copy of the other operands.
    constexpr int mostCallsInSeveralCases = 60;
    if (std::ranges::count_if(operands, isCase) > 1 &&
        (operands.size() > 2 || countCalls(test) > mostCallsInSeveralCases)) {
        return test;
    }
    // An equality of two different columns may yet become a join key.
    if (test.is(Op::Equals) && columnsRead(operands[0]).size() == 1 && columnsRead(operands[1]).size() == 1 &&
        columnsRead(test).size() == 2) {
        return test;
    }
    const auto position = operands.rend() - std::ranges::find_if(operands | std::views::reverse, isCase) - 1;
    Exprs parts = operands[position].operands();
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (i % 2 == 1 || i + 1 == parts.size()) {
            Exprs tested = operands;
            tested[position] = castTo(parts[i], operands[position].type());
            parts[i] = pushTestIntoCase(test.withOperands(std::move(tested)));
        }
    }
    return Expr::call(functionOf(Op::Case), std::move(parts), test.type()).at(test.span());
}

/// The expression that `x = literal` or `x IS NULL` fixes, and its value.
std::optional<std::pair<Expr, Value>> fixedBy(const Expr& predicate, const ConstantEvaluator& evaluator) {
    if (predicate.is(Op::IsNull)) {
        return std::pair(predicate.operand(0), Value());
    }
    const bool literalFirst = predicate.operand(0).isLiteral();
    const Expr& literal = predicate.operand(literalFirst ? 0 : 1);
    Expr operand = predicate.operand(literalFirst ? 1 : 0);
    const bool isFlag = literal.isLiteral() && literal.value().isBoolean() && operand.type().id == TypeId::Boolean;
    if (!isFlag && !asRangeTest(predicate)) {
        return std::nullopt;
    }
    if (operand.is(Op::Cast) && isLosslessCast(operand.operand(0).type(), operand.type()) &&
        operand.type().isString() == operand.operand(0).type().isString() && !operand.type().isApproximate()) {
        operand = operand.operand(0);
    }
    const Expr converted = convertTo(literal, operand.type());
    const auto value = converted.isLiteral() ? converted.value() : evaluator.evaluate(converted);
    // A DOUBLE that equals 0.0 may be -0.0.
    if (value != literal.value() || (value->isReal() && value->real() == 0)) {
        return std::nullopt;
    }
    return std::pair(operand, *value);
}

using Constants = std::unordered_map<Expr, Value, ExprHash>;

/// As in Flink, only columns count, and not if one has two values or another kind of predicate reads it.
Constants constantsAmong(const Exprs& predicates, const ConstantEvaluator& evaluator) {
    Constants constants;
    Exprs disputed;
    for (const Expr& predicate : predicates) {
        if (!predicate.is(Op::Equals) && !predicate.is(Op::IsNull)) {
            if (!predicate.is(Op::IsNotDistinctFrom)) {
                disputed.push_back(predicate);
            }
        } else if (const auto fixed = fixedBy(predicate, evaluator);
                   fixed && constants.insert(*fixed).first->second != fixed->second) {
            disputed.push_back(fixed->first);
        }
    }
    if (!constants.empty()) {
        const std::vector<int> columns = columnsRead(disputed);
        std::erase_if(constants, [&](const auto& constant) {
            return !constant.first.isColumn() || std::ranges::binary_search(columns, constant.first.index());
        });
    }
    return constants;
}

/// Flink looks for no constant in a window's keys, though it fills in there what it has found elsewhere.
void addColumnsButWindowKeys(const Expr& expr, std::unordered_set<int>& columns) {
    if (expr.isColumn()) {
        columns.insert(expr.index());
    }
    const std::size_t count = expr.kind() == ExprKind::Over ? expr.asOver().argumentCount : expr.operands().size();
    for (const Expr& operand : std::span(expr.operands()).first(count)) {
        addColumnsButWindowKeys(operand, columns);
    }
}

/// Computes what is constant in a node's expressions, given what is known of its inputs.
class Reducer {
public:
    Reducer(const Node& node, Notes& notes, const PlanningContext& context)
        : predicates_(predicatesOnInputs(node, context.estimator.metadata())), evaluator_(context.evaluator) {
        notes.stage("pullUpPredicates");
        notes.record("predicates", predicates_);
        constants_ = constantsAmong(predicates_, evaluator_);
        if (!constants_.empty()) {
            std::unordered_set<int> read;
            std::ranges::for_each(node.expressions(), [&](const Expr& expr) { addColumnsButWindowKeys(expr, read); });
            std::erase_if(constants_, [&](const auto& constant) { return !read.contains(constant.first.index()); });
        }
        notes.stage("reduceExpressions");
    }

    Expr reduce(const Expr& expr, NullAs unknownAs) const {
        if (expr.isColumn() && !constants_.contains(expr)) {
            return expr;
        }
        const Expr filled = rewriteBottomUp(expr, [&](const Expr& part) { return withKnownValue(part); });
        const Expr folded = computeConstants(rewriteBottomUp(computeConstants(filled), pushTestIntoCase));
        const Expr reduced = simplifyGiven(predicates_, folded, unknownAs, evaluator_);
        return reduced == expr ? expr : reduced;
    }

private:
    Expr withKnownValue(const Expr& part) const {
        const auto known = constants_.find(part);
        return known == constants_.end() ? part : inPlaceOf(part, Expr::literal(known->second, part.type()));
    }

    /// From the top, for Flink leaves a constant ARRAY or MAP as it is, with all that is in it.
    Expr computeConstants(const Expr& expr) const {
        if (isConstant(expr)) {
            return expr;
        }
        if (expr.kind() == ExprKind::Call && readsOnlyConstants(expr)) {
            if (!expr.type().isScalar()) {
                return expr;
            }
            if (const Expr literal = computeConstant(expr, evaluator_)) {
                return inPlaceOf(expr, literal);
            }
        }
        Exprs operands = expr.operands();
        std::ranges::transform(operands, operands.begin(), [&](const Expr& each) { return computeConstants(each); });
        return std::ranges::equal(operands, expr.operands(), &Expr::isSameObject)
                   ? expr
                   : expr.withOperands(std::move(operands));
    }

    Exprs predicates_;
    Constants constants_;
    const ConstantEvaluator& evaluator_;
};

Declined nothingConstant() { return {{"no part of it is constant, and no filter below fixes a column that it reads"}}; }

RuleOutcome reduceFilter(const Node& node, Notes& notes, const PlanningContext& context) {
    const Expr& condition = node.to<Filter>().condition;
    const Expr reduced = Reducer(node, notes, context).reduce(condition, NullAs::False);
    notes.record("newCondition", reduced);
    if (reduced == condition && !reduced.isLiteral()) {
        return nothingConstant();
    }
    Plan plan = filtered(node.input(), {reduced}, context.evaluator);
    if (reduced.isTrue()) {
        return Rewritten{std::move(plan),
                         {"Every row of %1 passes this filter, so it is removed.", {arg::tables(node)}}};
    }
    if (reduced.isLiteral()) {
        return Rewritten{std::move(plan),
                         {"No row can pass this filter, so %1 need not be read.", {arg::tables(node)}}};
    }
    return Rewritten{
        std::move(plan),
        {"With its constant parts worked out, the filter is %1.", {arg::expression(reduced, node.fields())}}};
}

RuleOutcome reduceProject(const Node& node, Notes& notes, const PlanningContext& context) {
    const Reducer reducer(node, notes, context);
    Exprs outputs = node.to<Project>().outputs;
    Exprs before;
    Exprs after;
    for (Expr& output : outputs) {
        const Expr reduced = reducer.reduce(output, NullAs::Unknown);
        if (castTo(reduced, output.type()) != output) {
            before.push_back(std::exchange(output, castTo(reduced, output.type())));
            after.push_back(reduced);
        }
    }
    if (before.empty()) {
        return nothingConstant();
    }
    notes.record("newProjects", outputs);
    const Fields& input = node.input()->fields();
    return Rewritten{stackedProject(node.input(), std::move(outputs), namesOf(node.fields()), context.evaluator),
                     {"For every row that gets here, %1 is the same as %2.",
                      {arg::expressions(before, input), arg::expressions(after, input)}}};
}

RuleOutcome reduceJoin(const Node& node, Notes& notes, const PlanningContext& context) {
    const auto& join = node.to<Join>();
    const Expr reduced = Reducer(node, notes, context).reduce(join.condition, NullAs::False);
    notes.record("newCondition", reduced);
    if (reduced == join.condition) {
        return nothingConstant();
    }
    const Fields input = fieldsReadBy(join);
    return Rewritten{makeJoin(join.left(), join.right(), join.type, reduced, join.hints),
                     {"With the constants filled in, the join's condition %1 becomes %2.",
                      {arg::expression(join.condition, input), arg::expression(reduced, input)}}};
}

constexpr const char* reducingWhySafe =
    "A constant is computed by the same code that would compute it for each row, and a column is replaced only "
    "where a filter below lets no other value through.";

constexpr const char* reducingDeclines = "No part of it is constant, and no filter below fixes a column that it reads.";

}  // namespace

const Rule& reduceFilterExpressionsRule() {
    static const Rule rule{
        {.name = "ReduceExpressionsRule(Filter)",
         .className = "org.apache.calcite.rel.rules.ReduceExpressionsRule$FilterReduceExpressionsRule",
         .pattern = {NodeKind::Filter},
         .summary = "Works out the constant parts of a filter's condition. A filter that is always "
                    "true goes, and one that is never true becomes an empty input.",
         .whySafe = reducingWhySafe,
         .declines = reducingDeclines,
         .variables = {{"predicates", "what is known to hold for the input's rows"},
                       {"newCondition", "the condition that results"}},
         .example = "SELECT * FROM orders WHERE total > 2 * 250;"},
        reduceFilter};
    return rule;
}

const Rule& reduceProjectExpressionsRule() {
    static const Rule rule{
        {.name = "ReduceExpressionsRule(Project)",
         .className = "org.apache.calcite.rel.rules.ReduceExpressionsRule$ProjectReduceExpressionsRule",
         .pattern = {NodeKind::Project},
         .summary = "Works out the constant parts of a projection, and fills in the columns that "
                    "filters below have fixed to one value.",
         .whySafe = reducingWhySafe,
         .declines = reducingDeclines,
         .variables = {{"predicates", "what is known to hold for the input's rows"},
                       {"newProjects", "the expressions that result"}},
         .example = "SELECT product_id, quantity * 10 FROM order_items WHERE quantity = 2;"},
        reduceProject};
    return rule;
}

const Rule& reduceJoinExpressionsRule() {
    static const Rule rule{
        {.name = "ReduceExpressionsRule(Join)",
         .className = "org.apache.calcite.rel.rules.ReduceExpressionsRule$JoinReduceExpressionsRule",
         .pattern = {NodeKind::Join},
         .summary = "Works out the constant parts of a join's condition, and fills in the columns "
                    "that filters below have fixed to one value.",
         .whySafe = reducingWhySafe,
         .declines = reducingDeclines,
         .variables = {{"predicates", "what is known to hold for the input's rows"},
                       {"newCondition", "the condition that results"}},
         .example = "SELECT c.name, o.total FROM orders o JOIN customers c ON o.customer_id = c.id WHERE c.id = 7;"},
        reduceJoin};
    return rule;
}

}  // namespace planstep
