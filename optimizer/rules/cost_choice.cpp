#include "optimizer/rules/cost_choice.h"

#include <unordered_map>

#include "core/types/error.h"
#include "optimizer/estimates/logical_cost.h"
#include "optimizer/estimates/metadata.h"
#include "optimizer/rules/heuristic_rules.h"
#include "optimizer/rules/logical_rules.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

class SilentRewriter {
public:
    SilentRewriter(const std::vector<const Rule*>& rules, const PlanningContext& context)
        : context_(context), results_(context.estimator.metadata().rewritesBy(rules)) {
        for (const Rule* rule : rules) {
            if (rule->description.isActive(context.options)) {
                rules_.push_back(rule);
            }
        }
    }

    Plan rewrite(const Plan& plan) {
        if (const auto known = results_.find(plan); known != results_.end()) {
            return known->second;
        }
        Plans inputs;
        for (const Plan& input : plan->inputs()) {
            inputs.push_back(rewrite(input));
        }
        Plan result = inputs == plan->inputs() ? plan : plan->withInputs(std::move(inputs));
        if (const Plan fired = fireFirst(result)) {
            result = rewrite(fired);
        }
        results_.emplace(plan, result);
        results_.emplace(result, result);
        return result;
    }

private:
    Plan fireFirst(const Plan& plan) const {
        for (const Rule* rule : rules_) {
            if (!rule->description.pattern.matches(*plan)) {
                continue;
            }
            Notes unread(plan);
            const RuleOutcome outcome = rule->apply(*plan, unread, context_);
            if (const auto* fired = std::get_if<Rewritten>(&outcome); fired && !fired->plan->sameDigest(*plan)) {
                return fired->plan;
            }
        }
        return nullptr;
    }

    const PlanningContext& context_;
    std::vector<const Rule*> rules_;
    /// Kept for the whole planning: the same subtrees come back below every candidate.
    std::unordered_map<Plan, Plan>& results_;
};

std::string costText(const Cost& cost) {
    return formatQuantity(cost.cpu) + " cpu, " + formatQuantity(cost.io) + " io, " + formatQuantity(cost.rows) +
           " rows";
}

}  // namespace

Plan applySilently(const Plan& plan, const std::vector<const Rule*>& rules, const PlanningContext& context) {
    const arg::Unread unread;
    return SilentRewriter(rules, context).rewrite(plan);
}

Cost finishedCost(const Plan& plan, const PlanningContext& context) {
    static const std::vector<const Rule*> narrowing{
        &projectMergeAsWrittenRule(),          &projectRemoveRule(),
        &projectFilterTransposeRule(),         &pruneAggregateCallRule(),
        &pushProjectIntoTableSourceScanRule(), &projectWatermarkTransposeRule()};
    static const std::vector<const Rule*> lowering{&decomposeGroupingSetsRule(),
                                                   &aggregateExpandDistinctRule(),
                                                   &aggregateRemoveRule(),
                                                   &aggregateReduceGroupingRule(),
                                                   &pushLimitIntoTableSourceScanRule(),
                                                   &filterToCalcRule(),
                                                   &projectRemoveRule(),
                                                   &projectToCalcRule(),
                                                   &calcMergeRule()};
    throwIfStopped(context.stop);
    return logicalCost(applySilently(applySilently(plan, narrowing, context), lowering, context), context.estimator);
}

std::optional<Declined> compareCosts(const Cost& before, const Cost& after, Tie tie, Notes& notes) {
    notes.stage("compareCosts");
    notes.record("costBefore", costText(before));
    notes.record("costAfter", costText(after));
    if (isCheaperLogically(before, after)) {
        return Declined{{"the result would cost %1, against %2 now; cpu decides first, then io, then rows",
                         {arg::text(costText(after)), arg::text(costText(before))}}};
    }
    if (tie == Tie::Decline && !isCheaperLogically(after, before)) {
        return Declined{{"the result would cost the same as the present plan: %1", {arg::text(costText(before))}}};
    }
    return std::nullopt;
}

RuleVariables costVariables() {
    return {{"costBefore", "the present plan's cost, where cost decides"}, {"costAfter", "the cost after the rewrite"}};
}

RuleOutcome keepIfCheaper(RuleOutcome outcome, const Node& node, Tie tie, Notes& notes, const PlanningContext& context,
                          NextSteps nextSteps) {
    if (const auto* rewritten = std::get_if<Rewritten>(&outcome)) {
        const Cost before = finishedCost(node.self(), context);
        const Cost after =
            finishedCost(nextSteps != nullptr ? nextSteps(rewritten->plan, context) : rewritten->plan, context);
        if (auto declined = compareCosts(before, after, tie, notes)) {
            return std::move(*declined);
        }
    }
    return outcome;
}

RuleOutcome rewriteBelowCalc(const Node& node, RuleOutcome (*rewrite)(const Node& input, Notes& notes), Tie tie,
                             Notes& notes, const PlanningContext& context) {
    if (node.kind() != NodeKind::Project && node.kind() != NodeKind::Calc) {
        return Declined{{"the operator above is no Project or Calc"}};
    }
    RuleOutcome outcome = rewrite(*node.input(), notes);
    if (auto* rewritten = std::get_if<Rewritten>(&outcome)) {
        rewritten->plan = node.withInputs({rewritten->plan});
    }
    return keepIfCheaper(std::move(outcome), node, tie, notes, context);
}

}  // namespace planstep
