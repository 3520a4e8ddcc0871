#include "optimizer/why_not.h"

#include <algorithm>
#include <set>

#include <functional>
#include <unordered_set>
#include "core/trace/trace_text.h"
#include "core/types/text/strings.h"
#include "optimizer/pattern_text.h"
#include "optimizer/physical_rule.h"
#include "optimizer/replay.h"
#include "optimizer/why_not_answers.h"

namespace planstep {
namespace {

using trace::WhyNot;
using Verdict = WhyNot::Verdict;

bool hasRule(const Phase& phase, const RuleDescription& rule) {
    const auto isIt = [&](const RuleDescription* other) { return other->name == rule.name; };
    const auto listsIt = [&](const auto& part) {
        const auto* pass = std::get_if<Pass>(&part);
        return pass != nullptr && std::ranges::any_of(pass->otherSteps, isIt);
    };
    return std::ranges::any_of(heuristicRulesOf(phase), isIt, [](const Rule* each) { return &each->description; }) ||
           std::ranges::any_of(phase.parts, listsIt);
}

std::vector<Phase> phasesWith(const RuleDescription& rule, const RuleCatalog& rules, const Options& options) {
    std::vector<Phase> phases = rules.phasesFor(options);
    std::erase_if(phases, [&](const Phase& phase) { return !hasRule(phase, rule); });
    return phases;
}

std::vector<std::string> phaseNames(const std::vector<Phase>& phases) {
    std::vector<std::string> names;
    std::ranges::transform(phases, std::back_inserter(names),
                           [](const Phase& phase) { return std::string(phase.name); });
    return names;
}

Message::Argument namesOf(const std::vector<Phase>& phases) { return arg::code(joined(phaseNames(phases))); }

WhyNot absence(const RuleDescription& rule, const RuleCatalog& rules, Options options) {
    const bool streams = options.mode == RuntimeMode::Streaming;
    options.joinReorder = true;
    if (const std::vector<Phase> phases = phasesWith(rule, rules, options); !phases.empty()) {
        return onlyWithJoinReorder(phaseNames(phases));
    }
    options.mode = streams ? RuntimeMode::Batch : RuntimeMode::Streaming;
    return onlyInOtherMode(phaseNames(phasesWith(rule, rules, options)), streams);
}

std::vector<trace::Event> standaloneEvents(const Notes& notes) {
    Recorder scratch;
    std::vector<trace::Event> events = scratch.eventsOf(notes);
    return trace::standalone(std::move(events), scratch.trace());
}

/// From the top down. While `visit` runs, `path` leads to its node.
void forEachUnseen(const trace::Nodes& nodes, trace::NodeId id, const Plan& plan, Path& path, std::vector<bool>& isSeen,
                   const std::function<void(trace::NodeId, const Plan&)>& visit) {
    if (isSeen[id]) {
        return;
    }
    isSeen[id] = true;
    visit(id, plan);
    path.push_back(0);
    for (const trace::NodeId input : nodes.links(id).inputs) {
        forEachUnseen(nodes, input, plan->inputs()[path.back()], path, isSeen, visit);
        ++path.back();
    }
    path.pop_back();
}

class Inquiry {
public:
    Inquiry(const RuleDescription& rule, const trace::Trace& trace, const PlanningEnvironment& environment)
        : rule_(rule),
          trace_(trace),
          rules_(*environment.rules),
          options_(environment.options),
          replay_(environment),
          phases_(phasesWith(rule, rules_, options_)) {}

    std::vector<WhyNot> everywhere() const {
        if (std::optional<WhyNot> answer = cannotTakePart()) {
            return {std::move(*answer)};
        }
        std::vector<WhyNot> answers;
        std::set<std::string> said;
        for (const Phase& phase : phases_) {
            for (std::size_t step = 0; step < trace_.steps.size(); ++step) {
                if (isOwn(step, phase.name)) {
                    answers.push_back(answerFromStep(trace_, step));
                }
            }
            askAboutOtherNodes(phase, true, said, answers);
        }
        if (answers.empty()) {
            for (const Phase& phase : phases_) {
                askAboutOtherNodes(phase, false, said, answers);
            }
        }
        if (answers.empty()) {
            return {nothingToMatch()};
        }
        return answers;
    }

    WhyNot at(std::string_view phaseName, const WhyNot::Location& location) const {
        if (std::optional<WhyNot> answer = cannotTakePart()) {
            return std::move(*answer);
        }
        const auto phase = std::ranges::find(phases_, phaseName, &Phase::name);
        if (phase == phases_.end()) {
            return {.verdict = Verdict::NotInModeOrPhase,
                    .reason = {"the phase %1 does not have the rule; it runs in %2",
                               {arg::code(phaseName), namesOf(phases_)}},
                    .phase = std::string(phaseName),
                    .location = location};
        }
        const std::optional<std::size_t> step =
            ownStepAt(phaseName, trace::nodeAt(trace_, location.root, location.path));
        return step ? answerFromStep(trace_, *step)
                    : ask(*phase, location, nodeAt(trace_.nodes.plan(location.root), location.path));
    }

private:
    std::optional<WhyNot> cannotTakePart() const {
        if (phases_.empty()) {
            return absence(rule_, rules_, options_);
        }
        return rule_.isActive(options_) ? std::nullopt : std::optional(switchedOff(rule_.info(), options_));
    }

    WhyNot nothingToMatch() const {
        if (std::ranges::find(trace_.phases, phases_.front().name) == trace_.phases.end()) {
            return {Verdict::NotReached, {"planning failed before its phase, %1", {namesOf(phases_)}}};
        }
        if (!rule_.pattern.kind) {
            return {Verdict::ChangedNothing, {"it found nothing to do in %1", {namesOf(phases_)}}};
        }
        return {Verdict::PatternDiffers,
                {"the rule starts from %1, and no plan in %2 has such a node",
                 {arg::code(patternText(rule_.pattern)), namesOf(phases_)}}};
    }

    bool isOwn(std::size_t position, std::string_view phase) const {
        return trace_.steps[position].phase == phase && isStepOf(rule_.name, trace_, position);
    }

    /// Among a rule's several alternatives for a node, the winner if it has it.
    std::optional<std::size_t> ownStepAt(std::string_view phase, trace::NodeId node) const {
        std::optional<std::size_t> found;
        for (std::size_t position = 0; position < trace_.steps.size(); ++position) {
            const trace::Step& step = trace_.steps[position];
            const bool isBetter = !found || (step.search && step.search->chosen);
            if (isBetter && isOwn(position, phase) && !step.matched.empty() &&
                trace::nodeAt(trace_, step.before, step.matched.front()) == node) {
                found = position;
            }
        }
        return found;
    }

    /// Adds what is not yet `said` about the nodes of the pattern's top operator at which the rule has no step: either
    /// those that match the whole pattern, or the near misses.
    void askAboutOtherNodes(const Phase& phase, bool matching, std::set<std::string>& said,
                            std::vector<WhyNot>& answers) const {
        const bool isPhysical = physicalRule() != nullptr;
        if (!isPhysical && heuristicRule(phase) == nullptr) {
            return;
        }
        std::unordered_set<trace::NodeId> settled;
        for (std::size_t position = 0; position < trace_.steps.size() && !isPhysical; ++position) {
            if (const trace::Step& step = trace_.steps[position];
                isOwn(position, phase.name) && !step.matched.empty()) {
                settled.insert(trace::nodeAt(trace_, step.before, step.matched.front()));
            }
        }
        std::vector<PlanState> states = statesOf(trace_, phase.name);
        // The search sees only the plan that it starts from.
        states.resize(isPhysical ? std::min<std::size_t>(states.size(), 1) : states.size());
        std::vector<bool> isSeen(trace_.nodes.size());
        for (const PlanState& state : states) {
            Path path;
            const Plan root = trace_.nodes.passingPlan(state.root);
            forEachUnseen(trace_.nodes, state.root, root, path, isSeen, [&](trace::NodeId id, const Plan& plan) {
                throwIfStopped(replay_.context().stop);
                const Node& node = *plan;
                if (rule_.pattern.kind.value_or(node.kind()) != node.kind() ||
                    rule_.pattern.matches(node) != matching ||
                    (isPhysical ? hasOwnStepAt(phase.name, path) : settled.contains(id))) {
                    return;
                }
                WhyNot answer = ask(phase, {state.root, path}, plan);
                if (said.insert(answer.reason.toString() + flinkNotation(node).toString()).second) {
                    answers.push_back(std::move(answer));
                }
            });
        }
    }

    bool hasOwnStepAt(std::string_view phase, const Path& path) const {
        return std::ranges::any_of(trace_.steps, [&](const trace::Step& step) {
            return step.rule == rule_.name && step.phase == phase && step.matched == std::vector<Path>{path};
        });
    }

    const Rule* heuristicRule(const Phase& phase) const {
        const std::vector<const Rule*> rules = heuristicRulesOf(phase);
        const auto found =
            std::ranges::find(rules, rule_.name, [](const Rule* each) { return each->description.name; });
        return found != rules.end() ? *found : nullptr;
    }

    const PhysicalRule* physicalRule() const {
        const PhysicalRules& rules = physicalRulesFor(options_.mode);
        const auto found =
            std::ranges::find(rules, rule_.name, [](const PhysicalRule* each) { return each->description.name; });
        return found != rules.end() ? *found : nullptr;
    }

    WhyNot ask(const Phase& phase, const WhyNot::Location& location, const Plan& node) const {
        Notes notes(node);
        auto [verdict, reason] = callRule(phase, *node, notes);
        return {.verdict = verdict,
                .reason = std::move(reason),
                .phase = std::string(phase.name),
                .location = location,
                .events = standaloneEvents(notes)};
    }

    std::pair<Verdict, Message> callRule(const Phase& phase, const Node& node, Notes& notes) const {
        if (std::optional<Message> difference = patternDifference(rule_.pattern, node)) {
            return {Verdict::PatternDiffers, std::move(*difference)};
        }
        if (const PhysicalRule* rule = physicalRule()) {
            const PhysicalOutcome outcome = rule->apply(node, notes, replay_.context());
            const auto* declined = std::get_if<Declined>(&outcome);
            return declined != nullptr
                       ? std::pair(Verdict::GuardFailed, declined->reason)
                       : std::pair(Verdict::NotReached,
                                   Message{"it has an alternative for this node, and the search needed none here"});
        }
        const Rule* rule = heuristicRule(phase);
        if (rule == nullptr) {
            return {Verdict::ChangedNothing, {"it works on the whole plan, and found nothing to do here"}};
        }
        const RuleOutcome outcome = replay_.call(*rule, node, notes);
        if (const auto* declined = std::get_if<Declined>(&outcome)) {
            return {Verdict::GuardFailed, declined->reason};
        }
        if (std::get<Rewritten>(outcome).plan->sameDigest(node)) {
            return {Verdict::ChangedNothing, {"its result equals the node that it was given"}};
        }
        return {
            Verdict::NotReached,
            {"it applies to this node, but another rule changed the node first, or made it after this rule's turn"}};
    }

    const RuleDescription& rule_;
    const trace::Trace& trace_;
    const RuleCatalog& rules_;
    const Options& options_;
    Replay replay_;
    std::vector<Phase> phases_;
};

}  // namespace

std::vector<WhyNot> whyNot(const RuleDescription& rule, const trace::Trace& trace,
                           const PlanningEnvironment& environment) {
    return Inquiry(rule, trace, environment).everywhere();
}

WhyNot whyNotAt(const RuleDescription& rule, std::string_view phase, const WhyNot::Location& location,
                const trace::Trace& trace, const PlanningEnvironment& environment) {
    return Inquiry(rule, trace, environment).at(phase, location);
}

}  // namespace planstep
