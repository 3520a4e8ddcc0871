#include "optimizer/memo/memo.h"

#include <algorithm>
#include <ranges>

#include "core/types/error.h"
#include "optimizer/estimates/cost_model.h"
#include "optimizer/memo/demand_passing.h"

namespace planstep {
namespace {

using Role = Memo::Member::Role;

/// An enforcer competes only for goals that ask for what it enforces.
bool serves(const Memo::Member& member, const Traits& demand) {
    const bool isNeedless = (member.role == Role::Exchange && demand.distribution.kind == Distribution::Kind::Any) ||
                            (member.role == Role::Sort && demand.order.empty());
    return !isNeedless && member.implementation.delivers.satisfies(demand);
}

bool beats(const Memo::Member& challenger, const Memo::Member& holder) {
    const std::partial_ordering order = compareCosts(challenger.cost, holder.cost).order;
    return std::is_lt(order) || (std::is_eq(order) && challenger.rank < holder.rank);
}

}  // namespace

const RuleDescription& expandConversionRule() {
    static const RuleDescription description{
        .name = "FlinkExpandConversionRule",
        .className = "org.apache.flink.table.planner.plan.rules.physical.FlinkExpandConversionRule",
        .summary =
            "Meets a parent's demand for a distribution or an order: with an Exchange or a Sort on top of an "
            "operator, or with a copy of the operator that passes the demand on to its inputs.",
        .whySafe = "An Exchange and a Sort change where rows are and in which order, never which rows there are.",
        .declines =
            "The operator already delivers what is demanded. The rule has no step of its own: it is the stage "
            "`satisfyTraits` of the operator's step.",
        .example = "SELECT name FROM products ORDER BY name;"};
    return description;
}

Plan enforce(Plan plan, const Traits& delivered, const Traits& demand) {
    const bool moves = !satisfies(delivered.distribution, demand.distribution);
    if (moves) {
        plan = makePhysical(Exchange{demand.distribution}, {plan});
    }
    if (!satisfies(moves ? Collation() : delivered.order, demand.order)) {
        plan = makePhysical(Sort{demand.order}, {plan});
    }
    return plan;
}

const Memo::Member& Memo::Goal::bestOperator() const {
    return best->role == Role::Operator ? *best : best->inputs.front()->bestOperator();
}

Memo::Memo(const Plan& root, const PhysicalRules& rules, const PlanningContext& context)
    : rules_(rules), context_(context), enforces_(expandConversionRule().isActive(context.options)) {
    addLogical(root);
    const bool isBatch = context.options.mode == RuntimeMode::Batch;
    Goal& goal = goalFor(*byDigest_.at(root), {.order = isBatch ? inheritedOrder(*root) : Collation()});
    goal.isDemanded = true;
    rootGoal_ = &goal;
    for (const auto& group : std::views::reverse(groups_)) {
        throwIfStopped(context_.stop);
        spreadDemands(*group);
    }
    for (const auto& group : groups_) {
        throwIfStopped(context_.stop);
        chooseBest(*group);
    }
}

Memo::Group& Memo::newGroup(const Plan& key) {
    Group& group = *groups_.emplace_back(std::make_unique<Group>());
    byDigest_.emplace(key, &group);
    goalFor(group, {});
    return group;
}

void Memo::addLogical(const Plan& logical) {
    if (byDigest_.contains(logical)) {
        return;
    }
    // A lookup join absorbs all below its Snapshot.
    if (logical->kind() != NodeKind::Snapshot) {
        for (const Plan& input : logical->inputs()) {
            addLogical(input);
        }
    }
    throwIfStopped(context_.stop);
    std::vector<Attempt> attempts;
    std::list<Member> offered;
    for (const PhysicalRule* rule : rules_) {
        if (!rule->description.pattern.matches(*logical)) {
            continue;
        }
        // An offer keeps its address when its attempt moves.
        if (const auto* alternatives =
                std::get_if<Alternatives>(&attempts.emplace_back(attempt(*rule, logical)).outcome)) {
            for (const Alternative& alternative : *alternatives) {
                for (const Implementation& implementation : alternative.implementations) {
                    addBelow(implementation);
                    offered.push_back(
                        {.implementation = implementation, .alternative = &alternative, .rank = offered.size()});
                }
            }
        }
    }
    Group& group = newGroup(logical);
    group.logical = logical;
    group.attempts = std::move(attempts);
    group.members = std::move(offered);
}

void Memo::addBelow(const Implementation& implementation) {
    if (implementation.added && !byDigest_.contains(implementation.added->plan)) {
        addMember(newGroup(implementation.added->plan), {.implementation = *implementation.added});
    }
}

Memo::Attempt Memo::attempt(const PhysicalRule& rule, const Plan& logical) const {
    static_assert(std::is_nothrow_move_constructible_v<Attempt>);
    Notes notes(logical);
    PhysicalOutcome outcome = rule.description.isActive(context_.options)
                                  ? rule.apply(*logical, notes, context_)
                                  : Declined{{"%1 switches the rule off", {arg::code("planstep.rules.disabled")}}};
    return {&rule, std::move(notes), std::move(outcome)};
}

Memo::Goal& Memo::goalFor(Group& group, const Traits& demand) {
    const auto found = std::ranges::find(group.goals, demand, &Goal::demand);
    return found != group.goals.end() ? *found : group.goals.emplace_back(Goal{&group, demand});
}

Memo::Member& Memo::addMember(Group& group, Member member) {
    member.rank = group.members.size();
    return group.members.emplace_back(std::move(member));
}

void Memo::demandInputs(Member& member) {
    const Plans& inputs = member.implementation.plan->inputs();
    for (std::size_t position = 0; position < member.implementation.demands.size(); ++position) {
        Goal& goal = goalFor(*byDigest_.at(inputs[position]), member.implementation.demands[position]);
        goal.isDemanded = true;
        member.inputs.push_back(&goal);
    }
}

void Memo::addEnforcers(Group& group, const Traits& demand) {
    const Traits unordered{demand.distribution};
    const auto isThatExchange = [&](const Member& member) {
        return member.role == Role::Exchange && member.implementation.delivers == unordered;
    };
    if (demand.distribution.kind != Distribution::Kind::Any && std::ranges::none_of(group.members, isThatExchange)) {
        addMember(
            group,
            {.role = Role::Exchange, .implementation = {.delivers = unordered}, .inputs = {&group.goals.front()}});
    }
    if (!demand.order.empty()) {
        addMember(group,
                  {.role = Role::Sort, .implementation = {.delivers = demand}, .inputs = {&goalFor(group, unordered)}});
    }
}

void Memo::spreadDemands(Group& group) {
    std::vector<const Member*> offered;
    for (Member& member : group.members) {
        demandInputs(member);
        offered.push_back(&member);
    }
    const bool passesDemands = context_.options.mode == RuntimeMode::Batch;
    for (const Goal& goal : group.goals) {
        const auto meetsDemand = [&](const Member* member) {
            return member->implementation.delivers.satisfies(goal.demand);
        };
        if (!enforces_ || !goal.isDemanded || std::ranges::all_of(offered, meetsDemand)) {
            continue;
        }
        addEnforcers(group, goal.demand);
        for (const Member* original : offered) {
            if (!passesDemands || meetsDemand(original)) {
                continue;
            }
            if (std::optional<Implementation> copy =
                    passDemandDown(original->implementation, goal.demand, context_.options)) {
                demandInputs(addMember(
                    group,
                    {.implementation = std::move(*copy), .alternative = original->alternative, .passesDemand = true}));
            }
        }
    }
}

void Memo::build(Member& member) const {
    Plans inputs;
    for (const Goal* input : member.inputs) {
        if (input->best == nullptr) {
            return;
        }
        inputs.push_back(input->best->plan);
    }
    const Traits& delivers = member.implementation.delivers;
    switch (member.role) {
        case Role::Exchange: member.plan = makePhysical(Exchange{delivers.distribution}, std::move(inputs)); break;
        case Role::Sort: member.plan = makePhysical(Sort{delivers.order}, std::move(inputs)); break;
        default:
            member.plan =
                inputs.empty() ? member.implementation.plan : member.implementation.plan->withInputs(std::move(inputs));
    }
    member.cost = totalCost(member.plan, context_.estimator);
}

void Memo::chooseBest(Group& group) const {
    for (const Role role : {Role::Operator, Role::Exchange, Role::Sort}) {
        for (Member& member : group.members) {
            if (member.role != role) {
                continue;
            }
            build(member);
            for (Goal& goal : group.goals) {
                if (member.plan && serves(member, goal.demand) && (goal.best == nullptr || beats(member, *goal.best))) {
                    goal.best = &member;
                }
            }
        }
    }
}

}  // namespace planstep
