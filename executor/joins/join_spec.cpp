#include "executor/joins/join_spec.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/types/type_rules.h"
#include "executor/rows/chunks.h"
#include "executor/rows/key_types.h"

namespace planstep::engine {
namespace {

bool keepsEveryValue(const DataType& from, const DataType& to) {
    return storedAlike(from, to) || isLosslessCast(from, to);
}

/// `a = b OR a IS NULL OR b IS NULL`, in any order and with either test missing; or `(a = b) IS NOT FALSE`.
struct NotInPattern {
    KeyPair pair;
    bool testsLeft = false;
    bool testsRight = false;
};

std::optional<NotInPattern> asNotIn(const Expr& conjunct, int leftWidth) {
    const bool testsBoth = conjunct.is(Op::IsNotFalse);
    const Exprs parts = testsBoth ? conjunct.operands() : disjunctsOf(conjunct);
    const auto equality = std::ranges::find(parts, Op::Equals, &Expr::op);
    const auto pair = equality != parts.end() ? asKeyPair(*equality, leftWidth) : std::nullopt;
    if (!pair) {
        return std::nullopt;
    }
    const auto tests = [&](int column) {
        return std::ranges::count_if(parts, [&](const Expr& part) {
            return part.is(Op::IsNull) && part.operand(0).isColumn() && part.operand(0).index() == column;
        });
    };
    const auto leftTests = tests(pair->left);
    const auto rightTests = tests(leftWidth + pair->right);
    if (1 + leftTests + rightTests != std::ssize(parts)) {
        return std::nullopt;
    }
    return NotInPattern{*pair, testsBoth || leftTests > 0, testsBoth || rightTests > 0};
}

}  // namespace

JoinSpec::JoinSpec(Task& task, const Join& join, Side buildSide, Keys wanted)
    : JoinSpec(task.evaluation(), join, task.node().left()->fields(), task.node().right()->fields(), buildSide,
               wanted) {}

JoinSpec::JoinSpec(const EvaluationContext& context, const Join& join, Fields left, Fields right, Side buildSide,
                   Keys wanted)
    : type(join.type), build(buildSide), leftFields(std::move(left)), rightFields(std::move(right)) {
    Exprs rest;
    for (const Expr& conjunct : conjunctsOf(join.condition)) {
        const auto pair = asKeyPair(conjunct, static_cast<int>(leftFields.size()));
        if (!pair || !takeKeyPair(*pair, wanted == Keys::Pairs || wanted == Keys::Any)) {
            rest.push_back(conjunct);
        }
    }
    if ((wanted == Keys::NotIn || wanted == Keys::Any) && keys.empty() && isSemiOrAnti(type)) {
        const auto taken = std::ranges::find_if(rest, [&](const Expr& conjunct) { return takeNotIn(conjunct); });
        if (taken != rest.end()) {
            rest.erase(taken);
        }
    }
    if (!rest.empty()) {
        residual.emplace(allOf(rest), context);
        residualColumns = columnsRead(rest);
    }
    if (wanted == Keys::Any && !isNotIn()) {
        findBranches(rest, context);
    }
}

void JoinSpec::findBranches(const Exprs& conjuncts, const EvaluationContext& context) {
    constexpr std::size_t mostBranches = 8;
    Bounds common = boundsIn(conjuncts, context);
    const bool isEnclosed =
        std::ranges::any_of(common, &Bound::isLower) && !std::ranges::all_of(common, &Bound::isLower);
    for (const Expr& conjunct : conjuncts) {
        if (isEnclosed || !keys.empty() || !conjunct.is(Op::Or) || disjunctsOf(conjunct).size() > mostBranches) {
            continue;
        }
        std::vector<Bounds> found;
        for (const Expr& disjunct : disjunctsOf(conjunct)) {
            Exprs terms = conjunctsOf(disjunct);
            terms.insert(terms.end(), conjuncts.begin(), conjuncts.end());
            found.push_back(boundsIn(terms, context));
        }
        if (std::ranges::all_of(found, [&](const Bounds& bounds) { return bounds.size() > common.size(); })) {
            branches = std::move(found);
            return;
        }
    }
    if (!common.empty()) {
        branches.push_back(std::move(common));
    }
}

JoinSpec::Bounds JoinSpec::boundsIn(const Exprs& conjuncts, const EvaluationContext& context) const {
    Bounds bounds;
    const auto leftWidth = static_cast<int>(leftFields.size());
    const auto isOf = [&](Side side, const Expr& value) {
        return !columnsRead(value).empty() && value.isDeterministic() && !value.contains(ExprKind::Subquery) &&
               (side == Side::Left ? readsOnly(value, 0, leftWidth)
                                   : readsOnly(value, leftWidth, leftWidth + static_cast<int>(rightFields.size())));
    };
    const auto compiled = [&](Side side, const Expr& value) {
        return CompiledExpr(side == Side::Left ? value : shift(value, -leftWidth), context);
    };
    for (const Expr& conjunct : conjuncts) {
        if (!isComparison(conjunct.op()) || conjunct.is(Op::NotEquals)) {
            continue;
        }
        const bool buildIsFirst = isOf(build, conjunct.operand(0));
        const Expr& own = conjunct.operand(buildIsFirst ? 0 : 1);
        const Expr& other = conjunct.operand(buildIsFirst ? 1 : 0);
        const std::optional<DataType> common = commonType(own.type(), other.type());
        if (!isOf(build, own) || !isOf(probe(), other) || !common || !common->isScalar() ||
            !keepsEveryValue(own.type(), *common) || !keepsEveryValue(other.type(), *common)) {
            continue;
        }
        const Op op = buildIsFirst ? conjunct.op() : mirrored(conjunct.op());
        Bound bound{compiled(build, own), compiled(probe(), other), *common,
                    op == Op::Greater || op == Op::GreaterOrEqual};
        if (op == Op::Equals) {
            bounds.insert(bounds.begin(), bound);
            bound.isLower = true;
        }
        bounds.insert(op == Op::Equals ? bounds.begin() : bounds.end(), std::move(bound));
    }
    return bounds;
}

std::optional<JoinSpec::Key> JoinSpec::keyOf(const KeyPair& pair) const {
    const auto common = commonType(leftFields[pair.left].type, rightFields[pair.right].type);
    return common ? std::optional(Key{pair.left, pair.right, *common, pair.nullSafe, pair.nanSafe}) : std::nullopt;
}

bool JoinSpec::isExact(const Key& key) const {
    return keepsEveryValue(leftFields[key.left].type, key.type) &&
           keepsEveryValue(rightFields[key.right].type, key.type);
}

/// Returns whether the keys now ensure the pair's equality.
bool JoinSpec::takeKeyPair(const KeyPair& pair, bool asKey) {
    const std::optional<Key> key = keyOf(pair);
    const bool exact = key && isExact(*key);
    if (exact && !pair.nullSafe) {
        equalities.push_back(*key);
    }
    if (!asKey) {
        return false;
    }
    if (key) {
        keys.push_back(*key);
    }
    keysAreExact = keysAreExact && exact;
    return exact;
}

bool JoinSpec::takeNotIn(const Expr& conjunct) {
    const auto pattern = asNotIn(conjunct, static_cast<int>(leftFields.size()));
    if (!pattern || (!pattern->testsLeft && !pattern->testsRight)) {
        return false;
    }
    const std::optional<Key> key = keyOf({pattern->pair.left, pattern->pair.right, true});
    if (!key || !isExact(*key)) {
        return false;
    }
    keys.push_back(*key);
    leftNullMatchesAll = pattern->testsLeft;
    rightNullMatchesAll = pattern->testsRight;
    return true;
}

Chunk JoinSpec::keysOf(Side side, const Batch& batch) const {
    Chunk result{.rows = batch.size()};
    for (const Key& key : keys) {
        result.columns.push_back(inKeyType(batch.column(key.on(side)), key.type));
    }
    return result;
}

EarlyFilters JoinSpec::earlyFilters(const Chunk& buildRows, const KeyBitmap* ofOnlyKey) const {
    EarlyFilters filters;
    const bool deliversLoneProbeRows = preserves(probe()) || (type == JoinType::Anti && probe() == Side::Left);
    for (const Key& key : deliversLoneProbeRows ? std::span<const Key>() : equalities) {
        const Column column = inKeyType(buildRows.columns[key.on(build)], key.type).reinterpreted(key.type);
        const bool isThatKey =
            ofOnlyKey != nullptr && keys.front().on(build) == key.on(build) && keys.front().type == key.type;
        filters.push_back({key.on(probe()), std::make_shared<BuildKeys>(column, isThatKey ? ofOnlyKey : nullptr)});
    }
    return filters;
}

Selection JoinSpec::joinableRows(const Chunk& keyColumns) const {
    Selection rows = rowRange(0, keyColumns.rows);
    for (std::size_t key = 0; key < keys.size(); ++key) {
        const Column& column = keyColumns.columns[key];
        if (!keys[key].nullSafe && column.validity() != nullptr) {
            std::erase_if(rows, [&](RowIndex row) { return column.isNull(row); });
        }
        if (!keys[key].nanSafe && column.layout() == Layout::Double) {
            std::erase_if(
                rows, [&](RowIndex row) { return !column.isNull(row) && std::isnan(column.values<double>()[row]); });
        }
    }
    return rows;
}

}  // namespace planstep::engine
