#include "optimizer/rules/join/join_pushdown.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/expr/join_keys.h"
#include "core/plan/plan_builders.h"
#include "core/plan/simplify/range_tests.h"
#include "core/plan/simplify/simplify.h"
#include "core/plan/streams/temporal_condition.h"
#include "core/types/text/strings.h"
#include "optimizer/rules/rewriting.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

/// Where a conjunct may go.
struct Freedom {
    bool toLeft = false;
    bool toRight = false;
    bool intoCondition = false;
};

/// A filter above may not move to a side that is padded: the rows that it removed would come back as NULLs.
Freedom freedomFromAbove(JoinType type) {
    return {!padsLeftWithNulls(type), type == JoinType::Inner || type == JoinType::Right,
            type == JoinType::Inner || type == JoinType::Semi};
}

/// The join's own condition may not move to a side whose rows are kept even without a partner.
Freedom freedomFromCondition(JoinType type) {
    const bool dropsUnmatched = type == JoinType::Inner || type == JoinType::Semi;
    return {dropsUnmatched || type == JoinType::Right, dropsUnmatched || type == JoinType::Left};
}

JoinType narrowedType(const NodeOf<Join>& join, const Exprs& above) {
    if (above.empty() || (!padsLeftWithNulls(join.type) && !padsRightWithNulls(join.type))) {
        return join.type;
    }
    const auto staysPadded = [&](int first, int end) {
        const std::vector<int> side = indexRange(first, end);
        return std::ranges::none_of(above, [&](const Expr& conjunct) { return rejectsNulls(conjunct, side); });
    };
    const bool padsLeft = padsLeftWithNulls(join.type) && staysPadded(0, join.left()->width());
    const bool padsRight = padsRightWithNulls(join.type) && staysPadded(join.left()->width(), join.width());
    if (padsLeft) {
        return padsRight ? JoinType::Full : JoinType::Right;
    }
    return padsRight ? JoinType::Left : JoinType::Inner;
}

/// The conjuncts by where they end up. All read the columns of both inputs in sequence.
struct Placement {
    int leftWidth = 0;
    /// Decorrelation could not join such a side with the outer values, so it takes no conjunct that reads them.
    bool rightIsLookup = false;
    Exprs left;
    Exprs right;
    /// Those from above that join the condition.
    Exprs joining;
    Exprs copies;

    /// Returns those that stay. One that draws a random value must keep seeing the same rows.
    Exprs place(const Exprs& conjuncts, Freedom freedom) {
        Exprs staying;
        for (const Expr& conjunct : conjuncts) {
            const bool canMove = conjunct.isDeterministic();
            if (canMove && freedom.toLeft && readsOnly(conjunct, 0, leftWidth)) {
                left.push_back(conjunct);
            } else if (canMove && freedom.toRight && !(rightIsLookup && isCorrelated(conjunct)) &&
                       readsOnly(conjunct, leftWidth, std::numeric_limits<int>::max())) {
                right.push_back(conjunct);
            } else {
                (canMove && freedom.intoCondition ? joining : staying).push_back(conjunct);
            }
        }
        return staying;
    }
};

bool comparesWithLiteral(const Expr& conjunct) {
    return isComparison(conjunct.op()) && std::ranges::any_of(conjunct.operands(), &Expr::isLiteral);
}

/// For each key column, the column that it is last equated with.
std::unordered_map<int, Expr> keyPartners(const std::vector<KeyPair>& keys, const NodeOf<Join>& join) {
    std::unordered_map<int, Expr> partners;
    for (const KeyPair& key : keys) {
        const Expr left = columnOf(join.left()->fields(), key.left);
        const Expr right = shift(columnOf(join.right()->fields(), key.right), join.left()->width());
        if (left.type().equalsIgnoringNullability(right.type())) {
            partners.insert_or_assign(left.index(), right);
            partners.insert_or_assign(right.index(), left);
        }
    }
    return partners;
}

/// Repeats each conjunct that reads only key columns of one side on the other side.
void copyAcrossKeys(const Exprs& conjuncts, const std::unordered_map<int, Expr>& partners, JoinType type,
                    Placement& placement) {
    std::unordered_set<Expr, ExprHash> placed(placement.left.begin(), placement.left.end());
    placed.insert(placement.right.begin(), placement.right.end());
    for (const Expr& conjunct : conjuncts) {
        // -0.0 joins 0.0, and only a plain comparison is sure not to tell them apart.
        const auto hasPartner = [&](int column) {
            return partners.contains(column) && (!partners.at(column).type().isApproximate() || asColumnTest(conjunct));
        };
        const std::vector<int> columns = columnsRead(conjunct);
        if (columns.empty() || !conjunct.isDeterministic() || conjunct.contains(ExprKind::Subquery) ||
            !std::ranges::all_of(columns, hasPartner)) {
            continue;
        }
        const bool isLeft = columns.back() < placement.leftWidth;
        const bool isRight = columns.front() >= placement.leftWidth;
        const bool isFromKeptSide = (type == JoinType::Left && isLeft) || (type == JoinType::Right && isRight);
        if (type == JoinType::Inner ? !isLeft && !isRight : !isFromKeptSide || !comparesWithLiteral(conjunct)) {
            continue;
        }
        Expr copy = replaceColumns(conjunct, [&](const Expr& column) { return partners.at(column.index()); });
        if (placed.insert(copy).second) {
            placement.copies.push_back(copy);
            (isLeft ? placement.right : placement.left).push_back(std::move(copy));
        }
    }
}

Exprs retyped(Exprs conjuncts, const Fields& fields, int offset = 0) {
    for (Expr& conjunct : conjuncts) {
        conjunct = retype(shift(conjunct, offset), fields);
    }
    return conjuncts;
}

/// One short sentence for each thing that happened. Each has its own arguments, whether or not the others are said.
Message describePlacement(const NodeOf<Join>& join, JoinType newType, const Placement& placement) {
    const Fields input = fieldsReadBy(join);
    std::vector<std::string> sentences;
    const auto sayIf = [&](bool happened, const char* sentence) {
        if (happened) {
            sentences.emplace_back(sentence);
        }
    };
    sayIf(newType != join.type, "The filter rejects rows padded with NULLs, so the %1 join becomes %2.");
    sayIf(!placement.joining.empty(), "%3 moves into the join's condition.");
    sayIf(!placement.left.empty(), "%4 now filters %5 before the join.");
    sayIf(!placement.right.empty(), "%6 now filters %7 before the join.");
    sayIf(!placement.copies.empty(), "%8 follows from the join keys.");
    return {joined(sentences, std::string(1, Message::sentenceBreak)),
            {arg::code(nameOf(join.type)), arg::code(nameOf(newType)), arg::conjuncts(placement.joining, input),
             arg::conjuncts(placement.left, input), arg::tables(*join.left()), arg::conjuncts(placement.right, input),
             arg::tables(*join.right()), arg::conjuncts(placement.copies, input)}};
}

Declined nothingMoves(JoinType type, bool hasFilter) {
    if (type == JoinType::Inner || type == JoinType::Semi) {
        return {{hasFilter ? "the filter draws random values, so it must stay where it is"
                           : "no conjunct of the condition reads only one input"}};
    }
    return {{hasFilter ? "the filter must see the rows that the %1 join pads with NULLs"
                       : "no conjunct of the condition reads only an input that a %1 join lets it filter",
             {arg::code(nameOf(type))}}};
}

}  // namespace

RuleOutcome pushConjunctsAtJoin(const Node& filterOrJoin, KeyCopies copies, Notes& notes,
                                const PlanningContext& context) {
    const auto* filter = filterOrJoin.as<Filter>();
    const auto& join = (filter != nullptr ? *filter->input() : filterOrJoin).to<Join>();
    if (TemporalCondition::in(join.condition)) {
        return Declined{
            say("the join is temporal, and a filter below it would hide versions, or hold the watermark back")};
    }
    const int leftWidth = join.left()->width();
    const Exprs own = conjunctsOf(join.condition);
    Exprs above = filter != nullptr ? conjunctsOf(filter->condition) : Exprs{};
    std::ranges::transform(above, above.begin(), collapseNullSafeEquality);

    notes.stage("simplifyJoin");
    const JoinType type = narrowedType(join, above);
    notes.record("joinType", std::string(nameOf(type)));

    notes.stage("classifyFilters");
    Placement placement{leftWidth, isLookupSide(*join.right())};
    const Exprs staying = placement.place(above, freedomFromAbove(type));
    Exprs condition = placement.place(own, freedomFromCondition(type));
    notes.record("leftFilters", placement.left, join);
    notes.record("rightFilters", placement.right, join);
    if (type == join.type && placement.left.empty() && placement.right.empty() && placement.joining.empty()) {
        return nothingMoves(type, filter != nullptr);
    }
    const Fields input = fieldsReadBy(join);
    std::ranges::copy(retyped(placement.joining, input), std::back_inserter(condition));
    condition = withoutRepeats(condition);
    notes.record("joinFilters", condition, join);
    if (filter != nullptr) {
        notes.record("aboveFilters", staying, join);
    }

    if (copies == KeyCopies::Make && type != JoinType::Full && !isSemiOrAnti(type)) {
        notes.stage("pushFiltersToAnotherSide");
        const std::vector<KeyPair> keys = splitJoinCondition(join.condition, leftWidth).pairs;
        const auto partners =
            keyPartners(keys.empty() ? splitJoinCondition(allOf(condition), leftWidth).pairs : keys, join);
        copyAcrossKeys(above, partners, type, placement);
        if (type == JoinType::Inner && !keys.empty()) {
            copyAcrossKeys(own, partners, type, placement);
        }
        notes.record("copiedFilters", placement.copies, join);
    }

    const ConstantEvaluator& evaluator = context.evaluator;
    Plan left = filtered(join.left(), retyped(placement.left, join.left()->fields()), evaluator);
    Plan right = filtered(join.right(), retyped(placement.right, join.right()->fields(), -leftWidth), evaluator);
    const Plan newJoin = makeJoin(std::move(left), std::move(right), type, allOf(condition), join.hints);
    // Columns that are no longer padded may have become NOT NULL, which the operators above do not expect.
    return Rewritten{filtered(castColumnsTo(newJoin, join.fields(), evaluator), staying, evaluator),
                     describePlacement(join, type, placement)};
}

RuleVariables joinPushdownVariables(NodeKind top, KeyCopies copies) {
    RuleVariables variables{{"joinType", "the join's type, once a filter above has ruled out padded rows"},
                            {"leftFilters", "the conjuncts that move into the left input"},
                            {"rightFilters", "the conjuncts that move into the right input"},
                            {"joinFilters", "the conjuncts of the new join's condition"}};
    if (top == NodeKind::Filter) {
        variables.push_back({"aboveFilters", "the conjuncts that stay above the join"});
    }
    if (copies == KeyCopies::Make) {
        variables.push_back({"copiedFilters", "the tests of one side's keys, repeated for the other side"});
    }
    return variables;
}

}  // namespace planstep
