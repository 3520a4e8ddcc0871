#include "optimizer/join_order/reorder_obstacles.h"

#include "optimizer/rules/rewriting.h"
#include "optimizer/rules/wording.h"

namespace planstep {

std::optional<Message> obstacleToMoving(const Expr& condition) {
    if (!condition.isDeterministic()) {
        return Message{"the condition is not deterministic, so it matters on which rows it is tested", {}};
    }
    if (condition.contains(ExprKind::Subquery)) {
        return Message{"the condition holds a subquery", {}};
    }
    return std::nullopt;
}

std::optional<Message> obstacleToReordering(const NodeOf<Join>& join) {
    if (isSemiOrAnti(join.type)) {
        return Message{"the join is %1, and such a join keeps its place", {arg::code(nameOf(join.type))}};
    }
    if (isLookupSide(*join.right())) {
        return Message{"it is a lookup join, whose table has to stay on the right", {}};
    }
    if (!join.hints.empty()) {
        return Message{"a hint names one of the join's inputs", {}};
    }
    return obstacleToMoving(join.condition);
}

}  // namespace planstep
