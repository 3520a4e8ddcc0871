#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "core/plan/streams/upsert_keys.h"
#include "core/plan/unique_keys.h"
#include "optimizer/rules/aggregate_rewriting.h"
#include "optimizer/rules/logical_rules.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {

namespace {

RuleOutcome removeConstantNumber(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    Rank rank = node.to<Rank>().op();
    if (rank.rankName.empty() || rank.first != rank.last || rank.lastColumn) {
        return Declined{say("the rank is not delivered, or is not the same for all rows")};
    }
    notes.record("rankEnd", static_cast<double>(rank.last));
    Calc calc{columnsOf(node.input()->fields()), namesOf(node.fields())};
    calc.outputs.push_back(integerLiteral(rank.last, TypeId::BigInt));
    Message sentence = say("Every row that is kept has the rank %1, so that becomes a constant.", rank.last);
    rank.rankName.clear();
    return Rewritten{makeNode(std::move(calc), {makeNode(std::move(rank), node.inputs())}), std::move(sentence)};
}

RuleOutcome removeUnreadNumber(const Node& node, Notes& /*notes*/, const PlanningContext& /*context*/) {
    Rank rank = node.input()->to<Rank>().op();
    const int number = node.input()->input()->width();
    if (rank.rankName.empty() || std::ranges::binary_search(columnsRead(node.expressions()), number)) {
        return Declined{say("the rank is not delivered, or the Calc reads it")};
    }
    rank.rankName.clear();
    return Rewritten{
        node.withInputs({makeNode(std::move(rank), node.input()->inputs())}),
        say("Nothing reads the rank of the rows from %1, so the Rank no longer delivers it.", arg::tables(node))};
}

RuleOutcome narrowRankedRows(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    Rank rank = node.input()->to<Rank>().op();
    const Plan& input = node.input()->input();
    std::vector<int> kept = columnsRead(node.expressions());
    std::erase(kept, input->width());
    kept.insert(kept.end(), rank.partition.begin(), rank.partition.end());
    std::ranges::transform(rank.order, std::back_inserter(kept), &SortKey::column);
    if (rank.lastColumn) {
        kept.push_back(*rank.lastColumn);
    }
    // A top-N finds an updated row by its key.
    for (const std::vector<int>& key : uniqueKeys(*input)) {
        kept.insert(kept.end(), key.begin(), key.end());
    }
    kept = sortedSet(std::move(kept));
    notes.record("pushableColumns", kept);
    if (std::ssize(kept) == input->width()) {
        return Declined{say("the Calc, the Rank and the input's keys together need every column")};
    }
    const auto newIndex = [&](int column) {
        return column < input->width() ? positionIn(kept, column) : static_cast<int>(kept.size());
    };
    std::ranges::transform(rank.partition, rank.partition.begin(), newIndex);
    std::ranges::for_each(rank.order, [&](SortKey& key) { key.column = newIndex(key.column); });
    rank.lastColumn = rank.lastColumn ? std::optional(newIndex(*rank.lastColumn)) : std::nullopt;
    const Plan ranked = makeNode(std::move(rank), {makeNode(Calc{columnsOf(input->fields(), kept)}, {input})});
    Calc calc{node.to<Calc>().outputs, namesOf(node.fields()), renumber(node.to<Calc>().condition, newIndex)};
    std::ranges::transform(calc.outputs, calc.outputs.begin(),
                           [&](const Expr& output) { return renumber(output, newIndex); });
    return Rewritten{
        !calc.condition && isIdentity(calc.outputs, *ranked) ? ranked : makeNode(std::move(calc), {ranked}),
        say("The Rank now keeps only %1 of each row.", arg::columns(kept, input->fields()))};
}

}  // namespace

const Rule& constantRankNumberRemoveRule() {
    static const Rule rule{
        {.name = "ConstantRankNumberColumnRemoveRule",
         .className = "org.apache.flink.table.planner.plan.rules.logical.ConstantRankNumberColumnRemoveRule",
         .pattern = {NodeKind::Rank},
         .summary = "Replaces the rank by a constant where only one rank is kept. A deduplication cannot deliver it.",
         .whySafe = "Every row that is kept has that rank.",
         .declines = "The rank is not delivered, or several ranks are kept.",
         .variables = {{"rankEnd", "the one rank"}},
         .example = streamExample("SELECT product, place FROM (\n"
                                  "    SELECT *, ROW_NUMBER() OVER (PARTITION BY product ORDER BY ts DESC) AS place "
                                  "FROM sales) WHERE place <= 1;")},
        removeConstantNumber};
    return rule;
}

const Rule& redundantRankNumberRemoveRule() {
    static const Rule rule{
        {.name = "RedundantRankNumberColumnRemoveRule",
         .className = "org.apache.flink.table.planner.plan.rules.logical.RedundantRankNumberColumnRemoveRule",
         .pattern = {NodeKind::Calc, {{NodeKind::Rank}}},
         .summary = "Takes the rank out of a Rank's columns where the Calc above does not read it.",
         .whySafe = "Nothing reads the dropped column.",
         .declines = "The rank is not delivered, or the Calc reads it.",
         .example = "SELECT name FROM (SELECT name, RANK() OVER (PARTITION BY category ORDER BY price) AS place FROM "
                    "products)\n"
                    "WHERE place <= 2;"},
        removeUnreadNumber};
    return rule;
}

const Rule& calcRankTransposeRule() {
    static const Rule rule{{.name = "CalcRankTransposeRule",
                            .className = "org.apache.flink.table.planner.plan.rules.logical.CalcRankTransposeRule",
                            .pattern = {NodeKind::Calc, {{NodeKind::Rank}}},
                            .summary = "Drops the columns that nothing needs before a Rank, which keeps its rows in "
                                       "state. The input's keys stay.",
                            .whySafe = "Nothing reads the dropped columns, and dropping a column drops no row.",
                            .declines = "Every column is needed.",
                            .variables = {{"pushableColumns", "the columns that the Rank keeps"}},
                            .example = streamExample("SELECT product, amount FROM (\n"
                                                     "    SELECT *, ROW_NUMBER() OVER (PARTITION BY product ORDER BY "
                                                     "amount DESC) AS place FROM sales) WHERE place <= 3;")},
                           narrowRankedRows};
    return rule;
}

}  // namespace planstep
