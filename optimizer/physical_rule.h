#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <variant>
#include <vector>

#include "optimizer/memo/traits.h"
#include "optimizer/rule.h"

namespace planstep {

/// A physical operator as a rule offers it, before the search has chosen plans for its inputs.
struct Implementation {
    /// The operator over the logical inputs.
    Plan plan;
    /// What it needs of each input. None if it stands for a leaf, though it may then have inputs of its own.
    std::vector<Traits> demands;
    Traits delivers;
    /// Stands for the last input if that is an operator which the rule added, such as a local aggregate.
    std::shared_ptr<const Implementation> added;
};

/// One alternative for a logical node.
struct Alternative {
    /// What it is, for a sentence: `broadcast hash join`.
    std::string_view title;
    /// Nearly always one. Several differ only in their demands, and the trace shows the cheapest.
    std::vector<Implementation> implementations;
    /// Words what the rule offers, and why. Called only for a trace.
    std::function<Message()> sentence;
    /// How many of the rule's notes led up to it; all of them when absent.
    std::optional<std::size_t> noteCount;
};
using Alternatives = std::vector<Alternative>;

using PhysicalOutcome = std::variant<Alternatives, Declined>;

/// Offers physical implementations of a logical node. `apply` is called only where the pattern matches, and
/// changes nothing but `notes`.
struct PhysicalRule {
    RuleDescription description;
    std::function<PhysicalOutcome(const Node& node, Notes& notes, const PlanningContext& context)> apply;
};
using PhysicalRules = std::vector<const PhysicalRule*>;

/// The rules of the phase `physical`, in order.
const PhysicalRules& physicalRulesFor(RuntimeMode mode);

}  // namespace planstep
