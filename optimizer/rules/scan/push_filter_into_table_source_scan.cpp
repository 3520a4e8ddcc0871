#include <algorithm>
#include <array>
#include <utility>

#include <cmath>
#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/notation/literal_text.h"
#include "core/plan/plan_builders.h"
#include "core/plan/simplify/simplify.h"
#include "optimizer/rules/heuristic_rules.h"
#include "optimizer/rules/scan/scan_conditions.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

/// Whether Flink can hand the expression to a connector.
bool canOffer(const Expr& expr) {
    static constexpr std::array<std::string_view, 3> unknownToConnectors = {"||", "IF", "TRIM"};
    if (expr.kind() == ExprKind::Call) {
        if (expr.is(Op::Case) ||
            std::ranges::find(unknownToConnectors, expr.function().name) != unknownToConnectors.end()) {
            return false;
        }
    } else if (!expr.isColumn() && !expr.isLiteral() && expr.kind() != ExprKind::Search) {
        return false;
    }
    return std::ranges::all_of(expr.operands(), canOffer);
}

Expr asConnectorSeesIt(const Expr& part) {
    const bool isReal = part.isLiteral() && part.value().isReal() && std::isfinite(part.value().real());
    return isReal ? part.spelled(spellingOfConverted(part.value().real())) : part;
}

RuleOutcome apply(const Node& node, Notes& notes, const PlanningContext& context) {
    const auto& scan = node.input()->to<Scan>();
    if (!scan.table->acceptsFiltersAndLimits()) {
        return Declined{{"the connector of %1 takes no filters", {arg::table(scan.table->name.name)}}};
    }
    if (scan.offeredFilters || scan.limit) {
        return Declined{{"the scan has already been given a filter or a limit"}};
    }

    notes.stage("extractPredicates");
    // Flink spells a SEARCH out before distributing only if it is the whole condition.
    const Expr& written = node.to<Filter>().condition;
    const Expr spelled = written.kind() == ExprKind::Search ? expandSearch(written) : written;
    Exprs offered;
    Exprs withheld;
    for (const Expr& conjunct : normalConjuncts(spelled, context.options)) {
        if (canOffer(conjunct)) {
            offered.push_back(rewriteBottomUp(expandSearch(conjunct), asConnectorSeesIt));
        } else {
            withheld.push_back(conjunct);
        }
    }
    notes.record("convertiblePredicates", offered);
    notes.record("unconvertedPredicates", withheld);
    if (offered.empty()) {
        return Declined{{"every conjunct uses something that a connector cannot be given"}};
    }

    notes.stage("applyFilters");
    Scan informed = scan.op();
    const std::vector<int> tableColumns = scan.tableColumns();
    informed.offeredFilters.emplace();
    for (const Expr& conjunct : offered) {
        informed.offeredFilters->push_back(renumber(conjunct, [&](int column) { return tableColumns[column]; }));
    }
    Exprs remaining = offered;
    remaining.insert(remaining.end(), withheld.begin(), withheld.end());
    const Expr condition = simplifyCondition(allOf(remaining), context.evaluator);
    notes.record("remainingCondition", condition);
    return Rewritten{makeFilter(makeNode(std::move(informed), {}), condition),
                     {"The scan of %1 is told of %2. It does not promise to apply that, so the filter stays.",
                      {arg::table(scan.table->name.name), arg::conjuncts(offered, node.fields())}}};
}

}  // namespace

const Rule& pushFilterIntoTableSourceScanRule() {
    static const Rule rule{
        {.name = "PushFilterIntoTableSourceScanRule",
         .className = "org.apache.flink.table.planner.plan.rules.logical.PushFilterIntoTableSourceScanRule",
         .pattern = {NodeKind::Filter, {{NodeKind::Scan}}},
         .summary = "Offers a filter's conjuncts, in conjunctive normal form, to the connector of "
                    "the scan below. The filesystem connector notes them and hands them all back.",
         .whySafe = "The filter stays, with an equivalent condition.",
         .declines = "The connector takes no filters, the scan already has a filter or a limit, or every conjunct uses "
                     "something that a connector cannot be given.",
         .variables = {{"convertiblePredicates", "the conjuncts that the connector is offered"},
                       {"unconvertedPredicates", "the conjuncts that it cannot be given"},
                       {"remainingCondition", "the condition that stays above the scan"}},
         .example = "SELECT * FROM customers WHERE tier = 'gold' AND TRIM(city) = 'Madrid';"},
        apply};
    return rule;
}

}  // namespace planstep
