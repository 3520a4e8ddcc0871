#include "optimizer/rules/batch/join_hints.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/plan/plan_walk.h"
#include "optimizer/rules/physical/physical_rules.h"

namespace planstep {
namespace {

using Kind = JoinHint::Kind;

OperatorType operatorOf(Kind kind) {
    switch (kind) {
        case Kind::Broadcast: return OperatorType::BroadcastHashJoin;
        case Kind::ShuffleHash: return OperatorType::ShuffleHashJoin;
        case Kind::ShuffleMerge: return OperatorType::SortMergeJoin;
        default: return OperatorType::NestedLoopJoin;
    }
}

/// The pattern of the notice, in which %1 is the hint and %2 the join's type; null if the hint is valid.
const char* whyInvalid(const JoinHint& hint, const Join& join, const JoinKeys& keys, const Options& options) {
    if (isSemiOrAnti(join.type)) {
        return "The hint %1 is ignored: %2 joins obey no hints.";
    }
    if (!options.allows(operatorOf(hint.kind))) {
        return "The hint %1 is ignored: table.exec.disabled-operators disables that kind of join.";
    }
    if (hint.kind != Kind::NestLoop && !keys.isEquiJoin()) {
        return "The hint %1 is ignored: the join has no equality between a left and a right column to use as a key.";
    }
    const bool isPreserved = hint.side == Side::Left ? padsRightWithNulls(join.type) : padsLeftWithNulls(join.type);
    if (hint.kind == Kind::Broadcast && isPreserved) {
        return "The hint %1 is ignored: a %2 join keeps that input's unmatched rows, and every worker with a copy "
               "would deliver them.";
    }
    return nullptr;
}

/// Flink takes the side from the first hint of each name, so a repeated name adds nothing.
bool repeatsName(const Join& join, const JoinHint& hint) {
    return &*std::ranges::find(join.hints, hint.kind, &JoinHint::kind) != &hint;
}

const char* whyIgnored(const NodeOf<Join>& join, const JoinHint& hint, const Options& options) {
    if (options.mode == RuntimeMode::Streaming) {
        return hint.kind == JoinHint::Kind::StateTtl
                   ? nullptr
                   : "The hint %1 is ignored: streaming mode has only one kind of regular join.";
    }
    if (join.right()->kind() == NodeKind::Snapshot) {
        return "The hint %1 is ignored: FOR SYSTEM_TIME AS OF is always a lookup join.";
    }
    if (repeatsName(join, hint)) {
        return "The hint %1 is ignored: only the first hint of that name counts at a join.";
    }
    const JoinKeys keys = splitJoinCondition(join.condition, join.left()->width());
    if (const char* reason = whyInvalid(hint, join, keys, options)) {
        return reason;
    }
    return firstValidHint(join, keys, options) == hint ? nullptr
                                                       : "The hint %1 is ignored: an earlier hint decides this join.";
}

}  // namespace

std::optional<JoinHint> firstValidHint(const Join& join, const JoinKeys& keys, const Options& options) {
    for (const JoinHint& hint : join.hints) {
        if (!repeatsName(join, hint) && whyInvalid(hint, join, keys, options) == nullptr) {
            return hint;
        }
    }
    return std::nullopt;
}

std::string hintText(const JoinHint& hint) { return fmt::format("{}({})", nameOf(hint.kind), hint.input); }

void noticeIgnoredHints(const Plan& plan, PlanningContext& context) {
    rewriteBottomUp(plan, [&](const Plan& node) {
        const auto* join = node->as<Join>();
        for (std::size_t i = 0; join != nullptr && i < join->hints.size(); ++i) {
            if (const char* reason = whyIgnored(*join, join->hints[i], context.options)) {
                const trace::Notice notice{
                    {reason, {arg::code(hintText(join->hints[i])), arg::code(nameOf(join->type))}}};
                if (std::ranges::find(context.notices, notice) == context.notices.end()) {
                    context.notices.push_back(notice);
                }
            }
        }
        return node;
    });
}

}  // namespace planstep
