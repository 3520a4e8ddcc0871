#include "core/plan/streams/temporal_condition.h"

#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"

namespace planstep {

namespace {

constexpr auto initialMark = "__INITIAL_TEMPORAL_JOIN_CONDITION";
constexpr auto finalMark = "__TEMPORAL_JOIN_CONDITION";

bool isTemporalMark(const Expr& conjunct) {
    if (conjunct.kind() != ExprKind::Call || !conjunct.function().isOpaque) {
        return false;
    }
    const std::string_view name = conjunct.function().name;
    const std::size_t operands = name == initialMark ? 4 : name == finalMark ? 5 : 0;
    return operands > 0 && conjunct.operands().size() == operands && conjunct.operand(0).isColumn() &&
           conjunct.operand(1).isColumn();
}

}  // namespace

std::optional<TemporalCondition> TemporalCondition::in(const Expr& condition) {
    Exprs conjuncts = conjunctsOf(condition);
    const auto mark = std::ranges::find_if(conjuncts, isTemporalMark);
    if (mark == conjuncts.end()) {
        return std::nullopt;
    }
    const Exprs operands = mark->operands();
    conjuncts.erase(mark);
    const auto columnsOfPart = [&](std::size_t fromEnd) {
        return columnsInOrderOfUse({operands[operands.size() - fromEnd]});
    };
    return TemporalCondition{.leftTime = operands[0].index(),
                             .rightTime = operands[1].index(),
                             .primaryKey = operands.size() == 5 ? columnsOfPart(3) : std::vector<int>(),
                             .leftKeys = columnsOfPart(2),
                             .rightKeys = columnsOfPart(1),
                             .rest = allOf(conjuncts)};
}

Expr TemporalCondition::toCondition(const Fields& row) const {
    const auto mark = [](const char* name, Exprs operands) {
        return Expr::call(opaqueFunction(name), std::move(operands), DataType::of(TypeId::Boolean).notNull());
    };
    Exprs operands = columnsOf(row, {leftTime, rightTime});
    if (!primaryKey.empty()) {
        operands.push_back(mark("__TEMPORAL_JOIN_CONDITION_PRIMARY_KEY", columnsOf(row, primaryKey)));
    }
    operands.push_back(mark("__TEMPORAL_JOIN_LEFT_KEY", columnsOf(row, leftKeys)));
    operands.push_back(mark("__TEMPORAL_JOIN_RIGHT_KEY", columnsOf(row, rightKeys)));
    Exprs conjuncts = conjunctsOf(rest);
    conjuncts.push_back(mark(primaryKey.empty() ? initialMark : finalMark, std::move(operands)));
    return allOf(conjuncts);
}

}  // namespace planstep
