#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "optimizer/rules/aggregate_rewriting.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {

namespace {

/// `input`, hashed and normalized on `key`, with the changelog modes of `model` and its Exchange.
Plan normalizedLike(const Node& model, const Plan& input, const std::vector<int>& key) {
    return makeStreaming(ChangelogNormalize{key},
                         {makeStreaming(Exchange{hashOn(key)}, {input}, model.input()->changelog())},
                         model.changelog());
}

RuleOutcome moveAssignerBelowNormalize(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    const auto* calc = node.input()->as<Calc>();
    const auto* normalize = (calc != nullptr ? calc->input() : node.input())->as<ChangelogNormalize>();
    if (normalize == nullptr || (calc != nullptr && calc->condition)) {
        return Declined{say("it reads no ChangelogNormalize")};
    }
    Plan rows = normalize->input()->input();
    std::vector<int> key = normalize->key;
    notes.record("uniqueKeys", key, *normalize);
    if (calc != nullptr) {
        Calc below = calc->op();
        for (int& column : key) {
            const Expr part = columnOf(rows->fields(), column);
            column = static_cast<int>(std::ranges::find(below.outputs, part) - below.outputs.begin());
            below.outputs.resize(std::max<std::size_t>(below.outputs.size(), column + 1), part);
        }
        rows = makeStreaming(std::move(below), {rows});
    }
    const Plan moved = normalizedLike(*normalize, node.withInputs({rows}), key);
    return Rewritten{
        moved->width() == node.width()
            ? moved
            : makeStreaming(Calc{columnsOf(moved->fields(), indexRange(0, node.width()))}, {moved}),
        say("The watermarks of %1 are now made at the source, before the shuffle mixes its rows.", arg::tables(node))};
}

RuleOutcome pushCalcBelowNormalize(const Node& node, Notes& notes, const PlanningContext& /*context*/) {
    const auto& normalize = node.input()->to<ChangelogNormalize>();
    const Plan& rows = normalize.input()->input();
    Calc above{node.to<Calc>().outputs, namesOf(node.fields())};
    Exprs onKey;
    Exprs others;
    for (const Expr& conjunct : conjunctsOf(node.to<Calc>().condition)) {
        const bool readsOnlyKey =
            std::ranges::includes(sortedSet(normalize.key), columnsRead(conjunct)) && conjunct.isDeterministic();
        (readsOnlyKey ? onKey : others).push_back(conjunct);
    }
    std::vector<int> kept = columnsRead(node.expressions());
    kept.insert(kept.end(), normalize.key.begin(), normalize.key.end());
    kept = sortedSet(std::move(kept));
    notes.record("primaryKeyPredicates", onKey);
    notes.record("usedInputFields", kept);
    if (onKey.empty() && std::ssize(kept) == rows->width()) {
        return Declined{say("every column is read, and no conjunct tests only the key")};
    }
    std::vector<int> key = normalize.key;
    std::ranges::for_each(key, [&](int& column) { column = positionIn(kept, column); });
    const Calc below{columnsOf(rows->fields(), kept), {}, onKey.empty() ? Expr() : allOf(onKey)};
    const Plan narrowed = normalizedLike(normalize, makeStreaming(below, {rows}, rows->changelog()), key);
    std::ranges::transform(above.outputs, above.outputs.begin(),
                           [&](const Expr& output) { return narrowTo(output, kept); });
    above.condition = others.empty() ? Expr() : narrowTo(allOf(others), kept);
    return Rewritten{!above.condition && isIdentity(above.outputs, *narrowed)
                         ? narrowed
                         : makeStreaming(std::move(above), {narrowed}, node.changelog()),
                     say("The ChangelogNormalize now keeps only %1, of the keys for which %2 holds.",
                         arg::columns(kept, rows->fields()), arg::conjuncts(onKey, rows->fields()))};
}

}  // namespace

const Rule& watermarkNormalizeTransposeRule() {
    static const Rule rule{{.name = "WatermarkAssignerChangelogNormalizeTransposeRule",
                            .className = "org.apache.flink.table.planner.plan.rules.physical.stream."
                                         "WatermarkAssignerChangelogNormalizeTransposeRule",
                            .pattern = {NodeKind::WatermarkAssigner},
                            .summary = "Moves a watermark assigner, and the Calc of computed columns, below a "
                                       "ChangelogNormalize and its Exchange.",
                            .whySafe = "Neither changes the rows, and the key is kept.",
                            .declines = "It reads no ChangelogNormalize.",
                            .variables = {{"uniqueKeys", "the key by which changes are normalized"}},
                            .example = streamExample("SET 'table.exec.source.cdc-events-duplicate' = 'true';\n"
                                                     "SELECT * FROM stock;")},
                           moveAssignerBelowNormalize};
    return rule;
}

const Rule& pushCalcPastNormalizeRule() {
    static const Rule rule{
        {.name = "PushCalcPastChangelogNormalizeRule",
         .className = "org.apache.flink.table.planner.plan.rules.physical.stream.PushCalcPastChangelogNormalizeRule",
         .pattern = {NodeKind::Calc, {{NodeKind::ChangelogNormalize, {{NodeKind::Exchange}}}}},
         .summary = "Drops unread columns, and tests the conjuncts on the key, before a ChangelogNormalize, which then "
                    "keeps less.",
         .whySafe = "All changes of a key pass or fail such a conjunct alike.",
         .declines = "Every column is read, and no conjunct tests only the key.",
         .variables = {{"primaryKeyPredicates", "the conjuncts that read only the key"},
                       {"usedInputFields", "the columns that are read, and the key"}},
         .example = streamExample("SELECT price FROM prices WHERE product > 100;")},
        pushCalcBelowNormalize};
    return rule;
}

}  // namespace planstep
