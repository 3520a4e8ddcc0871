#include "optimizer/subqueries/decorrelator.h"

#include <algorithm>
#include <utility>

#include <iterator>
#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/notation/expr_text.h"
#include "core/plan/plan_builders.h"
#include "core/plan/plan_walk.h"
#include "core/plan/simplify/simplify.h"
#include "core/types/error.h"
#include "optimizer/heuristic/heuristic_driver.h"
#include "optimizer/rules/rewriting.h"
#include "optimizer/rules/wording.h"
#include "optimizer/subqueries/correlation.h"
#include "optimizer/subqueries/unnester.h"

namespace planstep {
namespace {

bool mayVary(const AggregateCall& call) {
    using enum AggregateFunction;
    const bool isRounded = call.type.isApproximate() && call.function != Min && call.function != Max;
    return isRounded || dependsOnRowOrder(call.function);
}

/// Whether two copies of the plan are sure to give the same rows.
bool isRepeatable(const Plan& plan) {
    const auto* sort = plan->as<Sort>();
    const auto* aggregate = plan->as<Aggregate>();
    const auto isSettled = [](const Expr& expr) { return expr.isDeterministic() && !expr.contains(ExprKind::Over); };
    return (sort == nullptr || !sort->limits()) &&
           (aggregate == nullptr || std::ranges::none_of(aggregate->calls, mayVary)) &&
           std::ranges::all_of(plan->expressions(), isSettled) && std::ranges::all_of(plan->inputs(), isRepeatable);
}

Exprs substituteAll(Exprs exprs, const Exprs& columns) {
    std::ranges::transform(exprs, exprs.begin(), [&](const Expr& each) { return substitute(each, columns); });
    return exprs;
}

/// A subquery that gives one row for each outer row: an aggregate without GROUP BY, perhaps under a Project of its
/// columns and of literals. A join would find no row where the aggregate has no input.
struct OneRow {
    const NodeOf<Aggregate>* aggregate = nullptr;
    const NodeOf<Project>* project = nullptr;

    static std::optional<OneRow> of(const Node& plan) {
        const auto* project = plan.as<Project>();
        const auto isPlain = [](const Expr& output) { return output.isColumn() || output.isLiteral(); };
        const auto* aggregate = asGlobalAggregate(
            project != nullptr && std::ranges::all_of(project->outputs, isPlain) ? *plan.input() : plan);
        return aggregate != nullptr ? std::optional(OneRow{aggregate, project}) : std::nullopt;
    }

    /// Its row for an empty input.
    Exprs emptyRow() const {
        Exprs row;
        for (const AggregateCall& call : aggregate->calls) {
            row.push_back(call.function == AggregateFunction::Count ? integerLiteral(0, call.type.id)
                                                                    : nullLiteral(call.type));
        }
        return project != nullptr ? substituteAll(project->outputs, row) : row;
    }

    Unnested unnest(Unnester& unnester) const {
        Unnested groups = unnester.unnestNonEmptyGroups(*aggregate);
        if (project == nullptr) {
            return groups;
        }
        return groups.withBindingsCarriedTo(carryThroughProject(groups.carryingBindings(),
                                                                groups.rows.follow(project->outputs),
                                                                namesOf(project->fields()), Repeats::Append));
    }
};

/// Whether the operators above the Correlate at `path` might behave differently with NULLs than with `emptyRow` in its
/// last columns.
bool tellsNullsFrom(const Exprs& emptyRow, const Plan& root, Path path, const ConstantEvaluator& evaluator) {
    const Plan correlate = nodeAt(root, path);
    Exprs real = columnsOf(correlate->left()->fields());
    Exprs padded = real;
    for (const Expr& value : emptyRow) {
        real.push_back(value);
        padded.push_back(nullLiteral(value.type()));
    }
    // The columns that later subqueries add need numbers that no other has.
    int unused = correlate->width();
    while (!path.empty()) {
        const bool isFirstInput = path.back() == 0;
        path.pop_back();
        const Plan reader = nodeAt(root, path);
        if (std::ranges::any_of(reader->expressions(),
                                [](const Expr& each) { return each.contains(ExprKind::Subquery); })) {
            return true;
        }
        if (const auto* project = reader->as<Project>()) {
            for (Exprs* row : {&real, &padded}) {
                *row = substituteAll(project->outputs, *row);
                std::ranges::transform(*row, row->begin(), [&](const Expr& each) { return simplify(each, evaluator); });
            }
            const bool staysSmall = std::ranges::all_of(real, [](const Expr& each) { return countCalls(each) < 100; });
            if (real == padded || !staysSmall) {
                return real != padded;
            }
        } else if (const auto* filter = reader->as<Filter>()) {
            if (simplifyCondition(substitute(filter->condition, real), evaluator) !=
                simplifyCondition(substitute(filter->condition, padded), evaluator)) {
                return true;
            }
        } else if (const auto* later = reader->as<Correlate>(); later != nullptr && isFirstInput) {
            if (std::ranges::any_of(outerColumnsRead(later->right(), later->variable),
                                    [&](int column) { return real[column] != padded[column]; })) {
                return true;
            }
            while (std::ssize(real) < later->width()) {
                real.push_back(Expr::column(unused++, later->fields()[real.size()].type));
                padded.push_back(real.back());
            }
        } else {
            return true;
        }
    }
    return true;
}

/// The left input, as one that has every outer column at hand.
Unnested outerRows(const Plan& left) {
    Unnested rows{.rows = Widened::unchanged(left), .bindings = {}};
    for (int column = 0; column < left->width(); ++column) {
        rows.bindings[column] = Binding::ofAllValues(column, left->fields()[column].type);
    }
    return rows;
}

/// The Correlate's columns from the join that replaces it. The padding gives way to the empty row of `corrected`.
Plan restoreColumns(const Node& correlate, const Widened& joined, const std::optional<OneRow>& corrected) {
    Exprs outputs = columnsOf(joined.plan->fields(), joined.columns);
    const Exprs values = corrected ? corrected->emptyRow() : Exprs();
    for (std::size_t i = 0; i < values.size(); ++i) {
        Expr& output = outputs[correlate.left()->width() + i];
        if (corrected->project != nullptr && corrected->project->outputs[i].isLiteral()) {
            output = values[i];
        } else if (!values[i].isNullLiteral()) {
            output = zeroIfNull(output);
        }
    }
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        outputs[i] = castTo(outputs[i], correlate.fields()[i].type);
    }
    return makeProject(joined.plan, std::move(outputs), namesOf(correlate.fields()));
}

trace::TextTable bindingTable(const Node& left, const Unnested& right) {
    trace::TextTable table{.header = {"outer column", "column of the subquery", "matched with"}, .rows = {}};
    for (const auto& [outerColumn, binding] : right.bindings) {
        table.rows.push_back({displayName(left.fields()[outerColumn]),
                              displayName(right.rows.plan->fields()[binding.column]),
                              std::string(functionOf(binding.comparisonWith(binding)).name)});
    }
    return table;
}

/// Where Flink's join would give other rows, the sentence says how.
Message describeJoin(const NodeOf<Correlate>& correlate, const Node& join, const std::vector<int>& outerColumns,
                     bool generatesValues, bool correctsCounts) {
    const Expr& condition = join.to<Join>().condition;
    const Message::Argument inner = arg::tables(*correlate.right());
    const Message::Argument outer = outerTables(*correlate.left());
    const Message::Argument on = arg::expression(condition, fieldsReadBy(join));
    if (std::ranges::any_of(freeColumns(correlate.right()),
                            [&](const Expr& column) { return !isOuterColumn(column, correlate.variable); })) {
        return say(
            "The subquery on %1 now runs once for all rows of %2, and still reads the query around that. Flink takes "
            "that query's column for one of %2, and joins on it.",
            inner, outer);
    }
    if (std::ranges::any_of(conjunctsOf(condition),
                            [](const Expr& each) { return !each.is(Op::Equals) && each.operand(0).type().nullable; })) {
        return say(
            "The subquery on %1 now runs once, and a join on %3 hands each row of %2 its part. Flink joins with =, and "
            "so gives a row with NULL there no part.",
            inner, outer, on);
    }
    if (correctsCounts) {
        return say(
            "The subquery on %1 now runs once, and a join on %3 hands each row of %2 its part. A row without one gets "
            "the count 0, where Flink leaves NULL.",
            inner, outer, on);
    }
    if (generatesValues) {
        return say(
            "The subquery on %1 now runs once, over the distinct values of %3, and a join on them hands each row of %2 "
            "its part.",
            inner, outer, arg::columns(outerColumns, correlate.left()->fields()));
    }
    return say(
        "Instead of once for each row of %2, the subquery on %1 now runs once for all, and a join on %3 hands each row "
        "its part.",
        inner, outer, on);
}

/// The result may hold NULL for a COUNT of 0 where nothing above `path` can tell.
RuleOutcome correlateToJoin(const Plan& root, const Path& path, const Plans& earlierSubqueries, Notes& notes,
                            const ConstantEvaluator& evaluator) {
    const Plan node = nodeAt(root, path);
    const auto& correlate = node->to<Correlate>();
    const std::vector<int> outerColumns = outerColumnsRead(node->right(), correlate.variable);
    notes.stage("findCorrelatedColumns");
    notes.record("requiredColumns", outerColumns);
    Unnester unnester(correlate, earlierSubqueries, evaluator);
    if (std::optional<Message> obstacle = unnester.obstacleIn(node->right())) {
        return Declined{*obstacle};
    }

    notes.stage("decorrelateSubQuery");
    std::optional<OneRow> oneRow =
        isSemiOrAnti(correlate.type) || outerColumns.empty() ? std::nullopt : OneRow::of(*node->right());
    const Unnested right = oneRow ? oneRow->unnest(unnester) : unnester.unnest(node->right());
    if (!std::ranges::all_of(unnester.valueGenerators(), isRepeatable)) {
        return Declined{{"a join would have to compute the outer rows twice, and they may differ from run to run", {}}};
    }
    for (const Plan& generator : unnester.valueGenerators()) {
        notes.record("valueGenerator", generator);
    }
    notes.record("corDefOutputs", bindingTable(*node->left(), right));

    notes.stage("joinWithOuterRows");
    const JoinType type = oneRow ? JoinType::Left : correlate.type;
    const Widened joined = joinUnnested(outerRows(node->left()), right, type).rows;
    const Expr& condition = joined.plan->to<Join>().condition;
    notes.record("joinType", std::string(nameOf(type)));
    notes.record("joinCondition", condition, *joined.plan);

    const Exprs emptyRow = oneRow ? oneRow->emptyRow() : Exprs();
    std::vector<int> counts = indexRange(node->width() - static_cast<int>(emptyRow.size()), node->width());
    std::erase_if(counts, [&](int column) { return emptyRow[column - node->left()->width()].isNullLiteral(); });
    if (counts.empty() || (type == correlate.type && !tellsNullsFrom(emptyRow, root, path, evaluator))) {
        counts.clear();
        oneRow.reset();
    }
    notes.record("countsToCorrect", counts);
    Message sentence =
        describeJoin(correlate, *joined.plan, outerColumns, !unnester.valueGenerators().empty(), !counts.empty());
    return Rewritten{restoreColumns(correlate, joined, oneRow), std::move(sentence)};
}

trace::Notice keptNotice(const Node& correlate, const Message& reason) {
    return {
        .message = {"The subquery on %1 was not turned into a join, and runs once for each row of %2: %3.",
                    {arg::tables(*correlate.right()), outerTables(*correlate.left()), arg::text(reason.toString())}},
        .remedy = {}};
}

/// `reader` over the input of `restored`, which was its first input, and a Project above. Null if it cannot be.
Plan liftedOver(const Node& reader, const NodeOf<Project>& restored, const ConstantEvaluator& evaluator) {
    const Plan& rows = restored.input();
    if (const auto* filter = reader.as<Filter>()) {
        return restored.withInputs(
            {filtered(rows, conjunctsOf(substitute(filter->condition, restored.outputs)), evaluator)});
    }
    const auto* correlate = reader.as<Correlate>();
    const auto* join = reader.as<Join>();
    Plan lifted;
    if (correlate != nullptr && std::ranges::all_of(outerColumnsRead(reader.right(), correlate->variable),
                                                    [&](int column) { return restored.outputs[column].isColumn(); })) {
        lifted = reader.withInputs(
            {rows, replaceOuterColumns(reader.right(), correlate->variable, [&](const Expr& outer) {
                 return outerColumnOf(rows->fields(), restored.outputs[outer.asOuterColumn().index].index(),
                                      correlate->variable)
                     .at(outer.span());
             })});
    } else if (join != nullptr && !padsLeftWithNulls(join->type)) {
        const Expr condition = replaceColumns(join->condition, [&](const Expr& column) {
            return column.index() < restored.width() ? restored.outputs[column.index()]
                                                     : shift(column, rows->width() - restored.width());
        });
        lifted = makeJoin(rows, reader.right(), join->type, condition, join->hints);
    } else {
        return nullptr;
    }
    Exprs outputs = restored.outputs;
    std::ranges::copy(columnsOf(lifted->fields(), indexRange(rows->width(), lifted->width())),
                      std::back_inserter(outputs));
    return makeProject(lifted, std::move(outputs), namesOf(reader.fields()));
}

/// Puts `restored`, a Project over a join, at `path`. The Filters and joins directly above go below the Project.
Plan replaceBelowReaders(const Plan& root, Path path, Plan restored, const ConstantEvaluator& evaluator) {
    for (; !path.empty() && path.back() == 0; path.pop_back()) {
        Plan lifted = liftedOver(*nodeAt(root, {path.begin(), path.end() - 1}), restored->to<Project>(), evaluator);
        if (lifted == nullptr) {
            break;
        }
        restored = std::move(lifted);
    }
    return replaceAt(root, path, restored);
}

Plan simplifiedFilter(const NodeOf<Filter>& filter, const ConstantEvaluator& evaluator) {
    const Plan simplified = filtered(filter.input(), conjunctsOf(filter.condition), evaluator);
    return simplified->sameDigest(filter) ? filter.self() : simplified;
}

}  // namespace

const RuleDescription& correlateToJoinStep() {
    static const RuleDescription description{
        .name = "RelDecorrelator",
        .className = "org.apache.calcite.sql2rel.RelDecorrelator",
        .pattern = {NodeKind::Correlate, {}},
        .summary =
            "Replaces a Correlate with a join. The subquery runs once for all outer rows, with a column that "
            "stands for each outer column it read, and is grouped, partitioned and joined by those columns.",
        .whySafe =
            "Outer rows that agree in the columns read get the same answer. NULL is matched with NULL wherever the "
            "subquery can have rows for it, and a COUNT over no rows still comes out as 0. "
            "Unlike in Flink, only a value that some outer row has can fail a scalar subquery with a second row.",
        .declines =
            "The subquery reads the outer row below a FULL join, grouping sets or a recursion, computes a random "
            "value, or holds "
            "another subquery that stayed correlated. Or the outer rows would be needed twice, and may differ from run "
            "to run.",
        .variables = {{"requiredColumns", "the outer columns that the subquery reads"},
                      {"valueGenerator", "a plan that gives the distinct values of those columns"},
                      {"corDefOutputs", "the subquery's column that stands for each outer column"},
                      {"joinType", "the join's type"},
                      {"joinCondition", "the new join's condition"},
                      {"countsToCorrect", "the COUNTs in which NULL must be read as 0"}},
        .example =
            "SELECT name FROM products p\n"
            "WHERE price > (SELECT AVG(price) FROM products q WHERE q.category = p.category);"};
    return description;
}

const RuleDescription& mergeProjectsStep() {
    static const RuleDescription description{
        .name = "RelDecorrelator:rebuild",
        .className = "org.apache.calcite.sql2rel.RelDecorrelator",
        .pattern = {},
        .summary = "Ends decorrelation by merging stacked Projects, and simplifying the filters.",
        .whySafe = "Each column reference is replaced by the expression that computed the column.",
        .declines = "The plan had no Correlate.",
        .variables = {{"stackedProjects", "the number of Projects that were merged"}},
        .example =
            "SELECT name FROM products p\n"
            "WHERE price > (SELECT AVG(price) FROM products q WHERE q.category = p.category);"};
    return description;
}

std::vector<Path> correlatesInnermostFirst(const Plan& plan) {
    std::vector<Path> places;
    forEachNode(plan, [&](const Plan& node, const Path& path) {
        if (node->kind() == NodeKind::Correlate) {
            places.push_back(path);
        }
    });
    std::ranges::reverse(places);
    return places;
}

Plan replaceCorrelates(const Plan& plan, PlanningContext& context) {
    Plan root = plan;
    Plans replacedSubqueries;
    // A replacement moves the Correlates above it, so they are listed afresh. Those that stay are the first.
    std::size_t kept = 0;
    for (std::vector<Path> paths = correlatesInnermostFirst(root); kept < paths.size();
         paths = correlatesInnermostFirst(root)) {
        throwIfStopped(context.stop);
        const Path& path = paths[kept];
        const Plan correlate = nodeAt(root, path);
        Notes notes(correlate);
        RuleOutcome outcome = correlateToJoin(root, path, replacedSubqueries, notes, context.evaluator);
        if (auto* rewritten = std::get_if<Rewritten>(&outcome)) {
            replacedSubqueries.push_back(rewritten->plan->input()->right());
            root = recordRewrite(correlateToJoinStep(), root,
                                 replaceBelowReaders(root, path, rewritten->plan, context.evaluator),
                                 std::move(rewritten->sentence), notes, context);
            continue;
        }
        ++kept;
        const trace::Notice notice = keptNotice(*correlate, std::get<Declined>(outcome).reason);
        if (std::ranges::find(context.notices, notice) == context.notices.end()) {
            context.notices.push_back(notice);
        }
    }
    return root;
}

Plan mergeStackedProjects(const Plan& plan, PlanningContext& context) {
    std::size_t merged = 0;
    const Plan rebuilt = rewriteBottomUp(plan, [&](const Plan& node) {
        const auto* project = node->as<Project>();
        if (project != nullptr && node->input()->kind() == NodeKind::Project) {
            ++merged;
            return mergedProject(node->input(), project->outputs, namesOf(node->fields()));
        }
        return node->kind() == NodeKind::Filter ? simplifiedFilter(node->to<Filter>(), context.evaluator) : node;
    });
    Notes notes(plan);
    notes.stage("rebuildPlan");
    notes.record("stackedProjects", static_cast<double>(merged));
    return recordRewrite(
        mergeProjectsStep(), plan, rebuilt,
        {"The Projects that restored the columns of %1 after each subquery are merged into those above.",
         {arg::tables(*plan)}},
        notes, context);
}

}  // namespace planstep
