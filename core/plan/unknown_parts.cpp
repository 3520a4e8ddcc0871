#include "core/plan/unknown_parts.h"

#include "core/plan/expr/expr_walk.h"
#include "core/plan/operators/opaque.h"
#include "core/plan/operators/operators.h"
#include "core/plan/streams/temporal_condition.h"

namespace planstep {

std::optional<Message> unknownPartOf(const Node& node) {
    if (const auto* opaque = node.as<Opaque>(); opaque != nullptr && !opaque->passesRowsOn) {
        return Message{"planstep's engine cannot run this %1", {arg::code(opaque->text.kind)}};
    }
    const auto* snapshot = node.as<Snapshot>();
    const Join* join = joinOf(node);
    if ((snapshot != nullptr && snapshot->period.type().timeAttribute == TimeAttribute::Event) ||
        (join != nullptr && TemporalCondition::in(join->condition))) {
        return say("a temporal join needs the history of its table, and so runs only in a finished streaming plan");
    }
    std::optional<Message> found;
    for (const Expr& expr : node.expressions()) {
        forEachPart(expr, [&](const Expr& part) {
            if (part.kind() == ExprKind::Call && part.function().isOpaque) {
                found = {"planstep's engine cannot run this call of %1", {arg::code(part.function().name)}};
            }
        });
    }
    return found;
}

}  // namespace planstep
