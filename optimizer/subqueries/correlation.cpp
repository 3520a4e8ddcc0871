#include "optimizer/subqueries/correlation.h"

#include <algorithm>
#include <set>
#include <utility>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_builders.h"
#include "core/plan/plan_walk.h"
#include "core/plan/row_bounds.h"
#include "optimizer/rules/rewriting.h"
#include "optimizer/rules/wording.h"

namespace planstep {

std::vector<int> outerColumnsRead(const Exprs& exprs, CorrelationId variable) {
    std::set<int> columns;
    for (const Expr& expr : exprs) {
        forEachPart(expr, [&](const Expr& part) {
            if (isOuterColumn(part, variable)) {
                columns.insert(part.asOuterColumn().index);
            } else if (part.kind() == ExprKind::Subquery && part.asSubquery().variable != variable) {
                const std::vector<int> nested = outerColumnsRead(part.asSubquery().plan, variable);
                columns.insert(nested.begin(), nested.end());
            }
        });
    }
    return {columns.begin(), columns.end()};
}

bool readsOuterRow(const Expr& expr, CorrelationId variable) {
    return !outerColumnsRead(Exprs{expr}, variable).empty();
}

bool readsOuterRow(const Plan& plan, CorrelationId variable) { return !outerColumnsRead(plan, variable).empty(); }

bool isOuterColumn(const Expr& expr, CorrelationId variable) {
    return expr.kind() == ExprKind::OuterColumn && expr.asOuterColumn().variable == variable;
}

Expr replaceOuterColumns(const Expr& expr, CorrelationId variable, const std::function<Expr(int index)>& replacement) {
    return rewriteBottomUp(expr, [&](const Expr& part) {
        return isOuterColumn(part, variable) ? replacement(part.asOuterColumn().index).at(part.span()) : part;
    });
}

Expr outerColumnOf(const Fields& outerFields, int index, CorrelationId variable) {
    const Field& field = outerFields[index];
    return Expr::outerColumn({.variable = variable, .index = index, .name = field.name}, field.type);
}

bool readsOwnRow(const Subquery& subquery) {
    return subquery.variable && readsOuterRow(subquery.plan, *subquery.variable);
}

Message::Argument outerTables(const Node& outer) {
    const auto* join = outer.as<Join>();
    const bool leadsToRows = outer.inputs().size() == 1 || outer.kind() == NodeKind::Correlate ||
                             (join != nullptr && isSemiOrAnti(join->type));
    return leadsToRows ? outerTables(*outer.left()) : arg::tables(outer);
}

CorrelationId unusedVariable(const Node& node) {
    CorrelationId unused = 0;
    const auto avoid = [&](CorrelationId taken) { unused = std::max(unused, taken + 1); };
    if (const auto* correlate = node.as<Correlate>()) {
        avoid(correlate->variable);
    }
    for (const Expr& expr : node.expressions()) {
        forEachPart(expr, [&](const Expr& part) {
            if (part.kind() == ExprKind::OuterColumn) {
                avoid(part.asOuterColumn().variable);
            } else if (part.kind() == ExprKind::Subquery) {
                avoid(part.asSubquery().variable.value_or(-1));
                avoid(unusedVariable(*part.asSubquery().plan) - 1);
            }
        });
    }
    for (const Plan& input : node.inputs()) {
        avoid(unusedVariable(*input) - 1);
    }
    return unused;
}

Plan rowsThatDecideExists(Plan query) {
    const auto keepsSomeRow = [](const Node& node) {
        const auto* sort = node.as<Sort>();
        return sort != nullptr && sort->offset.value_or(0) == 0 && sort->fetch.value_or(1) > 0;
    };
    while (query->kind() == NodeKind::Project || keepsSomeRow(*query)) {
        query = query->input();
    }
    return query;
}

std::optional<bool> knownExists(const Subquery& subquery) {
    const RowBounds rows = subquery.kind == Subquery::Kind::Exists ? rowBounds(*subquery.plan) : RowBounds{};
    return rows.least > 0 || rows.most == 0 ? std::optional(rows.least > 0) : std::nullopt;
}

Message describeKnownExists(const Subquery& subquery) {
    return knownExists(subquery) == true ? say("The subquery of EXISTS always has a row, so it need not run.")
                                         : say("The subquery of EXISTS never has a row, so it need not run.");
}

const NodeOf<Aggregate>* asGlobalAggregate(const Node& node) {
    const auto* aggregate = node.as<Aggregate>();
    return aggregate != nullptr && aggregate->keys.empty() && aggregate->groupingSets.empty() ? aggregate : nullptr;
}

Expr zeroIfNull(const Expr& count) {
    return makeCall(Op::Case, {makeCall(Op::IsNull, {count}), integerLiteral(0, TypeId::BigInt), count});
}

Plan firstColumns(const Plan& plan, int width) {
    return plan->width() == width ? plan : selectColumns(plan, indexRange(0, width));
}

Plan mergedProject(const Plan& input, Exprs outputs, std::vector<std::string> names) {
    const auto* lower = input->as<Project>();
    std::optional<Exprs> composed = lower != nullptr ? composeProjects(outputs, lower->outputs) : std::nullopt;
    if (!composed) {
        return makeProject(input, std::move(outputs), std::move(names));
    }
    names.resize(outputs.size());
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        if (names[i].empty() && outputs[i].isColumn()) {
            names[i] = input->fields()[outputs[i].index()].name;
        }
    }
    return makeProject(lower->input(), std::move(*composed), std::move(names));
}

}  // namespace planstep
