#include "optimizer/phases/phases.h"
#include "optimizer/rules/join/join_order_rules.h"
#include "optimizer/rules/optional_rules.h"

namespace planstep {

Phase joinReorderPhase() {
    const RuleSet uncover{.mode = RuleSet::Mode::Collection, .rules = {&projectBetweenJoinsRule()}};
    const RuleSet gather{.mode = RuleSet::Mode::Collection,
                         .rules = {&joinToMultiJoinRule(), &projectMultiJoinMergeRule(), &filterMultiJoinMergeRule()}};
    const RuleSet order{.mode = RuleSet::Mode::Sequence,
                        .rules = {&rewriteMultiJoinConditionRule(), &joinReorderRule()}};
    return {.name = "join_reorder", .parts = {uncover, gather, order}};
}

}  // namespace planstep
