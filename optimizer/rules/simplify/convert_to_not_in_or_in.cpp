#include <unordered_map>
#include <utility>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/plan_builders.h"
#include "core/plan/simplify/range_tests.h"
#include "core/types/type_rules.h"
#include "optimizer/rules/heuristic_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

/// An OR of `=` is IN, and an AND of `<>` is NOT IN.
struct ListForm {
    Op connective;
    Op comparison;

    Exprs split(const Expr& expr) const { return connective == Op::Or ? disjunctsOf(expr) : conjunctsOf(expr); }
    Expr combine(const Exprs& terms) const { return connective == Op::Or ? anyOf(terms) : allOf(terms); }
};

std::size_t shortestList(const DataType& type) { return type.isApproximate() ? 20 : 4; }

Expr searchFor(const Expr& operand, const Exprs& tests, const ListForm& form) {
    std::vector<Range> points;
    std::optional<DataType> type;
    for (const Expr& test : tests) {
        const Expr& literal = test.operand(test.operand(0).isLiteral() ? 0 : 1);
        const Bound point{literal.value(), true};
        points.push_back({point, point});
        type = type ? commonType(*type, literal.type()) : literal.type();
    }
    const Expr search =
        Expr::search(operand, {RangeSet(std::move(points)), NullAs::Unknown, type}).at(tests.front().span());
    return form.comparison == Op::Equals ? search : makeCall(Op::Not, {search}).at(search.span());
}

/// Adds the operands whose comparisons it gathered to `gathered`.
Expr gatherLists(const Expr& condition, const ListForm& form, Exprs& gathered) {
    const std::size_t gatheredBefore = gathered.size();
    Exprs terms;
    Exprs operands;
    std::unordered_map<Expr, Exprs, ExprHash> testsOf;
    for (const Expr& term : form.split(condition)) {
        if (const auto test = term.is(form.comparison) && term.isDeterministic() ? asRangeTest(term) : std::nullopt) {
            if (!testsOf.contains(test->operand)) {
                operands.push_back(test->operand);
            }
            testsOf[test->operand].push_back(term);
        } else if (term.is(Op::And) || term.is(Op::Or)) {
            Exprs parts = term.operands();
            for (Expr& part : parts) {
                part = gatherLists(part, form, gathered);
            }
            terms.push_back(term.withOperands(std::move(parts)));
        } else {
            terms.push_back(term);
        }
    }
    for (const Expr& operand : operands) {
        const Exprs& tests = testsOf.at(operand);
        if (tests.size() >= shortestList(operand.type())) {
            gathered.push_back(operand);
            terms.push_back(searchFor(operand, tests, form));
        } else {
            terms.insert(terms.end(), tests.begin(), tests.end());
        }
    }
    return gathered.size() == gatheredBefore ? condition : form.combine(terms);
}

RuleOutcome convertToList(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    notes.stage("convertToNotInOrIn");
    Exprs gathered;
    Expr condition = gatherLists(node.to<Filter>().condition, {Op::Or, Op::Equals}, gathered);
    condition = gatherLists(condition, {Op::And, Op::NotEquals}, gathered);
    if (gathered.empty()) {
        return Declined{{"no expression is compared with four or more constants"}};
    }
    notes.record("operands", gathered);
    notes.record("newCondition", condition);
    return Rewritten{makeFilter(node.input(), condition),
                     {"The comparisons of %1 with one constant after another become one search in a list.",
                      {arg::expressions(gathered, node.fields())}}};
}

}  // namespace

const Rule& convertToNotInOrInRule() {
    static const Rule rule{
        {.name = "ConvertToNotInOrInRule",
         .className = "org.apache.flink.table.planner.plan.rules.logical.ConvertToNotInOrInRule",
         .pattern = {NodeKind::Filter},
         .summary = "Turns four or more comparisons of one expression with constants into IN or NOT IN; for a "
                    "floating-point expression, twenty.",
         .whySafe = "SQL defines IN as that OR of equalities, and NOT IN as that AND of inequalities.",
         .declines = "No expression is compared with enough constants.",
         .variables = {{"operands", "the expressions that are compared with a list"},
                       {"newCondition", "the condition that results"}},
         .example = "SELECT * FROM order_items WHERE quantity + 1 IN (2, 4, 6, 8);"},
        convertToList};
    return rule;
}

}  // namespace planstep
