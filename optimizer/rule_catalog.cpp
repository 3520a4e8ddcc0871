#include "optimizer/rule_catalog.h"

#include <algorithm>
#include <utility>

#include "core/types/error.h"

namespace planstep {
namespace {

void listRules(const Phase& phase, std::vector<const RuleDescription*>& rules) {
    const auto add = [&](const RuleDescription* rule) {
        if (std::ranges::find(rules, rule->name, &RuleDescription::name) == rules.end()) {
            rules.push_back(rule);
        }
    };
    for (const auto& part : phase.parts) {
        for (const Rule* rule : std::visit([](const auto& either) { return either.rules; }, part)) {
            add(&rule->description);
        }
        if (const auto* pass = std::get_if<Pass>(&part)) {
            std::ranges::for_each(pass->otherSteps, add);
        }
    }
}

/// False if the phase has no such rule.
bool insertBefore(const RuleDescription& next, const Rule* added, Phase& phase) {
    const auto isNext = [&](const Rule* rule) { return rule->description.name == next.name; };
    for (auto part = phase.parts.begin(); part != phase.parts.end(); ++part) {
        if (auto* set = std::get_if<RuleSet>(&*part)) {
            if (const auto place = std::ranges::find_if(set->rules, isNext); place != set->rules.end()) {
                set->rules.insert(place, added);
                return true;
            }
        } else if (std::ranges::any_of(std::get<Pass>(*part).rules, isNext)) {
            phase.parts.emplace(part, RuleSet{.rules = {added}});
            return true;
        }
    }
    return false;
}

}  // namespace

RuleCatalog::RuleCatalog()
    : batch_(builtInPhases(RuntimeMode::Batch)), streaming_(builtInPhases(RuntimeMode::Streaming)) {
    for (const std::vector<Phase>* phases : {&batch_, &streaming_}) {
        for (const Phase& phase : *phases) {
            listRules(phase, all_);
        }
    }
}

void RuleCatalog::add(Rule rule, std::string_view phase, std::string_view before) {
    if (find(rule.description.name) != nullptr) {
        throw Error(say("there is already a rule called '%1'", rule.description.name));
    }
    if (std::ranges::count(batch_, phase, &Phase::name) + std::ranges::count(streaming_, phase, &Phase::name) == 0) {
        throw Error(say("there is no phase '%1'", phase));
    }
    auto added = std::make_shared<const Rule>(std::move(rule));
    const RuleDescription* next = find(before);
    bool isPlaced = false;
    for (std::vector<Phase>* phases : {&batch_, &streaming_}) {
        const auto found = std::ranges::find(*phases, phase, &Phase::name);
        if (found != phases->end() && before.empty()) {
            found->parts.emplace(found->parts.begin(), RuleSet{.rules = {added.get()}});
            isPlaced = true;
        } else if (found != phases->end() && next != nullptr) {
            isPlaced = insertBefore(*next, added.get(), *found) || isPlaced;
        }
    }
    if (!isPlaced) {
        throw Error(say("the phase %1 has no rule '%2' to go before", phase, before));
    }
    all_.push_back(&added->description);
    added_.push_back(std::move(added));
}

std::vector<Phase> RuleCatalog::phasesFor(const Options& options) const {
    std::vector<Phase> phases = options.mode == RuntimeMode::Batch ? batch_ : streaming_;
    if (!options.joinReorder) {
        std::erase_if(phases, [](const Phase& phase) { return phase.name == "join_reorder"; });
    }
    return phases;
}

const RuleDescription* RuleCatalog::find(std::string_view name) const {
    auto found = std::ranges::find(all_, name, &RuleDescription::name);
    if (found == all_.end()) {
        found = std::ranges::find_if(all_, [&](const RuleDescription* rule) { return rule->isCalled(name); });
    }
    return found == all_.end() ? nullptr : *found;
}

const std::shared_ptr<const RuleCatalog>& builtInRules() {
    static const auto catalog = std::make_shared<const RuleCatalog>();
    return catalog;
}

std::vector<const RuleDescription*> rulesOf(const Phase& phase) {
    std::vector<const RuleDescription*> rules;
    listRules(phase, rules);
    return rules;
}

}  // namespace planstep
