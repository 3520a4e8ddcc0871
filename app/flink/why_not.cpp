#include "app/flink/why_not.h"

#include <algorithm>
#include <set>

#include "core/plan/plan_walk.h"
#include "core/plan/streams/advice.h"
#include "core/trace/trace_text.h"
#include "core/types/text/strings.h"
#include "optimizer/why_not_answers.h"

namespace planstep::flink {
namespace {

using trace::WhyNot;
using Verdict = WhyNot::Verdict;

bool isAttempt(const trace::Step& step) { return step.kind == trace::StepKind::Declined; }

trace::NodeId nodeOf(const WhyNot::Location& location, const trace::Trace& trace) {
    return trace::nodeAt(trace, location.root, location.path);
}

/// The probe numbers the nodes of attempts last, so all others have the same numbers in both traces.
bool isShown(const WhyNot::Location& location, const trace::Trace& watched, const trace::Trace& shown) {
    const auto showsIt = [&](const trace::Step& step) {
        return step.before == location.root || step.after == location.root;
    };
    if (location.root != shown.firstPlan && std::ranges::none_of(shown.steps, showsIt)) {
        return false;
    }
    // A reopened trace may have been made of other tables.
    trace::NodeId node = location.root;
    for (const int input : location.path) {
        if (shown.nodes.links(node).inputs != watched.nodes.links(node).inputs) {
            return false;
        }
        node = shown.nodes.links(node).inputs[input];
    }
    return shown.nodes[node].notation == watched.nodes[node].notation;
}

/// An answer for each attempt, unless it repeats another. `subject` is the node that they are to be about, if any.
std::vector<WhyNot> fromAttempts(const std::string& rule, const trace::Trace& watched, const trace::Trace& shown,
                                 const std::optional<NodeText>& subject) {
    std::vector<WhyNot> answers;
    std::set<std::string> said;
    for (std::size_t position = 0; position < watched.steps.size(); ++position) {
        if (!isAttempt(watched.steps[position]) || watched.steps[position].rule != rule) {
            continue;
        }
        WhyNot answer = answerFromStep(watched, position);
        const NodeText& node = watched.nodes[nodeOf(*answer.location, watched)].notation;
        if ((subject && node != *subject) || !said.insert(answer.reason.toString() + node.toString()).second) {
            continue;
        }
        answer.step.reset();
        answer.events = trace::standalone(std::move(answer.events), watched);
        if (!isShown(*answer.location, watched, shown)) {
            answer.location.reset();
            answer.events.insert(answer.events.begin(), {"node", node.toString()});
        }
        answers.push_back(std::move(answer));
    }
    return answers;
}

/// Flink's converters of streams decline without a word, so the reason is worked out from the plan.
std::vector<WhyNot> fromObstacles(const FlinkRule& rule, const trace::Trace& shown,
                                  const std::optional<WhyNot::Location>& location) {
    std::vector<WhyNot> answers;
    const trace::NodeId root = location ? location->root : trace::lastPlanOf(shown);
    forEachNode(shown.nodes.plan(root), [&](const Plan& node, const Path& path) {
        const auto obstacle =
            !location || location->path == path ? obstacleToStreamRule(rule.info.name, *node) : std::nullopt;
        if (obstacle) {
            answers.push_back({Verdict::GuardFailed, *obstacle, rule.phases.front(), WhyNot::Location{root, path}});
        }
    });
    return answers;
}

/// Drops the answers with that verdict, unless they are all there is.
void keepOnlyIfAlone(std::vector<WhyNot>& answers, Verdict verdict, bool hasOthers) {
    if (hasOthers || std::ranges::count(answers, verdict, &WhyNot::verdict) < std::ssize(answers)) {
        std::erase_if(answers, [&](const WhyNot& answer) { return answer.verdict == verdict; });
    }
}

}  // namespace

std::optional<WhyNot> whyAbsent(const FlinkRule& rule, const Settings& settings) {
    const bool streams = settings.options().mode == RuntimeMode::Streaming;
    if (rule.phases.empty()) {
        return rule.phasesWithJoinReorder.empty() ? onlyInOtherMode(rule.phasesInOtherMode, streams)
                                                  : onlyWithJoinReorder(rule.phasesWithJoinReorder);
    }
    return rule.info.isActive(settings.options()) ? std::nullopt
                                                  : std::optional(switchedOff(rule.info, settings.options()));
}

std::vector<WhyNot> whyNot(const FlinkRule& rule, const trace::Trace& watched, const trace::Trace& shown,
                           const std::optional<WhyNot::Location>& location) {
    const std::optional<NodeText> subject =
        location ? std::optional(shown.nodes[nodeOf(*location, shown)].notation) : std::nullopt;
    std::vector<WhyNot> answers;
    for (std::size_t position = 0; position < shown.steps.size(); ++position) {
        if (!isAttempt(shown.steps[position]) && isStepOf(rule.info.name, shown, position)) {
            WhyNot answer = answerFromStep(shown, position);
            if (!subject || shown.nodes[nodeOf(*answer.location, shown)].notation == *subject) {
                answers.push_back(std::move(answer));
            }
        }
    }
    std::vector<WhyNot> attempts = fromObstacles(rule, shown, location);
    if (attempts.empty()) {
        attempts = fromAttempts(rule.info.name, watched, shown, subject);
    }
    keepOnlyIfAlone(attempts, Verdict::PatternDiffers, !answers.empty());
    if (!answers.empty()) {
        keepOnlyIfAlone(attempts, Verdict::Fired, true);
    }
    std::ranges::move(attempts, std::back_inserter(answers));
    if (!answers.empty()) {
        return answers;
    }
    const Message::Argument phases = arg::code(joined(rule.phases));
    const auto hasRun = [&](const std::string& phase) { return std::ranges::count(watched.phases, phase) > 0; };
    if (std::ranges::none_of(rule.phases, hasRun)) {
        return {{Verdict::NotReached, {"planning failed before its phase, %1", {phases}}}};
    }
    if (location) {
        return {{.verdict = Verdict::PatternDiffers,
                 .reason = {"the rule starts from %1, and met no node like this one in %2",
                            {arg::code(rule.operands), phases}},
                 .location = location}};
    }
    return {{Verdict::PatternDiffers,
             {"the rule starts from %1, and no plan in %2 has such a node", {arg::code(rule.operands), phases}}}};
}

trace::Trace withoutAttempts(trace::Trace watched) {
    std::erase_if(watched.steps, isAttempt);
    return watched;
}

}  // namespace planstep::flink
