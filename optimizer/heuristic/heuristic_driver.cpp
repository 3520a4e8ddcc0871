#include "optimizer/heuristic/heuristic_driver.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>

#include "core/plan/plan_check.h"
#include "core/types/error.h"
#include "core/types/limits.h"
#include "core/types/text/strings.h"
#include "optimizer/aliases.h"
#include "optimizer/estimates/metadata.h"
#include "optimizer/heuristic/graph_walks.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

using Rules = std::span<const Rule* const>;
using Vertex = PlanGraph::Vertex;

/// Stops rules that undo each other's work, or that never run out of it.
class LoopGuard {
public:
    /// Sound rules may move each node past each other one, and rarely need more than a few firings a node.
    explicit LoopGuard(std::size_t nodes)
        : watchFrom_(4 * nodes), stride_(1 + (nodes / 4)), budget_(200 + (4 * nodes * nodes)) {}

    void afterFiring(const RuleDescription& rule, PlanGraph& graph) {
        fired_.push_back(&rule);
        // Long before the budget is spent, a plan that only grows would be too deep to walk.
        if (rule.family == RuleFamily::User && !isWithinBuiltLimits(*graph.planAt(graph.root()))) {
            stop(fired_.size() / 2, say("these rules keep making the plan larger"));
        }
        if (fired_.size() > budget_) {
            stop(fired_.size() / 2, say("these rules keep changing the plan"));
        }
        // Looking at the whole plan rebuilds it, so a large one is looked at less often. A loop shows all the same.
        if (fired_.size() > watchFrom_ && fired_.size() % stride_ == 0) {
            const Plan& plan = graph.planAt(graph.root());
            const auto [earlier, isNew] = firingsAt_.emplace(plan, fired_.size());
            if (!isNew) {
                stop(earlier->second, say("these rules keep coming back to the same plan"));
            }
        }
    }

private:
    [[noreturn]] void stop(std::size_t since, const Message& symptom) const {
        std::vector<std::string> names;
        SourceSpan place;
        for (const RuleDescription* rule : std::span(fired_).subspan(since)) {
            if (std::ranges::find(names, rule->name) == names.end()) {
                names.push_back(rule->name);
            }
            place = place ? place : rule->place;
        }
        throw Error(say("the optimizer is in a loop: %1: %2", symptom, joined(names)), place);
    }

    std::size_t watchFrom_;
    std::size_t stride_;
    std::size_t budget_;
    std::vector<const RuleDescription*> fired_;
    std::unordered_map<Plan, std::size_t, DigestHash, DigestEqual> firingsAt_;
};

/// Counts a firing, and checks its result if the settings ask for that.
void admit(const RuleDescription& rule, const Node& before, const Node& after, PlanningContext& context) {
    if (++context.firings > limits::firingsInQuery) {
        throw Error(say("planning this query passes the limit of %1 rule firings, at %2",
                        arg::count(limits::firingsInQuery), rule.name),
                    rule.place);
    }
    if (context.options.checkPlans) {
        checkPlan(before, after, rule.name);
    }
}

/// `top`, then the places of the other operators that the pattern names.
void listMatchedPlaces(const Pattern& pattern, const Path& top, std::vector<Path>& places) {
    places.push_back(top);
    for (std::size_t position = 0; position < pattern.inputs.size(); ++position) {
        if (pattern.inputs[position].kind) {
            Path below = top;
            below.push_back(static_cast<int>(position));
            listMatchedPlaces(pattern.inputs[position], below, places);
        }
    }
}

/// Nothing if the pattern differs, the rule declines, or its result is what it was given.
std::optional<Rewritten> attempt(const Rule& rule, const Plan& node, Notes& notes, PlanningContext& context) {
    if (!rule.description.pattern.matches(*node)) {
        return std::nullopt;
    }
    throwIfStopped(context.stop);
    context.estimator.metadata().forgetIfCrowded();
    std::optional<arg::Unread> unread;
    if (context.recorder == nullptr) {
        unread.emplace();
    }
    RuleOutcome outcome = rule.apply(*node, notes, context);
    auto* rewritten = std::get_if<Rewritten>(&outcome);
    if (rewritten == nullptr || rewritten->plan->sameDigest(*node)) {
        return std::nullopt;
    }
    admit(rule.description, *node, *rewritten->plan, context);
    return std::move(*rewritten);
}

void record(const RuleDescription& rule, Rewritten result, const Notes& notes, const Plan& before, const Plan& after,
            std::vector<Path> places, Recorder& recorder) {
    trace::Step& step =
        recorder.addStep(trace::StepKind::Firing, rule.name, before, after, std::move(result.sentence), notes);
    for (const Path& place : places) {
        listMatchedPlaces(rule.pattern, place, step.matched);
    }
    step.produced = std::move(places);
}

class Driver {
public:
    Driver(PlanGraph& graph, RuleSet::Walk walk, PlanningContext& context)
        : graph_(graph), nodes_(graph.verticesMade()), walk_(walk), context_(context), recorded_(plan()) {}

    Plan result() { return context_.recorder != nullptr ? recorded_ : plan(); }

    void runToFixedPoint(Rules rules) {
        if (std::ranges::none_of(rules, [&](const Rule* rule) { return mayMatch(rule->description.pattern); })) {
            return;
        }
        LoopGuard guard(nodes_);
        const auto fireFirst = [&](Vertex& vertex) -> Vertex* {
            for (const Rule* rule : rules) {
                if (Vertex* successor = tryRule(*rule, vertex)) {
                    guard.afterFiring(rule->description, graph_);
                    return successor;
                }
            }
            return nullptr;
        };
        if (walk_ == RuleSet::Walk::BottomUp) {
            rewriteBottomUp(graph_, fireFirst);
        } else {
            rewriteDepthFirst(graph_, fireFirst);
        }
    }

private:
    Plan plan() { return graph_.planAt(graph_.root()); }

    bool mayMatch(const Pattern& pattern) const {
        return (!pattern.kind || graph_.hasHeld(*pattern.kind)) &&
               std::ranges::all_of(pattern.inputs, [&](const Pattern& input) { return mayMatch(input); });
    }

    /// The new vertex; null if the rule did not fire.
    Vertex* tryRule(const Rule& rule, Vertex& vertex) {
        // Before the subtree is asked for, which may rebuild it.
        if (!rule.description.pattern.matches(vertex)) {
            return nullptr;
        }
        const bool keepsAliases = context_.recorder != nullptr && context_.aliases != nullptr;
        const Plan node = keepsAliases ? nodeAt(recorded_, PlanGraph::pathsTo(vertex).front()) : graph_.planAt(vertex);
        Notes notes(node);
        std::optional<Rewritten> firing;
        try {
            firing = attempt(rule, node, notes, context_);
        } catch (const Error& failure) {
            recordFailure(rule.description, failure, notes, vertex);
            throw;
        }
        if (!firing) {
            return nullptr;
        }
        const Plan replacement = firing->plan;
        if (context_.recorder == nullptr) {
            return &graph_.replace(vertex, replacement);
        }
        const Plan before = recorded_;
        std::vector<Path> places = PlanGraph::pathsTo(vertex);
        Vertex& successor = graph_.replace(vertex, replacement);
        recorded_ = keepsAliases ? context_.aliases->afterRewrite(plan(), before, places, replacement) : plan();
        record(rule.description, std::move(*firing), notes, before, recorded_, std::move(places), *context_.recorder);
        return &successor;
    }

    /// So that its lines and variables can be looked at, up to the fault.
    void recordFailure(const RuleDescription& rule, const Error& failure, const Notes& notes, Vertex& vertex) {
        if (context_.recorder != nullptr && rule.family == RuleFamily::User) {
            trace::Step& step = context_.recorder->addStep(trace::StepKind::Failure, rule.name, recorded_, recorded_,
                                                           failure.message(), notes);
            listMatchedPlaces(rule.pattern, PlanGraph::pathsTo(vertex).front(), step.matched);
        }
    }

    PlanGraph& graph_;
    std::size_t nodes_;
    RuleSet::Walk walk_;
    PlanningContext& context_;
    /// The plan as the trace last had it.
    Plan recorded_;
};

}  // namespace

Plan applyRules(const Plan& plan, const RuleSet& ruleSet, PlanningContext& context) {
    std::vector<const Rule*> active = ruleSet.rules;
    std::erase_if(active, [&](const Rule* rule) { return !rule->description.isActive(context.options); });
    std::shared_ptr<PlanGraph> graph = std::exchange(context.unchangedGraph, nullptr);
    const auto sharing =
        ruleSet.walk == RuleSet::Walk::DepthFirst ? PlanGraph::Sharing::None : PlanGraph::Sharing::EqualSubtrees;
    if (graph == nullptr || graph->sharing() != sharing || graph->planAt(graph->root()) != plan) {
        graph = std::make_shared<PlanGraph>(plan, sharing);
    }
    const int firingsBefore = context.firings;
    Driver driver(*graph, ruleSet.walk, context);
    if (ruleSet.mode == RuleSet::Mode::Collection) {
        driver.runToFixedPoint(active);
    } else {
        for (const Rule* const& rule : active) {
            driver.runToFixedPoint({&rule, 1});
        }
    }
    if (context.firings == firingsBefore) {
        context.unchangedGraph = graph;
    }
    return driver.result();
}

Plan applyRuleAt(const Plan& root, const Path& path, const Rule& rule, PlanningContext& context) {
    const Plan node = nodeAt(root, path);
    Notes notes(node);
    auto firing = rule.description.isActive(context.options) ? attempt(rule, node, notes, context) : std::nullopt;
    if (!firing) {
        return root;
    }
    Plan after = replaceAt(root, path, firing->plan);
    if (context.recorder != nullptr) {
        record(rule.description, std::move(*firing), notes, root, after, {path}, *context.recorder);
    }
    return after;
}

Plan recordRewrite(const RuleDescription& pass, const Plan& before, Plan after, Message sentence, const Notes& notes,
                   PlanningContext& context) {
    if (after->sameDigest(*before)) {
        return before;
    }
    admit(pass, *before, *after, context);
    if (context.recorder != nullptr) {
        trace::Step& step =
            context.recorder->addStep(trace::StepKind::Rewrite, pass.name, before, after, std::move(sentence), notes);
        step.matched = {Path{}};
        step.produced = {Path{}};
    }
    return after;
}

}  // namespace planstep
