#include "optimizer/subqueries/unnester.h"

#include <algorithm>
#include <limits>
#include <ranges>
#include <stdexcept>
#include <utility>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_builders.h"
#include "core/plan/plan_walk.h"
#include "core/plan/simplify/simplify.h"
#include "core/plan/unique_keys.h"
#include "optimizer/rules/rewriting.h"
#include "optimizer/subqueries/correlation.h"

namespace planstep {
namespace {

/// The window functions in `expr` see only the rows that agree in `keys`.
Expr partitionedBy(const Expr& expr, const Exprs& keys) {
    return rewriteBottomUp(expr, [&](const Expr& part) {
        if (part.kind() != ExprKind::Over) {
            return part;
        }
        Over over = part.asOver();
        Exprs operands = part.operands();
        operands.insert(operands.begin() + over.argumentCount, keys.begin(), keys.end());
        over.partitionCount += static_cast<int>(keys.size());
        return Expr::over(std::move(over), std::move(operands), part.type()).at(part.span());
    });
}

/// Each row's number in the order of `sort`, from 1.
Expr rowNumber(const Sort& sort, const Widened& rows) {
    Over over;
    over.function = AggregateFunction::RowNumber;
    over.frame.countsRows = true;
    Exprs keys;
    for (const SortKey& key : sort.keys) {
        over.order.push_back(key.order);
        keys.push_back(columnOf(rows.plan->fields(), rows.columns[key.column]));
    }
    return Expr::over(std::move(over), std::move(keys), DataType::of(TypeId::BigInt).notNull());
}

/// The `columns` of `plan`, read from below the joins of earlier subqueries, which add no value to them.
/// Otherwise each subquery would copy all those before it.
Plan sourceOfValues(const Plan& plan, const std::vector<int>& columns, const Plans& earlierSubqueries) {
    const bool isFilter = plan->kind() == NodeKind::Filter;
    const auto* join = (isFilter ? plan->input() : plan)->as<Join>();
    if (join != nullptr && std::ranges::max(columns) < join->left()->width()) {
        const bool keepsAllRows = join->type == JoinType::Left && !isFilter;
        if (keepsAllRows || std::ranges::find(earlierSubqueries, join->right()) != earlierSubqueries.end()) {
            return sourceOfValues(join->left(), columns, earlierSubqueries);
        }
    }
    if (const auto* project = plan->as<Project>()) {
        std::vector<int> below;
        for (const int column : columns) {
            if (project->outputs[column].isColumn()) {
                below.push_back(project->outputs[column].index());
            }
        }
        if (below.size() == columns.size()) {
            return sourceOfValues(project->input(), below, earlierSubqueries);
        }
    }
    return mergedProject(plan, columnsOf(plan->fields(), columns), {});
}

/// Groups by the bindings too. Constant keys, such as the `true` of an EXISTS, are added after the grouping.
Unnested groupedByBindings(const Unnested& input, const Aggregate& aggregate) {
    const auto* project = input.rows.plan->as<Project>();
    const auto constantOf = [&](int key) {
        const Expr output = project != nullptr ? project->outputs[input.rows.columns[key]] : Expr();
        return output && output.isLiteral() ? output : Expr();
    };
    Aggregate varying = aggregate;
    std::erase_if(varying.keys, [&](int key) { return static_cast<bool>(constantOf(key)); });
    Widened grouped = carryThroughAggregate(input.carryingBindings(), varying);

    if (varying.keys.size() < aggregate.keys.size()) {
        Exprs outputs = columnsOf(grouped.plan->fields());
        for (std::size_t position = 0; position < aggregate.keys.size(); ++position) {
            if (const Expr constant = constantOf(aggregate.keys[position])) {
                grouped.columns.insert(grouped.columns.begin() + position, static_cast<int>(outputs.size()));
                outputs.push_back(constant);
            }
        }
        grouped.plan = makeProject(grouped.plan, std::move(outputs));
    }
    return input.withBindingsCarriedTo(std::move(grouped));
}

}  // namespace

Unnester::Unnester(const NodeOf<Correlate>& correlate, const Plans& earlierSubqueries,
                   const ConstantEvaluator& evaluator)
    : outer_(correlate.left()),
      variable_(correlate.variable),
      earlierSubqueries_(earlierSubqueries),
      evaluator_(evaluator) {}

std::optional<Message> Unnester::obstacleIn(const Plan& plan) const {
    if (!readsOuterRow(plan, variable_)) {
        return std::nullopt;
    }
    const auto* join = plan->as<Join>();
    const auto* aggregate = plan->as<Aggregate>();
    if (join != nullptr && join->type == JoinType::Full) {
        return Message{"it reads the outer row in or below a FULL join", {}};
    }
    if (aggregate != nullptr && !aggregate->groupingSets.empty()) {
        return Message{"it reads the outer row below grouping sets", {}};
    }
    if (plan->kind() == NodeKind::WindowTableFunction || plan->kind() == NodeKind::GroupWindowAggregate) {
        return Message{"it reads the outer row below windows of time", {}};
    }
    if (plan->kind() == NodeKind::Recursion) {
        return Message{"it reads the outer row in a recursive table", {}};
    }
    if (plan->kind() == NodeKind::Correlate || !subqueriesOf(*plan).empty()) {
        return Message{"it holds another subquery that runs once for each row", {}};
    }
    if (plan->kind() == NodeKind::Spool || !std::ranges::all_of(plan->expressions(), &Expr::isDeterministic)) {
        return Message{"it computes a value that is not deterministic, which outer rows must not share", {}};
    }
    for (const Plan& input : plan->inputs()) {
        if (std::optional<Message> obstacle = obstacleIn(input)) {
            return obstacle;
        }
    }
    return std::nullopt;
}

Unnested Unnester::unnest(const Plan& plan) {
    if (!readsOuterRow(plan, variable_)) {
        return {.rows = Widened::unchanged(plan), .bindings = {}};
    }
    switch (plan->kind()) {
        case NodeKind::Filter: return unnestFilter(plan->to<Filter>());
        case NodeKind::Project: return unnestProject(plan->to<Project>());
        case NodeKind::Aggregate: return unnestAggregate(plan->to<Aggregate>());
        case NodeKind::Join: return unnestJoin(plan->to<Join>());
        case NodeKind::Sort: return unnestSort(plan->to<Sort>());
        case NodeKind::SetOperation: return unnestSetOperation(plan->to<SetOperation>());
        case NodeKind::TableFunction: return unnestTableFunction(plan->to<TableFunction>());
        case NodeKind::Scan:
        case NodeKind::Values:
        case NodeKind::Calc:
        case NodeKind::MultiJoin:
        case NodeKind::Correlate:
        case NodeKind::Snapshot:
        case NodeKind::Expand:
        case NodeKind::Window:
        case NodeKind::Recursion:
        case NodeKind::WorkTable:
        case NodeKind::Rank:
        case NodeKind::StatementSet:
        case NodeKind::WatermarkAssigner:
        case NodeKind::WindowTableFunction:
        case NodeKind::GroupWindowAggregate:
        case NodeKind::IntervalJoin:
        case NodeKind::TemporalJoin:
        case NodeKind::WindowJoin:
        case NodeKind::GroupAggregate:
        case NodeKind::WindowAggregate:
        case NodeKind::Deduplicate:
        case NodeKind::ChangelogNormalize:
        case NodeKind::DropUpdateBefore:
        case NodeKind::MiniBatchAssigner:
        case NodeKind::Opaque:
        case NodeKind::Spool:
        case NodeKind::Sink:
        case NodeKind::Exchange:
        case NodeKind::HashJoin:
        case NodeKind::SortMergeJoin:
        case NodeKind::NestedLoopJoin:
        case NodeKind::LookupJoin:
        case NodeKind::StreamingJoin:
        case NodeKind::PhysicalAggregate:
        case NodeKind::Limit: break;
    }
    throw std::logic_error("decorrelation met an operator that the binder does not make");
}

Unnested Unnester::unnestFilter(const NodeOf<Filter>& filter) {
    Unnested result = unnest(filter.input());
    Exprs conjuncts = conjunctsOf(result.rows.follow(filter.condition));
    if (!bindByEqualities(result, conjuncts)) {
        result = bindToOuterValues(std::move(result), outerColumnsRead(conjuncts, variable_));
    }
    const Expr condition = bound(allOf(conjuncts), result);
    for (Binding& binding : result.bindings | std::views::values) {
        binding.matchesNull = binding.matchesNull && !rejectsNulls(condition, {binding.column});
    }
    result.rows.plan = filtered(result.rows.plan, conjunctsOf(condition), evaluator_);
    return result;
}

Unnested Unnester::unnestProject(const NodeOf<Project>& project) {
    const Unnested input = bindToOuterValues(unnest(project.input()), outerColumnsRead(project.outputs, variable_));
    Exprs outputs = input.rows.follow(project.outputs);
    for (Expr& output : outputs) {
        output = partitionedBy(bound(output, input), input.bindingColumns());
    }
    return input.withBindingsCarriedTo(
        carryThroughProject(input.carryingBindings(), std::move(outputs), namesOf(project.fields()), Repeats::Append));
}

Unnested Unnester::unnestNonEmptyGroups(const NodeOf<Aggregate>& aggregate) {
    Unnested input = unnest(aggregate.input());
    const bool failsOnSecondRow = std::ranges::any_of(
        aggregate.calls, [](const AggregateCall& call) { return call.function == AggregateFunction::SingleValue; });
    // A group that no outer row asks for must not raise the error of a scalar subquery with several rows.
    if (failsOnSecondRow && !areColumnsUnique(*input.rows.plan, input.carryingBindings().carried).value_or(false)) {
        input = keepOuterValues(std::move(input));
    }
    return groupedByBindings(input, aggregate);
}

Unnested Unnester::unnestAggregate(const NodeOf<Aggregate>& aggregate) {
    Unnested groups = unnestNonEmptyGroups(aggregate);
    if (!aggregate.keys.empty()) {
        return groups;
    }
    // Without GROUP BY there is a row even for an outer value that has no group.
    const Unnested all = joinUnnested(outerValues(groups.outerColumns()), groups, JoinType::Left);
    Exprs results = columnsOf(all.rows.plan->fields(), all.rows.columns);
    for (std::size_t i = 0; i < results.size(); ++i) {
        if (aggregate.calls[i].function == AggregateFunction::Count) {
            results[i] = zeroIfNull(results[i]);
        }
    }
    return all.withBindingsCarriedTo(
        carryThroughProject(all.carryingBindings(), std::move(results), namesOf(aggregate.fields()), Repeats::Append));
}

Unnested Unnester::unnestJoin(const NodeOf<Join>& join) {
    if (join.type == JoinType::Inner && readsOuterRow(join.condition, variable_)) {
        Exprs plain;
        Exprs correlated;
        for (const Expr& conjunct : conjunctsOf(join.condition)) {
            (readsOuterRow(conjunct, variable_) ? correlated : plain).push_back(conjunct);
        }
        return unnest(
            makeFilter(makeJoin(join.left(), join.right(), join.type, allOf(plain), join.hints), allOf(correlated)));
    }
    Unnested left = unnest(join.left());
    Unnested right = unnest(join.right());
    if (join.type != JoinType::Inner) {
        // A row without a partner is kept for each outer row, so its own side has to say for which.
        Unnested& kept = join.type == JoinType::Right ? right : left;
        const Unnested& other = join.type == JoinType::Right ? left : right;
        kept = bindToOuterValues(std::move(kept), other.outerColumns());
        kept = bindToOuterValues(std::move(kept), outerColumnsRead(Exprs{join.condition}, variable_));
    }
    const Unnested pairs = allPairs(left, right, join.type);
    return joinUnnested(left, right, join.type, bound(pairs.rows.follow(join.condition), pairs), join.hints);
}

/// A limit for each outer row is a filter on the rows' numbers within their bindings.
Unnested Unnester::unnestSort(const NodeOf<Sort>& sort) {
    Unnested result = unnest(sort.input());
    if (!sort.limits()) {
        return result;
    }
    Plan& plan = result.rows.plan;
    Exprs outputs = columnsOf(plan->fields());
    outputs.push_back(partitionedBy(rowNumber(sort, result.rows), result.bindingColumns()));
    plan = makeProject(plan, std::move(outputs));

    const Expr number = columnOf(plan->fields(), plan->width() - 1);
    const std::int64_t skipped = sort.offset.value_or(0);
    Exprs limits;
    if (skipped > 0) {
        limits.push_back(makeCall(Op::Greater, {number, integerLiteral(skipped, TypeId::BigInt)}));
    }
    if (sort.fetch && *sort.fetch <= std::numeric_limits<std::int64_t>::max() - skipped) {
        limits.push_back(makeCall(Op::LessOrEqual, {number, integerLiteral(skipped + *sort.fetch, TypeId::BigInt)}));
    }
    plan = filtered(plan, limits, evaluator_);
    return result;
}

/// With the same bindings on all inputs, rows are only compared with those of the same outer row.
Unnested Unnester::unnestSetOperation(const NodeOf<SetOperation>& operation) {
    const std::vector<int> outerColumns = outerColumnsRead(operation.self(), variable_);
    Unnested result;
    Plans inputs;
    for (const Plan& plan : operation.inputs()) {
        const Unnested input = bindToOuterValues(unnest(plan), outerColumns);
        result.rows = carryThroughProject(input.carryingBindings(), input.rows.follow(columnsOf(plan->fields())), {},
                                          Repeats::Append);
        inputs.push_back(result.rows.plan);
        for (const auto& [outerColumn, binding] : input.bindings) {
            result.bindings[outerColumn].matchesNull |= binding.matchesNull;
            result.bindings[outerColumn].matchesNaN |= binding.matchesNaN;
        }
    }
    result.rows.plan = operation.withInputs(std::move(inputs));
    return result.withBindingsCarriedTo(result.rows);
}

Unnested Unnester::unnestTableFunction(const NodeOf<TableFunction>& call) {
    Unnested result = bindToOuterValues(unnest(call.input()), outerColumnsRead(call.expressions(), variable_));
    for (int added = 0; added < call.width() - call.input()->width(); ++added) {
        result.rows.columns.push_back(result.rows.plan->width() + added);
    }
    const auto moved = [&](const Expr& expr) {
        return bound(renumber(expr, [&](int column) { return result.rows.columns[column]; }), result);
    };
    TableFunction op = call.op();
    std::ranges::transform(op.arguments, op.arguments.begin(), moved);
    op.condition = op.condition ? moved(op.condition) : Expr();
    result.rows.plan = makeNode(std::move(op), {result.rows.plan});
    return result;
}

/// Binds the outer columns that `conjuncts` read to the inner values that they must equal, if each has one.
bool Unnester::bindByEqualities(Unnested& input, Exprs& conjuncts) const {
    struct Equality {
        int outerColumn = 0;
        Expr* conjunct = nullptr;
        Expr inner;
    };
    const auto innerPartner = [&](const Expr& conjunct, int outerColumn) {
        for (std::size_t side = 0; conjunct.is(Op::Equals) && side < 2; ++side) {
            const Expr& outer = conjunct.operand(side);
            const Expr& inner = conjunct.operand(1 - side);
            if (isOuterColumn(outer, variable_) && outer.asOuterColumn().index == outerColumn &&
                !readsOuterRow(inner, variable_) && inner.type().equalsIgnoringNullability(outer.type())) {
                return inner;
            }
        }
        return Expr();
    };
    std::vector<Equality> equalities;
    for (const int column : input.unbound(outerColumnsRead(conjuncts, variable_))) {
        const auto conjunct = std::ranges::find_if(
            conjuncts, [&](const Expr& each) { return static_cast<bool>(innerPartner(each, column)); });
        if (conjunct == conjuncts.end()) {
            return false;
        }
        equalities.push_back({.outerColumn = column, .conjunct = &*conjunct, .inner = innerPartner(*conjunct, column)});
    }

    Plan& plan = input.rows.plan;
    Exprs outputs = columnsOf(plan->fields());
    std::vector<std::string> names = namesOf(plan->fields());
    for (const auto& [outerColumn, conjunct, inner] : equalities) {
        if (inner.isColumn()) {
            input.bindings[outerColumn].column = inner.index();
            *conjunct = makeCall(Op::IsNotNull, {inner}).at(conjunct->span());
        } else {
            input.bindings[outerColumn].column = static_cast<int>(outputs.size());
            outputs.push_back(inner);
            const bool isCastColumn = inner.is(Op::Cast) && inner.operand(0).isColumn();
            names.push_back(isCastColumn ? names[inner.operand(0).index()] : "");
        }
    }
    if (std::cmp_greater(outputs.size(), plan->width())) {
        plan = makeProject(plan, std::move(outputs), std::move(names));
    }
    return true;
}

/// Pairs each row with all values of those of `outerColumns` that are not yet bound.
Unnested Unnester::bindToOuterValues(Unnested input, const std::vector<int>& outerColumns) {
    const std::vector<int> unbound = input.unbound(outerColumns);
    return unbound.empty() ? std::move(input) : joinUnnested(input, outerValues(unbound), JoinType::Inner);
}

/// Drops the rows that belong to no outer row.
Unnested Unnester::keepOuterValues(Unnested input) {
    return input.bindings.empty() ? std::move(input)
                                  : joinUnnested(input, outerValues(input.outerColumns()), JoinType::Semi);
}

/// A row for each distinct combination of `outerColumns`, with nothing but its bindings.
Unnested Unnester::outerValues(const std::vector<int>& outerColumns) {
    Aggregate distinct;
    Unnested values;
    for (const int column : outerColumns) {
        const auto position = static_cast<int>(distinct.keys.size());
        values.bindings[column] = Binding::ofAllValues(position, outer_->fields()[column].type);
        distinct.keys.push_back(position);
    }
    values.rows.plan = makeNode(std::move(distinct), {sourceOfValues(outer_, outerColumns, earlierSubqueries_)});
    valueGenerators_.push_back(values.rows.plan);
    return values;
}

/// `expr`, which reads the columns of `input.rows.plan`, with each outer column replaced by its binding.
Expr Unnester::bound(const Expr& expr, const Unnested& input) const {
    return replaceOuterColumns(expr, variable_, [&](int outerColumn) {
        return columnOf(input.rows.plan->fields(), input.bindings.at(outerColumn).column);
    });
}

}  // namespace planstep
